"""Temporary files, for work on a history that is too long to hold in memory."""

import asyncio
import pickle
import zlib
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager
from io import SEEK_END
from itertools import pairwise
from tempfile import SpooledTemporaryFile
from typing import IO, Any, TypeVar

from timaeus_rules.refusal import Refusal

T = TypeVar("T")

_IN_MEMORY = 1024 * 1024
"""A file of up to this many bytes never reaches the disk."""
_FREED_AT_ONCE = 4 * 1024 * 1024


@contextmanager
def temporary_file() -> Iterator[IO[bytes]]:
    """Open a file that only this process can read, and that is gone when it is closed or the process dies."""
    with SpooledTemporaryFile(_IN_MEMORY) as file:
        yield file
        # While a big file is freed at one stroke, the file system keeps the database's commits waiting.
        for size in range(file.seek(0, SEEK_END) - _FREED_AT_ONCE, 0, -_FREED_AT_ONCE):
            file.truncate(size)


@asynccontextmanager
async def temporary_files() -> AsyncIterator[ExitStack]:
    """Yield a stack to open temporary files on. They are closed in a thread, since freeing a big one takes a while."""
    files = ExitStack()
    try:
        yield files
    finally:
        await asyncio.to_thread(files.close)


@contextmanager
def naming_disk_trouble() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(
            f"I could not write a temporary file: {error.strerror}. Nothing changed. "
            "Ask this bot's host to make room in the folder for temporary files."
        ) from None


class Spool(Sequence[T]):
    """A list that is kept in a temporary file. `load` makes each item from what was appended, whenever it is read.

    The items are compressed, since the database's commits wait while the disk takes in or frees a big file.
    """

    def __init__(self, file: IO[bytes], load: Callable[[Any], T] = lambda stored: stored) -> None:
        self._file, self._load = file, load
        self._offsets = [0]

    def append(self, item: object) -> None:
        self._file.seek(self._offsets[-1])
        self._offsets.append(self._offsets[-1] + self._file.write(zlib.compress(pickle.dumps(item), 1)))

    def extend(self, items: Iterable[object]) -> None:
        for item in items:
            self.append(item)

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __getitem__(self, index: Any) -> Any:
        place = range(len(self))[index]
        return self._item(self._read(*self._offsets[place : place + 2]))

    def __iter__(self) -> Iterator[T]:
        return (self._item(self._read(start, end)) for start, end in pairwise(self._offsets))

    def batches(self, size: int) -> Iterator[list[T]]:
        """Yield the items in order, in lists that each take about `size` bytes."""
        batch, taken = [], 0
        for start, end in pairwise(self._offsets):
            batch.append(self._item(pickled := self._read(start, end)))
            if (taken := taken + len(pickled)) >= size or end == self._offsets[-1]:
                yield batch
                batch, taken = [], 0

    def _read(self, start: int, end: int) -> bytes:
        self._file.seek(start)
        return zlib.decompress(self._file.read(end - start))

    def _item(self, pickled: bytes) -> T:
        return self._load(pickle.loads(pickled))
