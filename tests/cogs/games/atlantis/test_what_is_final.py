"""Whoever is threatened is told, and nothing final happens in Atlantis without a preview or a warning."""

from unittest.mock import patch

from tests.harness.table import labels, read
from timaeus_cogs.ui import request

BUILD = {"kind": "other", "what": "Build", "skill": "Dance"}


async def test_those_in_a_sinking_city_are_called_to_flee_and_the_close_names_who_drowns(playing):
    gm, ana, ben = playing.gm, playing.ana, playing.ben
    await gm.does("statist add", name="Kemet", nature="colony", potency=30)
    early = await gm.does("year advance")
    question = await gm.tries("gm set", subject="world", fact="fall", to="sunk")
    assert "Ione and Theron must reach a colony" in question.text
    await gm.goes_ahead(question)
    assert playing.pinged(playing.post("the Fall of Atlantis")) == {ana.id, ben.id}
    assert "will drown" in (await ben.does("ready")).text

    turn = await ana.presses(playing.post("the Fall of Atlantis"), "My turn")
    assert turn.labels[0] == "Ione flees to Kemet"
    assert "drown" not in (await ana.presses(turn, "Ione flees to Kemet")).accepted().text

    preview = await gm.presses(early, "Close the year")
    assert ("Theron drowns with Atlantis" in preview.text, "Ione drowns" in preview.text) == (True, False)
    assert await playing.phase() == (1, "reflexive")
    await gm.presses(preview, "Close the year")
    assert [each["name"] for each in (await playing.overview())["characters"]] == ["Ione"]


async def test_with_no_colony_the_gm_can_let_someone_escape_and_ends_a_forfeit_life(playing):
    gm, ana = playing.gm, playing.ana
    await gm.confirms("gm set", subject="world", fact="fall", to="destroyed")
    assert "Only the GM can let them escape" in (await ana.does("me")).text
    (await gm.presses(await gm.does("me"), "Let Ione escape")).accepted()
    await gm.does("gm set", subject="Ione", fact="age", to="80")
    preview = await gm.does("year advance")
    assert "Ione's life becomes forfeit" in preview.text
    turn = await gm.presses(preview, "Close the year")
    assert playing.pinged(playing.post("They play on until the GM chooses")) == {ana.id}
    assert "Ione's life is forfeit" in (await ana.does("me")).text
    question = await gm.presses(turn, "Let Ione die")
    assert not playing.posts("Ione dies")
    await gm.goes_ahead(question)
    assert playing.posts("Ione dies, aged 81")


async def test_an_outcome_can_be_told_after_the_close_and_a_late_vignette_opens_next_year(playing):
    gm, ana = playing.gm, playing.ana
    await ana.does("vignette", text="Gulls stand on the harbour.")
    await gm.does("gm stake", text="The harbour.")
    for _ in range(3):
        await gm.ends_phase()
    assert "kept for next year" in (await ana.does("vignette", text="Spring does not come.")).text

    preview = await gm.does("phase next")
    assert "The stake has no outcome yet" in preview.text
    assert await playing.phase() == (1, "aftermath")
    turn = await gm.presses(preview, "Close the year")
    assert "Gulls" in read(playing.post("vignette for year 1"))
    assert "Spring" in read(playing.post("vignette for year 2"))

    form = await gm.presses(turn, "Tell the outcome of year 1")
    turn = (await gm.submits(form, text="It froze.", effects="Ice: +5")).accepted()
    assert "It froze." in read(playing.post("The turning point of year 1"))
    assert ((await playing.overview())["engine"]["Ice"], "no outcome" in turn.text) == (16, False)


async def test_ready_warns_of_what_it_would_throw_away(playing):
    ana, opening = playing.ana, playing.post("Year 1, reflexive")
    assert labels(opening) == ["My turn", "Ready"]
    assert (await ana.presses(opening, "Ready")).labels == ["Hand in your action…", "Ready anyway"]
    await ana.does("action declare", **BUILD)
    warning = await ana.presses(opening, "Ready")
    assert ("be rolled with none" in warning.text, warning.labels) == (
        True,
        ["Dice for #1", "Likeliest dice for #1", "Ready anyway"],
    )
    await ana.does("dice set", task="1", dice="none")
    assert "cannot succeed" in (await ana.does("ready")).text
    assert "Ana" in (await playing.gm.does("campaign status")).text.partition("Not Ready")[2].splitlines()[0]
    await ana.does("dice set", task="1", dice="3d10", pools="❄️")
    assert "You are Ready" in (await ana.presses(opening, "Ready")).text


