"""Sealed actions, the rolls of private scenes, and a turning point played by its buttons."""

import json

import pytest

from tests.harness.simulator.permissions import grant_optional
from tests.harness.table import controls, read

POISON = {"kind": "assassinate", "target": "Theron", "what": "Pour the hemlock", "skill": "Alchemy", "sealed": True}
DIG = {"kind": "other", "what": "Hide the hemlock", "skill": "Alchemy", "dice": "2d10", "pools": "❄️"}


async def known_to(table, person):
    """All that someone can find out by the usual ways, and that the play channel shows."""
    commands = ("me", "catchup", "log", "chronicle year", "campaign status")
    answers = [(await person.does(each)).text for each in commands]
    files = json.dumps(await person.export()), (await person.downloads("chronicle book")).decode()
    return "\n".join((*answers, *files, read(*table.messages())))


async def in_the_book(person):
    return "hemlock" in (await person.downloads("chronicle book")).decode()


async def take_the_first_dice(person, suggestion):
    return (await person.presses(suggestion, suggestion.labels[0])).accepted()


async def test_a_sealed_murder_by_the_buttons(playing, faces):
    table, gm, ana, ben = playing, playing.gm, playing.ana, playing.ben
    choice = await ana.presses(await ana.does("me"), "Act in secret")
    form = await ana.chooses(choice, "Hand in a sealed action…", "assassinate")
    await take_the_first_dice(
        ana, await ana.submits(form, target=["Theron"], story="I pour the hemlock.", skill=["Alchemy 20"])
    )
    assert table.pinged(table.post("Someone has handed in something sealed")) == {gm.id}
    assert table.pinged(table.post("Someone unseen strikes at Theron")) == {ben.id}
    await gm.submits(
        await gm.presses(await gm.presses(await gm.does("me"), "Rule #1"), "Modifiers, or another number"),
        difficulty="3",
    )
    threat = await ben.does("me")
    assert "Someone unseen would kill Theron" in threat.text
    (await ben.submits(await ben.presses(threat, "Resist #1"), story="I sniff the cup.", skill=["Music 26"])).accepted()
    await ben.does("dice set", task="2", dice="none")
    await gm.ends_phase()
    faces += [2] * 10
    await gm.ends_phase()
    assert table.posts("Theron is killed by someone unseen")
    seen = await known_to(table, ben)
    assert ("hemlock" in seen, "Ana handed in" in seen, "Someone did something in secret" in seen) == (
        False,
        False,
        True,
    )
    for person in (ana, gm):
        assert "hemlock — success" in (await person.does("me")).text
        assert "hemlock" in (await person.does("catchup")).text
    assert "Reveal a sealed action…" not in (await ben.does("me")).labels
    await table.close_year()
    assert "hemlock" not in await known_to(table, ben)
    await ana.goes_ahead(await ana.presses(await ana.does("log", roll="1"), "Reveal #1"))
    assert "Ione: I pour the hemlock" in read(table.post("Ana breaks the seal on #1"))
    assert "hemlock" in (await ben.does("chronicle year", year=1)).text
    assert await in_the_book(ben)


async def test_a_revealed_action_gets_its_card_and_no_undo_seals_it_again(playing):
    await playing.ana.does("action declare", **DIG | {"what": "Buy a dagger"}, sealed=True)
    assert "sealed action #1" in (await playing.ana.does("action declare", **DIG)).text
    await playing.gm.does("gm rule", task="1", difficulty=5)
    assert not playing.posts("hemlock")
    await playing.gm.goes_ahead(await playing.gm.chooses(await playing.gm.does("me"), "Reveal a sealed action…", "1"))
    assert "Ione · action #1" in read(playing.post("Hide the hemlock"))
    undo = await playing.gm.does("undo")
    await playing.gm.presses(undo, undo.labels[0])
    assert "Hide the hemlock — waiting for the GM's ruling" in (await playing.ben.does("campaign status")).text
    assert "dagger" not in await known_to(playing, playing.ben)


async def test_an_undo_does_not_say_who_had_acted_in_secret(playing):
    await playing.ana.does("action declare", **POISON)
    undo = await playing.gm.does("undo")
    await playing.gm.presses(undo, undo.labels[0])
    notice = playing.posts()[-1]
    assert ("Greta" in read(notice), "Ana" in read(notice), playing.pinged(notice)) == (True, False, set())


