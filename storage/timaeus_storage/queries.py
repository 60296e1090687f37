"""What the groups of queries share."""

from sqlalchemy import bindparam

from timaeus_storage.columns import Whole
from timaeus_storage.session import Session
from timaeus_storage.shares import Share

CAMPAIGN = bindparam("campaign", type_=Whole)


class Queries:
    """Those that range over campaigns keep to this process's share."""

    def __init__(self, session: Session, share: Share) -> None:
        self._session = session
        self._share = share
