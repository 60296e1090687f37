"""The host's settings: a TOML file, overridden by the environment."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import cached_property
from ipaddress import IPv4Address
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    HttpUrl,
    IPvAnyAddress,
    PositiveInt,
    PrivateAttr,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic_core import ErrorDetails, PydanticCustomError
from pydantic_settings import BaseSettings, EnvSettingsSource, NoDecode, SettingsConfigDict

from timaeus_bot import settings_file
from timaeus_bot.added_prompts import read_decks
from timaeus_bot.settings_file import SettingsError, SettingsFile
from timaeus_cogs.plugins import registry
from timaeus_cogs.plugins.routes import GameError
from timaeus_rules.parsing.names import hint
from timaeus_rules.prompts.deck import Deck
from timaeus_storage.backup.files import draft_of
from timaeus_storage.keyring import read_keys
from timaeus_storage.shards import WHOLE, Share
from timaeus_storage.urls import anchor_of, is_postgres, resolve_url

DEFAULT_PATH = Path("config.toml")
PREFIX = "TIMAEUS_"
MOST_SHARDS = 4096
_SPAN = re.compile(r"([0-9]{1,4})(?:-([0-9]{1,4}))?")


def clean_token(text: str) -> str:
    """Strip the spaces, quotes or "Bot " prefix that people paste along with a token."""
    return text.strip(" \t\r\n\"'").removeprefix("Bot ")


def _token(value: object) -> object:
    return (clean_token(value) or None) if isinstance(value, str) else value


def _blank_is_none(value: object) -> object:
    return None if value == "" else value


def _checked_path(path: object) -> object:
    """Refuse a path with control characters, which TOML makes of a Windows path's backslashes in double quotes."""
    if isinstance(path, str) and re.search(r"[\x00-\x1f]", path := path.strip()):
        raise PydanticCustomError("path", r"Write a path with backslashes in single quotes: 'C:\timaeus'")
    return path


def _shard_ids(ids: object) -> object:
    """Take a list, one number, or a text such as "0-3, 8", which is how the environment gives shard ids."""
    if not isinstance(ids, str):
        return [ids] if isinstance(ids, int) else ids
    if not ids:
        return None
    found: list[int] = []
    for each in re.findall(r"[^,\s]+", re.sub(r"\s*-\s*", "-", ids).strip("[], \t")):
        if not (span := _SPAN.fullmatch(each)):
            raise PydanticCustomError("shards", 'Write them like [0, 1], or like "0-3, 8"')
        found += range(int(span[1]), int(span[2] or span[1]) + 1)
    return found


def _game_keys(keys: object) -> object:
    """Take a list, or a text with commas or spaces between the games, which is how the environment gives them."""
    names = re.findall(r"[^\s,\[\]\"']+", keys) if isinstance(keys, str) else keys
    if names is None:
        return None
    if not (names and isinstance(names, list | tuple) and all(isinstance(each, str) for each in names)):
        raise PydanticCustomError("games", "List one or more games by name, or leave it out to offer them all")
    try:
        return tuple(each.key for each in registry.offered([name.strip().lower() for name in names]))
    except GameError as error:
        raise PydanticCustomError("games", "{why}", {"why": str(error).rstrip(".")}) from None


def _web_address(text: str) -> str:
    """Return an http or https address with its odd characters escaped, or an empty text if there is none."""
    if not (text := text.strip()):
        return ""
    with suppress(ValidationError):
        if re.fullmatch(r"https?://\S+", text, re.IGNORECASE):
            return str(HttpUrl(text))
    raise PydanticCustomError("url", "Write a whole address that begins with https:// or http://, or leave it empty")


def _usable_key(key: SecretStr | None) -> SecretStr | None:
    try:
        read_keys(key.get_secret_value() if key else "")
    except ValueError:
        raise PydanticCustomError("key", "A key is 44 characters of base64, as in the key file") from None
    return key


def _lower_case(value: object) -> str:
    return str(value).strip().lower()


Folder = Annotated[Path | None, BeforeValidator(_blank_is_none), BeforeValidator(_checked_path)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)