async def test_a_private_scene_keeps_its_rolls_and_the_end_reveals_only_what_was_sealed(writing):
    table, gm, ana, ben = writing, writing.gm, writing.ana, writing.ben
    await ana.does("scene open", title="The cellar", private=True)
    cellar = table.thread_named("The cellar")
    await ana.does("task", where=cellar, what="Pick the lock", skill="Dance")
    assert table.pinged(table.post("Pick the lock", cellar)) == {gm.id}
    assert "never asked for. No task is open now." in await ben.is_refused("dice set", task="1", dice="none")
    await gm.does("gm rule", task="1", difficulty=137)
    await ana.does("dice set", task="1", dice="2d10", pools="❄️")
    await gm.does("gm reveal", task="1")
    assert len(table.posts("too low", cellar) + table.posts("was 137", cellar)) == 2
    await gm.reacts(await ana.writes("The lock holds.", cellar), "🎲")
    await ana.does("action declare", where=cellar, **DIG, sealed=True)
    await gm.does("gm rule", task="2", difficulty=5)
    export = await gm.export()
    await table.close_year()
    assert "loved" not in read(table.post("Year 1 in summary")).lower()
    assert not await in_the_book(ben)
    await gm.does("world propose", motion="end-the-game")
    await gm.goes_ahead(await gm.presses(table.post("proposes"), "Carry it (GM)"))
    assert "Hide the hemlock" in read(table.post("every seal is broken"))
    assert await in_the_book(ben)
    seen = await known_to(table, ben)
    assert [word for word in ("Pick the lock", "lock holds", ": 137", "#1 ", str(cellar.id)) if word in seen] == []
    elsewhere = table.guild.create_text_channel("elsewhere")
    (await gm.imports(export, elsewhere)).accepted()
    assert ["hemlock" in (await each.does("campaign status", where=elsewhere)).text for each in (ana, ben)] == [
        True,
        False,
    ]


@pytest.mark.parametrize("threads", [True, False])
async def test_a_turning_point_by_its_buttons(playing, threads):
    table, gm, ana, ben = playing, playing.gm, playing.ana, playing.ben
    if threads:
        await grant_optional(table)
    await gm.submits(await gm.presses(await gm.does("me"), "Set a stake"), text="Does the gate hold?")
    await gm.ends_phase()
    await gm.ends_phase()
    scene = table.thread_named("The turning point of year 1") if threads else table.channel
    opening = table.post("This is at stake", scene)
    assert table.pinged(opening) == {ana.id, ben.id}
    form = await gm.presses(await gm.presses(opening, "My turn"), "Call for a roll")
    (await gm.submits(form, what="Hold the gate", difficulty="5", characters=["Theron"])).accepted()
    assert table.pinged(table.post("On offer to Theron", scene)) == {ben.id}
    turn = await ana.presses(opening, "My turn")
    assert "Roll: Hold the gate" not in turn.labels
    await take_the_first_dice(
        ana, await ana.submits(await ana.presses(turn, "Ask for a roll"), story="I wedge it.", skill=["Dance 20"])
    )
    await gm.rules(await gm.presses(await gm.does("me"), "Rule #1"), 5)
    await take_the_first_dice(
        ben, await ben.submits(await ben.presses(await ben.does("me"), "Roll: Hold the gate"), skill=["Music 26"])
    )
    assert (len(table.posts("→ total", scene)), len(table.posts("I wedge it", scene))) == (2, 2)
    assert bool(table.posts("→ total")) is not threads
    await gm.submits(await gm.presses(await gm.presses(opening, "My turn"), "Tell the outcome"), text="It holds.")
    for player in (ana, ben):
        (await player.presses(opening, "Ready")).accepted()
    assert (bool(table.posts("It holds.")), await table.phase()) == (True, (1, "aftermath"))


async def test_a_sealed_result_is_still_on_my_turn_once_its_year_has_closed(playing):
    await playing.ana.does("action declare", kind="other", what="Buy hemlock", skill="Alchemy", sealed=True)
    await playing.gm.does("gm rule", task="1", difficulty=0)
    await playing.close_year()
    assert "hemlock" not in await known_to(playing, playing.ben)
    turn = await playing.ana.does("me")
    assert "Buy hemlock — " in turn.text
    await playing.ana.goes_ahead(await playing.ana.chooses(turn, "Reveal a sealed action…", "1"))
    assert "hemlock" not in (await playing.ana.does("me")).text


async def test_a_sealed_preparation_after_an_open_one_hides_what_cannot_be_secret(playing):
    ana, plan = playing.ana, DIG | {"kind": "preparations", "dice": "1d10"}
    listed = await ana.chooses(await ana.does("me"), "Hand in your action…", "project")
    form = await ana.presses(listed, "Begin a project")
    (await ana.does("action declare", **plan | {"what": "Study the tides"})).accepted()
    (await ana.does("action declare", **plan, sealed=True)).accepted()
    shown = controls((await ana.does("me")).messages[-1])
    (menu,) = (each for each in shown if each.get("placeholder") == "Change your action…")
    page = await ana.submits(form, name="The Dam")
    offered = "project" in [each["value"] for each in menu["options"]], "Give this year to it" in page.labels
    assert offered == (False, False)
