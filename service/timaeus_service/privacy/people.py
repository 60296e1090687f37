"""What is kept about one person, across every server."""

import asyncio
import json
from dataclasses import dataclass, field
from typing import Any

from timaeus_rules.core.seats import SeatId
from timaeus_rules.writing.prose import Json, writings_in
from timaeus_rules.writing.signed import SOMEONE, Writer, spans_of
from timaeus_service.core.bulk.json_writer import write_json
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.text_writers import UNKNOWN_ID
from timaeus_service.core.unit_of_work import UnitOfWork
from timaeus_service.privacy.erasure import Erasures, is_alone, is_last_gm, mention

_PAGE = 50


@dataclass(frozen=True)
class Holding:
    """What one campaign keeps about someone."""

    campaign: str
    guild_id: int
    deleted: bool
    seated: bool
    last_gm: bool
    alone: bool
    """Whether nobody else has had a part in the campaign, so that erasing the person would delete it."""
    names: tuple[str, ...]
    texts: int


@dataclass
class _Traces:
    """One person's names and texts in a campaign, each once, and oldest first."""

    writer: Writer
    names: dict[str, None] = field(default_factory=dict)
    texts: dict[str, None] = field(default_factory=dict)
    portraits: dict[str, None] = field(default_factory=dict)

    def note(self, stored: Json) -> None:
        for span in (span for text in writings_in(stored) for span in spans_of(text) if span.by == self.writer):
            kind = self.names if span.instead == SOMEONE else self.texts if span.instead else self.portraits
            kind[span.text.strip()] = None


class Privacy:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work
        self.erasures = Erasures(unit_of_work)

    async def holdings(self, user_id: int) -> list[Holding]:
        holdings = []
        for campaign_id in await self._campaigns(user_id):
            async with self._unit_of_work.reading() as transaction:
                campaign = await transaction.load(campaign_id, user_id)
                found = await _traces(campaign, user_id)
                holdings.append(
                    Holding(
                        campaign=campaign.table.name,
                        guild_id=campaign.row.guild_id,
                        deleted=campaign.row.deleted_at is not None,
                        seated=campaign.viewer is not None,
                        last_gm=is_last_gm(campaign),
                        alone=await is_alone(campaign, user_id),
                        names=tuple(found.names),
                        texts=len(found.texts),
                    )
                )
        return holdings

    async def has_unsigned_texts(self) -> bool:
        """Say whether any campaign keeps words whose writer an older format did not name, and who could be anyone."""
        return bool(await self._campaigns(UNKNOWN_ID))

    async def export(self, user_id: int) -> bytes:
        campaigns = []
        for campaign_id in await self._campaigns(user_id):
            async with self._unit_of_work.reading() as transaction:
                campaign = await transaction.load(campaign_id, user_id)
                campaigns.append(await _account(campaign, await _traces(campaign, user_id)))
        return await asyncio.to_thread(write_json, {"id": str(user_id), "campaigns": campaigns})

    async def _campaigns(self, user_id: int) -> list[int]:
        async with self._unit_of_work.reading() as transaction:
            return await transaction.store.erasures.campaigns_knowing(user_id)


async def _traces(campaign: LoadedCampaign[Any], user_id: int) -> _Traces:
    queries, campaign_id = campaign.store.erasures, campaign.row.id
    found = _Traces(Writer(str(user_id)))
    ids = await queries.record_ids_with(campaign_id, mention(found.writer))
    for start in range(0, len(ids), _PAGE):
        found.note([json.loads(body) for body in await queries.bodies(ids[start : start + _PAGE])])
    keys = await queries.prose_keys_with(campaign_id, mention(found.writer))
    for start in range(0, len(keys), _PAGE):
        found.note(list((await campaign.store.history.texts(campaign_id, keys[start : start + _PAGE])).values()))
    if holder := campaign.holder(user_id):
        found.names[holder.name] = None
    return found


async def _account(campaign: LoadedCampaign[Any], found: _Traces) -> dict[str, Any]:
    """Return a person's own data in a campaign, without what an earlier holder of their seat did."""
    holder = campaign.holder(campaign.user_id)
    chair = campaign.table.chairs[SeatId(holder.seat)] if holder else None
    seat = holder.seat if holder else -1
    since = chair.taken_at if chair else None
    awards = await campaign.store.awards.matching(campaign.row.id)
    return {
        "name": campaign.table.name,
        "game": campaign.game.key,
        "server": str(campaign.row.guild_id),
        "deleted": campaign.row.deleted_at is not None,
        "your_names": list(found.names),
        "seat": chair and chair.model_dump(mode="json"),
        "writing": list(found.texts),
        "portraits_in_base64": list(found.portraits),
        "commands": [
            {"at": at.isoformat(), "command": command}
            for at, command in await campaign.store.journal.given_by(campaign.row.id, seat)
            if since is None or at >= since
        ],
        "awards": [
            {"given": each.giver == seat, **each.model_dump(mode="json", include={"year", "dice", "link", "given_at"})}
            for each in awards
            if seat in (each.giver, each.receiver) and (since is None or each.given_at >= since)
        ],
    }
