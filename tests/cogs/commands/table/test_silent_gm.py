"""Going on without a GM who has fallen silent."""

import pytest

from tests.cogs.commands.table.test_anonymous_requests import presses as presses_under_limits
from tests.harness.table import controls, read

ASKED, SHARED, AGREE = "Go on without the GM?", "The story goes on", "Share the GM's chores"


async def agrees(*people):
    for person in people:
        answer = (await person.presses(await person.does("me"), AGREE)).accepted()
    return answer


async def test_after_a_week_the_players_go_on_until_the_gm_returns(playing):
    gm, ana, ben = playing.gm, playing.ana, playing.ben
    await gm.does("gm stake", text="The bell cracks.", year=5)
    await ana.does("action declare", kind="other", what="Build a ship", skill="Engineering", dice="none")
    await playing.wait(days=6, hours=23)
    assert not playing.posts(ASKED)
    await playing.wait(hours=2)
    assert playing.pinged(playing.post(ASKED)) == {gm.id, ana.id, ben.id}
    first = controls((await ana.does("me")).messages[-1])[0]
    assert (first["label"], first["style"]) == (AGREE, 1)
    assert AGREE in (await ben.is_ready()).labels
    assert "Rule #1" not in (await agrees(ana)).labels
    assert not playing.posts(SHARED)
    turn = await agrees(ben)
    assert "Standing in until a GM is back: Ana and Ben" in read(playing.post(SHARED))
    assert "stake in #1" in await ana.is_refused("gm rule", task="1", difficulty=0)
    assert "Rule #1" not in (await ana.does("gm queue")).labels
    assert "bell" not in (await ben.does("gm queue")).text + str(await ben.export())
    turn = await ben.rules(await ben.presses(turn, "Rule #1"), 10)
    await ben.presses(turn, "Close the year")
    assert await playing.phase() == (2, "vignette")
    assert list((await ana.presses(await ana.does("me"), "Report")).fields) == ["text"]
    assert "Only the GM" in await ana.is_refused("gm briefing")
    assert "Briefing" not in (await ana.does("me")).labels
    back = await gm.presses(await gm.does("me"), "I am back")
    assert "shared out the GM's chores, to Ana and Ben" in back.text
    assert "Ana and Ben stood in" in read(playing.post("has the GM's chores again"))
    assert "Only the GM" in await ben.is_refused("report", text="Mine now.")
    assert "The GM is back" in (await ana.presses(playing.post(ASKED), AGREE)).text


async def test_after_two_days_only_those_who_have_answered_count(playing):
    await playing.cleo.does("campaign join")
    await playing.wait(days=8)
    await agrees(playing.ana)
    await playing.ben.presses(await playing.ben.does("me"), "Wait for the GM")
    await playing.wait(days=2)
    assert not playing.posts(SHARED)
    await agrees(playing.ben)
    assert playing.post(SHARED)
    await playing.wait(days=12)
    assert playing.cleo.id in playing.pinged(playing.post("nobody is doing the GM's chores"))
    assert "Preview the close" in (await agrees(playing.cleo)).labels


async def test_one_player_alone_goes_on_and_any_command_of_the_gms_ends_that(playing):
    await playing.wait(days=7, hours=1)
    await agrees(playing.ana)
    await playing.wait(days=2)
    assert playing.post(SHARED)
    await playing.gm.does("away")
    assert "You stand in" in (await playing.ana.does("me")).text
    assert "paused" not in (await playing.ana.does("me")).text
    await playing.gm.does("roll", dice="1d6")
    assert "You stand in" not in (await playing.ana.does("me")).text


async def test_a_gm_who_only_writes_is_not_silent(writing):
    await writing.wait(days=5)
    await writing.gm.writes("The ice groans.")
    await writing.wait(days=6)
    assert not writing.posts(ASKED)
    await writing.wait(days=2)
    assert writing.post(ASKED)


async def test_a_gm_who_is_away_has_three_weeks_and_then_a_stand_in_resumes(playing):
    await playing.gm.does("away")
    await playing.wait(days=20)
    assert not playing.posts(ASKED)
    await playing.wait(days=2)
    await playing.ben.presses(await agrees(playing.ana, playing.ben), "Resume play")
    assert playing.post("Ben resumes")


