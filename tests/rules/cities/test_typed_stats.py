"""Stats, as they are typed or pasted."""

import pytest

from tests.rules.cities.squad import ANA, Squad
from timaeus_cogs.games.cities.forms.fields import read_attempt
from timaeus_rules.cities.commands.sheets import EditSheet


@pytest.mark.parametrize(
    "typed",
    [
        "- Heart 2\n- Face -1",
        "**Heart:** +2\n**Face:** −1",
        "Heart (2), Face (-1)",
        "Heart 2 Face -1",
        "+2 Heart -1 Face",
    ],
)
def test_stats(typed):
    squad = Squad()
    before = dict(squad.state.soldiers[ANA].stats)
    squad.play(ANA, EditSheet(typed))
    assert squad.state.soldiers[ANA].stats == before | {"Heart": 2, "Face": -1}


def test_a_dash_that_may_be_a_minus_is_asked_about():
    assert "Heart 2 or Heart -2?" in Squad().refusal(ANA, EditSheet("Heart - 2"))


def test_none_is_no_modifier():
    assert [read_attempt("Heart", "", typed, "").modifier for typed in ("None.", "", "-1")] == [0, 0, -1]
