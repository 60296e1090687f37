"""Drives and Traits through the real cogs."""

import io
import json
from unittest import mock

import pytest
from rich.console import Console

from tests.cogs.commands.story.test_chronicle import opened
from tests.harness.openings import prepared
from tests.harness.table import labels, read
from tests.rules.drives.company import OSRIC, WREN
from timaeus_bot.simulation.demo import drives as demo
from timaeus_bot.simulation.demo.stage import Stage
from timaeus_cogs.games.drives.wording.rulebook import OTHER_NAMES
from timaeus_cogs.wording.posts import word
from timaeus_rules.core.events import Event
from timaeus_rules.drives import events
from timaeus_service.core import unit_of_work


def typed(sheet):
    return {"class" if name == "calling" else name: text for name, text in sheet.items()}


@prepared
async def party(server):
    """In chapter 1. Ana plays Wren, with 5 HP, and Ben plays Osric."""
    await server.gm.does("campaign create", name="Marrow", game="drives")
    for player, sheet, face in ((server.ana, WREN, 5), (server.ben, OSRIC, 3)):
        await player.does("campaign join")
        with mock.patch.object(unit_of_work, "roll_die", return_value=face):
            await player.does("drives character", **typed(sheet))
    await server.gm.does("campaign start")


async def test_a_new_player_is_guided(server):
    gm, ana = server.gm, server.ana
    await gm.does("campaign create", name="Marrow", game="drives")
    form = await ana.presses(await ana.presses(server.post("Marrow"), "Join"), "Make a character")
    refusal = await ana.submits(form, **WREN | {"traits": "Locks 4"})
    assert "Add 16 points" in refusal.text
    made = await ana.submits(await ana.presses(refusal, "Correct it"), traits=WREN["traits"])
    redo = await ana.presses(made, "Redo the sheet")
    (await ana.submits(redo, name="*Wren* @everyone")).accepted()
    assert "*Wren* @everyone" in read(server.post("joins the story"))
    (await ana.submits(await ana.presses(made, "Add a description"), description="Small.")).accepted()
    assert "Small." in (await ana.does("drives sheet")).text
    rules = await ana.presses(await ana.does("me"), "Rules")
    for topic in OTHER_NAMES:
        assert len((await ana.chooses(rules, "Read about…", topic)).accepted().text) < 900
    await gm.does("campaign start")
    assert (await ana.presses(made, "Redo the sheet")).refused

    await server.ben.does("campaign join")
    form = await server.ben.tries("drives character", name="Osric", level=2)
    await server.ben.submits(form, **OSRIC | {"traits": OSRIC["traits"] + ", Maps 1"})
    card = server.post("asks to join at level 2")
    assert (await server.ben.presses(card, "Approve (GM)")).refused
    (await gm.presses(card, "Approve (GM)")).accepted()
    assert [(each["level"], each["xp"]) for each in (await server.overview())["characters"]] == [(1, 0), (2, 0)]

    group = server.env.bot.tree.get_command("drives")
    parts = [group, *group.commands, *(option for each in group.commands for option in each.parameters)]
    assert sum(len(each.name) + len(each.description) for each in parts) < 7500


async def test_odds_come_first_and_a_claim_can_be_struck(party, faces):
    ana, gm = party.ana, party.gm
    form = await ana.presses(party.board(), "Make a check")
    assert "luck" not in form.fields
    odds = await ana.submits(form, what="Climb", uses=["Body 2", "Climbing 3"])
    assert "success 16.7% · partial 50.0% · failure 33.3%" in odds.text
    again = await ana.presses(odds, "Change")
    assert again.fields["uses"] == ["Body 2", "Climbing 3"]
    odds = await ana.submits(again, against=["Vertigo 3"])
    await party.restart()
    faces.extend((2, 5, 1))
    assert "Failure" in (await ana.presses(odds, "Roll")).text
    assert (await ana.presses(odds, "Roll")).refused
    assert "2 luck" in read(party.board())
    assert await gm.suggestions("drives strike", "trait", "ver", check="#1") == ["Vertigo"]
    await gm.does("drives strike", check="1", trait="Vertigo")
    assert "Partial success" in read(party.post("#1 Wren"))
    assert (await party.overview())["rolls"][0]["verdict"] == "partial"
    assert "struck out" in (await ana.does("log", roll="1")).text
    assert "Your 4 dice" in (await ana.does("luck")).text
    await gm.presses(await gm.does("undo", steps=2), "Undo")
    assert "#1 Wren: 2, 5, 1" in read(party.post("Void"))
    assert await ana.suggestions("drives check", "uses", "Body, cl") == ["Body, Climbing"]


