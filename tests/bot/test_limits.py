"""Past a limit the refusal is quick and small. This runs in a child with caps on its memory and processor time."""

from contextlib import suppress

import pytest

from tests.harness.process.loopback import fork
from tests.harness.rules.atlantis import ANA, GM, Game
from tests.rules.atlantis.test_fuzz import READERS, read
from timaeus_rules.atlantis.commands.awards import GiveDice
from timaeus_rules.atlantis.commands.characters.sheets import CreateCharacter
from timaeus_rules.atlantis.commands.pyramids import BuildPyramid
from timaeus_rules.atlantis.commands.tasks.orders import PlanGrowth, SetOrder, Terms
from timaeus_rules.atlantis.commands.tasks.requests import Attempt, RequestTask
from timaeus_rules.atlantis.commands.world import SetFact
from timaeus_rules.atlantis.commands.year.quiet import RunQuietYears
from timaeus_rules.refusal import Refusal

resource = pytest.importorskip("resource")

LONGEST_OPTION = 6000
RUNS = ["9", "1d10 ", "(", "a ", "a 1 (", "1h ", ", ", "-", "d", "two ", ":", " ", "1 ", "\u0301", "Dance, "]


def run_everything():
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
    game, huge = Game(), 2**53
    for text in ((run * LONGEST_OPTION)[: LONGEST_OPTION - 1] + "!" for run in RUNS):
        for name in READERS:
            read(name, text)
        for attempt in (Attempt(text), Attempt("x", text), Attempt("x", "1d10", text), Attempt("x", modifiers=text)):
            with suppress(Refusal):  # Some are a single word, once the spaces are gone.
                game.play(ANA, RequestTask(attempt, "Dance"))
        game.refusal(GM, SetFact(text, text, text))
    game = Game()
    for seat, command, limit in (
        (ANA, RequestTask(Attempt("x", "999999d10"), "Dance"), "200"),
        (ANA, BuildPyramid("year", "999999d10"), "200"),
        (GM, GiveDice(ANA, huge), "200"),
        (GM, CreateCharacter("Solon", huge, "A 1, B 1, C 1", ""), "200"),
        (GM, RunQuietYears(huge, 1), "10"),
        (ANA, SetOrder("other", "x", "Dance", Terms(huge), 1), "30"),
        (ANA, PlanGrowth("Dance 999999"), "300"),
    ):
        assert limit in game.refusal(seat, command)


def test_the_longest_and_largest_that_discord_lets_through():
    child = fork(run_everything)
    child.join()
    assert child.exitcode == 0
