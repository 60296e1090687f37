"""Reading when a deadline should fall."""

import re
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from timaeus_rules.durations import UNITS, is_duration, read_duration
from timaeus_rules.names import respelled
from timaeus_rules.numerals import in_digits
from timaeus_rules.refusal import Refusal
from timaeus_rules.settings import is_off
from timaeus_rules.text import bare, quote
from timaeus_service.times_of_day import TimeOfDay, split_time

_LONGEST_TEXT = 100
_TIMESTAMP = re.compile(r"<t:(\d{1,11})(?::\w)?>")
_LENGTH_OR_TIME = re.compile(r"\+?\d+(?:[.,]\d)?|\d+h\d\d")
_DAY_AND_MONTH = re.compile(r"(?<![\d/.-])(\d{1,2})[/. -](\d{1,2})(?!\d)")
_RANGE = re.compile(r"\d ?- ?\d{1,2}(?::\d\d)? ?[ap]m")
_DAY_OF_MONTH = re.compile(r"(\d{1,2})(?:st|nd|rd|th)")
_FILLER = re.compile(r"\b(?:at|on|by|until|till|before|the|of|this|coming)\b|[,()]|(?<!\w)[.-](?!\w)")
_DAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_WEEKDAYS = tuple(name[:3] for name in _DAY_NAMES)
_WEEKDAY = re.compile(rf"\b(next )?({'|'.join(_WEEKDAYS)})(?:s|rs?|(?:s|nes|rs|ur)?day)?\b\.?")
_DAYS_AHEAD = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1, "day after tomorrow": 2}
_SHORTHAND = {
    r"\b(?:tmrw?|tmw|tomo|2moro)\b": "tomorrow",
    r"\btonite\b": "tonight",
    r"(?<=\d)t(?=\d\d:)": " ",
    r" ?@ ?": " at ",
    r"(?<![\d:./-])(\d{1,2}) ([0-5]\d ?[ap]m)\b": r"\1:\2",
}
_MONTHS = "january february march april may june july august september october november december"
_WORDS = (*_DAY_NAMES, *_MONTHS.split(), *UNITS, "today", "tonight", "tomorrow", "noon", "midnight", "evening")
_RECENT = timedelta(days=30)
"""A date with no year that passed longer ago than this means next year's. A more recent one is a slip."""


def read_moment(text: str, now: datetime, zone: str) -> datetime | None:
    """As in "48h", "Friday 20:00" or "8 January 18:00". "none" is no deadline.

    The first call that needs dateparser takes most of a second, so keep this off the event loop.
    """
    typed = in_digits(bare(text))
    if _LENGTH_OR_TIME.fullmatch(typed):
        raise Refusal(f"{quote(typed)} could be hours, days or a time of day. Write it like 20 hours, 2 days or 20:00.")
    if is_off(typed.removesuffix(" deadline")):
        return None
    if is_duration(text):
        return now + read_duration(text)
    if stamp := _TIMESTAMP.fullmatch(typed):
        return datetime.fromtimestamp(int(stamp[1]), UTC)
    if len(typed) > _LONGEST_TEXT or _RANGE.search(typed):
        raise _unreadable(text)
    for shorthand, full in _SHORTHAND.items():
        typed = re.sub(shorthand, full, typed)
    clock, rest = split_time(typed.strip())
    local = now.astimezone((clock and clock.zone) or ZoneInfo(zone))
    day = _day(" ".join(_FILLER.sub(" ", rest).split()), clock, local)
    if day is None:
        raise _unreadable(text)
    if clock is None:
        raise Refusal("At what time of day? Write it like Friday 20:00, or give a length such as 48h.")
    if rest.strip() and re.search(r"\b12(?::00)? ?a\.?m", typed) and not clock.since_midnight:
        raise Refusal("Is 12am the start of that day or its end? Write 00:00 for the start, or midnight for the end.")
    clock.check_season(moment := _at(day, clock, local))
    return moment.astimezone(UTC)


def _unreadable(text: str) -> Refusal:
    near = respelled(text, _WORDS) if len(text) <= _LONGEST_TEXT else None
    advice = f"Did you mean {near}?" if near else "Write it like 48h, 2 days or Friday 20:00."
    return Refusal(f"I cannot read {quote(text)} as a time. {advice}")


def _at(day: date, clock: TimeOfDay | None, now: datetime) -> datetime:
    return datetime.combine(day, time(), now.tzinfo) + (clock.since_midnight if clock else timedelta(days=1))


def _day(typed: str, clock: TimeOfDay | None, now: datetime) -> date | None:
    """A time of day, alone or with a weekday or a day of the month, means the next such time."""
    weekday = _WEEKDAY.search(typed)
    rest, today = " ".join(_WEEKDAY.sub("", typed, count=1).split()), now.date()
    coming = [each for ahead in range(63) if _at(each := today + timedelta(days=ahead), clock, now) > now]
    if not rest:
        return _weekday(weekday, coming, today) if weekday else coming[0]
    if ordinal := _DAY_OF_MONTH.fullmatch(rest):
        day = next((day for day in coming if day.day == int(ordinal[1])), None)
    elif rest in _DAYS_AHEAD:
        day = today + timedelta(days=_DAYS_AHEAD[rest])
    elif is_duration(rest):
        length = read_duration(rest)
        day = None if length.seconds else today + length
    else:
        day = _date(rest, today)
    if day and weekday and _WEEKDAYS[day.weekday()] != weekday[2]:
        raise Refusal(f"{day.day} {day:%B %Y} is a {day:%A}. Give either the weekday or the date.")
    return day


def _weekday(found: re.Match[str], coming: list[date], today: date) -> date:
    days = [day for day in coming if _WEEKDAYS[day.weekday()] == found[2] and not (found[1] and day == today)]
    if found[1] and days[0].weekday() > today.weekday():
        this, following = (f"{day.day} {day:%B}" for day in days[:2])
        raise Refusal(f"Is next {days[0]:%A} {this} or {following}? Give the date.")
    return days[0]


def _date(typed: str, today: date) -> date | None:
    """dateparser makes something of nearly anything, so it gets only what should be a day and a month."""
    import dateparser  # Slow to import, and most deadlines never need it.

    found = None if re.search(r"[a-z]{3}", typed) else _DAY_AND_MONTH.match(typed)
    if found and int(found[1]) != int(found[2]) and max(int(found[1]), int(found[2])) <= 12:
        raise Refusal(f"In {quote(found[0])} either number could be the month. Name it, as in 8 January 20:00.")
    moment = dateparser.parse(
        typed,
        languages=["en"],
        settings={
            "RELATIVE_BASE": datetime.combine(today, time()),
            "REQUIRE_PARTS": ["day", "month"],
            "PARSERS": ["absolute-time"],
        },
    )
    if moment is None or not 1 < moment.year < date.max.year:
        return None
    undated = not re.search(r"\d{4}", typed) and moment.year == today.year
    return moment.date() + relativedelta(years=undated and today - moment.date() > _RECENT)
