"""Times of day: the table's usual hour, and people's quiet hours."""

import re
from datetime import UTC, datetime, time, timedelta
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from timaeus_rules.names import find, known
from timaeus_rules.numerals import in_digits
from timaeus_rules.refusal import Refusal
from timaeus_rules.text import bare, fold, quote, read_line
from timaeus_service.times_of_day import split_time

DAY = timedelta(days=1)
_LATENESS = timedelta(minutes=10)
"""A wait that opens this soon after the usual hour counts as opening on it."""


@cache
def zones() -> dict[str, str]:
    """Each zone by its full name, and by its city."""
    every = sorted(available_timezones() - {"localtime", "Factory"}, key=lambda zone: ("/" in zone, zone))
    cities = {zone.rpartition("/")[2]: zone for zone in reversed(every) if not zone.startswith("Etc/")}
    return {name.replace("_", " "): zone for name, zone in (cities | {zone: zone for zone in every}).items()}


def read_zone(text: str) -> str:
    name = read_line(text, "A time zone").replace("_", " ")
    return known(name, zones()) or find(name, zones(), "Name a city, such as Europe/Paris. There is no zone")


def read_hour(text: str, *, on_a_day_clock: bool = False) -> time:
    """As in "20:00", "8pm" or "noon". A bare "8" is asked about, unless the clock is known to have 24 hours."""
    typed = in_digits(bare(text))
    if re.fullmatch(r"\d{1,2}", typed):
        typed = f"{typed}:00" if on_a_day_clock or typed.startswith("0") else f"at {typed}"
    clock, rest = split_time(typed)
    if clock is None or clock.zone or rest.strip() not in ("", "at"):
        raise Refusal(f"I cannot read {quote(text)} as a time of day. Write it like 20:00 or 8pm, with no zone.")
    hour, minute = divmod(clock.since_midnight % DAY // timedelta(minutes=1), 60)
    return time(hour, minute)


def _next(hour: time, local: datetime) -> datetime:
    """The first moment from this one at which the clock on the wall shows the hour."""
    return datetime.combine(local.date() + DAY * (local.time() > hour), hour, local.tzinfo).astimezone(UTC)


def window_end(start: datetime, length: timedelta, usual: time | None, zone: str) -> datetime:
    """The first usual hour that is a full window away, by the clock on the wall. Short windows keep their length."""
    if usual is None or length < DAY:
        return start + length
    return _next(usual, start.astimezone(ZoneInfo(zone)) + length - _LATENESS)


def on_the_hour(moment: datetime, usual: time | None, zone: str) -> datetime:
    return moment if usual is None else _next(usual, moment.astimezone(ZoneInfo(zone)))


class QuietHours(NamedTuple):
    start: time
    end: time

    def __str__(self) -> str:
        return f"{self.start:%H:%M} to {self.end:%H:%M}"

    def around(self, moment: datetime, zone: str) -> tuple[datetime, datetime] | None:
        """When the quiet in which a moment falls began and ends, if it falls in one."""
        local = moment.astimezone(ZoneInfo(zone))
        start = datetime.combine(local.date() - DAY * (local.time() < self.start), self.start, local.tzinfo)
        end = _next(self.end, start)
        return (start.astimezone(UTC), end) if moment < end else None


def read_quiet_hours(text: str) -> QuietHours:
    """As in "22:00-08:00", "22-8" or "10pm to 7am"."""
    ends = re.split(r" ?(?:-|\bto\b|\buntil\b|\btill?\b|\band\b|,) ?", re.sub("^(?:from|between) ", "", fold(text)))
    if len(ends) != 2:
        raise Refusal(f"I cannot read {quote(text)} as quiet hours. Write them like 22:00-08:00, or off.")
    on_a_day_clock = any(re.fullmatch(r"(?:0|1[3-9]|2\d)(?:[\d:.h]*)", end) for end in ends)
    start, end = (read_hour(each, on_a_day_clock=on_a_day_clock) for each in ends)
    if start == end:
        raise Refusal("Quiet hours must end at another time than they begin. For no pings at all, use /away.")
    return QuietHours(start, end)
