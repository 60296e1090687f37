"""PostgreSQL through a pooler, and with the options that libpq's URLs have."""

import asyncio
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from unittest import mock
from urllib.parse import urlsplit

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from sqlalchemy import text

from tests.harness.command_line import timaeus
from tests.harness.databases import empty_postgres, engine_for, on_postgres, query
from tests.harness.process.loopback import until
from tests.harness.process.pgbouncer import pgbouncer
from tests.harness.table import open_table
from timaeus_storage.backends.connecting import Connector
from timaeus_storage.database import Database
from timaeus_storage.errors import Leased, StorageError, Unavailable
from timaeus_storage.urls import resolve_url


@pytest.fixture
def url(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return empty_postgres()


async def setting(url, name="lock_timeout"):
    """Connect as the bot does, and return one of the session's settings."""
    async with engine_for(resolve_url(url, None)).connect() as connection:
        return await connection.scalar(text(f"show {name}"))


async def test_play_and_backups_go_through_pgbouncer(url, tmp_path, monkeypatch):
    with pgbouncer(url, pool_mode="session") as pooled:
        monkeypatch.setenv("TIMAEUS_DATABASE_URL", f"{pooled}?channel_binding=prefer&keepalives=1&keepalives_idle=9")
        monkeypatch.setenv("TIMAEUS_BACKUP_INTERVAL_HOURS", "0")  # On a busy machine, one outlasts simcord's patience.
        async with open_table(tmp_path) as table:
            await table.gm.does("campaign create", name="Poseidonis", game="atlantis")
            assert (await timaeus("backup", "backup.db")).exit_code == 0
        assert query("backup.db", "select game from campaign") == [("atlantis",)]
        assert await setting(pooled) == "1min"


async def test_a_lease_holds_through_pgbouncer_and_ends_with_its_holder(url):
    with pgbouncer(url, pool_mode="session") as pooled:
        first, second = Database(pooled, on_news=(news := mock.Mock())), Database(pooled)
        await first.migrate()
        with pytest.raises(Leased):
            await second.migrate()
        async with first.write(everywhere=True) as store:
            await store.campaigns.bindings(1)
        await first.renew()
        assert not news.called, "it took its own notification for another process's"
        await first.close()
        await until(
            lambda: (
                not query(
                    url,
                    "select 1 from pg_locks where locktype = 'advisory' and database = "
                    "(select oid from pg_database where datname = current_database())",
                )
            )
        )
        await second.migrate()
        await second.close()


@pytest.mark.parametrize(
    "settings",
    [
        {"pool_mode": "transaction"},
        {"pool_mode": "transaction", "server_round_robin": 1},
        {"pool_mode": "transaction", "server_reset_query_always": 1},
        {"pool_mode": "statement"},
    ],
)
async def test_a_pooler_that_shares_sessions_is_refused_before_anything_is_written(url, settings):
    with pgbouncer(url, **settings) as pooled:
        await asyncio.gather(*(asyncio.to_thread(query, pooled, "select pg_sleep(0.05)") for _ in range(2)))
        with pytest.raises(StorageError, match="Use pool_mode = session"):
            await Database(pooled).migrate()
    assert query(url, "select 1 from pg_tables where schemaname = 'public'") == []


@pytest.mark.parametrize(
    ("options", "name", "value"),
    [
        ("keepalives=1&keepalives_idle=9&keepalives_interval=3&keepalives_count=2", "lock_timeout", "1min"),
        ("channel_binding=disable&gssencmode=disable&sslcompression=0&sslsni=1", "application_name", "timaeus"),
        ("application_name=mine&client_encoding=LATIN1&tcp_user_timeout=9000", "application_name", "mine"),
        ("options=-c%20work_mem%3D5MB&load_balance_hosts=random", "work_mem", "5MB"),
        ("search_path=elsewhere&connect_timeout=0", "search_path", "elsewhere"),
    ],
)
async def test_libpqs_options_connect(url, options, name, value):
    assert await setting(f"{url}{'&' if '?' in url else '?'}{options}", name) == value


async def test_a_host_by_number_and_a_list_of_hosts(url):
    with pgbouncer(url) as pooled:
        host = urlsplit(pooled).netloc.partition("@")[2]
        assert await setting(pooled.replace("127.0.0.1", "127.0.0.2") + "?hostaddr=127.0.0.1") == "1min"
        assert await setting(pooled.replace(host, f"{host},{host}")) == "1min"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("gssencmode=require", "cannot do what gssencmode asks"),
        ("require_auth=scram-sha-256", "cannot do what require_auth asks"),
        ("requirepeer=postgres", "cannot do what requirepeer asks"),
        ("channel_binding=required", "must be disable, prefer or require"),
        ("channel_binding=require&sslmode=disable", "contradicts"),
        ("connect_timeout=soon", "number of seconds"),
    ],
)
async def test_a_protection_that_cannot_be_given_is_refused_by_name(tmp_path, options, cause):
    with pytest.raises(StorageError, match=cause):
        await setting(f"postgresql:///db?host={tmp_path}&{options}")


