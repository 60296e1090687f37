"""Changes to reactions that could not be saved when they were heard of. A file keeps them across a restart."""

import logging
import os
from bisect import insort
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError

log = logging.getLogger(__name__)

MOST = 10_000


@dataclass(frozen=True, eq=False)
class Change:
    """A reaction added or removed, or a moderator's clearing of one emoji or of all."""

    kind: Literal["add", "remove", "clear"]
    guild_id: int
    channel_id: int
    message_id: int
    made_at: datetime
    emoji: str = ""
    user_id: int = 0
    burst: bool = False
    author_id: int | None = None


_CHANGE = TypeAdapter(Change)


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


class Unsaved:
    """The changes that wait, oldest first. The file has a line for each, and exists only while there are any."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self.changes: list[Change] = []
        self._by_message: Counter[int] = Counter()
        for line in file.read_bytes().splitlines() if file.exists() else ():
            try:
                self._remember(_CHANGE.validate_json(line))
            except ValidationError:
                log.warning("A line of %s was cut short, and is passed over", file)

    def has_any_on(self, message_id: int) -> bool:
        return message_id in self._by_message

    def _remember(self, change: Change) -> None:
        insort(self.changes, change, key=lambda each: each.made_at)
        self._by_message[change.message_id] += 1

    def keep(self, change: Change) -> bool:
        """Keep a change, and say whether it will outlive a restart. Past `MOST`, no new message is taken on."""
        if len(self.changes) >= MOST and not self.has_any_on(change.message_id):
            return False
        self._remember(change)
        return self._write(self._file, "ab", [change])

    def forget(self, saved: Collection[Change]) -> None:
        self.changes = [each for each in self.changes if each not in saved]
        self._by_message = Counter(each.message_id for each in self.changes)
        draft = self._file.with_name(f"{self._file.name}.new")
        if self.changes and self._write(draft, "wb", self.changes):
            draft.replace(self._file)
        else:  # A file that cannot be brought up to date would bring back what has been changed since.
            draft.unlink(missing_ok=True)
            self._file.unlink(missing_ok=True)

    def _write(self, path: Path, mode: str, changes: list[Change]) -> bool:
        try:
            with open(path, mode, opener=_private) as file:
                file.writelines(_CHANGE.dump_json(each) + b"\n" for each in changes)
        except OSError as error:
            log.warning("Reactions that wait to be saved cannot be kept in %s: %s", path, error.strerror)
            return False
        return True
