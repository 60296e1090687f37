"""Growing as before, and the roll against age that the bot would choose."""

from fractions import Fraction

import pytest

from tests.harness.rules.atlantis import ANA, BEN, Game
from timaeus_rules.atlantis import Edit, EditCharacter, GrowAsBefore, Phase, RollAging
from timaeus_rules.atlantis.characters.aging import Cost
from timaeus_rules.atlantis.commands.tasks.orders import PlanGrowth
from timaeus_rules.atlantis.events import SheetChanged
from timaeus_rules.parsing.dice import write_dice


def grows(game, seat):
    game.play(seat, GrowAsBefore())
    return game.told(SheetChanged)[-1].changes


def test_points_go_where_they_last_went_and_take_turns():
    game = Game()
    game.play(ANA, EditCharacter(Edit(affinities="Dance 22, Alchemy 22", skills="Sailing 1, Law 1")))
    game.character("Ione").skill_points = 46 + 3
    assert grows(game, ANA) == ("Dance 22 → 24", "Alchemy 22 → 23", "Sailing 1 → 3", "Law 1 → 2")
    assert not game.view(ANA).growth_ahead()
    assert "no points" in game.refusal(ANA, GrowAsBefore())
    game.next_year()
    assert grows(game, ANA) == ("Dance 24 → 25", "Alchemy 23 → 24", "Sailing 3 → 4", "Law 2 → 4")


def test_a_first_growth_raises_the_best_skill_and_finds_supports_for_what_holds_it_down():
    game = Game()
    game.character("Theron").skill_points = 40 + 3
    assert grows(game, BEN) == ("Politics 20 → 21", "History 10 → 11", "Philosophy 10 → 11")
    assert game.character("Theron").abilities["History"].supports == ("Music", "Philosophy")


def test_a_growth_plan_comes_first():
    game = Game()
    game.play(BEN, PlanGrowth("Law 2"))
    game.character("Theron").skill_points = 40 + 3
    assert grows(game, BEN) == ("Law 0 → 3",)


def test_a_remedy_uses_a_fitting_skill_and_no_dice_of_another_task():
    game = Game()
    remedy = game.view(ANA).remedy
    assert (remedy.skill, write_dice(remedy.dice)) == ("Dance", "3d10")
    assert remedy.chances == {Cost.PHYSICAL: Fraction(560, 1000)}
    game.task(dice="29d10", pools="year, Stop the ice")
    assert game.view(ANA).remedy is None


@pytest.mark.parametrize(("age", "kept", "is_offered"), [(50, 15, False), (50, 5, True), (90, 5, False)])
def test_a_remedy_is_offered_only_if_it_beats_the_total_that_is_kept(age, kept, is_offered):
    game = Game(Phase.AFTERMATH)
    game.faces += [kept - 4, 2, 2] if kept < 10 else [5, 5, 5]
    game.play(ANA, RollAging("Engineering", "3d10"))
    game.next_year()
    game.character("Ione").age = age
    assert game.view(ANA).sheet_of(ANA).aging_costs
    assert (game.view(ANA).remedy is not None) == is_offered
