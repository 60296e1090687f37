"""Picking the time of day, and its zone, out of a typed deadline."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from timaeus_rules.refusal import Refusal
from timaeus_rules.text import quote

_START = r"(?<![\d:./-])(?P<hour>\d{1,2})"
_MINUTE = r"(?P<minute>[0-5]\d)"
_CLOCKS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"{_START}(?:[:.;h]?{_MINUTE}(?::\d\d)?)? ?(?P<half>[ap])(?:\.? ?m\b\.?|\b)",
        rf"{_START}(?:[:;]|h){_MINUTE}(?::\d\d(?:\.\d+)?)?(?!\d)(?: ?(?:h|hrs)\b)?",
        rf"{_START}(?:h| ?uhr)\b",
        rf"{_START}\.{_MINUTE}(?![\d./])",
        rf"(?:(?<=\bat )|(?<=day )|^)(?=\d{{4}}(?: ?(?:h|hrs)\b|$)){_START}{_MINUTE}(?: ?(?:h|hrs))?",
        rf"{_START} ?(?P<bare>o'? ?clock)",
        rf"(?:(?<=\bat )|(?<=day )|(?<=tomorrow )|(?<=night )|(?<=evening )){_START}(?P<bare>)$",
        rf"(?<=\bat ){_START}(?P<bare>)(?= )",
        rf"^{_START}(?P<bare>)(?= (?:in the|at night|tonight|this|tomorrow))",
    )
)
"""The surest first, since the later could also be parts of a date."""
_NAMED = re.compile(r"\b(?:12(?::00)? ?)?(noon|midday|midnight)\b")
_PART_OF_DAY = re.compile(r"\b(?:in the |at )?(morning|afternoon|evening|night)\b|\b(?=(tonight)\b)")
_FRACTION = re.compile(r"\b(half|quarter) (past|to) (\d{1,2})\b")
_OFFSET = re.compile(r" ?(?:(?:utc|gmt) ?(?=[+-])|(?=\+|-\d\d:?[03]0$))([+-]) ?(0?\d|1[0-4])(?::?([0-5]\d))?\b")
_ABBREVIATION = re.compile(r" ?\b(utc|z|(?!sat|oct|sept|next|at|last)[a-z]{1,4}t)\b")
_REGIONS = {
    abbreviation: region
    for region, abbreviations in {
        "UTC": "utc gmt z",
        "America/New_York": "et est edt",
        "America/Chicago": "ct cst cdt",
        "America/Denver": "mt mst mdt",
        "America/Los_Angeles": "pt pst pdt",
        "Europe/London": "bst",
        "Europe/Paris": "cet cest",
        "Europe/Athens": "eet eest",
        "Asia/Tokyo": "jst",
        "Australia/Sydney": "aet aest aedt",
        "Pacific/Auckland": "nzt nzst nzdt",
    }.items()
    for abbreviation in abbreviations.split()
}
_ALL_YEAR = {"utc", "gmt", "z", "et", "ct", "mt", "pt", "aet", "nzt"}


class TimeOfDay(NamedTuple):
    since_midnight: timedelta
    """A whole day for midnight, which ends the day that is named."""
    zone: tzinfo | None = None
    abbreviation: str = ""

    def check_season(self, moment: datetime) -> None:
        """People write EST all year, and may or may not mean the hour's difference."""
        if self.abbreviation not in {*_ALL_YEAR, "", (actual := moment.tzname() or "").lower()}:
            raise Refusal(
                f"On that day the clocks there are on {actual}, not {self.abbreviation.upper()}. "
                f"Did you mean {actual}? Write that, or an offset such as UTC+2."
            )


def split_time(typed: str) -> tuple[TimeOfDay | None, str]:
    """The time of day in folded text, if it has one, and the rest."""
    typed = _FRACTION.sub(_as_clock, typed)
    part = _PART_OF_DAY.search(typed)
    if found := _NAMED.search(typed):
        minutes = (24 if found[1] == "midnight" else 12) * 60
    elif found := next(filter(None, (clock.search(typed) for clock in _CLOCKS)), None):
        minutes = _minutes(found, (part[1] or part[2]) if part else "")
    if found is None:
        return None, _PART_OF_DAY.sub("", typed)
    zone, abbreviation, after = _split_zone(typed[found.end() :])
    rest = _PART_OF_DAY.sub("", f"{typed[: found.start()]} {after}")
    return TimeOfDay(timedelta(minutes=minutes), zone, abbreviation), rest


def _as_clock(found: re.Match[str]) -> str:
    minutes = (30 if found[1] == "half" else 15) * (1 if found[2] == "past" else -1)
    if minutes < 0 and found[3] == "12":
        raise Refusal("Is that before noon or before midnight? Write it like 11:45 or 23:45.")
    hour, minute = divmod(int(found[3]) * 60 + minutes, 60)
    unsure = int(found[3]) <= 12 and not re.search(r"\d ?[ap]\.?m", found.string)
    if unsure and not _PART_OF_DAY.search(found.string):
        raise _morning_or_evening(hour, minute)
    return f"{hour or 12}:{minute:02}"


def _morning_or_evening(hour: int, minute: int) -> Refusal:
    return Refusal(f"Is that {hour % 12:02}:{minute:02} or {hour % 12 + 12}:{minute:02}? Write it so, or add am or pm.")


def _minutes(found: re.Match[str], part: str) -> int:
    fields = found.groupdict()
    hour, minute, half = int(found["hour"]), int(fields.get("minute") or 0), fields.get("half")
    if hour * 60 + minute > 24 * 60 or (half == "a" and hour > 12):
        raise Refusal(f"{quote(found[0])} is not a time of day. Write it like 20:00 or 8pm.")
    if half != "p" and part.endswith("night") and (hour < 6 or hour == 12):
        return (24 + hour % 12) * 60 + minute
    if half or (part and hour <= 12):
        return (hour % 12 + (12 if half == "p" or (not half and part != "morning") else 0)) * 60 + minute
    if "bare" in fields and 0 < hour <= 12:
        raise _morning_or_evening(hour, minute)
    return hour * 60 + minute


def _split_zone(after: str) -> tuple[tzinfo | None, str, str]:
    if found := _OFFSET.match(after):
        offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        return timezone(offset if found[1] == "+" else -offset) if offset else UTC, "", after[found.end() :]
    if found := _ABBREVIATION.match(after):
        if found[1] not in _REGIONS:
            raise Refusal(f"Which time zone is {found[1].upper()}? Give its offset, such as UTC+2, or leave it out.")
        return ZoneInfo(_REGIONS[found[1]]), found[1], after[found.end() :]
    return None, "", after
