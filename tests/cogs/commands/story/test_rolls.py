"""`/roll`, and telling what came of a roll."""

from tests.cogs.games.drives.test_flows import party  # noqa: F401
from tests.harness.table import labels, read


async def book(person):
    return (await person.downloads("chronicle book")).decode()


async def test_a_plain_roll_is_posted_where_it_is_asked_and_is_in_the_book(playing, faces):
    dice, thread = await playing.dice(playing.ana), playing.thread()
    faces.extend((3, 4, 2, 57))
    assert (await playing.ana.does("roll", dice="2d6 - d4 + 1", note="Rain?")).text.startswith("You roll 6.")
    assert read(playing.post("🎲")) == "🎲 Ana rolls 2d6-1d4+1: Rain?\n3 + 4 − 2 + 1 = 6"
    await playing.ben.does("roll", where=thread, dice="d%")
    assert read(playing.post("🎲", thread)) == "🎲 Ben rolls 1d100.\n57"
    await playing.ben.does("roll", dice="200d1000-1000", note="_" * 300)
    assert "like d20" in await playing.ana.is_refused("roll", dice="1d6x10")
    assert "no seat" in await playing.cleo.is_refused("roll", dice="d6")
    assert await playing.dice(playing.ana) == dice
    text = await book(playing.ana)
    assert text.index("harbour freezes") < text.index("It comes to 6.") < text.index("Ben rolls 1d100")


async def test_a_plain_roll_in_a_narrower_place_asks_first(playing):
    thread = playing.thread(private=True)
    await playing.gm.confirms("roll", where=thread, dice="d20")
    assert (len(playing.posts("🎲", thread)), playing.posts("🎲")) == (1, [])


async def test_what_happened_is_told_in_a_form_and_follows_its_roll(party):  # noqa: F811
    await party.ana.does("drives check", uses="Body", what="Leap the gap")
    await party.gm.does("drives chapter", text="Morning comes.")
    await party.ben.does("drives check", uses="Body", what="Row hard")
    card = party.post("Leap the gap")
    for person, text in ((party.ana, "She lands badly."), (party.gm, "A tile falls.")):
        (await person.submits(await person.presses(card, "Tell what happened"), text=text)).accepted()
    assert "Wren" in read(party.post("She lands badly."))
    assert (await party.cleo.presses(card, "Tell what happened")).refused
    text = await book(party.ben)
    places = [text.index(each) for each in ("Leap the gap", "She lands badly", "A tile falls", "Morning comes")]
    assert places == sorted(places)

    form = await party.ben.presses(party.post("Row hard"), "Tell what happened")
    await party.gm.presses(await party.gm.does("undo"), "Undo")
    assert "no longer part of the story" in (await party.ben.submits(form, text="Too late.")).text
    assert labels(party.post("Undone.")) == []


async def test_a_private_roll_is_told_of_in_private(party):  # noqa: F811
    await party.keep_posts()
    await party.gm.does("campaign set", setting="story", value="chosen")
    await party.ana.does("scene open", title="The cellar", private=True)
    await party.ana.does("drives check", where=(thread := party.thread_named("The cellar")), uses="Locks")
    form = await party.ana.presses(party.post("🔒 Wren", thread), "Tell what happened")
    (await party.ana.submits(form, text="The lock gives.")).accepted()
    assert party.posts("The lock gives.", thread)
    assert "The lock gives" not in str(await party.ben.export()) + read(*party.messages())


async def test_only_a_task_that_was_rolled_invites_a_telling(writing):
    for what in ("Mend the wall", "Wave"):
        await writing.ana.does("task", what=what, skill="Engineering", dice="2d10", pools="Stop the ice")
    await writing.gm.does("gm rule", task="1", difficulty=10)
    await writing.ana.does("withdraw", task="2")
    (invited,) = writing.posts("can just write it here")
    assert ("Mend the wall" in read(invited), labels(invited)) == (True, [])


async def test_in_the_book_a_telling_follows_the_roll_of_a_task_that_had_waited(playing):
    await playing.ana.does("task", what="Mend the wall", skill="Engineering", dice="2d10", pools="Stop the ice")
    await playing.ben.does("say", text="Meanwhile.")
    await playing.gm.does("gm rule", task="1", difficulty=10)
    await playing.ben.does("say", text="Afterwards.")
    form = await playing.ana.presses(playing.post("task #1"), "Tell what happened")
    (await playing.ana.submits(form, text="The mortar holds.")).accepted()
    text = await book(playing.ben)
    places = [text.index(each) for each in ("Meanwhile.", "Mend the wall", "The mortar holds.", "Afterwards.")]
    assert places == sorted(places)
