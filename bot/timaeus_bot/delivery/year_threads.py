"""Opening a year's thread, from the post that announces it."""

from typing import Final

import discord

from timaeus_bot.delivery.sending import Delivery
from timaeus_cogs.commands.table.threads import find_channel, thread_name
from timaeus_cogs.ui.access import permissions
from timaeus_cogs.ui.widgets.cards import Card
from timaeus_service.posts.outbox import Dispatch
from timaeus_service.posts.threads import Threads

A_WEEK: Final = 10080
"""The minutes for which an idle thread stays in sight, which is Discord's longest."""
_HAS_A_THREAD = 160004


async def begin(client: discord.Client, threads: Threads, post: Dispatch, card: Card, delivery: Delivery) -> None:
    channel = await find_channel(client, post.channel_id)
    trouble = permissions.bar_to_threads(channel)
    if isinstance(channel, discord.TextChannel) and not trouble:
        await delivery.show(card)
        trouble = await open_from(channel.get_partial_message(delivery.shown[0]), thread_name(post))
    if trouble:
        await delivery.show(Card(""))
        await threads.barred(post.campaign_id, trouble)
    else:
        await threads.opened(post.post_id, post.channel_id, delivery.shown[0])  # A thread has its message's id.


async def open_from(message: discord.PartialMessage, name: str) -> str:
    """Open a thread from a message. Return what prevented that, if anything."""
    try:
        await message.create_thread(name=name, auto_archive_duration=A_WEEK)
    except discord.HTTPException as error:
        if error.status not in (400, 403):
            raise
        if error.code != _HAS_A_THREAD:
            return f"Discord refused it, with error {error.code}."
    return ""
