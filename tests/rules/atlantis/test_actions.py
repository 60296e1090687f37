"""Every kind of action, resisting one, routines, and turning points."""

import pytest

from tests.harness.rules.atlantis import ANA, BEN, CLEO, GM, Game
from timaeus_rules.atlantis.actions.lives import default_potency
from timaeus_rules.atlantis.commands.awards import GiveDice
from timaeus_rules.atlantis.commands.characters.sheets import CreateCharacter
from timaeus_rules.atlantis.commands.tasks.actions import DeclareAction
from timaeus_rules.atlantis.commands.tasks.requests import Attempt, SetDice, Withdraw
from timaeus_rules.atlantis.commands.tasks.rulings import AllowLocalShift, Rule, Split, WaiveResistance
from timaeus_rules.atlantis.commands.year.phases import CloseYear, NextPhase, SetStake, TellOutcome
from timaeus_rules.atlantis.events import TaskEnded
from timaeus_rules.atlantis.state import Phase


def declare(kind, target=None, **options):
    return DeclareAction(
        kind, Attempt("Try", modifiers=options.pop("modifiers", None)), "Engineering", target, **options
    )


def order(game):
    return [event.card.number for event in game.told(TaskEnded)]


@pytest.mark.parametrize(
    ("kind", "target", "difficulty"),
    [
        ("other", None, None),
        ("resist-engine", "Ice", 10),
        ("found-colony", "Mu", None),
        ("expand-colony", "Kemet", 33),
        ("heal", None, 4),
        ("resist-age", None, 17),
        ("introduce", "Solon, 45", 18),
        ("introduce", "Pythia", 26),
        ("influence-city", None, None),
        ("influence-city", "Ice", 10),
        ("preparations", None, 0),
        ("modify-conditions", "A fleet", None),
        ("assassinate", "Theron", None),
        ("influence-city", "expand-colony: Kemet", 33),
        ("destroy-atlantis", None, 100),
        ("destroy-atlantis", "30", 30),
        ("paradigm-shift", "Atlantis will fall", 150),
    ],
)
def test_difficulties(kind, target, difficulty):
    game = Game()
    game.statist("Kemet", "colony", 40)
    game.statist("Pythia", "person", 26, age=50)
    game.set("Decrement of Kemet", "level", 7)
    game.set("Degeneration of Ione", "level", 4)
    card = game.card(game.action(kind=kind, target=target))
    assert (card.difficulty, "ruling" in card.waits) == (difficulty, difficulty is None)


def test_a_newcomer_of_45_has_potency_18():
    assert default_potency(45) == 18


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (declare("other", "Ice"), "takes no target"),
        (declare("resist-engine", "Disintegration"), "name Ice or Assault"),
        (declare("found-colony"), "needs a target"),
        (declare("found-colony", "Theron"), "already"),
        (declare("found-colony", "Mu", routine=True), "major action"),
        (declare("expand-colony", "Kemet", modifiers="Kemet"), "its own expansion"),
        (declare("heal"), "no Degeneration"),
        (declare("schooling"), "finished"),
        (declare("introduce", "Solon"), "How old"),
        (declare("assassinate", "Ione"), "someone else"),
        (declare("destroy-atlantis", "101"), "from 1 to 100"),
        (declare("support", "9"), "not open"),
        (declare("other", modifiers="Theron: History"), "only through the support action"),
    ],
)
def test_illegal_actions(command, cause):
    game = Game()
    game.statist("Kemet", "colony")
    assert cause in game.refusal(ANA, command)


def test_a_colony_is_founded_at_the_total_and_expanded_by_one():
    game = Game()
    game.rule(game.action(kind="found-colony", target="Kemet", dice="3d10"), 10)
    game.action(BEN, "Politics", kind="found-colony", target="Kemet", dice="1d10")
    game.rule("2", 20)
    game.roll_actions(7, 7, 8)
    assert (game.potency("Kemet"), game.ended("2").result.ending, game.pool(BEN).size) == (22, "lapsed", 10)
    game.next_year()
    game.action(kind="expand-colony", target="Kemet", dice="3d10")
    game.roll_actions(7, 7, 7)
    assert game.potency("Kemet") == 21


def test_support_is_judged_first_against_each_action_that_it_serves():
    game = Game()
    game.play(CLEO, CreateCharacter("Melanthe", 30, "A 20, B 20, C 20", ""))
    game.play(GM, GiveDice(CLEO, 2))
    easy, hard = game.action(dice="1d10"), game.action(BEN, "Politics", "1d10")
    support = game.action(CLEO, "A", "2d10", kind="support", target=f"{easy}, {hard}")
    assert "Rule on that" in game.refusal(GM, Rule(support, 5))
    game.rule(easy, 5)
    game.rule(hard, 15)
    assert game.card(support).difficulty is None
    game.roll_actions(5, 5, 9, 9)
    assert order(game) == [3, 1, 2]
    assert [game.ended(each).card.reckoning.effective for each in (easy, hard)] == [26, 20]


