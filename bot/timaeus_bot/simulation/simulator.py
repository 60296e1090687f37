"""The bot on simcord, with simcord's known faults repaired. The repairs use private parts of version 3.2.1."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any
from unittest import mock

import discord
import simcord
import time_machine
from apscheduler.schedulers.asyncio import AsyncIOScheduler
from simcord.backend import serializers
from simcord.http import router
from simcord.http.routes import interactions

from timaeus_bot.client import create_bot
from timaeus_bot.delivery.webhooks import WEBHOOK_NAME
from timaeus_bot.settings import PluralKitSettings, Settings
from timaeus_cogs.ui.access.permissions import NEEDED, OPTIONAL

_SETTLE_SECONDS = 8
"""How long the bot has to finish an action. simcord waits in real time for a sleep that ends within this."""
_SUBCOMMANDS = (discord.AppCommandOptionType.subcommand.value, discord.AppCommandOptionType.subcommand_group.value)


@dataclass
class Simulation:
    env: simcord.Env
    settings: Settings
    message_content: bool = False
    """The application's switch for the Message Content intent, which the bot reads when it starts."""

    def create_server(self, name: str, *, optional: bool = False) -> simcord.GuildHandle:
        """Create a server that grants the bot only what it needs, or with `optional` all that its invite asks."""
        backend = self.env.backend
        # The bot has been in the server for too long to greet it.
        with mock.patch.object(backend, "now_iso", return_value="2020-01-01T00:00:00+00:00"):
            handle = self.env.create_guild(name)
        role = next(role for role in backend.guilds[handle.id].roles.values() if role.managed)
        backend.edit_role(handle.id, role.id, {"permissions": (NEEDED | OPTIONAL if optional else NEEDED).value})
        basics = discord.Permissions(view_channel=True, use_application_commands=True)
        backend.edit_role(handle.id, handle.id, {"permissions": basics.value})
        handle.create_role("members", permissions=NEEDED)
        handle.create_role("organisers", permissions=discord.Permissions(manage_channels=True))
        return handle

    def add_member(self, server: simcord.GuildHandle, name: str, *, organiser: bool = False) -> simcord.MemberActor:
        roles = [server.roles[role] for role in ("members", *(["organisers"] if organiser else []))]
        return server.add_member(self.env.create_user(name), roles=roles)

    async def skip(self, time: timedelta) -> None:
        """Move the clock forward. A whole jump shares one budget of real time, so it gets a larger one."""
        with mock.patch.object(self.env, "settle_timeout", 120):
            await self.env.advance_time(time.total_seconds())

    async def stop(self) -> None:
        """Take the bot offline. simcord never closes a client itself."""
        await self.env.bot.close()
        await self.env.restart_bot(discord.Client(intents=discord.Intents.none()))

    async def start(self) -> None:
        await self.env.restart_bot(create_bot(self.settings))


@asynccontextmanager
async def simulate(
    settings: Settings,
    *,
    start: datetime | None = None,
    prepare: Callable[[simcord.Env], None] | None = None,
    message_content: bool = False,
) -> AsyncIterator[Simulation]:
    """Run the bot on simcord.

    The clock stands at `start`, or else at simcord's fixed date, until it is moved. `prepare` may fill the simulated
    Discord before the bot connects to it. `message_content` is the application's switch for that intent.
    """
    if settings.pluralkit == PluralKitSettings():
        # The real PluralKit knows nothing of simulated posts, and must never be asked about them.
        settings = settings.model_copy(update={"pluralkit": PluralKitSettings(url="")})
    # Not simcord.run, which must be left in the context that entered it, and so cannot span a test's fixture.
    env = simcord.Env(create_bot(settings), settle_timeout=_SETTLE_SECONDS)
    simulation = Simulation(env, settings, message_content)
    if prepare:
        prepare(env)
    if start:
        env.backend.clock._epoch = start
    with (
        _settling_quickly(),
        _wall_clock_following(env),
        _paging_reactors(),
        _marking_own_reactions(env),
        owning_webhooks(),
        naming_the_application(),
        _reopening_threads(),
        _showing_the_switch(simulation),
        _obfuscating_channels(env),
    ):
        _ring_by_the_simulated_clock(env)
        _name_authors_in_reactions(env)
        _list_the_last_archived_first(env)
        _announce_no_private_threads(env)
        _name_subcommands_in_answers(env)
        _leave_deferred_answers_unedited(env)
        _keep_the_pressed_message_editable(env)
        await env.start()
        try:
            yield simulation
        finally:
            await env.bot.close()
            await env.shutdown()
        env.raise_errors()


