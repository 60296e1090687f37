"""A button is offered only where it will work."""

from timaeus_rules.atlantis.commands.tasks.requests import MOST_OPEN_TASKS


async def test_a_roll_cannot_be_asked_for_beyond_the_most_and_ready_leads_a_gm_to_their_turn(playing):
    ana = playing.ana
    for number in range(MOST_OPEN_TASKS):
        if number == MOST_OPEN_TASKS - 1:
            assert "Ask for a roll" in (await ana.does("me")).labels
        await ana.does("task", what=f"Mend arch {number}", skill="Engineering")
    assert "Ask for a roll" not in (await ana.does("me")).labels

    answer = (await playing.gm.presses(playing.board(), "Ready")).accepted()
    assert "Ready is for the players" in answer.text
    assert "Rule #1" in answer.labels


async def test_a_soldier_is_told_the_way_to_the_end_and_to_their_own_moment(server):
    gm, ana, ben = server.gm, server.ana, server.ben
    await gm.does("campaign create", name="Haute-Lyon", game="cities")
    for player, name in ((ana, "Odile"), (ben, "Bastien")):
        await player.does("campaign join")
        await player.does("cities soldier", name=name, wish="revolution")
    await gm.does("campaign start")
    for player, text in ((ben, "A lark sings."), (ana, "The guns fall silent.")):
        await player.does("cities moment", of="hope", text=text)
    answer = (await ana.presses(server.post("The guns fall silent."), "Better than the last")).accepted()
    assert answer.labels == ["Roll my Moment"]

    await gm.does("cities downtime")
    assert "the EndGame, which a soldier can call at Loyalty 1 or 12" in (await ana.does("me")).text


async def test_the_boards_check_leads_a_gm_with_no_character_to_their_turn(server):
    await server.gm.does("campaign create", name="Marrow", game="drives")
    await server.gm.does("campaign start")
    answer = (await server.gm.presses(server.board(), "Make a check")).accepted()
    assert "you have none" in answer.text
    assert answer.labels == ["My turn"]