def test_support_for_a_withdrawn_action_frees_the_supporter():
    game = Game()
    game.action(BEN, "Politics", kind="support", target=game.action())
    game.play(ANA, Withdraw("1"))
    assert (game.ended("2").result.ending, game.action(BEN, "Politics")) == ("lapsed", "3")


def test_routine_support_serves_the_same_character_in_later_years():
    game = Game()
    game.rule(game.action(dice="none"), 5)
    game.action(BEN, "Politics", "1d10", kind="support", target="1", routine=True)
    game.roll_actions(9)
    for difficulty, skill, routines in ((8, 26, 1), (12, 24, 0)):
        game.next_year()
        number = game.action(dice="none")
        game.rule(number, difficulty)
        game.roll_actions()
        assert (game.ended(number).card.reckoning.effective, len(game.character("Theron").routines)) == (
            skill,
            routines,
        )


def test_healing_goes_on_by_itself_in_each_year_spent_in_atlantis_until_the_fall():
    game = Game()
    game.statist("Kemet", "colony")
    game.set("Degeneration of Ione", "level", 5)
    game.action(kind="heal", dice="1d10")
    game.roll_actions(8)
    levels = []
    for place in ("Atlantis", "elsewhere", "Atlantis"):
        game.next_year()
        game.set("Ione", "place", place)
        game.rule(game.action(dice="none"), 5)
        game.roll_actions()
        levels.append(game.level("Degeneration of Ione"))
    assert levels == [3, 3, 3]  # The year away adds one, and the year back takes it off.
    game.next_year()
    game.set("world", "fall", "abandoned")
    assert "only crossbreeding" in game.refusal(ANA, declare("heal"))
    game.set("After the Fall only crossbreeding lowers Degeneration", "holds", "no")
    game.roll_actions()
    assert game.level("Degeneration of Ione") == 2


@pytest.mark.parametrize(("routine", "years"), [(False, 2), (True, 4)])
def test_conditions_last_through_next_year_or_as_long_as_their_routine_succeeds(routine, years):
    game = Game()
    game.rule(
        game.action(kind="modify-conditions", target="A fleet", dice="2d10", routine=routine, modifiers="physical"), 5
    )
    game.roll_actions(10, 10)
    in_place = []
    for year in range(1, 7):
        game.set("Ione", "physical-decline", 0 if year < 4 else 9)
        game.close_year()
        in_place.append(bool(game.state.arc.conditions))
    assert in_place.index(False) + 1 == years


def test_a_roused_city_tries_the_task_next_year_last_and_at_full_potency():
    game = Game()
    game.rule(game.action(kind="influence-city", dice="1d10"), 5)
    game.roll_actions(8)
    game.next_year()
    game.play(BEN, SetDice("2", "9d10"))
    game.rule(game.action(dice="none"), 40)
    game.roll_actions(*[10] * 9)
    ended = game.ended("2")
    assert (order(game), ended.card.who, ended.card.reckoning.effective, ended.result.verdict) == (
        [1, 3, 2],
        "Atlantis",
        98,
        "success",
    )


@pytest.mark.parametrize(
    ("resisting", "stands"), [((9, 9), False), ((6, 6), True), ((4, 4), True), ((10, 10, 10), True)]
)
def test_only_a_higher_successful_total_strips_an_action(resisting, stands):
    game = Game(Phase.ACTIONS)
    game.action(kind="resist-engine", target="Ice", dice="2d10")
    game.task(BEN, "Politics", f"{len(resisting)}d10", against="1")
    game.rule(game.action(BEN, "Music", "none"), 50)
    game.roll_actions(6, 6, *resisting)
    assert (game.ended("1").result.succeeded, bool(game.state.year.resisted)) == (stands, stands)


def test_nobody_spends_dice_resisting_an_action_that_fails():
    game = Game()
    game.action(kind="resist-engine", target="Ice", dice="1d10")
    game.task(BEN, "Politics", "2d10", against="1")
    game.roll_actions(1)
    assert (game.ended("2").result.ending, game.pool(BEN).size) == ("lapsed", 10)


@pytest.mark.parametrize(("defence", "lives"), [(9, True), (2, False)])
def test_an_assassins_victim_always_gets_to_resist(defence, lives):
    game = Game(Phase.ACTIONS)
    game.rule(game.action(kind="assassinate", target="Theron", dice="1d10"), 5)
    assert "has not resisted" in game.refusal(GM, NextPhase())
    assert "has not resisted" in game.refusal(GM, CloseYear(1))
    game.task(BEN, "Martial arts", "1d10", against="1")
    game.roll_actions(7, defence)
    assert (game.view().sheet_of(BEN) is not None) == lives


