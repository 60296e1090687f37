"""Making characters and pyramids, by command and by form."""

from tests.harness.table import read


async def test_the_export_shows_a_character_as_it_was_typed(table):
    await table.ana.does("pyramid build", pool="stop the ice", shape="4d10 3d8 1d6")
    ione = (await table.overview())["characters"][0]
    assert {key: ione[key] for key in ("name", "player", "age", "affinities", "skills", "motivations")} == {
        "name": "Ione",
        "player": str(table.ana.id),
        "age": 32,
        "affinities": {"Dance": 20, "Alchemy": 20, "Physics": 17},
        "skills": {"Engineering": 24, "History": 10, "Philosophy": 10},
        "motivations": [{"name": "Stop the ice", "emoji": "❄️", "counters": 12, "pyramids": ["4d10 3d8 1d6"]}],
    }
    assert "❄️ Stop the ice" in read(table.post("Played by Ana"))


async def test_a_sheet_is_open_to_the_table(table):
    sheet = (await table.ben.does("character sheet", name="ione")).text
    for fact in (
        "aged 32",
        "Engineering 24 (Physics, Alchemy)",
        "52 points to spend",
        "12 starting dice",
        "20 counters",
    ):
        assert fact in sheet
    assert "Did you mean Ione?" in await table.ben.is_refused("character sheet", name="Ionne")


async def test_missing_options_open_a_form_that_is_filled_in_so_far(table):
    await table.cleo.does("campaign join")
    form = await table.cleo.does("character create", name="Melanthe", age=26)
    assert form.fields == {"name": "Melanthe", "age": "26", "affinities": "", "skills": "", "notes": ""}
    (await table.cleo.submits(form, affinities="Summoning 18, Music 18, Biology 16")).accepted()
    assert table.posts("Played by Cleo")


async def test_a_form_that_fails_comes_back_to_be_corrected_even_across_restarts(table):
    kings = await table.cleo.presses(await table.cleo.does("campaign join"), "Make a character")
    form = await table.cleo.presses(kings, "From scratch")
    typed = {
        "name": "Melanthe",
        "age": "26",
        "affinities": "A 25, B 10, C 10",
        "skills": "D 5\nE 5",
        "notes": "```*hm*```",
    }
    await table.restart()
    refusal = await table.cleo.submits(form, **typed)
    assert "at most 15, not 25, which is 10 too high" in refusal.text
    await table.restart()
    again = await table.cleo.presses(refusal, "Correct it")
    assert again.fields == typed
    assert again.result.modal["custom_id"] != form.result.modal["custom_id"]
    (await table.cleo.submits(again, affinities="A 15, B 10, C 10")).accepted()
    assert (await table.overview())["characters"][-1]["skills"] == {"D": 5, "E": 5}


async def test_a_refused_command_is_handed_back_to_copy(table):
    refusal = await table.ana.is_refused("pyramid build", pool="Stop the ice", shape="3d10 3d8")
    assert "shorter" in refusal
    assert "/pyramid build pool:Stop the ice shape:3d10 3d8" in refusal


async def test_spending_points_and_corrections_are_told_to_the_table(playing):
    await playing.ana.confirms("character edit", skills="Survival 5")
    await playing.gm.does("gm correct", character="Ione", skills="Survival 2", physical_decline=1)
    assert playing.posts("Ione: Survival 0 → 5")
    assert playing.posts("Greta corrects the sheet of Ione: physical decline 0 → 1, Survival 5 → 2")


async def test_pyramids_are_drawn(table):
    await table.ana.does("pyramid place", pool="❄️", dice="3d10 2d8")
    shown = await table.ben.does("pyramid show", player=table.ana)
    assert "15 counters (loose d10s)\nPyramid 1: 3d10 2d8" in shown.text
    (picture,) = shown.messages[0].attachments
    assert (await picture.read()).startswith(b"\x89PNG")
    assert "Stop the ice" in picture.description


async def test_the_fortieth_skill_is_found_by_typing(playing):
    skills = [f"Craft {a}{b}" for a in "abcde" for b in "abcdefgh"]
    await playing.ana.confirms("character edit", skills=", ".join(f"{skill} 1" for skill in skills))
    assert len(await playing.ana.suggestions("task", "skill")) == 25
    assert await playing.ana.suggestions("task", "skill", "craft EH") == ["Craft eh"]
    assert await playing.ana.suggestions("task", "pools", "year, st") == ["year, Stop the ice"]
    assert await playing.ben.suggestions("award", "motivation", player=playing.ana.member) == ["year", "Stop the ice"]
    assert "drama" not in await playing.ana.suggestions("task", "modifiers", "dr")
    assert await playing.cleo.suggestions("task", "pools") == []
