"""Opening a scene's thread, and keeping a private one's members right."""

from contextlib import suppress

import discord

from timaeus_bot.delivery.sending import Delivery
from timaeus_bot.delivery.year_threads import A_WEEK, open_from
from timaeus_cogs.commands.table import threads
from timaeus_cogs.ui.access import permissions
from timaeus_cogs.ui.text.markup import clip
from timaeus_cogs.ui.widgets.cards import Card
from timaeus_rules.writing.spoilers import veil
from timaeus_service.core.state.scenes import SceneOpened
from timaeus_service.posts.outbox import Dispatch
from timaeus_service.posts.scene_threads import Members


async def open_thread(client: discord.Client, post: Dispatch, card: Card, delivery: Delivery) -> int | None:
    """Return the id of a scene's new thread, or None if it can have none. A private one leaves the channel no trace."""
    assert isinstance(post.event, SceneOpened)
    channel, name = (
        await threads.find_channel(client, post.channel_id),
        clip(veil(post.event.title), threads.NAME_LIMIT),
    )
    if not isinstance(channel, discord.TextChannel) or permissions.bar_to_threads(channel, private=bool(post.members)):
        return None
    if post.members is None:
        await delivery.show(card)
        # A thread has the id of the message from which it is opened.
        return None if await open_from(channel.get_partial_message(delivery.shown[0]), name) else delivery.shown[0]
    try:
        return (await channel.create_thread(name=name, auto_archive_duration=A_WEEK, invitable=False)).id
    except discord.HTTPException as error:
        if error.status not in (400, 403):
            raise
        return None


async def set_members(client: discord.Client, thread_id: int, members: Members, *, is_new: bool) -> None:
    """Let a private scene's readers in, and put others out. Someone who has left the server needs neither."""
    thread = await threads.find_channel(client, thread_id)
    assert isinstance(thread, discord.Thread)
    if thread.archived:
        await threads.reopen(client, thread_id)
    for user_id in () if is_new else sorted(members.outside):
        with suppress(discord.NotFound):
            await thread.remove_user(discord.Object(user_id))
    for user_id in sorted(members.inside):
        with suppress(discord.NotFound, discord.Forbidden):
            await thread.add_user(discord.Object(user_id))
