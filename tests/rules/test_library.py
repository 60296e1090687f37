"""The rules' public exports, the table, and the examples in their page of the manual."""

import re
import subprocess
import sys
from importlib import import_module

import pytest

from tests.harness.checkout import ROOT
from tests.rules.drives.company import ANA, WREN
from timaeus_rules import Command, Table
from timaeus_rules.drives import DRIVES, MakeCharacter

PAGE = (ROOT / "docs/library.md").read_text("utf-8")
FIRST, *OTHERS = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def test_the_first_example_runs_alone_and_loads_nothing_else():
    script = f"{FIRST}\nimport sys\nprint(*sys.modules)"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    roll, loaded = result.stdout.splitlines()
    assert 3 <= int(roll.split()[0]) <= 30
    assert not {"timaeus_rules.cities", "timaeus_rules.drives", "timaeus_service", "discord"} & set(loaded.split())


@pytest.mark.parametrize("example", OTHERS, ids=lambda example: re.search(r"Table\((\w+)", example)[1])
def test_the_other_examples(example):
    exec(example, {})


@pytest.mark.parametrize("key", ["atlantis", "cities", "drives"])
def test_a_game_exports_every_command_that_people_give(key):
    package = import_module(f"timaeus_rules.{key}")
    commands = {each.__name__ for each in Command.__subclasses__() if each.__module__.startswith(package.__name__)}
    of_the_host = {"Start", "DeadlinePassed", "TableChanged", "Configure", "KeepAward", "LiftSeals", "SettleAward"}
    of_the_host.add("SettleNeglected")
    assert len(commands) > 20
    assert commands - of_the_host - set(package.__all__) == set()


@pytest.mark.parametrize(
    ("seat", "faces", "cause"),
    [
        (ANA, [], "A d6 must be rolled"),
        (ANA, [7], "A d6 cannot show 7"),
        (ANA, [5, 4], r"no dice for the faces \[4\]"),
        ("Ana", [5], "no seat 'Ana'"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(seat, faces, cause):
    table = Table(DRIVES)
    table.seat("Greta", gm=True)
    table.seat("Ana")
    before = table.state.model_dump(), table.last_id, list(table.events)
    with pytest.raises(ValueError, match=cause):
        table.play(seat, MakeCharacter(**WREN), faces)
    assert (table.state.model_dump(), table.last_id, table.events) == before
