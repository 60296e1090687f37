"""Which people's words a campaign keeps, so that an erasure can find every campaign that it concerns."""

from dataclasses import dataclass, field

from timaeus_rules.writing.prose import Json, writings_in
from timaeus_rules.writing.signed import UNKNOWN, Writer, writers_of
from timaeus_storage.store import Store
from timaeus_storage.tables import WriterRow

UNKNOWN_ID = 0
"""The id that stands, in the table of writers, for people whom an older format did not name."""


def writer_of(user_id: int | None) -> Writer | None:
    """Return the writer for a Discord id, or None for the negative number that holds an erased person's seat."""
    return Writer(str(user_id)) if user_id and user_id > 0 else None


@dataclass
class Writers:
    """The people who have been found in a campaign's texts."""

    user_ids: set[int] = field(default_factory=set)

    def note(self, stored: Json) -> None:
        for text in writings_in(stored):
            self.user_ids.update(UNKNOWN_ID if each == UNKNOWN else int(each) for each in writers_of(text))

    async def keep(self, store: Store, campaign_id: int) -> None:
        for user_id in sorted(self.user_ids):
            if not await store.erasures.is_writer(campaign_id, user_id):
                store.add(WriterRow(campaign_id=campaign_id, user_id=user_id))
