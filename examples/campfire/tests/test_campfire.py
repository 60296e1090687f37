"""Campfire played on a bare table, and then through the real bot on a simulated Discord."""

import json
from datetime import timedelta

import pytest
from rich.console import Console

from timaeus_bot import Settings
from timaeus_bot.simulation.demo.stage import ScriptError, Stage
from timaeus_bot.simulation.simulator import simulate
from timaeus_campfire.rules import CAMPFIRE, TellTale
from timaeus_rules import Refusal, Table

OWL = "An owl once lent me a map of the moon."
FOX = "That map was drawn by a fox."


def test_tales_feed_the_fire_until_the_cold_wins():
    table = Table(CAMPFIRE, state=CAMPFIRE.new(logs=1))
    gm, ana = table.seat("Greta", gm=True), table.seat("Ana")
    table.play(gm, CAMPFIRE.start)
    table.play(ana, TellTale(OWL), faces=[5])
    assert table.view().logs == 3
    with pytest.raises(Refusal, match="told your tale"):
        table.play(ana, TellTale(FOX))
    table.play(None, CAMPFIRE.on_deadline)
    assert table.view().logs == 2
    table.play(None, CAMPFIRE.on_deadline)
    assert table.window is None


@pytest.fixture
async def simulation(tmp_path):
    async with simulate(Settings(database={"url": f"sqlite:///{tmp_path / 'campfire.db'}"})) as simulation:
        yield simulation


@pytest.fixture
async def stage(simulation):
    """The first night, in which Ana has told her tale and Ben has not."""
    stage = Stage(simulation, Console(quiet=True))
    await stage.person("Greta", organiser=True).does("campaign create", name="The Long Road", game="campfire", logs=4)
    gm, ana, ben = people(stage)
    for player in (ana, ben):
        await player.presses(stage.card("The Long Road"), "Join")
    await gm.presses(await gm.does("me"), "Start play")
    form = await ana.member.click(await ana.does("me"), label="Tell a tale")
    await ana.member.submit_modal(form, {"text": OWL})
    return stage


def people(stage):
    return map(stage.person, ("Greta", "Ana", "Ben"))


def board(stage):
    return stage.card("📌").embeds[0].description


async def download(person, command, **options):
    return await (await person.does(command, **options)).attachments[0].read()


async def test_the_board_my_turn_and_the_deadline(simulation, stage):
    _, ana, ben = people(stage)
    assert OWL in stage.card("Ana's tale").embeds[0].description
    assert "Waiting for Ben." in board(stage)
    assert "Tell a tale" in await ben.reads("me")
    assert "Tell a tale" not in await ana.reads("me")
    await simulation.stop()
    await simulation.start()
    await simulation.skip(timedelta(days=3))
    assert "Night 2" in board(stage)
    assert "Waiting for Ana and Ben." in board(stage)


async def test_a_night_ends_when_all_are_ready(stage):
    _, ana, ben = people(stage)
    await ben.does("tale", text=FOX)
    for player in (ana, ben):
        assert "Night 1" in board(stage)
        await player.presses(await player.does("me"), "Ready")
    assert "Night 2" in board(stage)


async def test_the_log_catching_up_and_undo(stage):
    gm, ana, ben = people(stage)
    assert "Ana told a tale" in await ben.reads("log")
    story_so_far = await ben.does("catchup")
    assert "Greta, Ana and Ben" in story_so_far.embeds[0].description
    assert OWL in (await ben.presses(story_so_far, "Event by event")).embeds[0].description
    await gm.presses(await gm.does("undo"), "Undo")
    assert "Undone" in stage.card("Ana's tale").embeds[0].description
    assert "The fire has 4 logs" in await ana.reads("me")


async def test_the_rules_and_the_other_shared_commands(stage):
    gm, ana, _ = people(stage)
    assert "burns one log" in await ana.reads("rules", topic="nights")
    assert "travellers around a fire" in await ana.reads("help")
    assert "tell tonight's tale" in await ana.reads("help", about="tales")
    more = await ana.presses(await ana.does("me"), "More")
    assert "</tale:" in (await ana.member.select(more, ["Campfire"])).followups[0].content
    assert "Greta** (GM)" in await ana.reads("campaign status")
    assert "timezone" in await gm.reads("campaign settings")
    with pytest.raises(ScriptError, match="this table plays Campfire"):
        await ana.does("drives sheet")
    with pytest.raises(ScriptError, match="has no logs"):
        await gm.does("campaign create", name="Another", game="drives", logs=3)


async def test_export_and_import(stage):
    gm, ana, ben = people(stage)
    export = json.loads(await download(gm, "campaign export"))
    await gm.does("campaign archive")
    export["campaign"]["state"]["cold"] = 9
    with pytest.raises(ScriptError, match="cold"):
        await gm.does("campaign import", file=("road.json", json.dumps(export).encode()))
    export["campaign"]["state"]["cold"] = 1
    await gm.does("campaign import", file=("road.json", json.dumps(export).encode()))
    await ben.does("tale", text=FOX)
    with pytest.raises(ScriptError, match="told your tale"):
        await ana.does("tale", text=OWL)


async def test_the_book_and_erasure(stage):
    gm, ana, ben = people(stage)
    book = (await download(ben, "chronicle book")).decode()
    assert OWL in book
    assert "Night 1" in book
    await ana.presses(await ana.does("privacy erase"), "Erase my data")
    for command in ("chronicle book", "campaign export"):
        assert OWL not in (await download(gm, command)).decode()


async def test_the_set_up_works_with_the_defaults(stage):
    gm = stage.person("Greta")
    form = await gm.member.click(await gm.does("me"), label="Set up")
    answers = {"months": ["3 months"], "posting": "About once a week", "timezone": "Paris"}
    await gm.presses((await gm.member.submit_modal(form, answers)).response, "Accept")
    assert "3 months" in stage.card("Greta sets up").embeds[0].description