class DiscordSettings(Section):
    token: Annotated[SecretStr | None, BeforeValidator(_token)] = None
    application_id: Annotated[PositiveInt | None, BeforeValidator(_blank_is_none)] = None
    message_content: Annotated[bool | None, BeforeValidator(_blank_is_none)] = None
    shards: Annotated[int, Field(ge=1, le=MOST_SHARDS)] | None = None
    shard_ids: Annotated[frozenset[int] | None, NoDecode, BeforeValidator(_shard_ids)] = None

    @field_validator("shard_ids")
    @classmethod
    def _among_the_shards(cls, ids: frozenset[int] | None, known: ValidationInfo) -> frozenset[int] | None:
        if ids is None:
            return None
        if (count := known.data.get("shards")) is None:
            raise PydanticCustomError("shards", "Set shards too, to the number that all the processes have together")
        if not (ids and all(0 <= each < count for each in ids)):
            raise PydanticCustomError("shards", "Name one or more, from 0 to {last}", {"last": count - 1})
        return ids

    @property
    def share(self) -> Share:
        share = Share(self.shards, self.shard_ids) if self.shards and self.shard_ids else WHOLE
        return WHOLE if share.is_whole else share


class DatabaseSettings(Section):
    url: Annotated[str, BeforeValidator(_checked_path)] = Field(default="sqlite:///timaeus.db", repr=False)


class BackupSettings(Section):
    folder: Folder = None
    interval_hours: Annotated[float, Field(ge=0, le=24 * 366)] = 24
    keep: PositiveInt = 7


class PromptSettings(Section):
    folder: Folder = None
    """The folder of the prompts that the host adds to the games' own."""

    @cached_property
    def decks(self) -> dict[str, Deck]:
        """Return the whole deck of each game that has files in the folder. The files are read only once."""
        return read_decks(self.folder)


class SecretSettings(Section):
    key: Annotated[SecretStr | None, BeforeValidator(_blank_is_none), AfterValidator(_usable_key)] = None

    @property
    def key_text(self) -> str:
        return self.key.get_secret_value() if self.key else ""


class PluralKitSettings(Section):
    url: Annotated[str, AfterValidator(_web_address)] = "https://api.pluralkit.me/v2"
    """The address of PluralKit's API, or empty if PluralKit is never to be asked."""


class PrivacySettings(Section):
    policy_url: Annotated[str, AfterValidator(_web_address)] = ""
    """The link to the host's privacy policy, or empty if there is none."""


class LimitSettings(Section):
    commands_per_minute: PositiveInt = 1000


class LogSettings(Section):
    level: Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(_lower_case)] = "info"
    format: Annotated[Literal["text", "json"], BeforeValidator(_lower_case)] = "text"


class MonitorSettings(Section):
    port: Annotated[Annotated[int, Field(ge=1, le=65535)] | None, BeforeValidator(_blank_is_none)] = None
    address: IPvAnyAddress = IPv4Address("127.0.0.1")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        extra="forbid",
        hide_input_in_errors=True,
        env_prefix=PREFIX,
        env_nested_delimiter="_",
        env_nested_max_split=1,
        env_ignore_empty=True,
    )

    games: Annotated[tuple[str, ...] | None, NoDecode, BeforeValidator(_game_keys)] = None
    """The keys of the games that are offered, or None for all that are installed."""
    discord: DiscordSettings = DiscordSettings()
    database: DatabaseSettings = DatabaseSettings()
    backup: BackupSettings = BackupSettings()
    prompts: PromptSettings = PromptSettings()
    secrets: SecretSettings = SecretSettings()
    pluralkit: PluralKitSettings = PluralKitSettings()
    privacy: PrivacySettings = PrivacySettings()
    limits: LimitSettings = LimitSettings()
    log: LogSettings = LogSettings()
    monitor: MonitorSettings = MonitorSettings()
    _folder: Path | None = PrivateAttr(default=None)

    @property
    def folder(self) -> Path | None:
        """Return the folder of the settings file, or None if these settings were made by a program and not loaded."""
        return self._folder

    @property
    def token_file(self) -> Path:
        """Return the file in which the first run saves the token. It is read only if nothing else gives one."""
        return (self._folder or Path.cwd()) / "timaeus.token"

    def with_token(self, token: str) -> "Settings":
        return self.model_copy(update={"discord": self.discord.model_copy(update={"token": SecretStr(token)})})

    @property
    def anchor(self) -> Path:
        """Return the file beside which the key, the backups and the digest of the commands are kept."""
        return anchor_of(self.database.url, self._folder or Path.cwd())

    @classmethod
    def settings_customise_sources(cls, settings_cls: type[BaseSettings], *_: Any, **sources: Any) -> Any:
        return EnvSettingsSource(settings_cls), sources["init_settings"]


