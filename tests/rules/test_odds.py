"""Odds, judged by icepool."""

import icepool
from hypothesis import given
from hypothesis import strategies as st

from timaeus_rules.dice import Die
from timaeus_rules.odds import distribution


@given(st.lists(st.builds(Die, st.sampled_from([10, 8, 6, 4, 2, 1]), st.sampled_from([1, -1])), max_size=8))
def test_distributions(dice):
    expected = sum((icepool.d(die.sides) * die.sign for die in dice), icepool.Die([0]))
    assert distribution(dice) == dict(expected.items())
