"""The `timaeus` command."""

import asyncio
import logging
from dataclasses import replace
from importlib import metadata, util
from pathlib import Path
from typing import Annotated, Literal, NoReturn

import aiohttp
import discord
import typer

from timaeus_bot import invite, monitor, process
from timaeus_bot.archivist import shelf_of
from timaeus_bot.logs import redact, start_logging
from timaeus_bot.settings import Settings, load_settings
from timaeus_bot.settings_file import SettingsError
from timaeus_bot.tuning import tune_interpreter
from timaeus_rules.refusal import Refusal
from timaeus_rules.text import counted
from timaeus_service.imports import reading
from timaeus_storage import backups, copying, restoring
from timaeus_storage.errors import InUse, StorageError
from timaeus_storage.urls import is_postgres, resolve_url, shown

log = logging.getLogger(__name__)

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

GameOption = Annotated[Literal["atlantis", "drives", "cities"], typer.Option(help="Which game is played.")]
Config = Annotated[
    Path | None,
    typer.Option(
        "--config",
        "-c",
        envvar="TIMAEUS_CONFIG",
        help="The settings file. Default: config.toml, if there is one.",
    ),
]

_WHERE_TOKENS_GO = """\
  1. At https://discord.com/developers/applications, open your application (or make one), then Bot > Reset Token.
  2. Put the token in the DISCORD_TOKEN environment variable, or in config.toml as token = "..." under [discord]."""


def _fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)


def _settings(context: typer.Context, config: Path | None) -> Settings:
    try:
        return load_settings(config or context.obj)
    except SettingsError as error:
        _fail(str(error))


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
    """Connect to Discord and serve until stopped."""
    settings = _settings(context, config)
    if settings.discord.token is None:
        _fail(f"There is no Discord token.\n{_WHERE_TOKENS_GO}\nTo watch a game without one, run: timaeus demo")
    token = settings.discord.token.get_secret_value()
    start_logging(settings.log.level, token, structured=settings.log.format == "json")
    tune_interpreter()
    try:
        asyncio.run(process.serve(settings, token))
    except discord.LoginFailure:
        _fail(f"Discord rejected the token. It may have been reset, or be the client secret.\n{_WHERE_TOKENS_GO}")
    except (InUse, monitor.CannotListen) as error:
        _fail(str(error))
    except StorageError as error:
        _fail(f"{error}\nThe settings are under [database] and [backup].")
    except (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound) as error:
        cause = redact(str(error), token) or type(error).__name__
        _fail(f"Could not connect to Discord: {cause}\nCheck the network, and try again.")
    except Exception:
        log.exception("Stopped by an error")  # Python's own report would not hide the token.
        raise typer.Exit(1) from None


@app.command()
def health(context: typer.Context, config: Config = None) -> None:
    """Ask the running bot whether it is well, and exit with 1 if it is not."""
    report = asyncio.run(monitor.check(_settings(context, config).monitor))
    if not report.startswith(monitor.WELL):
        _fail(report)
    typer.echo(report)


@app.command()
def backup(
    context: typer.Context,
    file: Annotated[Path | None, typer.Argument(help="A new file, or a folder. Default: the backup folder.")] = None,
    config: Config = None,
) -> None:
    """Copy the database, even while the bot runs, and print the copy's path."""
    shelf = shelf_of(_settings(context, config))
    if file is None or file.is_dir():
        file = replace(shelf, folder=file or shelf.folder).place_for(backups.Occasion.MANUAL)
    try:
        typer.echo(backups.back_up(shelf.server or shelf.database, file))
    except StorageError as error:
        _fail(str(error))


@app.command()
def restore(
    context: typer.Context, file: Annotated[Path, typer.Argument(help="The backup.")], config: Config = None
) -> None:
    """Take every campaign back to a backup. What it replaces is kept. On PostgreSQL, stop the bot first."""
    shelf = shelf_of(_settings(context, config))
    try:
        kept = restoring.restore(file, shelf)
    except StorageError as error:
        _fail(f"{error}\nNothing was restored.")
    typer.echo(f"Restored {shown(shelf.server or str(shelf.database))} from {file}.")
    if kept:
        typer.echo(f"What it replaced is kept as {kept}.")


