"""The queries on the ledger of awards."""

from collections.abc import Sequence
from datetime import datetime

from sqlmodel import col, func, select

from timaeus_storage.queries import Queries
from timaeus_storage.tables import AwardRow


class AwardQueries(Queries):
    async def get(self, campaign_id: int, contribution: str, giver: int) -> AwardRow | None:
        return await self._session.get(AwardRow, (campaign_id, contribution, giver))

    async def matching(
        self, campaign_id: int, *, year: int | None = None, contribution: str | None = None
    ) -> Sequence[AwardRow]:
        """Oldest first."""
        query = select(AwardRow).where(AwardRow.campaign_id == campaign_id)
        if year is not None:
            query = query.where(AwardRow.year == year)
        if contribution is not None:
            query = query.where(AwardRow.contribution == contribution)
        return (await self._session.exec(query.order_by(col(AwardRow.given_at)))).all()

    async def received(self, campaign_id: int, receiver: int, since: datetime) -> int:
        """The dice of the awards first made since a moment."""
        query = select(func.sum(AwardRow.dice)).where(AwardRow.campaign_id == campaign_id, AwardRow.given_at >= since)
        return (await self._session.exec(query.where(AwardRow.receiver == receiver))).one() or 0
