"""The sandbox's prompt, with no browser."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from timaeus_bot.simulation.sandbox import open_sandbox
from timaeus_bot.simulation.sandbox.prompt import Quit


async def check_that_reactions_go_on_and_come_off(prompt):
    assert "(Melanthe: The Examination" in await prompt.answer("react Greta 🎲")
    post = re.search(r"post (\d+) \(Ben: Theron wades", await prompt.answer("react ana 🎲3️⃣ Ben"))[1]
    for line in (f"react Greta :game_die: {post}", "react @Dion with 🎲 to Ben's post"):
        assert f"post {post} " in await prompt.answer(line)
    assert "🎲 4  3️⃣ 1" in await prompt.answer("posts")
    assert f"off post {post} " in await prompt.answer("unreact Ana 3️⃣")
    assert f"off post {post} " in await prompt.answer("unreact Ana 🎲 theron WADES")
    assert "🎲 3\n" in await prompt.answer("posts") + "\n"
    assert await prompt.answer("unreact Ana 🎲") == "Ana has no 🎲 on any post."


async def check_that_slips_are_explained(prompt):
    slips = {
        "skp 2d": "Did you mean skip?",
        "skip": "Say how long",
        "skip soon": "not a length of time",
        "skip 400 days": "365 days",
        "go": "no thread yet",
        "go plya": "Did you mean play?",
        "react": "Say who",
        "react 🎲 Ana": "Say who",
        "react Anna 🎲": "Did you mean Ana?",
        "react Ana dice": "not a single emoji",
        "react Ana 🎲 999": "No post matches",
        "menu": "Award dice, Explain awards",
        "menu awrd": "There is no menu",
        "menu Award dice on 999": "No post matches “999”",
        "/task": "message box",
    }
    for line, explanation in slips.items():
        assert explanation in await prompt.answer(line)
    assert await prompt.answer("\n") == ""
    assert prompt.window.url in await prompt.answer("?")
    with pytest.raises(Quit):
        await prompt.answer("EXIT")


async def test_it_serves_on_loopback_from_the_present_takes_reactions_and_skips_time():
    present = datetime.now(UTC)
    async with open_sandbox() as prompt:
        await check_that_slips_are_explained(prompt)
        await check_that_reactions_go_on_and_come_off(prompt)
        window = prompt.window
        assert [address[0] for address in window._preview._server.runner.addresses] == ["127.0.0.1"]
        assert abs(window.now - present) < timedelta(minutes=1)
        before = await prompt.answer("posts")
        assert "Skipped 2 days 1 hour" in await prompt.answer("  Wait 2d, 1h ")
        assert abs(window.now - present - timedelta(hours=49)) < timedelta(minutes=1)
        assert await prompt.answer("posts") != before
