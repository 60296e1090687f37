"""Open threads: the matters that the story has left unfinished. They have nothing to do with Discord's threads."""

from dataclasses import dataclass
from typing import Any, Self

from timaeus_rules.core.events import Event
from timaeus_rules.core.game import require_gm
from timaeus_rules.core.passages import Passage, Role
from timaeus_rules.core.seats import GM, TABLE, SeatId, audiences
from timaeus_rules.parsing.text import fold, read_line, shorten, tidy
from timaeus_rules.refusal import Refusal, Stale
from timaeus_rules.writing.prose import Prose
from timaeus_rules.writing.signed import Writer, writers_of
from timaeus_service.chronicle.entries import Entry
from timaeus_service.chronicle.records import find_entries
from timaeus_service.core.caller import Caller
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.table_command import TableCommand
from timaeus_service.core.unit_of_work import UnitOfWork
from timaeus_service.core.view import CampaignView, view_of

LINE_LIMIT = 200
MOST_OPEN = 25
"""How many noted threads can be open at once, and how many secret ones besides. A menu holds as many."""
_KEYS = "matter:"


class MatterNoted(Event):
    """An unfinished matter was noted, settled or opened again. An empty text means that it has been deleted."""

    kind = "table.matter"
    text: Prose
    settled_by: SeatId | None = None

    @property
    def passage(self) -> Passage:
        heading = ("An open thread" if self.settled_by is None else "A thread, since settled") + " 🔒" * self.secret
        return Passage(self.topic or "", Role.MATTER, heading, self.text, gone=not self.text)

    @property
    def secret(self) -> bool:
        return self.audience != TABLE

    @property
    def own_text(self) -> str:
        return self.text

    def reworded(self, text: str) -> Self:
        return self.but(text=text)

    def without(self, writer: Writer) -> Self:
        """Close the thread, or it would stay open with no words, and the briefing would keep bringing it back."""
        return self.reworded("") if writers_of(self.text) == {writer} else self


@dataclass(frozen=True)
class OpenThread:
    text: str
    """The matter on one line, in its writer's markdown."""
    year: int
    secret: bool
    id: str | None
    """What `SettleMatter` knows it by. A thread that the game itself has left open has none, and only play ends it."""


def _thread(entry: Entry) -> OpenThread:
    text, is_noted = entry.passage.text, isinstance(entry.event, MatterNoted)
    line = shorten(tidy(text), LINE_LIMIT) if len(text) > LINE_LIMIT or "\n" in text else text
    key = entry.passage.key.removeprefix(_KEYS)
    return OpenThread(line, entry.year, entry.event.audience != TABLE, key if is_noted else None)


async def open_threads(campaign: LoadedCampaign[Any]) -> list[OpenThread]:
    """Return the open threads that the viewer may see, beginning with the one that has lain longest."""
    records = await campaign.store.history.of_kind(campaign.row.id, MatterNoted.kind)
    latest = {record.entry or "": record for record in records if record.audience in audiences(campaign.viewer)}
    noted = [key for key, record in latest.items() if MatterNoted.model_validate_json(record.body).settled_by is None]
    found = await find_entries(campaign, [*noted, *campaign.game.unfinished(campaign.state)])
    return sorted((_thread(entry) for entry in found if entry.stands), key=lambda thread: thread.year)


def has_room(threads: list[OpenThread], *, secret: bool) -> bool:
    return sum(each.id is not None and each.secret == secret for each in threads) < MOST_OPEN


def _require_room(threads: list[OpenThread], *, secret: bool) -> None:
    if not has_room(threads, secret=secret):
        raise Refusal(f"There are {MOST_OPEN} {'secret' if secret else 'open'} threads already. Settle one first.")


class OpenThreads:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work

    async def all(self, caller: Caller) -> tuple[CampaignView[Any], list[OpenThread]]:
        async with self._unit_of_work.reading() as transaction:
            campaign = await transaction.find(caller)
            return await view_of(campaign), await open_threads(campaign)


@dataclass(frozen=True)
class NoteMatter(TableCommand):
    text: str
    secret: bool = False

    gm_only = False

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        actor, text = campaign.actor, campaign.sign(read_line(self.text, "An open thread", LINE_LIMIT))
        if self.secret:
            require_gm(actor, campaign.seats)
        threads = await open_threads(campaign)
        if any((fold(each.text), each.secret) == (fold(text), self.secret) for each in threads):
            return
        _require_room(threads, secret=self.secret)
        audience = GM if self.secret else TABLE
        campaign.tell(
            MatterNoted(author=actor.id, audience=audience, hushed=self.secret, topic=f"{_KEYS}{caller.id}", text=text)
        )


@dataclass(frozen=True)
class SettleMatter(TableCommand):
    """Settle a thread, or open it again. Anyone at the table who can see it may do either."""

    id: str
    settled: bool = True

    gm_only = False

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        actor, found = campaign.actor, await find_entries(campaign, [_KEYS + self.id])
        matter = next((each.event for each in found if each.stands), None)
        if not isinstance(matter, MatterNoted):
            raise Stale("That thread has been taken out of the story.")
        if (matter.settled_by is not None) == self.settled:
            raise Stale(f"That thread is {'settled' if self.settled else 'open'} already.")
        if not self.settled:
            _require_room(await open_threads(campaign), secret=matter.secret)
        campaign.tell(matter.but(settled_by=actor.id if self.settled else None))
