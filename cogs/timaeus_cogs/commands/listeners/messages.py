"""A message from Discord, as the chronicle takes it."""

import discord

from timaeus_cogs.commands.listeners.proxies import is_proxied, without_reply, words_of
from timaeus_service.chronicle.typed_posts.keeping import TypedPost
from timaeus_service.core.caller import Place

_WRITTEN = (discord.MessageType.default, discord.MessageType.reply)


def is_writing(message: discord.Message, application_id: int | None) -> bool:
    """Say whether a person wrote a message, themselves or through a proxy bot."""
    return message.type in _WRITTEN and (not message.author.bot or is_proxied(message, application_id))


def typed_post(message: discord.Message, place: Place) -> TypedPost:
    channel = message.channel
    return TypedPost(
        message_id=message.id,
        place=place,
        # A thread that is not in the cache is taken for a private one.
        in_private_thread=channel.is_private() if isinstance(channel, discord.Thread) else channel.type is None,
        user_id=None if message.author.bot else message.author.id,
        name=message.author.display_name,
        text=without_reply(words_of(message)) if message.author.bot else words_of(message),
        by_proxy=message.author.bot,
    )
