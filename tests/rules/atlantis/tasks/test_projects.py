"""Projects, whose preparation is counted from year to year."""

import pytest

from tests.harness.rules.atlantis import ANA, BEN, GM, Game
from timaeus_rules.atlantis import Attempt, CreateCharacter, DeclareAction
from timaeus_rules.atlantis.commands.characters.cast import GiveCharacter
from timaeus_rules.atlantis.commands.tasks.orders import SetOrder, Terms
from timaeus_rules.atlantis.commands.tasks.projects import BeginProject, EndProject, HandProject
from timaeus_rules.atlantis.commands.tasks.rulings import Amend
from timaeus_rules.atlantis.commands.year.quiet import RunQuietYears
from timaeus_rules.atlantis.tasks.cards import Wait
from timaeus_rules.atlantis.tasks.claims import project_label
from timaeus_rules.refusal import Refusal


def with_project(name="The Dam", years=0):
    game = Game()
    game.play(ANA, BeginProject(name))
    game.state.projects[0].years = years
    return game


def project(game):
    (only,) = game.view().projects
    return only.holder, only.years


def test_each_action_given_to_it_is_a_year_and_needs_neither_dice_nor_a_ruling():
    game = with_project()
    number = game.action(kind="project", target="the dam")
    game.action(BEN, "Politics", kind="project", target="The Dam")
    assert game.card(number).waits == (Wait.PHASE,)
    game.next_year()
    assert (project(game), game.view().projects[0].hands) == (("Ione", 2), ("Ione", "Theron"))
    game.next_year()
    assert project(game) == ("Ione", 2)


def test_a_standing_order_puts_the_quiet_years_in():
    game = with_project()
    game.play(ANA, SetOrder("project", "Haul stone", "Engineering", Terms(1, "❄️"), 10, "The Dam"))
    game.close_year()
    game.play(GM, RunQuietYears(3, 2))
    assert (project(game), game.pool(ANA, "❄️").size) == (("Ione", 4), 20)


def test_its_holder_has_its_years_without_a_nod_and_they_are_not_used_up():
    game = with_project(years=7)
    number = game.action(dice="2d10", kind="resist-engine", target="Ice", modifiers="The Dam")
    assert (game.card(number).reckoning.effective, game.card(number).waits) == (31, (Wait.PHASE,))
    other = game.action(BEN, "Politics", "1d10", kind="resist-engine", target="Ice", modifiers="The Dam 99")
    assert (game.card(other).reckoning.effective, Wait.NOD in game.card(other).waits) == (27, True)
    game.play(GM, Amend(other, strike="The Dam"))
    game.roll_actions(10, 10, 1)
    assert (game.ended(number).result.skill, game.ended(other).result.skill, project(game)) == (31, 20, ("Ione", 7))


@pytest.mark.parametrize("name", ["Dam :)", "Physics", "Atlantis", "Ships and 2 sails (red)", "Theron's tomb +1"])
@pytest.mark.parametrize("between", [", ", "\n"])
def test_its_label_is_read_among_other_modifiers_whatever_its_name(name, between):
    game = with_project(name, years=3)
    number = game.task(modifiers=between.join(["Alchemy 20", project_label(name, 2), "2 preparation"]))
    assert game.card(number).reckoning.effective == 24 + 2 + 3 + 2


def test_only_its_holder_or_the_gm_hands_it_on_or_ends_it():
    game = with_project(years=2)
    for command in (HandProject("The Dam", "Theron"), EndProject("The Dam"), BeginProject("the dam")):
        with pytest.raises(Refusal, match=r"Only Ione's player|already"):
            game.play(BEN, command)
    game.play(ANA, HandProject("The Dam", "Theron"))
    number = game.action(kind="project", target="The Dam")
    game.play(BEN, EndProject("The Dam"))
    assert "its 2 years would help no roll again" in game.warnings[0]
    assert game.ended(number).reason == "That project has been ended."


def test_it_passes_to_a_child_or_else_waits_for_whoever_takes_it_up():
    game = with_project(years=5)
    game.play(GM, CreateCharacter("Kleito", 20, "A 3, B 3, C 3", "Law 5"))
    game.play(GM, GiveCharacter("Kleito", None))
    game.set("Kleito", "parents", "Ione")
    game.set("Ione", "life", "dead")
    assert project(game) == ("Kleito", 5)
    game.set("Kleito", "life", "dead")
    assert project(game) == ("", 5)
    game.play(BEN, HandProject("The Dam", "Theron"))
    assert project(game) == ("Theron", 5)


def test_work_on_it_cannot_be_sealed():
    game = with_project()
    with pytest.raises(Refusal, match="for all to see"):
        game.play(ANA, DeclareAction("project", Attempt("Dig"), "Engineering", "The Dam", sealed=True))
