"""The `timaeus` command."""

import asyncio
import logging
import sys
from base64 import urlsafe_b64decode
from importlib import metadata, util
from pathlib import Path
from typing import Annotated

import aiohttp
import discord
import typer

from timaeus_bot import monitor, process
from timaeus_bot.cli import backups, check, exports, first_run, stranded
from timaeus_bot.cli.options import Config, fail, settings_of
from timaeus_bot.hosting.first_start import DatabaseMissing
from timaeus_bot.hosting.logs import redact, start_logging
from timaeus_bot.settings import DiscordSettings
from timaeus_cogs.plugins import registry
from timaeus_cogs.plugins.routes import GameError
from timaeus_cogs.ui.access.invite import invite_link
from timaeus_storage.errors import InUse, StorageError

log = logging.getLogger(__name__)

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.add_typer(check.app)
app.add_typer(backups.app)
app.add_typer(exports.app)
app.add_typer(stranded.app)

GameOption = Annotated[str | None, typer.Option(help="Which game, as /campaign create names it. Default: the first.")]
_SWITCH_SECONDS = 0.00025
_WHERE_TOKENS_GO = """\
  1. At https://discord.com/developers/applications, open your application (or make one), then Bot > Reset Token.
  2. Put the token in the DISCORD_TOKEN environment variable, or in config.toml as token = "..." under [discord]."""
_OTHER_WAYS = "In a terminal, timaeus walks you through this. To watch a game without a token, run: timaeus demo"


@app.callback(invoke_without_command=True)
def main(
    context: typer.Context,
    config: Config = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A Discord bot for tabletop campaigns played by post. With no command, it runs."""
    context.obj = config
    if version:
        typer.echo(f"timaeus {metadata.version('timaeus')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        run(context)


@app.command()
def run(context: typer.Context, config: Config = None) -> None:
    """Connect to Discord and serve until stopped. The first time, it asks for a token."""
    settings = settings_of(context, config)
    if settings.discord.token is None:
        if not first_run.is_attended():
            fail(f"There is no Discord token.\n{_WHERE_TOKENS_GO}\n{_OTHER_WAYS}")
        settings = settings.with_token(first_run.walk_through(settings))
    assert settings.discord.token is not None
    token = settings.discord.token.get_secret_value()
    start_logging(settings.log.level, token, structured=settings.log.format == "json")
    # While a thread makes a book, a command waits this long for the interpreter at each of its many handovers.
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        asyncio.run(process.serve(settings, token))
    except discord.LoginFailure:
        anew = f"\nOr delete {settings.token_file}, and timaeus asks for a new one." * settings.token_file.exists()
        fail(f"Discord rejected the token. It may have been reset, or be the client secret.\n{_WHERE_TOKENS_GO}{anew}")
    except (GameError, InUse, DatabaseMissing, monitor.CannotListen) as error:
        fail(str(error))
    except StorageError as error:
        fail(f"{error}\nThe settings are under [database] and [backup].")
    except (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound) as error:
        cause = redact(str(error), token) or type(error).__name__
        fail(f"Could not connect to Discord: {cause}\nCheck the network, and try again.")
    except Exception:
        log.exception("Stopped by an error")  # Python's own report would not hide the token.
        raise typer.Exit(1) from None


@app.command()
def health(context: typer.Context, config: Config = None) -> None:
    """Ask the running bot whether it is well, and exit with 1 if it is not."""
    report = asyncio.run(monitor.check(settings_of(context, config).monitor))
    if not report.startswith(monitor.WELL):
        fail(report)
    typer.echo(report)


@app.command()
def invite(
    context: typer.Context,
    config: Config = None,
    application_id: Annotated[int | None, typer.Option(help="Default: from the settings or the token.")] = None,
) -> None:
    """Print the link that adds the bot to a server, with the least permissions."""
    found = application_id or _application_id(settings_of(context, config).discord)
    if found is None:
        fail(
            "The link needs the application's id, and there is no usable token to read it from.\n"
            f"{_WHERE_TOKENS_GO}\nOr give the id from General Information: timaeus invite --application-id ID"
        )
    typer.echo(invite_link(found))


def _application_id(settings: DiscordSettings) -> int | None:
    """Return the configured application id, or else the one with which the bot's token begins."""
    if settings.application_id or not settings.token:
        return settings.application_id
    try:
        return int(urlsafe_b64decode(settings.token.get_secret_value().partition(".")[0] + "=="))
    except ValueError:
        return None


def _plugin(game: str | None) -> registry.AnyPlugin:
    try:
        registry.routes()
        return registry.offered([game.strip().lower()] if game else None)[0]
    except GameError as error:
        fail(str(error))


@app.command()
def demo(
    saga: Annotated[bool, typer.Option("--saga", help="Play a whole campaign: 62 years, to the eulogy.")] = False,
    game: GameOption = None,
    book: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Write the campaign's book to this new .html or .md file.")
    ] = None,
) -> None:
    """Watch scripted people play on a simulated Discord. Needs no token."""
    plugin = _plugin(game)
    if saga and not plugin.demo.saga:
        fail(f"{plugin.game.title} has no saga. Leave out --saga or --game.")
    form = {".html": "html", ".md": "markdown"}.get(book.suffix.lower(), "") if book else ""
    if book and (not form or book.exists() or not book.parent.is_dir()):
        fail("Give --book a new file whose name ends in .html or .md, in a folder that exists.")
    if not (util.find_spec("simcord") and util.find_spec("time_machine")):
        fail("The demo needs Timaeus's demo extra. In its checkout, run: pip install '.[demo]'")
    from timaeus_bot.simulation.demo import play

    start_logging("warning")
    content = asyncio.run(play(plugin.key, saga=saga, book=form))
    if book:
        try:
            book.write_bytes(content)
        except OSError as error:
            fail(f"Cannot write {book}: {error.strerror}.")
        typer.echo(f"The book is {book}")


@app.command()
def sandbox(
    port: Annotated[int, typer.Option(min=0, max=65535, show_default=False, help="Default: any free one.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in the browser.")] = True,
    game: GameOption = None,
) -> None:
    """Try every seat of a ready campaign in the browser, on a simulated Discord. Needs no token."""
    plugin = _plugin(game)
    if not all(map(util.find_spec, ("simcord", "time_machine", "markdown_it", "linkify_it", "regex"))):
        fail("The sandbox needs Timaeus's sandbox extra. In its checkout, run: pip install '.[sandbox]'")
    from timaeus_bot.simulation.sandbox import serve
    from timaeus_bot.simulation.sandbox.window import PortError

    start_logging("warning")
    try:
        asyncio.run(serve(port, plugin.key, browser=browser))
    except PortError as error:
        fail(f"{error} Choose another, or leave out --port to take any free one.")
