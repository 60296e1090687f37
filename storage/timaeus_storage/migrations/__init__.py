"""Alembic migrations. `python -m timaeus_storage.migrations MESSAGE` drafts the next one."""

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


def revisions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory.from_config(configuration(None)).walk_revisions()]


def refuse_newer(revision: str | None, name: str) -> None:
    if revision is not None and revision not in revisions():
        raise StorageError(
            f"{name} is at revision {revision}, which this version of Timaeus does not know. "
            "It was written by a newer version: upgrade Timaeus."
        )


def upgrade(connection: Connection) -> None:
    refuse_newer(MigrationContext.configure(connection).get_current_revision(), "The database")
    command.upgrade(configuration(connection), "head")
