"""Moving a campaign: `/campaign export` and `/campaign import`."""

from dataclasses import replace

import aiohttp
import discord

from timaeus_cogs.asks import Ask
from timaeus_cogs.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.files import send_json
from timaeus_cogs.markup import bold, plain
from timaeus_cogs.wording import CATCH_UP, name, word
from timaeus_rules.refusal import Refusal
from timaeus_service.custody_events import CampaignImported
from timaeus_service.imports.reading import check_size
from timaeus_service.outbox import Dispatch


async def export(ask: Ask, campaign: str | None) -> None:
    await ask.acknowledge()
    made = await ask.service.exports.export(replace(ask.call, campaign_name=campaign))
    note = "It holds secrets, so keep it from your players." if made.whole else ""
    await send_json(ask, f"Here is {bold(made.name)}. {note}".strip(), made.name, made.content)


async def import_(ask: Ask, file: discord.Attachment, *, in_forum: bool, afresh: bool) -> str:
    async def download() -> bytes:
        check_size(file.size)
        try:
            return await file.read()
        except (discord.HTTPException, aiohttp.ClientError, OSError):
            raise Refusal("Discord would not give me that file. Attach it again.") from None

    sight = await ask.wait_for(
        lambda call: ask.service.imports.import_(call, download, in_forum=in_forum, afresh=afresh)
    )
    return lines(
        f"{bold(sight.name)} is here, with its history, and everyone has the seat that they had.",
        f"{'`/campaign handover` gives' if sight.seat.gm else 'With `/campaign handover` its GM gives'} a seat to "
        "someone new. Other channels are not carried over: `/campaign bind` adds them.",
    )


@word.register
def _imported(event: CampaignImported, post: Dispatch) -> Card:
    body = paragraphs(
        f"{name(post, event.by)} has brought this campaign here{', and joins it as a GM' * event.made_gm}. "
        "Everyone keeps their seat and character.",
        "The phase's time had run out, so it starts afresh." if event.fresh_window else "",
        "📦 It is archived, until its GM uses `/campaign resume`." if event.archived else "",
        "To be called by direct message, ask again with `/notify`.",
    )
    return Card(body, title=plain(event.name), colour=Colour.GOLD, buttons=(CATCH_UP(post.campaign_id),))
