"""Reading and comparing emoji, which arrive in several encodings."""

import re

import emoji

from timaeus_rules.refusal import Refusal
from timaeus_rules.text import quote, tidy

_CUSTOM = re.compile(r"<a?:\w{1,32}:(\d{1,20})>")
_VARIATIONS = re.compile("[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]")


def identity(text: str) -> str:
    """What two spellings of one emoji share: skin tones aside, and a server's own emoji by its id."""
    custom = _CUSTOM.fullmatch(text)
    return custom[1] if custom else _VARIATIONS.sub("", text)


def read_emoji(text: str) -> str:
    """One emoji: the character itself, its :name:, or a server's own."""
    typed = tidy(text)
    if _CUSTOM.fullmatch(typed):
        return typed
    typed = emoji.emojize(typed.lower(), language="alias") if typed.startswith(":") else typed
    for spelling in (typed, identity(typed)):
        if emoji.is_emoji(spelling):
            return emoji.emojize(emoji.demojize(spelling))
    raise Refusal(f"{quote(text)} is not a single emoji. Pick one from the emoji keyboard, such as ❄️.")
