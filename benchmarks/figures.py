"""What a benchmark finds, and the one table in which it is printed."""

import os
import platform
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich.console import Console
from rich.table import Table


@dataclass(frozen=True)
class Figure:
    what: str
    measured: str
    baseline: str = ""
    goal: str = ""
    met: bool | None = None
    """None for a figure that has no goal."""


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 0}f} ms"


def show(title: str, figures: Iterable[Figure]) -> None:
    machine = f"Python {platform.python_version()}, {os.cpu_count()} {platform.machine()} cores"
    table = Table("What", "Measured", "Baseline", "Goal", "", title=f"{title} ({machine})", title_justify="left")
    for each in figures:
        verdict = {True: "met", False: "MISSED", None: ""}[each.met]
        table.add_row(each.what, each.measured, each.baseline, each.goal, verdict)
    console = Console()
    console.width = console.width if console.is_terminal else 150
    console.print(table)
