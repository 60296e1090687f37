"""A player who stands in for the GM is shown the same in two campaigns that differ only in other people's secrets."""

from functools import partial
from itertools import count

import pytest

from tests.cogs.commands.test_silent_gm import _few_idle_sweeps, agrees  # noqa: F401
from tests.cogs.games.atlantis.test_secrets import HANDLE, WORDS, with_plots, with_secrets
from tests.cogs.games.drives.test_flows import typed
from tests.harness.explorer import Explorer
from tests.harness.options import grant_optional
from tests.harness.table import open_table
from tests.rules.drives.company import OSRIC, WREN
from timaeus_service.core import unit_of_work
from timaeus_service.scenes import commands as scene_commands

COMMON = ("log", "catchup", "campaign export", "note show", "undo")


async def atlantis(table, more):
    await with_secrets(table, 147 if more else 131, more=more)
    await with_plots(table, more=more)
    await table.gm.confirms("gm stake", text="none")  # Its rolls would be shown to all within the week.
    await table.gm.submits(await table.gm.tries("gm stake"), text="The bell", won="Ice: -3" * more)
    return "gm", "year", "phase", "plan grant"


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
    return ("commander",)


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
    return "drives call", "drives resolve", "drives withdraw", "drives hooks", "drives harm", "drives heal"


@pytest.mark.parametrize("campaign", [atlantis, cities, drives])
async def test_a_stand_in_cannot_tell(tmp_path, monkeypatch, campaign):
    monkeypatch.setattr(unit_of_work, "roll_die", lambda sides: 1)
    words, seen = WORDS | {"soldier": ["Bastien"], "call": ["Hide the letter"]}, []
    for more in (False, True):
        monkeypatch.setattr(scene_commands, "new_id", partial(lambda ids, _: f"{next(ids):012}", count()))
        (folder := tmp_path / str(more)).mkdir()
        async with open_table(folder) as table:
            commands = await campaign(table, more)
            if more:
                await table.gm.does("note write", name="The plot", text="She is watched.", secret=True)
            await table.wait(days=7, hours=1)
            await agrees(table.ana, table.ben)
            explorer = Explorer(table.ana, 0, words, skipping=("keep-waiting",), blur=partial(HANDLE.sub, ""))
            await explorer.try_named(*COMMON, *commands)
            seen.append(await explorer.try_only("me"))
    assert "You stand in" in str(seen[0])
    for this, that in zip(*seen, strict=True):
        assert this == that
