"""The story so far, as a newcomer reads it."""

import pytest

from tests.cogs.commands.story.test_open_threads import note
from tests.cogs.games.cities.test_flows import squad  # noqa: F401
from tests.cogs.games.drives.test_flows import party  # noqa: F401
from tests.harness.rules.atlantis import IONE
from timaeus_service.history.story_so_far import spread


async def story(person):
    return await person.presses(await person.does("me"), "The story so far")


@pytest.mark.parametrize(("most", "chosen"), [(0, ""), (1, "i"), (2, "ai"), (3, "aei"), (10, "abcdefghi")])
def test_what_is_told_spans_the_whole_story(most, chosen):
    assert "".join(spread("abcdefghi", most)) == chosen


async def test_a_newcomer_reads_what_the_table_wrote_and_even_the_gm_reads_no_secret(playing):
    gm, cleo = playing.gm, playing.cleo
    await gm.does("note write", name="The mark", text="We have blue hair.")
    await gm.does("note write", name="The city", text="Its steward is false.", secret=True)
    await note(playing.ana, "Who salted the well?")
    await note(gm, "The steward did.", "Note a secret thread")
    await gm.confirms("gm set", subject="Theron", fact="life", to="dead")
    await playing.wait(hours=1)
    await playing.close_year()
    await gm.does("report", text="Wolves cross the ||frozen|| strait.")
    await playing.wait(hours=1)
    joined = await cleo.does("campaign join")
    told = [
        "The mark: We have blue hair.",
        "Year 1. The harbour freezes.",
        "Year 1. Theron dies, aged 40.",
        "It is now year 2. Atlantis stands",
        "Ione (Ana) is 33 and lives in Atlantis",
        "Who salted the well?",
        "Wolves cross the",
    ]
    places = [joined.text.index(each) for each in told]
    assert (places, "frozen" in joined.text) == (sorted(places), False)
    own = await story(gm)
    assert ("steward" in own.text, own.text in joined.text) == (False, True)

    await cleo.does("character create", **IONE | {"name": "Kassia"})
    caught_up = await cleo.does("catchup")
    assert caught_up.text.startswith("The story so far")
    assert "Year 1 came to its close." in (await cleo.presses(caught_up, "Event by event")).text
    assert (await playing.ana.does("catchup")).text.startswith("Catching up")


async def test_what_is_struck_from_the_chronicle_is_not_told(playing):
    assert "The harbour freezes." in (await story(playing.ana)).text
    year = await playing.gm.does("chronicle year")
    last = year.messages[-1].components[0]["components"][0]["options"][-1]["value"]
    await playing.gm.presses(await playing.gm.chooses(year, "Read one in full…", last), "Take it out")
    assert "harbour" not in (await story(playing.ana)).text


async def test_drives_is_told_by_its_chapters(party):  # noqa: F811
    await party.gm.does("drives chapter", title="The ford", text="Rain on the road.")
    await party.gm.does("drives chapter", title="The keep", text="The gate is open.")
    text = (await party.cleo.does("catchup")).text
    assert text.index("The ford. Rain on the road.") < text.index("Wren (Ana)") < text.index("The gate is open.")


async def test_cities_tells_of_the_squad_and_nothing_of_its_loyalties(squad):  # noqa: F811
    gone = await squad.ana.submits(await squad.ana.tries("cities exit"), words="She walks into the snow.")
    (await squad.ana.goes_ahead(gone) if gone.asks_first else gone).accepted()
    text = (await story(squad.ben)).text
    assert "Mission 1. Odile leaves the story. “She walks into the snow.”" in text
    assert ("Bastien (Ben)" in text, text == (await story(squad.gm)).text) == (True, True)
