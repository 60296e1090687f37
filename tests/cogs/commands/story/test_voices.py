"""Speaking as a character, with a portrait."""

import io
import random

import pytest
from PIL import Image

from tests.harness.simulator.permissions import grant_optional
from tests.harness.table import labels, read
from timaeus_rules.writing.prose import from_json
from timaeus_service.transfer.json_reader import LONGEST_IMAGE, LONGEST_TEXT

MENU = "Edit or delete"


@pytest.fixture
async def voiced(playing):
    await grant_optional(playing)
    return playing


def photo():
    file = io.BytesIO()
    Image.new("RGB", (600, 400), "teal").save(file, "PNG")
    return "me.png", file.getvalue()


async def rewords(person, message, text):
    answer = await person.submits(await person.menu(MENU, message), text=text)
    (answer if text.strip() else await person.goes_ahead(answer)).accepted()


async def test_speech_earns_dice_and_its_author_changes_it(voiced):
    ana, ben = voiced.ana, voiced.ben
    await ana.does("say", text="Hail, @everyone.")
    post = voiced.post("Hail")
    assert (post.author.name, post.embeds, voiced.pinged(post)) == ("Ione", [], set())
    await ben.reacts(post, "🎲")
    assert await voiced.counters(ana) == 1
    assert voiced.rows("select * from proxy") == []
    assert b"simcord_webhook" not in voiced.on_disk()
    assert "Only whoever wrote" in (await ben.menu(MENU, post)).text
    assert "You play nobody called" in await ben.is_refused("say", text="Hail.", character="Ione")

    await rewords(ana, post, "\n\n".join(f"Verse {n}. " + "la " * 400 for n in range(3)))
    verses = voiced.posts("Verse")
    assert [each.content[:7] for each in verses] == ["Verse 0", "Verse 1", "Verse 2"]
    assert verses[0].id == post.id
    await rewords(ana, verses[1], "")
    assert voiced.posts("Verse") == []


async def test_threads_forbidden_names_lost_answers_and_a_deleted_webhook(voiced):
    gm, thread, backend = voiced.gm, voiced.thread(), voiced.env.backend
    await voiced.env.settle()
    voiced.strict.lose_answers = 1
    (await gm.submits(await gm.does("say", where=thread), character="Clyde of Discord", text="Boo.")).accepted()
    backend.delete_webhook(*backend.webhooks)
    await voiced.restart(minutes=1)
    assert voiced.post("Boo.", thread).author.name.replace("\u200a", "") == "Clyde of Discord"

    await voiced.ana.does("say", text="Still here.")
    assert voiced.post("Still here.").author.name == "Ione"
    backend.delete_webhook(*backend.webhooks)
    voiced.forbid(voiced.channel, "manage_messages")
    await rewords(voiced.ana, voiced.post("Still here."), "")
    assert voiced.post("Manage Messages can remove it")


async def test_no_character_speaks_through_the_webhook_that_a_check_is_about_to_delete(voiced):
    passing = await voiced.env.bot.get_channel(voiced.channel.id).create_webhook(name="Timaeus check")
    await voiced.ana.does("say", text="Still here.")
    assert voiced.post("Still here.").webhook_id not in (None, passing.id)


async def test_without_a_webhook_it_is_a_card_and_no_fault(playing):
    await playing.ana.does("portrait", image=photo())
    await playing.ana.does("say", text="Hail.")
    post = playing.post("Hail.")
    assert (post.webhook_id, post.embeds[0].title) == (None, "Ione")
    assert "With Manage Webhooks" in (advice := (await playing.gm.does("campaign doctor")).text)
    assert "every permission" in advice
    await grant_optional(playing)
    await rewords(playing.ana, post, "Farewell.")
    assert playing.post("Farewell.").id == post.id
    assert "no seat" in await playing.cleo.is_refused("say", text="Me too.")
    notices = playing.guild.create_text_channel("gm")
    await playing.gm.does("campaign bind", purpose="gm", channel=notices)
    assert "chronicle" in await playing.gm.is_refused("say", where=notices, text="Psst.", character="A spy")


async def test_an_action_with_a_scene_is_one_message_in_its_voice(voiced):
    ana = voiced.ana
    await voiced.gm.ends_phase()  # An action that is handed in before its phase does not call the GM.
    await ana.does("action declare", kind="other", what="Thaw", skill="Dance", dice="none", scene="She turns.")
    card = voiced.post("action #1")
    assert (card.author.name, read(card).count("She turns.")) == ("Ione", 1)
    assert card.content.startswith("She turns.")
    assert voiced.pinged(card) == {voiced.gm.id}
    scene = next(label for label in labels(card) if "Scene" in label)
    await ana.goes_ahead(await ana.submits(await ana.presses(card, scene), scene="Round. " * 400))
    assert voiced.post("Round.").id == card.id
    await voiced.gm.does("gm rule", task="1", difficulty=5)
    await voiced.gm.ends_phase()
    ended = voiced.post("action #1")
    assert (ended.id, "Too low" in read(ended)) == (card.id, True)


async def test_a_portrait_is_uploaded_again_when_it_is_gone_or_imported(voiced):
    ana = voiced.ana

    async def avatar(text):
        await ana.does("say", text=text)
        return voiced.env.backend.get_message(voiced.channel.id, voiced.post(text).id).author_avatar

    assert "cannot read" in await ana.is_refused("portrait", image=("me.png", b"not a picture"))
    await ana.does("portrait", image=photo())
    first = await avatar("One.")
    assert first.endswith("portrait.jpg")
    voiced.env.backend.delete_message(voiced.channel.id, voiced.post("A portrait.").id)
    voiced.strict.expected_codes.add(10008)
    assert await avatar("Two.") not in (None, first)
    assert await avatar("Three.") == voiced.post("A portrait.").attachments[0].url

    export, voiced.channel = await voiced.gm.export(), voiced.guild.create_text_channel("new")
    (await voiced.gm.imports(export)).accepted()
    assert await avatar("Four.") == voiced.post("A portrait.").attachments[0].url
    await ana.confirms("portrait", remove=True)
    assert (await avatar("Five."), voiced.posts("A portrait.")) == (None, [])


async def test_in_another_game(server):
    await grant_optional(server)
    await server.gm.does("campaign create", name="Haute-Lyon", game="cities")
    await server.ana.does("campaign join")
    assert "no character yet" in await server.ana.is_refused("say", text="Halt.")
    await server.ana.does("cities soldier", name="Odile", wish="revolution")
    await server.ana.does("say", text="Halt.")
    assert server.post("Halt.").author.name == "Odile"


async def test_the_largest_portrait_can_be_imported_and_a_false_one_cannot(playing):
    file = io.BytesIO()
    Image.frombytes("RGB", (256, 256), random.Random(1).randbytes(3 * 256 * 256)).save(file, "PNG")
    await playing.ana.does("portrait", image=("noise.png", file.getvalue()))
    export, playing.channel = await playing.gm.export(), playing.guild.create_text_channel("new")
    (portrait,) = (each["event"] for each in export["history"] if each["kind"] == "table.portrait")
    image, portrait["image"] = portrait["image"], "not a picture"
    assert "not a JPEG" in (await playing.gm.imports(export)).text
    portrait["image"] = image
    assert LONGEST_TEXT < len(from_json(image)) < LONGEST_IMAGE / 2
    (await playing.gm.imports(export)).accepted()
