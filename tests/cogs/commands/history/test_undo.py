"""Undo, the log, and showing that nothing was fudged."""

import json
import random

import pytest

from tests.harness.effort import EFFORT
from tests.harness.table import labels, read

DANCE = {"what": "Dance", "skill": "Dance", "dice": "2d10", "pools": "❄️"}


async def undo(table, steps=1):
    preview = await table.gm.does("undo", steps=steps)
    (await table.gm.presses(preview, preview.labels[0])).accepted()
    return preview.text


def state(table):
    return json.loads(table.rows("select document from campaign")[0][0])["body"]["state"]


async def test_a_roll_is_voided_kept_on_record_and_can_stand_again(playing, faces):
    await playing.ana.does("task", **DANCE)
    faces += [3, 4]
    await playing.gm.does("gm rule", task="1", difficulty=5)
    assert "#1, Ione's 7" in await undo(playing)
    assert "Void, and still on record: #1, Ione's 7" in read(playing.post("Greta undoes"))
    assert await playing.counters(playing.ana, "Stop the ice") == 20
    assert "Rule (GM)" in labels(playing.post("task #1"))
    assert "Undone: 🎲 d10: 3, 4" in (await playing.ben.does("log", roll="#1")).text
    assert "This goes forward" in await undo(playing)
    assert await playing.counters(playing.ana, "Stop the ice") == 18
    assert "total 7" in read(playing.post("task #1"))
    assert "Undone" not in (await playing.ben.does("log", roll="1")).text


async def test_it_reaches_over_a_closed_year_and_keeps_the_awards_given_since(playing):
    await playing.gm.does("award", player=playing.ana, dice=4)
    await playing.close_year()
    post = await playing.ana.writes()
    await playing.ben.reacts(post, "🎲", "2️⃣")
    await playing.ben.does("award", player=playing.ana, dice=3, motivation="❄️")
    await playing.wait(hours=5)
    assert "Year 1 came to its close" in await undo(playing)
    overview = await playing.overview()
    assert (overview["year"], overview["phase"], overview["deadline"]) == (1, "reflexive", "2026-01-03T05:00:00Z")
    assert (await playing.counters(playing.ana), await playing.counters(playing.ana, "Stop the ice")) == (6, 23)
    assert "Undone" in read(playing.post("Year 1 in summary"))
    assert "Year 1, reflexive" in read(playing.board())
    await playing.close_year()
    assert await playing.counters(playing.ana) == 2
    assert ["Undone" in read(each) for each in playing.posts("Year 1 in summary")] == [True, False]
    await playing.ben.unreacts(post, "🎲")
    assert await playing.counters(playing.ana) == 0


async def test_a_phase_that_ready_ended_does_not_end_again_at_once(playing):
    for player in (playing.ana, playing.ben):
        await player.is_ready()
    await undo(playing)
    assert await playing.phase() == (1, "reflexive")


async def test_only_the_gm_undoes_and_only_what_they_were_shown(playing):
    preview = await playing.gm.does("undo")
    assert "Only the GM" in await playing.ana.is_refused("undo")
    assert "not 99" in await playing.gm.is_refused("undo", steps=99)
    await playing.ana.does("task", **DANCE)
    assert "moved on" in (await playing.gm.presses(preview, "Undo")).text
    await undo(playing)
    assert playing.pinged(playing.post("Greta undoes")) == {playing.ana.id}
    assert "#2" in (await playing.ana.does("task", **DANCE)).text


async def test_a_correction_is_logged_seen_by_its_player_and_reversible(playing):
    await playing.gm.does("gm correct", character="Ione", skills="History 5")
    await playing.cleo.does("campaign join")
    assert (
        "Greta corrected a character's sheet.\n✏️ Ione's sheet was corrected: History 10 → 5."
        in (await playing.ana.does("log")).text
    )
    await undo(playing)
    overview = await playing.overview()
    assert (overview["characters"][0]["skills"]["History"], len(overview["players"])) == (10, 4)
    assert "sheet. (undone)" in (await playing.ana.does("log")).text