@app.command()
def copy(
    context: typer.Context,
    source: Annotated[str | None, typer.Option("--from", help="A URL or a file. Default: the settings'.")] = None,
    target: Annotated[str | None, typer.Option("--to", help="An empty database. Default: the settings'.")] = None,
    config: Config = None,
) -> None:
    """Copy every campaign to another database, as from SQLite to PostgreSQL, and verify it. Stop the bot first."""
    if source is None and target is None:
        _fail("Give --to, to copy the database in the settings, or --from, to fill it.")
    source, target = (
        _url(option, text) if text is not None else _settings(context, config).database.url
        for option, text in (("--from", source), ("--to", target))
    )
    try:
        counts = asyncio.run(copying.copy(source, target))
    except StorageError as error:
        _fail(f"{error}\nNothing was copied.")
    typer.echo(f"Copied {counted(counts['campaign'], 'campaign')} from {shown(source)} to {shown(target)}.")
    typer.echo(f"All {sum(counts.values()):,} rows were read back, and are the same. The original is unchanged.")
    place = "timaeus.key, beside the settings file" if is_postgres(target) else Path(shown(target)).with_suffix(".key")
    typer.echo(f"To play on the copy, have url under [database] name it. If you have a .key file, it must be {place}.")


def _url(option: str, text: str) -> str:
    try:
        return resolve_url(text.strip(), Path.cwd())
    except ValueError as error:
        _fail(f"{option} cannot be used: {error}.")


@app.command(name="invite")
def invite_(
    context: typer.Context,
    config: Config = None,
    application_id: Annotated[int | None, typer.Option(help="Default: from the settings or the token.")] = None,
) -> None:
    """Print the link that adds the bot to a server, with the least permissions."""
    found = application_id or invite.application_id(_settings(context, config).discord)
    if found is None:
        _fail(
            "The link needs the application's id, and there is no usable token to read it from.\n"
            f"{_WHERE_TOKENS_GO}\nOr give the id from General Information: timaeus invite --application-id ID"
        )
    typer.echo(invite.invite_link(found))


@app.command()
def book(
    export: Annotated[Path, typer.Argument(help="A file from /campaign export.")],
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Default: beside the export.")] = None,
    markdown: Annotated[bool, typer.Option("--markdown", help="Markdown, and not HTML.")] = False,
) -> None:
    """Make a campaign's book. It holds only what the whole table may see, whoever's export it is."""
    from timaeus_cogs.book import write_book

    target = output or export.with_name(export.name.removesuffix(".gz")).with_suffix(".md" if markdown else ".html")
    if target.resolve() == export.resolve():
        _fail("The book would overwrite the export. Name another file with --output.")
    try:
        content = write_book(reading.read(export.read_bytes()).value, "markdown" if markdown else "html")
        target.write_bytes(content)
    except OSError as error:
        _fail(f"Cannot use {error.filename}: {error.strerror}.")
    except Refusal as refusal:
        _fail(str(refusal))
    typer.echo(f"The book is {target}")


@app.command()
def demo(
    saga: Annotated[bool, typer.Option("--saga", help="Play a whole campaign: 62 years, to the eulogy.")] = False,
    game: GameOption = "atlantis",
) -> None:
    """Watch scripted people play on a simulated Discord. Needs no token."""
    if saga and game != "atlantis":
        _fail("The saga is a campaign of Atlantis. Leave out --saga or --game.")
    if not (util.find_spec("simcord") and util.find_spec("time_machine")):
        _fail("The demo needs Timaeus's demo extra. In its checkout, run: pip install '.[demo]'")
    from timaeus_bot.demo import play

    start_logging("warning")
    asyncio.run(play(game, saga=saga))


@app.command()
def sandbox(
    port: Annotated[int, typer.Option(min=0, max=65535, show_default=False, help="Default: any free one.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in the browser.")] = True,
    game: GameOption = "atlantis",
) -> None:
    """Try every seat of a ready campaign in the browser, on a simulated Discord. Needs no token."""
    if not all(map(util.find_spec, ("simcord", "time_machine", "markdown_it", "linkify_it", "regex"))):
        _fail("The sandbox needs Timaeus's sandbox extra. In its checkout, run: pip install '.[sandbox]'")
    from timaeus_bot.sandbox import serve
    from timaeus_bot.sandbox.window import PortError

    start_logging("warning")
    try:
        asyncio.run(serve(port, game, browser=browser))
    except PortError as error:
        _fail(f"{error} Choose another, or leave out --port to take any free one.")
