"""A player who stands in for the GM is shown the same in two campaigns that differ only in other people's secrets."""

from functools import partial

import pytest

from tests.cogs.commands.table.test_silent_gm import agrees
from tests.cogs.games.atlantis.test_secrets import HANDLE, WORDS, secretive
from tests.cogs.games.drives.test_flows import typed
from tests.harness.explorer import Explorer
from tests.harness.simulator.permissions import grant_optional
from tests.rules.drives.company import OSRIC, WREN

COMMON = ("log", "catchup", "campaign export", "note show", "undo")
NO_CHORE = ("more-subject", "rules", "cities-rules", "drives-rules", "limits", "scene-open", "note-secret", "roll-any")
NO_CHORE += ("posts-", "say-auto", "build", "add-motivation", "aging", "school")
"""These controls do the same for any player. Atlantis's `test_a_player_cannot_tell` tries those that could tell."""


async def private_scene(table):
    await grant_optional(table)
    await table.ben.does("scene open", title="The cellar", private=True)
    return table.thread_named("The cellar")


async def cities(table, more):
    gm, ana, ben = table.gm, table.ana, table.ben
    await gm.does("campaign create", name="Haute-Lyon", game="cities")
    for player, name, differs in ((ana, "Odile", False), (ben, "Bastien", more)):
        await player.does("campaign join")
        await player.does("cities soldier", name=name, wish="revolution" if differs else "citizenship")
    await gm.does("campaign start")
    await gm.does("cities downtime")
    await ben.does("cities shift", direction="down" if more else "up")
    await gm.confirms("commander next")
    thread = await private_scene(table)
    if more:
        await gm.does("commander call", where=thread, soldier="Bastien", stat="Heart", what="Lie")


async def drives(table, more):
    gm = table.gm
    await gm.does("campaign create", name="Marrow", game="drives")
    for player, sheet in ((table.ana, WREN), (table.ben, OSRIC)):
        await player.does("campaign join")
        await player.does("drives character", **typed(sheet))
    await gm.does("campaign start")
    thread = await private_scene(table)
    if more:
        await gm.does("drives call", where=thread, what="Hide the letter", uses="Body")


@pytest.mark.parametrize(
    ("campaign", "commands"),
    [
        (secretive, ("gm", "year", "phase", "plan grant")),
        (cities, ("commander",)),
        (drives, tuple(f"drives {each}" for each in ("call", "resolve", "withdraw", "hooks", "harm", "heal"))),
    ],
    ids=["atlantis", "cities", "drives"],
)
async def test_a_stand_in_cannot_tell(twin, campaign, commands):
    words, seen = WORDS | {"soldier": ["Bastien"], "call": ["Hide the letter"]}, []
    for more in (False, True):
        async with twin(campaign, more) as table:
            if campaign is secretive:
                await table.gm.confirms("gm stake", text="none")  # Its rolls would be shown to all within the week.
                await table.gm.submits(await table.gm.tries("gm stake"), text="The bell", won="Ice: -3" * more)
            if more:
                await table.gm.does("note write", name="The plot", text="She is watched.", secret=True)
            await table.wait(days=7, hours=1)
            await agrees(table.ana, table.ben)
            explorer = Explorer(table.ana, 0, words, skipping=("keep-waiting", *NO_CHORE), blur=partial(HANDLE.sub, ""))
            await explorer.try_named(*COMMON, *commands)
            seen.append(await explorer.try_only("me"))
    assert "You stand in" in str(seen[0])
    for this, that in zip(*seen, strict=True):
        assert this == that
