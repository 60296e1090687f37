"""Writing belongs to a person, and not to their seat or to whoever uses the same words."""

import pytest
import simcord

from tests.cogs.commands.story.test_chronicle import KEEP, found, opened
from tests.cogs.commands.story.test_voices import MENU, photo, rewords
from tests.harness.erasing import erase
from tests.harness.simulator.permissions import grant_optional
from tests.harness.simulator.pluralkit import pluralkit_at
from tests.harness.table import labels, read


async def entry(person, words):
    return await opened(person, await person.does("chronicle search", words=words), "")


async def edit(table, words, text):
    form = await table.gm.presses(await entry(table.gm, words), "Edit (GM)")
    answer = await table.gm.submits(form, text=text)
    (await table.gm.goes_ahead(answer) if answer.asks_first else answer).accepted()


async def test_what_the_table_cannot_read_cannot_be_kept(playing):
    gm, backend, secret = playing.gm, playing.env.backend, playing.guild.create_text_channel("gm")
    await gm.does("campaign bind", purpose="gm", channel=secret)
    aside = backend.create_thread(playing.channel.id, "aside", gm.id, type=12)
    backend.add_thread_member(aside.id, backend.bot_user.id)
    await playing.env.settle()
    for place in (secret, simcord.ChannelHandle(playing.env, playing.guild, aside)):
        await gm.member.context_menu(place, KEEP, await gm.writes("Theron is the mole.", where=place))
    await gm.does("note write", name="Traitor", text="The mole again", secret=True)
    assert (
        "cannot read that post" in (await gm.menu(KEEP, (await gm.does("note show", name="Traitor")).messages[0])).text
    )
    assert (await found(playing.ben, "mole")).startswith("0 entries")


async def test_an_erasure_spares_what_others_made(playing):
    ana, ben, cleo = playing.ana, playing.ben, playing.cleo
    await ana.does("say", text="Yes, gladly.")
    await ben.does("say", text="Yes, gladly.")
    await ben.does("say", text="My finest speach.")
    await edit(playing, "finest", "My finest speech.")
    await ana.confirms("campaign handover", to=cleo)
    await cleo.does("portrait", image=photo())
    for person in (ana, playing.gm):
        await erase(playing.env.bot.service, person.id)
    assert (await found(ben, "gladly")).startswith("1 entry")
    assert "speach" in await found(ben, "finest")
    assert [bool(each["event"]["image"]) for each in (await ben.export())["history"] if "image" in each["event"]] == [
        True
    ]


async def test_a_seats_next_holder_gets_no_say_over_its_words(playing):
    ana, cleo = playing.ana, playing.cleo
    for text in ("Regretted words.", "Parting words.", "Lasting words."):
        await ana.does("say", text=text)
    withdrawn = await ana.presses(await entry(ana, "regretted"), "Take it out")
    await ana.confirms("campaign handover", to=cleo)
    assert "Regretted" not in (await cleo.does("chronicle year")).text
    assert "whoever wrote" in (await cleo.menu(MENU, playing.post("Parting"))).text
    assert "only delete" in (await ana.submits(await ana.menu(MENU, playing.post("Parting")), text="Other")).text
    await rewords(ana, playing.post("Parting"), "")
    (await ana.presses(withdrawn, "Bring it back")).accepted()
    (await ana.presses(await entry(ana, "lasting"), "Take it out")).accepted()
    assert (playing.posts("Parting"), (await found(cleo, "words")).startswith("1 entry")) == ([], True)


@pytest.mark.parametrize("awarded", [True, False])
async def test_a_kept_proxy_post_is_its_writers_once_that_is_known(playing, awarded):
    async with pluralkit_at(playing) as pluralkit:
        post = await pluralkit.posts(playing.ana, "Ione")
        if awarded:
            await playing.ben.reacts(post, "🎲")
        assert ("only the GM can" in (await playing.ben.menu(KEEP, post)).text) != awarded
        assert (await entry(playing.ana, "proxied")).labels == ["Take it out"] * awarded
        await erase(playing.env.bot.service, playing.ana.id)
        assert ("proxied line" in await found(playing.ben, "proxied")) != awarded


async def test_a_scene_is_changed_and_deleted_before_and_after_its_roll(playing):
    ana = playing.ana
    await grant_optional(playing)
    await ana.does("action declare", kind="other", what="Thaw", skill="Dance", dice="none", scene="She turns.")
    button = next(label for label in labels(playing.post("action #1")) if "Scene" in label)
    await ana.goes_ahead(await ana.submits(await ana.presses(playing.post("action #1"), button), scene=" "))
    assert playing.posts("She turns") == []
    (await ana.submits(await ana.presses(playing.post("action #1"), button), scene="She leaps.")).accepted()
    await playing.gm.does("gm rule", task="1", difficulty=5)
    for _ in range(2):
        await playing.gm.ends_phase()
    assert "whoever wrote" in (await playing.ben.menu(MENU, playing.post("action #1"))).text
    await rewords(ana, playing.post("action #1"), "She falls.")
    assert "Too low" in read(playing.post("She falls."))
    assert "She falls." in await found(ana, "falls")
    await rewords(ana, playing.post("action #1"), "")
    assert "She " not in read(playing.post("action #1")) + await found(ana, "thaw")
    assert [each["kind"] for each in (await ana.export())["history"]].count("atlantis.task-ended") == 1
    await rewords(ana, playing.post("action #1"), "She sleeps.")
    await erase(playing.env.bot.service, ana.id)
    assert "sleeps" not in str(playing.snapshot()[0])