async def test_a_call_is_answered_with_one_button_or_by_the_deadline(party):
    ana, ben, gm = party.ana, party.ben, party.gm
    await gm.does("drives set", character="Wren", what="luck", to=3)
    await gm.submits(await gm.presses(await gm.does("me"), "Call for a check"), what="Hold on", uses="Body")
    card = party.post("calls for a check")
    assert party.pinged(card) == {ana.id, ben.id}
    assert (await party.cleo.presses(card, "Roll")).refused
    (await ben.presses(card, "Roll")).accepted()
    assert "already" in (await ben.presses(card, "Roll")).text
    odds = await ana.submits(await ana.presses(card, "Add traits or luck"), uses=["Rope 2"], luck="1")
    (await ana.presses(odds, "Roll")).accepted()
    assert (party.pinged(party.post("#2 Wren")), labels(party.post("calls for a check"))) == ({gm.id}, [])

    await gm.does("drives call", what="Duck", uses="Perception", characters="Wren")
    await party.wait(hours=30)
    await gm.does("drives call", what="Jump", uses="Body", characters="Ana")
    assert (await ana.does("me")).labels[:3] == ["Roll (1)", "Add traits or luck (1)", "Roll (2)"]
    await party.wait(hours=47)
    assert await party.phase() == (1, "checks")
    await party.wait(hours=2)
    overview = await party.overview()
    assert (overview["phase"], len(overview["rolls"]), overview["characters"][0]["luck"]) == ("play", 4, 2)
    assert "Duck" in (await ana.does("catchup")).text

    await gm.does("drives call", what="Run", uses="Body")
    await ana.presses(await ana.does("ready"), "Ready anyway")
    assert "Free play" in (await ben.presses(await ben.does("ready"), "Ready anyway")).text
    await gm.does("deadline set", when="1h")
    await party.wait(hours=2)
    assert party.post("this scene is up")


@pytest.mark.parametrize(("cast", "called"), [("Ana", ["ana"]), ("Cleo", ["ana", "ben"])])
async def test_a_call_in_a_scene_is_for_its_cast_unless_they_have_no_character(party, cast, called):
    await party.cleo.does("campaign join")
    await party.gm.does("scene open", title="On the wall", cast=cast)
    await party.gm.does("drives call", what="Hold on", uses="Body")
    assert party.pinged(party.post("calls for a check")) == {getattr(party, each).id for each in called}


async def test_a_secret_roll_leaves_no_trace(party):
    ana, gm = party.ana, party.gm

    async def seen():
        answers = [(await ana.does(each)).text for each in ("log", "luck", "catchup", "me", "campaign status")]
        return answers, await ana.is_refused("log", roll="1"), json.dumps(await ana.export()), party.snapshot()[1]

    before = await seen()
    secret = await gm.does("drives secret", character="Wren", uses="Perception", against="Greed", what="Spot the spy")
    await gm.does("drives toss", thing="coin", secret=True)
    await gm.chooses(await gm.does("drives hooks"), "Note a drive as brought in…", f"{await wrens_id(gm)}-0")
    assert await seen() == before
    assert "Spot the spy" in secret.text
    assert "Spot the spy" in (await gm.does("log")).text
    assert "Only the GM" in await ana.is_refused("drives hooks")
    await ana.does("drives check", uses="Body")
    assert [each["number"] for each in (await party.overview())["rolls"]] == [None, 1]
    await gm.presses(await gm.does("undo", steps=3), "Undo")
    assert "secret" not in read(*party.messages()) + json.dumps((await ana.export())["history"])


