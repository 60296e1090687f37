"""Alembic migrations. `python -m timaeus_storage.migrations MESSAGE` drafts the next one."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from timaeus_storage.errors import StorageError


def configuration(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


def upgrade(connection: Connection) -> None:
    config = configuration(connection)
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in known:
        raise StorageError(
            f"The database is at revision {current}, which this version of Timaeus does not know. "
            "It was written by a newer version: upgrade Timaeus."
        )
    command.upgrade(config, "head")
