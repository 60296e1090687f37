"""How long suggestions take in an old campaign, from the keystroke's event to the answer's request."""

import asyncio
from pathlib import Path

from benchmarks.figures import Figure, ms, percentile, show
from benchmarks.rig.stage import BARE, Stage, require, staged
from benchmarks.rig.stopwatch import Exchange
from benchmarks.rig.wordy import WordyCampaign, wordy_database

KEYSTROKES = 200
GM, PLAYER = 0, 1
OPTIONS = (
    (PLAYER, "task", "skill", "phy"),
    (PLAYER, "task", "modifiers", "e"),
    (GM, "gm rule", "task", ""),
    (GM, "gm set", "subject", "e"),
    (PLAYER, "chronicle search", "character", "e"),
    (PLAYER, "note show", "name", "winter"),
    (GM, "campaign export", "campaign", "pos"),
    (PLAYER, "notify", "timezone", "euro"),
    (PLAYER, "rules", "topic", "dice"),
)


async def type_in(stage: Stage, person: int, command: str, option: str, typed: str) -> list[Exchange]:
    table, exchanges = stage.tables[0], []
    for _ in range(KEYSTROKES):
        keystroke = table.people[person].autocomplete(table.channel, command, option, typed)
        exchanges.append(await (await stage.discord.time(keystroke)).finished(patience=5))
        require(exchanges[-1].accepted, f"/{command} suggested no {option}.")
    return exchanges


def p99(exchanges: list[Exchange]) -> float:
    return percentile([each.answered for each in exchanges], 0.99)


async def measure(played: Path) -> list[Figure]:
    async with staged(1, played) as stage:
        async with stage.settled() as life:
            old = [p99(await type_in(stage, *each)) for each in OPTIONS]
            errors = stage.errors(life, ())
        async with stage.settled(BARE):
            bare = p99(await type_in(stage, *OPTIONS[0]))
    async with staged(1, kind=WordyCampaign) as stage, stage.settled():
        young = [p99(await type_in(stage, *each)) for each in OPTIONS]
    return [
        errors,
        *(
            Figure(f"/{command} {option}", ms(late), f"year 1: {ms(early)}, bare: {ms(bare)}", "20 ms", late < 0.02)
            for (_, command, option, _), late, early in zip(OPTIONS, old, young, strict=True)
        ),
    ]


def report(played: Path, year: int) -> None:
    show(f"Autocomplete in year {year}, 99th percentile of {KEYSTROKES}", asyncio.run(measure(played)))


def main() -> None:
    with wordy_database(__doc__) as (played, year):
        report(played, year)


if __name__ == "__main__":
    main()
