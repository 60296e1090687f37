"""A campaign's opening, played once and kept, so that each flow test can start from a copy of it."""

import os
import pickle
import shutil
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import pytest
import simcord

from tests.harness.databases import copy_postgres
from timaeus_bot import client
from timaeus_cogs.commands.listeners.rescans import RescanCog
from timaeus_service.service import Service

_NOT_THE_WORLD = ("clock", "subscribers", "transcript", "http_requests")


@dataclass(frozen=True)
class Opening:
    folder: Path
    """It holds the database of a bot that has stopped."""
    world: bytes
    """Everything that the simulated Discord held: the server, its people, their messages and the commands."""
    postgres: str | None = None
    """The URL of the database, if that is not in the folder."""
    message_content: bool = False

    @classmethod
    def of(cls, table, postgres=None):
        parts = vars(table.env.backend).items()
        world = {name: part for name, part in parts if name not in _NOT_THE_WORLD and not callable(part)}
        return cls(table.database.parent, pickle.dumps(world), postgres, table.simulation.message_content)

    def copy_to(self, folder):
        shutil.copytree(self.folder, folder, dirs_exist_ok=True)
        if self.postgres:
            copy_postgres(self.postgres, os.environ["TIMAEUS_DATABASE_URL"])

    def restore(self, env):
        vars(env.backend).update(pickle.loads(self.world))


STEPS = {}
"""The steps of each fixture that `prepared` has made, by its name."""


def prepared(steps):
    """Make a fixture of steps that start from an empty server. On SQLite they are played once, and then copied.

    The steps must not move the clock.
    """
    assert STEPS.setdefault(steps.__name__, steps) is steps, "another prepared fixture has this name"

    async def fixture(server):
        if not server.opening:
            await steps(server)
        return server

    return pytest.fixture(fixture, name=steps.__name__)


@contextmanager
def as_if_never_stopped():
    """The first bot to start on an opening has nothing to upgrade or register, and has missed no post or reaction."""
    sync, catch_up, open_service, first = client.sync_if_changed, RescanCog._catch_up, Service.open, [True]

    async def connect(service, precaution):
        Service.open = open_service
        await service._database.migrate(precaution)
        return service._database.where

    async def fetch(bot, _):
        client.sync_if_changed = sync
        return await bot.http.get_global_commands(bot.application_id)

    async def catch_up_later(cog, since):
        if first:
            first.clear()
            await cog._listening.wait()
            cog._new_session = False
        else:
            await catch_up(cog, since)

    with (
        mock.patch.object(Service, "open", connect),
        mock.patch.object(client, "sync_if_changed", fetch),
        mock.patch.object(RescanCog, "_catch_up", catch_up_later),
    ):
        yield


def server_of(env):
    """Return the handles of a restored world's one server, its first channel, and its people by name."""
    backend = env.backend
    (guild,), (channel, *_) = backend.guilds.values(), backend.channels.values()
    server = simcord.GuildHandle(env, guild)
    users = (simcord.UserHandle(env, backend.users[each]) for each in guild.members)
    members = {user.name: simcord.MemberActor(env, server, user) for user in users}
    return server, simcord.ChannelHandle(env, server, channel), members
