"""Forms. Like buttons they keep no state in the process, so a restart loses nobody's writing."""

import secrets
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import discord

from timaeus_cogs.ui.text.markup import clip, code_block, from_code_block, length
from timaeus_cogs.ui.widgets.buttons import MOST_OPTIONS, Button, H, Handler, marked
from timaeus_cogs.ui.widgets.cards import DESCRIPTION_LIMIT, EMBEDS_LIMIT, Colour, lines
from timaeus_rules.parsing.text import PASSAGE_LIMIT, fold
from timaeus_rules.refusal import Refusal

TEMPLATE = r"form:(?P<key>[a-z-]+):(?P<campaign>\d+):(?P<arguments>[^:]*):(?:(?P<post>\d+)_)?\w+"
REOPEN = Button("reopen", "Correct it", discord.ButtonStyle.primary)

INTRO_LIMIT = 3000
"""The most of people's text that heads a form, which leaves room for the bot's own."""

TAKE_POST = "^"
"""What someone types in a form to use the post that it offers. Nothing is filled in, so none is sent by oversight."""

_LONGEST_OPTION = _LONGEST_ABOUT = 100
_MOST_IN_A_GROUP = 10
_MOST_FOR_ONE_CHOICE = 6
"""Beyond this, the scrolling that a group adds on a phone outweighs the one tap that it saves."""


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    limit: int = PASSAGE_LIMIT
    example: str | None = None
    about: str | None = None
    required: bool = True
    long: bool = False
    most: int = 1
    """How many options can be chosen, if the field is a menu. The choices arrive one to a line."""
    takes_post: bool = False
    """Whether the field offers the person's latest kept post, so that they need not type it again."""
    before_post: str = ""
    """What must be typed ahead of a post that is taken, if anything."""


@dataclass(frozen=True)
class Form:
    key: str
    title: str
    fields: tuple[Field, ...]
    comes_back: bool = True
    """Whether a refusal offers the form again, filled in."""
    _handlers: list[Handler] = field(default_factory=list, compare=False, repr=False)

    def __call__(self, *arguments: int | str, **values: object) -> "Filled":
        texts = {name: str(value) for name, value in values.items() if value is not None}
        return Filled(self, tuple(map(str, arguments)), texts)

    def submitted(self, handler: H) -> H:
        """Mark a function as the form's handler. It gets the `Request`, the arguments, and the fields by name."""
        self._handlers.append(handler)
        return marked(handler, self)

    @property
    def handler(self) -> Handler:
        return self._handlers[0]


