"""Fixtures shared by the tests of the games."""

import pickle
from contextlib import asynccontextmanager
from itertools import count
from unittest import mock

import pytest

from tests.harness.table import NO_BACKUPS, open_table
from timaeus_service.core import unit_of_work
from timaeus_service.scenes import commands as scene_commands


def _ones(sides):
    return 1


def _counted_scenes(first):
    """A scene's id comes from an id of Discord's, which the simulator takes from a counter of all that was done."""
    return mock.patch.object(scene_commands, "new_id", side_effect=(f"{each:012}" for each in count(first)))


@pytest.fixture(scope="session")
def shared_opening_of(opening_of, tmp_path_factory, worker_id):
    """Like `opening_of`, but what one of the run's processes has played is there for the others."""
    shelf = tmp_path_factory.getbasetemp() if worker_id == "master" else tmp_path_factory.getbasetemp().parent

    async def play(steps, more):
        file = shelf / f"{steps.__module__}.{steps.__name__}-{more}.pickle"
        if not file.exists():
            (draft := file.with_suffix(f".{worker_id}")).write_bytes(pickle.dumps(await opening_of(steps, more)))
            draft.replace(file)
        return pickle.loads(file.read_bytes())

    return play


@pytest.fixture
def twin(tmp_path, shared_opening_of):
    """Open one of two campaigns that differ only in their secrets, as `steps(table, more)` leaves it.

    The dice show 1 during the steps, and then whatever `roll` gives.
    """

    @asynccontextmanager
    async def opened(steps, more, roll=_ones):
        with mock.patch.object(unit_of_work, "roll_die", _ones), _counted_scenes(0):
            opening = await shared_opening_of(steps, more)
        (folder := tmp_path / str(more)).mkdir()
        with mock.patch.object(unit_of_work, "roll_die", roll), _counted_scenes(100):
            async with open_table(folder, opening, NO_BACKUPS) as table:
                yield table

    return opened
