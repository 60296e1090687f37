"""Nothing is lost, made up or leaked, in whatever order things happen.

Set `STATEFUL_SEEDS` to a number to try that many orders for each game, and `STATEFUL_ROUNDS` to make each longer.
"""

import logging
import os
import random
from itertools import count

import pytest

from tests.harness.stateful import RandomAtlantis, RandomCities, RandomDrives
from timaeus_service.core import unit_of_work

SEEDS = range(int(os.environ.get("STATEFUL_SEEDS", 1)))
ROUNDS = int(os.environ.get("STATEFUL_ROUNDS", 1))
IS_LONG = len(SEEDS) * ROUNDS > 1
STEPS_BETWEEN_ANSWERS = 1 if IS_LONG else 8
"""An export and a book cost several steps, so only a long run asks for them after each."""
TOUCHING_THE_GAME = ("roll", "move_on", "undo", "join", "erase", "hand_over", "back_up", "restore", "export_and_import")
"""The other steps are the same in every game, so a short run takes them only in Atlantis."""
MORE_TRIES = 20
"""A step that found nothing to act on, such as an undo straight after an import, gets this many more chances."""

log = logging.getLogger(__name__)


@pytest.mark.daily_backups
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", [RandomAtlantis, RandomDrives, RandomCities])
async def test_play_in_any_order(server, monkeypatch, game, seed):
    dice = random.Random(seed)
    monkeypatch.setattr(unit_of_work, "roll_die", lambda sides: dice.randint(1, sides))
    table, taken, numbers = game(server, seed), set(), count(1)
    kinds = game.STEPS if IS_LONG else [*dict.fromkeys(game.STEPS)] if game is RandomAtlantis else TOUCHING_THE_GAME
    await table.set_up()

    async def take(steps):
        for step in steps:
            if await table.step(step):
                taken.add(step)
                log.warning("Step: %s", step)  # A failure shows the steps that led to it.
            table.check()
            if next(numbers) % STEPS_BETWEEN_ANSWERS == 0:
                await table.check_answers()

    for _ in range(ROUNDS):
        await take(table.random.sample(kinds, len(kinds)))
    for _ in range(MORE_TRIES):
        if missing := sorted(set(kinds) - taken):
            await take(["join", "speak", *missing])
    await table.check_answers()
    assert seed or taken >= set(kinds), "the first seed must take every kind of step"
