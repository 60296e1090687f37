"""Messages and forms as a person sees them, with nothing that Discord's client would not show."""

import re
from dataclasses import dataclass

import discord
import simcord

from tests.harness.table import controls, read
from timaeus_cogs.ui.request import APOLOGY, ASKING, REFUSED

_MORE = "press:more:"
"""More lists the commands, and the blind table is there to show that nobody needs those."""
_MENTIONS_AND_ADDRESSES = re.compile(r"<@\d+>|\(<https:[^>]+>\)")


@dataclass(frozen=True)
class Control:
    """A button, or a menu with its options' labels by their values."""

    id: str
    label: str
    row: int
    coloured: bool
    options: dict[str, str]

    def says(self, pattern):
        return bool(re.search(pattern, self.label, re.IGNORECASE))


@dataclass(frozen=True)
class Message:
    id: int
    author: int
    private: bool
    text: str
    controls: tuple[Control, ...]
    pings: tuple[int, ...]
    handle: simcord.ResponseMessage

    @classmethod
    def of(cls, env, stored):
        handle = simcord.ResponseMessage(env, stored)
        rows = {each["custom_id"]: n for n, row in enumerate(stored.components) for each in row["components"]}
        shown = tuple(
            Control(
                id=each["custom_id"],
                label=each.get("label") or each["placeholder"],
                row=rows[each["custom_id"]],
                coloured=each.get("style", discord.ButtonStyle.grey.value) != discord.ButtonStyle.grey.value,
                options={option["value"]: option["label"] for option in each.get("options", ())},
            )
            for each in controls(stored)
            if not each.get("disabled") and not each["custom_id"].startswith(_MORE)
        )
        text = _MENTIONS_AND_ADDRESSES.sub("", read(handle)).strip()
        return cls(stored.id, stored.author_id, stored.is_ephemeral, text, shown, tuple(stored.ping_user_ids), handle)

    def control(self, pattern):
        return next((each for each in self.controls if each.says(pattern)), None)


@dataclass(frozen=True)
class Box:
    """One field of a form. It is a menu if it has options, and its default is then a list."""

    id: str
    label: str
    about: str
    default: str | list[str]
    hint: str
    required: bool
    roomy: bool
    limit: int
    options: list[str]


@dataclass(frozen=True)
class Form:
    title: str
    intro: str
    boxes: tuple[Box, ...]
    handle: simcord.InteractionResult

    @classmethod
    def of(cls, result):
        parts = result.modal["components"]
        intro = "\n".join(each["content"] for each in parts if "content" in each)
        return cls(result.modal["title"], intro, tuple(_box(each) for each in parts if "component" in each), result)


def _box(part):
    field = part["component"]
    options = field.get("options", ())
    return Box(
        id=field["custom_id"],
        label=part["label"],
        about=part.get("description") or "",
        default=[each["value"] for each in options if each.get("default")] if options else field.get("value") or "",
        hint=field.get("placeholder") or "",
        required=field.get("required", True),
        roomy=field.get("style") == discord.TextStyle.paragraph.value,
        limit=field.get("max_length") or 0,
        options=[each["value"] for each in options],
    )


@dataclass(frozen=True)
class Answer:
    """What came of a tap: private messages, or a form."""

    messages: tuple[Message, ...] = ()
    form: Form | None = None

    @property
    def text(self):
        return self.form.intro if self.form else "\n".join(each.text for each in self.messages)

    @property
    def refused(self):
        return self.text.startswith((REFUSED, APOLOGY))

    @property
    def asks_first(self):
        return self.text.startswith(ASKING)
