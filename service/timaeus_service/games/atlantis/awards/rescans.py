"""Which of a campaign's posts are to be read for their reactions, after an absence or for a baseline."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime

from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import State
from timaeus_service.core.bot_absences import WINDOW, Ground
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.unit_of_work import UnitOfWork
from timaeus_service.games.atlantis.awards.conditions import Conditions, note_baseline
from timaeus_service.games.atlantis.awards.ledger import LedgerEntry
from timaeus_service.games.atlantis.awards.message_awards import has_meaning


@dataclass(frozen=True)
class AwardGround(Ground):
    after_absence: bool
    owed_baseline: int | None
    """The revision of the conditions whose baseline is to be taken, if one is owed."""
    reacted_to: frozenset[int]
    """The messages that have reactions to lose."""
    has_meaning: Callable[[str], bool]


class Rescans:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work

    async def ground(self, campaign_id: int, absent_since: datetime | None) -> AwardGround | None:
        """Return what a rescan must read, or None if there is nothing. With no absence, it is only for a baseline."""
        async with self._unit_of_work.reading() as transaction:
            if not await transaction.store.awards.is_running(campaign_id, ATLANTIS.key):
                return None
            conditions = await Conditions.of(await transaction.load(campaign_id), unchanged=True)
            if conditions.is_saved:
                return await _ground(conditions, absent_since)
        # A restore or an upgrade has changed the conditions without any command.
        async with self._unit_of_work.writing() as transaction:
            conditions = await Conditions.of(await transaction.load(campaign_id), unchanged=True)
            await conditions.save()
            return await _ground(conditions, absent_since)

    async def baseline_taken(
        self, campaign_id: int, revision: int, read_from: Mapping[int, datetime], *, is_whole: bool
    ) -> None:
        """Note how far back each channel has been read. Unless `is_whole`, the baseline stays owed."""
        async with self._unit_of_work.writing() as transaction:
            if (row := await transaction.store.recounts.conditions(campaign_id)) is None:
                return
            for channel_id, moment in read_from.items():
                await note_baseline(transaction.store, campaign_id, channel_id, revision, moment)
            if is_whole:
                row.baselined = max(row.baselined, revision)


async def _ground(conditions: Conditions, absent_since: datetime | None) -> AwardGround | None:
    loaded: LoadedCampaign[State] = conditions.campaign
    store, campaign, row = loaded.store, loaded.row, conditions.row
    owed = row.revision if row.baselined < row.revision else None
    if owed:
        oldest = archived_since = (absent_since or loaded.now) - WINDOW
    elif absent_since:
        oldest, archived_since = max(absent_since - WINDOW, campaign.created_at.replace(microsecond=0)), absent_since
    else:
        return None
    entries = [LedgerEntry.of(loaded, each) for each in await store.awards.from_year(campaign.id, loaded.year)]
    reacted_to = {each.message_id for entry in entries for each in entry.detail.reactions}
    held = await store.awards.proxies_seen(campaign.id, oldest)
    return AwardGround(
        guild_id=campaign.guild_id,
        channel_ids=frozenset(await loaded.channels()),
        oldest=oldest,
        archived_since=archived_since,
        after_absence=absent_since is not None,
        owed_baseline=owed,
        reacted_to=frozenset({*reacted_to, *held, *await store.recounts.messages_with_ignored(campaign.id)}),
        has_meaning=lambda emoji: has_meaning(loaded, emoji),
    )