def hear_the_servers_farewell(driver):
    """As when PostgreSQL's last message has arrived, and the end of the stream has not."""
    fields = b"SFATAL\0C57P01\0Mterminating connection due to administrator command\0\0"
    driver._protocol.data_received(b"E" + (4 + len(fields)).to_bytes(4) + fields)


@on_postgres
async def test_a_connection_that_ends_between_two_statements_is_an_outage(migrated_url):
    database, prepare = Database(migrated_url), Connector._prepare
    await database.migrate()
    for end in (hear_the_servers_farewell, lambda driver: driver.terminate()):

        async def prepare_and_end(connector, driver, route, end=end):
            await prepare(connector, driver, route)
            end(driver)

        with mock.patch.object(Connector, "_prepare", prepare_and_end), pytest.raises(Unavailable):
            await database.is_up_to_date()
    for transaction in (database.read, database.write):
        with pytest.raises(Unavailable):  # noqa: PT012 - the error is explained on leaving the transaction
            async with transaction() as store:
                connection = await store._session.connection()
                hear_the_servers_farewell((await connection.get_raw_connection()).driver_connection)
                await store.campaigns.bindings(1)
        async with transaction() as store:
            assert not await store.campaigns.bindings(1)
    await database.close()


def certificate_for(address):
    """Return a self-signed certificate and its key, as PEM."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string(f"CN={address}")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(days=1), now + timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(address))]), critical=False)
        .sign(key, SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem), private


def with_tls(url, certificate, key):
    return pgbouncer(
        url,
        {"server.crt": certificate, "server.key": key},
        client_tls_sslmode="require",
        client_tls_cert_file="server.crt",
        client_tls_key_file="server.key",
    )


async def test_required_channel_binding_connects_only_to_a_verified_server(url, tmp_path, monkeypatch, caplog):
    ours, misnamed = certificate_for("127.0.0.1"), certificate_for("127.0.0.2")
    (tmp_path / "ours.crt").write_bytes(ours[0])
    (tmp_path / "misnamed.crt").write_bytes(misnamed[0])
    monkeypatch.setenv("SSL_CERT_FILE", "misnamed.crt")
    options = "?sslmode=require&channel_binding=require"
    with with_tls(url, *misnamed) as pooled, pytest.raises(StorageError, match="mismatch"):
        await setting(pooled + options)
    with with_tls(url, *ours) as pooled:
        with pytest.raises(StorageError, match="as sslrootcert"):
            await setting(pooled + options)
        assert "must pass sslmode=verify-full instead" in caplog.text
        assert await setting(f"{pooled}{options}&sslrootcert=ours.crt") == "1min"
        monkeypatch.setenv("SSL_CERT_FILE", "ours.crt")
        assert await setting(pooled + options) == await setting(f"{pooled}?sslrootcert=system") == "1min"


async def test_no_way_of_asking_for_tls_settles_for_less(url, tmp_path, monkeypatch):
    (tmp_path / "root.crt").write_bytes(certificate_for("127.0.0.1")[0])
    monkeypatch.setenv("SSL_CERT_FILE", "root.crt")
    with pgbouncer(url) as plain:
        for options in ("channel_binding=require", "ssl=true", "requiressl=1", "sslrootcert=system"):
            with pytest.raises(StorageError, match="rejected SSL"):
                await setting(f"{plain}?{options}")
        monkeypatch.setenv("PGCHANNELBINDING", "require")
        with pytest.raises(StorageError, match="rejected SSL"):
            await setting(plain)
