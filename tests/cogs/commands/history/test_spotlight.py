"""Who has lacked the spotlight."""

from tests.harness.rules.atlantis import IONE
from timaeus_service.history.spotlight import Light, standings


async def as_the_gm_sees(table, question):
    async with table.env.bot.service._unit_of_work.reading() as transaction:
        campaign = await transaction.load(1, table.gm.id)
        return await question(campaign), campaign.seats


async def order(table):
    lacking, seats = await as_the_gm_sees(table, standings)
    return [seats[each.seat].name for each in lacking]


async def test_being_named_outweighs_many_posts_and_the_absent_do_not_count(playing):
    for _ in range(3):
        await playing.ben.does("say", text="I wait.")
    assert await order(playing) == ["Ana", "Ben"]
    await playing.gm.does("gm stake", text="Will Ione's dam hold against the Theronites?")
    assert await order(playing) == ["Ben", "Ana"]
    (ben, ana), _ = await as_the_gm_sees(playing, standings)
    assert (ben.lacks, ana.lacks) == ({Light.NAMED: 0}, {Light.POST: 0})
    await playing.ben.does("away")
    assert await order(playing) == ["Ana"]


async def test_a_title_is_nobodys_name(playing):
    await playing.cleo.does("campaign join")
    await playing.cleo.does("character create", **IONE | {"name": "King Mestor"})
    await playing.gm.does("gm stake", text="Will any king listen to Ione?")
    found, _ = await as_the_gm_sees(playing, standings)
    assert [each.character for each in found if each.share] == ["Ione"]
    await playing.gm.does("say", character="Atlantis", text="Mestor! Mestor, answer.")
    found, _ = await as_the_gm_sees(playing, standings)
    assert {each.character: each.share for each in found} == {"Theron": 0, "Ione": 1.5, "King Mestor": 1.5}


async def test_rolls_scenes_awards_and_kept_posts_count(writing):
    await writing.ana.does("task", what="Dance", skill="Dance", dice="1d10", pools="❄️")
    await writing.gm.does("gm rule", task="1", difficulty=3)
    await writing.ben.reacts(await writing.ana.writes(), "🎲")
    await writing.gm.does("scene open", title="The roof", cast="Ione")
    (ben, ana), _ = await as_the_gm_sees(writing, standings)
    assert (ben.character, ana.lacks) == ("Theron", {})
    assert ben.lacks == {Light.SCENE: 0, Light.ROLL: 0, Light.POST: 0, Light.AWARD: 0}
    line = "Theron (Ben) has had the least of the spotlight lately, with no scene, no roll and no post."
    assert line in (await writing.gm.does("gm briefing")).text
    await writing.gm.writes("A letter comes for Theron.")
    await writing.gm.does("say", character="Atlantis", text="Theron, answer me.")
    await writing.gm.writes("Ione sleeps.")
    found, _ = await as_the_gm_sees(writing, standings)
    assert {each.character: each.lacks.get(Light.NAMED) for each in found} == {"Ione": 1, "Theron": None}
