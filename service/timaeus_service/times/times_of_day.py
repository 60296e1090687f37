"""Picking the time of day out of a typed text."""

import re
from datetime import timedelta

from timaeus_rules.parsing.text import quote
from timaeus_rules.refusal import Refusal

_START = r"(?<![\d:./-])(?P<hour>\d{1,2})"
_MINUTE = r"(?P<minute>[0-5]\d)"
_CLOCKS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"{_START}(?:[:.;h]?{_MINUTE}(?::\d\d)?)? ?(?P<half>[ap])(?:\.? ?m\b\.?|\b)",
        rf"{_START}(?:[:;]|h){_MINUTE}(?::\d\d(?:\.\d+)?)?(?!\d)(?: ?(?:h|hrs)\b)?",
        rf"{_START}(?:h| ?uhr)\b",
        rf"{_START}\.{_MINUTE}(?![\d./])",
        rf"(?!20[2-3]\d\b(?! ?h)){_START}{_MINUTE}(?: ?(?:h|hrs|hours)\b|(?![\w./-]))",
        rf"{_START}{_MINUTE}(?: ?(?:h|hrs|hours)\b|(?![\w./-]))",
        rf"{_START} ?(?P<bare>o'? ?clock)",
        rf"(?:(?<=\bat )|(?<=day )|(?<=tomorrow )|(?<=night )|(?<=evening )){_START}(?P<bare>)$",
        rf"(?<=\bat ){_START}(?P<bare>)(?= )",
        rf"^{_START}(?P<bare>)(?= (?:in the|at night|tonight|this|tomorrow))",
    )
)
"""The patterns for a time of day, surest first, since the later ones could also match part of a date."""
_NAMED = re.compile(r"\b(?:12(?::00)? ?)?(noon|midday|midnight)\b")
_PART_OF_DAY = re.compile(r"\b(?:in the |at )?(morning|afternoon|evening|night)\b|\b(?=(tonight)\b)")
_FRACTION = re.compile(r"\b(half|quarter) (past|to) (\d{1,2})\b")
_DAY_CLOCK = re.compile(r"0|\d+:\d\d:|.*(?:h|hrs|hours|uhr)\b|.*\dh\d")
"""The signs that a time is on the 24-hour clock."""
_PARTS = {"morning": range(13), "afternoon": range(12, 20), "evening": range(16, 25)}
_NIGHT = range(17, 31)


def split_time(typed: str, *, on_a_day_clock: bool) -> tuple[timedelta | None, str]:
    """Return the time since midnight in a folded text, if it has one, and the rest.

    Midnight is a whole day, since it ends the day that is named.
    """
    typed = _FRACTION.sub(_as_clock, typed)
    parts = [each[1] or each[2] for each in _PART_OF_DAY.finditer(typed)]
    if found := _NAMED.search(typed):
        minutes = (24 if found[1] == "midnight" else 12) * 60
    elif found := next(filter(None, (clock.search(typed) for clock in _CLOCKS)), None):
        minutes = _minutes(found, parts[0] if parts else "", on_a_day_clock)
    if found is None:
        return None, _PART_OF_DAY.sub("", typed)
    for part in parts:
        if minutes // 60 not in _PARTS.get(part, _NIGHT):
            raise Refusal(
                f"{quote(found[0])} and {quote(part)} are different times of day. Keep the one that you mean."
            )
    return timedelta(minutes=minutes), _PART_OF_DAY.sub("", f"{typed[: found.start()]} {typed[found.end() :]}")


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
    early, late, short = (f"{each}:{minute:02}" for each in (f"{hour % 12:02}", hour % 12 + 12, hour % 12 or 12))
    return Refusal(f"Is that {early} or {late}? Write {short}am or {short}pm.")


def _minutes(found: re.Match[str], part: str, on_a_day_clock: bool) -> int:
    fields = found.groupdict()
    hour, minute, half = int(found["hour"]), int(fields.get("minute") or 0), fields.get("half")
    if hour * 60 + minute > 24 * 60 or (half == "a" and hour > 12):
        raise Refusal(f"{quote(found[0])} is not a time of day. Write it like 20:00 or 8pm.")
    if half != "p" and part.endswith("night") and (hour < 6 or hour == 12):
        return (24 + hour % 12) * 60 + minute
    if half or (part and hour <= 12):
        return (hour % 12 + (12 if half == "p" or (not half and part != "morning") else 0)) * 60 + minute
    unsure = hour <= 12 if "bare" in fields else hour < 12 and not (on_a_day_clock or _DAY_CLOCK.match(found[0]))
    if unsure and hour and not found["hour"].startswith("0"):
        raise _morning_or_evening(hour, minute)
    return hour * 60 + minute
