"""Deleting old backups, but never the last copy of a campaign that nobody deleted. Every function here blocks."""

import logging
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from timaeus_storage.backup.contents import Campaign, campaigns_given_up, campaigns_in, campaigns_known_to
from timaeus_storage.backup.files import Backup, Occasion, Repository, connect, draft_of, fill, why

log = logging.getLogger(__name__)


def rotate(repository: Repository, occasion: Occasion, keep: int, grace: timedelta) -> None:
    """Delete all but the newest `keep` backups of a kind, and any last copies that are no longer needed.

    `grace` is how long a deleted campaign can still be taken back.
    """
    for draft in repository.drafts(occasion):
        with suppress(OSError):
            draft.unlink()
    for old in sorted(repository.made(occasion)[:-keep] + repository.made(Occasion.LAST_COPY)):
        try:
            _retire(repository, old, grace)
        except (OSError, sqlite3.Error) as error:
            log.warning("The old backup %s stays, since it cannot be read or removed: %s.", old.file, why(error))


def _retire(repository: Repository, old: Backup, grace: timedelta) -> None:
    """Delete a backup, or else cut it down to the campaigns of which it is the last copy."""
    held = campaigns_in(old.file)
    wanted = held - campaigns_given_up(old.file, before=datetime.now(UTC) - grace)
    lost = _unknown_to((each for each in reversed(repository.backups()) if each > old), wanted)
    if not lost:
        old.file.unlink()
        return
    file = old.file
    if held != lost:
        # The rest must go, or whatever is erased from those campaigns later would stay here for ever.
        if old.occasion is not Occasion.LAST_COPY:
            file = repository.place_for(Occasion.LAST_COPY, old.made_at)
        _extract(old.file, lost, file)
        if file != old.file:
            old.file.unlink()
    log.warning(
        "%s is kept, because it has the last copy of campaigns that nobody deleted (ids: %s). "
        "Delete it yourself if they are not wanted.",
        file,
        ", ".join(str(campaign.id) for campaign in sorted(lost)),
    )


def _unknown_to(newer: Iterable[Backup], campaigns: set[Campaign]) -> set[Campaign]:
    """Return the campaigns that none of the newer backups holds, or knows to have been purged on purpose."""
    for backup in newer:
        if not campaigns:
            break
        with suppress(sqlite3.Error):  # A backup that cannot be read is no copy of anything.
            campaigns = campaigns - campaigns_known_to(backup.file)
    return campaigns


def _extract(backup: Path, campaigns: set[Campaign], file: Path) -> None:
    """Write a backup that has only these campaigns, and no trace of the others in its free pages."""
    with draft_of(file) as draft:
        with connect(backup, "ro") as source:
            fill(draft, source)
        with connect(draft) as connection:
            others = set(connection.execute("SELECT id FROM campaign")) - {(each.id,) for each in campaigns}
            connection.execute("BEGIN")
            connection.executemany("DELETE FROM campaign WHERE id = ?", others)
            connection.execute("COMMIT")
            _delete_orphans(connection)
            connection.execute("VACUUM")
        draft.replace(file)


def _delete_orphans(connection: sqlite3.Connection) -> None:
    """Delete the rows that refer to a deleted row. This follows the foreign keys, so it suits every revision."""
    while found := connection.execute('SELECT DISTINCT "table" FROM pragma_foreign_key_check').fetchall():
        for (table,) in found:
            connection.execute(
                f'DELETE FROM "{table}" WHERE rowid IN (SELECT rowid FROM pragma_foreign_key_check(?))', (table,)
            )
