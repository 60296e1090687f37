"""Tasks that wait to be rolled, or never are."""

from tests.harness.rules.atlantis import ANA, BEN, Game
from timaeus_rules.atlantis.commands.pyramids import BuildPyramid
from timaeus_rules.atlantis.commands.tasks.requests import MOST_OPEN_TASKS, Attempt, RequestTask
from timaeus_rules.atlantis.state import Phase


def test_a_lapsed_task_stays_in_the_chronicle_only_for_its_scene():
    game = Game()
    bare, told = game.task(), game.task(scene="The wall groans all night.")
    for number in (bare, told):
        game.rule(number, 10)
    game.go_to(Phase.ACTIONS)
    kept = game.ended(told).passage
    assert (kept.gone, kept.text, kept.outcome) == (False, "The wall groans all night.", "Lapsed.")
    assert game.ended(bare).passage.gone


def test_the_end_of_one_pyramid_does_not_make_the_middle_of_another_spare():
    game = Game()
    for shape in ("2d10 1d8", "4d10 3d8 2d6 1d4"):
        game.play(ANA, BuildPyramid("❄️", shape))
    game.task(dice="1d8 1d4", pools="❄️")
    spare = game.view(ANA).spare_pools(0)["Stop the ice"]
    assert (spare.counters, list(map(str, spare.pyramids))) == (7, ["2d10", "4d10"])


def test_a_player_with_the_most_open_tasks_can_still_act_and_resist():
    game = Game()
    attempt = game.action(BEN, "Politics", kind="assassinate", target="Ione")
    for _ in range(MOST_OPEN_TASKS):
        game.task()
    assert "10 tasks open" in game.refusal(ANA, RequestTask(Attempt("Mend the gate"), "Engineering"))
    assert game.card(game.action()).is_action
    assert game.card(game.task(against=attempt)).resists == int(attempt)
