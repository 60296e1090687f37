"""Standing orders, saved defences, later dice, growth plans and quiet years."""

import pytest

from tests.harness.rules.atlantis import ANA, BEN, GM, Game
from timaeus_rules.atlantis.commands.awards import GiveDice
from timaeus_rules.atlantis.commands.tasks.challenges import OfferRoll
from timaeus_rules.atlantis.commands.tasks.orders import Cancel, PlanGrowth, RepeatAction, SetDefence, SetOrder, Terms
from timaeus_rules.atlantis.commands.tasks.requests import Later, SetDice
from timaeus_rules.atlantis.commands.tasks.rulings import Decide
from timaeus_rules.atlantis.commands.year.phases import NextPhase, SetStake
from timaeus_rules.atlantis.commands.year.quiet import RunQuietYears
from timaeus_rules.atlantis.events import QuietYearsPassed, TaskEnded, YearClosed
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.atlantis.tasks.task import Ending


def ordering(years=5, cap=3, kind="other", target=None, **options):
    game = Game(**options)
    game.play(ANA, SetOrder(kind, "Mend the wall", "Engineering", Terms(cap, "❄️", 12), years, target))
    return game


def rolls(game):
    return [event for event in game.told(TaskEnded) if event.result.ending is Ending.ROLLED]


def test_an_order_is_ruled_on_once_keeps_its_cap_and_runs_out():
    game = ordering(years=2, cap=2)
    game.go_to(Phase.ACTIONS)
    assert "ruling is missing" in game.refusal(GM, NextPhase())
    game.rule("1", 9)
    for _ in range(4):
        game.close_year()
    assert [(each.card.year, len(each.faces)) for each in rolls(game)] == [(1, 2), (2, 2)]
    assert (game.pool(ANA, "❄️").size, game.character("Ione").order) == (16, None)


def test_an_orders_dice_do_not_depend_on_the_secret():
    thrown = []
    for secret in (2, 23):
        game = ordering(cap=9)
        game.go_to(Phase.ACTIONS)
        game.rule("1", secret)
        game.close_year()
        thrown.append(rolls(game)[0].card.offers)
    assert thrown[0] == thrown[1]


def test_a_draft_comes_before_the_order_and_does_not_inherit_its_dice():
    game = ordering()
    game.go_to(Phase.ACTIONS)
    game.action(what="Something else")
    assert (game.card("1").what, game.card("1").offers) == ("Something else", ())


def test_a_refused_order_ends_and_an_action_can_be_made_one():
    game = Game()
    game.play(ANA, RepeatAction(game.action(kind="resist-engine", target="Ice"), Terms(3, "❄️"), 2))
    assert game.character("Ione").order.until == 3
    game.next_year()
    game.go_to(Phase.ACTIONS)
    game.play(GM, Decide("2", Ending.REFUSED))
    assert game.character("Ione").order is None
    assert "cannot be a standing order" in game.refusal(
        ANA, SetOrder("assassinate", "x", "Dance", Terms(1), 1, "Theron")
    )


@pytest.mark.parametrize(("awarded", "more", "rolled"), [(0, 3, 1), (1, 3, 2), (9, 1, 2), (9, 9, 3)])
def test_later_dice_are_added_as_far_as_they_came_were_allowed_and_help(awarded, more, rolled):
    game = Game()
    number = game.action()
    assert "guess" in game.refusal(ANA, SetDice(number, "1d10", later=Later(more)))
    game.play(ANA, SetDice(number, "1d10", later=Later(more, 12)))
    game.play(BEN, GiveDice(ANA, awarded) if awarded else GiveDice(ANA, 5, "❄️"))
    game.rule(number, 40)
    game.roll_actions()
    assert len(game.ended(number).faces) == rolled


@pytest.mark.parametrize("pools", ["❄️", "year"])
def test_a_saved_defence_resists_but_never_with_no_dice(pools):
    game = Game()
    game.play(ANA, SetDefence("Engineering", Terms(3, pools, 15)))
    game.set("Ana's year", "counters", 0)
    game.action(BEN, "Politics", "1d10", "assassinate", "Ione")
    game.rule("1", 5)
    game.go_to(Phase.ACTIONS)
    if pools == "year":
        assert "has not resisted" in game.refusal(GM, NextPhase())
    else:
        game.roll_actions(6, 7, 7, 7)
        assert (game.character("Ione").name, game.pool(ANA, "❄️").size) == ("Ione", 17)


