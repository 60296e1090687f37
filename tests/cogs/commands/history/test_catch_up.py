"""Catching up, the log's words, and the preview of an undo."""

import inspect
import re
from pathlib import Path

import timaeus_service
from tests.cogs.games.cities.test_flows import squad  # noqa: F401
from tests.cogs.games.drives.test_flows import party  # noqa: F401
from tests.harness.table import read, text_of
from timaeus_cogs.commands.history import catch_up
from timaeus_cogs.commands.history.log_lines import DEEDS
from timaeus_cogs.plugins.registry import installed
from timaeus_cogs.wording.event_sentences import brief
from timaeus_rules.core.events import Event
from timaeus_rules.core.game import Command
from timaeus_service.core.table_command import TableCommand
from timaeus_service.history import catch_up as stored


def kinds_of(base):
    for kind in base.__subclasses__():
        if kind.__module__.startswith("timaeus_"):
            yield kind
            yield from kinds_of(kind)


def test_every_event_has_its_sentence_or_is_left_out_on_purpose():
    stored_kinds = {kind for kind in kinds_of(Event) if "kind" in vars(kind)}
    assert len(stored_kinds) > 100
    missing = sorted(kind.kind for kind in stored_kinds if brief.dispatch(kind) is brief.dispatch(Event))
    assert not missing, (
        "Register a brief for each in the event_sentences.py of its game's wording, or pass it to leave_out."
    )


def test_every_name_in_the_journal_has_its_words():
    kinds = {kind for base in (Command, TableCommand) for kind in kinds_of(base) if not inspect.isabstract(kind)}
    for key, plugin in installed().items():
        kinds -= (own := {kind for kind in kinds if key in kind.__module__.split(".")})
        missing = {kind.journal_name for kind in own} - plugin.guide.deeds.keys() - DEEDS.keys()
        assert own
        assert not missing, "Add a line for each to the log_lines.py of the game's wording."
    names = {kind.journal_name for kind in kinds}
    for file in Path(timaeus_service.__file__).parent.rglob("*.py"):
        names |= set(re.findall(r'(?:\.record\(\w+,|^COMMAND =|^REACT =) "(\w+)"', file.read_text(), re.MULTILINE))
    assert {"Join", "Deadline", "React", "Erase", "Undo"} <= names
    names -= {"GiveDice", "React"} & installed()["atlantis"].guide.deeds.keys()  # Its own service records these.
    assert not sorted(names - DEEDS.keys()), "Add a line for each to commands/history/log_lines.py."


def sections(answer):
    """Return what happened to the reader, and the story."""
    before, _, story = answer.text.partition("The story\n")
    return before.partition("What happened to you\n")[2], story


async def test_two_weeks_away_and_one_tap_still_give_the_two_weeks(playing, faces, monkeypatch):
    gm, ana, ben = playing.gm, playing.ana, playing.ben
    await ana.does("action declare", kind="other", what="Dam the sea", skill="History", dice="3d10", pools="❄️")
    await playing.wait(hours=7)
    await ben.does("action declare", kind="other", what="Rouse @everyone", skill="Politics", dice="none")
    await ben.does("award", player=ana, dice=2)
    await gm.does("gm rule", task="1", difficulty=3)
    await gm.does("gm rule", task="2", difficulty=137)
    await gm.does("gm set", subject="Ione", fact="age", to="140")
    faces += [10, 10, 9]
    await playing.close_year()
    await gm.does("campaign pause")
    await playing.wait(days=14)
    await gm.does("campaign resume")
    await ana.does("say", text="I am back.")

    recap = await ana.does("catchup")
    own, story = sections(recap)
    assert "Ione did not succeed in action #1: “Dam the sea”." in own
    assert re.search(r"Dam the sea.*29", own)
    assert "You were awarded 2 dice by Ben." in own
    assert own.count("Ione's life is forfeit") == 1
    assert "Theron did not succeed in action #2: “Rouse @everyone”." in story
    assert f"Year 1 came to its close. [Read](<https://discord.com/channels/{playing.guild.id}/" in story
    assert f"/{playing.post('Year 1 in summary').id}>)" in text_of(*recap.messages)
    assert [each for each in ("harbour", "137 ", "I am back", "Ione") if each in story] == []
    await playing.wait(hours=1)
    assert sections(await ana.does("catchup")) == (own, story)
    assert "The harbour freezes" in (await ana.presses(recap, "From my visit before")).text
    assert "Dam the sea" in sections(await ben.does("catchup"))[1]

    monkeypatch.setattr(catch_up, "MOST_LINES", 1)
    first = await ana.does("catchup")
    assert ("forfeit" in first.text, "Dam the sea" in first.text, "happened to you." in first.text) == (
        True,
        False,
        True,
    )
    assert "is forfeit." not in sections(await ana.presses(first, "Tell me more"))[0]
    assert "the oldest of it is left out" not in first.text
    monkeypatch.setattr(stored, "MOST_RECORDS", 3)
    assert "the oldest of it is left out" in (await ana.does("catchup")).text


