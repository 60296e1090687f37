"""Ready, away, and phases that end early."""

RESIST = {"kind": "resist-engine", "target": "Ice", "what": "Thaw", "skill": "History", "dice": "none"}


async def test_a_phase_ends_when_every_player_is_ready_and_a_draft_is_not_ready(playing):
    opening = playing.post("Year 1, reflexive")
    await playing.ben.does("action declare", **RESIST)
    warning = await playing.ana.presses(opening, "Ready")
    assert "The table is waiting for Ben" in (await playing.ana.presses(warning, "Ready anyway")).text
    await playing.ana.does("ready", until="no")
    await playing.ben.is_ready()
    assert await playing.phase() == (1, "reflexive")
    assert "it is now Year 1, actions" in (await playing.ana.is_ready()).text
    assert "wait is over" in (await playing.ana.presses(opening, "Ready")).text
    assert "for the players" in await playing.gm.is_refused("ready")
    assert "End the phase" in (await playing.gm.presses(opening, "Ready")).accepted().labels
    assert await playing.phase() == (1, "actions")


async def test_ready_for_the_year_waits_only_for_the_gm_and_never_closes_it(playing):
    await playing.ana.does("action declare", kind="other", what="Build", skill="Dance", dice="1d10", pools="❄️")
    for player in (playing.ana, playing.ben):
        await player.is_ready(until="year")
    assert playing.pinged(playing.post("Year 1, actions")) == {playing.gm.id}
    await playing.gm.does("gm rule", task="1", difficulty=5)
    assert (await playing.phase(), len((await playing.overview())["rolls"])) == ((1, "aftermath"), 1)
    await playing.close_year()
    await playing.gm.does("report", text="More snow.")
    assert await playing.phase() == (2, "reflexive")


async def test_phases_that_pass_at_once_are_not_announced(playing):
    for player in (playing.ana, playing.ben):
        await player.is_ready(until="year")
    assert (playing.posts("Year 1, actions"), len(playing.posts("Year 1, aftermath"))) == ([], 1)


async def test_ready_lapses_when_something_touches_the_player(playing):
    await playing.ana.does("action declare", **RESIST)
    await playing.ana.is_ready(until="year")
    await playing.ben.does("task", what="Stop her", skill="Politics", dice="none", against="1")
    await playing.ben.is_ready()
    assert playing.pinged(playing.post("resists Ione's action")) == {playing.ana.id}
    assert "Not Ready: Ana." in (await playing.gm.does("campaign status")).text


async def test_who_is_away_is_not_waited_for_or_reminded(playing):
    await playing.ben.does("away")
    await playing.wait(hours=37)
    assert playing.pinged(playing.post("⏰")) == {playing.ana.id}
    await playing.ana.is_ready()
    assert (await playing.phase(), await playing.counters(playing.ben, "Hold the wall")) == ((1, "actions"), 20)
    await playing.ben.does("away", back=True)
    await playing.ana.is_ready()
    assert await playing.phase() == (1, "actions")


async def test_with_most_of_the_table_away_the_gm_is_asked_once(playing):
    await playing.cleo.does("campaign join")
    for player in (playing.ben, playing.cleo):
        await player.does("away")
    for until in ("phase", "year"):
        await playing.ana.is_ready(until=until)
    assert playing.pinged(playing.post("most of the table is away")) == {playing.gm.id}
    assert await playing.phase() == (1, "reflexive")


async def test_two_silent_years_and_a_player_is_no_longer_waited_for(playing):
    phases = []
    for _ in range(3):
        await playing.ana.does("action declare", **RESIST)
        await playing.ana.is_ready()
        phases.append((await playing.phase())[1])
        await playing.close_year()
        await playing.gm.does("report", text="Snow.")
    assert phases == ["reflexive", "reflexive", "actions"]


async def test_away_players_do_not_hold_up_the_chips(playing):
    await playing.gm.does("campaign set", setting="chips", value="on")
    await playing.gm.does("award", player=playing.ana, dice=10)
    await playing.ben.does("away")
    assert [player["chips"] for player in (await playing.overview())["players"]] == [10, 10, 10]


async def test_ready_for_the_year_does_not_skip_a_turning_point(playing):
    await playing.ana.is_ready(until="year")
    await playing.gm.does("gm stake", text="The harbour.")
    await playing.ben.is_ready(until="year")
    assert await playing.phase() == (1, "turning-point")
    assert playing.pinged(playing.post("Year 1, turning point")) == {playing.ana.id, playing.ben.id}


async def test_ready_outlasts_a_call_that_holds_nothing_up_and_the_last_one_calls_the_gm_to_a_hold(playing):
    await playing.ana.does("task", what="Leap", skill="Dance", dice="none")
    await playing.ana.is_ready(until="year")
    await playing.gm.does("gm narrator", player=playing.ana)
    await playing.ben.is_ready(until="year")
    assert playing.pinged(playing.post("Everyone is Ready in Year 1, reflexive")) == {playing.gm.id}
