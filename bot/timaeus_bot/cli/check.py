"""`timaeus check`, which prints what is right on this host, and how to mend what is not."""

import asyncio
import logging
import platform
import re
import shutil
import textwrap
from importlib import metadata
from typing import Annotated

import discord
import typer

from timaeus_bot import checking
from timaeus_bot.checking.findings import Finding, Verdict
from timaeus_bot.cli.options import Config, fail, settings_of
from timaeus_rules.parsing.text import counted

app = typer.Typer()

_CHANNEL = re.compile(r"(?:https://(?:\w+\.)?discord(?:app)?\.com/channels/\d+/|<#)?([1-9][0-9]{14,18})(?:>|/\d*)?")
_COLOURS = {Verdict.RIGHT: "green", Verdict.NOTE: "yellow", Verdict.FAILED: "red"}
_VERDICT_WIDTH, _SUBJECT_WIDTH, _WIDEST = 8, 17, 110


@app.command()
def check(
    context: typer.Context,
    config: Config = None,
    channel: Annotated[
        str | None, typer.Option(help="A channel's link or id. Posts, threads and a webhook are tried there.")
    ] = None,
) -> None:
    """Sign in, and say what is right and how to mend what is not. The output is safe to paste."""
    found = None if channel is None else _CHANNEL.fullmatch(channel.strip())
    if channel is not None and not found:
        fail(
            "Give --channel a channel's link or id. In Discord, right-click or hold the channel, and choose Copy Link."
        )
    settings, verdicts = settings_of(context, config), []
    silence_the_log()

    def tell(finding: Finding) -> None:
        verdicts.append(finding.verdict)
        show(finding)

    typer.echo(
        f"Timaeus {metadata.version('timaeus')}, discord.py {discord.__version__}, "
        f"Python {platform.python_version()}, {platform.system()}\n"
    )
    asyncio.run(checking.examine(settings, int(found[1]) if found else None, tell))
    if failures := verdicts.count(Verdict.FAILED):
        typer.echo(f"\n{counted(failures, 'check')} failed.")
        raise typer.Exit(1)
    further = "with the bot running, type /help in Discord" if found else "run timaeus check --channel LINK"
    typer.echo(f"\nNothing failed. Next, {further}.")


def silence_the_log() -> None:
    """Keep Python from printing the libraries' warnings, which can quote addresses. The findings say all."""
    logging.lastResort = logging.NullHandler()


def show(finding: Finding) -> None:
    """Print a finding as one row of a table."""
    margin = _VERDICT_WIDTH + _SUBJECT_WIDTH
    room = max(min(shutil.get_terminal_size().columns, _WIDEST) - margin, 30)
    lines = [
        line
        for part in finding.text.splitlines()
        for line in textwrap.wrap(part, room, break_long_words=False, break_on_hyphens=False)
    ]
    verdict = typer.style(finding.verdict.ljust(_VERDICT_WIDTH), _COLOURS[finding.verdict])
    typer.echo(verdict + finding.subject.ljust(_SUBJECT_WIDTH) + f"\n{' ' * margin}".join(lines))
