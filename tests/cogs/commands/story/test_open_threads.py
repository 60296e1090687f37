"""Noting and settling the story's unfinished matters."""

from tests.harness.table import controls, read
from tests.service.privacy.test_privacy import erase
from timaeus_service.chronicle import open_threads


async def threads(person):
    return await person.finds("Open threads")


async def note(person, text, button="Note a thread"):
    return (await person.submits(await person.presses(await threads(person), button), text=text)).accepted()


async def settle_the_first(person, listed):
    menu = next(each for each in controls(listed.messages[-1]) if each.get("placeholder") == "Settle a thread…")
    return await person.chooses(listed, "Settle a thread…", menu["options"][0]["value"])


async def test_a_thread_is_noted_settled_and_opened_again(playing):
    await note(playing.ana, "Who salted the well?")
    listed = await note(playing.ana, "who salted the well?")
    assert listed.text.lower().count("salted") == 1
    settled = await settle_the_first(playing.ben, await threads(playing.ben))
    assert "No thread is open." in settled.text
    assert "Ben has since marked it as settled" in read(playing.post("Ana notes an open thread: Who salted the well?"))
    assert "settled already" in (await settle_the_first(playing.ana, listed)).text
    assert "Who salted the well? · since year 1" in (await playing.ben.presses(settled, "Leave it open after all")).text
    assert "Still open\n🧵 Who salted the well?" in (await playing.gm.does("gm briefing")).text
    assert b"Who salted the well?" in await playing.ben.downloads("chronicle book")
    await erase(playing.ana)
    assert b"salted" not in playing.on_disk()


async def test_a_secret_thread_is_the_gms_alone_and_takes_no_room_from_the_table(playing, monkeypatch):
    monkeypatch.setattr(open_threads, "MOST_OPEN", 1)
    listed = await note(playing.gm, "The steward is a spy.", "Note a secret thread")
    assert ("🔒 The steward is a spy." in listed.text, "Note a secret thread" in listed.labels) == (True, False)
    assert (await threads(playing.ana)).labels == ["Note a thread"]
    assert (await note(playing.ana, "The debt to Mu")).labels == ["Settle a thread…"]
    seen = [await playing.ana.does(each) for each in ("catchup", "log", "chronicle year")]
    assert "steward" not in str(([each.text for each in seen], await playing.ana.export(), playing.snapshot()[1]))


async def test_a_stake_is_a_thread_until_its_outcome_is_told(playing):
    await playing.gm.does("gm stake", text="The harbour\nwall")
    await playing.gm.ends_phase()
    while (await playing.phase())[1] != "turning-point":
        await playing.gm.ends_phase()
    assert "The harbour wall · at stake in year 1" in (await threads(playing.ana)).text
    await playing.gm.does("gm outcome", text="It holds.")
    assert "No thread is open." in (await threads(playing.ana)).text
