"""The pages of the world, and projects, through the real cogs."""

import io

from PIL import Image

from tests.cogs.commands.story.test_open_threads import note
from tests.harness.table import controls, read
from tests.service.privacy.test_privacy import erase
from timaeus_cogs.games.atlantis.world import pages
from timaeus_service.games.atlantis import pages as remembering


async def pick(person, answer, menu, label):
    (options,) = (each["options"] for each in controls(answer.messages[-1]) if each.get("placeholder") == menu)
    return await person.chooses(answer, menu, next(each["value"] for each in options if each["label"] == label))


async def test_a_statists_page_has_what_its_reader_may_know_even_when_it_is_renamed_and_gone(playing):
    gm, ana = playing.gm, playing.ana
    await gm.does("statist add", name="Old Mestor", nature="person", potency=20, descriptors="tides", age=60)
    await gm.does("note write", name="old mestor", text="He sells us to Mu.", secret=True)
    await gm.does("say", character="Old Mestor", text="The tide is late.")
    await playing.ben.does(
        "action declare", kind="assassinate", target="Old Mestor", what="Poison", skill="Politics", sealed=True
    )
    await gm.does("gm decide", task="1", outcome="failure")
    image = io.BytesIO()
    Image.new("RGB", (8, 8)).save(image, "PNG")
    await gm.does("portrait", character="Old Mestor", image=("face.png", image.getvalue()))
    page = await pick(ana, await ana.does("world show"), "Open a page…", "Old Mestor")
    assert "A person of potency 20, aged 60. Known for tides." in page.text
    assert page.messages[-1].attachments[0].description == "A portrait of Old Mestor"
    await ana.submits(await ana.presses(page, "Write the note"), text="He keeps the harbour.")
    await gm.does("gm set", subject="Old Mestor", fact="name", to="Mestor the Mad")
    await gm.confirms("gm set", subject="Mestor the Mad", fact="gone", to="yes")

    gone = await ana.presses(await ana.does("world show"), "The dead and gone")
    text = (await pick(ana, gone, "Open a page…", "Mestor the Mad")).text
    for each in ("Once called Old Mestor.", "He keeps the harbour.", "Year 1. Old Mestor enters", "The tide is late."):
        assert each in text
    assert ("Mu" in text, "Poison" in text) == (False, False)
    own = (await gm.does("character sheet", name="old mestor")).text
    assert ("🔒 He sells us to Mu." in own, "Theron: “Poison” 🔒" in own) == (True, True)


async def test_a_colony_and_its_dead_founder_have_pages(playing, faces, monkeypatch):
    gm, ana = playing.gm, playing.ana
    await ana.does(
        "action declare",
        kind="found-colony",
        target="Kemet",
        what="Sail south",
        skill="Engineering",
        dice="2d10",
        pools="❄️",
    )
    await gm.does("gm rule", task="1", difficulty=5)
    faces += [9, 9]
    await playing.close_year()
    await playing.ben.does("character move", place="Kemet")
    await gm.confirms("gm set", subject="Ione", fact="life", to="dead")
    colony = (await ana.does("world show", name="kemet")).text
    assert (colony.count("Kemet is founded, at potency 18."), "Home to Theron." in colony) == (1, True)
    assert "Year 2. Theron moves to Kemet." in colony
    founder = (await ana.presses(await ana.does("character sheet"), "Notes and history")).text
    assert ("In year 2, Ione dies, aged 33." in founder, "Year 1. ✅ “Sail south”" in founder) == (True, True)
    assert await ana.suggestions("world show", "name", "io") == ["Ione"]
    assert "Did you mean Kemet?" in await ana.is_refused("world show", name="Kemmet")
    monkeypatch.setattr(pages, "MOST_OPTIONS", 2)
    rest = await pick(ana, await ana.does("world show"), "Open a page…", "2 more…")
    assert "Aged 41, and living in Kemet." in (await pick(ana, rest, "Open a page…", "Theron")).text

    await gm.does("statist add", name="Tyre", nature="colony", potency=9)
    await gm.does("statist add", name="The Weavers", nature="community", potency=9)
    story = (await playing.cleo.does("catchup")).text
    assert story.index("Year 1. Kemet is founded.") < story.index("Year 2. Tyre is founded.")
    assert "Weavers" not in story


async def test_a_project_is_begun_worked_on_and_tried_with_no_number_typed(playing):
    ana = playing.ana
    listed = await ana.chooses(await ana.does("me"), "Hand in your action…", "project")
    page = await ana.submits(await ana.presses(listed, "Begin a project"), name="The Dam")
    form = await ana.presses(page, "Give this year to it")
    done = await ana.submits(form, story="I haul stone.", skill=["Engineering 24"])
    assert "This year goes to The Dam, and needs no dice." in done.text
    await playing.close_year()
    assert "The Dam now has 1 year of preparation." in read(playing.post("Year 1 in summary"))

    page = await pick(
        ana, await ana.presses(await ana.does("character sheet"), "Projects"), "Open a project…", "The Dam"
    )
    form = await pick(ana, page, "Try it, as this year's action…", "Anything you like")
    assert form.fields["modifiers"][0] == "Project: The Dam +1"
    (await ana.submits(form, story="I close the sluices.", skill=["Engineering 24"])).accepted()
    assert "+1 for the years put into The Dam" in read(playing.post("I close the sluices"))
    assert "Theron holds it." in (await pick(ana, page, "Hand it to…", "Theron")).text

    await note(ana, "Will the dam hold?")
    elsewhere = playing.guild.create_text_channel("again")
    (await playing.gm.imports(await playing.gm.export(), elsewhere)).accepted()
    story = await playing.cleo.does("catchup", where=elsewhere)
    assert ("1 year of work went into The Dam." in story.text, "Will the dam hold?" in story.text) == (True, True)


async def test_a_projects_name_is_erased_with_its_writer_and_the_work_goes_on(playing):
    ana, ben = playing.ana, playing.ben
    listed = await ana.chooses(await ana.does("me"), "Hand in your action…", "project")
    await ana.submits(await ana.presses(listed, "Begin a project"), name="Zanzibar dyke")
    await ben.does("action declare", kind="project", target="zanzibar dyke", what="Dig", skill="Politics")
    await playing.close_year()
    await ben.does("task", what="Flood it", skill="Politics", modifiers="Zanzibar dyke")
    await ben.does("action declare", kind="project", target="Zanzibar dyke", what="Dig", skill="Politics")
    await erase(ana)
    assert b"anzibar" not in playing.on_disk()
    await playing.gm.does("gm decide", task="2", outcome="success")
    await playing.close_year()
    assert "now has 2 years of preparation" in read(playing.post("Year 2 in summary"))
    (await playing.gm.imports(await playing.gm.export(), playing.guild.create_text_channel("again"))).accepted()


async def test_a_page_keeps_the_first_deeds_of_a_long_life(playing, monkeypatch):
    monkeypatch.setattr(remembering, "_MOST_READ", 1)
    for number, deed in enumerate(("Dig the well", "Roof the hall"), 1):
        await playing.ana.does("action declare", kind="other", what=deed, skill="Engineering", dice="none")
        await playing.gm.does("gm decide", task=str(number), outcome="success")
        await playing.close_year()
    page = (await playing.ben.does("world show", name="Ione")).text
    assert page.index("Dig the well") < page.index("Roof the hall")
