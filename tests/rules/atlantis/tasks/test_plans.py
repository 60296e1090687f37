"""Planning values."""

import pytest

from tests.harness.rules.atlantis import ANA, BEN, GM, Game
from timaeus_rules.atlantis.commands.tasks.plans import DropPlan, GrantPlan, MakePlan, PassPlan, RollInstinct, UsePlans
from timaeus_rules.atlantis.commands.tasks.requests import Attempt, SetDice
from timaeus_rules.atlantis.commands.world import Answer
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.core.seats import TABLE


def plan(game, name, *faces, destructive=False):
    game.faces += faces
    game.play(ANA, MakePlan(Attempt(name, f"{len(faces)}d10", "❄️"), "Engineering", destructive))
    game.rule(str(game.last_number), 0)


def plans(game, name="Ione"):
    return {each.name: each.value for each in game.character(name).plans}


def test_a_planning_roll_keeps_a_total_within_the_skill():
    game = Game()
    plan(game, "Charts", 7, 8)
    plan(game, "Dreams", 9, 9, 9)
    assert plans(game) == {"Charts": 15}


def test_plans_add_up_cost_nothing_and_are_used_up():
    game = Game()
    plan(game, "Charts", 7, 8)
    plan(game, "Charts", 4)
    plan(game, "Doubts", 3, destructive=True)
    number = game.task(dice="1d10", plans="charts")
    game.play(ANA, UsePlans(number, "Charts, Charts 2, Doubts"))
    game.rule(number, 10, 5)
    assert (game.ended(number).result.total, plans(game), game.pool(ANA).size) == (21, {}, 9)


def test_in_the_actions_phase_planning_takes_the_preparations_action_for_any_number_of_projects():
    game = Game(Phase.ACTIONS)
    assert "preparations" in game.refusal(ANA, MakePlan(Attempt("Charts", "1d10"), "Dance"))
    for what in ("Charts", "Stores", "Charts"):
        game.action(kind="preparations", what=what, dice="1d10")
    game.roll_actions(4, 6)
    assert plans(game) == {"Charts": 4, "Stores": 6}


def test_another_action_takes_the_place_of_all_preparations():
    game = Game()
    for what in ("Charts", "Stores"):
        game.action(kind="preparations", what=what, dice="1d10")
    game.action()
    assert [card.kind for card in game.view().tasks] == ["other"]


def test_instinct_is_one_roll_with_a_support_even_in_the_actions_phase():
    game = Game(Phase.ACTIONS)
    number = game.action(dice="1d10")
    assert "Physics or Alchemy" in game.refusal(ANA, RollInstinct(number, "Dance", Attempt("", "1d10")))
    game.faces += [6]
    game.play(ANA, RollInstinct(number, "Physics", Attempt("", "1d10")))
    assert "one roll of instinct" in game.refusal(ANA, RollInstinct(number, "Alchemy", Attempt("", "1d10")))
    game.rule(number, 5)
    game.roll_actions(3)
    assert (game.ended(number).result.total, plans(game)) == (9, {})


def test_the_gm_rolls_a_total_over_into_the_next_task():
    game = Game()
    game.rule(game.task(dice="1d10"), 5, 8)
    game.play(GM, GrantPlan("Ione", "Momentum", rolled_over="#1"))
    game.rule(game.task(dice="1d10"), 5, 2)
    assert game.ended("2").result.total == 10


def test_a_plan_passes_only_if_the_gm_allows_and_a_destructive_one_is_forced():
    game = Game()
    plan(game, "Bad advice", 6, destructive=True)
    game.play(ANA, PassPlan("Bad advice", "Theron"))
    (proposal,) = game.state.proposals
    assert "Only the GM" in game.refusal(BEN, Answer(proposal, "agree"))
    game.play(GM, Answer(proposal, "agree"))
    assert "can drop no plan" in game.refusal(BEN, DropPlan("Bad advice"))
    game.rule(game.task(BEN, "Politics", "1d10"), 1, 9)
    assert (game.ended("2").result.total, plans(game), plans(game, "Theron")) == (3, {}, {})


def test_a_secret_plan_counts_and_nothing_beforehand_gives_it_away():
    def seen(game):
        parts = vars(game.view(ANA)) | {"open_actions": game.view(ANA).open_actions("Ione")}
        parts["spare_pools"] = parts["spare_pools"](0)
        game.change_seat(BEN, chores=("rulings",))
        parts["ladder"] = game.view(BEN).ladder(game.last_number)
        view = {name: part() if callable(part) else part for name, part in parts.items()}
        view["find_facts"] = list(view["find_facts"])
        return view, [each for each in game.events if each.audience == TABLE], ATLANTIS.window(game.state, game.seats)

    honest, forged = Game(), Game()
    forged.play(GM, GrantPlan("Ione", "Map", -7, secret=True))
    for game in (honest, forged):
        game.play(GM, GrantPlan("Ione", "Map", 3, forced=False))
        game.rule(game.task(plans="Map"), 5)
    assert seen(honest) == seen(forged)
    assert honest.refusal(ANA, DropPlan("Mop 2")) == forged.refusal(ANA, DropPlan("Mop 2"))
    forged.faces += [9]
    forged.play(ANA, SetDice("1", "1d10"))
    assert forged.ended("1").result.total == 5


@pytest.mark.parametrize(("setting", "verdict"), [("on", "too-high"), ("off", "marginal")])
def test_nobody_banks_exactly_150(setting, verdict):
    game = Game()
    game.configure("no-banking", setting)
    game.play(GM, GrantPlan("Ione", "The great work", 150))
    game.rule(game.task(dice="none"), 150)
    assert game.ended("1").result.verdict == verdict


def test_a_forced_plan_cannot_be_shed_on_a_planning_roll():
    game = Game()
    game.play(GM, GrantPlan("Ione", "Forged map", -7, secret=True))
    plan(game, "Charts", 5)
    assert plans(game) == {"Forged map": -7, "Charts": 5}


def test_a_plan_that_has_changed_is_not_passed():
    game = Game()
    plan(game, "Map", 1)
    game.play(ANA, PassPlan("Map", "Theron"))
    game.play(ANA, DropPlan("Map"))
    assert game.state.proposals == {}