async def test_a_new_vignette_takes_the_place_of_a_withdrawn_one(playing):
    await playing.ana.does("vignette", text="First go.")
    await playing.ana.presses(await entry(playing.ana, "first go"), "Take it out")
    await playing.ana.confirms("vignette", text="Second attempt.")
    assert "Second attempt" in await found(playing.ben, "attempt")


async def test_speech_is_split_searched_and_caught_up_on(playing):
    await playing.ben.does("say", text="Nobody mentioned the guards.")
    assert "guards" not in await found(playing.ben, character="Ione")
    assert "guards" in await found(playing.ben, "guard", character=" theron ")
    await edit(playing, "harbour", "The bay thaws.")
    story = await playing.cleo.does("catchup")
    assert ("The bay thaws" in story.text, "harbour" in story.text) == (True, False)
    recap = (await playing.cleo.presses(story, "Event by event")).text
    assert [words in recap for words in ("the guards", "The bay thaws", "harbour")] == [True, True, False]
    await grant_optional(playing)
    await playing.ana.does("say", text="Start ||" + "hidden words " * 200 + "end||")
    assert [each.content.count("||") for each in playing.posts("hidden")] == [2, 2]


async def test_a_seats_next_holder_cannot_delete_the_scene_of_the_last(playing):
    await playing.ana.does("action declare", kind="other", what="Thaw", skill="Dance", dice="none", scene="She turns.")
    await playing.ana.confirms("campaign handover", to=playing.cleo)
    button = next(label for label in labels(playing.post("action #1")) if "Scene" in label)
    form = await playing.cleo.presses(playing.post("action #1"), button)
    await playing.cleo.goes_ahead(await playing.cleo.submits(form, scene=""))
    assert b"She turns." in await playing.ana.downloads("privacy export")


async def test_a_name_is_erased_from_a_gms_issue_and_from_a_kept_post_of_the_bots(playing):
    await playing.gm.does("motivation add", name="The cold", emoji="🔥")
    await playing.ben.does("world propose", motion="another-character")
    (await playing.ana.menu(KEEP, playing.post("Ben proposes"))).accepted()
    for person in (playing.gm, playing.ben):
        await erase(playing.env.bot.service, person.id)
    assert [name for name in (b"Greta", b"Ben ") if name in playing.on_disk()] == []


async def test_a_proxy_post_is_signed_when_it_is_awarded_and_never_by_a_later_holder(playing):
    ana, ben = playing.ana, playing.ben
    async with pluralkit_at(playing) as pluralkit:
        kept_first, kept_later = await pluralkit.posts(ana, "Ione"), await pluralkit.posts(ana, "Ione")
        await ben.menu(KEEP, kept_first)
        for post in (kept_first, kept_later):
            await ben.reacts(post, "🎲")
        await playing.wait(minutes=1)
        await ana.confirms("campaign handover", to=playing.cleo)
        assert "only the GM can" in (await ben.menu(KEEP, kept_later)).text
        await erase(playing.env.bot.service, playing.cleo.id)
        assert (await found(ben, "proxied")).startswith("2 entries")
        assert "cannot tell whether any are yours" in (await ana.does("privacy erase")).text
        await erase(playing.env.bot.service, ana.id)
        assert (await found(ben, "proxied")).startswith("1 entry")


async def test_a_withdrawn_task_is_out_of_other_peoples_exports(playing):
    await playing.ana.does("task", what="Poison the well", skill="History", dice="none")
    await playing.gm.does("gm rule", task="1", difficulty=4)
    (await playing.ana.presses(await entry(playing.ana, "poison"), "Take it out")).accepted()
    assert b"Poison" not in await playing.ben.downloads("campaign export")
    (await playing.gm.imports(await playing.gm.export(), playing.guild.create_text_channel("copy"))).accepted()


async def test_the_log_does_not_credit_a_seats_past_to_its_new_holder(playing):
    await playing.ana.does("say", text="Parting words.")
    await playing.wait(minutes=1)
    await playing.ana.confirms("campaign handover", to=playing.cleo)
    await playing.cleo.does("say", text="First words.")
    log = (await playing.ben.does("log")).text
    assert [log.count(each) for each in ("Cleo spoke as", "A former player spoke as", "The bot passed")] == [1, 1, 0]
