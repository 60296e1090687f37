"""Alembic migrations. `python -m timaeus_storage.migrations MESSAGE` drafts the next one."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from timaeus_storage.errors import StorageError


def configuration(connection: Connection | None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


@cache
def revisions() -> Sequence[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory.from_config(configuration(None)).walk_revisions()]


def revision_of(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def is_old(revision: str | None) -> bool:
    return revision in revisions()[1:]


def refuse_newer(revision: str | None, name: str) -> None:
    if revision is not None and revision not in revisions():
        raise StorageError(
            f"{name} is at revision {revision}, which this version of Timaeus does not know. "
            "It was written by a newer version: upgrade Timaeus."
        )


def upgrade(connection: Connection, to: str | None = None) -> None:
    """To the newest revision, unless another is named."""
    revision, to = revision_of(connection), to or revisions()[0]
    refuse_newer(revision, "The database")
    if revision != to:
        command.upgrade(configuration(connection), to)
