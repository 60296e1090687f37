"""Kills the real process at random moments in play, and audits what is left. Exits with 1 on any breach."""

import asyncio
import platform
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from tests.harness.process.crashes import crash, forget_sends_in_doubt
from tests.harness.process.reposts import delete_first


def _plant_faults() -> None:
    forget_sends_in_doubt()
    delete_first()


def main(
    kills: int = 200,
    seed: int = 1,
    faults: Annotated[float, typer.Option(help="The share of requests that meet a 429, a 5xx or a lost answer.")] = 0,
    planted: Annotated[bool, typer.Option(help="Break the bot on purpose, to see the audit fail.")] = False,
) -> None:
    start, prepare = monotonic(), _plant_faults if planted else None
    with TemporaryDirectory(prefix="timaeus-crashes-") as folder:
        tally, breaches = asyncio.run(crash(Path(folder), kills, seed=seed, fault_rate=faults, prepare=prepare))
    title = f"Seed {seed}, {monotonic() - start:.0f} s, Python {platform.python_version()} on {platform.machine()}"
    table = Table(title=title, show_header=False, min_width=len(title))
    for name, number in (*tally.items(), ("breaches", len(breaches))):
        table.add_row(name, str(number))
    Console(markup=False).print(table, *breaches, sep="\n")
    raise typer.Exit(bool(breaches))


if __name__ == "__main__":
    typer.run(main)
