"""Revealing a difficulty that is on record."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from timaeus_rules.atlantis.events import (
    DifficultyRevealed,
    DifficultySet,
    TaskEnded,
    TaskShown,
    revelation_topic,
    task_topic,
)
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.core.events import Event
from timaeus_rules.core.rooms import OPEN
from timaeus_rules.refusal import Refusal
from timaeus_service.core.caller import Caller
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.table_command import TableCommand


def rulings_in(events: Iterable[Event]) -> tuple[int, ...]:
    """Return the difficulties that were set, in order, without repeats. Each is recorded again as the dice fall."""
    return tuple(each for each, _ in groupby(event.difficulty for event in events if isinstance(event, DifficultySet)))


@dataclass(frozen=True)
class Reveal(TableCommand):
    number: int

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        if campaign.game is not ATLANTIS:
            raise Refusal(f"That command is for {ATLANTIS.title}, and this table plays {campaign.game.title}.")
        if self.number in campaign.state.tasks:
            raise Refusal(f"#{self.number} is still open. To show its difficulty now, use /gm rule with secret:False.")
        records = await campaign.store.history.on_topic(campaign.row.id, task_topic(self.number))
        events = [record.read_event() for record in records]
        rulings = rulings_in(events)
        if not rulings:
            raise Refusal(f"No difficulty is on record for #{self.number}. /log lists what has been rolled.")
        room = next((each.room for each in reversed(events) if isinstance(each, TaskShown | TaskEnded)), OPEN)
        revealed = DifficultyRevealed(topic=revelation_topic(self.number), number=self.number, rulings=rulings)
        campaign.tell(revealed.within(room) if room.is_secret else revealed)
