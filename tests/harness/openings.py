"""A campaign's opening, played once and kept, so that each flow test can start from a copy of it."""

import os
import pickle
import shutil
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import simcord

from tests.harness.databases import copy_postgres
from timaeus_bot import client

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


@contextmanager
def with_commands_known():
    """An opening's Discord has the commands already, so the first bot to start on it need not compare them."""
    sync = client.sync_if_changed

    async def fetch(bot, _):
        client.sync_if_changed = sync
        return await bot.http.get_global_commands(bot.application_id)

    with mock.patch.object(client, "sync_if_changed", fetch):
        yield


def server_of(env):
    """Return the handles of a restored world's one server, its one channel, and its people by name."""
    backend = env.backend
    (guild,), (channel,) = backend.guilds.values(), backend.channels.values()
    server = simcord.GuildHandle(env, guild)
    users = (simcord.UserHandle(env, backend.users[each]) for each in guild.members)
    members = {user.name: simcord.MemberActor(env, server, user) for user in users}
    return server, simcord.ChannelHandle(env, server, channel), members
