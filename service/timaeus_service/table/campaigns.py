"""The front door for commands: creating a campaign, playing in it, managing it, and looking at it."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, TypeVar

from timaeus_rules.core.events import Venue
from timaeus_rules.core.game import Command, Game, S, require_gm
from timaeus_rules.core.seats import SeatId, audiences
from timaeus_rules.parsing.text import read_line
from timaeus_rules.refusal import Refusal
from timaeus_service.chronicle.prompts import note_use
from timaeus_service.chronicle.typed_posts import taken_posts
from timaeus_service.core.caller import Caller, Person
from timaeus_service.core.events import CampaignCreated
from timaeus_service.core.state.document import Document
from timaeus_service.core.state.table import TableState
from timaeus_service.core.table_command import TableCommand
from timaeus_service.core.unit_of_work import Transaction, UnitOfWork
from timaeus_service.core.view import CampaignView, view_of
from timaeus_service.table import seating
from timaeus_service.table.anonymous_requests import Unnamed
from timaeus_service.table.departures import Departures
from timaeus_service.table.previews import Preview, preview
from timaeus_storage.tables import BindingRow, CampaignRow

V = TypeVar("V")

CAMPAIGN_NAME_LIMIT = 80


class Campaigns:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work
        self.departures = Departures(unit_of_work)
        self.unnamed = Unnamed(unit_of_work)

    async def create(
        self, caller: Caller, name: str, game: Game[S, V], state: S, *, in_forum: bool = False
    ) -> CampaignView[V]:
        """Create a campaign. One that is made in a forum post also takes the forum for table talk, if that is free."""
        table = TableState(name=read_line(name, "A campaign's name", CAMPAIGN_NAME_LIMIT))
        async with self._unit_of_work.writing() as transaction:
            await transaction.refuse_repeat(caller)
            table.settings = table.settings.but(story="posts" if transaction.can_read_posts else "chosen")
            channels = await channels_to_take(transaction, caller, in_forum)
            row = CampaignRow(
                guild_id=caller.place.guild_id,
                application_id=caller.application_id,
                game=game.key,
                version=game.version,
                document=Document(table, state).store().write(),
                created_at=datetime.now(UTC),
            )
            await transaction.store.insert(row)
            transaction.store.add(*(BindingRow(campaign_id=row.id, channel_id=c, venue=v) for c, v in channels.items()))
            campaign = await transaction.load(row.id, caller.person.user_id)
            gm = seating.seat(campaign, caller.person, gm=True)
            campaign.tell(CampaignCreated(name=table.name, title=game.title, gm=gm))
            campaign.play(game.on_table_change, None)
            await transaction.record(campaign, "Create", caller.id)
            return await view_of(campaign)

    async def play(self, caller: Caller, game: Game[S, V], command: Command[S]) -> CampaignView[V]:
        return await self.play_on(caller, game, caller.person, lambda _: command)

    async def play_on(
        self, caller: Caller, game: Game[S, V], person: Person, command_for: Callable[[SeatId], Command[S]]
    ) -> CampaignView[V]:
        """Play a command that names someone, who must have a seat."""
        async with self._unit_of_work.writing() as transaction:
            campaign = await transaction.open(caller, game)
            actor = campaign.actor
            command = command_for(campaign.seated(person).id)
            campaign.play(command, actor)
            if caller.takes_post:
                await taken_posts.note_taken(campaign, caller.takes_post)
            note_use(campaign, caller)
            await transaction.record(campaign, command.journal_name, caller.id)
            return await view_of(campaign)

    async def manage(self, caller: Caller, command: TableCommand) -> CampaignView[object]:
        async with self._unit_of_work.writing() as transaction:
            campaign = await transaction.open(
                caller, even_archived=command.even_archived, even_sealed=command.even_sealed
            )
            if command.gm_only:
                require_gm(campaign.viewer, campaign.seats, command.chore)
            await command.run(campaign, caller)
            note_use(campaign, caller)
            await transaction.record(campaign, command.journal_name, caller.id)
            return await view_of(campaign)

    async def withdraw(self, caller: Caller, command: TableCommand) -> None:
        """Run a command by which someone leaves or takes back their own words, without checking the gate.

        It returns nothing of the campaign. Its refusals may name the campaign, so they must not be shown.
        """
        await self.manage(replace(caller, access=None), command)

    async def look(
        self, caller: Caller, game: Game[Any, V] | None = None, *, chore: str | None = None
    ) -> CampaignView[V]:
        async with self._unit_of_work.reading() as transaction:
            campaign = await transaction.find(caller, game)
            if chore:
                require_gm(campaign.viewer, campaign.seats, chore)
            return await view_of(campaign)

    async def rehearse(self, caller: Caller, game: Game[S, V], command: Command[S]) -> CampaignView[V]:
        """Return the events that the command would cause, or refuse it. Nothing changes, and all dice show 1."""
        async with self._unit_of_work.reading() as transaction:
            campaign = await transaction.open(caller, game)
            before = await view_of(campaign)
            campaign.roller = lambda _: 1
            told = campaign.play(command, campaign.actor)
            visible = audiences(campaign.viewer)
            return replace(before, events=tuple(event for event in told if event.audience in visible))

    async def preview(self, caller: Caller, game: Game[S, V], command: Command[S]) -> Preview[V]:
        """Show what the command could lead to, or raise its refusal, and change nothing."""
        async with self._unit_of_work.reading() as transaction:
            # It may follow a command of the same request, which does not make it a repeat.
            return await preview(await transaction.open(replace(caller, id=0), game), command)

    async def run_by(self, caller: Caller) -> list[str]:
        async with self._unit_of_work.reading() as transaction:
            return list(await transaction.run_by(caller))


async def channels_to_take(transaction: Transaction, caller: Caller, in_forum: bool) -> dict[int, Venue]:
    """Return the channels that a new campaign would have in the caller's place, or refuse if that is taken."""
    place, channels = caller.place, {caller.place.channel_id: Venue.PLAY}
    taken = await transaction.binding_at(place)
    if taken is None or not taken.live:
        return channels | ({place.parent_id: Venue.TALK} if in_forum and place.parent_id else {})
    if taken.channel_id != place.channel_id and taken.venue == Venue.TALK:
        return channels
    owner = await transaction.load(taken.campaign_id, caller.person.user_id)
    name = "another campaign" if await transaction.bar(owner, caller, taken) else owner.table.name
    raise Refusal(f"This channel belongs to {name}. Use another, or have its GM free it with /campaign archive.")
