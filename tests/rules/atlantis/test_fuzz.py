"""Whatever is typed, each reader gives a value or a refusal."""

from contextlib import suppress
from datetime import UTC, datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.harness.effort import EFFORT
from timaeus_cogs.ui.text.markup import length, plain, prose, split
from timaeus_rules.atlantis.characters.abilities import read_abilities
from timaeus_rules.atlantis.commands.tasks.challenges import read_offers
from timaeus_rules.atlantis.dice.pyramids import Pyramid
from timaeus_rules.atlantis.settings import AtlantisSettings
from timaeus_rules.parsing.dice import read_dice
from timaeus_rules.parsing.durations import read_duration
from timaeus_rules.parsing.emojis import read_emoji
from timaeus_rules.parsing.names import find
from timaeus_rules.parsing.text import read_line, read_number, read_passage
from timaeus_rules.refusal import Refusal
from timaeus_service.core.state.table import TableSettings
from timaeus_service.times.deadline_text import read_moment
from timaeus_service.times.quiet_hours import read_hour, read_quiet_hours

PIECES = [
    *[
        "0",
        "1",
        "3",
        "10",
        "24",
        "31",
        "99",
        "9999",
        "99999999999",
        "٣",
        "²",
        "½",
        "d",
        "D",
        "x",
        "h",
        "m",
        ":",
        ".",
        ",",
        ";",
        "/",
        "(",
        ")",
        "[",
        "]",
        "+",
        "-",
        "–",
        "<",
        ">",
        "@",
        "#",
        "\\",
        "*",
        "`",
        "❄️",
        "🎲",
    ],
    *[
        "two",
        "half",
        "day",
        "days",
        "at",
        "pm",
        "utc+14",
        "friday",
        "next",
        "january",
        "feb",
        "to",
        "and",
        "none",
        "off",
        "Dance",
        "<t:",
        "minus",
    ],
    " ",
    "\n",
]
TYPED = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=10).flatmap(
    lambda pieces: st.sampled_from(["".join(pieces), " ".join(pieces)])
)


def every_setting(text):
    for group in (TableSettings(), AtlantisSettings()):
        for setting in group.listed():
            with suppress(Refusal):
                changed = group.changed(setting.name, text)
                assert type(group).model_validate_json(changed.model_dump_json()) == changed
    return True


READERS = {
    "dice": read_dice,
    "shape": Pyramid.build,
    "duration": read_duration,
    "moment": lambda text: read_moment(text, datetime(2027, 1, 31, tzinfo=UTC), "Europe/Paris"),
    "hour": read_hour,
    "quiet hours": read_quiet_hours,
    "abilities": read_abilities,
    "offers": read_offers,
    "emoji": read_emoji,
    "number": lambda text: read_number(text, "It"),
    "line": lambda text: read_line(text, "It").encode(),
    "passage": lambda text: read_passage(text, "It").encode(),
    "name": lambda text: find(text, {"Dance": 1, "Ione": 2}, "There is none"),
    "settings": every_setting,
}


def read(name, text):
    try:
        READERS[name](text)
    except Refusal as refusal:
        return str(refusal)
    return None


def check_each(names, text):
    for name in names:
        refusal = read(name, text)
        assert refusal is None or refusal.rstrip().endswith((".", "?")), name


@settings(max_examples=100 * EFFORT)
@given(text=TYPED)
def test_a_reader_answers_or_says_why_not(text):
    check_each([name for name in READERS if name != "settings"], text)


@settings(max_examples=25 * EFFORT)
@given(text=TYPED)
def test_a_setting_is_changed_and_stored_or_says_why_not(text):
    check_each(["settings"], text)


@given(text=TYPED, limit=st.integers(4, 30))
def test_splitting_loses_nothing_but_spaces_and_keeps_the_limit(text, limit):
    for escaped in (plain(text), prose(text)):
        pieces = split(escaped, limit)
        assert "".join("".join(pieces).split()) == "".join(escaped.split())
        assert all(length(piece) <= limit for piece in pieces)
