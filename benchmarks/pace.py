"""How long Atlantis takes at a table of five people who look in once or twice a day, on the simulated clock."""

import asyncio
import gc
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.figures import Figure, show
from tests.harness import shortcuts
from tests.harness.blind.habits import Routine
from tests.harness.blind.pace import Tally, play_regulars
from tests.harness.table import open_table
from timaeus_rules.core.schedule import MONTH

YEARS, VANISHES_IN = 50, 10
NEVER = float("inf")
_PATIENCE = 14
"""The real seconds that the bot has for one tap. With 15, simcord would really wait for each edit of the board."""


@dataclass(frozen=True)
class Campaigns:
    """Plays the same campaign once for each seed."""

    seeds: range
    transcripts: Path | None

    def __call__(self, name: str, gm: Routine, until: Callable[[Tally], object], days: float) -> list[Tally]:
        return [asyncio.run(self._play(f"{name}-{seed}", seed, gm, until, days)) for seed in self.seeds]

    async def _play(self, name: str, seed: int, gm: Routine, until: Callable[[Tally], object], days: float) -> Tally:
        with TemporaryDirectory(prefix="timaeus-pace-") as folder, shortcuts.sqlite_on_the_event_loop():
            async with open_table(Path(folder)) as table:
                table.env.settle_timeout = _PATIENCE
                tally, run = await play_regulars(table, until, seed=seed, days=days, gm=gm)
                failures = [*run.failures, *table.strict.verdict()]
        for failure in failures:
            typer.echo(f"{name}. {failure}\n")
        if self.transcripts:
            self.transcripts.mkdir(parents=True, exist_ok=True)
            (self.transcripts / f"{name}.txt").write_text("\n".join(run.transcript))
        return tally


def _days(values: Sequence[float]) -> str:
    return ", ".join("never" if each == NEVER else f"{each:.{1 if each < 20 else 0}f}" for each in values)


def _usually(what: str, counts: Sequence[int], goal: int) -> Figure:
    within = sum(each <= goal for each in counts)
    measured = f"median {median(counts):g}, most {max(counts)}; within the goal in {within} of {len(counts)} years"
    return Figure(what, measured, goal=f"at most {goal}", met=median(counts) <= goal)


def _years(play: Campaigns) -> Iterator[Figure]:
    tallies = play("years", Routine(), lambda tally: len(tally.closed) >= YEARS, 8 * YEARS)
    years = [year for tally in tallies for year in tally.closed]
    ordinary, turning = [each for each in years if not each.has_stake], [each for each in years if each.has_stake]
    yield _usually("Waits in a year with no turning point", [len(each.waits) for each in ordinary], 2)
    yield _usually("The GM's visits in it", [len(each.gm_taps) for each in ordinary], 1)
    yield _usually("The GM's taps in it, besides writing", [sum(each.gm_taps) for each in ordinary], 12)
    days = [each.days(each.years[YEARS].closed_at) if len(each.closed) >= YEARS else NEVER for each in tallies]
    whole = sum(each.gm_answered and not each.ran_out for each in turning)
    met = max(days) <= 140 and 2 * whole > len(turning)  # It is void if most turning points were not played out.
    yield Figure(f"Days for {YEARS} years, none quiet", _days(days), goal="at most 140", met=met)
    yield Figure("Turning points that no deadline cut short", f"{whole} of {len(turning)}")


def _planned(months: int, play: Campaigns) -> Iterator[Figure]:
    wish = months * MONTH / timedelta(days=1)
    tallies = play(f"{months}-months", Routine(months=months), lambda tally: tally.dawn_at, 1.5 * wish)
    days = [each.days(each.dawn_at) if each.dawn_at else NEVER for each in tallies]
    met = all(abs(each - wish) <= wish / 5 for each in days)
    yield Figure(f"Days to the Dawn, asking for {months} months", _days(days), goal=_span(wish), met=met)
    yield Figure("  days to the Fall", _days([each.days(each.fell_at) if each.fell_at else NEVER for each in tallies]))
    yield Figure("  years (and quiet ones)", ", ".join(f"{len(each.closed)} ({each.quiet_years})" for each in tallies))


def _span(wish: float) -> str:
    return f"{wish * 0.8:.0f} to {wish * 1.2:.0f}"


def _no_gm(play: Campaigns) -> Iterator[Figure]:
    tallies = play("no-gm", Routine(vanishes_in=VANISHES_IN), lambda tally: len(tally.closed) >= VANISHES_IN + 3, 120)

    def until_closed(number: int) -> list[float]:
        closes = ((each, each.years[number].closed_at) for each in tallies)
        return [each.days(at) - each.days(each.gm_last_seen) if at else NEVER for each, at in closes]

    days, what = until_closed(VANISHES_IN), f"Days from the GM's last visit to the close of year {VANISHES_IN}"
    yield Figure(what, _days(days), goal="at most 10", met=all(0 < each <= 10 for each in days))
    yield Figure(f"  and of year {VANISHES_IN + 3}", _days(until_closed(VANISHES_IN + 3)))


PARTS = {"years": _years, "6-months": partial(_planned, 6), "12-months": partial(_planned, 12), "no-gm": _no_gm}


def main(
    seeds: Annotated[int, typer.Option(help="How many times to play each campaign.")] = 1,
    seed: Annotated[int, typer.Option(help="The first seed.")] = 1,
    only: Annotated[list[str] | None, typer.Option(help=f"Only this campaign, of: {', '.join(PARTS)}.")] = None,
    transcripts: Annotated[Path | None, typer.Option(help="A folder for all that was pressed and said.")] = None,
) -> None:
    if unknown := next((name for name in only or () if name not in PARTS), None):
        raise typer.BadParameter(f"There is no {unknown!r}. Choose from: {', '.join(PARTS)}.")
    gc.freeze()  # Going over the imported modules again and again would take a tenth of the time.
    shortcuts.settle_when_at_rest()
    play = Campaigns(range(seed, seed + seeds), transcripts)
    show(f"Pace, seeds {seed} to {seed + seeds - 1}", [each for name in only or PARTS for each in PARTS[name](play)])


if __name__ == "__main__":
    typer.run(main)
