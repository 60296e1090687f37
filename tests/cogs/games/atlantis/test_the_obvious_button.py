"""What is highlighted is what a newcomer should press next."""

from discord import ButtonStyle

from tests.harness.table import controls, labels, read


def highlighted(answer):
    buttons = (each for each in controls(answer.messages[-1]) if "label" in each)
    return [each["label"] for each in buttons if each["style"] != ButtonStyle.secondary.value]


async def test_my_turn_highlights_one_thing_at_a_time(playing):
    ana = playing.ana
    await playing.gm.does("gm challenge", what="Swim", difficulty=8, skills="Dance")
    turn = await ana.does("me")
    assert highlighted(turn) == ["Roll: Swim", "Roll for me: Swim"]
    assert "Grow as before" not in turn.labels
    assert {"Build a pyramid", "Roll against age"} <= set((await ana.presses(turn, "More")).labels) - set(turn.labels)
    turn = await ana.presses(turn, "Roll for me: Swim")
    assert (turn.labels[0], highlighted(turn)) == ("Hand in your action…", [])

    form = await ana.presses(await ana.chooses(turn, "Hand in your action…", "project"), "Begin a project")
    form = await ana.presses(await ana.submits(form, name="The wall"), "Give this year to it")
    turn = await ana.submits(form, story="Lay stones.", skill=["Engineering 24"])
    assert highlighted(turn) == ["Stay healthy", "Ready"]
    card = playing.post("Lay stones")
    assert "dice" not in " ".join((read(card), *labels(card), *turn.labels)).lower()


async def test_a_long_shot_is_told_beforehand_and_its_dice_are_not_highlighted(playing):
    ana = playing.ana
    await playing.gm.does("engine set", value="Ice", to=50)
    assert "A long shot: the difficulty is at least 50" in str(controls((await ana.does("me")).messages[-1]))
    await playing.gm.does("engine set", value="Assault", to=12)
    form = await ana.chooses(await ana.does("me"), "Hand in your action…", "resist-engine")
    assert "difficulty: Assault 12, Ice 50" in str(form.result.modal)
    assert form.fields["target"] == ["Assault"]
    picks = await ana.submits(form, target=["Ice"], story="Melt it.", skill=["Engineering 24"])
    assert ("This is a long shot" in picks.text, highlighted(picks), picks.labels[-1]) == (True, [], "My turn")
