"""`/campaign doctor`, which checks the bot's permissions in each of a campaign's channels."""

import discord

from timaeus_cogs.ui.access import permissions
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.wording.posts import VENUES
from timaeus_rules.core.events import Venue
from timaeus_rules.parsing.text import listing
from timaeus_service.core.view import CampaignView


async def fault(guild: discord.Guild, channel_id: int) -> str:
    """Say what keeps the bot from posting in a channel, or nothing if all is well."""
    try:
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
    except discord.NotFound:
        return "It has been deleted. Choose another with `/campaign bind`."
    except discord.Forbidden:
        return "I lack View Channel, or it is a private thread to which I have not been added."
    granted = permissions.granted(channel)
    lacking = "View Channel" if granted is None else permissions.missing(granted, channel)
    locked = isinstance(channel, discord.Thread) and channel.locked
    return " ".join(filter(None, (lacking and f"I lack {lacking}.", "It is locked." if locked else "")))


def _notes(guild: discord.Guild, campaign: CampaignView[object]) -> str:
    """Return tips on optional permissions that the bot lacks, which do not count as faults."""
    channels = {each: channel for each in campaign.channels if (channel := guild.get_channel_or_thread(each))}
    no_webhooks = listing(
        f"<#{each}>"
        for each, channel in channels.items()
        if campaign.channels[each] is not Venue.GM
        and (granted := permissions.granted(channel)) is not None
        and not granted.manage_webhooks
    )
    threaded = any(each.name == "year-threads" and each.value == "on" for each in campaign.settings)
    play = next((channel for each, channel in channels.items() if campaign.channels[each] is Venue.PLAY), None)
    no_reposts = permissions.missing_to_repost(play) if play and campaign.keeps_posts else ""
    no_scenes, no_private = (permissions.bar_to_threads(play, private=each) if play else "" for each in (False, True))
    return lines(
        "💡 `story` is `posts`, but none are being kept. The bot's host must turn on the Message Content intent."
        * (campaign.wants_posts and not campaign.keeps_posts),
        no_reposts and f"💡 `/say auto:True` does nothing, since I lack {no_reposts}.",
        no_scenes and f"💡 Scenes are played in the channel, and not in threads. {no_scenes}",
        no_private and f"💡 There can be no private scenes. {no_private}",
        no_webhooks
        and f"💡 With Manage Webhooks in {no_webhooks}, characters would speak under their own names and portraits.",
        f"💡 `year-threads` is on, but play stays where it is. {no_scenes}" if threaded and no_scenes else "",
    )


async def examine(guild: discord.Guild, campaign: CampaignView[object]) -> Card:
    faults = {channel_id: await fault(guild, channel_id) for channel_id in campaign.channels}
    found = (
        f"{'⚠️' if trouble else '✅'} <#{channel_id}>, for {VENUES[campaign.channels[channel_id]]}. {trouble}".strip()
        for channel_id, trouble in faults.items()
    )
    well = not any(faults.values())
    advice = (
        "I have every permission that I need."
        if well
        else "Permissions are under **Edit Channel > Permissions**, and a thread has its channel's. "
        "Posts wait meanwhile, and no die is lost."
    )
    body = paragraphs(lines(*found), advice, _notes(guild, campaign))
    return Card(body, "The set-up", Colour.SUCCESS if well else Colour.FAILURE)
