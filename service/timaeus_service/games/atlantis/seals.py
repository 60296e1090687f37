"""Revealing sealed tasks: one at its player's or the GM's word, and all of them when the story ends."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from timaeus_rules.atlantis.commands.tasks.actions import LiftSeals
from timaeus_rules.atlantis.events import GameEnded, TaskEnded, TaskShown, Unsealed, task_topic
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import State
from timaeus_rules.atlantis.tasks.rolling import deed
from timaeus_rules.core.seats import TABLE, SeatId
from timaeus_rules.parsing.text import quote
from timaeus_rules.refusal import Refusal
from timaeus_service.chronicle.deletion import readdress
from timaeus_service.chronicle.entries import PostTaken
from timaeus_service.core.caller import Caller
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.table_command import TableCommand
from timaeus_storage.tables import RecordRow


class _Version(NamedTuple):
    record: RecordRow
    event: TaskShown | TaskEnded


async def _sealed(campaign: LoadedCampaign[State], number: int) -> list[_Version]:
    """Return a task's cards, oldest first, if it is still sealed.

    A task that was withdrawn or refused never happened, and has none. Earlier wordings are left out.
    """
    records = await campaign.store.history.on_topic(campaign.row.id, task_topic(number))
    events = ((each, each.read_event()) for each in records if not each.voided)
    versions = [_Version(record, event) for record, event in events if isinstance(event, TaskShown | TaskEnded)]
    last = versions[-1].event if versions else None
    if last is None or not last.card.sealed or last.audience == TABLE or last.passage.gone:
        return []
    return [
        each
        for each in versions
        if (each.event.card.revision, each.event.card.scene) == (last.card.revision, last.card.scene)
    ]


async def _all_sealed(campaign: LoadedCampaign[State], records: Iterable[RecordRow]) -> list[list[_Version]]:
    """Return the cards of each sealed task that is among these records."""
    events = (each.read_event() for each in records if each.audience != TABLE)
    numbers = {each.card.number for each in events if isinstance(each, TaskShown | TaskEnded) and each.card.sealed}
    return [versions for number in sorted(numbers) if (versions := await _sealed(campaign, number))]


async def _reveal(campaign: LoadedCampaign[State], tasks: list[list[_Version]], by: SeatId | None) -> None:
    for versions in tasks:
        for each in versions:
            readdress(each.record, TABLE)
    latest = [versions[-1].event for versions in tasks]
    keys = {each.passage.key for each in latest}
    for record in await campaign.store.history.of_kind(campaign.row.id, PostTaken.kind):
        if PostTaken.model_validate_json(record.body).by in keys:  # Or the book would have that post's words twice.
            readdress(record, TABLE)
    unsealed = Unsealed(
        by=by,
        versions=tuple((each.card.number, each.card.revision) for each in latest),
        deeds=tuple(deed(each.card, each.result) for each in latest if isinstance(each, TaskEnded)),
    )
    campaign.tell(unsealed)
    campaign.play(LiftSeals(unsealed.versions), None)


@dataclass(frozen=True)
class Unseal(TableCommand):
    """Reveal a sealed task, together with the sealed rolls against it, whose cards name each other."""

    number: int

    gm_only = False

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        if campaign.game is not ATLANTIS:
            raise Refusal(f"That command is for {ATLANTIS.title}, and this table plays {campaign.game.title}.")
        actor, own = campaign.actor, await _sealed(campaign, self.number)
        if not (own and own[-1].event.room.admits(actor)):
            raise Refusal(
                f"You know of no sealed action #{self.number}. My turn lists the recent ones, and /log the rest."
            )
        card = own[-1].event.card
        records = await campaign.store.history.records(campaign.row.id, [own[-1].event.audience])
        main, linked = {card.number, card.resists, card.against} - {None}, []
        for versions in await _all_sealed(campaign, records):
            each = versions[-1].event.card
            if each.number in main or each.resists in main:
                linked.append(versions)
                campaign.warnings.append(
                    f"The whole table would see {each.who}'s #{each.number}, and no undo takes that back: "
                    + quote(each.what)
                )
        await _reveal(campaign, linked, actor.id)


async def unseal_at_the_end(campaign: LoadedCampaign[State]) -> None:
    """Reveal every sealed task once the story has ended. The ending itself withdraws any that is still open."""
    if any(isinstance(event, GameEnded) for _, event in campaign.events):
        ended = await campaign.store.history.of_kind(campaign.row.id, TaskEnded.kind)
        if tasks := await _all_sealed(campaign, ended):
            await _reveal(campaign, tasks, None)
