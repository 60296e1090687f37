"""One command, one transaction, and what the journal keeps."""

import json

import jsonpatch
import pytest

from tests.harness.databases import both_databases
from timaeus_rules.atlantis.commands.year.phases import NextPhase
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.refusal import Refusal
from timaeus_service.core import journal
from timaeus_service.core.caller import Caller, Person, Place


def body(table):
    return json.loads(table.rows("select document from campaign")[0][0])["body"]


async def test_reverse_patches_lead_back_through_every_state_and_hold_no_prose(playing):
    gm, ana, states = playing.gm, playing.ana, {}
    for person, command, options in [
        (ana, "task", {"what": "Whisper to the sea", "skill": "Dance", "dice": "2d10", "pools": "❄️"}),
        (gm, "gm stake", {"text": "The sea whispers back"}),
        (gm, "gm rule", {"task": "1", "difficulty": 5}),
        (ana, "character edit", {"notes": "She whispers"}),
        *[(gm, "phase next", {})] * 4,
    ]:
        states[playing.rows("select max(id) from journal")[0][0]] = body(playing)
        await (person.ends_phase() if command == "phase next" else person.does(command, **options))
    patches, state = dict(playing.rows("select id, reverse_patch from journal order by id desc")), body(playing)
    for entry, patch in patches.items():
        assert state == states.pop(entry, state)
        state = jsonpatch.apply_patch(state, patch)
    assert not states
    assert "hisper" not in "".join(patches.values())
    assert len(playing.rows("select * from prose where text like '%hisper%'")) == 3


@both_databases
async def test_a_repeated_call_does_nothing(playing):
    caller = Caller(7, Place(playing.guild.id, playing.channel.id), Person(playing.gm.id, "Greta"))
    campaigns = playing.env.bot.service.campaigns
    await campaigns.play(caller, ATLANTIS, NextPhase())
    with pytest.raises(Refusal, match="already"):
        await campaigns.play(caller, ATLANTIS, NextPhase())
    assert await playing.phase() == (1, "actions")


@both_databases
@pytest.mark.threaded
async def test_a_failure_at_the_last_moment_leaves_no_trace_and_gets_a_reference(playing, monkeypatch):
    write = journal.write

    async def write_and_fail(*arguments):
        await write(*arguments)
        raise OSError("the disk is full")

    before = playing.snapshot()
    monkeypatch.setattr(journal, "write", write_and_fail)
    answer = await playing.ana.tries("task", what="Dance on the ice", skill="Dance")
    assert playing.snapshot() == before
    (logged,) = playing.strict.verdict()
    reference = answer.text.split("reference: ")[1][:8]
    assert f"Error {reference}, in task" in logged
    assert "the disk is full" in logged
    assert "disk" not in answer.text
    assert "Dance on the ice" in answer.text


@both_databases
@pytest.mark.threaded
async def test_simultaneous_commands_all_count(playing):
    givers = [playing.gm, playing.ben] * 3
    await playing.at_once(
        *(p.member.slash(playing.channel, "award", player=playing.ana.member, dice=1) for p in givers)
    )
    assert await playing.counters(playing.ana) == 6


async def test_the_state_does_not_grow_with_the_years(playing):
    """The table's timeline is left out. It grows up to a limit, which its own tests check."""
    sizes = []
    for number in range(1, 4):
        await playing.ana.does("task", what="Dance on the ice", skill="Dance", dice="none")
        await playing.gm.does("gm rule", task=str(number), difficulty=5)
        await playing.close_year()
        document = body(playing)
        del document["table"]["timeline"]
        sizes.append(len(json.dumps(document)))
    assert max(sizes) - min(sizes) < 5
