"""What the bot says when it is added to a server."""

import discord
from simcord.backend import serializers


def greetings(table):
    everything = (each for messages in table.env.backend.messages.values() for each in messages.values())
    return [each for each in everything if "To begin" in each.content]


def added_now(table):
    backend = table.env.backend
    guild = backend.guilds[table.guild.id]
    guild.members[backend.bot_user.id].joined_at = backend.now_iso()
    return guild


async def joins(table):
    payload = dict(serializers.guild_create_payload(table.env.backend, added_now(table)))
    del payload["unavailable"]  # That is how Discord tells a new server from one that is back after an outage.
    table.env.backend.emit("GUILD_CREATE", payload)
    await table.env.settle()


async def connects(table, **later):
    """Restart the bot, and list the server as Discord does for a new session."""
    await table.restart(**later)
    backend = table.env.backend
    backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, backend.guilds[table.guild.id]))
    await table.env.settle()


async def test_a_new_server_is_greeted_once_where_it_welcomes_people(server):
    welcome = server.guild.create_text_channel("welcome")
    server.env.backend.guilds[server.guild.id].system_channel_id = welcome.id
    await joins(server)
    await connects(server)
    (greeting,) = greetings(server)
    assert greeting.channel_id == welcome.id
    assert "</campaign create:" in greeting.content
    server.env.backend.delete_message(welcome.id, greeting.id)
    await connects(server, hours=2)
    assert greetings(server) == []


async def test_a_server_that_added_the_bot_before_it_started_is_greeted_where_it_can_write(server):
    silenced = {server.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    rules = server.guild.create_text_channel("rules", overwrites=silenced)
    added_now(server).system_channel_id = rules.id
    await connects(server, minutes=5)
    assert [each.channel_id for each in greetings(server)] == [server.channel.id]


async def test_the_greeting_is_not_taken_for_a_post_whose_sending_is_in_doubt(playing):
    playing.env.inject_error("POST", "/channels/*/messages", status=500)
    await playing.ana.does("vignette", text="Snow.")
    await joins(playing)
    await playing.wait(minutes=1)
    assert [each.channel_id for each in greetings(playing)] == [playing.channel.id]
    assert len(playing.posts("Snow.")) == 1
