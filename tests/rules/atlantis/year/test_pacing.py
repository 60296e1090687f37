"""The forecast of the Fall, checked against the rules played forward, and keeping to a planned length."""

from datetime import timedelta

import pytest

from tests.harness.rules.driver import GM
from tests.harness.rules.paced import PacedGame
from timaeus_rules.atlantis import SetFact
from timaeus_rules.atlantis.commands.engine import BeginDawn, RetireValue
from timaeus_rules.atlantis.commands.year.phases import ChooseStart, SetEngineValue, SetStake
from timaeus_rules.atlantis.commands.year.quiet import RunQuietYears
from timaeus_rules.atlantis.world import fall_forecast
from timaeus_rules.atlantis.world.arc import Law
from timaeus_rules.atlantis.year import pacing
from timaeus_rules.atlantis.year.pacing import Course
from timaeus_rules.core.schedule import Posting


@pytest.fixture
def few_runs(monkeypatch):
    """A rougher forecast, for tests that need only its middle."""
    monkeypatch.setattr(fall_forecast, "_RUNS", 3)
    monkeypatch.setattr(fall_forecast, "_LEFT_OUT", 0)


def near_the_end(seed=0, *, years, potency, **habits):
    game = PacedGame(seed, **habits)
    game.play(GM, SetEngineValue("Ice", 20))
    game.play_years(years)
    game.play(GM, SetEngineValue("Disintegration", 100 - potency))
    return game


def test_a_table_that_never_resists_is_told_the_very_year_and_nothing_changes():
    game = near_the_end(years=6, potency=15)
    before = game.state.model_dump()
    forecast = game.outlook().forecast
    assert game.state.model_dump() == before
    game.play_to_the_fall()
    assert (forecast.earliest.years, forecast.latest.years, game.state.arc.fell_in) == (8, 8, 14)


def test_the_range_holds_the_real_fall_about_four_times_in_five():
    in_years = in_time = 0
    for seed in range(30):
        game = near_the_end(seed, years=12, potency=16, resists=(0.15, 0.3, 0.5)[seed % 3], days=(2, 4)[seed % 2])
        forecast, played = game.outlook().forecast, game.schedule.played
        game.play_to_the_fall()
        in_years += forecast.earliest.years <= game.state.arc.fell_in - 12 <= forecast.latest.years
        in_time += forecast.earliest.time <= game.schedule.played - played <= forecast.latest.time
    assert 19 <= in_years <= 29
    assert 19 <= in_time <= 29


@pytest.mark.parametrize("change", [SetFact(Law.FALL.value, "holds", "no"), RetireValue("Disintegration")])
def test_no_fall_is_forecast_where_the_engine_cannot_bring_one(change):
    game = near_the_end(years=1, potency=1, months=6)
    game.play(GM, change)
    outlook = game.outlook()
    assert (outlook.course, outlook.quiet_now, outlook.forecast.unresisted) == (Course.HOLDING_OUT, 0, None)
    game.play_years(10)
    assert not game.state.arc.fall


def test_peace_with_the_humans_doubles_the_years_that_are_left():
    game = near_the_end(years=6, potency=10)
    game.play(GM, SetFact(Law.WAR.value, "holds", "no"))
    assert game.outlook().forecast.likeliest.years == 10


def test_a_table_that_resists_everything_is_told_what_would_happen_if_it_stopped(few_runs):
    forecast = near_the_end(years=6, potency=10, resists=1).outlook().forecast
    assert (forecast.earliest, forecast.unresisted) == (None, 5)


def test_quiet_years_count_toward_neither_the_pace_nor_the_resisting(few_runs):
    game = near_the_end(years=6, potency=40, resists=1, days=4)
    pace = game.outlook().pace
    game.timed(RunQuietYears(10, 7))
    assert (game.outlook().pace, game.outlook().forecast.earliest) == (pace, None)


@pytest.mark.parametrize(
    ("months", "posting", "start", "single_rise"),
    [
        (1, Posting.DAILY, "last-days", False),
        (2, Posting.DAILY, "last-days", True),
        (6, Posting.DAILY, "long", False),
        (12, Posting.DAILY, "long", True),
        (6, Posting.WEEKLY, "last-days", False),
    ],
)
def test_the_start_is_the_shortest_that_fills_the_time(months, posting, start, single_rise):
    state = PacedGame(months=months, posting=posting).state
    assert (pacing.start_of(state), state.settings.single_rise) == (start, single_rise)


def test_the_start_that_a_gm_chose_is_kept_and_none_is_chosen_once_play_has_begun():
    assert pacing.start_of(PacedGame(start="last-days", months=12).state) == "last-days"
    assert "Play has begun" in PacedGame().refusal(GM, ChooseStart("last-days"))


def test_quiet_years_are_not_advised_in_a_year_that_cannot_be_quiet(few_runs):
    game = near_the_end(years=6, potency=90, months=2)
    game.configure("single-rise", "off")
    assert game.outlook().quiet_now == 10
    game.play(GM, SetStake("The harbour"))
    assert (game.outlook().course, game.outlook().quiet_now) == (Course.BEHIND, 0)


def test_after_the_fall_come_the_colonies_the_dawn_and_the_ending():
    game = near_the_end(years=1, potency=1, months=1)
    game.play_years(3)

    def course(day):
        return game.outlook(played=timedelta(days=day)).course

    assert (game.outlook().forecast, course(26), course(27)) == (None, Course.COLONIES, Course.DAWN_IS_DUE)
    game.play(GM, BeginDawn("egypt"))
    assert (course(30), course(31)) == (Course.DAWN, Course.END_IS_DUE)


@pytest.mark.parametrize(("months", "resists", "days"), [(6, 0.4, 5), (6, 0, 1.5), (12, 0.15, 4)])
def test_a_gm_who_takes_the_advice_reaches_the_fall_and_the_dawn_on_time(few_runs, months, resists, days):
    fell, dawned = PacedGame(months=months, resists=resists, days=days).play_to_the_dawn()
    assert 0.5 < fell < 0.8 < dawned < 1
