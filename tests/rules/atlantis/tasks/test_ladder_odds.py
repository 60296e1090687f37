"""The ladder's odds, against the rules' own verdicts on every way in which the dice can fall."""

from fractions import Fraction
from itertools import product

import pytest

from tests.harness.rules.atlantis import ANA, BEN, GM, Game
from timaeus_rules.atlantis import Phase
from timaeus_rules.atlantis.commands.tasks.plans import GrantPlan
from timaeus_rules.atlantis.tasks.difficulty.precedents import topics_near
from timaeus_rules.parsing.dice import write_dice


def ladder_of(game, number):
    return game.view(GM).ladder(int(number))


@pytest.mark.parametrize("is_action", [False, True])
def test_the_odds_against_an_opponent_or_a_resister_are_those_of_play(is_action):
    game = Game(Phase.ACTIONS if is_action else Phase.REFLEXIVE)
    game.play(GM, GrantPlan("Ione", "A tail wind", 16, secret=True))
    game.play(GM, GrantPlan("Theron", "A head start", 14))
    number = (game.action if is_action else game.task)(ANA, "Engineering", "1d10")
    game.task(BEN, "Politics", "1d10", against=number)
    rung, before, wins = ladder_of(game, number).rung(18), game.state, 0
    for faces in product(range(1, 11), repeat=2):
        game.state, game.faces, game.events = before, [], []
        game.rule(number, 18, *faces)
        if is_action:
            game.go_to(Phase.AFTERMATH)
        wins += game.ended(number).result.succeeded
    assert 0 < rung.wins == Fraction(wins, 100) < Fraction(7, 10)
    assert (rung.too_low, rung.marginal, rung.too_high) == (Fraction(1, 10), Fraction(1, 10), Fraction(2, 10))


def test_a_player_with_no_dice_is_taken_to_get_some():
    game = Game()
    game.state.pools = dict.fromkeys(game.state.pools, game.pool(GM))
    hand = ladder_of(game, game.task()).hand
    assert (write_dice(hand.dice), hand.lacking) == ("3d10", True)


def test_difficulty_0_needs_a_roll_only_where_the_total_counts():
    game = Game(Phase.ACTIONS)
    assert ladder_of(game, game.action(dice="5d10", pools="Stop the ice")).rung(0).wins == 1
    colony = game.action(BEN, "Politics", "3d10", "found-colony", "Kemet")
    assert ladder_of(game, colony).rung(0).wins == Fraction(78, 100)


def test_an_old_campaign_has_no_more_tasks_to_look_among():
    assert len(topics_near(300)) == len(topics_near(300_000))
