"""Things done at the same moment give a result that some order of them would."""

import pytest

from tests.harness.databases import both_databases
from tests.harness.table import Answer

pytestmark = pytest.mark.threaded


def slash(table, person, command, **options):
    return person.member.slash(table.channel, command, **options)


@both_databases
async def test_two_rolls_on_the_same_dice(playing):
    for number in "12":
        await playing.ana.does("task", what="Heave", skill="Dance")
        await playing.gm.does("gm rule", task=number, difficulty=5)
    both = (slash(playing, playing.ana, "dice set", task=number, dice="15d10", pools="❄️") for number in "12")
    assert sorted(Answer(each).refused for each in await playing.at_once(*both)) == [False, True]
    assert (len((await playing.overview())["rolls"]), await playing.counters(playing.ana, "Stop the ice")) == (1, 5)


async def test_one_button_pressed_many_times(playing):
    preview = (await playing.gm.does("year advance")).messages[0]
    results = await playing.at_once(*(playing.gm.member.click(preview, label="Close the year") for _ in range(3)))
    assert sum(not Answer(each).refused for each in results) == 1
    assert (await playing.phase(), len(playing.posts("in summary"))) == ((2, "vignette"), 1)


@pytest.mark.parametrize(
    ("order", "engine"), [((0, 1, 2), "sqlite"), ((1, 0, 2), "postgres"), ((2, 0, 1), "sqlite")], indirect=["engine"]
)
async def test_a_roll_a_withdrawn_award_and_the_deadline(playing, order):
    post = await playing.ana.writes()
    await playing.ben.reacts(post, "🎲")
    await playing.ana.does("task", what="Heave", skill="Dance")
    await playing.gm.does("gm rule", task="1", difficulty=1)
    await playing.gm.does("deadline set", when="1h")
    await playing.wait(minutes=59, seconds=50)
    playing.env.backend.clock.advance(11)
    racers = [
        slash(playing, playing.ana, "dice set", task="1", dice="1d10"),
        playing.ben.member.unreact(post, "🎲"),
        playing.env.bot.service.deadlines.sweep(),
    ]
    results = await playing.at_once(*(racers[index] for index in order))
    rolled = not Answer(results[order.index(0)]).refused
    overview = await playing.overview()
    assert (len(overview["rolls"]), overview["phase"], await playing.counters(playing.ana)) == (rolled, "actions", 0)
    assert len(playing.posts("Year 1, actions")) == 1
    assert playing.rows("select dice from award") == [(rolled,)]


@both_databases
async def test_reactions_from_everyone_at_once(playing):
    post = await playing.ana.writes()
    givers = (playing.ben, playing.gm)
    await playing.at_once(*(giver.member.react(post, emoji) for emoji in ("🎲", "3️⃣", "❄️") for giver in givers))
    assert (await playing.counters(playing.ana), await playing.counters(playing.ana, "Stop the ice")) == (0, 26)


async def test_an_undo_and_a_command(playing):
    await playing.gm.does("engine set", value="Ice", to=40)
    preview = (await playing.gm.does("undo")).messages[0]
    undone, _ = await playing.at_once(
        playing.gm.member.click(preview, label="Undo"), slash(playing, playing.ana, "task", what="Heave", skill="Dance")
    )
    assert (await playing.overview())["engine"]["Ice"] == (40 if Answer(undone).refused else 10)
    assert "Heave" in (await playing.ana.does("me")).text