@pytest.mark.parametrize("seed", range(EFFORT))
async def test_any_run_of_undos_gives_a_state_that_there_was(playing, seed):
    chance, states = random.Random(seed), [state(playing)]
    moves = [
        lambda: playing.ana.tries("task", **DANCE | {"what": f"Dance {chance.random()}"}),
        lambda: playing.ben.tries("action declare", kind="other", what=f"Talk {chance.random()}", skill="Politics"),
        lambda: playing.gm.tries(
            "gm rule", task=next(iter(states[-1]["tasks"]), "0"), difficulty=chance.randint(1, 99)
        ),
        lambda: playing.gm.tries("phase next"),
    ]
    for _ in range(30):
        if len(states) > 1 and chance.random() < 0.3:
            steps = chance.randint(1, min(len(states) - 1, 4))
            before, target = states[-1], states[-1 - steps]
            await undo(playing, steps)
            assert state(playing) == target
            if chance.random() < 0.5:
                await undo(playing)
                assert state(playing) == before
                states = [before]
            else:
                states = [target]
        elif not (await chance.choice(moves)()).refused and state(playing) != states[-1]:
            states.append(state(playing))


async def test_a_difficulty_cannot_change_after_the_dice_and_is_revealed(playing):
    for number in ("1", "2"):
        await playing.ana.does("task", what="Dance", skill="Dance")
        for difficulty in (131, 137):
            await playing.gm.does("gm rule", task=number, difficulty=difficulty)
        assert "still open" in await playing.gm.is_refused("gm reveal", task=number)
        await playing.ana.does("dice set", task=number, dice="1d10", pools="❄️")
    assert "not open" in await playing.gm.is_refused("gm rule", task="1", difficulty=1)
    assert "137" not in (await playing.ana.does("log", roll="1")).text
    assert "Only the GM" in await playing.ana.is_refused("gm reveal", task="1")
    await playing.gm.does("gm reveal", task="1")
    assert playing.posts("The difficulty of #1 was 137. The rulings were 131 → 137.")
    assert [roll["difficulty"] for roll in (await playing.ana.export())["overview"]["rolls"]] == [137, None]
    await playing.gm.does("world propose", motion="end-the-game")
    await playing.gm.goes_ahead(await playing.gm.presses(playing.post("proposes"), "Carry it (GM)"))
    assert playing.posts("#1 131 → 137 · #2 131 → 137")
    assert "Difficulty 131" in (await playing.ana.does("log", roll="2")).text


async def test_luck_counts_ones_own_faces_voided_ones_too(playing, faces):
    await playing.ana.does("task", **DANCE | {"dice": "10d10"})
    await playing.ben.does("dice set", task="1", dice="1d10", pools="🛡️")
    faces += [1] * 9 + [2, 10]
    await playing.gm.does("gm rule", task="1", difficulty=5)
    await undo(playing)
    luck = (await playing.ana.does("luck")).text
    assert "10 dice came to 11, against 55 expected. Fair dice stray that far under 1%" in luck
    assert "1×9 2×1 3×0" in luck
    assert "1 die came to 10" in (await playing.ben.does("luck")).text


async def test_a_campaign_moves_whole_after_an_undo(playing):
    await playing.ana.does("task", **DANCE)
    await playing.gm.does("gm rule", task="1", difficulty=5)
    await playing.close_year()
    await playing.ana.does("motivation add", name="Later", emoji="🔥")
    await playing.ben.reacts(await playing.ana.writes(), "🔥")
    await undo(playing, 3)
    export, elsewhere = await playing.gm.export(), playing.guild.create_text_channel("elsewhere")
    assert (export["overview"]["rolls"], any(each["voided"] for each in export["history"])) == ([], True)
    await playing.gm.imports(export, where=elsewhere)
    assert (await playing.gm.export(elsewhere))["overview"] == export["overview"]
    assert "nothing to undo" in await playing.gm.is_refused("undo", where=elsewhere)


async def test_an_award_withdrawn_while_its_year_is_undone_carries_nothing_over(playing):
    await playing.gm.does("award", player=playing.ana, dice=1)
    await playing.close_year()
    post = await playing.ana.writes()
    await playing.ben.reacts(post, "🎲", "2️⃣")
    await undo(playing)
    await playing.ben.unreacts(post, "2️⃣")
    await playing.ben.unreacts(post, "🎲")
    assert await playing.counters(playing.ana) == 1
    await playing.close_year()
    assert await playing.counters(playing.ana) == 0
