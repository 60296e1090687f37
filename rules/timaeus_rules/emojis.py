"""Reading and comparing emoji, which arrive in several encodings."""

import re

import emoji

from timaeus_rules.names import misspelling_of
from timaeus_rules.refusal import Refusal
from timaeus_rules.text import bare, listing, quote, tidy

_MOST_OFFERED = 3
_CUSTOM = re.compile(r"<a?:\w{1,32}:(\d{1,20})>")
_VARIATIONS = re.compile("[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]")


def identity(text: str) -> str:
    """What two spellings of one emoji share: skin tones aside, and a server's own emoji by its id."""
    custom = _CUSTOM.fullmatch(text)
    return custom[1] if custom else _VARIATIONS.sub("", text)


def read_emoji(text: str) -> str:
    """One emoji: the character itself, its name with or without colons, or a server's own."""
    typed = tidy(text).strip(' .,"“”')
    if _CUSTOM.fullmatch(typed):
        return typed
    name = bare(typed).strip(": ").replace(" ", "_")
    named = emoji.emojize(f":{name}:", language="alias")
    for spelling in (typed, identity(typed), named):
        if emoji.is_emoji(spelling):
            return emoji.emojize(emoji.demojize(spelling))
    raise Refusal(f"{quote(text)} is not a single emoji. {_advice(typed, name)}")


def _advice(typed: str, name: str) -> str:
    names = {
        each.strip(":"): symbol
        for symbol, facts in emoji.EMOJI_DATA.items()
        if facts["status"] == emoji.STATUS["fully_qualified"]
        for each in (facts["en"], *facts.get("alias", ()))
    }
    near = misspelling_of(name, names)
    offered = [names[near]] if near else list(dict.fromkeys(each["emoji"] for each in emoji.emoji_list(typed)))
    if 0 < len(offered) <= _MOST_OFFERED:
        return f"Did you mean {listing(offered, 'or')}?"
    return "Pick one from the emoji keyboard, such as ❄️."
