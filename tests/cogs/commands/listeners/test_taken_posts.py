"""A form offers someone's latest post, and the story then has its words once."""

import json

from tests.cogs.games.cities.test_flows import squad  # noqa: F401
from tests.cogs.games.drives.test_flows import party  # noqa: F401
from tests.harness.table import read

STORY = "*Ione climbs the wall.*  The ice groans below her,\n\nand the gulls are gone."


def offers(form):
    return "to use your latest post" in json.dumps(form.result.modal)


async def in_the_book(person, words):
    return (await person.downloads("chronicle book")).decode().count(words)


async def test_a_post_becomes_the_vignette_and_is_told_once(writing):
    ana = writing.ana
    post = await ana.writes(STORY)
    form, twin = [await ana.does("vignette") for _ in range(2)]
    assert offers(form)
    assert form.fields["text"] == ""
    await ana.writes("Something else, written since.")
    (await ana.submits(form, text="^")).accepted()
    shown = read(writing.post("A vignette for year 1"))
    assert (f"/{post.id}" in shown, "gulls" in shown) == (True, False)
    assert await in_the_book(ana, "gulls are gone") == 1
    assert "none is on offer" in (await ana.submits(twin, text="^")).text

    await ana.does("vignette", text=STORY.replace("gone", "all gone"))
    assert await writing.story() == ["Something else, written since."]
    await ana.confirms("vignette", text="Quite another morning.")
    assert await writing.story() == [STORY, "Something else, written since."]


async def test_a_post_that_is_kept_for_next_year_is_told_once_then(writing):
    await writing.ben.does("vignette", text="Dawn.")
    post = await writing.ana.writes(STORY)
    (await writing.ana.submits(await writing.ana.does("vignette"), text="^")).accepted()
    assert not offers(await writing.ana.does("vignette"))
    assert await writing.story() == [STORY]
    await writing.ben.reacts(post, "🎲")
    await writing.close_year()
    assert "gulls" in read(writing.post("A vignette for year 2"))
    assert await writing.story() == []
    assert await in_the_book(writing.ana, f"/{post.id}") == 0  # A favourite that is not in the book is only linked.


async def test_a_post_becomes_an_action_and_its_card_gets_the_words_if_the_post_goes(writing):
    ana = writing.ana
    post = await ana.writes(STORY)
    form = await ana.chooses(await ana.does("me"), "Hand in your action…", "other")
    twin = await ana.chooses(await ana.does("me"), "Hand in your action…", "other")
    assert "Write the deed in a few words" in (await ana.submits(twin, story="^", skill=["Engineering 24"])).text
    (await ana.submits(form, story="Walk out ^", skill=["Engineering 24"])).accepted()
    assert await writing.story() == []
    assert "gulls" not in read(writing.post("action #1"))
    await ana.member.delete(post)
    assert "gulls" in read(writing.post("action #1"))


async def test_only_ones_own_recent_open_post_is_offered(writing):
    ana = writing.ana
    await ana.writes("Too old.")
    await writing.wait(hours=49)
    await ana.member.delete(await ana.writes("Deleted."))
    await writing.ben.writes("Not hers.")
    await ana.does("scene open", title="The cellar", private=True)
    await ana.writes("I have the hemlock.", thread := writing.thread_named("The cellar"))
    assert not offers(await ana.does("vignette", where=thread))
    form = await ana.does("vignette")
    assert not offers(form)
    assert "none is on offer" in (await ana.submits(form, text="^")).text


async def test_a_chapter_opens_with_a_post_until_it_is_undone(party):  # noqa: F811
    await party.keep_posts()
    await party.gm.writes(STORY)
    for _ in range(3):
        await party.ana.writes("Wren listens.")
    (await party.gm.submits(await party.gm.does("drives chapter"), text="^")).accepted()
    assert "gulls" in read(party.post("Chapter 2"))
    assert await in_the_book(party.gm, "gulls are gone") == 1
    assert not offers(await party.gm.does("drives chapter"))
    await party.gm.presses(await party.gm.does("undo"), "Undo")
    assert await in_the_book(party.gm, "gulls are gone") == 1
    assert offers(await party.gm.does("drives chapter"))


async def test_a_post_becomes_a_moment_and_survives_an_import(squad):  # noqa: F811
    await squad.keep_posts()
    await squad.ana.writes(STORY)
    (await squad.ana.submits(await squad.ana.does("cities moment", of="hope"), text="^")).accepted()
    assert not squad.posts("gulls")
    export, squad.channel = await squad.gm.export(), squad.guild.create_text_channel("new")
    (await squad.gm.imports(export)).accepted()
    assert await in_the_book(squad.ben, "gulls are gone") == 1


async def test_a_corrected_post_is_still_in_the_book_once_and_an_option_takes_none(writing):
    post = await writing.ana.writes("A comet hangs over teh citadel.")
    assert "only in a form" in await writing.ana.is_refused("vignette", text="^")
    (await writing.ana.submits(await writing.ana.does("vignette"), text="^")).accepted()
    await writing.ana.member.edit(post, "A comet hangs over the citadel.")
    assert (await writing.gm.downloads("chronicle book", form="markdown")).count(b"A comet hangs") == 1
