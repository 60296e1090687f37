"""Reading and comparing emoji, which arrive in several encodings."""

import re
from collections.abc import Iterable
from functools import cache

import emoji

from timaeus_rules.parsing.names import misspelling_of
from timaeus_rules.parsing.text import bare, listing, quote, tidy
from timaeus_rules.refusal import Refusal

_MOST_OFFERED = 3
_CUSTOM = re.compile(r"<a?:\w{1,32}:(\d{1,20})>")
_LETTER = re.compile("[\U0001f1e6-\U0001f1ff]")
_VARIATIONS = re.compile("[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]")


def identity(text: str) -> str:
    """Return what all spellings of an emoji share: the emoji without its skin tone, or a server emoji's id."""
    custom = _CUSTOM.fullmatch(text)
    return custom[1] if custom else _VARIATIONS.sub("", text)


def read_emoji(text: str) -> str:
    """Read one emoji: the character itself, its name in Discord with or without colons, or a server's own emoji."""
    typed = tidy(text).strip(' .,"“”')
    if _CUSTOM.fullmatch(typed):
        return typed
    name = _name_in(typed)
    if found := _spelled_in_full(typed) or _spelled_in_full(identity(typed)) or _named(name):
        return found
    raise Refusal(f"{quote(text)} is not a single emoji. {_advice(typed, name)}")


def with_servers_own(text: str, own: Iterable[str]) -> str:
    """Turn the name of one of a server's own emoji into that emoji, and leave any other text as it is.

    As in Discord, a standard emoji keeps its name. Each of `own` is written like `<:trident:123>`.
    """
    typed = tidy(text).strip(' .,"“”:')
    names = {each: each.split(":")[1] for each in own}
    found = [each for each, name in names.items() if name == typed]
    found = found or [each for each, name in names.items() if name.lower() == _name_in(typed)]
    if not found or (_name_in(typed) in _by_name() and (typed in _by_name() or names[found[0]] != typed)):
        return text
    if len(found) > 1:
        raise Refusal(f"This server has several emoji called {quote(typed)}. Pick one from the emoji keyboard.")
    return found[0]


def _name_in(typed: str) -> str:
    return bare(typed).strip(": ").replace(" ", "_")


def _spelled_in_full(text: str) -> str | None:
    """Return an emoji's full spelling, or None. A lone regional indicator counts, as Discord lets it be a reaction."""
    if _LETTER.fullmatch(text):
        return text
    return emoji.emojize(emoji.demojize(text)) if emoji.is_emoji(text) else None


@cache
def _by_name() -> dict[str, str]:
    from dismoji import EMOJI_MAPPING  # Imported late: it takes 11 MB, and is needed only once a name is typed.

    return {
        _name_in(name): each for name, each in EMOJI_MAPPING.items() if emoji.is_emoji(each) or _LETTER.fullmatch(each)
    }


def _named(name: str) -> str | None:
    return _spelled_in_full(_by_name().get(name, ""))


def _advice(typed: str, name: str) -> str:
    near = misspelling_of(name, _by_name())
    if near and (found := _named(near)):
        return f"Did you mean {found}?"
    offered = list(dict.fromkeys(each["emoji"] for each in emoji.emoji_list(typed)))
    if 0 < len(offered) <= _MOST_OFFERED:
        return f"Did you mean {listing(offered, 'or')}?"
    return "Pick one from the emoji keyboard, such as ❄️."
