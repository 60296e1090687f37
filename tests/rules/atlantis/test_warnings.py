"""What Atlantis asks about before it does it, and numbers as the table sees them."""

import pytest

from tests.harness.rules.atlantis import ANA, BEN, GM, Game
from timaeus_rules.atlantis.commands.characters.cast import GiveCharacter
from timaeus_rules.atlantis.commands.characters.motivations import AddMotivation, RetireMotivation
from timaeus_rules.atlantis.commands.characters.sheets import Edit, EditCharacter
from timaeus_rules.atlantis.commands.engine import BeginDawn, RetireValue
from timaeus_rules.atlantis.commands.pyramids import BuildPyramid
from timaeus_rules.atlantis.commands.tasks.actions import DeclareAction
from timaeus_rules.atlantis.commands.tasks.plans import DropPlan, GrantPlan
from timaeus_rules.atlantis.commands.tasks.requests import Attempt, RequestTask, SetDice, Withdraw, WriteScene
from timaeus_rules.atlantis.commands.world import SetFact
from timaeus_rules.atlantis.commands.year.phases import CloseYear, TurnEngine
from timaeus_rules.atlantis.commands.year.quiet import RunQuietYears
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.atlantis.world.notices import Notice
from timaeus_rules.core.passages import Role
from timaeus_service.chronicle.entries import entries

NOTES = "She was born in the harbour, to two pilots."


@pytest.fixture
def game():
    game = Game()
    game.statist("Kemet", "colony", 25)
    game.set("Decrement of Kemet", "level", 12)
    game.set("Theron", "place", "Kemet")
    game.play(ANA, EditCharacter(Edit(notes=NOTES)))
    game.play(ANA, AddMotivation("Be funny", "🤡"))
    game.play(GM, GrantPlan("Ione", "A map", 7, forced=False))
    return game


@pytest.mark.parametrize(
    ("seat", "command", "warning"),
    [
        (ANA, EditCharacter(Edit(skills="History 10, Law 4")), "spends 4 skill points for good, and leaves 48"),
        (ANA, EditCharacter(Edit(affinities="Physics 19")), "It raises Physics from 17 to 19"),
        (ANA, EditCharacter(Edit(notes="Tall.")), "replaces the notes on Ione"),
        (ANA, RetireMotivation("❄️"), "holds 20 dice"),
        (ANA, GiveCharacter("Ione"), "could make none until the actions of year 2"),
        (ANA, DropPlan("A map"), "worth 7"),
        (GM, SetFact("Kemet", "gone", "yes"), "Theron would then live in no city"),
        (GM, RetireValue("Ice"), "no longer drive Assault and Disintegration"),
        (GM, RetireValue("Decrement"), "get back all the potency"),
    ],
)
def test_what_is_final_is_asked_about(game, seat, command, warning):
    game.play(seat, command)
    assert warning in " ".join(game.warnings)


@pytest.mark.parametrize(
    "command",
    [
        EditCharacter(Edit(name="Iona")),
        EditCharacter(Edit(notes=f"{NOTES} She is tall.")),
        EditCharacter(Edit(skills="Law 0")),
        RetireMotivation("Be funny"),
    ],
)
def test_what_costs_nothing_is_one_tap(game, command):
    game.play(ANA, command)
    assert not game.warnings


def test_points_are_free_to_move_before_the_start():
    game = Game(Phase.SETUP)
    game.play(ANA, EditCharacter(Edit(skills="Law 4")))
    assert not game.warnings


@pytest.mark.parametrize("keep_old", [True, False])
def test_a_dawn_asks_only_before_it_clears_the_old_engine(game, keep_old):
    game.set("world", "fall", "abandoned")
    game.play(GM, BeginDawn("egypt", keep_old))
    assert bool(game.warnings) != keep_old


@pytest.mark.parametrize(
    ("city", "to", "before", "after"), [("Kemet", 20, 13, 20), ("Kemet", "-3", 13, 10), ("Atlantis", 50, 70, 50)]
)
def test_potency_is_set_and_told_as_the_table_sees_it(game, city, to, before, after):
    game.set("Disintegration", "level", 30)
    game.set(city, "potency", to)
    told = game.told(Notice)[-1].news.correction
    assert (told.before, told.after, game.potency(city)) == (str(before), str(after), after)


