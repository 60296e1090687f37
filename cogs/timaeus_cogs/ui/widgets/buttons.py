"""Buttons that describe themselves: all that a press needs is in its id, so they outlive restarts."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import discord

from timaeus_cogs.ui.text.markup import clip

TEMPLATE = r"press:(?P<action>[a-z-]+):(?P<campaign>\d+):(?P<arguments>.*)"

MOST_OPTIONS = 25
_LONGEST_HINT = 100

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

_CONTROLS = "timaeus_controls"


@dataclass(frozen=True)
class Button:
    """A kind of button. `action` is in the id of every one that has been posted, and so can never change."""

    action: str
    label: str
    style: discord.ButtonStyle = discord.ButtonStyle.secondary

    def __call__(
        self, campaign_id: int, *arguments: int | str, label: str = "", highlighted: bool | None = None
    ) -> discord.ui.Button[Any]:
        """Return one such button. `label` and `highlighted` take the place of its usual label and style."""
        styles = {None: self.style, True: discord.ButtonStyle.primary, False: discord.ButtonStyle.secondary}
        custom_id = f"press:{self.action}:{campaign_id}:{','.join(map(str, arguments))}"
        return discord.ui.Button(label=label or self.label, style=styles[highlighted], custom_id=custom_id)

    def menu(self, campaign_id: int, options: Mapping[str, str], *arguments: int | str) -> discord.ui.Select[Any]:
        """Return a menu with this button's handler, which gets the chosen value last. `options` has labels by value."""
        return discord.ui.Select(
            custom_id=self(campaign_id, *arguments).custom_id or "",
            placeholder=self.label,
            options=[discord.SelectOption(label=label, value=value) for value, label in options.items()][:MOST_OPTIONS],
        )

    def menus(
        self, campaign_id: int, options: Mapping[str, str], hints: Mapping[str, str]
    ) -> list[discord.ui.Item[Any]]:
        """Return as many menus as the options need, with a hint under each. The handler first gets a menu's number."""
        every, menus = list(options.items()), []
        for number, start in enumerate(range(0, len(every), MOST_OPTIONS)):
            menus.append(self.menu(campaign_id, dict(every[start : start + MOST_OPTIONS]), number))
            for option in menus[-1].options:
                option.description = clip(hints[option.value], _LONGEST_HINT)
        return [*menus]

    def pressed(self, handler: H) -> H:
        """Mark a module's function as what a press does. It gets the `Request`, and then the arguments as text."""
        return marked(handler, self)


def marked(handler: H, control: object) -> H:
    """Note on a function that it handles a button or a form. It takes effect when its module is gathered."""
    vars(handler).setdefault(_CONTROLS, []).append(control)
    return handler


def controls_of(handler: Handler) -> list[object]:
    return list(vars(handler).get(_CONTROLS, ()))
