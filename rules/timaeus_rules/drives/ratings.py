"""Reading a name with a number, as in "Climbing 3" or "Body -1"."""

import re

from timaeus_rules.text import straighten, tidy

_NUMBER = r"\(?(?P<number>(?:(?<!\+)[+-] ?)?(?<![\d.])\d{1,4})\)?"
_FORMS = (re.compile(rf"(?P<name>.*?)[ :=]*{_NUMBER}\.?"), re.compile(rf"{_NUMBER}:? (?:(?:to|on) )?(?P<name>.+)"))
_DASH_AS_GAP = re.compile(r"(?: - |(?<=[^\d ])- ?)(?=\d\.?$)")


def name_and_number(item: str) -> tuple[str, int | None]:
    """Either can be missing, and the number may come first."""
    typed = tidy(item)
    for form in _FORMS:
        if found := form.fullmatch(straighten(typed)):
            # Straightening keeps every character's place, so the name can be had as it was typed.
            return typed[slice(*found.span("name"))], int(found["number"].replace(" ", ""))
    return typed, None


def name_and_rating(item: str) -> tuple[str, int | None]:
    """The same, where the dash of "Climbing - 3" is no minus."""
    typed = tidy(item)
    dash = _DASH_AS_GAP.search(straighten(typed))
    return name_and_number(f"{typed[: dash.start()]} {typed[dash.end() :]}" if dash else typed)
