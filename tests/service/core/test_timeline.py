"""The real time that each year took."""

from datetime import UTC, datetime, timedelta

from timaeus_rules.core.schedule import YEARS_TIMED
from timaeus_service.core.state.timeline import Timeline

START, DAY = datetime(2030, 1, 1, tzinfo=UTC), timedelta(days=1)


def after(*commands):
    """Each command is its day, the year that it left, and whether play was then running."""
    timeline = Timeline()
    for day, year, running in commands:
        timeline = timeline.following(START + day * DAY, year, running=running)
    return timeline


def test_neither_the_time_before_play_nor_a_pause_counts():
    timeline = after((0, 1, False), (10, 1, True), (11, 1, False), (50, 1, True), (52, 2, True))
    assert timeline.lengths == {1: 3 * DAY}
    assert (timeline.played_by(START + 53 * DAY), timeline.this_year(START + 53 * DAY)) == (4 * DAY, DAY)


def test_a_year_that_is_reopened_by_an_undo_takes_all_the_time_until_it_closes_again():
    assert after((0, 1, True), (2, 2, True), (3, 1, True), (4, 2, True)).lengths == {1: 4 * DAY}


def test_only_the_latest_years_are_kept():
    timeline = after(*((year, year, True) for year in range(1, 100)))
    assert len(Timeline.model_validate(timeline.model_dump()).lengths) == YEARS_TIMED
