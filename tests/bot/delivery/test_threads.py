"""A thread a year."""

import pytest
import simcord

from tests.harness.simulator.permissions import grant_optional


def threads(table):
    found = (each for each in table.env.backend.channels.values() if each.parent_id == table.channel.id)
    return [simcord.ChannelHandle(table.env, table.guild, each) for each in found]


async def turn_on(table):
    await table.gm.does("campaign set", setting="year-threads", value="on")


async def begin(table):
    await table.gm.does("campaign start")
    await table.gm.does("report", text="The harbour freezes.")


async def shut(table, thread, **state):
    table.env.backend.edit_channel(thread.id, {}, thread_metadata=state)
    await table.env.settle()


async def test_each_year_has_one_thread_which_is_kept_open(table):
    await grant_optional(table)
    await turn_on(table)
    table.strict.expected_codes.add(160004)
    table.strict.spare_answers, table.strict.lose_answers = 1, 1
    await begin(table)
    await table.restart(minutes=1)
    (first,) = threads(table)
    assert first.name == "Year 1 · Poseidonis"
    assert table.post(f"Year 1 is played in <#{first.id}>")
    assert table.post("The harbour freezes.", first)
    assert table.board(first)

    state = table.env.backend.get_channel(first.id).thread_metadata
    await shut(table, first, archived=True)
    assert not state.archived
    await table.close_year()
    _, second = threads(table)
    assert table.post("Year 1 in summary")
    assert table.board(second)
    await shut(table, first, archived=True)
    assert state.archived


@pytest.mark.parametrize("fate", ["locked", "deleted"])
async def test_results_reach_the_channel_once_if_the_thread_is_lost(table, fate):
    await grant_optional(table)
    await turn_on(table)
    for phase in ("reflexive", "actions"):
        await table.gm.does("campaign set", setting=f"{phase}-length", value="1 minute")
    await begin(table)
    await table.ana.does("action declare", kind="other", what="Thaw", skill="Dance", dice="none")
    await table.gm.does("gm rule", task="1", difficulty=5)
    (thread,), backend = threads(table), table.env.backend
    table.strict.expected_codes |= {10003, 160005}
    if fate == "locked":  # With no event, as if it had been missed.
        backend.get_channel(thread.id).thread_metadata.locked = True
    else:
        backend.delete_channel(thread.id)
    await table.wait(minutes=3)
    assert "Too low" in table.post("action #1").embeds[0].description
    assert table.post("Year 1 goes on in the play channel")
    assert table.board()


async def test_without_the_permission_play_stays_and_the_gm_is_told_once(table):
    await turn_on(table)
    await begin(table)
    await table.close_year()
    assert table.pinged(table.post("I lack Create Public Threads")) == {table.gm.id}
    assert table.post("The harbour freezes.")
    assert (threads(table), table.posts("is played in")) == ([], [])
