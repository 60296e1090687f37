"""The five phases, and actions."""

from tests.harness.rules.atlantis import ANA, BEN, CLEO, GM, Game
from timaeus_rules.atlantis.commands.awards import GiveDice
from timaeus_rules.atlantis.commands.pyramids import BuildPyramid
from timaeus_rules.atlantis.commands.tasks.actions import DeclareAction
from timaeus_rules.atlantis.commands.tasks.requests import Attempt, SetDice
from timaeus_rules.atlantis.commands.tasks.rulings import Decide, Rule
from timaeus_rules.atlantis.commands.year.phases import (
    CloseYear,
    NameNarrator,
    NextPhase,
    Report,
    SetEngineValue,
    SetStake,
    TellOutcome,
    TellVignette,
    TurnEngine,
)
from timaeus_rules.atlantis.events import PhaseOpened, RulingWanted, TaskEnded, TaskHeld, YearClosed
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.atlantis.tasks.task import Ending


def test_the_turning_point_is_skipped_unless_there_is_a_stake():
    game = Game(Phase.VIGNETTE)
    for _ in range(4):
        game.play(GM, NextPhase())
    game.play(GM, SetStake("The harbour"))
    for _ in range(4):
        game.play(GM, NextPhase())
    assert [event.phase for event in game.told(PhaseOpened)] == [
        *("vignette", "reflexive", "actions", "aftermath"),
        *("vignette", "reflexive", "actions", "turning-point", "aftermath"),
    ]


def test_a_stake_must_be_honoured_once_its_turning_point_opens():
    game = Game()
    assert "No turning point" in game.refusal(GM, TellOutcome("It falls"))
    game.play(GM, SetStake("The harbour"))
    game.go_to(Phase.TURNING_POINT)
    assert "honoured" in game.refusal(GM, SetStake("A fishing boat"))
    game.play(GM, TellOutcome("It falls"))
    game.close_year()
    assert [(each.stake, each.stake_outcome) for each in game.told(YearClosed)] == [("The harbour", "It falls")]


def test_actions_are_rolled_by_rising_difficulty_then_in_order_of_declaration():
    for anas, order in ((15, [2, 1]), (10, [1, 2])):
        game = Game()
        game.rule(game.action(dice="1d10"), anas)
        game.rule(game.action(BEN, "Politics", "1d10"), 10)
        game.go_to(Phase.ACTIONS)
        assert not game.told(TaskEnded)
        game.go_to(Phase.AFTERMATH)
        assert [event.card.number for event in game.told(TaskEnded)] == order


def test_a_missing_ruling_holds_only_its_own_phase():
    game = Game()
    game.action()
    game.task()
    assert "missing for #2." in game.refusal(GM, NextPhase())
    game.rule("2", 5)
    game.play(GM, NextPhase())
    assert "#1" in game.refusal(GM, NextPhase())
    assert "#1" in game.refusal(GM, CloseYear(1))


def test_a_changed_action_keeps_its_number_and_dice_but_needs_a_new_ruling():
    game = Game()
    game.rule(game.action(dice="2d10"), 5)
    game.action(dice="3d10")
    assert game.view(GM).difficulties == {1: 5}
    game.action(skill="Dance")
    assert (game.view(GM).difficulties, len(game.card("1").offers[0].dice)) == ({}, 3)
    assert "has changed" in game.refusal(GM, Rule("1", 5, revision=0))


def test_a_refused_action_can_be_declared_afresh_but_a_granted_one_cannot():
    game = Game()
    game.play(GM, Decide(game.action(), Ending.REFUSED))
    game.play(GM, Decide(game.action(), Ending.GRANTED))
    assert "has had this year's action" in game.refusal(ANA, DeclareAction("other", Attempt("More"), "Dance"))


def test_an_action_with_no_dice_chosen_spends_none():
    game = Game()
    game.rule(game.action(), 5)
    game.go_to(Phase.AFTERMATH)
    assert (game.ended("1").result.verdict, game.pool(ANA).size) == ("too-low", 10)


