"""The database and its migrations."""

import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from timaeus_storage import migrations
from timaeus_storage.database import Database
from timaeus_storage.errors import StorageError
from timaeus_storage.tables import Row


def test_the_migrations_make_exactly_the_tables():
    with create_engine("sqlite://").begin() as connection:
        migrations.upgrade(connection)
        assert compare_metadata(MigrationContext.configure(connection), Row.metadata) == []


async def test_commits_are_durable_and_keys_are_enforced(tmp_path):
    database = Database(f"sqlite:///{tmp_path}/new folder/a.db")
    await database.migrate()
    async with database.write() as store:
        connection = await store._session.connection()
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        assert [(await connection.exec_driver_sql(f"PRAGMA {name}")).scalar() for name in pragmas] == ["wal", 2, 1]
    await database.close()


async def test_a_newer_database_is_refused_by_name(tmp_path):
    database = Database(f"sqlite:///{tmp_path}/a.db")
    await database.migrate()
    with closing(sqlite3.connect(tmp_path / "a.db")) as connection, connection:
        connection.execute("update alembic_version set version_num = '9999'")
    with pytest.raises(StorageError, match=r"9999.*newer"):
        await database.migrate()


async def test_another_kind_of_file_is_refused_and_left_alone(tmp_path):
    (tmp_path / "a.db").write_text("My notes. " * 50)
    with pytest.raises(StorageError, match="not a database"):
        await Database(f"sqlite:///{tmp_path}/a.db").migrate()
    assert (tmp_path / "a.db").read_text() == "My notes. " * 50
