"""Reading when a deadline should fall."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from timaeus_rules.durations import is_duration, read_duration
from timaeus_rules.refusal import Refusal
from timaeus_rules.settings import is_off
from timaeus_rules.text import fold, quote

_LONGEST_TEXT = 100
_TIMESTAMP = re.compile(r"<t:(\d{1,11})(?::\w)?>")
_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d{1,2})[/.-](\d{1,2})(?![\d:]| ?[ap]m)")
_DOTTED_TIME = re.compile(r"(?<![\d./-])(\d{1,2})[.h](\d\d)(?= ?[ap]m|$)")
_TIME_OF_DAY = re.compile(r"\d:\d\d|\d ?[ap]\.?m|noon|midnight")
_ZONE = r"(?: ?(?:[a-z]{1,3}t|utc)?(?:[+-][\d:]{1,5})?)"
_ONLY_A_TIME = re.compile(rf"(?:at )?(?:\d{{1,2}}(?::\d\d){{0,2}} ?(?:[ap]\.?m\.?)?|noon|midnight){_ZONE}")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_WEEKDAY = re.compile(rf"\b(?:(this|next|on) )?((?:{'|'.join(_WEEKDAYS)})(?:s|rs?|[a-z]*day)?)\b\.?")
_RECENT = timedelta(days=30)
"""A date with no year that passed longer ago than this means next year's. A more recent one is a slip."""


def read_moment(text: str, now: datetime, zone: str) -> datetime | None:
    """As in "48h", "Friday 20:00" or "8 January 18:00". "none" is no deadline.

    The first call that needs dateparser takes most of a second, so keep this off the event loop.
    """
    typed = fold(text)
    if re.fullmatch(r"\d+(?:h\d\d)?", typed):
        raise Refusal(f"{quote(typed)} could be hours, days or a time of day. Write it like 48h, 1h 30m or 20:00.")
    if is_off(typed):
        return None
    if is_duration(typed):
        return now + read_duration(typed)
    if stamp := _TIMESTAMP.fullmatch(typed):
        return datetime.fromtimestamp(int(stamp[1]), UTC)
    typed = _DOTTED_TIME.sub(r"\1:\2", typed).replace("tonight", "today")
    _refuse_ambiguity(typed)
    moment = _parse(typed, now.astimezone(ZoneInfo(zone))) if len(typed) <= _LONGEST_TEXT else None
    if moment is None:
        raise Refusal(f"I cannot read {quote(text)} as a time. Write it like 48h, 2 days or Friday 20:00.")
    if not _TIME_OF_DAY.search(typed):
        raise Refusal("At what time of day? Write it like Friday 20:00, or give a length such as 48h.")
    return moment.astimezone(UTC)


def _refuse_ambiguity(typed: str) -> None:
    found = _DAY_AND_MONTH.search(typed)
    if found and int(found[1]) != int(found[2]) and max(int(found[1]), int(found[2])) <= 12:
        raise Refusal(f"In {quote(found[0])} either number could be the month. Name it, as in 8 January 20:00.")


def _parse(typed: str, now: datetime) -> datetime | None:
    """A time of day, alone or with a weekday, means the next such time. dateparser does the reading."""
    import dateparser  # Slow to import, and most deadlines never need it.

    weekday = _WEEKDAY.search(typed)
    rest = _WEEKDAY.sub("", typed).strip(" ,")
    today = now.replace(hour=0, minute=0, second=0, microsecond=0, tzinfo=None)
    moment = dateparser.parse(rest or "today", languages=["en"], settings={"RELATIVE_BASE": today})
    if moment is None:
        return None
    moment = moment if moment.tzinfo else moment.replace(tzinfo=now.tzinfo)
    if "midnight" in typed:
        return _next(moment, weekday, now - timedelta(days=1), rest) + timedelta(days=1)
    return _next(moment, weekday, now, rest)


def _next(moment: datetime, weekday: re.Match[str] | None, now: datetime, rest: str) -> datetime:
    if not _ONLY_A_TIME.fullmatch(rest):
        undated = not re.search(r"\d{4}|yesterday|ago", rest)
        moment += relativedelta(years=undated and now - moment > _RECENT)
        if weekday and rest and _WEEKDAYS[moment.weekday()] != weekday[2][:3]:
            raise Refusal(f"{moment.day} {moment:%B %Y} is a {moment:%A}. Give either the weekday or the date.")
        return moment
    if weekday:
        moment += timedelta(days=(_WEEKDAYS.index(weekday[2][:3]) - moment.weekday()) % 7)
    passed = moment <= now or (weekday and weekday[1] == "next" and moment.date() == now.date())
    return moment + timedelta(days=7 if weekday else 1) if passed else moment
