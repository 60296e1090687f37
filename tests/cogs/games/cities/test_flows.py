"""Fallen Cities through the real cogs."""

import json

from tests.harness.moving import Tour
from tests.harness.openings import prepared
from tests.harness.table import labels, read
from timaeus_bot.simulation.demo import cities
from timaeus_cogs.games.cities.wording.rulebook import TOPICS
from timaeus_cogs.wording import posts
from timaeus_rules.cities import events
from timaeus_rules.core.events import Event


@prepared
async def squad(server):
    """Ana plays Odile and Ben plays Bastien, in the first mission."""
    await server.gm.does("campaign create", name="Haute-Lyon", game="cities")
    for player, name, wish in ((server.ana, "Odile", "revolution"), (server.ben, "Bastien", "citizenship")):
        await player.does("campaign join")
        assert "Loyalty is 9" in (await player.does("cities soldier", name=name, wish=wish)).text
    await server.gm.does("campaign start")


async def tap(person, *labels):
    """From My turn, press each in the answer to the last."""
    answer = await person.does("me")
    for label in labels:
        answer = (await person.presses(answer, label)).accepted()
    return answer


async def test_the_demo_plays_to_an_ending(server):
    stage = Tour(server)
    await cities.play(stage)
    assert server.post("The Future Bag is emptied", stage.channel)
    await stage.moves_whole("The envelopes are opened")


async def test_a_shift_leaves_no_trace_for_anyone_else(squad):
    async def seen_by_others():
        export = await squad.gm.export()
        export["campaign"]["sealed"] = {seat: len(text) for seat, text in export["campaign"]["sealed"].items()}
        views = [(await squad.gm.does(command)).text for command in ("log", "undo", "campaign status", "me")]
        return export, views, (await squad.ben.does("log")).text, [read(each) for each in squad.messages()]

    assert "Only the GM" in await squad.ana.is_refused("cities downtime")
    squad.rows("update holder set name = 'Anna' where name = 'Ana'")
    document = json.loads(squad.rows("select document from campaign")[0][0])
    document["body"]["table"]["chairs"]["2"]["call_at"] = "2100-01-01T00:00:00Z"
    quoted = json.dumps(document).replace("'", "''")
    squad.rows(f"update campaign set document = '{quoted}'")
    await squad.gm.does("cities downtime")
    before = await seen_by_others()
    assert "Loyalty is now 8" in (await squad.ana.does("cities shift", direction="down")).text
    assert "already" in await squad.ana.is_refused("cities shift", direction="down")
    assert await seen_by_others() == before
    assert "revolution" not in json.dumps(before[0]).lower()
    odile, bastien = (await squad.ana.export())["overview"]["characters"]
    assert (odile["loyalty"], odile["wish"], "loyalty" in bastien) == (8, "revolution", False)
    await squad.gm.presses(await squad.gm.does("undo"), "Undo")
    assert "Loyalty 9" in (await squad.ana.does("cities sheet")).text


async def test_a_review_and_its_profiles_by_buttons(squad, faces):
    gm, ana, ben = squad.gm, squad.ana, squad.ben
    await gm.chooses(await gm.does("me"), "End the mission…", "success")
    assert squad.pinged(squad.post("Mission 1, review")) == {ana.id, ben.id}
    stale = await ben.does("me")
    await ben.presses(stale, "Up, to the City")
    faces += [1, 1, 4, 3, 2, 6, 6, 1, 1]
    await tap(ana, "Down, to revolution (roll)", "+1, making a Despair", "Re-roll", "Ready")
    assert "4 dice" in (await ana.does("luck")).text
    assert "roll" not in (await gm.does("log")).text
    await ben.does("ready")
    assert "Odile and Bastien" in read(squad.post("Mission 1, ballot"))
    assert "wait which is over" in (await ben.presses(stale, "Stay put")).text
    await tap(ben, "Vouch for Odile", "Ready")
    await squad.wait(hours=25)
    assert "Waiting for Ana and Ben" in read(squad.board())
    await tap(ana, "Show my Loyalty", "Ready")
    await tap(ben, "Ready", "Ready anyway")
    files = (await tap(gm, "Files")).text
    assert ("Odile: Loyalty 8" in files, "Bastien: Loyalty 10" in files, "2 Despair" in files) == (True, True, True)
    assert "Loyalty" not in read(squad.post("The profiles are filed"), squad.board())
    (await gm.submits(await tap(gm, "Honour Bastien"))).accepted()
    await tap(gm, "Next mission")
    assert "Caporal Bastien" in read(squad.board())
    assert await squad.phase() == (2, "mission")


