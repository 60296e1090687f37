"""Placing and taking dice."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.harness.rules.atlantis import ANA, BEN, GM, Game
from timaeus_rules.atlantis.commands.awards import GiveDice
from timaeus_rules.atlantis.commands.characters.motivations import AddMotivation
from timaeus_rules.atlantis.commands.pyramids import BuildPyramid, MoveDice, PlaceDice, ShareYearDice
from timaeus_rules.atlantis.commands.tasks.requests import Attempt, RequestGmTask, RequestTask
from timaeus_rules.atlantis.dice.allocation import take
from timaeus_rules.atlantis.dice.pyramids import LADDER, Pool, Pyramid
from timaeus_rules.refusal import Refusal


def pool(*shapes, counters=0):
    return Pool(counters=counters, pyramids=tuple(map(Pyramid.written, shapes)))


def grown(moves):
    pyramid = Pyramid().place(10)
    for smaller, new_row in moves:
        top = LADDER.index(pyramid.rows[-1].sides)
        try:
            pyramid = pyramid.place(LADDER[min(top + smaller, len(LADDER) - 1)], new_row=new_row)
        except Refusal:
            continue
    return pyramid


moves = st.lists(st.sampled_from([(0, False)] * 4 + [(0, True), (1, True)]), max_size=16)
pyramids = moves.map(grown)
pools = st.builds(lambda counters, stacks: Pool.of(counters, stacks), st.integers(0, 3), st.lists(pyramids, max_size=2))


def dice_in(pools):
    return Counter(
        side for each in pools for stack in ((10,) * each.counters, *(p.dice for p in each.pyramids)) for side in stack
    )


@pytest.mark.parametrize("shape", ["4d10 3d10 2d8 1d6", "1d10", "30d10", "2d10 1d8", "6d10 5d8 4d6 3d4 2d2 1d1"])
def test_legal_shapes(shape):
    assert str(Pyramid.build(shape)) == shape


@pytest.mark.parametrize(
    ("shape", "cause"),
    [
        ("3d8 2d6", "starts with d10s"),
        ("3d10 3d8", "shorter"),
        ("1d10 1d8", "shorter"),
        ("4d10 2d6", "d10s or d8s"),
        ("4d10 3d8 2d10", "d8s or d6s"),
        ("4d10 3d9", "d10s or d8s"),
        ("4d10 -1d8", "minus"),
        ("lots", "cannot read"),
    ],
)
def test_illegal_shapes(shape, cause):
    with pytest.raises(Refusal, match=cause):
        Pyramid.build(shape)


def test_the_cheapest_d1_takes_21_dice():
    reached = {Pyramid()}
    while not any(1 in pyramid.dice for pyramid in reached):
        before, reached = reached, set()
        for pyramid, sides, new_row in product(before, LADDER, (False, True)):
            try:
                reached.add(pyramid.place(sides, new_row=new_row))
            except Refusal:
                continue
    assert [(str(p), len(p)) for p in reached if 1 in p.dice] == [("6d10 5d8 4d6 3d4 2d2 1d1", 21)]


def test_taking_from_both_ends():
    assert str(Pyramid.build("3d10 2d8 1d6").take(top=1, bottom=2)) == "1d10 2d8"
    assert take([pool("3d10 2d8 1d6")], [6, 10, 10]) == [pool("1d10 2d8")]


def test_shape_binds_only_the_die_being_placed():
    assert str(Pyramid.written("1d10 2d8").place(6)) == "1d10 2d8 1d6"
    assert str(Pyramid.written("2d8").place(8)) == "3d8"


def test_a_buried_die_cannot_be_taken():
    with pytest.raises(Refusal, match="buried"):
        take([pool("3d10 2d8 1d6")], [8])


def test_counters_roll_only_as_d10s():
    assert take([pool(counters=3)], [10, 10]) == [pool(counters=1)]
    with pytest.raises(Refusal, match="only as d10s"):
        take([pool(counters=3)], [8])


def test_counters_are_spared_when_the_base_must_go_to_uncover_a_die():
    assert take([pool("3d10 2d8 1d6", counters=3)], [10, 10, 10, 8]) == [pool("1d8 1d6", counters=3)]


def test_pools_are_drawn_on_in_the_order_named():
    assert take([pool(counters=1), pool("3d10")], [10, 10]) == [pool(), pool("2d10")]


def test_a_large_handful_from_many_pyramids_is_found():
    stacks = pool(*["6d10 5d8 4d6 3d4 2d2 1d1"] * 12, counters=20)
    wanted = [10] * 50 + [8] * 31 + [6] * 22 + [4] * 17 + [2] * 13 + [1] * 9
    assert dice_in([stacks]) - dice_in(take([stacks], wanted)) == Counter(wanted)


@given(pyramids)
def test_whatever_can_be_placed_die_by_die_can_be_built_by_shape(pyramid):
    assert Pyramid.build(str(pyramid)) == pyramid


@given(st.lists(pools, min_size=1, max_size=2), st.lists(st.sampled_from([10, 10, 8, 8, 6]), max_size=7))
def test_taking_agrees_with_brute_force_and_makes_or_loses_no_die(held, wanted):
    handfuls = {()}
    for each in held:
        for dice in ((10,) * each.counters, *(pyramid.dice for pyramid in each.pyramids)):
            ends = {dice[:low] + dice[high:] for low in range(len(dice) + 1) for high in range(low, len(dice) + 1)}
            handfuls = {tuple(sorted(a + b)) for a in handfuls for b in ends if len(a + b) <= len(wanted)}
    if tuple(sorted(wanted)) in handfuls:
        assert dice_in(take(held, wanted)) + Counter(wanted) == dice_in(held)
    else:
        with pytest.raises(Refusal):
            take(held, wanted)


@given(pyramids, st.integers(0, 20))
def test_building_turns_counters_into_as_many_dice(pyramid, spare):
    assert Pool(counters=len(pyramid) + spare).stack(pyramid) == Pool(counters=spare, pyramids=(pyramid,))


def test_placing_die_by_die():
    game = Game()
    game.play(ANA, PlaceDice("year", "3d10"))
    game.play(ANA, PlaceDice("year", "2d10", new_row=True))
    game.play(ANA, PlaceDice("year", "d8"))
    assert game.pool(ANA) == pool("3d10 2d10 1d8", counters=4)
    assert "at least two dice" in game.refusal(ANA, PlaceDice("year", "d8"))
    assert "no pyramid 2" in game.refusal(ANA, PlaceDice("year", "d8", pyramid=2))
    assert "takes 5 counters, and the pool has 4" in game.refusal(ANA, BuildPyramid("year", "3d10 2d8"))


def test_the_ladder_is_a_setting():
    game = Game()
    game.configure("ladder", "d10 d6 d3")
    game.play(ANA, BuildPyramid("year", "3d10 2d6 1d3"))
    assert "d10s or d6s" in game.refusal(BEN, BuildPyramid("year", "3d10 2d8"))


def test_year_dice_can_be_shared_and_the_sharing_ended():
    game = Game()
    borrowing = RequestTask(Attempt("Lift", "3d10", "Ben’s year"), "Dance")
    assert "no pool" in game.refusal(ANA, borrowing)
    game.play(BEN, ShareYearDice(ANA))
    game.play(ANA, borrowing)
    game.rule("1", 5)
    assert (game.pool(ANA).size, game.pool(BEN).size) == (10, 7)
    game.play(ANA, borrowing)
    game.play(BEN, ShareYearDice(ANA, shared=False))
    game.rule("2", 5)
    assert game.card("2").shortfall
    assert game.pool(BEN).size == 7


def test_the_gms_dice_come_back_and_can_be_moved_as_counters():
    game = Game()
    game.play(GM, AddMotivation("Barbarians", "🔥"))
    game.play(ANA, GiveDice(GM, 5, "Barbarians"))
    game.play(GM, BuildPyramid("Barbarians", "3d10 2d8"))
    game.play(GM, RequestGmTask(Attempt("Raid", "1d10 2d8", "Barbarians"), "Raiders", 20))
    game.rule("1", 5)
    assert len(game.ended("1").faces) == 3
    assert game.pool(GM, "Barbarians") == pool("3d10 2d8")
    game.play(GM, MoveDice("Barbarians", "2d8", "year"))
    assert (game.pool(GM, "Barbarians"), game.pool(GM)) == (pool("3d10"), pool(counters=2))
    game.close_year()
    assert (game.pool(GM, "Barbarians"), game.pool(GM)) == (pool("3d10"), pool())
    assert "Only the GM" in game.refusal(ANA, MoveDice("Stop the ice", "1d10", "year"))
