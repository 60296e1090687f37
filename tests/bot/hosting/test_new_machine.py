"""A backup is all that a restore needs, and the host is told whatever it could not bring back."""

# ruff: noqa: ASYNC240 - nothing else runs in the loop while these tests look at small files.

import shutil
from pathlib import Path

import pytest
from cryptography.fernet import Fernet

from tests.fixtures.make import FOLDERS
from tests.harness.command_line import timaeus
from tests.harness.databases import contents, empty_postgres, query
from timaeus_bot import load_settings
from timaeus_service.secrets.keys import Keys
from timaeus_storage import migrations
from timaeus_storage.backup import restoring
from timaeus_storage.backup.files import KEY_TABLE

KEY, OTHER_KEY = (Fernet.generate_key().decode() for _ in range(2))


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def released():
    """A database of the first release, in the default place."""
    return Path(shutil.copy(FOLDERS[0] / "database.sqlite", "timaeus.db")).absolute()


def new_machine(text=""):
    Path("new").mkdir()
    (config := Path("new/config.toml")).write_text(text)
    return config


async def imported_cities(table):
    """Have Ana's secrets still sealed in an imported campaign. Return the export, and that campaign's channel."""
    await table.gm.does("campaign create", name="Haute-Lyon", game="cities")
    await table.ana.does("campaign join")
    await table.ana.does("cities soldier", name="Odile", wish="revolution")
    export, channel = await table.gm.export(), table.guild.create_text_channel("copy")
    (await table.gm.imports(export, channel)).accepted()
    return export, channel


async def wish_in(table, channel):
    return (await table.ana.export(channel))["overview"]["characters"][0]["wish"]


@pytest.mark.parametrize(
    ("engine", "key"), [("sqlite", ""), pytest.param("postgres", KEY, id="postgres-set")], indirect=["engine"]
)
async def test_secrets_and_old_exports_open_on_a_new_machine(server, engine, key, monkeypatch):
    monkeypatch.setenv("TIMAEUS_SECRETS_KEY", key)
    await server.simulation.stop()
    server.simulation.settings.secrets = load_settings().secrets
    await server.simulation.start()
    export, channel = await imported_cities(server)
    await timaeus("backup", "backup.db")
    await server.simulation.stop()

    monkeypatch.delenv("TIMAEUS_SECRETS_KEY")
    if engine == "postgres":
        empty_postgres()
    config = new_machine('[pluralkit]\nurl = ""')
    Path("new/timaeus.key").write_text(OTHER_KEY)
    result = await timaeus("restore", "backup.db", "--config", config)
    assert ("from the backup to" in result.stdout, "A key is needed" in result.stdout) == (True, False)
    assert Path("new/timaeus.key").read_text().split()[0] == OTHER_KEY
    assert Path("new/timaeus.key").stat().st_mode & 0o777 == 0o600

    server.simulation.settings = load_settings(config)
    assert KEY_TABLE not in contents(server.simulation.settings.database.url)
    await server.simulation.start()
    assert await wish_in(server, channel) == "revolution"
    (await server.gm.imports(export, channel := server.guild.create_text_channel("again"))).accepted()
    assert await wish_in(server, channel) == "revolution"


async def test_a_backup_without_its_key_restores_and_asks_for_it(server):
    await imported_cities(server)
    await timaeus("backup", "backup.db")
    query("backup.db", f"drop table {KEY_TABLE}")
    result = await timaeus("restore", "backup.db", "--config", config := new_machine())
    assert (result.exit_code, "A key is needed. Players' secrets in 1 campaign" in result.stdout) == (0, True)
    shutil.copy("timaeus.key", "new")
    assert "key" not in (await timaeus("restore", "backup.db", "--config", config)).stdout.replace(str(Path.cwd()), "")


async def test_a_released_database_restores_on_a_new_machine_with_its_key_file():
    cities = FOLDERS[0] / "cities"
    shutil.copy(cities / "database.sqlite", "timaeus.db")
    shutil.copy(cities / "key.txt", "timaeus.key")
    await timaeus("backup", "backup.db")
    await timaeus("restore", "backup.db", "--config", config := new_machine())
    result = await timaeus("import", cities / "export.json", "--server", 1, "--channel", 2, "--config", config)
    assert "Imported" in result.stdout, result.stderr


async def test_a_backup_opens_what_is_first_sealed_after_it(released):
    await timaeus("backup", "backup.db")
    sealed = Keys(released).seal(b"later")
    await timaeus("restore", "backup.db", "--config", new_machine())
    assert Keys(Path("new/timaeus.db")).open(sealed) == b"later"


