"""An ordinary year by buttons and forms alone, and a year in which someone is silent."""

from tests.harness.rules.atlantis import IONE, THERON
from tests.harness.table import read

ACTIONS = [
    (
        "resist-engine",
        {"story": "Light fires under the canals.\nIone walks the quays all night.", "skill": ["Engineering 24"]},
    ),
    ("other", {"story": "Rouse the council. He speaks until dawn.", "difficulty": "15", "skill": ["Politics 20"]}),
    ("found-colony", {"story": "Sail south. Forty ships leave.", "target": "Kemet", "skill": ["Engineering 24"]}),
    ("preparations", {"story": "Chart the currents. It takes all summer.", "skill": ["Divination 26"]}),
]


async def first_pick(player, suggestions):
    return (await player.presses(suggestions.accepted(), suggestions.labels[0])).accepted()


async def visit(table, player, kind, form):
    turn = await player.presses(table.post("Year 2, reflexive"), "My turn")
    roll = await player.presses(turn, "Roll: Keep your footing on the ice")
    turn = await first_pick(player, await player.submits(roll, difficulty="8"))
    action = await player.chooses(turn, "Hand in your action…", kind)
    turn = await first_pick(player, await player.submits(action, **form))
    assert "Hand in" not in turn.text
    (await player.presses(turn, "Ready")).accepted()


async def test_an_ordinary_year_takes_two_waits_one_visit_from_each_person_few_taps_and_twelve_messages(playing):
    table, gm = playing, playing.gm
    players = [table.ana, table.ben, table.cleo, table.person("Dion")]
    for player, sheet in zip(players[2:], (IONE | {"name": "Kleito"}, THERON | {"name": "Mestor"}), strict=True):
        await player.does("campaign join")
        await player.does("character create", **sheet)
        await player.does("motivation add", name="See the south", emoji="⛵", dice=20)
    await table.close_year()
    before, waits = len(table.messages()) - 1, []

    turn = await gm.presses(table.board(), "My turn")
    turn = await gm.submits(await gm.presses(turn, "Vignette"), text="Gulls stand on the harbour.")
    offers = "Keep your footing on the ice: 8 (Dance, Martial arts)"
    (await gm.submits(await gm.presses(turn, "Report"), text="The ice cracks.", offers=offers)).accepted()

    waits.append(await table.phase())
    for player, (kind, form) in zip(players, ACTIONS, strict=True):
        await table.wait(hours=6)
        await visit(table, player, kind, form)
    assert [player.taps <= 10 for player in players] == [True] * 4

    waits.append(await table.phase())
    assert [each for each in table.messages()[before + 1 :] if gm.id in table.pinged(each)] == [
        table.post("Year 2, actions")
    ]
    await table.ben.reacts(table.post("Ione walks the quays"), "🎲")
    gm.taps = 0
    turn = await gm.presses(table.post("Year 2, actions"), "My turn")
    turn = await gm.rules(await gm.rules(await gm.presses(turn, "Rule #4"), 10), 10)
    assert "Theron, #4: " in turn.text
    assert "The Engine moves the world on" in turn.text
    turn = await gm.presses(turn, "Close the year")

    assert waits == [(2, "reflexive"), (2, "actions")]
    assert [bool(roll["dice"]) for roll in (await table.overview())["rolls"]] == [True] * 8
    year = table.messages()[before:-1]
    scenes = [message for message in year if "· action #" in read(message)]
    assert (len(scenes), len(year) - len(scenes)) == (4, 12)

    (await gm.submits(await gm.presses(await gm.presses(turn, "Briefing"), "Report 1"))).accepted()
    assert await table.phase() == (3, "reflexive")
    assert gm.taps == 6 + 2, "six, and one for each ruling"


async def test_a_player_is_silent_for_two_weeks_and_loses_only_what_they_allowed(playing):
    table, gm, ana = playing, playing.gm, playing.ana
    await table.ben.does("motivation add", name="Keep the archive", emoji="📚", dice=15)
    await table.ben.does(
        "orders action", kind="other", what="Mend the wall", skill="Politics", cap=3, years=2, pools="🛡️", guess=10
    )
    for _ in range(14):
        year, phase = await table.phase()
        if phase == "aftermath":
            await table.close_year()
            await gm.does("report", text="More snow.")
            phase = "reflexive"
        if phase == "reflexive" and "Hand in" in (await ana.does("me")).text:
            await ana.does(
                "action declare", kind="resist-engine", target="Ice", what="Thaw", skill="Dance", dice="none"
            )
            await ana.is_ready(until="year")
        queue = await gm.does("gm queue")
        for label in queue.labels:
            await gm.rules(await gm.presses(queue, label), 10)
        await table.wait(days=1, seconds=1)

    overview = await table.overview()
    his = [roll for roll in overview["rolls"] if roll["character"] == "Theron"]
    assert year >= 8
    assert [(roll["year"], 0 < len(roll["dice"]) <= 3) for roll in his] == [(1, True), (2, True)]
    assert await table.counters(table.ben, "Hold the wall") == 20 - sum(len(roll["dice"]) for roll in his)
    assert await table.counters(table.ben, "Keep the archive") == 15
    recap = (await table.ben.does("catchup")).text
    assert f"Year {year - 1} came to its close" in recap
    assert len(recap.splitlines()) <= 26


async def test_a_player_with_no_dice_is_led_to_those_that_come_later_and_needs_no_second_visit(playing):
    await playing.gm.does("gm set", subject="Ana's Stop the ice", fact="counters", to="0")
    form = await playing.ana.chooses(await playing.ana.does("me"), "Hand in your action…", "other")
    await first_pick(playing.ana, await playing.ana.submits(form, story="Dig a canal.", skill=["Engineering 24"]))
    await playing.ben.reacts(playing.post("Dig a canal"), "❄️", "3️⃣")
    await playing.gm.does("gm rule", task="1", difficulty=10)
    await playing.close_year()
    assert [len(roll["dice"]) for roll in (await playing.overview())["rolls"]] == [3]
