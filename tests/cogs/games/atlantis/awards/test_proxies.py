"""Awards on posts that PluralKit, Tupperbox or another webhook made for someone."""

import pytest

from tests.harness.simulator.pluralkit import pluralkit_at
from tests.harness.simulator.reactions import books
from tests.harness.table import Answer, controls, read


@pytest.fixture
async def pluralkit(table):
    async with pluralkit_at(table) as proxying:
        yield proxying


async def choose(person, message, label):
    message = message.messages[-1] if isinstance(message, Answer) else message
    (menu,) = controls(message)
    (value,) = (each["value"] for each in menu["options"] if each["label"] == label)
    return Answer(await person.member.select(message, [value], custom_id=menu["custom_id"]))


async def year_dice(table):
    return await table.counters(table.ana), await table.counters(table.ben)


async def test_pluralkit_says_whose_a_post_is_and_a_name_says_whose_any_other_webhooks_is(table, pluralkit):
    ana, ben, gm = table.ana, table.ben, table.gm
    tupperbox = table.guild.create_webhook(table.channel)
    anas = [await pluralkit.posts(ana, "Theron"), await tupperbox.send("Hail.", username="IONE")]
    bens = [await pluralkit.posts(ben, "Theron"), await tupperbox.send("Hail.", username="Theron")]
    cleos = await pluralkit.posts(table.cleo, "Ione")
    for post in (*anas, *bens, cleos):
        await table.at_once(*(giver.member.react(post, "🎲") for giver in (ana, ben)))
    assert await year_dice(table) == (2, 2)
    assert pluralkit.asked == [anas[0].id, bens[0].id, cleos.id]
    assert "has no seat" in (await gm.menu("Explain awards", cleos)).text
    for post in (await pluralkit.posts(ana, "Anyone"), await tupperbox.send("Hail.", username="Ione")):
        (await gm.submits(await gm.menu("Award dice", post), dice="2")).accepted()
        assert "your own" in (await ana.menu("Award dice", post)).text
        assert "Greta gave 2 dice" in (await ben.menu("Explain awards", post)).text
    assert await year_dice(table) == (6, 2)


async def test_awards_are_held_through_an_outage_and_a_restart_and_credited_once(table, pluralkit):
    fresh = await pluralkit.posts(None, "Ione")
    await table.ben.reacts(fresh, "🎲")
    pluralkit.senders[fresh.id] = table.ana.id
    await table.wait(seconds=11)
    assert await year_dice(table) == (1, 0)

    pluralkit.fault, post = "down", await pluralkit.posts(table.ana, "Theron")
    await table.ben.reacts(post, "🎲", "3️⃣")
    await table.gm.reacts(post, "🎲")
    await table.ana.reacts(post, "🎲")
    await table.gm.unreacts(post, "🎲")
    assert "keep asking" in (await table.ben.menu("Explain awards", post)).text
    await table.restart(minutes=5)
    assert await year_dice(table) == (1, 0)
    pluralkit.fault = None
    await table.wait(minutes=10)
    assert await year_dice(table) == (4, 0)
    asked = len(pluralkit.asked)
    await table.wait(hours=2)
    assert (await year_dice(table), len(pluralkit.asked), table.posts("Who posts as")) == ((4, 0), asked, [])


async def test_what_pluralkit_cannot_tell_is_put_to_the_gm(table, pluralkit):
    unfiled, post = await pluralkit.posts(None, "Guard"), await pluralkit.posts(table.ana, "Theron")
    await table.wait(minutes=3)
    await table.gm.reacts(unfiled, "🎲")
    (await choose(table.gm, table.post("Who posts as Guard"), "Ben")).accepted()
    pluralkit.fault = "down"
    await table.gm.reacts(post, "🎲")
    for _ in range(5):
        assert not table.posts("Who posts as")
        pluralkit.time_passes()
        await table.wait(minutes=14)
    assert table.post("Who posts as Theron")
    assert await year_dice(table) == (0, 1)
    pluralkit.fault = None
    await table.wait(minutes=16)
    assert await year_dice(table) == (1, 1)


async def test_the_gm_is_asked_once_about_an_unknown_or_shared_name_and_can_correct_the_answer(table):
    ana, ben, gm = table.ana, table.ben, table.gm
    assert table.env.bot.pluralkit_url == ""
    hook = table.guild.create_webhook(table.channel)
    first, second, third = [await hook.send("Halt.", username="*Guard* @everyone") for _ in range(3)]
    await gm.reacts(first, "🎲")
    await gm.reacts(second, "❄️", "🎲")
    await ben.reacts(second, "🎲")
    await ana.reacts(second, "🎲")
    await ana.unreacts(second, "🎲")
    question = table.post("Who posts as *Guard* @everyone?")
    assert table.pinged(question) == {gm.id}
    assert "Only the GM" in (await choose(ben, question, "Ben")).text
    assert "held" in (await ben.menu("Award dice", first)).text

    (await choose(gm, question, "Ben")).accepted()
    assert await year_dice(table) == (0, 2)
    assert "earn dice for Ben" in read(table.post("Guard"))
    (await choose(gm, table.post("Guard"), "Nobody")).accepted()
    await ben.reacts(third, "🎲")
    assert await year_dice(table) == (0, 0)
    (await choose(gm, await gm.menu("Explain awards", first), "Ana")).accepted()
    assert (await year_dice(table), await table.counters(ana, "Stop the ice")) == ((3, 0), 21)

    await ana.does("pyramid build", pool="year", shape="2d10 1d10")
    assert "3 awards could not be moved" in (await choose(gm, table.post("Guard"), "Ben")).text
    assert (await year_dice(table), await table.counters(ana, "Stop the ice")) == ((0, 1), 20)
    assert "stays with Ana" in (await ben.menu("Explain awards", first)).text

    await table.person("Iône").does("campaign join")
    await gm.reacts(await hook.send("Which?", username="Ione"), "🎲")
    assert table.post("Who posts as Ione")
    before = books(table)
    await table.restart()
    assert books(table) == before


async def test_a_name_from_a_narrower_channel_is_not_shown_to_the_table(table):
    gm, aside = table.gm, table.guild.create_text_channel("aside")
    table.set_view(aside, table.ben, False)
    await gm.does("campaign bind", purpose="talk", channel=aside)
    await gm.reacts(await table.guild.create_webhook(aside).send("Hush.", username="The Traitor"), "🎲")
    assert not table.posts("Traitor")
    (await choose(gm, table.post("Who posts under the name on"), "Ana")).accepted()
    assert await year_dice(table) == (1, 0)
    assert table.post("earn dice for Ana")
    assert "Traitor" not in read(*table.messages()) + str(await table.ben.export())
