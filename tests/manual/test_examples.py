"""Every example in the manual is run. The shell's are in `test_shell.py`, and the library's in `tests/rules`."""

import json
import subprocess
import sys
import tomllib

import pytest
from pydantic import TypeAdapter

from tests.harness.checkout import ROOT
from tests.harness.simulator.permissions import grant_optional
from tests.manual.reading import PAGES, blocks, column, nodes, partial_examples, slash_examples
from tests.manual.stage import PLAYS, Stage, steps
from timaeus_bot import load_settings
from timaeus_bot.added_prompts import read_decks
from timaeus_bot.simulation.sandbox import open_sandbox
from timaeus_rules.writing.prose import Prose

NAMES = sorted(each.stem for each in PLAYS.glob("*.txt"))
CAMPFIRE = ROOT / "examples/campfire"


def test_no_example_is_left_out():
    played = {step for name in NAMES for _, step, _ in steps(name)}
    advice = "Give each of these a line in tests/manual/plays, where it should work."
    assert slash_examples() - played == set(), advice
    assert [each for each in partial_examples() if not any(each in step for step in played)] == [], advice
    languages = {each.info for page in PAGES for each in nodes(page, "fence")}
    assert languages == {"", "text", "sh", "toml", "json", "python"}
    assert set(blocks("python")) == set(blocks("python", "library", "writing-a-game"))
    assert set(blocks("toml")) == set(blocks("toml", "hosting", "postgresql", "prompts", "writing-a-game"))
    assert blocks("json") == blocks("json", "data")


@pytest.mark.parametrize("name", NAMES)
async def test_the_slash_commands(server, name):
    await grant_optional(server)
    server.simulation.message_content = True
    await server.restart()
    await Stage(server).act(name)


async def test_the_sandboxs_prompt():
    examples = list(column(ROOT / "docs/sandbox.md", "Type"))
    answers = ["Skipped 2 days", "Greta", "Ana reacts with 🎲 3️⃣", "off post", "Award dice", "thread", "skip 2 days"]
    async with open_sandbox() as prompt:
        for example, expected in zip(examples, answers, strict=True):
            assert expected in await prompt.answer(example)


def test_the_settings(tmp_path):
    def loaded(text):
        (tmp_path / "config.toml").write_text(text, "utf-8")
        return load_settings(tmp_path / "config.toml")

    games, database = map(loaded, blocks("toml", "hosting", "postgresql"))
    assert games.games == ("drives", "cities")
    assert database.database.url.startswith("postgresql")


def test_the_prompt(tmp_path):
    (example,) = blocks("toml", "prompts")
    (tmp_path / "atlantis").mkdir()
    (tmp_path / "atlantis/ours.toml").write_text(example, "utf-8")
    assert "frozen-harbour" in repr(read_decks(tmp_path)["atlantis"])


async def test_the_export_has_every_key_that_is_shown(playing):
    def keys(value, path=""):
        if isinstance(value, list):
            return {path, *(key for each in value for key in keys(each, path))}
        if isinstance(value, dict):
            return {path, *(key for name, each in value.items() for key in keys(each, f"{path}.{name}"))}
        return {path}

    text, overview = blocks("json", "data")
    prose = TypeAdapter(Prose)
    assert prose.validate_json(text) == "The well is dry."
    await playing.ana.does("task", what="Dance", skill="Dance", dice="1d10", pools="Stop the ice")
    await playing.gm.does("gm rule", task="1", difficulty=5)
    assert keys(json.loads(overview)) - keys(await playing.overview()) == set()


def test_the_game_that_is_walked_through_is_quoted_truly_and_can_be_played():
    source = "".join(path.read_text("utf-8") for path in sorted(CAMPFIRE.glob("timaeus_campfire/*.py")))
    lines = {line.strip() for line in source.splitlines()}
    (script,) = (each for each in blocks("python", "writing-a-game") if each.startswith("from "))
    quoted = map(str.strip, "".join(blocks("python", "writing-a-game")).replace(script, "").splitlines())
    assert [line for line in quoted if line not in {*lines, "..."}] == []
    (entry_point,) = map(tomllib.loads, blocks("toml", "writing-a-game"))
    project = tomllib.loads((CAMPFIRE / "pyproject.toml").read_text("utf-8"))["project"]
    assert entry_point["project"]["entry-points"] == project["entry-points"]
    # In a process of its own, since a game's events stay registered once it has been imported.
    script += "assert table.state.logs == 8"
    subprocess.run([sys.executable, "-c", script], cwd=CAMPFIRE, check=True)