def test_a_growth_plan_raises_supports_and_the_lowest_affinity_as_needed():
    game = Game()
    assert "two different supports" in game.refusal(ANA, PlanGrowth("Survival 20"))
    assert "Did you mean Engineering" in game.refusal(ANA, PlanGrowth("Enginering 30"))
    game.play(ANA, PlanGrowth("Dance 27, Survival 15 (History, Sailing), Engineering 99"))
    game.close_year()
    assert {name: after for name, _, after in game.told(YearClosed)[0].lives[0].grown} == {
        "Dance": 27,
        "Physics": 19,
        "Engineering": 29,
        "Survival": 15,
        "Sailing": 5,
    }
    assert [goal.name for goal in game.character("Ione").growth] == ["Engineering"]


def quiet(game, years=10):
    events = game.play(GM, RunQuietYears(years, game.state.year.number))
    return next(event for event in events if isinstance(event, QuietYearsPassed)), events


def test_quiet_years_pass_with_one_summary_and_are_each_on_record():
    game = ordering(years=9, kind="resist-engine", target="Ice")
    summary, events = quiet(game, 3)
    assert (game.state.year.number, summary.stopped_by, len(rolls(game))) == (4, "", 3)
    assert [event.kind for event in events if event.is_posted] == [summary.kind, "atlantis.phase"]
    assert [event.filed_under for event in game.told(YearClosed)] == [1, 2, 3]
    assert "from 1 to 10" in game.refusal(GM, RunQuietYears(11, 4))


@pytest.mark.parametrize(
    ("prepare", "year", "reason"),
    [
        (lambda game: game.play(GM, SetStake("The harbour", 3)), 3, "has a stake"),
        (lambda game: game.play(GM, OfferRoll("Swim", 10, year=4)), 4, "roll on offer"),
        (lambda game: game.set("Ana's Stop the ice", "counters", 3), 2, "No dice left"),
        (lambda game: game.set("Theron", "age", 90), 2, "life has ended, or is forfeit"),
    ],
)
def test_what_stops_them(prepare, year, reason):
    game = ordering(years=9, kind="resist-engine", target="Ice")
    prepare(game)
    summary, _ = quiet(game)
    assert (game.state.year.number, reason in summary.stopped_by) == (year, True)


def test_they_do_not_begin_over_a_stake_or_invent_a_difficulty():
    game = ordering()
    game.play(GM, SetStake("The harbour"))
    assert "has a stake" in game.refusal(GM, RunQuietYears(2, 1))
    game.play(GM, SetStake("none"))
    game.play(GM, RunQuietYears(2, 1))
    assert (game.state.year.number, game.state.year.phase) == (1, Phase.ACTIONS)
    game.rule("1", 9)
    assert len(quiet(game, 2)[0].years) == 2


def test_quiet_years_are_no_missed_hand_ins():
    game = Game()
    quiet(game, 4)
    assert ATLANTIS.window(game.state, game.seats).absent == ()


@pytest.mark.parametrize(
    ("change", "spent"), [(Cancel("action"), 0), (SetOrder("other", "Mend", "Dance", Terms(1, "❄️", 3), 1), 1)]
)
def test_leave_that_is_taken_back_or_lessened_spends_no_more(change, spent):
    game = ordering()
    game.go_to(Phase.ACTIONS)
    game.play(ANA, change)
    for task in list(game.state.tasks):
        game.rule(str(task), 5)
    game.close_year()
    assert game.pool(ANA, "❄️").size == 20 - spent


@pytest.mark.parametrize("cancelled", [False, True])
def test_a_defence_that_is_cancelled_or_has_no_dice_is_held_for_the_gm(cancelled):
    game = Game()
    game.set("Ana's year", "counters", 5 * cancelled)
    game.play(ANA, SetDefence("Dance", Terms(3, guess=0)))
    game.action(BEN, "Politics", "1d10", "assassinate", "Ione")
    game.rule("1", 5)
    if cancelled:
        game.play(ANA, Cancel("defence"))
    game.go_to(Phase.ACTIONS)
    assert "has not resisted" in game.refusal(GM, NextPhase())


def test_later_dice_come_from_the_pool_that_they_came_to():
    game = Game()
    game.play(ANA, SetDice(game.action(), "1d10", "❄️, year", Later(3, 12)))
    game.play(BEN, GiveDice(ANA, 3))
    game.rule("1", 12)
    game.roll_actions()
    assert (game.pool(ANA, "❄️").size, game.pool(ANA).size) == (19, 11)
