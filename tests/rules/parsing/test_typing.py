"""Ordinary variations in what people type."""

from contextlib import suppress
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.harness.effort import EFFORT
from timaeus_rules.atlantis.characters.abilities import read_abilities
from timaeus_rules.parsing.dice import read_dice, write_dice
from timaeus_rules.parsing.durations import read_duration
from timaeus_rules.parsing.emojis import identity, read_emoji
from timaeus_rules.parsing.names import find_name, known
from timaeus_rules.parsing.text import read_number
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
        "Three d10s, two d8’s and minus a d10.",
        "3W10 2W8 -1W10",
        "(d10 x3, d8×2 + -d10)",
        "3d10. 2d8. -1d10!",
    ],
)
def test_dice(typed):
    assert write_dice(read_dice(typed)) == "3d10 2d8 -1d10"


@pytest.mark.parametrize("typed", ["3", "3d", "3d10+2", "0d10", "2d0", "9" * 5000 + "d10", "three dice", "d10 x 3 d8"])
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
    "typed",
    [
        *("36h", "36 Hours", "1.5 days", "1,5d", "1d12h", "in 1 day and 12 hrs", "a day, 720 min", "36-hour", "35h60m"),
        *("Thirty-six hours.", "a day and a half", "one and a half days", "1½ days", "1 1/2 days", "36 hours from now"),
    ],
)
def test_durations(typed):
    assert read_duration(typed) == timedelta(hours=36)


@pytest.mark.parametrize(
    ("typed", "hours"),
    [("two days", 48), ("half a day", 12), ("half an hour", 0.5), ("a fortnight", 336), (".5d", 12), ("1h30", 1.5)],
)
def test_durations_in_words(typed, hours):
    assert read_duration(typed) == timedelta(hours=hours)


@pytest.mark.parametrize("typed", ["36", "13 months", "0h", "400 days", "soon", "a few days", "-2 days"])
def test_not_durations(typed):
    with pytest.raises(Refusal):
        read_duration(typed)


@pytest.mark.parametrize(("name", "typed"), [("Zoë d’Or", " zoe  D'OR"), ("Ἰώνη", "ιωνη"), ("שרה", "\u200fשרה")])
def test_names(name, typed):
    assert known(typed, {name: 1, "Other": 2}) == 1


def number(typed):
    return read_number(typed, "It")


def name(typed):
    return find_name(typed, ("Ione", "Iona", "resist-engine", "Martial arts", "Jr.", "Jr"), "None")


@pytest.mark.parametrize(
    ("reader", "typed", "meaning"),
    [
        *((number, typed, 10) for typed in ("+10", "+ 10", "10.", " Ten ", "１０", "10.0")),
        (number, "– 2", -2),
        (number, "1,000", 1000),
        (number, "a hundred and forty-five", 145),
        *((name, typed, "Ione") for typed in ("ione.", "“Ione”", "@Ione")),
        (name, "Resist engine", "resist-engine"),
        (name, "martialarts", "Martial arts"),
        (name, "jr.", "Jr."),
        (name, "jr", "Jr"),
        (read_dice, "None.", ()),
        *((read_emoji, typed, "🎲") for typed in ("🎲.", "game die", ": Game_die :")),
    ],
)
def test_what_is_ordinary_just_works(reader, typed, meaning):
    assert reader(typed) == meaning


@pytest.mark.parametrize(
    ("reader", "typed", "question"),
    [
        (read_dice, "three dice", "Did you mean 3d10?"),
        (read_dice, "3d1O", "Did you mean 3d10?"),
        (read_dice, "3d102d8", "Did you mean 3d10 2d8?"),
        (read_duration, "2 dyas", "Did you mean 2 days?"),
        (read_duration, "48", "48 hours or 48 days?"),
        (number, "1O", "Did you mean 10?"),
        (number, "plus five", "Did you mean +5?"),
        (number, "20 years", "Did you mean 20?"),
        (name, "Inoe", "Did you mean Ione?"),
        (name, "Ion", "Did you mean Ione or Iona?"),
        (read_emoji, ":snowflak:", "Did you mean ❄️?"),
        (read_emoji, "🎲🌊", "Did you mean 🎲 or 🌊?"),
    ],
)
def test_a_near_miss_gets_a_question(reader, typed, question):
    with pytest.raises(Refusal) as refusal:
        reader(typed)
    assert question in str(refusal.value)


@pytest.mark.parametrize(("one", "other"), [("❄", "❄️"), ("👍🏽", "👍"), (":snowflake:", "❄️"), ("<a:x:12>", "<:y:12>")])
def test_emoji(one, other):
    assert identity(read_emoji(one)) == identity(other)


@pytest.mark.parametrize("reader", [read_dice, read_abilities, read_duration, read_emoji, number, name])
@settings(max_examples=40 * EFFORT)
@given(text=st.text() | st.text("0123456789dDhm +-,.:()aé²٣"))
def test_any_text_is_read_or_refused(reader, text):
    with suppress(Refusal):
        assert reader(text) is not None
