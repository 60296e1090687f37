"""The queries on a campaign, its seats and its channels."""

from collections.abc import Sequence

from sqlalchemy import bindparam
from sqlmodel import col, select

from timaeus_storage.queries import CAMPAIGN, Queries
from timaeus_storage.tables import BindingRow, CampaignRow, DeadlineRow, HolderRow

_STANDING = select(CampaignRow, DeadlineRow).outerjoin(DeadlineRow).where(CampaignRow.id == CAMPAIGN)
_HOLDERS = select(HolderRow).where(HolderRow.campaign_id == CAMPAIGN).order_by(col(HolderRow.seat))
_BINDINGS = select(BindingRow).where(BindingRow.campaign_id == CAMPAIGN).order_by(col(BindingRow.channel_id))
_BOUND_TO = select(BindingRow).where(col(BindingRow.channel_id).in_([bindparam("one"), bindparam("other")]))


class CampaignQueries(Queries):
    async def get(self, campaign_id: int) -> CampaignRow:
        return await self._session.get_one(CampaignRow, campaign_id)

    async def with_deadline(self, campaign_id: int) -> tuple[CampaignRow, DeadlineRow | None]:
        return (await self._session.exec(_STANDING, params={"campaign": campaign_id})).one()

    async def held_by(self, guild_id: int, user_id: int) -> Sequence[int]:
        """The ids of a server's campaigns in which someone has had a seat."""
        query = select(CampaignRow.id).join(HolderRow).where(CampaignRow.guild_id == guild_id)
        return (await self._session.exec(query.where(HolderRow.user_id == user_id))).all()

    async def bound_to(self, channel_id: int, parent_id: int | None = None) -> Sequence[BindingRow]:
        return (await self._session.exec(_BOUND_TO, params={"one": channel_id, "other": parent_id or channel_id})).all()

    async def bindings(self, campaign_id: int) -> Sequence[BindingRow]:
        return (await self._session.exec(_BINDINGS, params={"campaign": campaign_id})).all()

    async def holders(self, campaign_id: int) -> Sequence[HolderRow]:
        return (await self._session.exec(_HOLDERS, params={"campaign": campaign_id})).all()
