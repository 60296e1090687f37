"""Joining, leaving, and who is GM."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from timaeus_rules.core.game import require_gm
from timaeus_rules.core.seats import Seat, SeatId, gms, present
from timaeus_rules.parsing.names import find_name
from timaeus_rules.refusal import Refusal
from timaeus_rules.writing.signed import signed_name
from timaeus_service.chronicle.typed_posts.opting_out import take_in
from timaeus_service.core.caller import Caller, Person
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.events import ChoreHanded, SeatChanged, SeatHandedOver
from timaeus_service.core.gate import check_newcomer
from timaeus_service.core.state.table import MOST_SEATS, Chair
from timaeus_service.core.table_command import TableCommand
from timaeus_service.core.text_writers import writer_of
from timaeus_service.deadlines import waits
from timaeus_service.secrets import access
from timaeus_storage.tables import HolderRow


def seat(campaign: LoadedCampaign[Any], person: Person, *, gm: bool = False) -> SeatId:
    """Give someone a seat: their old one, if they have been here before."""
    was_here = campaign.seat_of(person.user_id) is not None
    if not was_here:
        _check_room(campaign)
    holder = campaign.holder(person.user_id)
    if holder is None:
        holder = HolderRow(campaign_id=campaign.row.id, seat=campaign.next_id(), user_id=person.user_id, name="")
        campaign.holders.append(holder)
        campaign.store.add(holder)
    holder.name = person.name
    seat_id = SeatId(holder.seat)
    old = campaign.table.chairs.get(seat_id, Chair())
    since = old.since if was_here else campaign.now
    campaign.table.chairs[seat_id] = Chair(gm=gm, habits=old.habits, reposts=old.reposts, since=since)
    return seat_id


def _check_room(campaign: LoadedCampaign[Any]) -> None:
    if len(present(campaign.seats)) >= MOST_SEATS:
        raise Refusal(f"A table has at most {MOST_SEATS} seats. The GM can free one with /campaign remove.")


def _announce(campaign: LoadedCampaign[Any], event: SeatChanged) -> None:
    campaign.tell(event)
    campaign.play(campaign.game.on_table_change, None)
    if event.change == "joined":
        waits.make_room_for_newcomer(campaign)


def vacate(campaign: LoadedCampaign[Any], seat_id: SeatId) -> None:
    """Let a seat's holder go. They get the same seat back if they join again."""
    campaign.table.chairs[seat_id] = Chair(present=False)
    access.close_again(campaign, seat_id)
    _announce(campaign, SeatChanged(seat=seat_id, change="left"))


def _keep_a_gm(campaign: LoadedCampaign[Any], leaving: Seat) -> None:
    if gms(campaign.seats) == (leaving.id,):
        raise Refusal(
            f"{leaving.name} is the only GM. Name another with /campaign gm first, "
            "or close the table with /campaign archive."
        )


@dataclass(frozen=True)
class Join(TableCommand):
    gm_only = False

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        if campaign.viewer:
            raise Refusal("You have a seat here already. See what to do next with /help.")
        holder = campaign.holder(caller.person.user_id)
        if holder and campaign.table.chairs[SeatId(holder.seat)].removed:
            raise Refusal("The GM removed you from this campaign. They can seat you again with /campaign add.")
        if not campaign.table.settings.joining:
            raise Refusal("The GM has closed this table to joining. They can seat you with /campaign add.")
        _announce(campaign, SeatChanged(seat=seat(campaign, caller.person), change="joined"))


@dataclass(frozen=True)
class Add(TableCommand):
    person: Person

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        if campaign.seat_of(self.person.user_id):
            raise Refusal(f"{self.person.name} has a seat here already.")
        await check_newcomer(campaign, caller, self.person)
        added = seat(campaign, self.person)
        calls = (added,) if campaign.keeps_posts else ()  # They must learn that their posts are kept.
        _announce(campaign, SeatChanged(seat=added, change="joined", by=campaign.actor.id, calls=calls))


@dataclass(frozen=True)
class Leave(TableCommand):
    gm_only = False
    even_sealed = True

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        leaving = campaign.actor
        _keep_a_gm(campaign, leaving)
        if not campaign.table.settings.joining:
            campaign.warnings.append("This table is closed to joining, so only the GM could give you your seat back.")
        vacate(campaign, leaving.id)


@dataclass(frozen=True)
class Remove(TableCommand):
    person: Person

    even_sealed = True

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        leaving, by = campaign.seated(self.person), campaign.actor.id
        _keep_a_gm(campaign, leaving)
        campaign.table.chairs[leaving.id] = Chair(present=False, removed=True)
        campaign.warnings.append(
            f"{leaving.name} would lose their seat in front of the whole table, and could come back only if a GM "
            "added them. Their character would be kept."
        )
        _announce(campaign, SeatChanged(seat=leaving.id, change="removed", by=by))
        waits.warn_if_over(campaign)


