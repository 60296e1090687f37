"""The process that plays against the loopback Discord. It imports nothing that a bare bot would not."""

import os
import pickle
import sys
from pathlib import Path
from pkgutil import resolve_name

import discord
import yarl


async def _without_waiting(*_, **__):
    """Discord wants five seconds between one shard's login and the next."""


def live(address, name, folder, program, arguments, environment, log, prepare):
    os.chdir(folder)
    for key in [key for key in os.environ if key.startswith("TIMAEUS_")]:
        del os.environ[key]  # The process that forks these may have been started by a test that had set some.
    os.environ.update(environment)
    with Path(log).open("ab") as file:
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    discord.http.Route.BASE = f"http://{address}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway/{name}")
    discord.Client.before_identify_hook = _without_waiting
    if prepare:
        prepare()
    sys.argv = ["timaeus", *arguments]
    resolve_name(program)()


if __name__ == "__main__":
    live(*pickle.load(sys.stdin.buffer))
