"""People who know no rules play each game to its ending, and are not misled. `scripts/bench blind` plays many more."""

from contextlib import closing, nullcontext
from dataclasses import replace
from unittest.mock import AsyncMock

import pytest

from tests.harness.blind import checks, habits
from tests.harness.blind.backstage import Backstage
from tests.harness.blind.driver import Plan, play
from tests.harness.blind.faults import PLANTED
from tests.harness.blind.phone import Phone

BRISK = habits.Habits(hours_between_visits=(40, 80), answers_pings=0.2, curiosity=0.2, takes_the_first=1, writes=0.3)
"""These people come seldom and keep to the point, so that a whole campaign takes a few hundred taps."""
VANISHING = replace(BRISK, falls_silent=1, weeks_of_silence=(2, 2.1))


@pytest.mark.parametrize(("game", "days", "seed"), [("atlantis", 15, 4), ("cities", 17, 2), ("drives", 17, 2)])
async def test_a_table_that_knows_no_rules_reaches_the_ending(server, game, days, seed):
    run = await play(server, Plan(game, seed=seed, days=days, days_to_end=120, gm=BRISK, players=(BRISK, VANISHING)))
    assert not run.failures, "\n".join([*run.transcript[-200:], *map(str, run.failures)])
    assert run.ended
    assert run.silences, "somebody must come back after weeks away"


@pytest.mark.parametrize("check", ["stall", "refusal", "book"])
async def test_a_planted_fault_is_found(server, check):
    unhurried = replace(habits.STEADY, answers_pings=0, curiosity=0, writes=0)
    plan = Plan("atlantis", days=0, days_to_end=2, gm=unhurried, players=(unhurried,))
    with PLANTED[check]():
        run = await play(server, plan, until=lambda run: run.failures and run.days < plan.days_to_end)
    found = {"stall": "Everyone is told that nothing waits", "refusal": "-999", "book": "The book lacks 'The heron"}
    assert any(each.check == check and found[check] in each.what for each in run.failures), run.failures


@pytest.mark.parametrize("planted", [False, True])
@pytest.mark.parametrize("by_deadline", [False, True])
async def test_a_drowning_is_found_only_if_nobody_was_warned(playing, by_deadline, planted):
    await playing.gm.does("campaign set", setting="auto-close", value="on")
    while await playing.phase() != (1, "aftermath"):
        await playing.gm.ends_phase()
    await playing.gm.confirms("gm set", subject="world", fact="fall", to="sunk")
    with (
        PLANTED["death"]() if planted else nullcontext(),
        closing(Backstage(playing, [playing.gm, playing.ana, playing.ben])) as backstage,
    ):
        check, report = checks.Deaths(backstage), AsyncMock()
        await check.before_a_wait()
        if by_deadline:
            await playing.wait(days=2)
        else:
            phone = Phone(playing, playing.gm, report)
            (preview,) = (await phone.type_command("year advance")).messages
            await phone.press(preview, preview.control("Close the year"), read=preview.text)
        faults = await check.after(None if by_deadline else report.await_args.args[0], backstage.records())
    assert (await playing.overview())["characters"] == []
    assert [each.split()[0] for each in faults] == ["Ione", "Theron"] * planted
