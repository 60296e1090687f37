"""Limits and pauses that are asked for without a name."""

import logging
import shutil

import pytest

from tests.harness.databases import contents
from tests.harness.table import open_table, read
from timaeus_service.table import anonymous_requests


async def presses(person, label):
    return await person.presses(await person.presses(await person.does("me"), "Limits and pause"), label)


async def rules_out(person, subject, label="Leave a subject out"):
    return await person.submits(await presses(person, label), subject=subject)


async def all_that_is_left(folder, caplog, asker):
    """Have someone ask for both, under a new name, and return all that anyone could look at afterwards."""
    async with open_table(folder) as table:
        await table.gm.does("campaign create", name="Marrow", game="drives")
        for player in (table.ana, table.ben):
            await player.does("campaign join")
        await table.gm.does("campaign start")
        await table.wait(hours=7)
        person, backend = getattr(table, asker), table.env.backend
        member = backend.guilds[table.guild.id].members[person.id]
        caplog.clear()
        member.nick = "A new name"
        (await rules_out(person, "spiders")).accepted()
        (await presses(person, "Ask for a pause")).accepted()
        member.nick = None
        left = {
            "log": [each.getMessage() for each in caplog.records if each.name.startswith("timaeus")],
            "database": contents(table.simulation.settings.database.url),
            "posts": [
                (read(each), table.pinged(each), each.reference, each.interaction_metadata) for each in table.messages()
            ],
            "undo": (await table.gm.tries("undo")).text,
        }
        async with table.env.bot.service.exports.for_host(1) as export:
            export.file.seek(0)
            left["the host's export"] = export.file.read()
        for name in ("gm", "ana", "ben"):
            reader = getattr(table, name)
            left[name] = [
                *[(await reader.does(each)).text for each in ("log", "catchup", "me", "campaign status")],
                *[await reader.downloads(each) for each in ("campaign export", "privacy export")],
            ]
        return left


async def test_nothing_that_is_kept_or_shown_depends_on_who_asked(tmp_path, caplog, migrated_sqlite):
    for package in ("timaeus_bot", "timaeus_cogs", "timaeus_service"):
        caplog.set_level(logging.DEBUG, package)
    found = []
    for asker in ("ana", "gm"):
        (folder := tmp_path / asker).mkdir()
        shutil.copy(migrated_sqlite, folder)
        found.append(await all_that_is_left(folder, caplog, asker))
    one, other = found
    assert b"spiders" in one["the host's export"]
    assert "Someone has asked for a pause" in str(one["posts"])
    (request_id, seat, command) = one["database"]["journal"][-1][2:5]
    assert (request_id, seat, command) == (None, None, "AskForPause")
    for what in one:
        assert one[what] == other[what], what


async def test_a_subject_leaves_no_time_behind_and_is_announced_by_the_clock(playing):
    journal, posts = playing.rows("select * from journal"), len(playing.messages())
    await rules_out(playing.ana, "Torture", "Keep one off stage")
    await rules_out(playing.ben, "spiders *all*")
    await rules_out(playing.ben, "Spiders *all*.", "Keep one off stage")
    assert (playing.rows("select * from journal"), len(playing.messages())) == (journal, posts)
    lists = "Left out of the story: spiders *all*\n🎭 Off stage: Torture"
    assert lists in (await playing.gm.does("me")).text
    assert lists in (await playing.ben.does("campaign setup")).text
    assert lists in (await playing.gm.does("gm briefing")).text
    await playing.wait(days=1)
    assert lists in read(playing.post("limits have been added to"))
    assert lists in (await playing.cleo.does("campaign join")).text


async def test_only_a_gm_takes_a_subject_off_and_everyone_is_called(playing):
    await rules_out(playing.ana, "spiders")
    assert (await playing.ana.presses(await playing.ana.does("me"), "Limits and pause")).labels[-1] == "Ask for a pause"
    card = await playing.gm.presses(await playing.gm.does("me"), "Limits and pause")
    mark = anonymous_requests.mark_of(anonymous_requests.RuledOut(subject="spiders"))
    await playing.gm.goes_ahead(await playing.gm.chooses(card, "Take a subject off the list…", mark))
    assert playing.pinged(playing.post("Greta has taken a subject off")) == {playing.ana.id, playing.ben.id}
    assert "spiders" not in str(playing.snapshot())


async def test_a_pause_stops_the_clock_and_no_undo_lifts_it_or_a_subject(playing):
    await playing.ana.does("task", what="Sing", skill="Dance")
    await rules_out(playing.ana, "spiders")
    await presses(playing.ben, "Ask for a pause")
    assert playing.pinged(playing.post("Someone has asked for a pause")) == {playing.gm.id}
    await playing.gm.presses(await playing.gm.does("undo"), "Undo")
    assert playing.posts("This is taken back")
    await playing.wait(days=3)
    assert "paused" in await playing.ana.is_refused("task", what="Sing", skill="Dance")
    assert "Only the GM" in await playing.ana.is_refused("campaign resume")
    await playing.gm.goes_ahead(await playing.gm.presses(await playing.gm.does("me"), "Resume play"))
    assert await playing.phase() == (1, "reflexive")
    assert "spiders" in (await playing.gm.presses(await playing.gm.does("me"), "Limits and pause")).text


async def test_a_gm_who_comes_back_from_being_away_does_not_lift_a_pause_that_was_asked_for(playing):
    await playing.gm.does("away")
    await presses(playing.ana, "Ask for a pause")
    await playing.gm.does("away", back=True)
    assert "Someone has asked for a pause" in (await playing.ben.does("me")).text


async def test_a_full_list_and_an_onlooker_are_refused(playing, monkeypatch):
    monkeypatch.setattr(anonymous_requests, "MOST_SUBJECTS", 1)
    await rules_out(playing.ana, "spiders", "Keep one off stage")
    assert "is full" in (await rules_out(playing.ana, "snakes")).text
    assert "Left out of the story: spiders" in (await rules_out(playing.ana, "spiders")).text
    await presses(playing.ana, "Ask for a pause")
    assert "no seat" in (await playing.cleo.presses(playing.post("asked for a pause"), "Limits and pause")).text


@pytest.mark.parametrize("subjects", [["x" * 61], ["two\nlines"], ["a", "a"], list("abcdefghijklmnopqrstuvwxyz")])
async def test_an_import_checks_the_list(playing, subjects):
    export = await playing.gm.export()
    export["campaign"]["table"]["ruled_out"] = [{"subject": each} for each in subjects]
    answer = await playing.gm.imports(export, playing.guild.create_text_channel("elsewhere"))
    assert answer.refused
    assert "rule" in answer.text


async def test_a_gm_in_quiet_hours_is_called_to_a_pause_as_soon_as_they_end(playing):
    hour = playing.env.now().hour
    await playing.gm.does("notify", quiet=f"{hour:02}:00-{(hour + 3) % 24:02}:00")
    await presses(playing.ana, "Ask for a pause")
    before = len(playing.messages())
    await playing.wait(hours=3, minutes=1)
    assert [playing.pinged(each) for each in playing.messages()[before:]] == [{playing.gm.id}]
