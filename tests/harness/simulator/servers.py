"""One server's outage while the gateway stays up, which simcord lacks."""

from contextlib import asynccontextmanager
from unittest import mock

from discord.state import ConnectionState
from simcord.backend import serializers


@asynccontextmanager
async def unavailable(table):
    """Discord says that the server is unavailable, refuses its requests, and sends none of its events."""
    backend, guild_id = table.env.backend, table.guild.id
    emit, describe, ready = backend.emit, serializers.guild_create_payload, ConnectionState.parse_ready

    def unless_the_servers(event, payload):
        if payload.get("guild_id") != str(guild_id):
            emit(event, payload)

    def as_unavailable(backend, guild, *more, **options):
        payload = describe(backend, guild, *more, **options)
        return {"id": payload["id"], "unavailable": True} if guild.id == guild_id else payload

    def listing_it(state, payload):
        ready(state, {**payload, "guilds": [{"id": str(guild_id), "unavailable": True}]})

    emit("GUILD_DELETE", {"id": str(guild_id), "unavailable": True})
    await table.env.settle()
    table.strict.unavailable.add(guild_id)
    with (
        mock.patch.object(backend, "emit", unless_the_servers),
        mock.patch.object(serializers, "guild_create_payload", as_unavailable),
        mock.patch.object(ConnectionState, "parse_ready", listing_it),
    ):
        yield
    table.strict.unavailable.remove(guild_id)
    emit("GUILD_CREATE", {**describe(backend, backend.guilds[guild_id]), "unavailable": False})
    await table.env.settle()
