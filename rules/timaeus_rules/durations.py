"""Reading and writing lengths of time."""

import re
from datetime import timedelta

from timaeus_rules.refusal import Refusal
from timaeus_rules.text import counted, fold, quote

SHORTEST = timedelta(minutes=1)
LONGEST = timedelta(days=365)

_MINUTES = {"w": 7 * 24 * 60, "d": 24 * 60, "h": 60, "m": 1}
_PART = r"(\d{1,9}(?:[.,]\d{1,2})?|an? |one ) ?(weeks?|wks?|w|days?|d|hours?|hrs?|h|minutes?|mins?|m)(?![a-z])"
_WHOLE = re.compile(rf"(?:in |\+)?(?:{_PART}(?:,? (?:and )?|,)?){{1,4}}\.?")


def is_duration(text: str) -> bool:
    return _WHOLE.fullmatch(fold(text)) is not None


def read_duration(text: str) -> timedelta:
    """As in "48h", "2 days" or "1 day, 12 hours"."""
    if not is_duration(text):
        raise Refusal(f"{quote(text)} is not a length of time. Write it like 48h, 2 days or 1d 12h.")
    minutes = sum(
        (float(amount.replace(",", ".")) if amount[0].isdigit() else 1) * _MINUTES[unit[0]]
        for amount, unit in re.findall(_PART, fold(text))
    )
    if not SHORTEST.total_seconds() <= minutes * 60 <= LONGEST.total_seconds():
        raise Refusal(f"A length of time must be from a minute to {LONGEST.days} days.")
    return timedelta(minutes=minutes)


def write_duration(length: timedelta) -> str:
    days, minutes = divmod(round(length.total_seconds() / 60), 24 * 60)
    parts = {"day": days, "hour": minutes // 60, "minute": minutes % 60}
    return " ".join(counted(number, unit) for unit, number in parts.items() if number) or "under a minute"
