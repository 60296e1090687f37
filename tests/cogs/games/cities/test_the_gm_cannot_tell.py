"""Two campaigns that differ only in what their players did in private look the same to the GM, whatever they try."""

import logging
import re

from tests.harness.explorer import Explorer, seen

WORDS = {"soldier": ["Odile", "Bastien"], "roll": ["1"], "when": ["3 days"]}
OTHER_GAMES = ("drives", "world", "pyramid", "engine", "year", "motivation", "plan", "character", "statist", "gm")
OTHER_GAMES += ("orders", "action", "dice", "task", "report", "vignette", "give", "award", "odds")
REVEALING = ("commander next", "cities-next", "phase next")
"""The review's end gives the GM its misses, by the rules."""


def blur(text):
    return re.sub(r"gAAAA[\w=-]+", lambda found: f"sealed, {len(found[0])} long", text)


async def in_a_review(table, disloyal):
    gm, ana, ben = table.gm, table.ana, table.ben
    wish, direction = ("revolution", "down") if disloyal else ("citizenship", "up")
    await gm.does("campaign create", name="Haute-Lyon", game="cities")
    for player, name in ((ana, "Odile"), (ben, "Bastien")):
        await player.does("campaign join")
        await player.does("cities soldier", name=name, wish=wish)
    await gm.does("campaign start")
    await gm.does("cities downtime")
    await ana.does("cities shift", direction=direction)
    await gm.confirms("commander review", outcome="success")
    # Only going down takes a roll.
    await ana.does("cities review", direction=direction)
    await ana.does("cities reroll" if disloyal else "cities sheet")


async def transcript(twin, caplog, *, disloyal):
    async with twin(in_a_review, disloyal) as table:
        gm = table.gm
        caplog.clear()
        explorer = Explorer(gm, 0, WORDS, skipping=(*OTHER_GAMES, *REVEALING), blur=blur)
        for command in ("campaign export", "log", "undo"):
            explorer.note(command, await seen((await gm.does(command)).messages[0]))
        notes = await explorer.try_everything()
        explorer.note("the log", [each.getMessage() for each in caplog.records if each.name.startswith("timaeus")])
        return notes


async def test_the_gm_cannot_tell(twin, caplog):
    caplog.set_level(logging.DEBUG, "timaeus_service")
    one, other = [await transcript(twin, caplog, disloyal=each) for each in (True, False)]
    assert len(one) > 100
    assert "sealed, " in one[0][1]
    for this, that in zip(one, other, strict=True):
        assert this == that
