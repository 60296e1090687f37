"""What the groups of queries share."""

from sqlmodel.ext.asyncio.session import AsyncSession


class Queries:
    def __init__(self, session: AsyncSession) -> None:
        self._session = session
