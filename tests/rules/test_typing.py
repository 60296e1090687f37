"""Ordinary variations in what people type."""

from contextlib import suppress
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from timaeus_rules.atlantis.abilities import read_abilities
from timaeus_rules.dice import read_dice, write_dice
from timaeus_rules.durations import read_duration
from timaeus_rules.emojis import identity, read_emoji
from timaeus_rules.names import known
from timaeus_rules.refusal import Refusal


@pytest.mark.parametrize(
    "typed",
    [
        "3d10 2d8 -1d10",
        " 3D10,2D8,-1D10 ",
        "3d10+2d8-d10",
        "3d10 + 2d8 − 1d10",
        "3 d10; 2 d8 – 1 d10.",
        "2d8 and 3xd10 minus d10",
        "d10 d10 d10 d8 d8 —d10",
    ],
)
def test_dice(typed):
    assert write_dice(read_dice(typed)) == "3d10 2d8 -1d10"


@pytest.mark.parametrize("typed", ["3", "3d", "3d10+2", "0d10", "2d0", "9" * 5000 + "d10", "three dice"])
def test_not_dice(typed):
    with pytest.raises(Refusal):
        read_dice(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "Politics 20 (History, Martial arts), History 10",
        "Politics: 20 (History; Martial arts); History: 10.",
        "Politics=20(History/Martial arts)\nHistory=10\n",
        "Politics - 20 [History and Martial arts] History - 10",
        "20 Politics (History, Martial arts), 10 History",
        "Politics\u00a020（History，Martial arts） and History10",
    ],
)
def test_abilities(typed):
    assert list(map(str, read_abilities(typed))) == ["Politics 20 (History, Martial arts)", "History 10"]


@pytest.mark.parametrize(
    "typed", ["36h", "36 Hours", "1.5 days", "1,5d", "1d12h", "in 1 day and 12 hrs", "a day, 720 min"]
)
def test_durations(typed):
    assert read_duration(typed) == timedelta(hours=36)


@pytest.mark.parametrize("typed", ["36", "2 months", "0h", "400 days", "soon"])
def test_not_durations(typed):
    with pytest.raises(Refusal):
        read_duration(typed)


@pytest.mark.parametrize(("name", "typed"), [("Zoë d’Or", " zoe  D'OR"), ("Ἰώνη", "ιωνη"), ("שרה", "\u200fשרה")])
def test_names(name, typed):
    assert known(typed, {name: 1, "Other": 2}) == 1


@pytest.mark.parametrize(("one", "other"), [("❄", "❄️"), ("👍🏽", "👍"), (":snowflake:", "❄️"), ("<a:x:12>", "<:y:12>")])
def test_emoji(one, other):
    assert identity(read_emoji(one)) == identity(other)


@pytest.mark.parametrize("reader", [read_dice, read_abilities, read_duration, read_emoji])
@given(text=st.text() | st.text("0123456789dDhm +-,.:()aé²٣"))
def test_any_text_is_read_or_refused(reader, text):
    with suppress(Refusal):
        assert reader(text) is not None
