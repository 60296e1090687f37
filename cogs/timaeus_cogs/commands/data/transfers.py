"""Moving a campaign: `/campaign export` and `/campaign import`."""

from dataclasses import replace

import discord

from timaeus_cogs.ui.access.channel_access import UNREACHABLE
from timaeus_cogs.ui.files import send_json_file
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import bold, plain
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.wording.posts import CATCH_UP, name, with_notice, word
from timaeus_rules.refusal import Refusal
from timaeus_service.core.bulk.export_format import LARGEST_PACKED
from timaeus_service.core.campaign_events import CampaignImported
from timaeus_service.posts.outbox import Dispatch
from timaeus_service.transfer.events import ImportedByHost
from timaeus_service.transfer.json_reader import MIB


async def export(request: Request, campaign: str | None) -> None:
    await request.acknowledge()
    async with request.service.exports.for_caller(replace(request.caller, campaign_name=campaign)) as made:
        if made.whole:
            note = "It holds secrets, so keep it from your players."
            way_out = f"Ask the bot's host to run this, and send you the file: timaeus export {made.campaign_id}"
        else:
            note, way_out = "", "Your GM can get a copy from the bot's host, and have the book made from it."
        too_big = f"Even packed, that export is too big to send through Discord. {way_out}"
        await send_json_file(request, f"Here is {bold(made.name)}. {note}".strip(), made.name, made.file, too_big)


async def import_(request: Request, file: discord.Attachment, *, in_forum: bool, afresh: bool) -> str:
    async def download() -> bytes:
        if file.size > LARGEST_PACKED:
            raise Refusal(
                f"That file is over {LARGEST_PACKED // MIB} MiB, which is the most that I download. "
                "Gzip it, or ask this bot's host to import it, with: timaeus import"
            )
        try:
            return await file.read()
        except UNREACHABLE:
            raise Refusal("Discord would not give me that file. Attach it again.") from None

    campaign = await request.wait_for(
        lambda caller: request.service.imports.import_(caller, download, in_forum=in_forum, afresh=afresh)
    )
    return lines(
        f"{bold(campaign.name)} is here, with its history, and everyone has the seat that they had.",
        f"{'`/campaign handover` gives' if campaign.seat.gm else 'With `/campaign handover` its GM gives'} a seat to "
        "someone new. Other channels are not carried over: `/campaign bind` adds them.",
    )


@word.register
def _imported(event: CampaignImported, post: Dispatch) -> Card:
    joins = ", and joins it as a GM" * event.made_gm
    return _arrival(f"{name(post, event.by)} has brought this campaign here{joins}.", event, post)


@word.register
def _imported_by_host(event: ImportedByHost, post: Dispatch) -> Card:
    return _arrival("The bot's host has brought this campaign here.", event, post)


def _arrival(opening: str, event: CampaignImported | ImportedByHost, post: Dispatch) -> Card:
    body = paragraphs(
        f"{opening} Everyone keeps their seat and character.",
        "The phase's time had run out, so it starts afresh." if event.fresh_window else "",
        "📦 It is archived, until its GM uses `/campaign resume`." if event.archived else "",
        "To be called by direct message, ask again with `/notify`.",
    )
    return with_notice(Card(body, plain(event.name), Colour.GOLD, (CATCH_UP(post.campaign_id),)), post)