def test_only_the_gm_can_waive_a_victims_roll():
    game = Game(Phase.ACTIONS)
    game.statist("Solon", "person")
    game.rule(game.action(kind="assassinate", target="Solon", dice="1d10"), 5)
    assert "Only the GM" in game.refusal(ANA, WaiveResistance("1"))
    game.play(GM, WaiveResistance("1"))
    game.roll_actions(7)
    assert [each.name for each in game.view().statists] == ["Atlantis"]


def test_destruction_is_shared_out_and_adds_up_over_the_years():
    game = Game()
    game.grant(game.action(kind="destroy-atlantis", target="60"))
    game.grant(game.action(BEN, "Politics", kind="destroy-atlantis", target="25"))
    game.next_year()
    number = game.action(kind="destroy-atlantis")
    assert (game.card(number).difficulty, game.state.arc.fall) == (15, None)
    game.grant(number)
    assert game.state.arc.fall == "destroyed"


def turning_point():
    game = Game()
    game.play(GM, SetStake("Everything"))
    game.go_to(Phase.TURNING_POINT)
    return game


def test_150_splits_into_135_and_135():
    game = turning_point()
    game.play(GM, Split(game.task(), 150, "Hold the ladder", "Theron", "Politics"))
    assert (game.view(GM).difficulties, game.card("2").seat) == ({1: 135, 2: 135}, BEN)


def test_a_local_paradigm_shift_is_at_50_and_only_in_a_turning_point():
    game, early = turning_point(), Game()
    game.play(GM, AllowLocalShift(game.task()))
    assert game.card("1").difficulty == 50
    assert "turning point" in early.refusal(GM, AllowLocalShift(early.task()))


def test_a_stake_changes_anything_or_nothing_at_all():
    game = turning_point()
    assert "Did you mean Theron?" in game.refusal(GM, TellOutcome("So.", "Ice: +5; Therom: life dead"))
    game.play(GM, TellOutcome("So.", "Ice: +5; Theron: life dead\nAtlantis: potency -30; Ana's year: counters 0"))
    assert (game.level("Ice"), game.view().sheet_of(BEN), game.potency("Atlantis"), game.pool(ANA).size) == (
        15,
        None,
        70,
        0,
    )


@pytest.mark.parametrize(("kind", "difficulty"), [("sink-atlantis", 50), ("preserve-atlantis", 100)])
def test_sinking_and_preserving_wait_for_the_gm_to_find_the_means(kind, difficulty):
    game = Game()
    card = game.card(game.action(kind=kind))
    assert (card.waits[0], card.aim.startswith(f"difficulty {difficulty},")) == ("ruling", True)


def test_one_press_does_not_both_sink_the_city_and_drown_those_in_it():
    game = Game()
    game.rule(game.action(kind="sink-atlantis", dice="1d10"), 1)
    game.close_year()
    assert (game.state.arc.fall, game.state.year.phase, len(game.view().sheets)) == ("sunk", "aftermath", 2)


def test_a_roused_citys_task_has_its_effect():
    game = Game()
    game.rule(game.action(kind="influence-city", target="found-colony: Mu", dice="1d10"), 1)
    game.next_year()
    game.play(ANA, SetDice("2", "6d10"))
    game.roll_actions(*[10] * 6)
    assert game.potency("Mu") == 60


def test_a_resister_who_spends_the_dice_elsewhere_vetoes_nothing():
    game = Game()
    game.action(kind="resist-engine", target="Ice", dice="2d10")
    game.task(BEN, "Politics", "1d10", against="1")
    game.action(BEN, "Politics", "10d10", kind="preparations")
    game.roll_actions(*[1] * 10, 6, 6)
    assert (game.ended("1").result.succeeded, game.ended("2").result.ending) == (True, "lapsed")


def test_a_victim_who_spends_the_dice_elsewhere_is_held_for_the_gm():
    game = Game()
    game.rule(game.action(kind="assassinate", target="Theron", dice="1d10"), 1)
    game.task(BEN, "Politics", "1d10", against="1")
    game.action(BEN, "Politics", "10d10", kind="preparations")
    game.close_year()
    assert "has not resisted" in game.refusal(GM, CloseYear(1))
    game.play(GM, WaiveResistance("1"))
    assert game.view().sheet_of(BEN) is None


def test_resistance_to_something_harmless_is_no_defence_against_murder():
    game = Game(Phase.ACTIONS)
    game.task(BEN, "Politics", "none", against=game.action())
    game.action(kind="assassinate", target="Theron")
    assert "victim" in game.card("1").waits


def test_the_gms_hand_cannot_be_dodged_by_declaring_afresh():
    game = Game()
    game.rule(game.action(kind="resist-engine", target="Ice"), 40)
    game.play(ANA, Withdraw("1"))
    assert "ruling" in game.card(game.action(kind="resist-engine", target="Ice")).waits


def test_a_stakes_effects_are_applied_once():
    game = turning_point()
    game.play(GM, TellOutcome("So.", "Ice: +5"))
    assert "have been applied" in game.refusal(GM, TellOutcome("And so.", "Ice: +5"))
