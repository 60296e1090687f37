"""A whole year, and its summary."""

from tests.harness.table import read, text_of


async def test_a_year_through_all_five_phases(table, faces):
    gm, ana, ben = table.gm, table.ana, table.ben
    assert "/campaign start" in await gm.is_refused("vignette")
    await gm.does("campaign start")
    await gm.does("gm narrator", player=ben)
    (await ben.submits(await ben.does("vignette"), text="Ice in the *third* canal.")).accepted()
    assert "Only the GM" in await ana.is_refused("report", text="All is well.")
    (await gm.submits(await gm.does("report"), text="Raiders.")).accepted()
    assert table.pinged(table.post("Year 1, reflexive")) == {ana.id, ben.id}

    await ana.reacts(table.post("third canal"), "🎲", "3️⃣")
    await ben.reacts(await ana.writes(), "🎲", "2️⃣")
    await ana.does(
        "action declare", kind="resist-engine", target="Ice", what="Warm the canals", skill="Physics", dice="2d10"
    )
    await ben.does("action declare", kind="other", what="Rouse the council", skill="Politics", dice="1d10")
    await gm.does("gm stake", text="The harbour.")
    await gm.does("phase next")
    assert "#2" in await gm.is_refused("phase next")
    await gm.does("gm rule", task="2", difficulty=8)
    faces += [4, 6, 7]
    await gm.ends_phase()
    assert await table.phase() == (1, "turning-point")
    assert [roll["character"] for roll in (await table.overview())["rolls"]] == ["Theron", "Ione"]

    await gm.does("gm outcome", text="It holds.")
    await gm.ends_phase()
    assert table.posts("Ione is 33 and Theron is 41")
    faces += [5, 4, 1]
    await gm.does("engine turn")
    await table.close_year()

    summary = table.post("Year 1 in summary")
    assert read(summary).splitlines()[1:3] == [
        "✅ Ione: Warm the canals — success. Ice does not raise Disintegration this year.",
        "❌ Theron: Rouse the council — too low.",
    ]
    for line in [
        "> The harbour.\nAnd so it came out:\n> It holds.",
        "by Ben, with 3 dice from 1 player",
        "Ice 10 → 11",
    ]:
        assert line in read(summary)
    ledger = await table.cleo.presses(summary, "The ledger")
    for line in [
        "✅ Action: Warm the canals — success. The total of 13 reached the difficulty and stayed within the skill",
        "Ice does not raise Disintegration this year.",
        "❌ Action: Rouse the council — too low. The total of 4 fell short of the difficulty",
        "Ice 10 → 11",
        "Assault 0 → 9 · rolled 9, following Ice",
        "Disintegration 0 → 1 · raised by Assault; Ice resisted",
    ]:
        assert line in ledger.text
    assert f"/{table.channel.id}/{table.posts('third canal')[0].id})" in text_of(summary)
    assert (await table.phase(), await table.counters(ben)) == ((2, "vignette"), 0)


async def test_the_preview_changes_nothing_and_one_press_closes_the_year_once(playing):
    await playing.ana.does("action declare", kind="other", what="Build", skill="Dance", dice="1d10", pools="❄️")
    assert "missing for #1" in await playing.gm.is_refused("year advance")
    await playing.gm.does("gm rule", task="1", difficulty=5)
    before = playing.snapshot()
    preview = await playing.gm.does("year advance")
    assert "Ice 10 → 11" in preview.text
    assert "Assault 0 → 2 to 20" in preview.text
    assert "Ione: Build, with 1d10, for a total of 1 to 10" in preview.text
    assert playing.snapshot() == before
    await playing.at_once(*(playing.gm.member.click(preview.messages[0], label="Close the year") for _ in range(2)))
    overview = await playing.overview()
    assert (overview["year"], overview["engine"]["Ice"], len(overview["rolls"])) == (2, 11, 1)
    assert "closed already" in (await playing.gm.presses(preview, "Close the year")).text


async def test_the_engine_is_open_to_all_and_set_only_by_the_gm(playing):
    await playing.gm.does("engine set", value="disintegration", to=30)
    assert "Atlantis 70" in (await playing.ana.does("engine show")).text
    assert "Did you mean Assault?" in await playing.gm.is_refused("engine set", value="Asault", to=3)
    assert "from 0" in await playing.gm.is_refused("engine set", value="Ice", to=-3)
    assert "Only the GM" in await playing.ana.is_refused("engine set", value="Ice", to=0)


async def test_a_vignette_is_rewritten_in_place(playing):
    await playing.ana.does("vignette", text="@here " * 660)
    await playing.ana.confirms("vignette", text="Snow.")
    assert (len(playing.posts("vignette for year 1")), playing.posts("@here")) == (1, [])


async def test_a_form_opens_only_if_it_could_be_accepted_and_holds_what_was_told(playing):
    assert "has had its report" in await playing.gm.is_refused("report")
    assert "no seat" in await playing.cleo.is_refused("vignette")
    await playing.ana.does("vignette", text="Snwo.")
    assert (await playing.ana.does("vignette")).fields == {"text": "Snwo."}
