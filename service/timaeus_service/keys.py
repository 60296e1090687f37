"""The host's keys, under which players' secrets are sealed."""

import os
from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from filelock import FileLock

from timaeus_rules.refusal import Refusal


def read_keys(text: str) -> list[Fernet]:
    """Raises `ValueError` if one is malformed."""
    return [Fernet(each) for each in text.replace(",", " ").split()]


class Keys:
    """The first seals, and any opens. The file is read each time, so that a key can be brought without a restart."""

    def __init__(self, database: Path, configured: str = "") -> None:
        self._path = database.with_name(f"{database.stem}.key")
        self._configured = read_keys(configured)

    def seal(self, content: bytes) -> str:
        return (self._all() or self._make())[0].encrypt(content).decode()

    def open(self, text: str) -> bytes | None:
        """None if it is under another key, or has been changed."""
        keys = self._all()
        try:
            return MultiFernet(keys).decrypt(text.encode()) if keys else None
        except InvalidToken:
            return None

    def _all(self) -> list[Fernet]:
        try:
            return self._configured + read_keys(self._path.read_text("utf-8-sig"))
        except FileNotFoundError:
            return self._configured
        except (OSError, ValueError):
            raise Refusal(f"I cannot read my key file, {self._path.name}. Ask this bot's host to mend it.") from None

    def _make(self) -> list[Fernet]:
        """It is whole and on the disk before anything is sealed under it. Other processes may share the file."""
        key, draft = Fernet.generate_key(), self._path.with_name(f"{self._path.stem}.new.key")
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
        return [Fernet(key)]
