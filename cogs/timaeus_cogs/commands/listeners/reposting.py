"""`/say auto`: which messages can be posted again under a character's name, and what is said about it."""

import discord

from timaeus_cogs.plugins.registry import guide_to
from timaeus_cogs.ui.access import permissions
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import link, plain, prose
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, Voice, lines, paragraphs
from timaeus_cogs.wording.posts import word
from timaeus_rules.parsing.speakers import read_tag
from timaeus_service.chronicle.entries import Reposted
from timaeus_service.chronicle.typed_posts.reposting import CannotRepost, Copyable, SetReposting
from timaeus_service.core.caller import message_link
from timaeus_service.posts.outbox import Dispatch

REPOSTING = Button("say-auto", "Post as my character")
STILL_KEPT = "A post that I post again as a character is still kept, as `/say` is. `/say auto:False` stops that."
_LARGEST_UPLOAD = 24 * 2**20
"""Discord takes 25 MiB in one request, with its text and headers."""


def can_be_copied(message: discord.Message) -> bool:
    """Say whether a message is as it was first sent, and has nothing that would be lost if a copy replaced it."""
    sizes = [each.size for each in message.attachments]
    fits = message.guild and max(sizes, default=0) <= message.guild.filesize_limit and sum(sizes) <= _LARGEST_UPLOAD
    has_more = message.stickers or message.poll or message.message_snapshots
    is_in_use = message.edited_at or message.reactions or message.pinned or message.flags.has_thread or message.thread
    opens_a_forum_post = message.id == message.channel.id
    return bool(fits and read_tag(message.content) and not (has_more or is_in_use or opens_a_forum_post))


def copyable(message: discord.Message) -> Copyable | None:
    """Return what the service needs in order to repost a new message, or None if that cannot be done."""
    if message.author.bot or not can_be_copied(message):
        return None
    granted = permissions.granted(message.channel)
    if granted is None or permissions.missing(granted, message.channel):
        return None
    return Copyable(
        cast=lambda campaign: guide_to(campaign.game).cast(campaign),
        lacking=permissions.missing_to_repost(message.channel),
        has_files=bool(message.attachments),
        reply_to_id=message.reference.message_id if message.reference else None,
    )


@REPOSTING.pressed
async def _switch(request: Request, on: str) -> None:
    await choose(request, on=bool(int(on)))


async def choose(request: Request, *, on: bool) -> None:
    campaign = await request.manage(SetReposting(on))
    if not on:
        await request.say("Your posts stay as you type them.")
        return
    seat, cast = campaign.seat, guide_to(campaign.game).cast(campaign)
    own = next((name for name in cast if seat.gm or cast[name] == seat.id), None)
    whose = "any character's name" if seat.gm else "your character's name"
    example = f", as in “{plain(own)}: Good evening.”" if own else "."
    others = " Any other name works too, once you have given it a `/portrait`." if seat.gm else ""
    lacking = permissions.missing_to_repost(request.interaction.client.get_channel(campaign.play_channel))
    await request.say(
        paragraphs(
            lacking and f"⚠️ Your posts stay as you type them until I have {lacking} in <#{campaign.play_channel}>.",
            f"Start a post with {whose} and a colon{example} I post it again under that name and portrait, and remove "
            f"yours. It goes in the chronicle and the book, without its asides.{others}",
            "To change such a post, choose **Apps > Edit or delete** in its menu. `/say auto:False` turns this off.",
        )
    )


def copy_of(event: Reposted, words: str) -> Card:
    """Return the card that shows some words under the character's name, below a link to the post that they answer."""
    answered = event.reply_to_id and link("In reply", message_link(event.guild_id, event.channel_id, event.reply_to_id))
    text = lines(f"-# {answered}" if answered else "", prose(words))
    return Card(text, plain(event.writer), voice=Voice(event.writer, text, text))


@word.register
def _reposted(event: Reposted, post: Dispatch) -> Card:
    return Card("") if event.deleted else copy_of(event, event.text)


@word.register
def _cannot_repost(event: CannotRepost, post: Dispatch) -> Card:
    return Card(
        f"⚠️ Posts that start with a character's name stay as they are typed, because I lack {event.lacking}. "
        "Someone who manages the server can change that."
    )
