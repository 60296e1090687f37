"""The commands that work on one campaign's export."""

import asyncio
import gzip
import os
import shutil
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import IO, Annotated

import typer

from timaeus_bot.cli import access
from timaeus_bot.cli.options import Config, fail, settings_of
from timaeus_bot.settings import Settings
from timaeus_cogs.plugins.routes import GameError
from timaeus_cogs.ui.files import json_filename
from timaeus_rules.parsing.text import fold
from timaeus_rules.refusal import Refusal
from timaeus_service.core.caller import Place, channel_link
from timaeus_service.transfer.exports import Exportable
from timaeus_service.transfer.json_reader import ExportFile
from timaeus_storage.errors import StorageError

app = typer.Typer()

_HIGHEST_ID = 2**63 - 1


@app.command()
def export(
    context: typer.Context,
    campaign: Annotated[str | None, typer.Argument(help="Its name or its id. Leave it out to list them all.")] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A new file, gzipped if it ends in .gz. Default: NAME.json."),
    ] = None,
    config: Config = None,
) -> None:
    """Write a campaign's export, as its GM would get it, at any size. A running bot is not disturbed."""
    try:
        typer.echo(asyncio.run(_export(settings_of(context, config), campaign, output)))
    except (Refusal, StorageError) as error:
        fail(str(error))


async def _export(settings: Settings, wanted: str | None, output: Path | None) -> str:
    async with access.service_for(settings) as service:
        await access.open_to_read(service, settings)
        listed = await service.exports.listed()
        if not listed:
            raise Refusal("This database has no campaigns.")
        if wanted is None:
            return f"Name one of these campaigns, or give its id:\n{_table(listed)}"
        chosen = _choose(wanted, listed)
        target = output or Path(json_filename(chosen.name))
        async with service.exports.for_host(chosen.campaign_id) as made:
            _save(made.file, target)
    return f"The export of {chosen.name} is {target}\nIt holds the GM's secrets, so give it to a GM only."


def _choose(wanted: str, listed: Sequence[Exportable]) -> Exportable:
    """Return the campaign with this id or name. An id is tried first, so that every campaign can be chosen."""
    by_id = [each for each in listed if str(each.campaign_id) == wanted.strip()]
    found = by_id or [each for each in listed if fold(each.name) == fold(wanted)]
    if not found:
        raise Refusal(f"No campaign has the name or the id {wanted}. There are these:\n{_table(listed)}")
    if len(found) > 1:
        raise Refusal(f"Several campaigns are called {wanted}. Give the id of one:\n{_table(found)}")
    return found[0]


def _table(listed: Sequence[Exportable]) -> str:
    return "\n".join(
        f"{each.campaign_id:>6}  {each.name} ({each.game}{', archived' * each.archived}) {each.link}" for each in listed
    )


def _save(content: IO[bytes], target: Path) -> None:
    """Write a new file that only its owner can read. If that fails, no part of it is left."""
    try:
        descriptor = os.open(target, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except OSError as error:
        raise Refusal(f"Cannot write {target}: {error.strerror}. Name another file with --output.") from None
    try:
        with (
            os.fdopen(descriptor, "wb") as file,
            gzip.GzipFile("", "wb", fileobj=file) if target.suffix == ".gz" else nullcontext(file) as writer,
        ):
            shutil.copyfileobj(content, writer)
    except OSError as error:
        target.unlink()
        raise Refusal(f"Cannot write {target}: {error.strerror}.") from None


@app.command(name="import")
def import_(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A GM's export, or one from timaeus export.")],
    server: Annotated[int, typer.Option(metavar="ID", help="A server that the bot is in.")],
    channel: Annotated[int, typer.Option(metavar="ID", help="The channel to play in.")],
    afresh: Annotated[bool, typer.Option("--afresh", help="Go on without sealed secrets that do not open.")] = False,
    config: Config = None,
) -> None:
    """Make a new campaign from an export of any size. On SQLite, a running bot disconnects while it is stored."""
    if not all(0 < each <= _HIGHEST_ID for each in (server, channel)):
        fail("That is no Discord id. A channel's link ends in its server's id, and then its own.")
    settings = settings_of(context, config)
    try:
        with file.open("rb") as content:
            typer.echo(asyncio.run(_import(settings, content, Place(server, channel), afresh)))
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}.")
    except (Refusal, StorageError) as error:
        fail(f"{str(error).replace('afresh:True', '--afresh')}\nNothing was imported.")


async def _import(settings: Settings, file: IO[bytes], place: Place, afresh: bool) -> str:
    """Import a file. The slow check comes first, so that a running bot is disturbed as little as possible."""
    if not file.seekable():
        raise Refusal("An export is read more than once, and so must be a file and not a pipe.")
    async with (
        access.service_for(settings) as service,
        service.imports.checked(file, afresh=afresh) as validated,
        access.open_to_write(service, settings),
    ):
        campaign_id = await service.imports.store_for_host(validated, place)
    return (
        f"Imported {validated.document.table.name} as campaign {campaign_id}. Everyone has the seat that they had.\n"
        f"As soon as the bot is running, it tells the table in {channel_link(place.guild_id, place.channel_id)}\n"
        "Open that link to check the two ids, since this command cannot ask Discord about them."
    )


@app.command()
def book(
    export: Annotated[Path, typer.Argument(help="A file from /campaign export or timaeus export.")],
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Default: beside the export.")] = None,
    markdown: Annotated[bool, typer.Option("--markdown", help="Markdown, and not HTML.")] = False,
) -> None:
    """Make a campaign's book. It holds only what the whole table may see, whoever's export it is."""
    from timaeus_cogs.book import write_book

    target = output or export.with_name(export.name.removesuffix(".gz")).with_suffix(".md" if markdown else ".html")
    if target.resolve() == export.resolve():
        fail("The book would overwrite the export. Name another file with --output.")
    try:
        with export.open("rb") as file, (reader := ExportFile(file)).explaining():
            document = reader.whole()
        target.write_bytes(write_book(document, "markdown" if markdown else "html"))
    except OSError as error:
        fail(f"Cannot use {error.filename}: {error.strerror}.")
    except (GameError, Refusal) as refusal:
        fail(str(refusal))
    typer.echo(f"The book is {target}")
