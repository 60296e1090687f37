"""Notes that several people write, their earlier versions, and making one secret."""

import pytest

from tests.harness.table import controls
from tests.service.privacy.test_privacy import erase


async def shown(person, name="The well"):
    return await person.does("note show", name=name)


async def bring_back_the_last(person):
    note = await shown(person)
    newest = controls(note.messages[-1])[0]["options"][0]["value"]
    version = await person.chooses(note, "Read an earlier version…", newest)
    (await person.presses(version, "Bring this version back")).accepted()


async def test_anothers_note_is_shown_before_it_is_replaced_and_can_be_had_back(playing):
    await playing.gm.does("note write", name="The well", text="It leads to Mu.")
    question = await playing.ana.does("note write", name="the well", text="It is dry.")
    assert "It leads to Mu." in question.text
    assert "dry" not in (await shown(playing.ben)).text
    await playing.restart(minutes=1)
    (await playing.ana.presses(question, "Replace it")).accepted()
    assert "It is dry." in (await shown(playing.ben)).text
    await bring_back_the_last(playing.ben)
    assert "It leads to Mu." in (await shown(playing.ana)).text


async def test_a_note_that_changed_after_it_was_shown_is_shown_again(playing):
    await playing.gm.does("note write", name="The well", text="It leads to Mu.")
    form = await playing.ana.does("note write", name="The well")
    await playing.gm.does("note write", name="The well", text="It leads to Lemuria.")
    assert "It leads to Lemuria." in (await playing.ana.submits(form, text="It is dry.")).text
    assert "Lemuria" in (await shown(playing.ben)).text


async def test_an_erasure_takes_only_the_line_that_its_writer_added(playing):
    await playing.gm.does("note write", name="The well", text="It leads to Mu.")
    form = await playing.ana.does("note write", name="The well")
    (await playing.ana.submits(form, text="It leads to Mu.\nOleanders grow around it.")).accepted()
    await erase(playing.ana)
    assert "It leads to Mu.\n[erased]" in (await shown(playing.ben)).text
    assert b"leanders" not in playing.on_disk()


async def test_removing_deletes_ones_own_words_and_keeps_the_others(playing):
    await playing.gm.does("note write", name="The well", text="It leads to Mu.")
    question = await playing.ana.does("note write", name="The well", text="Oleanders grow around it.")
    await playing.ana.presses(question, "Add mine to it")
    await playing.ana.confirms("note remove", name="The well")
    assert b"leanders" not in playing.on_disk()
    note = await shown(playing.ben)
    assert ("It leads to Mu." in note.text, controls(note.messages[-1])) == (True, [])


async def test_a_note_that_the_gm_removes_is_out_of_view_until_it_is_brought_back(playing):
    await playing.ana.does("note write", name="The well", text="It leads to Mu.")
    await playing.gm.does("note remove", name="The well")
    assert b"leads to Mu" not in await playing.ben.downloads("campaign export")
    await bring_back_the_last(playing.gm)
    assert "It leads to Mu." in (await shown(playing.ben)).text


async def test_an_open_note_becomes_secret_and_is_marked_and_removed_by_name(playing):
    gm, ana = playing.gm, playing.ana
    await gm.does("note write", name="Traitor", text="It is Theron.")
    await gm.does("note write", name="Traitor", text="It is Theron, for gold.", secret=True)
    assert "no note" in await ana.is_refused("note show", name="Traitor")
    assert b"It is Theron" not in await ana.downloads("campaign export") + await gm.downloads("chronicle book")
    assert "Traitor 🔒" in (await gm.does("note show")).text
    assert "Traitor 🔒" in (await gm.does("chronicle search", words="gold")).text
    await gm.confirms("note remove", name="Traitor")
    assert "none yet" in (await gm.does("note show")).text


async def test_notes_are_suggested_when_play_is_in_a_private_thread(server):
    talk, server.channel = server.channel, server.thread(private=True)
    await server.gm.does("campaign create", name="Hidden", game="drives")
    await server.gm.does("campaign bind", purpose="talk", channel=talk)
    await server.gm.does("note write", name="The well", text="It leads to Mu.")
    offered = [await each.suggestions("note show", "name", where=talk) for each in (server.gm, server.ana)]
    assert offered == [["The well"], []]


@pytest.mark.parametrize("leaver", ["ana", "ben"])
async def test_a_replacement_is_all_its_writers_whatever_words_it_shares(playing, leaver):
    texts = {
        "ana": "The well of Poseidonis stands at the mouth of the harbour.",
        "ben": "Smugglers meet at the well of Poseidonis, at the mouth of the river.",
    }
    await playing.ana.does("note write", name="The well", text=texts["ana"])
    await playing.ben.presses(await playing.ben.does("note write", name="The well", text=texts["ben"]), "Replace it")
    await erase(getattr(playing, leaver))
    del texts[leaver]
    assert texts.popitem()[1] in (await shown(playing.gm)).text


@pytest.mark.parametrize("replaced", [False, True])
async def test_a_writer_can_delete_their_words_from_a_note_that_was_removed_or_replaced(playing, replaced):
    await playing.ana.does("note write", name="The well", text="Oleanders grow around it.")
    if replaced:
        await playing.ben.presses(await playing.ben.does("note write", name="The well", text="Dry."), "Replace it")
    else:
        await playing.gm.does("note remove", name="The well")
    await playing.ana.confirms("note remove", name="The well")
    assert b"leanders" not in playing.on_disk()
