"""The commands that work on the whole database."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from timaeus_bot.cli.options import Config, fail, settings_of
from timaeus_bot.hosting.backups import repository_of
from timaeus_bot.settings import Settings
from timaeus_rules.parsing.text import counted
from timaeus_rules.refusal import Refusal
from timaeus_service.secrets.keys import Keys
from timaeus_storage.backup import copying, restoring
from timaeus_storage.backup.files import Occasion, keys_in
from timaeus_storage.database import Database
from timaeus_storage.errors import StorageError
from timaeus_storage.keyring import Keyring
from timaeus_storage.urls import anchor_of, is_postgres, path_of, resolve_url, shown

app = typer.Typer()


@app.command()
def backup(
    context: typer.Context,
    file: Annotated[Path | None, typer.Argument(help="A new file, or a folder. Default: the backup folder.")] = None,
    config: Config = None,
) -> None:
    """Copy the database and the key, even while the bot runs, and print the copy's path."""
    repository = repository_of(settings_of(context, config))
    if file is None or file.is_dir():
        file = replace(repository, folder=file or repository.folder).place_for(Occasion.MANUAL)
    try:
        typer.echo(repository.back_up(file))
    except StorageError as error:
        fail(str(error))


@app.command()
def restore(
    context: typer.Context, file: Annotated[Path, typer.Argument(help="The backup.")], config: Config = None
) -> None:
    """Take every campaign back to a backup. What it replaces is kept. On PostgreSQL, stop the bot first."""
    settings = settings_of(context, config)
    repository = repository_of(settings)
    try:
        outcome = restoring.restore(file, repository)
    except StorageError as error:
        fail(f"{error}\nNothing was restored.")
    typer.echo(f"Restored {repository.where} from {file}.")
    if outcome.kept:
        typer.echo(f"What it replaced is kept as {outcome.kept}.")
    for line in (*_about_carrying(outcome), *_about_keys(outcome, settings)):
        typer.echo(line)


def _about_carrying(outcome: restoring.Outcome) -> Iterator[str]:
    undone = (
        "may be back. Tell your tables, so that people can erase or delete it once more. "
        "Posts that were waiting then may be sent twice."
    )
    if outcome.obstacle and outcome.stand_in:
        yield f"Erasures and deletions were carried over only from the backup {outcome.stand_in}: {outcome.obstacle}."
        yield f"Whatever was erased or deleted after that backup {undone}"
    elif outcome.obstacle:
        yield f"Erasures and deletions could not all be carried over: {outcome.obstacle}."
        yield f"Whatever was erased or deleted since the backup {undone}"
    elif outcome.was_damaged:
        yield "It was damaged, but the erasures and deletions that could be read in it were applied again."


def _about_keys(outcome: restoring.Outcome, settings: Settings) -> Iterator[str]:
    file = repository_of(settings).keyring.file
    if outcome.keys_added:
        yield f"Added {counted(outcome.keys_added, 'key')} from the backup to {file}."
    keys = Keys(settings.anchor, settings.secrets.key_text)
    locked = {campaign for campaign, text in outcome.sealed if not _opens(keys, text)}
    if locked:
        yield (
            f"A key is needed. Players' secrets in {counted(len(locked), 'campaign')} are sealed under a key that is "
            f"neither in the backup nor on this machine. Add the old host's key to {file}, as a line of its own. "
            "It is in that host's .key file, or in its settings under [secrets]."
        )


def _opens(keys: Keys, text: str) -> bool:
    try:
        return keys.open(text) is not None
    except Refusal:
        return False


@app.command()
def start_afresh(context: typer.Context, config: Config = None) -> None:
    """Make an empty database in place of one that is lost, so that the bot will start. No backup is deleted."""
    settings = settings_of(context, config)
    repository = repository_of(settings)
    try:
        if repository.has_database():
            fail(f"There is a database at {repository.where} already, and it was left as it is.")
        asyncio.run(_create(settings.database.url))
    except StorageError as error:
        fail(str(error))
    typer.echo(f"Made an empty database at {repository.where}. The bot can now be started.")
    if repository.backups():
        typer.echo(f"The last backup of each old campaign stays in {repository.folder} until you delete it.")


async def _create(url: str) -> None:
    database = Database(url)
    try:
        await database.migrate()
    finally:
        await database.close()


@app.command()
def copy(
    context: typer.Context,
    source: Annotated[str | None, typer.Option("--from", help="A URL or a file. Default: the settings'.")] = None,
    target: Annotated[str | None, typer.Option("--to", help="An empty database. Default: the settings'.")] = None,
    config: Config = None,
) -> None:
    """Copy every campaign to another database, as from SQLite to PostgreSQL, and verify it. Stop the bot first."""
    if source is None and target is None:
        fail("Give --to, to copy the database in the settings, or --from, to fill it.")
    settings = settings_of(context, config)
    source, target = (
        _url(option, text) if text is not None else settings.database.url
        for option, text in (("--from", source), ("--to", target))
    )
    keyring = _keyring_of(target, settings)
    try:
        keys = _keyring_of(source, settings).keys()
        counts = asyncio.run(copying.copy(source, target))
    except StorageError as error:
        fail(f"{error}\nNothing was copied.")
    typer.echo(f"Copied {counted(counts['campaign'], 'campaign')} from {shown(source)} to {shown(target)}.")
    typer.echo(f"All {sum(counts.values()):,} rows were read back, and are the same. The original is unchanged.")
    try:
        keyring.add(keys if is_postgres(source) else keys + keys_in(path_of(source)))
    except StorageError as error:
        fail(f"{error}\nThe campaigns were copied, but their key was not. Add it to that file before you play.")
    typer.echo("To play on the copy, have url under [database] name it.")
    if keyring.file.exists():
        typer.echo(f"Its key is in {keyring.file}. To play on another machine, take that file too, or a backup.")


def _keyring_of(url: str, settings: Settings) -> Keyring:
    """Return the keys that go with a database. Those in the settings go with the database that the settings name."""
    if is_postgres(url):
        return Keyring(anchor_of(url, settings.folder or Path.cwd()), settings.secrets.key_text)
    return Keyring(path_of(url), settings.secrets.key_text if shown(url) == shown(settings.database.url) else "")


def _url(option: str, text: str) -> str:
    try:
        return resolve_url(text.strip(), Path.cwd())
    except ValueError as error:
        fail(f"{option} cannot be used: {error}.")