def test_an_action_that_falls_short_holds_up_no_other_and_can_be_mended():
    game = Game()
    game.rule(game.action(dice="9d10"), 5)
    game.rule(game.action(BEN, "Politics", "1d10"), 10)
    game.rule(game.task(dice="2d10"), 5)
    game.go_to(Phase.AFTERMATH)
    assert (game.ended("1"), game.ended("2").result.ending) == (None, "rolled")
    game.play(ANA, SetDice("1", "2d10"))
    assert game.ended("1").result.ending == "rolled"


def test_resisting_the_engine_needs_no_ruling_and_stops_one_rise():
    game = Game()
    number = game.action(dice="2d10", kind="resist-engine", target="ice")
    assert game.card(number).difficulty == 10
    game.faces += [6, 6]
    game.close_year()
    assert game.level("Disintegration") == 1
    game.close_year()
    assert game.level("Disintegration") == 3


def test_the_aftermath_brings_birthdays_and_points_and_one_turn_of_the_engine():
    game = Game()
    assert "aftermath" in game.refusal(GM, TurnEngine())
    game.go_to(Phase.AFTERMATH)
    sheet = game.view().sheet_of(ANA)
    assert (sheet.age, sheet.affinity_points, sheet.skill_points, game.level("Ice")) == (33, 9, 55, 10)
    game.play(GM, TurnEngine())
    assert "already" in game.refusal(GM, TurnEngine())
    game.play(GM, SetEngineValue("Assault", 70))
    game.close_year()
    assert (game.character("Ione").age, game.level("Ice")) == (33, 11)
    assert [step.after for step in game.told(YearClosed)[0].steps][:2] == [11, 70]


def test_closing_empties_year_dice_and_keeps_motivation_dice():
    game = Game()
    game.play(ANA, BuildPyramid("year", "3d10 2d8"))
    game.close_year()
    assert (game.pool(ANA).size, game.pool(ANA, "❄️").size) == (0, 20)
    assert "closed already" in game.refusal(GM, CloseYear(1))


def test_late_year_dice_carry_over_by_the_house_rule():
    for setting, carried in (("off", 0), ("on", 3)):
        game = Game()
        game.configure("carry-late-dice", setting)
        game.go_to(Phase.AFTERMATH)
        game.play(BEN, GiveDice(ANA, 3))
        game.close_year()
        assert game.pool(ANA).size == carried


def test_one_vignette_a_year_by_whoever_has_the_turn():
    game = Game(Phase.VIGNETTE)
    game.play(GM, NameNarrator(BEN))
    assert "Ben's turn" in game.refusal(ANA, TellVignette("Snow."))
    game.play(GM, Report("Floods."))
    game.play(BEN, TellVignette("Rain."))
    assert game.play(ANA, TellVignette("Snow.")) == []
    assert "has been handed in already" in game.refusal(CLEO, TellVignette("Hail."))
    assert "has had its report" in game.refusal(GM, Report("More floods."))


def test_new_dice_for_an_action_keep_all_that_the_gm_did():
    game = Game(Phase.ACTIONS)
    resist = {"kind": "resist-engine", "target": "Ice"}
    game.rule(game.action(dice="1d10", modifiers="Physics", **resist), 40, add="drama")
    game.action(dice="2d10", **resist)
    assert (game.view(GM).difficulties, game.card("1").reckoning.effective) == ({1: 40}, 49)
    game.action(skill="Dance", **resist)
    assert (game.card("1").waits[0], game.card("1").reckoning.effective) == ("ruling", 21)
    assert [event.calls for event in game.told(RulingWanted)] == [(GM,)]


def test_a_draft_that_can_no_longer_be_paid_for_says_so_at_once():
    game = Game()
    game.rule(game.action(dice="9d10"), 5)
    game.play(ANA, BuildPyramid("year", "3d10 2d8"))
    assert "fall short" in game.card("1").shortfall
    assert ANA in ATLANTIS.window(game.state, game.seats).awaited
    game.close_year()
    assert (game.ended("1").result.ending, game.told(TaskHeld)) == ("lapsed", [])


def test_a_stake_can_be_withdrawn_before_its_turning_point():
    game = Game(Phase.ACTIONS)
    game.play(GM, SetStake("The harbour"))
    game.play(GM, SetStake("None"))
    game.play(GM, NextPhase())
    assert game.state.year.phase is Phase.AFTERMATH
