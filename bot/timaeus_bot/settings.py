"""The host's settings: a TOML file, overridden by the environment."""

import os
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, PositiveInt, SecretStr, ValidationError
from pydantic_core import ErrorDetails
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict

from timaeus_rules.names import hint
from timaeus_storage.database import resolve_url

DEFAULT_PATH = Path("config.toml")
PREFIX = "TIMAEUS_"


class SettingsError(Exception):
    """The settings cannot be used. The message names the file, the key and the cause."""


def _clean_token(token: object) -> object:
    """People paste tokens with spaces, quotes or the header's "Bot " around them."""
    return token.strip(" \t\r\n\"'").removeprefix("Bot ") or None if isinstance(token, str) else token


def _blank_is_none(value: object) -> object:
    return None if value == "" else value


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)


class DiscordSettings(Section):
    token: Annotated[SecretStr | None, BeforeValidator(_clean_token)] = None
    application_id: Annotated[PositiveInt | None, BeforeValidator(_blank_is_none)] = None
    shards: PositiveInt | None = None


class DatabaseSettings(Section):
    url: str = "sqlite:///timaeus.db"


class PluralKitSettings(Section):
    url: str = "https://api.pluralkit.me/v2"


class LimitSettings(Section):
    commands_per_minute: PositiveInt = 1000


class LogSettings(Section):
    level: Annotated[
        Literal["debug", "info", "warning", "error"],
        BeforeValidator(lambda level: str(level).strip().lower()),
    ] = "info"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        extra="forbid",
        hide_input_in_errors=True,
        env_prefix=PREFIX,
        env_nested_delimiter="_",
        env_nested_max_split=1,
        env_ignore_empty=True,
    )

    discord: DiscordSettings = DiscordSettings()
    database: DatabaseSettings = DatabaseSettings()
    pluralkit: PluralKitSettings = PluralKitSettings()
    limits: LimitSettings = LimitSettings()
    log: LogSettings = LogSettings()

    @classmethod
    def settings_customise_sources(cls, settings_cls: type[BaseSettings], *_: Any, **sources: Any) -> Any:
        return EnvSettingsSource(settings_cls), sources["init_settings"]


KEYS = {
    f"{section}.{key}": f"{PREFIX}{section}_{key}".upper()
    for section, field in Settings.model_fields.items()
    for key in type(field.default).model_fields
}
"""Each key, and the environment variable that overrides it."""


def load_settings(path: str | os.PathLike[str] | None = None) -> Settings:
    """Read a TOML file: by default `config.toml`, which need not exist. The environment overrides it."""
    file = DEFAULT_PATH if path is None else Path(path)
    values = _read(file) if path is not None or file.exists() else {}
    if problems := list(_unknown_keys(values)):
        raise SettingsError("\n".join(f"{file}: {problem}" for problem in problems))
    if token := os.environ.get("DISCORD_TOKEN"):
        values.setdefault("discord", {})["token"] = token
    try:
        settings = Settings(**values)
    except ValidationError as error:
        raise SettingsError("\n".join(_explain(problem, file) for problem in error.errors())) from None
    try:
        url = resolve_url(settings.database.url.strip(), file.parent)
    except ValueError as error:
        raise SettingsError(f"{_source('database.url', file)} cannot be used: {error}.") from None
    return settings.model_copy(update={"database": DatabaseSettings(url=url)})


def _read(file: Path) -> dict[str, Any]:
    try:
        data = file.read_bytes()
        # Notepad may save with a byte-order mark, or as UTF-16.
        return tomllib.loads(data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"))
    except OSError as error:
        raise SettingsError(f"Cannot read {file}: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise SettingsError(f"{file}, line {line}, is not UTF-8. Save the file as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(f'{file} is not valid TOML: {error}. Text goes in straight quotes: key = "text".') from None


def _unknown_keys(values: Mapping[str, Any]) -> Iterator[str]:
    for section, content in values.items():
        names = [f"{section}.{key}" for key in content] if isinstance(content, dict) else [section]
        if not names and section not in Settings.model_fields:
            yield f"there is no section [{section}]. {hint(section, Settings.model_fields)}"
        yield from (f"there is no key {name}. {hint(name, KEYS)}" for name in names if name not in KEYS)


def _source(key: str, file: Path) -> str:
    return KEYS[key] if os.environ.get(KEYS[key]) else f"{file}: {key}"


def _explain(problem: ErrorDetails, file: Path) -> str:
    key = ".".join(map(str, problem["loc"][:2]))
    if key not in KEYS:
        variable = PREFIX + key.replace(".", "_").upper()
        return f"There is no setting {variable}. {hint(variable, KEYS.values())}"
    return f"{_source(key, file)} cannot be used. {problem['msg']}."