def _wrapping(method: str, name: str, wrap: Callable[[Any], Any]) -> AbstractContextManager[object]:
    """Put a wrapper around the function with which simcord answers one kind of request."""
    routes = [(path, wrap(each) if each.__name__ == name else each) for path, each in router._ROUTES[method]]
    return mock.patch.dict(router._ROUTES, {method: routes})


@contextmanager
def _settling_quickly() -> Iterator[None]:
    """Shorten the 50 ms nap that follows most actions."""
    settle = simcord.Env._settle_internal

    async def quickly(env: simcord.Env, **options: Any) -> None:
        await settle(env, **{**options, "idle": 0.002})

    with mock.patch.object(simcord.Env, "_settle_internal", quickly):
        yield


@contextmanager
def _wall_clock_following(env: simcord.Env) -> Iterator[None]:
    """Move `datetime.now()` with the simulator's clock, so that APScheduler fires on time."""
    clock, advance = env.backend.clock, env.backend.clock.advance
    with time_machine.travel(env.now(), tick=False) as traveller:

        def advance_both(seconds: float) -> None:
            advance(seconds)
            traveller.move_to(clock.now())

        with mock.patch.object(clock, "advance", advance_both):
            yield


@contextmanager
def _paging_reactors() -> Iterator[None]:
    """List those who reacted by id and a page at a time, as Discord does. simcord gives them all."""

    def paged(listing: Any) -> Any:
        def page(request: router.RequestContext) -> Any:
            after, limit = int(request.params.get("after", 0)), int(request.params.get("limit", 25))
            users = sorted(listing(request), key=lambda user: int(user["id"]))
            return [user for user in users if int(user["id"]) > after][:limit]

        return page

    with _wrapping("GET", "get_reaction_users", paged):
        yield


@contextmanager
def _marking_own_reactions(env: simcord.Env) -> Iterator[None]:
    """Mark the bot's own reactions in a page of history too, as Discord does, and not only on a single message."""
    payload_of = serializers.message_payload

    def for_the_bot(*arguments: Any, for_user: int | None = None, **options: Any) -> Any:
        return payload_of(*arguments, for_user=for_user or env.backend.bot_user.id, **options)

    with mock.patch.object(serializers, "message_payload", for_the_bot):
        yield


@contextmanager
def owning_webhooks() -> Iterator[None]:
    """Let the bot's webhooks post in their channels' threads, and have buttons, as Discord does."""
    find, read = interactions._incoming_webhook, interactions._incoming_webhook_body

    def in_its_thread(request: router.RequestContext) -> Any:
        hook = find(request)
        return replace(hook, channel_id=int(request.params.get("thread_id", hook.channel_id)))

    def with_buttons(request: router.RequestContext) -> Any:
        ours = find(request).creator_id == request.backend.bot_user.id
        return (dict(request.body()), True) if ours else read(request)

    with mock.patch.multiple(interactions, _incoming_webhook=in_its_thread, _incoming_webhook_body=with_buttons):
        yield


@contextmanager
def naming_the_application() -> Iterator[None]:
    """Name the bot's application in the posts of its own webhooks, as Discord does."""
    payload_of = serializers.message_payload

    def named(backend: Any, message: Any, **options: Any) -> Any:
        payload, hook = payload_of(backend, message, **options), backend.webhooks.get(message.webhook_id)
        ours = hook and hook.creator_id == backend.bot_user.id and hook.name == WEBHOOK_NAME
        return {**payload, "application_id": str(backend.application_id)} if ours else payload

    with mock.patch.object(serializers, "message_payload", named):
        yield


@contextmanager
def _reopening_threads() -> Iterator[None]:
    """Let whoever can write in an unlocked thread reopen it, as Discord does. simcord wants Manage Channels."""

    def lenient(edit: Any) -> Any:
        def reopen(request: router.RequestContext) -> Any:
            backend, channel = request.backend, request.backend.get_channel(request.int_arg("channel_id"))
            if request.body() != {"archived": False} or not channel.thread_metadata or channel.thread_metadata.locked:
                return edit(request)
            request.require_channel_permissions(channel.id, "send_messages_in_threads")
            backend.edit_channel(channel.id, {}, thread_metadata={"archived": False})
            return dict(serializers.channel_payload(backend, channel))

        return reopen

    with _wrapping("PATCH", "edit_channel", lenient):
        yield


@contextmanager
def _showing_the_switch(simulation: Simulation) -> Iterator[None]:
    """Show in the application's flags whether its Message Content intent is on, as Discord does."""

    def flagged(describe: Any) -> Any:
        def with_flags(request: router.RequestContext) -> Any:
            flags = discord.ApplicationFlags(gateway_message_content_limited=simulation.message_content)
            return {**describe(request), "flags": flags.value}

        return with_flags

    with _wrapping("GET", "application_info", flagged):
        yield


