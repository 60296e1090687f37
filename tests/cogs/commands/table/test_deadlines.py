"""Deadlines and reminders, on the real scheduler. The simulated clock starts on Thursday 1 January 2026."""

import pytest


@pytest.mark.idle_sweeps
async def test_a_phase_ends_at_its_deadline_after_one_reminder_to_those_awaited(playing):
    assert (await playing.overview())["deadline"] == "2026-01-03T00:00:00Z"
    await playing.ana.does(
        "action declare", kind="resist-engine", target="Ice", what="Thaw", skill="Dance", dice="none"
    )
    await playing.wait(hours=35, minutes=59)
    assert not playing.posts("⏰")
    await playing.wait(hours=12)
    assert playing.pinged(playing.post("⏰")) == {playing.ben.id}
    assert await playing.phase() == (1, "reflexive")
    await playing.wait(minutes=2)
    assert await playing.phase() == (1, "actions")
    assert (await playing.overview())["deadline"] == "2026-01-04T00:00:00Z"


async def test_only_the_gm_closes_a_year_unless_the_table_turns_that_over(playing):
    await playing.wait(days=8)
    assert await playing.phase() == (1, "aftermath")
    assert playing.pinged(playing.post("Only the GM closes a year")) == {playing.gm.id}
    await playing.gm.confirms("campaign set", setting="auto-close", value="on")
    assert await playing.phase() == (2, "vignette")
    await playing.wait(days=8)
    assert await playing.phase() == (2, "aftermath")
    assert playing.pinged(playing.post("Most of the table is away or silent")) == {playing.gm.id}


async def test_a_missing_ruling_holds_the_phase_until_it_is_given(playing):
    office = playing.guild.create_text_channel("gm")
    await playing.gm.does("campaign bind", purpose="gm", channel=office)
    await playing.ana.does("task", what="Dance", skill="Dance", dice="1d10", pools="❄️")
    await playing.wait(days=4)
    assert await playing.phase() == (1, "reflexive")
    assert playing.pinged(playing.post("A ruling is missing for #1", office)) == {playing.gm.id}
    await playing.gm.does("gm rule", task="1", difficulty=5)
    overview = await playing.overview()
    assert (overview["phase"], len(overview["rolls"]), overview["deadline"]) == ("actions", 1, "2026-01-06T00:00:00Z")


async def test_a_deadline_holds_across_restarts_and_fires_once(playing):
    await playing.wait(hours=40)
    await playing.restart(minutes=5)
    await playing.restart()
    await playing.wait(hours=8)
    assert await playing.phase() == (1, "actions")
    assert (len(playing.posts("⏰")), len(playing.posts("Year 1, actions"))) == (1, 1)


async def test_a_deadline_does_not_outlive_its_phase(playing):
    await playing.gm.does("deadline set", when="1h")
    await playing.gm.does("phase next")
    await playing.wait(hours=2)
    assert await playing.phase() == (1, "actions")


async def test_a_typed_time_is_read_in_the_campaigns_zone_and_kept_to(playing):
    await playing.gm.does("campaign set", setting="timezone", value="Europe/Paris")
    assert (
        "Friday 2 January, 20:00 in Europe/Paris" in (await playing.gm.does("deadline set", when="Friday 20:00")).text
    )
    assert playing.posts("<t:1767380400:f>")
    assert "passed" in await playing.gm.is_refused("deadline set", when="2025-12-30 20:00")
    assert "Only the GM" in await playing.ana.is_refused("deadline set", when="1h")
    await playing.wait(hours=43, seconds=1)
    assert await playing.phase() == (1, "actions")


async def test_a_phase_can_have_no_deadline(playing):
    await playing.gm.does("deadline set", when="none")
    await playing.wait(days=9)
    assert (await playing.phase(), playing.posts("⏰")) == ((1, "reflexive"), [])


async def test_a_pause_keeps_the_time_that_was_left(playing):
    await playing.wait(hours=37)
    await playing.gm.does("campaign pause")
    posts = len(playing.posts())
    await playing.restart(days=3)
    await playing.wait(days=4)
    assert len(playing.posts()) == posts
    assert "11 hours left" in (await playing.ana.does("campaign status")).text
    await playing.gm.does("campaign resume")
    assert (await playing.overview())["deadline"] == "2026-01-10T00:00:00Z"
    await playing.wait(hours=11, seconds=1)
    assert await playing.phase() == (1, "actions")


async def test_an_action_refused_after_the_deadline_gets_a_fresh_window(playing):
    await playing.ana.does("action declare", kind="other", what="Boil the sea", skill="Physics")
    await playing.wait(days=4)
    await playing.gm.does("gm decide", task="1", outcome="refuse")
    overview = await playing.overview()
    assert (overview["phase"], overview["deadline"]) == ("actions", "2026-01-06T00:00:00Z")
    assert playing.pinged(playing.post("— refused")) == {playing.ana.id}
