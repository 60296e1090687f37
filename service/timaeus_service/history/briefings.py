"""All that a briefing's prompts are drawn from, read at one moment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from timaeus_rules.core.events import Event
from timaeus_rules.core.game import V_co, require_gm
from timaeus_rules.core.seats import audiences
from timaeus_service.chronicle.open_threads import OpenThread, open_threads
from timaeus_service.chronicle.prompts import PromptMemory, recall
from timaeus_service.core.caller import Caller
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.unit_of_work import UnitOfWork
from timaeus_service.core.view import CampaignView, view_of

_THREADS_TURN = 4
"""A thread is due in the year after it was noted, and then once in this many years."""


@dataclass(frozen=True)
class Background(Generic[V_co]):
    campaign: CampaignView[V_co]
    memory: PromptMemory
    has_ended: bool
    threads: Sequence[str]
    """The open threads that were noted for the whole table and are due to come back, with the oldest first."""
    open_threads: list[OpenThread]
    """All the open threads, secret ones included."""
    last: Event | None
    """The latest event of the kind that the game looks back on, such as a year's summary."""


class Briefings:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work

    async def background(self, caller: Caller, looks_back_on: Mapping[str, str]) -> Background[Any]:
        """Return what only a GM may read. `looks_back_on` gives a kind of event for each game that wants one."""
        async with self._unit_of_work.reading() as transaction:
            campaign = await transaction.find(caller)
            require_gm(campaign.viewer, campaign.seats)
            threads = await open_threads(campaign)
            kind = looks_back_on.get(campaign.game.key)
            return Background(
                campaign=await view_of(campaign),
                memory=await recall(campaign),
                has_ended=campaign.game.has_ended(campaign.state),
                threads=[
                    each.text
                    for each in threads
                    if each.id and not each.secret and (campaign.year - each.year) % _THREADS_TURN == 1
                ],
                open_threads=threads,
                last=await _last(campaign, kind) if kind else None,
            )


async def _last(campaign: LoadedCampaign[Any], kind: str) -> Event | None:
    records = await campaign.store.chronicle.latest(campaign.row.id, audiences(None), kind, most=1)
    return records[0].read_event() if records else None