async def test_the_gm_is_shown_who_holds_the_phase_and_what_ending_it_loses(playing):
    gm, ana = playing.gm, playing.ana
    assert "without waiting for Ana and Ben" in (await gm.does("me")).text
    await ana.does("action declare", kind="assassinate", target="Theron", what="Poison", skill="Alchemy")
    await gm.does("gm rule", task="1", difficulty=5)
    turn = await gm.does("phase next")
    assert "until Theron has resisted" in turn.text
    assert "End the phase" not in turn.labels
    turn = await gm.goes_ahead(await gm.presses(turn, "Let #1 go ahead"))
    preview = await gm.presses(turn, "End the phase")
    for line in (
        "Depending on the dice: Theron is killed by Ione",
        "Ione's Poison is rolled with no dice",
        "Theron takes no action",
        "still waiting for Ana and Ben",
        "Play will then stand at Year 1, aftermath",
    ):
        assert line in preview.text
    assert await playing.phase() == (1, "actions")


async def test_a_player_who_falls_silent_is_told_with_the_gm_and_comes_back_in_one_tap(playing):
    gm, ana, ben = playing.gm, playing.ana, playing.ben
    await gm.does("campaign set", setting="auto-close", value="on")
    await playing.close_year()
    await gm.does("report", text="Snow.")
    await ana.does("action declare", kind="preparations", what="Chart", skill="Dance", dice="1d10", pools="❄️")
    await playing.wait(hours=49)
    await playing.wait(hours=25)
    notice = playing.post("Ben has handed nothing in for two years")
    assert playing.pinged(notice) == {ben.id, gm.id}
    (await ben.presses(notice, "Count me in")).accepted()
    await playing.close_year()
    await gm.does("report", text="More snow.")
    assert playing.pinged(playing.post("Year 3, reflexive")) == {ana.id, ben.id}


async def test_a_players_preview_does_not_depend_on_the_gms_secrets(playing):
    gm, ana = playing.gm, playing.ana
    await gm.does("campaign chore", chore="phases", player=ana)
    await playing.ben.does("action declare", kind="found-colony", target="Mu", what="Sail", skill="Music")
    await ana.does("action declare", kind="sink-atlantis", what="Sink", skill="Dance", dice="2d10", pools="❄️")
    await gm.does("gm rule", task="1", difficulty=5)
    await gm.does("gm rule", task="2", difficulty=0)
    seen = [(await ana.does("year advance")).text]
    await gm.does("gm rule", task="2", difficulty=137)
    await gm.does("plan grant", character="Theron", name="Forged map", value=-7, secret=True)
    await gm.does("gm stake", text="The moon falls.", year=2)
    seen.append((await ana.does("year advance")).text)
    assert seen[0] == seen[1]
    assert "Depending on the dice: Atlantis falls: it is sunk" in seen[0]


async def test_going_away_asks_first_if_the_actions_would_be_rolled_at_once(playing):
    await playing.gm.does("phase next")
    await playing.ana.is_ready()
    assert "Year 1, actions would end at once" in (await playing.ben.tries("away")).text
    assert await playing.phase() == (1, "actions")


async def test_the_start_button_asks_first_at_an_empty_table(server):
    await server.gm.does("campaign create", name="Dusk", game="atlantis")
    assert "No player has joined" in (await server.gm.presses(await server.gm.does("me"), "Start play")).text


async def test_a_ladder_has_the_rules_number_and_quiet_years_promise_no_range_for_a_rolled_value(playing):
    gm = playing.gm
    preview = await gm.does("year quiet", years=3)
    assert "Ice 10 → 13\nAssault 0 → wherever its yearly roll takes it" in preview.text
    assert "Age brings Ione physical decline (3 times)." in preview.text
    await playing.ana.does("action declare", kind="preserve-atlantis", what="Seal it", skill="Dance")
    assert "100 · what the rules give" in (await gm.presses(await gm.does("me"), "Rule #1")).text


async def test_a_late_command_does_not_skip_the_turning_point_and_a_long_warning_is_shown_whole(playing):
    gm = playing.gm
    await gm.does("gm stake", text="The harbour.")
    for player in (playing.ana, playing.ben):
        await player.is_ready(until="year")
    preview = await gm.does("phase next")
    assert ("still waiting for Ana and Ben" in preview.text, await playing.phase()) == (True, (1, "turning-point"))

    effects = "Ione: life dead; Theron: life dead; world: fall sunk"
    with patch.object(request, "_LONGEST_REFUSAL", 80):
        question = await gm.tries("gm outcome", text="The sea comes in.", effects=effects)
    assert all(part in question.text for part in ("Atlantis falls", "Ione dies", "Theron dies"))
    assert "Theron dies" in (await gm.goes_ahead(question)).text
