"""What the groups of queries share."""

from sqlalchemy import bindparam
from sqlmodel.ext.asyncio.session import AsyncSession

from timaeus_storage.columns import Whole
from timaeus_storage.shares import Share

CAMPAIGN = bindparam("campaign", type_=Whole)
"""For the statements that every command runs, which are built once: building one costs as much as running it."""


class Queries:
    """Those that range over campaigns keep to this process's share."""

    def __init__(self, session: AsyncSession, share: Share) -> None:
        self._session = session
        self._share = share
