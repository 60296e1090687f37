"""The database and its migrations."""

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tests.harness.databases import both_databases, engine_for, migrate, query
from timaeus_storage import migrations
from timaeus_storage.database import Database
from timaeus_storage.errors import StorageError
from timaeus_storage.tables import TABLES


@both_databases
@pytest.mark.parametrize("earlier", [None, migrations.revisions()[1]])
async def test_the_migrations_make_exactly_the_tables(database_url, earlier):
    if earlier:
        await migrate(database_url, earlier)
    database, engine = Database(database_url), engine_for(database_url)
    await database.migrate()
    await database.close()
    async with engine.connect() as connection:
        assert await connection.run_sync(lambda c: compare_metadata(MigrationContext.configure(c), TABLES)) == []
    await engine.dispose()


@both_databases
async def test_a_migration_that_fails_leaves_the_old_tables(database_url):
    await migrate(database_url, "0001")
    query(database_url, "create index ix_post_record_id on post (year)")
    database = Database(database_url)
    with pytest.raises(StorageError, match=r"ix_post_record_id.* already exists"):
        await database.migrate()
    query(database_url, "drop index ix_post_record_id")
    await database.migrate()
    await database.close()
    assert query(database_url, "select * from alembic_version") == [(migrations.revisions()[0],)]


@pytest.mark.threaded
async def test_commits_are_durable_and_keys_are_enforced(tmp_path):
    database = Database(f"sqlite:///{tmp_path}/new folder/a.db")
    await database.migrate()
    async with database.write() as store:
        connection = await store._session.connection()
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        assert [(await connection.exec_driver_sql(f"PRAGMA {name}")).scalar() for name in pragmas] == ["wal", 2, 1]
    await database.close()


@both_databases
async def test_a_newer_database_is_refused_by_name(migrated_url):
    database = Database(migrated_url)
    query(migrated_url, "update alembic_version set version_num = '9999'")
    with pytest.raises(StorageError, match=r"9999.*newer"):
        await database.migrate()
    await database.close()


async def test_another_kind_of_file_is_refused_and_left_alone(tmp_path):
    (tmp_path / "a.db").write_text("My notes. " * 50)
    with pytest.raises(StorageError, match="not a database"):
        await Database(f"sqlite:///{tmp_path}/a.db").migrate()
    assert (tmp_path / "a.db").read_text() == "My notes. " * 50
