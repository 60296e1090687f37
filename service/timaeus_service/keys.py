"""The host's keys, under which players' secrets are sealed."""

import os
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock

from timaeus_rules.refusal import Refusal

if TYPE_CHECKING:
    from cryptography.fernet import Fernet


def _fernet() -> Any:
    """It takes 6 MB, and most hosts never seal anything."""
    return import_module("cryptography.fernet")


def read_keys(text: str) -> "list[Fernet]":
    """Raises `ValueError` if one is malformed."""
    return [_fernet().Fernet(each) for each in text.replace(",", " ").split()]


class Keys:
    """The first seals, and any opens. The file is read each time, so that a key can be brought without a restart."""

    def __init__(self, database: Path, configured: str = "") -> None:
        self._path = database.with_name(f"{database.stem}.key")
        self._configured = read_keys(configured)

    def seal(self, content: bytes) -> str:
        return (self._all() or self._make())[0].encrypt(content).decode()

    def open(self, text: str) -> bytes | None:
        """None if it is under another key, or has been changed."""
        for key in self._all():
            with suppress(_fernet().InvalidToken):
                return key.decrypt(text.encode())
        return None

    def _all(self) -> "list[Fernet]":
        try:
            return self._configured + read_keys(self._path.read_text("utf-8-sig"))
        except FileNotFoundError:
            return self._configured
        except (OSError, ValueError):
            raise Refusal(f"I cannot read my key file, {self._path.name}. Ask this bot's host to mend it.") from None

    def _make(self) -> "list[Fernet]":
        """It is whole and on the disk before anything is sealed under it. Other processes may share the file."""
        key, draft = _fernet().Fernet.generate_key(), self._path.with_name(f"{self._path.stem}.new.key")
        try:
            with FileLock(f"{self._path}.lock"):
                if made_meanwhile := self._all():
                    return made_meanwhile
                draft.unlink(missing_ok=True)
                with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
                    file.write(key + b"\n")
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(self._path)
        except OSError:
            raise Refusal(f"I cannot write my key file, {self._path.name}. Ask this bot's host to see why.") from None
        return read_keys(key.decode())