async def wrens_id(gm):
    return next(iter((await gm.export())["campaign"]["state"]["characters"]))


async def test_harm_growth_and_a_new_chapter(party, faces):
    ana, gm = party.ana, party.gm
    await gm.does("drives harm", character="Wren", amount=7)
    assert "0/5 HP, down" in read(party.board())
    await gm.does("drives xp", player=ana, amount=50, training=True)
    card = party.post("reaches level 2")
    (await gm.presses(card, "Training is done (GM)")).accepted()
    card = party.post("finished training")
    assert (await party.ben.presses(card, "Spend a trait point")).refused
    await ana.goes_ahead(await ana.submits(await ana.presses(card, "Spend a trait point"), trait=["Rope"]))
    assert (await party.overview())["characters"][0]["traits"]["Rope"] == 3

    await gm.does("campaign set", setting="harm", value="save")
    await gm.does("drives harm", character="Wren", attribute="Body", what="Poison")
    faces.append(6)
    await ana.presses(party.post("calls for a save"), "Roll")
    card = party.post("Wren's save")
    assert (await ana.presses(card, "Name the effect (GM)")).refused
    await gm.submits(await gm.presses(card, "Name the effect (GM)"), effect="Fever")
    assert "named already" in (await gm.presses(card, "Name the effect (GM)")).text
    await gm.submits(await gm.presses(await gm.does("me"), "New chapter"), title="The ringer")
    assert party.messages()[-1].id == party.board().id
    assert all(each in read(party.board()) for each in ("chapter 2", "Fever"))
    await ana.confirms("drives retire", character="Wren")
    assert "no character yet" in read(party.board())


async def test_the_demo(server):
    out = io.StringIO()
    await demo.play(Stage(server.simulation, Console(file=out, width=100)))
    assert "Wren reaches level 3" in out.getvalue()


def test_every_event_has_its_words():
    kinds = [each for each in vars(events).values() if getattr(each, "kind", "").startswith("drives.")]
    assert [each for each in kinds if each.venues and word.dispatch(each) is word.dispatch(Event)] == []


async def test_an_undo_names_every_roll_that_it_voids_and_leaves_no_live_button(party, faces):
    await party.gm.does("drives chapter", title="Two", text="Rain.")
    entry = await opened(party.gm, await party.gm.does("chronicle year"), "Two")
    faces += [6]
    await party.gm.does("drives toss", thing="d20")
    await party.gm.submits(await party.gm.presses(entry, "Edit (GM)"), text="Snow.")
    preview = await party.gm.does("undo")
    assert "d20: 6" in preview.text
    await party.gm.presses(preview, "Undo")
    assert "no longer in the chronicle" in (await party.gm.presses(entry, "Take it out")).text


async def test_the_gm_plays_to_the_end_by_buttons(party):
    gm = party.gm

    async def sends(label, **values):
        return await gm.submits(await gm.presses(await gm.does("me"), label), **values)

    turn = await gm.does("me")
    assert ("Nothing waits" in turn.text, turn.labels[0], "Heal someone" in turn.labels) == (
        False,
        "Call for a check",
        False,
    )
    assert "1/5 HP" in (await sends("Deal harm", character=["Wren"], amount="4")).text
    await sends("Deal harm", character=["Wren"], amount="32")
    assert party.pinged(party.post("Wren takes 32 damage, and goes from 1 HP to 0 of 5")) == {party.ana.id}
    assert "Wren is down" in (await party.ana.does("me")).text
    assert "5/5 HP" in (await sends("Heal someone")).text
    assert "25/50 XP" in (await sends("Give experience", character=["Osric"], amount="25")).text
    await gm.goes_ahead(await sends("End the story", text="They row home."))
    ending = await gm.presses(party.post("They row home."), "My turn")
    assert b"They row home" in await (await gm.presses(ending, "Get the book")).messages[0].attachments[0].read()
    assert "Archived" in (await gm.presses(ending, "Archive the campaign")).text
