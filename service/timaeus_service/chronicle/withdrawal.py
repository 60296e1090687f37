"""Taking one's own entry out of the chronicle, which needs neither a seat nor a view of the play channel."""

from dataclasses import dataclass
from typing import Any

from timaeus_rules.refusal import Refusal
from timaeus_service.chronicle.amending import amend
from timaeus_service.chronicle.entries import Entry, post_key
from timaeus_service.chronicle.reading import entry_at
from timaeus_service.chronicle.records import find_entries
from timaeus_service.core.caller import Caller
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.table_command import TableCommand


async def _withdraw(campaign: LoadedCampaign[Any], entry: Entry | None) -> None:
    if entry is None or not entry.is_by(campaign.user_id):
        raise Refusal("Only whoever wrote that can withdraw it.")
    await amend(campaign, entry, text=None, struck=True)


@dataclass(frozen=True)
class WithdrawEntry(TableCommand):
    handle: str
    year: int

    gm_only = False
    even_archived = True
    even_sealed = True

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        await _withdraw(campaign, await entry_at(campaign, self.handle, self.year))


@dataclass(frozen=True)
class WithdrawPost(TableCommand):
    """Withdraw the entry that was made when someone kept this post."""

    message_id: int

    gm_only = False
    even_archived = True
    even_sealed = True

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        found = await find_entries(campaign, [post_key(self.message_id)])
        await _withdraw(campaign, found[0] if found else None)
