"""Giving and withdrawing dice, and chips."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.harness.effort import EFFORT
from tests.harness.rules.atlantis import ANA, BEN, CLEO, GM, Game
from timaeus_rules.atlantis.commands.awards import GiveDice, SettleAward
from timaeus_rules.atlantis.commands.pyramids import BuildPyramid
from timaeus_rules.atlantis.dice.awards import read_mark, wish
from timaeus_rules.atlantis.events import AwardSettled

EMOJIS = ["🎲", "❄️", "2️⃣", "3️⃣"]


def react(game, emojis, gifts=()):
    wanted = wish([read_mark(game.state, ANA, emoji) for emoji in emojis], ANA)
    game.play(BEN, SettleAward(ANA, gifts, wanted))
    return game.told(AwardSettled)[-1].gifts


def held(game):
    return game.pool(ANA).size - 10, game.pool(ANA, "❄️").size - 20


@settings(max_examples=40 * EFFORT)
@given(st.lists(st.sampled_from(EMOJIS), max_size=12))
def test_an_award_depends_on_what_stands_and_not_on_the_order(toggles):
    game, standing, gifts = Game(), [], ()
    for emoji in toggles:
        standing = [each for each in standing if each != emoji] if emoji in standing else [*standing, emoji]
        gifts = react(game, standing, gifts)
    dice = 3 if "3️⃣" in standing else 2 if "2️⃣" in standing else 1
    assert held(game) == ((0, dice) if "❄️" in standing else (dice, 0) if "🎲" in standing else (0, 0))


def test_what_could_not_be_withdrawn_is_never_given_again():
    game = Game()
    gifts = react(game, ["🎲", "3️⃣"])
    game.play(ANA, BuildPyramid("year", "12d10"))
    gifts = react(game, [], gifts)
    assert held(game) == (2, 0)
    react(game, ["❄️", "3️⃣"], gifts)
    assert held(game) == (2, 1)


def test_nobody_awards_themselves_or_an_unannounced_motivation():
    game = Game()
    assert "yourself" in game.refusal(ANA, GiveDice(ANA, 1))
    assert "Ana has announced no motivation" in game.refusal(BEN, GiveDice(ANA, 1, "Hold the wall"))
    assert "from 1 to" in game.refusal(BEN, GiveDice(ANA, 0))


def test_chips_are_paid_refunded_and_refilled():
    game = Game()
    game.configure("chips", "on")
    game.change_seat(CLEO, present=False)
    game.play(BEN, GiveDice(ANA, 8))
    assert "2 chips left" in game.refusal(BEN, GiveDice(ANA, 3))
    gifts = react(game, ["🎲", "3️⃣"])
    assert (held(game), game.state.players[BEN].chips) == ((10, 0), 0)
    react(game, [], gifts)
    game.play(GM, GiveDice(ANA, 10))
    assert [game.state.players[seat].chips for seat in (GM, ANA, BEN)] == [0, 10, 2]
    game.play(BEN, GiveDice(ANA, 2))
    assert [game.state.players[seat].chips for seat in (GM, ANA, BEN)] == [10, 10, 10]
