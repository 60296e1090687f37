"""Telling a first start from one at which the database has gone missing."""

import logging
from contextlib import suppress
from pathlib import Path

from timaeus_bot.settings import Settings
from timaeus_storage.backup.files import Occasion, Repository
from timaeus_storage.errors import StorageError

log = logging.getLogger(__name__)


class DatabaseMissing(StorageError):
    """There is no database, although there has been one. The message says what the host can do."""


def refuse_if_used_before(settings: Settings, repository: Repository) -> None:
    """Raise `DatabaseMissing` if there is any sign that the database, which is missing or empty, has been used."""
    backups = [each for each in repository.backups() if each.occasion is not Occasion.LAST_COPY]
    if backups:
        # What a restore replaced is what the host chose to throw away.
        wanted = [each for each in backups if each.occasion is not Occasion.RESTORE] or backups
        sign, backup = f"there are backups of it in {repository.folder}", str(wanted[-1].file)
    elif repository.where in _noted(settings):
        sign, backup = "Timaeus has used a database there before", "FILE"
    else:
        return
    first = (
        "If the campaigns are in another database, correct url under [database], or run: timaeus copy --from DATABASE"
        if repository.server
        else "If it is on a volume that is not mounted, mount that and start again."
    )
    raise DatabaseMissing(
        f"The database at {repository.where} is missing or empty, but {sign}. Timaeus will not start without it.\n"
        f"  {first}\n"
        f"  If it is lost, restore a backup, such as the newest: timaeus restore {backup}\n"
        "  To start with no campaigns on purpose, run: timaeus start-afresh"
    )


def note_use(settings: Settings, repository: Repository) -> None:
    """Leave a note beside the settings file, if the database is a file in another folder.

    When that folder's volume is missing, the backups are by default missing with it, and only the note is left.
    """
    note = _note(settings)
    if note is None or note.parent == repository.database.parent or repository.where in _noted(settings):
        return
    try:
        with note.open("a", encoding="utf-8") as file:
            file.write(f"{repository.where}\n")
    except OSError as error:
        log.info("Cannot note where the database is in %s: %s", note, error.strerror)


def _note(settings: Settings) -> Path | None:
    return settings.folder / "timaeus.databases" if settings.folder else None


def _noted(settings: Settings) -> list[str]:
    if note := _note(settings):
        with suppress(OSError, UnicodeError):
            return note.read_text("utf-8").splitlines()
    return []
