"""Tasks, from the request to the result."""

import pytest

from tests.harness.rules.atlantis import ANA, BEN, CLEO, GM, Game
from timaeus_rules.atlantis.commands.awards import GiveDice
from timaeus_rules.atlantis.commands.characters.motivations import AddMotivation
from timaeus_rules.atlantis.commands.characters.sheets import CreateCharacter
from timaeus_rules.atlantis.commands.tasks.requests import Attempt, RemoveDice, RequestTask, SetDice, Withdraw
from timaeus_rules.atlantis.commands.tasks.rulings import Amend, Decide, Rule
from timaeus_rules.atlantis.commands.year.phases import NextPhase, SetEngineValue
from timaeus_rules.atlantis.events import TaskHeld, TaskShown
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.atlantis.tasks.task import Ending


def test_a_task_rolls_once_it_has_dice_and_a_ruling_in_either_order():
    game = Game()
    first, second = game.task(dice="2d10"), game.task()
    game.rule(second, 10)
    assert game.pool(ANA).counters == 10
    game.rule(first, 10, 6, 7)
    game.faces += [9]
    game.play(ANA, SetDice(second, "1d10"))
    assert [game.ended(each).result.verdict for each in (first, second)] == ["success", "too-low"]
    assert game.pool(ANA).counters == 7


def test_minus_dice_are_taken_off_and_spent_like_any():
    game = Game()
    game.rule(game.task(dice="3d10 -1d10"), 10, 9, 9, 9, 4)
    assert (game.ended("1").result.total, game.pool(ANA).counters) == (23, 6)


def test_no_dice_at_all_is_a_legal_roll():
    game = Game()
    game.rule(game.task(dice="none"), 5)
    assert (game.ended("1").result.total, game.ended("1").result.verdict) == (0, "too-low")


def test_difficulty_0_is_automatic_and_spends_nothing():
    game = Game()
    game.rule(game.task(dice="9d10"), 0)
    assert game.ended("1").result.succeeded
    assert game.pool(ANA).counters == 10


def test_the_worked_example_from_typed_modifiers():
    game = Game()
    game.play(GM, SetEngineValue("disintegration", 4))
    number = game.task(modifiers="physics, Atlantis, 3 preparation, major edge: good tools; a minor flaw")
    assert game.card(number).reckoning.effective == 40


@pytest.mark.parametrize(
    ("modifiers", "effective"),
    [
        ("Theron: Music", 26),
        ("theron’s politics", 26),
        ("Theron (History)", 25),
        ("Physics, physics", 25),
        ("Physics 99", 25),
        ("minor edge, minor edge", 28),
        ("Library 35", 27),
        ("statist Priests 40, Atlantis", 34),
        ("marginal", 12),
    ],
)
def test_typed_modifiers(modifiers, effective):
    game = Game()
    assert game.card(game.task(modifiers=modifiers)).reckoning.effective == effective


@pytest.mark.parametrize(
    ("attempt", "skill", "cause"),
    [
        ({}, "Enginering", "Did you mean Engineering?"),
        ({"dice": "11d10"}, "Dance", "needs 11 d10s"),
        ({"dice": "11d10"}, "Dance", "more dice in Stop the ice"),
        ({"dice": "1d20"}, "Dance", "no d20s"),
        ({"dice": "201d10"}, "Dance", "most at once"),
        ({"dice": "1d10", "pools": "Hold the wall"}, "Dance", "no pool"),
        ({"pools": "year"}, "Dance", "no dice"),
        ({"modifiers": "drama"}, "Dance", "never asked for"),
        ({"modifiers": "dance"}, "Dance", "being rolled"),
        ({"modifiers": "Ione: Physics"}, "Dance", "own helper"),
        ({"modifiers": "Theron"}, "Dance", "Theron has no skill"),
        ({"modifiers": "Phisics"}, "Dance", "Did you mean Physics?"),
    ],
)
def test_illegal_requests_take_no_number(attempt, skill, cause):
    game = Game()
    assert cause in game.refusal(ANA, RequestTask(Attempt("Try", **attempt), skill))
    assert game.task() == "1"


def test_a_pools_name_may_have_commas():
    game = Game()
    game.play(ANA, AddMotivation("Rise, and rise again", "🌅", 2))
    game.rule(game.task(dice="3d10", pools="rise,and rise again, year"), 5)
    assert (game.pool(ANA, "🌅").size, game.pool(ANA).size) == (0, 9)


def test_the_gm_gives_drama_but_never_to_their_own_character():
    game = Game()
    game.rule(game.task(modifiers="Atlantis, Physics"), 5, add="drama", strike="atlantis")
    assert game.card("1").reckoning.effective == 49
    game.play(GM, Amend("1", skill="Physics"))
    assert game.card("1").reckoning.effective == 34
    game.play(GM, CreateCharacter("Kritias", 30, "A 9, B 9, C 9", ""))
    assert "never for a GM's" in game.refusal(GM, Rule(game.task(GM, "A"), 5, add="drama"))


@pytest.mark.parametrize("difficulty", [-1, 151])
def test_nothing_is_harder_than_150(difficulty):
    game = Game()
    assert "from 0 to 150" in game.refusal(GM, Rule(game.task(), difficulty))