@dataclass(frozen=True)
class Filled:
    """A form, what it is about, and what has been typed in it so far."""

    form: Form
    arguments: tuple[str, ...]
    values: Mapping[str, str] = field(default_factory=dict)
    post: int | None = None
    """The id of the post that the form offers."""

    def offering(self, message_id: int, text: str) -> "Filled":
        """Return the form with the offer of a post on each field that takes one and has room for it."""

        def offer(each: Field) -> str:
            how = (
                f"Write {each.before_post}, then {TAKE_POST} to add" if each.before_post else f"Type {TAKE_POST} to use"
            )
            return clip(f"{how} your latest post: {' '.join(text.split())}", _LONGEST_ABOUT)

        fields = tuple(
            replace(each, about=offer(each), example=each.example or each.about)
            if each.takes_post and length(text) <= each.limit
            else each
            for each in self.form.fields
        )
        if fields == self.form.fields:
            return self
        return replace(self, form=replace(self.form, fields=fields), post=message_id)

    @property
    def asking_for_post(self) -> list[str]:
        """The names of the fields that ask for the offered post, by holding only its sign or by ending with it."""
        takers = (each.name for each in self.form.fields if each.takes_post)
        return [name for name in takers if self.values.get(name, "").split()[-1:] == [TAKE_POST]]

    def with_post(self, text: str) -> "Filled":
        """Return the form with a post's text in place of its sign, on a line of its own."""
        before = {name: self.values[name].rstrip().removesuffix(TAKE_POST).strip() for name in self.asking_for_post}
        for each in self.form.fields:
            if each.before_post and before.get(each.name) == "":
                raise Refusal(
                    f"Write {each.before_post} in a few words before the {TAKE_POST}. Your post then follows it whole."
                )
        return replace(self, values={**self.values, **{name: lines(typed, text) for name, typed in before.items()}})

    def fits(self, menus: Collection[str] = ()) -> bool:
        boxes = (each for each in self.form.fields if each.name not in menus)
        return all(length(self.values.get(each.name, "")) <= each.limit for each in boxes)

    def modal(
        self, campaign_id: int, intro: str = "", choices: Mapping[str, Sequence[str]] = {}, outro: str = ""
    ) -> discord.ui.Modal:
        """Build the form for Discord. A field that has `choices` offers them, with its value selected."""
        # Phones refill a form whose id they have seen before with its old text.
        end = f"{self.post}_" * bool(self.post) + secrets.token_hex(4)
        custom_id = f"form:{self.form.key}:{campaign_id}:{','.join(self.arguments)}:{end}"
        modal = discord.ui.Modal(title=self.form.title, custom_id=custom_id)
        if intro:
            modal.add_item(discord.ui.TextDisplay(intro))
        for each in self.form.fields:
            control = self._menu(each, choices[each.name]) if choices.get(each.name) else self._box(each)
            modal.add_item(discord.ui.Label(text=each.label, description=each.about, component=control))
        if outro:
            modal.add_item(discord.ui.TextDisplay(outro))
        modal.stop()
        return modal

    def _box(self, each: Field) -> discord.ui.Item[Any]:
        return discord.ui.TextInput(
            custom_id=each.name,
            style=discord.TextStyle.paragraph if each.long else discord.TextStyle.short,
            placeholder=each.example,
            default=self.values.get(each.name) or None,
            required=each.required,
            max_length=each.limit,
        )

    def _menu(self, each: Field, choices: Sequence[str]) -> discord.ui.Item[Any]:
        """Show a few choices in the open, where each takes one tap, and many in a menu that drops down.

        A choice that may be left out has checkboxes, since they can be cleared again.
        """
        chosen = self.values.get(each.name, "").splitlines()[: each.most]
        offered = sorted(
            dict.fromkeys(choices), key=lambda choice: len(choices) > MOST_OPTIONS and choice not in chosen
        )
        labels = [choice for choice in offered if length(choice) <= _LONGEST_OPTION][:MOST_OPTIONS]
        options: list[dict[str, Any]] = [{"label": label, "default": label in chosen} for label in labels]
        bounds: dict[str, Any] = {"min_values": int(each.required), "max_values": min(each.most, len(labels))}
        if len(labels) > (_MOST_FOR_ONE_CHOICE if each.most == 1 else _MOST_IN_A_GROUP):
            items = [discord.SelectOption(**option) for option in options]
            return discord.ui.Select(custom_id=each.name, options=items, required=each.required, **bounds)
        if each.most == 1 and each.required and len(labels) > 1:
            buttons = [discord.RadioGroupOption(**option) for option in options]
            return discord.ui.RadioGroup(custom_id=each.name, options=buttons)
        boxes = [discord.CheckboxGroupOption(**option) for option in options]
        return discord.ui.CheckboxGroup(custom_id=each.name, options=boxes, required=each.required, **bounds)

    def keepsake(self) -> list[discord.Embed] | None:
        """Return what was typed as embeds from which `recover` can read it, or None if it is too long for that."""
        embeds = [
            discord.Embed(title=each.label, description=code_block(text), colour=Colour.STONE)
            for each in self.form.fields
            if (text := self.values.get(each.name))
        ]
        sizes = [length(f"{embed.title}{embed.description}") for embed in embeds]
        return embeds if self.fits() and sum(sizes) <= EMBEDS_LIMIT and max([0, *sizes]) <= DESCRIPTION_LIMIT else None


def spare_name(names: Sequence[str], place: int, taken: Iterable[str]) -> str | None:
    """Return an unused name to suggest. Each `place` starts elsewhere in `names`, so that two people get two names."""
    start, used = place % len(names), set(map(fold, taken))
    return next((name for name in (*names[start:], *names[:start]) if fold(name) not in used), None)


def recover(form: Form, arguments: Sequence[str], embeds: Sequence[discord.Embed]) -> Filled:
    typed = {embed.title: from_code_block(embed.description or "") for embed in embeds}
    return form(*arguments, **{each.name: typed.get(each.label) for each in form.fields})


def read_submission(form: Form, arguments: Sequence[str], components: Sequence[Any]) -> Filled:
    typed = dict(_answers(components))
    return form(*arguments, **{each.name: typed.get(each.name, "") for each in form.fields})


def _answers(components: Sequence[Any]) -> Iterator[tuple[str, str]]:
    """Yield each field's name and value. A field comes inside its label, and a menu's choices go one to a line."""
    for component in components:
        control = component.get("component", component)
        if "custom_id" in control:
            yield control["custom_id"], control.get("value") or "\n".join(control.get("values") or ())
