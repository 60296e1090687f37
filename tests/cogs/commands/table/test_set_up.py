"""`/campaign setup`, the questions about the world, and the real time that a campaign keeps."""

import re
import time

from discord import ButtonStyle

from tests.cogs.games.drives.test_flows import party  # noqa: F401
from tests.harness.table import controls, read


async def propose(gm, **answers):
    form = await gm.does("campaign setup")
    if not form.result.modal:
        form = await gm.presses(form, "Change the answers")
    return await gm.submits(form, **answers)


async def set_up(gm, **answers):
    return (await gm.presses(await propose(gm, **answers), "Accept")).accepted()


def advised(answer):
    return [each["label"] for each in controls(answer.messages[-1]) if each.get("style") == ButtonStyle.primary.value]


def days_ahead(text):
    return [round((int(moment) - time.time()) / 86400) for moment in re.findall(r"<t:(\d+):D>", text)]


async def test_a_new_gm_is_led_to_a_plan_which_changes_nothing_until_it_is_accepted(server):
    gm = server.gm
    form = await gm.presses(await gm.does("campaign create", name="Poseidonis", game="atlantis"), "Set up")
    before = server.snapshot()
    plan = await gm.submits(form, posting=["About once a week"], timezone="Tokyo")
    assert server.snapshot() == before
    assert "last days" in plan.text
    assert days_ahead(plan.text)[-1] == 183
    assert "Set up" not in (await gm.presses(plan, "Accept")).accepted().labels
    post = read(server.post("sets up the campaign"))
    assert all(each in post for each in ("6 months", "Asia/Tokyo", "turning-point-length: 21 days", "last-days"))
    assert "Ice 50" in (await gm.does("campaign status")).text
    await set_up(gm, months=["12 months"], posting=["About once a day"])
    assert "Ice 0" in (await gm.does("campaign status")).text
    assert "turning-point-length 3 days" in (await gm.does("campaign settings")).text


async def test_in_the_middle_of_play_the_engine_and_the_gms_own_lengths_are_kept(playing):
    await playing.gm.does("campaign set", setting="turning-point-length", value="5 days")
    before = (await playing.gm.export())["campaign"]["state"]
    await set_up(playing.gm, months=["1 month"], posting=["About once a week"])
    after = (await playing.gm.export())["campaign"]["state"]
    assert before.pop("settings") != after.pop("settings")
    assert after == before
    assert "turning-point-length 5 days" in (await playing.gm.does("campaign settings")).text


async def test_an_unknown_zone_is_refused_and_the_answers_come_back(table):
    refusal = await propose(table.gm, months=["9 months"], timezone="Lemuria")
    assert "no time zone" in refusal.text
    again = await table.gm.presses(refusal, "Correct it")
    assert "9 months" in (await table.gm.submits(again, timezone="Paris")).accepted().text


async def test_fallen_cities_says_how_many_missions_fit(server):
    await server.gm.does("campaign create", name="The heron", game="cities")
    plan = await propose(server.gm)
    assert "18 missions" in plan.text
    await server.gm.presses(plan, "Accept")
    await server.gm.does("campaign start")
    assert "18 missions" in (await server.gm.presses(await server.gm.does("me"), "Briefing")).text


async def test_drives_says_when_a_chapter_must_be_the_last(party):  # noqa: F811
    assert "13 chapters" in (await propose(party.gm)).text
    await set_up(party.gm, months=["3 months"], posting=["About once a week"])
    assert "make this chapter the last" in (await party.gm.presses(await party.gm.does("me"), "Briefing")).text


async def test_a_player_answers_a_question_about_the_world_and_it_is_a_note(table):
    card = await table.ana.does("campaign setup")
    assert "Change the answers" not in card.labels
    questions = await table.ana.presses(card, "Our world")
    first = controls(questions.messages[-1])[0]["options"][0]["value"]
    await table.ana.submits(await table.ana.chooses(questions, "Answer a question…", first), text="Silver eyes.")
    assert "Silver eyes." in (await table.ben.does("note show", name="The mark")).text
    assert "Silver eyes." in (await table.ana.presses(card, "Our world")).text


async def test_a_table_that_runs_behind_is_offered_quiet_years_and_a_pause_costs_it_nothing(playing):
    gm = playing.gm
    await set_up(gm, months=["1 month"])
    await playing.restart(days=3)
    await gm.does("campaign pause")
    await playing.restart(days=40)
    await gm.does("campaign resume")
    await playing.close_year()
    briefing = await gm.does("gm briefing")
    assert days_ahead(briefing.text)[-1] == 17
    (advice,) = (label for label in advised(briefing) if "quiet" in label)
    await gm.presses(await gm.presses(briefing, advice), "Let them pass")
    assert await playing.phase() == (2 + int(advice.split()[1]), "vignette")
    assert not any("quiet" in label for label in (await gm.does("gm briefing")).labels)
    moved = playing.guild.create_text_channel("moved")
    (await gm.imports(await gm.export(), where=moved)).accepted()
    assert days_ahead((await gm.does("gm briefing", where=moved)).text)[-1] == 17


async def test_a_table_that_runs_ahead_can_slow_the_engine_and_is_told_when_the_dawn_is_due(playing):
    gm = playing.gm
    await set_up(gm, months=["1 month"])
    await gm.does("engine set", value="Disintegration", to=95)
    briefing = await gm.does("gm briefing")
    assert "Slow the Engine" in advised(briefing)
    await gm.presses(briefing, "Slow the Engine")
    assert "falls in year 5" in (await gm.does("gm briefing")).text
    await gm.confirms("gm set", subject="world", fact="fall", to="abandoned")
    assert "Begin the Dawn…" not in advised(await gm.does("gm briefing"))
    await playing.restart(days=31)
    briefing = await gm.does("gm briefing")
    assert "It is time for the Dawn" in briefing.text
    assert "Begin the Dawn…" in advised(briefing)