@contextmanager
def _obfuscating_channels(env: simcord.Env) -> Iterator[None]:
    """Replace the overwrites of a channel that the bot cannot view with one denial for @everyone, as Discord does."""
    backend, overwrites_of = env.backend, serializers.overwrite_payloads
    view = discord.Permissions(view_channel=True).value

    def as_the_bot_sees(channel: Any) -> Any:
        guild = backend.guilds.get(channel.guild_id)
        if guild is None or backend.compute_permissions(guild.id, backend.bot_user.id, channel.id) & view:
            return overwrites_of(channel)
        return [{"id": str(guild.id), "type": 0, "allow": "0", "deny": str(view)}]

    with mock.patch.object(serializers, "overwrite_payloads", as_the_bot_sees):
        yield


def _keep_the_pressed_message_editable(env: simcord.Env) -> None:
    """Make a button's or a menu's own message its original response, even when it was answered with a form."""

    def hear(event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE" and payload["type"] == discord.InteractionType.component.value:
            interaction = env.backend.interactions[int(payload["id"])]
            interaction.message_id = interaction.source_message_id

    env.backend.subscribers.append(hear)


def _ring_by_the_simulated_clock(env: simcord.Env) -> None:
    """Keep simcord from ringing APScheduler's timer in real time too, which holds up any action shortly before."""
    in_real_time = env._schedule_timer

    def unless_the_schedulers(record: Any, *rest: Any) -> None:
        if record.label != AsyncIOScheduler.wakeup.__qualname__:
            in_real_time(record, *rest)

    env._schedule_timer = unless_the_schedulers  # type: ignore[method-assign, assignment]


def _name_authors_in_reactions(env: simcord.Env) -> None:
    """Name a post's author in a reaction's event, as Discord does for all but a webhook's post."""
    backend, emit = env.backend, env.backend.emit

    def with_author(event: str, payload: Any) -> None:
        if event == "MESSAGE_REACTION_ADD":
            message = backend.get_message(int(payload["channel_id"]), int(payload["message_id"]))
            if not message.webhook_id:
                payload = {**payload, "message_author_id": str(message.author_id)}
        emit(event, payload)

    backend.emit = with_author  # type: ignore[method-assign]


def _list_the_last_archived_first(env: simcord.Env) -> None:
    archived = env.backend.archived_threads

    def in_order(channel_id: int, *, private: bool) -> list[Any]:
        threads: list[Any] = archived(channel_id, private=private)
        return sorted(threads, key=lambda thread: thread.thread_metadata.archive_timestamp, reverse=True)

    env.backend.archived_threads = in_order  # type: ignore[method-assign]


def _announce_no_private_threads(env: simcord.Env) -> None:
    """Leave a private thread no "started a thread" line in its channel. Discord has those only for public ones."""
    backend, announce = env.backend, env.backend.create_system_message

    def unless_private(*arguments: Any, **options: Any) -> Any:
        thread = backend.channels.get(options.get("target_channel_id") or 0)
        is_private = thread and thread.type == discord.ChannelType.private_thread.value
        return None if is_private else announce(*arguments, **options)

    backend.create_system_message = unless_private  # type: ignore[method-assign]


def _name_subcommands_in_answers(env: simcord.Env) -> None:
    """Head an answer "Greta used /gm rule", and not only "/gm"."""

    def name_in_full(interaction: Any, data: Any) -> None:
        for option in data.get("options", ()):
            if option["type"] in _SUBCOMMANDS:
                interaction.command_name += f" {option['name']}"
                name_in_full(interaction, option)

    def hear(event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE" and payload["type"] == discord.InteractionType.application_command.value:
            name_in_full(env.backend.interactions[int(payload["id"])], payload["data"])

    env.backend.subscribers.append(hear)


def _leave_deferred_answers_unedited(env: simcord.Env) -> None:
    """Keep the answer that replaces "thinking" from being marked "(edited)", since it is a first version."""
    backend, edit = env.backend, env.backend.edit_message

    def edit_or_answer(channel_id: int, message_id: int, *changes: Any, **options: Any) -> Any:
        thinking = backend.get_message(channel_id, message_id).flags & discord.MessageFlags.loading.flag
        message = edit(channel_id, message_id, *changes, **options)
        if thinking:
            message.edited_timestamp = None
        return message

    backend.edit_message = edit_or_answer  # type: ignore[method-assign]
