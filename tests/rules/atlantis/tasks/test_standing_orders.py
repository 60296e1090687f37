"""A standing order is promised only if it can run, and says why if it does not."""

import pytest

from tests.harness.rules.atlantis import ANA, BEN, GM, Game
from timaeus_rules.atlantis.commands.tasks.orders import Cancel, PlanGrowth, SetDefence, SetOrder, Terms
from timaeus_rules.atlantis.commands.year.quiet import RunQuietYears
from timaeus_rules.atlantis.events import QuietYearsPassed
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.atlantis.world.headlines import headline
from timaeus_rules.atlantis.world.notices import Notice
from timaeus_rules.atlantis.year.duties import HandIn


def order(pools="❄️", cap=3, what="Warm the canals"):
    return SetOrder("resist-engine", what, "Engineering", Terms(cap, pools), 9, "Ice")


def promised(game):
    """By the board, and by My turn."""
    place = next(each for each in ATLANTIS.board(game.state, game.seats).places if each.seat == ANA)
    duty = next(each for each in ATLANTIS.duties(game.state, game.seats) if isinstance(each, HandIn))
    return bool(place.characters[0].order_cap), duty.has_order


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (order("year"), "the pools that it draws on are empty"),
        (order(cap=1), "it may spend only 1 die, which cannot give the total of 11"),
    ],
)
def test_an_order_that_cannot_run_is_not_promised_and_tells_its_player_why(command, why):
    game = Game()
    game.play(ANA, command)
    assert promised(game) == (True, True)
    game.close_year()
    assert promised(game) == (False, False)
    game.go_to(Phase.ACTIONS)
    notice = game.told(Notice)[-1]
    assert (notice.is_posted, notice.calls) == (True, (ANA,))
    assert why in headline(notice.news, game.seats)


def test_an_order_that_the_gm_has_seen_to_be_dry_stops_no_quiet_years():
    game = Game()
    game.close_year()
    game.play(ANA, order("year"))
    game.play(GM, RunQuietYears(3, 2))
    summary = game.told(QuietYearsPassed)[0]
    assert (len(summary.years), summary.stopped_by, summary.calls) == (3, "", (ANA,))


def test_only_the_gm_sets_another_players_order_aside():
    game = Game()
    game.play(ANA, order())
    assert "not yours" in game.refusal(BEN, Cancel("action", "Ione"))
    (notice,) = game.play(GM, Cancel("action", "Ione"))
    assert (game.character("Ione").order, notice.news.why, notice.calls) == (None, "set-aside", (ANA,))
    assert "Warm the canals" in game.warnings[0]


@pytest.mark.parametrize(
    ("command", "warning"),
    [
        (order(cap=5), ""),
        (Cancel("action"), ""),
        (SetDefence("Dance", Terms(2, "❄️")), ""),
        (order(what="Light great fires"), "replaces the standing order"),
        (order("year"), "None of those pools has dice that last"),
        (SetDefence("Dance", Terms(2)), "None of those pools has dice that last"),
        (PlanGrowth("Dance 22, Cookery 10"), "spends 12 points for good"),
    ],
)
def test_what_is_asked_about_first(command, warning):
    game = Game()
    game.play(ANA, order())
    game.play(ANA, command)
    assert [warning in each for each in game.warnings] == [True] * bool(warning)