async def test_a_key_that_the_settings_keep_is_not_written_to_a_file(released, monkeypatch):
    monkeypatch.setenv("TIMAEUS_SECRETS_KEY", KEY)
    await timaeus("backup", "backup.db")
    assert (await timaeus("restore", "backup.db")).exit_code == 0
    assert not Path("timaeus.key").exists()


async def test_a_broken_key_file_stops_no_backup(released, caplog):
    Path("timaeus.key").write_text("mislaid")
    assert (await timaeus("backup", "backup.db")).exit_code == 0
    assert ("without the keys" in caplog.text, Path("timaeus.key").read_text()) == (True, "mislaid")


async def test_a_backup_that_was_copied_into_place_gives_up_its_key(server, monkeypatch):
    sealed = Keys(server.database).seal(b"secret")
    await timaeus("backup", "backup.db")
    await server.simulation.stop()
    Path("timaeus.key").unlink()
    shutil.copy("backup.db", server.database)
    await server.simulation.start()
    assert Keys(server.database).open(sealed) == b"secret"


async def test_a_copy_takes_every_key_along(released, monkeypatch):
    in_file, in_settings = Keys(released).seal(b"one"), Keys(released, KEY).seal(b"two")
    monkeypatch.setenv("TIMAEUS_SECRETS_KEY", KEY)
    Path("moved.key").write_text(OTHER_KEY)
    await timaeus("copy", "--to", "moved.db")
    await timaeus("backup", "backup.db")
    monkeypatch.delenv("TIMAEUS_SECRETS_KEY")
    await timaeus("copy", "--from", "backup.db", "--to", "from-backup.db")
    await timaeus("copy", "--from", "moved.db", "--config", new_machine(f'database.url = "{empty_postgres()}"'))
    for database in ("moved.db", "from-backup.db", "new/timaeus.db"):
        assert list(map(Keys(Path(database)).open, (in_file, in_settings))) == [b"one", b"two"]
    assert Path("moved.key").read_text().split()[0] == OTHER_KEY


def last_number(file="timaeus.db"):
    return query(str(file), "select last_number from campaign")[0][0]


@pytest.fixture
def played_on(released):
    """The database has given out task numbers up to 500 since `backup.db` was made."""
    shutil.copy(released, "backup.db")
    query("timaeus.db", "update campaign set last_number = 500", "update journal set at = '2099-01-01 00:00:00.000000'")
    return released


async def test_an_older_database_is_carried_over_at_the_newest_revision_and_kept_as_it_was(played_on, monkeypatch):
    carry_over, seen, before = restoring.carry_over, [], contents("timaeus.db")

    def watched(draft, replaced):
        seen.extend(query(str(replaced), "select * from alembic_version"))
        return carry_over(draft, replaced)

    monkeypatch.setattr(restoring, "carry_over", watched)
    assert "carried over" not in (await timaeus("restore", "backup.db")).stdout
    assert (seen, last_number()) == ([(migrations.revisions()[0],)], 500)
    (kept,) = Path("backups").iterdir()
    assert before.items() <= contents(str(kept)).items()
    assert list(Path().glob("**/.*partial*")) == []


@pytest.mark.parametrize("name", ["ix_message_post_id", "thread"])
async def test_a_damaged_database_that_can_be_read_is_carried_over(played_on, name):
    ((page,),) = query("timaeus.db", f"select rootpage from sqlite_master where name = '{name}'")
    damaged = bytearray(played_on.read_bytes())
    damaged[(page - 1) * 4096 : page * 4096] = b"\xff" * 4096
    played_on.write_bytes(damaged)
    assert "It was damaged, but" in (await timaeus("restore", "backup.db")).stdout
    assert last_number() == 500
    assert [file.read_bytes() for file in Path().glob("damaged-*.db")] == [damaged]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "there was no database"),
        (lambda file: file.write_text("Garbage. " * 50), "cannot be read"),
        (lambda file: query(str(file), "drop table post"), "cannot be read"),
        (lambda file: query(str(file), "update alembic_version set version_num = '9999'"), "newer version"),
        (lambda file: query(str(file), "update campaign set created_at = '2030-01-01 00:00:00.000000'"), "never had"),
    ],
)
async def test_the_host_is_told_when_nothing_could_be_carried_over(played_on, spoil, cause):
    spoil(played_on)
    result = await timaeus("restore", "backup.db")
    assert [each for each in ("could not all be carried", cause, "may be back") if each not in result.stdout] == []
    assert query("timaeus.db", "select count(*) from campaign where restored_at is not null") == [(1,)]


async def test_a_later_backup_stands_in_for_a_lost_database(played_on):
    later = (await timaeus("backup")).stdout.strip()
    played_on.unlink()
    assert f"carried over only from the backup {later}" in (await timaeus("restore", "backup.db")).stdout
    assert last_number() == 500
