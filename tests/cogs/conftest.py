"""Fixtures shared by the tests of the cogs."""

from datetime import timedelta

import pytest

from tests.harness.openings import prepared
from timaeus_service.deadlines import firing


@pytest.fixture(autouse=True)
def _few_idle_sweeps(request, monkeypatch):
    """Days pass in many of these tests, and the sweeps that find nothing due would take most of their time."""
    if not request.node.get_closest_marker("idle_sweeps"):
        monkeypatch.setattr(firing, "_SLEEP", (timedelta(days=30),) * 2)


@prepared
async def hearing(server):
    """A server with no campaign, whose bot has the Message Content intent."""
    server.simulation.message_content = True
    await server.restart()