async def test_an_unnamed_pause_does_not_strand_the_table_and_the_vote_does_not_lift_it(playing):
    await presses_under_limits(playing.ana, "Ask for a pause")
    await playing.wait(days=7, hours=1)
    turn = await agrees(playing.ana, playing.ben)
    assert "Someone asked for this pause" in (await playing.ben.presses(turn, "Resume play")).text


async def test_a_table_whose_gm_has_left_the_server_is_asked_the_next_day(playing):
    playing.leaves_server(playing.gm)
    await playing.ana.does("campaign status")
    await playing.wait(days=1, hours=1)
    assert "has no GM now" in read(playing.post(ASKED))
    await playing.ben.presses(await agrees(playing.ana, playing.ben), "Resume play")
    await playing.ben.presses(await playing.ben.does("year advance"), "Close the year")
    assert "Year 2" in (await playing.ana.does("me")).text


async def test_a_sealed_action_is_revealed_by_its_player_or_withdrawn_in_two_days(playing):
    for player, skill in ((playing.ana, "Engineering"), (playing.ben, "Politics")):
        await player.does("action declare", kind="other", what=f"Plot {skill}", skill=skill, dice="none", sealed=True)
    await playing.wait(days=7, hours=1)
    turn = await agrees(playing.ana, playing.ben)
    assert "Plot Engineering" not in turn.text
    await playing.ben.goes_ahead(await playing.ben.presses(turn, "Reveal #2"))
    assert "Rule #2" in (await playing.ana.does("me")).labels
    await playing.wait(days=2, hours=1)
    assert await playing.phase() == (1, "aftermath")
    assert not playing.posts("Plot Engineering")


async def test_the_bots_own_absence_counts_neither_as_silence_nor_as_time_to_vote(playing):
    await playing.wait(days=5)
    await playing.restart(days=10)
    await playing.wait(days=1, hours=23)
    assert not playing.posts(ASKED)
    await playing.wait(hours=2)
    await agrees(playing.ana)
    await playing.restart(days=3)
    await playing.wait(days=1)
    assert not playing.posts(SHARED)
    await playing.wait(days=1)
    assert playing.post(SHARED)


async def test_a_gm_whose_posts_are_not_kept_is_still_heard(playing):
    await playing.wait(days=6)
    await playing.gm.writes("The ice groans.")
    await playing.wait(days=6)
    assert not playing.posts(ASKED)
    assert "groans" not in str(playing.snapshot())
    await playing.wait(days=2)
    assert playing.post(ASKED)


@pytest.mark.parametrize("command", ["away", "campaign pause"])
async def test_asking_for_a_pause_does_not_shorten_the_gms_three_weeks(playing, command):
    await playing.gm.does(command)
    await presses_under_limits(playing.ana, "Ask for a pause")
    await playing.wait(days=20)
    assert not playing.posts(ASKED)


async def test_a_stand_in_who_is_ready_is_called_to_rule_and_the_task_has_its_own_two_days(playing):
    ana, ben = playing.ana, playing.ben
    await playing.wait(days=7, hours=1)
    await ana.presses(await agrees(ben, ana), "Stop standing in")
    await ben.presses(await ben.does("year advance"), "Close the year")
    await ben.does("report", text="Snow.")
    await ben.is_ready()
    await ana.does("action declare", kind="other", what="Build a ship", skill="Engineering", dice="none")
    await ana.is_ready()
    assert ben.id in playing.pinged(playing.post("Year 2, actions"))
    await playing.wait(days=1, hours=23)
    await ben.does("action declare", kind="other", what="Talk", skill="Politics", dice="none")
    await playing.wait(hours=2)
    assert "Rule #1" in (await ben.does("me")).labels
    assert "no stand-in may" in (await ana.does("me")).text
    assert "Rule #2" in (await agrees(ana)).labels


async def test_an_import_checks_the_silence(playing):
    export, asked = await playing.gm.export(), {"asked_at": "2026-01-01T00:00:00Z"}
    table, elsewhere = export["campaign"]["table"], playing.guild.create_text_channel("elsewhere")
    for silence in (asked | {"chores": ["report"] * 2}, {"chores": ["report"]}, {}):
        table["silence"] = silence
        next(iter(table["chairs"].values()))["would_stand_in"] = None if silence else True
        assert (await playing.gm.imports(export, elsewhere)).refused
