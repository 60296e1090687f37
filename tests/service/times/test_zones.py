"""Time zones, and the times that are typed with them."""

from datetime import UTC, datetime, time, timedelta

import pytest

from timaeus_rules.parsing.durations import read_shift
from timaeus_rules.refusal import Refusal
from timaeus_service.core.state.table import TableSettings
from timaeus_service.times.deadline_text import read_moment
from timaeus_service.times.quiet_hours import read_hour, read_quiet_hours
from timaeus_service.times.zones import clock_of, is_zone, read_zone, suggest_zones, write_zone

NOW = datetime(2026, 1, 1, 15, tzinfo=UTC)
"""A Thursday."""


def deadline(typed, zone="UTC", own_zone=None):
    return f"{read_moment(typed, NOW, zone, own_zone).at:%m-%d %H:%M}"


@pytest.mark.parametrize(
    ("typed", "utc"),
    [
        *((typed, "01-10 01:00") for typed in ("jan 9 8pm (EST)", "EST jan 9 8pm", "Jan 9th, 8 p.m. Eastern Time")),
        *((typed, "01-10 01:00") for typed in ("9jan 8pmEST", "jan 9 8pm EST (UTC-5)", "8pm in New York on 9 January")),
        *((typed, "01-10 01:00") for typed in ("GMT-5 jan 9 2000", "jan 9 2026 20:00 -0500", "jan 9 8pm [ET]")),
        ("jan 9 PST 8pm", "01-10 04:00"),
        ("jul 9 8pm eastern", "07-10 00:00"),
        ("jul 9 8pm BST", "07-09 19:00"),
        ("jul 9 8pm AEST", "07-09 10:00"),
        ("jan 9 8pm UTC+5:30", "01-09 14:30"),
        ("jan 9 8pm Asia/Kolkata", "01-09 14:30"),
        ("friday 8pm eastern", "01-03 01:00"),
        ("tomorrow 1430", "01-02 14:30"),
        ("2030 tomorrow", "01-02 20:30"),
        ("jan 9 2030", "01-09 20:30"),
        ("tomorrow 0930", "01-02 09:30"),
        ("tomorrow 12:30", "01-02 12:30"),
        ("tomorrow morning 11:30", "01-02 11:30"),
        ("2026-01-09 11:30", "01-09 11:30"),
        ("friday next week 8pm", "01-09 20:00"),
        ("end of day friday", "01-03 00:00"),
        ("1 month", "02-01 15:00"),
        ("in two months at noon", "03-01 12:00"),
    ],
)
def test_a_time_is_read_whole(typed, utc):
    assert deadline(typed) == utc


@pytest.mark.parametrize(
    ("typed", "question"),
    [
        ("at 11:30", "Is that 11:30 or 23:30? Write 11:30am or 11:30pm."),
        ("tomorrow 930", "09:30 or 21:30"),
        ("jan 9 8pm IST", "Asia/Kolkata (now UTC+5:30)"),
        ("jan 9 8pm IST", "Europe/Dublin"),
        ("jan 9 8pm CST", "America/Chicago"),
        ("jan 9 8pm CST", "Asia/Shanghai"),
        ("jan 9 8pm EST PST", "different time zones"),
        ("jan 9 8pm sharp", "“sharp”"),
        ("friday 8pm west", "“west”"),
        ("christmas 8pm", "“christmas”"),
        ("tomorrow morning 20:00", "different times of day"),
        ("tomorrow 08:00-09:00", "cannot read"),
        ("jan 9 10 8pm", "cannot read"),
        ("jan 9 2026", "At what time of day"),
        ("8pm my time", "/notify timezone"),
    ],
)
def test_what_is_unclear_in_a_time_is_asked_about(typed, question):
    with pytest.raises(Refusal) as refusal:
        deadline(typed)
    assert question in str(refusal.value)


def test_the_tables_zone_and_ones_own_settle_what_is_meant():
    assert deadline("jan 9 8pm CST", "America/Chicago") == "01-10 02:00"
    assert deadline("jan 9 8pm my time", "UTC", "Asia/Tokyo") == "01-09 11:00"
    assert deadline("july 9 8pm", read_zone("EST")) == "07-10 00:00"
    assert deadline("july 9 8pm", read_zone("GMT-5")) == "07-10 01:00"


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        *(("GMT-5", "UTC-5"), ("utc + 2", "UTC+2"), ("+5.5", "UTC+5:30"), ("GMT", "UTC"), ("EST", "America/New_York")),
        *(("BST", "Europe/London"), ("uk time", "Europe/London"), ("Pacific Standard Time", "America/Los_Angeles")),
        *(("São Paulo", "America/Sao_Paulo"), ("Paris, France", "Europe/Paris"), ("india", "Asia/Kolkata")),
        *(("america/new york", "America/New_York"), ("CEST", "CET"), ("NZT", "Pacific/Auckland")),
    ],
)
def test_zones(typed, zone):
    assert read_zone(typed) == suggest_zones(typed)[0] == zone
    assert is_zone(zone)


@pytest.mark.parametrize(
    ("typed", "question"),
    [("IST", "Asia/Kolkata"), ("Spain", "Europe/Madrid"), ("Pariss", "mean Europe/Paris"), ("Paris Texas", "“texas”")],
)
def test_an_unclear_zone_is_asked_about(typed, question):
    with pytest.raises(Refusal, match=question):
        read_zone(typed)


def test_an_offset_suggests_cities_that_are_on_it_and_nothing_with_its_sign_reversed():
    assert "America/Bogota" in suggest_zones("GMT-5")
    assert not [zone for typed in ("GMT-5", "gmt", "etc") for zone in suggest_zones(typed) if zone.startswith("Etc/")]


@pytest.mark.parametrize(("stored", "shown", "hours"), [("Etc/GMT-5", "UTC+5", 5), ("EST", "UTC-5", -5)])
def test_a_stored_zone_keeps_its_meaning_and_is_shown_as_people_write_it(stored, shown, hours):
    assert datetime(2026, 7, 1, tzinfo=clock_of(stored)).utcoffset() == timedelta(hours=hours)
    assert (is_zone(stored), write_zone(stored)) == (True, shown)


@pytest.mark.parametrize("typed", ["10pm-8am EST", "EST 22:00 -08:00", "10pm ET to 8am ET", "22-8 (New York)"])
def test_quiet_hours_bring_their_zone(typed):
    assert read_quiet_hours(typed) == ((time(22), time(8)), "America/New_York")


def test_an_hour_that_could_be_either_is_asked_about_and_a_listed_one_is_read_back():
    for read, typed in ((read_hour, "9:30"), (read_quiet_hours, "11:30-7:00")):
        with pytest.raises(Refusal, match="am or"):
            read(typed)
    for hour in range(24):
        settings = TableSettings(usual_hour=time(hour))
        shown = next(each.value for each in settings.listed() if each.name == "usual-hour")
        assert TableSettings().changed("usual-hour", shown) == settings


@pytest.mark.parametrize("typed", ["2 more days", "another two days", "by 2 days", "an extra 48h", "2 days longer"])
def test_extending(typed):
    assert read_shift(typed, 1) == timedelta(days=2)


def test_a_shift_the_other_way_is_refused():
    assert read_shift("a day earlier", -1) == -read_shift("another day", 1) == timedelta(days=-1)
    with pytest.raises(Refusal, match="/deadline shorten"):
        read_shift("a day earlier", 1)