KEYS = {"games": f"{PREFIX}GAMES"} | {
    f"{section}.{key}": f"{PREFIX}{section}_{key}".upper()
    for section, field in Settings.model_fields.items()
    if isinstance(field.default, Section)
    for key in type(field.default).model_fields
}
"""Each key, and the environment variable that overrides it."""


def load_settings(path: str | os.PathLike[str] | None = None) -> Settings:
    """Read a TOML file: by default `config.toml`, which need not exist. The environment overrides it."""
    chosen = DEFAULT_PATH if path is None else Path(path)
    file = settings_file.read(chosen) if path is not None or chosen.exists() else SettingsFile(chosen)
    if problems := list(_unknown_keys(file)):
        raise SettingsError("\n".join(problems))
    values = deepcopy(file.values)
    if token := os.environ.get("DISCORD_TOKEN"):
        values.setdefault("discord", {})["token"] = token
    if os.environ.get(KEYS["pluralkit.url"]) == "":
        # Any other empty variable counts as unset, so that it cannot blank a token or a key that the file gives.
        values.setdefault("pluralkit", {})["url"] = ""
    try:
        settings = Settings(**values)
    except ValidationError as error:
        raise SettingsError("\n".join(_explain(problem, file) for problem in error.errors())) from None
    try:
        url = resolve_url(settings.database.url, chosen.parent)
    except ValueError as error:
        raise SettingsError(f"{_source('database.url', file)} cannot be used: {error}.") from None
    if not settings.discord.share.is_whole and not is_postgres(url):
        why = "processes can share only a PostgreSQL database. Leave it out, and this one serves every shard"
        raise SettingsError(f"{_source('discord.shard_ids', file)} cannot be used: {why}.")
    settings._folder = chosen.parent.absolute()
    if settings.discord.token is None and (token := _saved_token(settings.token_file)):
        settings = settings.with_token(token)
    for section in (settings.backup, settings.prompts):
        if section.folder:
            section.folder = (chosen.parent / section.folder.expanduser()).absolute()
    _ = settings.prompts.decks  # So that a mistake in them is reported now.
    return settings.model_copy(update={"database": DatabaseSettings(url=url)})


@contextmanager
def throwaway_settings(games: tuple[str, ...] | None = None) -> Iterator[Settings]:
    """Yield settings whose database is in a temporary folder. They ignore the environment, which may name another."""
    with TemporaryDirectory(prefix="timaeus-") as folder:
        yield Settings.model_construct(
            games=games, database=DatabaseSettings(url=f"sqlite:///{Path(folder, 'play.db')}")
        )


def save_token(settings: Settings, token: str) -> None:
    """Write the token to a file that only its owner can read, and that appears whole or not at all."""
    with draft_of(settings.token_file) as draft:
        draft.write_text(f"{token}\n", "ascii")
        draft.replace(settings.token_file)


def _saved_token(file: Path) -> str:
    try:
        return clean_token(file.read_text("utf-8-sig", "replace"))
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise SettingsError(f"Cannot read {file}: {error.strerror}.") from None


def _unknown_keys(file: SettingsFile) -> Iterator[str]:
    for section, content in file.values.items():
        names = [f"{section}.{key}" for key in content] if isinstance(content, dict) else [section]
        if not names and section not in Settings.model_fields:
            yield f"{file.place(section)}: there is no section [{section}]. {hint(section, Settings.model_fields)}"
        for name in names:
            if name not in KEYS:
                yield f"{file.place(name)}: there is no key {name}. {hint(name, KEYS)}"


def _source(key: str, file: SettingsFile) -> str:
    return KEYS[key] if os.environ.get(KEYS[key]) else f"{file.place(key)}: {key}"


def _explain(problem: ErrorDetails, file: SettingsFile) -> str:
    key = ".".join(map(str, problem["loc"][:2]))
    if key not in KEYS:
        variable = PREFIX + key.replace(".", "_").upper()
        return f"There is no setting {variable}. {hint(variable, KEYS.values())}"
    return f"{_source(key, file)} cannot be used. {problem['msg']}{'' if problem['msg'].endswith('?') else '.'}"
