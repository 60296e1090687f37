"""The usual hour, quiet hours, direct messages and downtime. The simulated clock starts on Thursday 1 January 2026."""

from datetime import UTC, datetime

import pytest

from tests.harness.table import read

BUILD = {"kind": "other", "what": "Build", "skill": "Dance", "dice": "none"}


async def deadline(table):
    return (await table.overview())["deadline"]


async def test_a_phase_that_ends_at_three_gives_a_full_window_to_the_usual_hour(playing):
    await playing.gm.does("campaign set", setting="usual-hour", value="8pm")
    await playing.wait(hours=3)
    await playing.gm.does("phase next")
    assert await deadline(playing) == "2026-01-02T20:00:00Z"


@pytest.mark.parametrize(
    ("saturday", "sunday"),
    [
        (datetime(2026, 3, 28, 19, tzinfo=UTC), "2026-03-29T18:00:00Z"),
        (datetime(2026, 10, 24, 18, tzinfo=UTC), "2026-10-25T19:00:00Z"),
    ],
)
async def test_eight_oclock_is_eight_oclock_across_a_clock_change(table, saturday, sunday):
    await table.restart(seconds=(saturday - datetime.now(UTC)).total_seconds() - 2 * 86400)
    for setting, value in (("timezone", "Paris"), ("usual-hour", "20:00")):
        await table.gm.does("campaign set", setting=setting, value=value)
    await table.gm.does("campaign start")
    await table.gm.does("report", text="Snow.")
    await table.wait(days=2, seconds=1)
    assert await deadline(table) == sunday
    await table.wait(hours=26)
    assert (len(table.posts("Year 1, aftermath ·")), await table.phase()) == (1, (1, "aftermath"))


async def test_extending_and_shortening(playing):
    assert "Sunday 4 January, 00:00" in (await playing.gm.does("deadline extend", by="a day")).text
    await playing.gm.does("deadline shorten", by="6h")
    assert await deadline(playing) == "2026-01-03T18:00:00Z"
    assert "2 days 18 hours left" in await playing.gm.is_refused("deadline shorten", by="3 days")
    assert "Only the GM" in await playing.ana.is_refused("deadline extend", by="1h")


@pytest.mark.parametrize("crashed", [False, pytest.param(True, marks=pytest.mark.idle_sweeps)])
async def test_three_days_offline_are_given_back_with_one_notice(playing, crashed):
    await playing.wait(hours=40)
    before, pulse = len(playing.posts()), playing.rows("select at, next_by from pulse")[0]
    await playing.simulation.stop()
    if crashed:
        playing.rows("update pulse set at = '{}', next_by = '{}'".format(*pulse))
    await playing.wait(days=3)
    await playing.simulation.start()
    await playing.restart()
    (notice,) = playing.posts()[before:]
    assert ("given back" in read(notice), playing.pinged(notice)) == (True, {playing.ana.id, playing.ben.id})
    assert "2026-01-06T00:00:00Z" <= await deadline(playing) <= f"2026-01-06T0{3 * crashed}:00:00Z"
    assert await playing.phase() == (1, "reflexive")
    await playing.wait(hours=11, seconds=1)
    assert await playing.phase() == (1, "actions")


async def test_no_deadline_fires_while_discord_cannot_be_reached(playing):
    await playing.wait(hours=47)
    playing.env.bot.dispatch("disconnect")
    await playing.wait(hours=5)
    assert await playing.phase() == (1, "reflexive")
    playing.env.backend.emit("RESUMED", {})
    await playing.env.settle()
    assert await deadline(playing) == "2026-01-03T05:00:00Z"


async def test_a_ping_in_quiet_hours_is_made_up_after_them(playing):
    assert "22:00 to 08:00 in Asia/Tokyo" in (await playing.ana.does("notify", quiet="10pm–8am", timezone="tokyo")).text
    await playing.wait(hours=14)
    await playing.gm.does("phase next")
    assert playing.pinged(playing.post("Year 1, actions")) == {playing.ben.id}
    await playing.wait(hours=8, minutes=59)
    assert not playing.posts("🔔")
    await playing.wait(minutes=2)
    assert playing.pinged(playing.post("🔔")) == {playing.ana.id}