@dataclass(frozen=True)
class HandOver(TableCommand):
    """Give a seat to someone else, with all that it has but its secrets. Its former holder can join afresh."""

    to: Person
    holder: Person
    secrets: bool = False
    """Whether the secrets go with the seat, which only the holder can allow."""

    gm_only = False
    even_sealed = True

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        actor, chairs = campaign.actor, campaign.table.chairs
        held, former = campaign.holder(self.holder.user_id), campaign.holder(self.to.user_id)
        barred = not campaign.table.settings.joining or (former is not None and chairs[SeatId(former.seat)].removed)
        if barred or self.holder.user_id != caller.person.user_id:
            require_gm(actor, campaign.seats)
        if self.secrets and self.holder.user_id != caller.person.user_id:
            raise Refusal(f"Only {self.holder.name} can pass on their secrets. Leave that out, or have them hand over.")
        if held is None:
            raise Refusal(f"{self.holder.name} has never had a seat in {campaign.table.name}.")
        if campaign.seat_of(self.to.user_id) or former is held:
            raise Refusal(f"{self.to.name} has a seat already. {campaign.game.passing_on}".strip())
        await check_newcomer(campaign, caller, self.to)
        seat_id, giver = SeatId(held.seat), held.name
        if not chairs[seat_id].present:
            _check_room(campaign)
        campaign.warnings.extend(self._warnings(campaign, campaign.seats[seat_id]))
        if self.secrets:
            access.require_open(campaign, seat_id)
        else:
            await access.withhold(campaign, seat_id, self.holder.user_id)
        if former:
            await access.withhold(campaign, SeatId(former.seat), self.to.user_id)
            # Someone holds one seat at most, so the two swap, by way of nobody.
            for row, user_id in ((former, 0), (held, self.to.user_id), (former, self.holder.user_id)):
                row.user_id = user_id
                await campaign.store.flush()
            former.name = giver
            chairs[SeatId(former.seat)] = Chair(present=False, removed=chairs[seat_id].removed)
            take_in(campaign, SeatId(former.seat))
        held.user_id, held.name = self.to.user_id, self.to.name
        chairs[seat_id] = Chair(gm=chairs[seat_id].gm, chores=chairs[seat_id].chores, taken_at=campaign.now)
        take_in(campaign, seat_id)
        campaign.tell(
            SeatHandedOver(seat=seat_id, giver=signed_name(giver, writer_of(self.holder.user_id)), calls=(seat_id,))
        )
        campaign.play(campaign.game.on_table_change, None)
        waits.make_room_for_newcomer(campaign)

    def _warnings(self, campaign: LoadedCampaign[Any], given: Seat) -> Iterator[str]:
        heir, is_own = self.to.name, given.id == campaign.actor.id
        whose, who = ("your", "You") if is_own else (f"{given.name}'s", given.name)
        holds = "as GM, and would see all that the GM keeps secret" if given.gm else "with its characters"
        yield f"{heir} would take over {whose} seat, {holds}. {who} would leave the table."
        if not given.gm:
            yield f"{heir} could read any private scenes, sealed actions and secret notes that the seat has."
        if gms(campaign.seats) == (given.id,):
            yield f"Only {heir} or a server manager could make you GM again. To share the work, use /campaign gm."
        if campaign.game.secrets(campaign.state):
            fate = f"be shown to {heir}" if self.secrets else "start afresh, and the old ones could not be had back"
            yield f"The seat's secrets would {fate}. No undo could reach back past the handover."


@dataclass(frozen=True)
class SetGm(TableCommand):
    """Make someone a GM or a player. A server's managers may too, so that a campaign outlives a GM who vanishes."""

    person: Person
    gm: bool = True

    gm_only = False
    even_archived = True
    even_sealed = True

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        if not caller.manages_server:
            require_gm(campaign.viewer, campaign.seats)
        now = campaign.seat_of(self.person.user_id) if self.gm else campaign.seated(self.person)
        if now and now.gm == self.gm:
            raise Refusal(f"{now.name} is {'a GM' if self.gm else 'a player'} already.")
        if now and not self.gm:
            _keep_a_gm(campaign, now)
        if self.gm:
            await check_newcomer(campaign, caller, self.person)
            campaign.warnings.append(
                f"As a GM, {self.person.name} would see all that the GM keeps secret, and that cannot be taken back."
                + " To give a player some of the work without the secrets, use /campaign chore."
                * bool(campaign.game.chores)
            )
        changed = seat(campaign, self.person, gm=self.gm)
        _announce(campaign, SeatChanged(seat=changed, change="made-gm" if self.gm else "made-player"))
        waits.warn_if_over(campaign)


@dataclass(frozen=True)
class HandChore(TableCommand):
    """Hand a chore to a player, or take it back. The GM keeps the right to do it too."""

    person: Person
    name: str
    handed: bool = True

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        holder = campaign.seated(self.person).id
        chore = find_name(self.name, campaign.game.chores, "There is no chore")
        chair = campaign.table.chairs[holder]
        others = tuple(name for name in chair.chores if name != chore)
        chair.chores = (*others, chore) if self.handed else others
        campaign.tell(ChoreHanded(seat=holder, chore=chore, handed=self.handed))
        campaign.play(campaign.game.on_table_change, None)