def test_a_difficulty_cannot_change_once_dice_fall():
    game = Game()
    game.rule(game.task(dice="1d10"), 5)
    assert "not open" in game.refusal(GM, Rule("1", 6))


def test_several_players_put_in_their_own_dice():
    game = Game()
    number = game.task(dice="1d10")
    game.play(BEN, SetDice(number, "2d10 -1d10", "Hold the wall"))
    assert "no character" in game.refusal(CLEO, SetDice(number, "none"))
    game.rule(number, 5, 5, 6, 7, 8)
    assert (game.ended(number).result.total, game.pool(ANA).size, game.pool(BEN, "🛡️").size) == (10, 9, 17)


def test_unwelcome_dice_can_be_taken_out():
    game = Game()
    number = game.task(dice="1d10")
    game.play(BEN, SetDice(number, "-5d10"))
    assert "Only the task's player" in game.refusal(BEN, RemoveDice(number, ANA))
    game.play(ANA, RemoveDice(number, BEN))
    game.rule(number, 5, 7)
    assert (game.ended(number).result.total, game.pool(BEN).size) == (7, 10)


def test_drafts_reserve_nothing_and_a_shortfall_holds_the_task():
    game = Game()
    first, second = game.task(dice="8d10"), game.task(dice="4d10")
    game.rule(first, 5)
    game.rule(second, 5)
    assert [(held.number, held.calls) for held in game.told(TaskHeld)] == [(2, (ANA,))]
    assert game.pool(ANA).size == 2
    game.play(BEN, GiveDice(ANA, 2))
    assert (len(game.ended(second).faces), game.pool(ANA).size) == (4, 0)


def test_an_award_shows_a_card_again_only_if_it_changes_the_shortfall():
    game = Game()
    first, second = game.task(dice="8d10"), game.task(dice="4d10")
    game.rule(first, 5)
    assert game.card(second).shortfall
    for seat, shown in ((BEN, []), (ANA, [None])):
        events = game.play(GM, GiveDice(seat, 2))
        assert [each.card.shortfall for each in events if isinstance(each, TaskShown)] == shown


def test_an_opposed_roll_waits_for_both_sides_and_shares_its_difficulty():
    game = Game()
    first = game.task(dice="2d10")
    second = game.task(BEN, "Politics", against=f"#{first}")
    game.rule(first, 10, 9, 9, 8, 4)
    assert game.ended(first) is None
    game.play(BEN, SetDice(second, "2d10"))
    assert [game.ended(each).result.standing for each in (first, second)] == ["won", "lost"]
    assert not game.ended(second).result.succeeded


def test_an_opponent_who_brings_no_dice_cannot_stall_a_task():
    game = Game()
    first = game.task(dice="2d10")
    second = game.task(BEN, "Politics", against=first)
    game.rule(first, 10, 9, 9)
    game.play(GM, NextPhase())
    assert (game.ended(first).result.succeeded, game.ended(second).result.ending) == (True, "lapsed")


@pytest.mark.parametrize("decision", [Ending.GRANTED, Ending.DENIED, Ending.REFUSED])
def test_the_gm_can_decide_with_no_dice_spent(decision):
    game = Game()
    game.play(GM, Decide(game.task(dice="5d10"), decision))
    assert (game.ended("1").result.succeeded, game.pool(ANA).size) == (decision is Ending.GRANTED, 10)


def test_a_withdrawn_tasks_number_is_not_used_again():
    game = Game()
    assert "Ana's to withdraw" in game.refusal(BEN, Withdraw(game.task()))
    game.play(ANA, Withdraw("1"))
    assert game.task() == "2"


def test_leaving_withdraws_open_tasks_and_dice():
    game = Game()
    theirs, anas = game.task(BEN, "Politics"), game.task()
    game.play(BEN, SetDice(anas, "1d10"))
    game.change_seat(BEN, present=False)
    assert (game.ended(theirs).result.ending, game.card(anas).offers) == ("withdrawn", ())


@pytest.mark.parametrize(
    ("phase", "way_out"),
    [(Phase.SETUP, "/campaign start"), (Phase.ACTIONS, "/action declare"), (Phase.AFTERMATH, "next")],
)
def test_a_task_in_the_wrong_phase(phase, way_out):
    assert way_out in Game(phase).refusal(ANA, RequestTask(Attempt("Try"), "Dance"))


def test_a_task_handed_in_early_waits_for_the_reflexive_phase():
    game = Game(Phase.VIGNETTE)
    game.rule(game.task(dice="1d10"), 5)
    assert game.ended("1") is None
    game.play(GM, NextPhase())
    assert game.ended("1").result.ending == "rolled"


def test_a_contest_at_0_does_not_become_a_free_success():
    game = Game()
    first = game.task(dice="1d10")
    game.rule(game.task(BEN, "Politics", against=first), 0)
    game.play(BEN, Withdraw("2"))
    assert game.card(first).waits == ("ruling",)


def test_new_dice_come_from_the_same_pools_unless_others_are_named():
    game = Game()
    game.play(ANA, SetDice(game.task(dice="1d10", pools="❄️"), "15d10"))
    assert game.card("1").offers[0].pools == ("Stop the ice",)
