"""The conditions under which a reaction counts, and since when each has held.

Discord does not say when a reaction was made. So whenever a condition begins to hold, as when someone takes a seat or
an emoji gains a meaning, the conditions get a new revision and the recent posts are read for a baseline. A recount
believes only the reactions that must have been made after all of their conditions began.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Self

from pydantic import TypeAdapter

from timaeus_rules.atlantis.dice.awards import Mark, marks_for, read_mark
from timaeus_rules.atlantis.events import AwardSettled, DiceAwarded
from timaeus_rules.atlantis.state import State
from timaeus_rules.core.seats import SeatId, present
from timaeus_rules.parsing.emojis import identity
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.snowflakes import posted_at
from timaeus_storage.queries.recounts import EVERY_CHANNEL, BaselineRow, ConditionsRow
from timaeus_storage.store import Store
from timaeus_storage.tables import BindingRow

_FIRST_REVISION = 1
"""Migration 0004 dates the first revision from the journal, so it holds only for a campaign unchanged since."""
_CLOCK_SKEW = timedelta(minutes=1)
_YEARS_STAY_CLOSED = "years stay closed"
_HELD_SINCE = TypeAdapter(dict[str, int])


def _history(campaign: LoadedCampaign[State]) -> str:
    return f"restored at {campaign.row.restored_at}"


def _channel(channel_id: int) -> str:
    return f"channel {channel_id}"


def _seat(seat: int) -> str:
    return f"seat {seat}"


def _meaning(receiver: SeatId, emoji: str, mark: Mark | None) -> str:
    pool, dice = mark or (None, 0)
    return f"{identity(emoji)} gives seat {receiver} {dice} for {pool}"


def _holding(campaign: LoadedCampaign[State], bindings: Iterable[BindingRow]) -> list[str]:
    state, seats = campaign.state, present(campaign.seats)
    return [
        _history(campaign),
        _YEARS_STAY_CLOSED,
        *(_channel(each.channel_id) for each in bindings if each.live),
        *map(_seat, seats),
        *(_meaning(seat, emoji, mark) for seat in seats for emoji, mark in marks_for(state, seat).items()),
    ]


def _interrupted(campaign: LoadedCampaign[State], row: ConditionsRow) -> set[str]:
    """Return the conditions that begin again although they held before: after a handover, or the undoing of a year."""
    before = campaign.found_holders
    handed_over = (each for each in campaign.holders if each.seat in before and before[each.seat][0] != each.user_id)
    return {_seat(each.seat) for each in handed_over} | ({_YEARS_STAY_CLOSED} if campaign.year < row.year else set())


async def note_baseline(store: Store, campaign_id: int, channel_id: int, revision: int, since: datetime) -> None:
    """Note that a channel's posts since a moment have their baseline for a revision, unless that is noted already."""
    if not await store.recounts.baseline(campaign_id, channel_id, revision):
        store.add(BaselineRow(campaign_id=campaign_id, channel_id=channel_id, revision=revision, posts_from=since))


@dataclass(frozen=True)
class Conditions:
    """A campaign's conditions as they are now, whether or not they have been saved."""

    campaign: LoadedCampaign[State]
    row: ConditionsRow
    held_since: dict[str, int]
    changed_at: datetime
    """When the unsaved conditions began to hold."""

    @classmethod
    async def of(cls, campaign: LoadedCampaign[State], *, unchanged: bool = False) -> Self:
        """Work out a campaign's conditions. Pass `unchanged` if this transaction has not changed the campaign."""
        row, bindings = await campaign.store.recounts.conditions(campaign.row.id), await campaign.bindings()
        if row is None:
            as_migrated = unchanged and campaign.row.restored_at is None
            revision = _FIRST_REVISION - 1 if as_migrated else _FIRST_REVISION
            row = ConditionsRow(campaign_id=campaign.row.id, revision=revision, year=campaign.year)
        saved, interrupted = _HELD_SINCE.validate_json(row.held_since), _interrupted(campaign, row)
        kept = {name: revision for name, revision in saved.items() if name not in interrupted}
        held_since = {name: kept.get(name, row.revision + 1) for name in _holding(campaign, bindings)}
        restored_at = campaign.row.restored_at if _history(campaign) not in saved else None
        return cls(campaign, row, held_since, min(restored_at or campaign.now, campaign.now))

    @property
    def revision(self) -> int:
        return max(self.row.revision, *self.held_since.values())

    @property
    def is_saved(self) -> bool:
        return self.held_since == _HELD_SINCE.validate_json(self.row.held_since)

    async def save(self) -> None:
        row, campaign, revision = self.row, self.campaign, self.revision
        if revision > row.revision:
            await note_baseline(campaign.store, row.campaign_id, EVERY_CHANNEL, revision, self.changed_at)
        if len(present(campaign.seats)) < 2:  # Nothing counts yet, and the next seat brings a revision of its own.
            row.baselined = revision
        row.revision, row.year = revision, campaign.year
        campaign.follow_up_waits = row.baselined < revision
        row.held_since = _HELD_SINCE.dump_json(self.held_since).decode()
        campaign.store.add(row)

    def _latest(self, *names: str) -> int:
        return max(self.held_since.get(name, self.revision + 1) for name in names)

    def heard_since(self, channel_id: int) -> int:
        """Return the revision since which reactions in a bound channel have been heard without a break or a restore."""
        return self._latest(_history(self.campaign), _channel(channel_id))

    def counted_since(self, giver: SeatId, receiver: SeatId | None, emoji: str | None, *, has_award: bool) -> int:
        """Return the revision since which a reaction has counted, or with no emoji, since which its removal has."""
        names = [_seat(giver), *([_YEARS_STAY_CLOSED] if has_award else [])]
        if receiver is not None:
            names.append(_seat(receiver))
            if emoji:
                names.append(_meaning(receiver, emoji, read_mark(self.campaign.state, receiver, emoji)))
        return self._latest(*names)

    async def revision_at(self, moment: datetime) -> int:
        return await self.campaign.store.recounts.latest_covering(self.row.campaign_id, EVERY_CHANNEL, moment)

    async def baseline_of(self, channel_id: int, message_id: int) -> int:
        """Return the latest revision that had begun before any unrecorded change to a message's reactions.

        Discord's clock may differ from the host's, so until a revision has its baseline it is dated a little late.
        """
        posted = posted_at(message_id)
        return max(
            await self.campaign.store.recounts.latest_covering(self.row.campaign_id, channel_id, posted),
            await self.revision_at(posted - _CLOCK_SKEW),
            min(await self.revision_at(posted), self.row.baselined),
        )


async def save_conditions(campaign: LoadedCampaign[State]) -> None:
    """Bring the conditions up to date, unless the command was an award, which is common and cannot change them."""
    if {type(event) for _, event in campaign.events} - {DiceAwarded} != {AwardSettled}:
        await (await Conditions.of(campaign)).save()
