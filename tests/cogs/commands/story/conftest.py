"""Fixtures shared by the tests of the story's commands."""

import pytest

from timaeus_rules.atlantis.world import fall_forecast


@pytest.fixture(autouse=True)
def _rough_forecasts(monkeypatch):
    """The forecast of the Fall takes most of a briefing's time. The tests of the set-up and of pacing read it."""
    monkeypatch.setattr(fall_forecast, "_RUNS", 3)
    monkeypatch.setattr(fall_forecast, "_LEFT_OUT", 0)
