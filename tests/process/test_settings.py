"""The host's settings."""

from pathlib import Path

import pytest

from timaeus_bot import SettingsError, load_settings
from timaeus_bot.settings import KEYS

EXAMPLE = Path(__file__).parents[2] / "config.example.toml"
TEXT = '[discord]\ntoken = "a.b.c"\n\n[database]\nurl = "sqlite:///données/t.db"\n'


@pytest.fixture
def config(tmp_path):
    return tmp_path / "config.toml"


def test_the_example_loads_and_explains_every_key():
    assert load_settings(EXAMPLE).discord.token is None
    for key, variable in KEYS.items():
        assert f"{key.partition('.')[2]} = " in EXAMPLE.read_text()
        assert variable in EXAMPLE.read_text()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_files_as_people_save_them(config, encoding, newline):
    config.write_text(TEXT, encoding, newline=newline)
    settings = load_settings(config)
    assert settings.discord.token.get_secret_value() == "a.b.c"
    assert settings.database.url.startswith(f"sqlite+aiosqlite:///{config.parent}/donn")
    assert "a.b.c" not in repr(settings)


@pytest.mark.parametrize("variable", ["DISCORD_TOKEN", "TIMAEUS_DISCORD_TOKEN"])
def test_the_environment_overrides_the_file(config, monkeypatch, variable):
    config.write_text(TEXT.replace("\n\n", "\nshards = 2\n"), "utf-8")
    monkeypatch.setenv(variable, " Bot x.y.z\n")
    monkeypatch.setenv("TIMAEUS_DISCORD_APPLICATION_ID", "12")
    discord = load_settings(config).discord
    assert (discord.token.get_secret_value(), discord.shards, discord.application_id) == ("x.y.z", 2, 12)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[discord]\ntokn = "secret"', "no key discord.tokn. Did you mean discord.token?"),
        ('token = "secret"', "no key token. Did you mean discord.token?"),
        ("[databse]", "no section [databse]. Did you mean database?"),
        ('[discord]\nshards = "secret"', "discord.shards cannot be used"),
        ('[log]\nlevel = "loud"', "log.level cannot be used"),
        ('[database]\nurl = "mysql://me:secret@localhost/db"', "only SQLite"),
        ('[database]\nurl = "sqlite://"', "names no file"),
        ("[discord]\ntoken = secret", "line 2"),
    ],
)
def test_a_bad_key_is_named_and_its_value_is_not(config, text, cause):
    config.write_text(text)
    with pytest.raises(SettingsError) as error:
        load_settings(config)
    assert cause in str(error.value)
    assert "secret" not in str(error.value)


def test_a_misspelt_variable_and_a_missing_file_are_named(config, monkeypatch):
    with pytest.raises(SettingsError, match=r"Cannot read .*config\.toml"):
        load_settings(config)
    config.write_text("")
    monkeypatch.setenv("TIMAEUS_DISCORD_TOKN", "secret")
    with pytest.raises(SettingsError, match="Did you mean TIMAEUS_DISCORD_TOKEN"):
        load_settings(config)
