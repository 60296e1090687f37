"""Reading and writing lengths of time."""

import re
from datetime import timedelta

from timaeus_rules.names import respelled
from timaeus_rules.numerals import in_digits
from timaeus_rules.refusal import Refusal
from timaeus_rules.text import bare, counted, quote

SHORTEST = timedelta(minutes=1)
LONGEST = timedelta(days=365)

UNITS = ("fortnight", "weeks", "week", "days", "day", "hours", "hour", "minutes", "minute")

_MINUTES = {"f": 14 * 24 * 60, "w": 7 * 24 * 60, "d": 24 * 60, "h": 60, "m": 1}
_UNIT = r"(fortnights?|weeks?|wks?|w|days?|d|hours?|hrs?|h|minutes?|mins?|m)(?![a-z])"
_PART = rf"(\d{{1,9}}(?:[.,]\d{{1,2}})?|\.\d{{1,2}})[ -]?{_UNIT}"
_WHOLE = re.compile(
    rf"(?:(?:in|for|after|within) |\+ ?)?(?:{_PART}\.?(?: ?[,+&] ?| )?(?:and )?){{1,4}}(?:from now|'? ?time)?"
)
_IN_FIGURES = {
    r"\b1[/⁄]2\b": "half",
    r"\b(?:a )?couple (?:of )?": "2 ",
    r"(\d) (?:(?:and|&) )?(?:a )?half\b": r"\1.5",
    r"\b(?:a )?half(?: of)?(?: an?)?[ -]?(?=[a-z])": "0.5 ",
    r"\b(?:a )?quarter (?:of )?an? ": "0.25 ",
    r"\ban? (?=[fwdhm](?!alf))|^(?=fortnight)": "1 ",
    rf"{_UNIT} (?:and|&) (?:a )?half$": r"\1 0.5 \1",
    r"(\dh) ?([0-5]\d)$": r"\1 \2m",
}
"""Applied in order."""


def _in_figures(text: str) -> str:
    # Folding would turn 1½ into eleven halves.
    typed = in_digits(bare(text.replace("½", " half ")))
    for words, figures in _IN_FIGURES.items():
        typed = re.sub(words, figures, typed)
    return typed


def is_duration(text: str) -> bool:
    return _WHOLE.fullmatch(_in_figures(text)) is not None


def _advice(text: str) -> str:
    if re.fullmatch(r"\d{1,4}(?:[.,]\d)?", number := _in_figures(text)):
        return f"Is that {number} hours or {number} days? Add the unit."
    near = respelled(text, UNITS)
    return f"Did you mean {near}?" if near and is_duration(near) else "Write it like 48h, 2 days or 1d 12h."


def read_duration(text: str) -> timedelta:
    """As in "48h", "two days", "half a day" or "1 day, 12 hours"."""
    if not is_duration(text):
        raise Refusal(f"{quote(text)} is not a length of time. {_advice(text)}")
    parts = re.findall(_PART, _in_figures(text))
    minutes = sum(float(amount.replace(",", ".")) * _MINUTES[unit[0]] for amount, unit in parts)
    if not SHORTEST.total_seconds() <= minutes * 60 <= LONGEST.total_seconds():
        raise Refusal(f"A length of time must be from a minute to {LONGEST.days} days.")
    return timedelta(minutes=minutes)


def write_duration(length: timedelta) -> str:
    days, minutes = divmod(round(length.total_seconds() / 60), 24 * 60)
    parts = {"day": days, "hour": minutes // 60, "minute": minutes % 60}
    return " ".join(counted(number, unit) for unit, number in parts.items() if number) or "under a minute"
