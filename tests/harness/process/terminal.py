"""A real terminal, for a process that plays against the loopback Discord."""

import os
import pty
import sys
from contextlib import suppress
from functools import partial

from tests.harness.process.loopback import until


def _attach(name):
    os.login_tty(os.open(name, os.O_RDWR))
    sys.stdin = os.fdopen(0)


class Terminal:
    def __init__(self):
        self._ours, self._theirs = pty.openpty()
        os.set_blocking(self._ours, False)
        self.attach = partial(_attach, os.ttyname(self._theirs))
        """Called in a new process, this makes the terminal that process's own."""
        self.screen = ""

    def _shows(self, words):
        with suppress(BlockingIOError):
            self.screen += os.read(self._ours, 10_000).decode()
        return words in self.screen

    async def shows(self, words):
        await until(lambda: self._shows(words))

    async def answer(self, question, line):
        await self.shows(question)
        os.write(self._ours, f"{line}\n".encode())

    def close(self):
        os.close(self._ours)
        os.close(self._theirs)
