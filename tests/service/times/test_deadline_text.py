"""Reading deadlines."""

from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from timaeus_rules.refusal import Refusal
from timaeus_service.times.deadline_text import read_moment

FRIDAY_MORNING = datetime(2027, 3, 26, 9, tzinfo=UTC)
"""10:00 in Paris, two days before its clocks go forward."""


@pytest.mark.parametrize(
    ("typed", "utc"),
    [
        ("48h", "2027-03-28 09:00"),
        ("2 days", "2027-03-28 09:00"),
        ("Friday 20:00", "2027-03-26 19:00"),
        ("fri 8am", "2027-04-02 06:00"),
        ("next Friday at 8 pm", "2027-04-02 18:00"),
        ("Sunday 20.00", "2027-03-28 18:00"),
        ("20:00 on Saturday", "2027-03-27 19:00"),
        ("Saturday midnight", "2027-03-27 23:00"),
        ("midnight", "2027-03-26 23:00"),
        ("09:30", "2027-03-27 08:30"),
        ("tomorrow 20:00", "2027-03-27 19:00"),
        ("tonight at 9pm", "2027-03-26 20:00"),
        ("Monday 20:00 UTC", "2027-03-29 20:00"),
        ("8 January 18:00", "2028-01-08 17:00"),
        ("Thursday, April 1 18:00", "2027-04-01 16:00"),
        ("2027-04-05 20:00", "2027-04-05 18:00"),
        ("2027-04-05T20:00:00Z", "2027-04-05 20:00"),
        ("25/4 20:00", "2027-04-25 18:00"),
        ("Two days.", "2027-03-28 09:00"),
        ("Fri 8 p.m.", "2027-03-26 19:00"),
        ("friday 20h", "2027-03-26 19:00"),
        ("sat @ 8pm", "2027-03-27 19:00"),
        ("20.30 sat", "2027-03-27 19:30"),
        ("tmrw at 20", "2027-03-27 19:00"),
        ("tomorrow evening at eight", "2027-03-27 19:00"),
        ("half past 8 tonight", "2027-03-26 19:30"),
        ("tonight 9:30", "2027-03-26 20:30"),
        ("tonight at 1am", "2027-03-27 00:00"),
        ("midday", "2027-03-26 11:00"),
        ("in 2 days at 8pm", "2027-03-28 18:00"),
        ("the 3rd at 6pm", "2027-04-03 16:00"),
        ("Jan 8th at 6pm", "2028-01-08 17:00"),
        ("8pm ET", "2027-03-27 00:00"),
        ("sat 8pm UTC-5", "2027-03-28 01:00"),
        ("2027-04-05T20:00:00-04:00", "2027-04-06 00:00"),
        ("<t:1806955200:F>", "2027-04-05 20:00"),
    ],
)
def test_times(typed, utc):
    assert f"{read_moment(typed, FRIDAY_MORNING, 'Europe/Paris').at:%Y-%m-%d %H:%M}" == utc


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("48", "could be hours"),
        ("1h30", "could be hours"),
        ("0", "could be hours"),
        ("Sunday 3 April 20:00", "is a Saturday"),
        ("4/5 20:00", "could be the month"),
        ("Friday", "time of day"),
        ("20h30", "could be hours"),
        ("+5", "could be hours"),
        ("10.", "could be hours"),
        ("tomorrow evening", "time of day"),
        ("Jan 8th at 6", "06:00 or 18:00"),
        ("Saturday 12am", "start of that day or its end"),
        ("next Sunday 8pm", "28 March or 4 April"),
        ("8pm EST", "Did you mean EDT"),
        ("8pm IST", "Which time zone"),
        ("firday 8pm", "Did you mean friday 8pm"),
        ("25:00", "not a time of day"),
        ("April 8pm", "cannot read"),
        ("8-9pm", "cannot read"),
        ("whenever", "cannot read"),
    ],
)
def test_what_is_unclear_is_asked_about(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_moment(typed, FRIDAY_MORNING, "Europe/Paris")


@pytest.mark.parametrize("typed", ["None.", "no deadline", "OFF"])
def test_no_deadline(typed):
    assert read_moment(typed, FRIDAY_MORNING, "UTC").at is None


PIECES = (
    "0 8 12 24 31 99 2027 9999 : . / - + h pm am at next fri feb th night midnight utc est days half quarter past to"
)


@settings(max_examples=40)
@given(st.text() | st.lists(st.sampled_from([*PIECES.split(), *" " * 12]), max_size=9).map("".join))
def test_any_text_is_read_or_refused(typed):
    with suppress(Refusal):
        read_moment(typed, FRIDAY_MORNING, "Europe/Paris")