async def test_a_mission_by_buttons_and_forms(squad, faces):
    gm, ana, ben, cleo = squad.gm, squad.ana, squad.ben, squad.cleo
    form = await cleo.presses(await cleo.does("campaign join"), "Enlist")
    (await cleo.submits(form, name="*M* @everyone", wish=["Revolution"])).accepted()
    (await ana.submits(await tap(ana, "Stats and notes"), stats="Heart 3", notes="Owes <@1> a coat")).accepted()
    (await gm.submits(await tap(gm, "Call for a move"), soldier=["Odile"], stat=["Heart"], kind=["Heroic"])).accepted()
    await gm.does("commander call", soldier="Odile", stat="Calm", what="Lie still")
    assert "another soldier" in (await ben.presses(squad.post("roll heroic Heart"), "Roll")).text
    faces += [1, 1, 6, 6, 6, 6, 1, 1]
    await ana.presses(squad.post("roll heroic Heart"), "Roll")
    assert (labels(squad.post("roll heroic Heart")), labels(squad.post("Lie still"))) == ([], ["Roll"])
    (await ben.presses(squad.post("#1 Odile rolls Heart"), "Re-roll")).accepted()
    assert "re-rolled from 5" in (await cleo.does("log", roll="1")).text
    (await ana.chooses(await ana.does("me"), "Spend what you have gained…", "feat-token")).accepted()
    (await ben.submits(await tap(ben, "Tell a Moment"), mood=["Despair"], text="Ash.")).accepted()
    whom = await ben.chooses(await ben.does("me"), "Spend what you have gained…", "resources")
    (await ben.chooses(whom, "On whom?", "2")).accepted()
    await ana.does("cities moment", of="hope", text="A bird.")
    for player in (ben, cleo):
        (await player.presses(squad.post("A bird."), "Better than the last")).accepted()
    assert squad.post("better than the last +1")
    (await gm.submits(await tap(gm, "Offer scenes"), hope="Dawn", despair="Dusk")).accepted()
    await tap(ana, "Gain a Hope")
    (await gm.submits(await tap(gm, "Someone falls"), soldier=["Bastien"], condition=["Dying"])).accepted()
    assert labels(squad.post("is dying")) == ["Let them die", "My turn"]
    await ben.goes_ahead(await ben.presses(await tap(ben), "Let Bastien die"))
    await gm.does("campaign set", setting="more-hope", value="on")
    form = await cleo.presses(await tap(cleo, "Sheet"), "Wounds and supplies")
    (await cleo.submits(form, what=["resources"], to="+1")).accepted()
    (await ana.submits(await tap(ana, "Propose a funeral"), story="He sang.")).accepted()
    form = await cleo.presses(squad.post("A funeral for Bastien"), "Agree")
    await cleo.goes_ahead(await cleo.submits(form, story="Badly."))
    assert squad.post("The dead are buried")
    assert "Bastien is dead" in (await ben.does("campaign status")).text


async def test_a_silent_table_reaches_the_gms_own_ending(squad):
    form = await squad.gm.does("commander ending", future="renaissance", under="citizenship")
    (await squad.gm.submits(form, text="Cake for all.")).accepted()
    assert "Loyalty 1 or 12" in await squad.ben.is_refused("cities endgame")
    for step in range(5):
        await (squad.gm.confirms if step else squad.gm.does)("cities downtime")
        await squad.ana.does("cities shift", direction="down")
        if step < 3:
            await squad.ben.does("cities shift", direction="up")
    await squad.cleo.does("campaign join")
    await squad.cleo.does("cities soldier", name="Mirabel", wish="citizenship")
    await squad.ben.goes_ahead(await squad.ben.presses(await tap(squad.ben), "Call the EndGame"))
    assert {"Steel myself", "Pass", "Persuade…"} <= set((await tap(squad.ben)).labels)
    await squad.wait(hours=49)
    assert squad.post("Cake for all.")
    assert "It is earned by Odile, Bastien and Mirabel." in read(squad.post("6 or less for Revolution"))
    assert "Another 1 Hope was the losers'" in read(squad.post("The Future Bag is emptied"))
    assert "has been emptied. It held 3 Hope and 0 Despair" in (await tap(squad.gm)).text
    assert await squad.phase() == (1, "ended")


def test_every_event_has_its_words():
    kinds = [each for each in vars(events).values() if isinstance(each, type) and issubclass(each, Event)]
    for kind in (each for each in kinds if "kind" in vars(each) and each is not events.Summoned):
        assert not kind.venues or posts.word.dispatch(kind) is not posts.word.dispatch(object)


async def test_the_rules(server):
    await server.gm.does("campaign create", name="The Raised City", game="cities")
    for typed, title in {"": "Overview", "hope": "Hope and Despair"}.items():
        (page,) = (await server.ana.does("rules", topic=typed)).messages[0].embeds
        assert (page.title, TOPICS[title] in page.description) == (f"Fallen Cities: {title}", True)


async def test_help_lists_the_downtime_for_a_player_who_has_the_gms_chore(squad):
    assert "cities downtime" not in (await squad.ana.does("help", about="downtime")).text
    await squad.gm.does("campaign chore", chore="story", player=squad.ana)
    assert "cities downtime" in (await squad.ana.does("help", about="downtime")).text
