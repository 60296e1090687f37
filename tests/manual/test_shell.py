"""The manual's shell commands. Those that work on a database are run, and the others' arguments are checked."""

import os
import re
import shlex
import subprocess
from importlib import import_module
from itertools import takewhile
from unittest import mock

import pytest
import typer

from tests.harness.checkout import ROOT
from tests.harness.command_line import timaeus
from tests.manual.reading import blocks, spans
from timaeus_bot import load_settings
from timaeus_bot.cli import app

NOT_RUN = {"docker", "sudo", "createuser", "fallocate", "cryptsetup", "mkfs.ext4", "mkdir", "chown"}
"""These need root or a service, so only their syntax is checked."""
RUN_BY_CI = {".ci/run", "pip", "python", "campfire-env/bin/pip", "campfire-env/bin/pytest"}
"""`.ci/run` does the same as these with the wheel, in an environment of its own."""


def commands(*pages):
    """Each command's variables and words."""
    for line in "".join(blocks("sh", *pages)).replace("\\\n", "").splitlines():
        words = shlex.split(line, comments=True)
        variables = list(takewhile(re.compile(r"[A-Z_]+=").match, words))
        if words := words[len(variables) :]:
            yield dict(each.split("=", 1) for each in variables), words


def parse(command, arguments):
    """Raise a usage error if the command would not take these arguments."""
    if hasattr(command, "commands") and arguments:
        command, arguments = command.commands[arguments[0]], arguments[1:]
    command.make_context("example", list(arguments))


@pytest.mark.threaded
@pytest.mark.parametrize("engine", ["sqlite"], indirect=True)
async def test_backups_and_exports(playing, tmp_path, monkeypatch):
    await playing.simulation.stop()
    monkeypatch.chdir(tmp_path)
    for variables, (program, *arguments) in commands("backups", "data"):
        assert program == "timaeus"
        with mock.patch.dict(os.environ, variables):
            result = await timaeus(*arguments)
        assert result.exit_code == 0, (arguments, result.output)
    assert (await timaeus("export")).output.count("Poseidonis") == 2
    assert [name for name in ("scratch.key", "poseidonis.json", "big.html") if not (tmp_path / name).exists()] == []


def test_every_other_command_is_well_formed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    subprocess.run(["sh", "-n"], input="".join(blocks("sh")), text=True, check=True)
    inline = (shlex.split(each) for each in spans() if re.match(r"scripts/(run|bench) \w", each))
    for variables, words in [*commands(), *(({}, each) for each in inline)]:
        program, *arguments = words[1:] if words[0] == "scripts/with-postgres" else words
        if program in ("timaeus", "scripts/run", "campfire-env/bin/timaeus"):
            parse(typer.main.get_command(app), arguments)
            with mock.patch.dict(os.environ, {"TIMAEUS_DATABASE_URL": "postgresql://localhost/timaeus", **variables}):
                load_settings()
        elif program == "scripts/bench" and arguments:
            benchmark = typer.Typer()
            benchmark.command()(import_module(f"benchmarks.{arguments[0]}").main)
            parse(typer.main.get_command(benchmark), arguments[1:])
        elif program.startswith("scripts/"):
            paths = (program, *(each for each in arguments if each.startswith("tests/")))
            assert all((ROOT / each).exists() for each in paths), words
        else:
            assert program in NOT_RUN | RUN_BY_CI, f"No test covers {shlex.join(words)}"


def test_ci_runs_the_readmes_test_command():
    assert re.search(r"^scripts/test +#", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    assert re.search(r"^CI=true scripts/test$", (ROOT / ".ci/run").read_text("utf-8"), re.MULTILINE)
