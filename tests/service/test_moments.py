"""Reading deadlines."""

from datetime import UTC, datetime

import pytest

from timaeus_rules.refusal import Refusal
from timaeus_service.moments import read_moment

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
        ("9:30", "2027-03-27 08:30"),
        ("tomorrow 20:00", "2027-03-27 19:00"),
        ("tonight at 9pm", "2027-03-26 20:00"),
        ("Monday 20:00 UTC", "2027-03-29 20:00"),
        ("8 January 18:00", "2028-01-08 17:00"),
        ("Thursday, April 1 18:00", "2027-04-01 16:00"),
        ("2027-04-05 20:00", "2027-04-05 18:00"),
        ("2027-04-05T20:00:00Z", "2027-04-05 20:00"),
        ("25/4 20:00", "2027-04-25 18:00"),
        ("<t:1806955200:F>", "2027-04-05 20:00"),
    ],
)
def test_times(typed, utc):
    assert f"{read_moment(typed, FRIDAY_MORNING, 'Europe/Paris'):%Y-%m-%d %H:%M}" == utc


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("48", "could be hours"),
        ("1h30", "could be hours"),
        ("0", "could be hours"),
        ("Sunday 3 April 20:00", "is a Saturday"),
        ("4/5 20:00", "could be the month"),
        ("Friday", "time of day"),
        ("whenever", "cannot read"),
    ],
)
def test_what_is_unclear_is_asked_about(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_moment(typed, FRIDAY_MORNING, "Europe/Paris")
