"""Task cards, their buttons, and their secrets."""

import json

from tests.harness.table import labels, read, text_of

TASK = {"what": "Shore up the aqueduct", "skill": "engineering", "pools": "Stop the ice"}


async def test_request_and_result_share_one_card_that_explains_the_roll(playing, faces):
    await playing.ana.does("pyramid build", pool="Stop the ice", shape="3d10 2d8 1d6")
    await playing.ana.does("task", **TASK, dice="2d10 -1d6", modifiers="Physics, Atlantis, minor flaw: darkness")
    card = playing.post("task #1")
    assert playing.pinged(card) == {playing.gm.id}
    faces += [9, 8, 4]
    await playing.gm.does("gm rule", task="#1 Ione: Shore up", difficulty=11)
    assert playing.post("task #1").id == card.id
    assert labels(playing.post("task #1")) == ["Tell what happened"]
    assert read(playing.post("task #1")).splitlines()[1:] == [
        "Shore up the aqueduct",
        "",
        "Effective skill 33: Engineering 24, +1 for Physics (a tenth of 17), "
        "+10 for the support of Atlantis (a tenth of 100), −2 for a minor flaw (darkness)",
        "Dice: 2d10 -1d6 from Stop the ice",
        "",
        "🎲 d10: 9, 8 · minus d6: 4 → total 13",
        "✅ Success. The total of 13 reached the difficulty and stayed within the skill of 33.",
    ]
    assert str(card.id) in playing.posts()[-1].content
    (roll,) = (await playing.overview())["rolls"]
    expected = {
        "task": 1,
        "year": 1,
        "character": "Ione",
        "dice": [
            {"sides": 10, "face": 9, "sign": 1},
            {"sides": 10, "face": 8, "sign": 1},
            {"sides": 6, "face": 4, "sign": -1},
        ],
        "plans": 0,
        "total": 13,
        "difficulty": 11,
        "effective_skill": 33,
        "verdict": "success",
    }
    assert {key: roll[key] for key in expected} == expected


async def test_a_task_by_buttons_alone_across_a_restart(playing, faces):
    ana, ben, gm = playing.ana, playing.ben, playing.gm
    await ana.does("task", what="Dance on the ice", skill="Dance")
    await playing.restart()
    card = playing.post("task #1")
    assert "Only the GM" in (await ana.presses(card, "Rule (GM)")).text
    assert "Ana's" in (await ben.presses(card, "Scene")).text
    assert "no seat" in (await playing.cleo.presses(card, "Choose dice")).text
    (await ana.submits(await ana.presses(card, "Scene"), scene="She *spins*.")).accepted()
    (await ben.submits(await ben.presses(card, "Choose dice"), dice="1d10")).accepted()
    queue = await gm.does("gm queue")
    form = await gm.presses(await gm.presses(queue, "Rule #1"), "Modifiers, or another number")
    (await gm.submits(form, difficulty="10", add="drama")).accepted()
    faces += [3, 7]
    answer = await ana.submits(await ana.presses(card, "Choose dice"), dice="1d10", pools=["Stop the ice"])
    assert "marginal success. The total of 10 was exactly enough" in answer.text
    assert "> She *spins*." in text_of(playing.post("task #1"))
    assert "Ben's 1d10 from year and Hold the wall; Ana's 1d10 from Stop the ice" in read(playing.post("task #1"))
    assert "is over" in (await gm.presses(queue, "Rule #1")).text


async def test_a_secret_difficulty_is_seen_only_by_the_gm(playing):
    await playing.ana.does("task", **TASK, dice="1d10")
    await playing.ben.does("action declare", kind="other", what="Speak", skill="Politics")
    await playing.gm.does("gm rule", task="1", difficulty=137)
    await playing.gm.does("gm rule", task="2", difficulty=139)
    seen = [text_of(*playing.posts()), *await playing.ana.suggestions("gm rule", "task")]
    for command in ("campaign status", "help", "gm queue", "year advance", "engine show"):
        seen.append((await playing.ana.tries(command)).text)
    export = await playing.ana.export()
    numbers = set()
    json.loads(json.dumps(export), parse_int=numbers.add)
    assert not {"137", "139"} & (numbers | {word.strip("*.,") for text in seen for word in text.split()})
    assert export["overview"]["rolls"][0]["difficulty"] is None
    assert (await playing.overview())["rolls"][0]["difficulty"] == 137
    assert "difficulty 139" in (await playing.gm.does("gm queue")).text


async def test_the_gm_can_make_a_difficulty_public(playing):
    await playing.ana.does("task", **TASK, dice="1d10")
    await playing.gm.does("gm rule", task="1", difficulty=7, secret=False)
    assert "Difficulty 7" in read(playing.post("task #1"))
    assert (await playing.ben.export())["overview"]["rolls"][0]["difficulty"] == 7


async def test_the_gm_is_called_once_for_a_queue(playing):
    await playing.ana.does("task", what="Dance", skill="Dance")
    await playing.ben.does("task", what="Sing", skill="Music")
    assert [playing.pinged(card) for card in playing.posts("task #")] == [{playing.gm.id}, set()]


async def test_the_gm_opposes_a_task(playing, faces):
    await playing.ana.does("award", player=playing.gm, dice=2)
    await playing.ana.does("task", **TASK, dice="2d10")
    await playing.gm.does("gm roll", who="Saboteur", what="Undo it", skill=15, dice="2d10", against="1")
    faces += [6, 6, 9, 9]
    await playing.gm.does("gm rule", task="2", difficulty=5)
    assert "Ione prevails over Saboteur" in read(playing.post("task #1"))
    assert "Too high. The total of 18 went over the skill of 15" in read(playing.post("task #2"))
    assert await playing.counters(playing.gm) == 2


async def test_two_rolls_on_the_same_dice_at_once(playing):
    await playing.ana.does("task", **TASK, dice="15d10")
    await playing.ana.confirms("task", **TASK, dice="15d10")
    await playing.at_once(*(playing.gm.member.slash(playing.channel, "gm rule", task=n, difficulty=5) for n in "12"))
    assert await playing.counters(playing.ana, "Stop the ice") == 5
    assert playing.pinged(playing.post("is held")) == {playing.ana.id}


async def test_tasks_can_be_amended_decided_and_withdrawn(playing):
    for _ in range(2):
        await playing.ana.does("task", **TASK, dice="2d10", modifiers="Atlantis")
    await playing.gm.does("gm amend", task="1", strike="Atlantis", add="marginal")
    assert "Effective skill 12" in read(playing.post("task #1"))
    await playing.gm.does("gm decide", task="1", outcome="refuse", reason="No timber.")
    await playing.ana.does("dice remove", task="2")
    await playing.ana.does("withdraw", task="2")
    assert "No timber." in read(playing.post("task #1"))
    assert "Withdrawn" in read(playing.post("task #2"))
    assert await playing.counters(playing.ana, "Stop the ice") == 20