@pytest.mark.parametrize(("quiet", "hour"), [("11:00-14:00", 38), ("10:00-23:30", 34)])
async def test_a_reminder_comes_after_quiet_hours_or_before_if_that_would_be_too_late(playing, quiet, hour):
    await playing.ana.does("notify", quiet=quiet)
    await playing.wait(hours=47)
    sent = {frozenset(playing.pinged(post)): post.created_at for post in playing.posts("⏰")}
    hours = {who: round((at - datetime(2026, 1, 1, tzinfo=UTC)).total_seconds() / 3600) for who, at in sent.items()}
    assert hours == {frozenset({playing.ana.id}): hour, frozenset({playing.ben.id}): 36}


@pytest.mark.parametrize("refused", [False, True])
async def test_a_direct_message_for_who_asked_or_a_mention_if_it_is_refused(playing, refused):
    await playing.ana.does("notify", direct=True)
    inbox = playing.ana.member.user.dm_channel
    if refused:
        playing.strict.expected_codes.add(50007)
        playing.env.inject_error("POST", f"/channels/{inbox.id}/messages", status=403, code=50007)
    await playing.wait(hours=37)
    assert playing.pinged(playing.post("⏰")) == {playing.ben.id}
    assert ["wanted in [Poseidonis]" in read(message) for message in inbox.history()] == [True] * (not refused)
    assert [playing.pinged(post) for post in playing.posts("🔔")] == [{playing.ana.id}] * refused
    assert playing.ben.member.user.dm_channel.history() == []


async def test_the_gm_presses_twice_just_as_the_timer_fires(playing):
    turn = await playing.gm.does("me")
    await playing.wait(hours=47, minutes=59, seconds=50)
    playing.env.backend.clock.advance(11)
    press = (playing.gm.member.click(turn.messages[0], label="End the phase") for _ in range(2))
    await playing.at_once(*press, playing.env.bot.service.deadlines.sweep())
    assert (await playing.phase(), len(playing.posts("Year 1, actions"))) == ((1, "actions"), 1)


async def test_a_late_action_gives_those_it_touches_a_full_window(playing):
    await playing.gm.does("phase next")
    await playing.ben.is_ready(until="year")
    await playing.wait(hours=20)
    await playing.ana.does("action declare", **BUILD)
    assert await deadline(playing) == "2026-01-02T00:00:00Z"
    await playing.ana.does("action declare", **BUILD | {"what": "Burn theron’s ships"})
    assert playing.pinged(playing.post("has changed action #1")) == {playing.ben.id}
    assert await deadline(playing) == "2026-01-02T20:00:00Z"
    await playing.wait(hours=10)
    await playing.ben.does("task", what="Guard them", skill="Politics", dice="none", against="1")
    assert await deadline(playing) == "2026-01-03T06:00:00Z"
    assert "Not Ready: Ana and Ben" in (await playing.gm.does("campaign status")).text


async def test_a_newcomer_an_hour_before_the_deadline_gets_a_recap_and_one_extension(playing):
    await playing.wait(hours=47)
    assert "The harbour freezes" in (await playing.cleo.does("campaign join")).text
    assert await deadline(playing) == "2026-01-04T23:00:00Z"
    await playing.wait(hours=47)
    await playing.person("Dion").does("campaign join")
    assert await deadline(playing) == "2026-01-04T23:00:00Z"


async def test_a_gm_who_is_away_pauses_play_or_leaves_it_to_a_co_gm(playing):
    assert "Play is paused" in (await playing.gm.does("away")).text
    await playing.gm.does("away", back=True)
    await playing.gm.confirms("campaign gm", player=playing.cleo)
    await playing.gm.does("away")
    await playing.ana.does("task", what="Dance", skill="Dance")
    assert playing.pinged(playing.post("task #1")) == {playing.cleo.id}


async def test_coming_back_does_not_end_a_pause_that_was_meant(playing):
    for command, options in (("campaign pause", {}), ("away", {}), ("away", {"back": True})):
        await playing.gm.does(command, **options)
    assert (await playing.overview())["paused"]


async def test_a_gm_who_is_asked_in_quiet_hours_is_pinged_after_them(playing):
    await playing.gm.does("notify", quiet="23:00-08:00")
    await playing.cleo.does("campaign join")
    for player in (playing.ben, playing.cleo):
        await player.does("away")
    await playing.ana.is_ready()
    await playing.wait(hours=9)
    assert playing.pinged(playing.post("🔔")) == {playing.gm.id}
