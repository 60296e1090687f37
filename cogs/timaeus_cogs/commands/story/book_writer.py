"""Writing books without holding up other tables: a short one in a thread, and a long one in a process of its own.

Run as a program, this module is that process. Its input is the export. For each volume it writes a line of JSON and
then the content, and it goes on to the next only as the bot takes that.
"""

import asyncio
import io
import json
import sys
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, redirect_stdout, suppress
from typing import IO, Any, Literal, NamedTuple

from timaeus_rules.refusal import Refusal

LONGEST_IN_A_THREAD = 4 * 1024 * 1024
"""The most bytes in an export whose book takes no longer to write than a new process takes to start."""

Form = Literal["html", "markdown"]


class Volume(NamedTuple):
    number: int
    """The volume's number from 1, or 0 if it is the whole book."""
    span: str
    """The chapters that it holds, such as "years 1 to 12"."""
    is_last: bool
    content: bytes


class BookWriter:
    """One short book and one long book are written at a time, so that their memory does not add up."""

    def __init__(self) -> None:
        self._thread, self._process = asyncio.Lock(), asyncio.Lock()

    async def volumes(self, export: IO[bytes], form: Form, limit: int) -> AsyncGenerator[Volume, None]:
        """Yield the volumes of a fresh export's book, each of at most `limit` bytes."""
        if export.seek(0, io.SEEK_END) <= LONGEST_IN_A_THREAD:
            async with self._thread:
                volumes = await asyncio.to_thread(list, _written(export, form, limit))
            for volume in volumes:
                yield volume
        else:
            async with self._process, aclosing(_written_apart(export, form, limit)) as written:
                async for volume in written:
                    yield volume


def _written(export: IO[bytes], form: Form, limit: int) -> Iterator[Volume]:
    from timaeus_cogs.book.volumes import write_volumes  # Imported late, so that the bot starts sooner.

    yield from map(Volume._make, write_volumes(export, form, limit))


async def _written_apart(export: IO[bytes], form: Form, limit: int) -> AsyncGenerator[Volume, None]:
    # With -P, nothing is imported from the folder that the bot was started in.
    command = (sys.executable, "-P", "-m", __name__, form, str(limit))
    export.seek(0)
    process = await asyncio.create_subprocess_exec(*command, stdin=export, stdout=asyncio.subprocess.PIPE)
    assert process.stdout
    try:
        while line := await process.stdout.readline():
            if isinstance(heading := json.loads(line), str):
                raise Refusal(heading)
            number, span, is_last, size = heading
            yield Volume(number, span, is_last, await process.stdout.readexactly(size))
        if code := await process.wait():
            raise RuntimeError(f"the process that was writing a book ended with code {code}")
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.communicate()


def _main(form: Any, limit: str) -> None:
    from timaeus_cogs.plugins.registry import installed

    with sys.stdout.buffer as out, redirect_stdout(sys.stderr):
        installed()  # An event can be read only once its game has been imported.
        try:
            for *heading, content in _written(sys.stdin.buffer, form, int(limit)):
                out.writelines((json.dumps([*heading, len(content)]).encode(), b"\n", content))
                out.flush()
        except Refusal as refusal:
            out.write(json.dumps(str(refusal)).encode() + b"\n")


if __name__ == "__main__":
    _main(*sys.argv[1:])
