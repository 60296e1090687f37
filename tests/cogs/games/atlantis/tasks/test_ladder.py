"""Ruling by one tap on a ladder."""

from tests.harness.table import controls


async def test_four_rulings_are_one_tap_to_open_and_four_more(playing):
    gm, ana, ben = playing.gm, playing.ana, playing.ben
    await ana.does("task", what="Dam the river", skill="Engineering", dice="3d10", pools="❄️")
    await ana.does("task", what="Leap the canal", skill="Dance")
    await ben.does("task", what="Win votes for more dams", skill="Politics")
    await ana.does("action declare", kind="resist-engine", target="Ice", what="Thaw", skill="Dance", modifiers="2 prep")
    turn, gm.taps = await gm.does("me"), 0

    ladder = await gm.presses(turn, "Rule #1")
    assert "10 · moderate: drain a marsh\n-# 86% succeeds (4% barely) · 8% too low · 6% too high" in ladder.text
    assert (
        "-# <1% succeeds (only barely) · >99% too low\n40 · near impossible: turn a sea current · no chance"
        in ladder.text
    )
    assert len({each["style"] for each in controls(ladder.messages[-1])}) == 1

    ladder = await gm.rules(ladder, 20)
    assert "Difficulty 20 is on record for #1" in ladder.text
    assert "as a bodily feat" in ladder.text
    assert "Ione has chosen no dice yet. The odds are for 3d10" in ladder.text

    ladder = await gm.rules(ladder, 5)
    assert "↳ Given in year 1 to Ione: Dam the river\n30" in ladder.text
    assert "Leap" not in ladder.text

    ladder = await gm.rules(ladder, 10)
    assert "10 · what the rules give" in ladder.text
    assert ladder.labels == ["Allow #4", "Amend #4"]
    assert ((await gm.presses(ladder, "Allow #4")).text.splitlines()[0], gm.taps) == ("My turn", 5)


async def test_a_contest_and_the_form_and_a_ruling_that_was_undone(playing):
    gm, ana = playing.gm, playing.ana
    await ana.does("task", what="Race to the gate", skill="Dance")
    await playing.ben.does("task", what="Race her", skill="Music", against="1", dice="2d10", pools="🛡️")
    ladder = await gm.presses(playing.post("task #1"), "Rule (GM)")
    assert "Theron rolls 2d10, at skill 26" in ladder.text
    assert "0 · only the other side stands in the way" in ladder.text
    assert "drain a marsh" in (await gm.presses(ladder, "Show as a project")).text
    turn = await gm.submits(await gm.presses(ladder, "Modifiers, or another number"), difficulty="13")
    assert turn.text.startswith("My turn\nDifficulty 13 is on record")

    await ana.does("task", what="Race home", skill="Dance")
    assert "13 · as you ruled before" in (await gm.presses(playing.post("task #3"), "Rule (GM)")).text
    await gm.presses(undo := await gm.does("undo", steps=2), undo.labels[0])
    await ana.does("task", what="Race home", skill="Dance")
    assert "13 ·" not in (await gm.presses(playing.post("task #4"), "Rule (GM)")).text


async def test_a_life_at_stake_is_on_every_ladder_and_on_the_gms_turn_if_it_has_no_player(playing):
    gm = playing.gm
    await playing.ana.does("action declare", kind="assassinate", target="Theron", what="Poison", skill="Alchemy")
    await playing.ana.does("task", what="Dam the river", skill="Engineering")
    assert "Theron may die by #1" in (await gm.presses(await gm.does("me"), "Rule #2")).text
    await gm.confirms("gm decide", task="1", outcome="unresisted")
    assert "may die" not in (await gm.does("me")).text
    await playing.ben.confirms("character give", name="Theron")
    assert "Theron may die by #1, and has no player" in (await gm.does("me")).text


async def test_whoever_has_a_secret_part_in_a_task_is_not_offered_its_ruling(playing):
    ben = playing.ben
    await playing.gm.does("campaign chore", player=ben, chore="rulings")
    await playing.ana.does("action declare", kind="other", what="Dam the river", skill="Engineering")
    assert "Rule #1" in (await ben.does("me")).labels
    await ben.does("task", what="Open the sluice", skill="Politics", against="1", sealed=True)
    turn = await ben.does("me")
    assert ("Rule #1" in turn.labels, "You cannot rule on #1" in turn.text) == (False, True)