def test_points_are_set_as_the_sheet_shows_them(game):
    game.set("Ione", "skill-points", 3)
    assert (game.told(Notice)[-1].news.correction.before, game.view().sheet_of(ANA).skill_points) == ("52", 3)


SCENE = "She walks the slipway at dawn."


@pytest.mark.parametrize(
    ("command", "warning"),
    [
        (Withdraw("1"), "has a scene"),
        (WriteScene("1", ""), "deletes the scene"),
        (WriteScene("1", f"{SCENE} It snows."), ""),
        (DeclareAction("other", Attempt("Sing", scene="He hums."), "Dance"), "replaces the scene"),
        (DeclareAction("other", Attempt("Build two ships"), "Dance"), ""),
        (RequestTask(Attempt("Swim", "3d10"), "Dance"), "in action #1 too"),
        (RequestTask(Attempt("Swim", "2d10"), "Dance"), ""),
        (RequestTask(Attempt("Swim", "3d10", "year, ❄️"), "Dance"), ""),
    ],
)
def test_a_drafted_actions_scene_and_dice_are_not_lost_unasked(command, warning):
    game = Game()
    game.action(dice="8d10", scene=SCENE)
    game.play(ANA, command)
    assert [warning in each for each in game.warnings] == [True] * bool(warning)


def test_spare_dice_are_none_that_a_draft_counts_on_or_covers():
    game = Game()
    game.play(ANA, BuildPyramid("❄️", "4d10 3d8 2d6 1d4"))
    number = game.action(dice="2d6 1d4", pools="❄️")
    assert str(game.view(ANA).spare_pools(0)["Stop the ice"]) == "10 counters and a pyramid of 4d10"
    assert game.view(ANA).spare_pools(int(number))["Stop the ice"] == game.pool(ANA, "❄️")


@pytest.mark.parametrize("close", [CloseYear(1), RunQuietYears(1, 1)])
def test_a_roused_citys_task_is_in_the_year_of_its_roll(close):
    game = Game()
    game.grant(game.action(kind="influence-city", target="Ice"))
    history = [(event.filed_under or 1, event) for event in game.play(GM, close)]
    assert {each.passage.role: each.year for each in entries(history)} == {Role.SUMMARY: 1, Role.DEED: 2}


@pytest.mark.parametrize(("disintegration", "warned"), [(97, False), (98, True)])
def test_the_engine_asks_before_a_turn_that_can_bring_the_fall(disintegration, warned):
    game = Game(Phase.AFTERMATH)
    game.set("Disintegration", "level", disintegration)
    game.play(GM, TurnEngine())
    assert (bool(game.warnings), game.state.arc.fall is not None) == (warned, warned)


def test_a_death_is_asked_about_although_it_frees_a_roll():
    game = Game()
    number = game.task(dice="2d10")
    game.task(BEN, "Politics", against=number)
    game.rule(number, 5)
    game.set("Theron", "life", "dead")
    assert len(game.ended(number).faces) == 2
    assert game.warnings == ["Theron dies, and their motivations, dice and plans go with them."]


@pytest.fixture
def held():
    """Ione would sink Atlantis, at a secret difficulty that her plan meets. Her dice have gone to another roll."""
    game = Game()
    game.rule(game.action(kind="sink-atlantis", dice="10d10"), 7)
    game.rule(game.task(dice="10d10"), 5)
    game.play(GM, GrantPlan("Ione", "A map", 9, forced=True))
    game.go_to(Phase.AFTERMATH)
    return game


def test_no_warning_tells_how_a_roll_with_no_dice_would_come_out(held):
    held.play(ANA, SetDice("1", "none"))
    assert (held.state.arc.fall, held.warnings) == ("sunk", [])


def test_the_engine_asks_once_before_a_held_action_lapses(held):
    held.play(GM, TurnEngine())
    assert held.warnings == ["Ione's action #1 is still held, and would lapse."]
