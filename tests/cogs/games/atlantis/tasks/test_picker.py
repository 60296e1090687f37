"""Suggested dice, and odds."""

import pytest

from tests.harness.table import read


async def suggestions(table, **guess):
    form = await table.ana.presses(table.post("task #1"), "Choose dice")
    return await table.ana.submits(form, **guess)


async def test_a_legal_pool_in_three_taps_whatever_the_secret(playing):
    await playing.ana.does("pyramid build", pool="❄️", shape="4d10 3d8 2d6 1d4")
    await playing.ana.does("task", what="Dance", skill="Dance")
    answers = []
    for secret in (3, 19):
        await playing.gm.does("gm rule", task="1", difficulty=secret)
        answers.append(await suggestions(playing, difficulty="10", pools=["year", "Stop the ice"]))
    assert answers[0].text == answers[1].text
    assert "1d8 2d6 1d4 · likeliest" in answers[0].text
    (await playing.ana.presses(answers[1], "1d8 2d6 1d4")).accepted()
    assert "1d8 2d6 1d4 from year and Stop the ice" in read(playing.post("task #1"))
    assert await playing.dice(playing.ana, "Stop the ice") == (10, ["4d10 2d8"])


async def test_a_suggestion_goes_stale_with_their_pools(playing):
    await playing.ana.does("task", what="Dance", skill="Dance")
    assert "With 3 more d10s, the chance could be 69.6%" in (await suggestions(playing, pools=["year"])).text
    answer = await suggestions(playing, pools=["Stop the ice"])
    await playing.ana.does("motivation edit", motivation="❄️", name="Thaw")
    assert "have changed" in (await playing.ana.presses(answer, "3d10")).text


@pytest.mark.parametrize(
    ("dice", "low", "high", "shown"),
    [
        ("2d10", 11, 11, "10.0%"),
        ("1d10 -1d10", 0, 9, "55.0%"),
        ("9d10", 90, 90, "under 0.1%"),
        ("2d6", 2, 12, ": 100.0%"),
    ],
)
async def test_odds_need_no_campaign(server, dice, low, high, shown):
    assert shown in (await server.cleo.does("odds", dice=dice, low=low, high=high)).text


async def test_odds_refuse_nonsense(server):
    assert "Swap" in await server.cleo.is_refused("odds", dice="1d6", low=5, high=2)
    assert "100 sides" in await server.cleo.is_refused("odds", dice="200d999999", low=1, high=2)
