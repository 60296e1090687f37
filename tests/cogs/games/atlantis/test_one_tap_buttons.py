"""A year in which a player types no number."""


async def test_each_is_one_tap_and_says_what_it_did(playing, faces):
    ana = playing.ana
    await playing.gm.does("gm challenge", what="Swim", difficulty=8, skills="Dance")
    await ana.does("action declare", kind="other", what="Dam the river", skill="Engineering")
    faces += [5, 5, 5]
    turn = await ana.does("me")
    for label, said in {
        "Roll for me: Swim": "Ione uses Dance and 3d10, with a chance of 92%, if the difficulty is 10.\n✅ #2: success",
        "Likeliest dice for #1": "I put in #1 3d10, with a chance of 86%, if the difficulty is 10.",
        "Stay healthy": "Ione meets age with Dance and 3d10, for a chance to escape physical decline (56%).",
        "Grow as before": "Ione has grown: Dance 20 → 23,",
    }.items():
        turn = (await ana.presses(turn, label)).accepted()
        assert said in turn.text
        assert label not in turn.labels


async def test_growth_is_shown_first_and_an_old_button_spends_nothing(playing):
    old = await playing.ana.does("me")
    assert "would spend your points for good: Dance 20 → 23," in old.text
    await playing.ana.confirms("character edit", affinities="Alchemy 21")
    before = playing.snapshot()
    assert "I have spent nothing" in (await playing.ana.presses(old, "Grow as before")).text
    assert playing.snapshot() == before
