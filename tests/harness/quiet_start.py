"""A start that does not look for what happened while the bot was off, for a bot that carries on from an opening."""

from contextlib import ExitStack, contextmanager
from unittest import mock

from timaeus_service.deadlines.firing import Deadlines
from timaeus_service.posts.threads import Threads
from timaeus_service.service import Service
from timaeus_service.upkeep.retention import Retention
from timaeus_storage.backends import file_lock
from timaeus_storage.backends.sqlite import Sqlite

_FOUND = {
    (Service, "pause_games_not_offered"): None,
    (Retention, "now_in"): [],
    (Threads, "in_use"): [],
    (Deadlines, "servers_cut_off"): {},
    (Deadlines, "give_back"): None,
}
"""The questions that a start asks, each with an answer that leaves nothing to be done."""


def _answering(answer):
    async def method(*_):
        return answer

    return method


async def _claim_without_migrating(database, _precaution):
    database._claim.enter_context(file_lock.claim(database._path))


@contextmanager
def nothing_missed():
    """The tables are up to date, no time has passed, and no game, server or thread has gone.

    Leave this as soon as the bot has started, so that a restart is a real one.
    """
    with ExitStack() as patches:
        patches.enter_context(mock.patch.object(Sqlite, "open", _claim_without_migrating))
        for (owner, name), answer in _FOUND.items():
            patches.enter_context(mock.patch.object(owner, name, _answering(answer)))
        yield
