"""The first `timaeus` in a terminal, which walks the host from no application to a saved token and an invite link."""

import asyncio
import sys

import discord
import typer

from timaeus_bot.checking import application
from timaeus_bot.checking.findings import Finding, Verdict, attempt
from timaeus_bot.cli.check import show, silence_the_log
from timaeus_bot.settings import Settings, clean_token, save_token
from timaeus_cogs.ui.access.invite import invite_link

_STEPS = """\
Timaeus needs a Discord application of your own, which takes a few minutes to make.
To try it without one, press Ctrl-C and run: timaeus sandbox
In a checkout, type scripts/run wherever this says timaeus.

  1. Open https://discord.com/developers/applications, choose New Application, and name it.
  2. On its Installation page, tick only Guild Install, set Install Link to None, and save.
  3. On its Bot page, switch Public Bot off and Message Content Intent on, and save.
  4. On the same page, choose Reset Token, and copy the token.
"""


def is_attended() -> bool:
    """Say whether there is a terminal in which to ask."""
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def walk_through(settings: Settings) -> str:
    """Return a token that Discord has accepted, once it is saved and the host has the invite link."""
    silence_the_log()
    typer.echo(_STEPS)
    about, token = None, ""
    while about is None:
        question = "Paste the token again, or press Enter to retry" if token else "Paste the token"
        typed = typer.prompt(
            f"{question} (it will not show)", default=token or None, hide_input=True, show_default=False
        )
        token = clean_token(typed)
        about = asyncio.run(_verify(token)) if token else None
    try:
        save_token(settings, token)
        typer.echo(f"Discord accepts it. It is saved in {settings.token_file}, which only you can read.\n")
    except OSError as error:
        typer.echo(
            f"Discord accepts it, but it cannot be saved in {settings.token_file}: {error.strerror}. "
            "Keep it somewhere safe, since you will be asked for it again.\n"
        )
    if troubles := [each for each in application.examine(about, settings) if each.verdict is not Verdict.RIGHT]:
        for finding in troubles:
            show(finding)
        typer.prompt("\nChange what you wish in the portal, then press Enter", default="", show_default=False)
    typer.echo(
        f"\nOpen this link, and pick your server. The bot will say there how to begin.\n\n  {invite_link(about.id)}\n\n"
        "The bot is starting, and Ctrl-C stops it. If in doubt, run timaeus check in another terminal.\n"
    )
    return token


async def _verify(token: str) -> discord.AppInfo | None:
    def complain(finding: Finding) -> None:
        typer.echo(f"{finding.text}\n")

    async with discord.Client(intents=discord.Intents.none()) as client, attempt("Token", complain):
        return await application.sign_in(client, token)
    return None