async def test_an_undo_says_where_it_lands_and_a_second_says_that_it_goes_forward(playing):
    gm = playing.gm
    await playing.close_year()
    await gm.confirms("gm set", subject="Ione", fact="life", to="dead")
    log = (await playing.ben.does("log")).text
    assert "Greta corrected a fact of the game." in log
    assert "entered the story" not in log.partition("Ben added a motivation.")[2].partition("Ben made a")[0]
    assert "Ione dies, aged" in sections(await playing.ana.does("catchup"))[0]

    before = playing.snapshot()
    back = await gm.does("undo", steps=2)
    assert playing.snapshot() == before
    assert "The game will stand at Year 1, reflexive rolls. It is now at Year 2, vignette." in back.text
    assert "Ione will be in the story again.\nThe players will have Ione and Theron." in back.text
    assert "forward" not in back.text
    assert "The game stands at Year 1, reflexive rolls." in (await gm.presses(back, "Undo")).text

    forward = await gm.does("undo")
    assert "This goes forward, and not back." in forward.text
    assert "The game will stand at Year 2, vignette." in forward.text
    assert "Ione will no longer be in the story." in forward.text
    assert ("taken back," in forward.text, "brought back," in forward.text) == (False, True)
    await gm.presses(forward, "Go forward")
    assert "This stands again:\n↪️ Greta closed the year." in read(playing.posts("Greta undoes")[-1])

    third = await gm.does("undo")
    assert ("forward" in third.text, "will stand at Year 1" in third.text) == (False, True)
    assert "will stand at the set-up, before year 1." in (await gm.does("undo", steps=5)).text


async def test_a_standing_order_that_did_not_run_and_a_task_that_lapsed_say_why(playing):
    ana = playing.ana
    order = {"kind": "other", "what": "Guard", "skill": "History", "cap": 3, "pools": "year", "guess": 5}
    await ana.confirms("orders action", **order)
    await ana.does("task", what="Dance", skill="Dance")
    await playing.gm.does("gm rule", task="1", difficulty=5)
    await playing.wait(hours=7)
    await playing.close_year()
    own, story = sections(await ana.does("catchup"))
    assert "Ione's task #1 lapsed without a roll: “Dance”." in own
    assert own.count("Ione's standing order cannot run: the pools that it draws on are empty.") == 1
    assert "standing order" not in story + (await playing.ben.does("catchup")).text
    await playing.ben.does("notify", direct=True)
    await playing.close_year()
    assert "no longer waited for" in sections(await playing.ben.does("catchup"))[0]


async def test_a_threat_comes_first_with_its_button(playing):
    await playing.ben.does("action declare", kind="assassinate", target="Ione", what="Poison", skill="Politics")
    recap = await playing.ana.does("catchup")
    assert re.match(r"Catching up\nWhat threatens you now\n.*Theron would kill Ione", recap.text)
    assert recap.labels[0].startswith("Resist")


async def test_drives_tells_of_harm_and_of_a_check_rolled_in_silence(party, faces):  # noqa: F811
    await party.wait(days=1)
    await party.gm.does("drives harm", character="Wren", amount=2, what="A dart")
    await party.gm.does("drives call", what="Duck", uses="Perception")
    faces += [6, 1]
    await party.wait(days=3)
    own, story = sections(await party.ana.does("catchup"))
    assert re.search(r"Wren (lost|took) 2 .*A dart", own)
    assert re.search(r"Wren failed in check #1: “Duck”\. It was rolled for you.* rolled 6 and missed\.", own)
    assert ("Osric succeeded in check #2" in story, "rolled for you" in story) == (True, False)


async def test_cities_tells_a_player_their_own_secrets_and_their_fate(squad):  # noqa: F811
    gm, ana = squad.gm, squad.ana
    await gm.does("cities downtime")
    await ana.does("cities shift", direction="down")
    gone = await ana.submits(await ana.tries("cities exit"), words="She walks into the snow.")
    (await ana.goes_ahead(gone) if gone.asks_first else gone).accepted()
    own, _ = sections(await ana.does("catchup"))
    assert ("Your Loyalty went from 9 to 8." in own, "Odile has left the war." in own) == (True, True)
    assert [each for each in (gm, squad.ben) if "Loyalty" in (await each.does("catchup")).text] == []
    assert "Odile will be in the story again." in (await gm.does("undo")).text
