"""The database, the key and the backups. They are only read, so a running bot keeps its lease and its tables."""

import asyncio
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from timaeus_bot.checking.findings import Finding, Tell, explain, failed, note, right
from timaeus_bot.hosting import first_start
from timaeus_bot.hosting.backups import is_up_to_date, repository_of
from timaeus_bot.hosting.logs import redact
from timaeus_bot.settings import Settings
from timaeus_cogs.plugins.registry import hosted
from timaeus_rules.parsing.text import counted
from timaeus_service.core.unit_of_work import NoListener
from timaeus_service.service import Service
from timaeus_storage.backup.damage import require_sound
from timaeus_storage.backup.files import Repository
from timaeus_storage.errors import StorageError

_STUCK = timedelta(minutes=30)
"""A post is tried again at least every 15 minutes, so one that has waited this long has failed."""


async def examine(settings: Settings, tell: Tell) -> None:
    repository = repository_of(settings)
    with _reading("Database", repository, tell):
        tell(await _database(settings, repository))
    with _reading("Key", repository, tell):
        if repository.keyring.keys():
            tell(right("Key", "The key that seals secrets in exports can be read."))
    with _reading("Backups", repository, tell):
        tell(await asyncio.to_thread(_backups, settings, repository))


@contextmanager
def _reading(subject: str, repository: Repository, tell: Tell) -> Iterator[None]:
    """Tell any error as a failure, without the database's address or the name of the host's home folder."""
    try:
        yield
    except (StorageError, OSError) as error:
        text = str(error).replace(repository.where, "its address") if repository.server else str(error)
        tell(failed(subject, re.sub(rf"{re.escape(str(Path.home()))}(?=[/\\])", "~", redact(text, None))))
    except Exception as error:  # noqa: BLE001 - a traceback could show a password
        tell(failed(subject, explain(error)))


async def _database(settings: Settings, repository: Repository) -> Finding:
    if not repository.server:
        _require_writable(repository.database)
    if not await asyncio.to_thread(repository.has_database):
        first_start.refuse_if_used_before(settings, repository)
        return right("Database", "There is none yet. The first start makes it.")
    if not repository.server:
        await asyncio.to_thread(require_sound, repository.database, "Restore a backup with timaeus restore.")
    if not await is_up_to_date(settings):
        return note("Database", "It is from an earlier version. The next start backs it up and upgrades it.")
    service = Service(settings.database.url, NoListener(), games=hosted(settings.games), anchor=settings.anchor)
    try:
        await service.require_games()
        vitals = await service.vitals()
    finally:
        await service.close()
    if vitals.late_deadlines:
        late = counted(vitals.late_deadlines, "campaign")
        return note("Database", f"It is sound, but a deadline is overdue in {late}. See that the bot is running.")
    if vitals.oldest_post > _STUCK:
        return note(
            "Database",
            f"It is sound, but {counted(vitals.posts_waiting, 'post')} could not yet be sent. "
            "If the bot is running, /campaign doctor tells a GM why.",
        )
    return right("Database", f"It is {'PostgreSQL' if repository.server else 'SQLite'}, and is sound and up to date.")


def _backups(settings: Settings, repository: Repository) -> Finding:
    _require_writable(repository.folder / "a backup")
    interval, backups = timedelta(hours=settings.backup.interval_hours), repository.backups()
    if backups:
        require_sound(backups[-1].file, "Make another with timaeus backup.")
    if not interval:
        return note("Backups", "None are scheduled, since interval_hours under [backup] is 0.")
    if not backups:
        return right("Backups", "There is none yet. The bot makes them as it runs, and their folder can be written.")
    age = datetime.now(UTC) - backups[-1].made_at
    hours = age // timedelta(hours=1)
    newest = f"The newest is sound, and is {counted(hours, 'hour') if hours > 0 else 'under an hour'} old."
    if age > 2 * interval:
        return note("Backups", f"{newest} If the bot has been running, its log says why there is none since.")
    return right("Backups", newest)


def _require_writable(file: Path) -> None:
    """Fail unless this user could change the file, or make it along with any folders that it needs."""
    folder = next(each for each in file.parents if each.exists())
    if not folder.is_dir():
        raise StorageError(f"{folder} is not a folder. Correct the settings.")
    for each in (folder, file) if file.exists() else (folder,):
        if not os.access(each, os.W_OK):
            raise StorageError(f"This user cannot write to {each}. Run this as the bot's user, or give it to them.")
