"""Finding who is behind a webhook's post: by PluralKit's word, by its name, or by asking the GM."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import State
from timaeus_rules.core.events import Event, Venue
from timaeus_rules.core.game import require_gm
from timaeus_rules.core.seats import SeatId, gms, present
from timaeus_rules.parsing.text import fold
from timaeus_rules.refusal import Refusal
from timaeus_service.core.caller import Caller, message_link
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.gate import play_channel
from timaeus_service.core.unit_of_work import Transaction, UnitOfWork
from timaeus_service.games.atlantis.awards.message_awards import REACT, MessageAwards, Post
from timaeus_storage.tables import AliasRow, ProxyRow

FIRST_RETRY = timedelta(seconds=10)
LONGEST_RETRY = timedelta(minutes=15)
ASK_THE_GM_AFTER = timedelta(hours=1)
GIVE_UP_AFTER = timedelta(days=7)


class NameQueried(Event):
    """The GM is asked who posts under a webhook's name. The answer is later shown on the same post."""

    kind = "atlantis.name-queried"
    outlasts_undo = True
    venues = (Venue.GM,)
    name: str
    """The webhook's name, or empty if it was seen where some of the table may not be able to read."""
    message_id: int
    link: str
    answered: bool
    seat: SeatId | None


@dataclass(frozen=True)
class Lookup:
    """A post about which PluralKit is to be asked."""

    campaign_id: int
    message_id: int


@dataclass(frozen=True)
class Ruling:
    name: str
    """The webhook's name, as the question to the GM gave it."""
    owner: str | None
    left_behind: int
    """How many awards could not be taken from the seat that had them."""


class Proxies:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work

    async def identify(self, caller: Caller, post: Post, *, ask_gm: bool) -> Lookup | None:
        """Find a post's author for someone who has opened a menu on it. Return a lookup if PluralKit must be asked."""
        async with self._unit_of_work.writing() as transaction:
            on_message = await MessageAwards.open(
                transaction, await transaction.find(caller, ATLANTIS), caller.place.channel_id, post
            )
            if on_message.proxy is None or on_message.campaign.table.archived:
                return None
            transaction.store.add(on_message.proxy)
            if on_message.proxy.pluralkit and on_message.proxy.key is None and on_message.proxy.seat is None:
                # An author who had no seat may have taken one since.
                return _owe_lookup(on_message.proxy, on_message.campaign.now)
            await go_by_name(on_message, ask_gm=ask_gm and on_message.campaign.viewer is not None)
            return None

    async def next_lookup(self) -> tuple[Lookup, datetime] | None:
        async with self._unit_of_work.reading() as transaction:
            row = await transaction.store.awards.next_lookup()
            return (Lookup(row.campaign_id, row.message_id), row.retry_at) if row and row.retry_at else None

    async def found(self, lookup: Lookup, sender_id: int) -> None:
        async with self._unit_of_work.writing() as transaction:
            if (row := await _waiting(transaction, lookup)) is not None:
                on_message = await _awards_of(transaction, row)
                holder = on_message.campaign.holder(sender_id)
                row.key = None
                await on_message.assign(SeatId(holder.seat) if holder else None)

    async def missed(self, lookup: Lookup, *, for_good: bool) -> None:
        """Note a failed lookup, and retry at doubling intervals. PluralKit can still answer after the GM is asked."""
        async with self._unit_of_work.writing() as transaction:
            if (row := await _waiting(transaction, lookup)) is not None:
                on_message = await _awards_of(transaction, row)
                now = on_message.campaign.now
                waited = now - row.seen_at
                done = for_good or waited >= GIVE_UP_AFTER
                row.retry_at = None if done else now + min(max(waited, FIRST_RETRY), LONGEST_RETRY)
                if done or waited >= ASK_THE_GM_AFTER:
                    row.key = fold(row.name)
                    await go_by_name(on_message, ask_gm=bool(on_message.reactions))

    async def rule(self, caller: Caller, message_id: int, seat: SeatId | None) -> Ruling:
        """Record the GM's ruling on who posts under a name, and apply it to every post under that name."""
        async with self._unit_of_work.writing() as transaction:
            campaign: LoadedCampaign[State] = await transaction.open(caller, ATLANTIS)
            require_gm(campaign.viewer, campaign.seats)
            if seat is not None and seat not in present(campaign.seats):
                raise Refusal("That player has left the table. Choose another, or nobody.")
            awards, campaign_id = transaction.store.awards, campaign.row.id
            if (row := await awards.proxy(campaign_id, message_id)) is None:
                raise Refusal("I no longer have that post. Use Explain awards on another with the same name.")
            key = fold(row.name)
            alias = await awards.alias(campaign_id, key) or _alias_for(row)
            alias.answered, alias.seat = True, seat
            await _tell(transaction, campaign, alias, row, caller.id)
            left_behind = 0
            for each in await awards.proxies_named(campaign_id, key):
                on_message = await _awards_of(transaction, each)
                await on_message.assign(seat)
                given = await awards.matching(campaign_id, contribution=on_message.contribution)
                left_behind += sum(award.dice > 0 and award.receiver != seat for award in given)
            name = await _name_for_the_table(campaign, row)
            return Ruling(name, None if seat is None else campaign.seats[seat].name, left_behind)


async def attribute(on_message: MessageAwards, *, is_new: bool) -> Lookup | None:
    """Find the author of a post whose reactions have just changed. Return a lookup if PluralKit must be asked."""
    if on_message.proxy and on_message.proxy.pluralkit and is_new:
        return _owe_lookup(on_message.proxy, on_message.campaign.now)
    await go_by_name(on_message, ask_gm=bool(on_message.reactions))
    return None


async def go_by_name(on_message: MessageAwards, *, ask_gm: bool) -> None:
    """Credit a post to the seat that its name stands for, or else ask the GM about the name."""
    row, campaign = on_message.proxy, on_message.campaign
    if row is None or row.key is None or row.seat is not None:
        return
    alias = await campaign.store.awards.alias(row.campaign_id, row.key)
    owner = await owner_by_name(campaign, row)
    if owner is not None or (alias and alias.answered):
        await on_message.assign(owner)
    elif alias is None and ask_gm:
        await _tell(on_message.transaction, await on_message.transaction.load(row.campaign_id), _alias_for(row), row)


async def owner_by_name(campaign: LoadedCampaign[State], row: ProxyRow) -> SeatId | None:
    """Return the seat behind a name: the GM's ruling, or else a character's player, unless PluralKit posted it."""
    if row.key is None:
        return None
    alias = await campaign.store.awards.alias(row.campaign_id, row.key)
    if alias and alias.answered:
        return None if alias.seat is None else SeatId(alias.seat)
    return None if row.pluralkit else _player_of(campaign, row.key)


def _player_of(campaign: LoadedCampaign[State], key: str) -> SeatId | None:
    """Return the player of the character with this name, unless someone else at the table goes by it too."""
    players = {each.seat for each in campaign.state.characters.values() if fold(each.name) == key}
    namesakes = {seat for seat in present(campaign.seats) if fold(campaign.seats[seat].name) == key}
    return players.pop() if len(players) == 1 and namesakes <= players else None


def _owe_lookup(row: ProxyRow, now: datetime) -> Lookup:
    """Return a lookup for the caller to make at once, and schedule a retry in case the caller cannot."""
    if row.retry_at is None:
        row.seen_at, row.retry_at = now, now + FIRST_RETRY
    return Lookup(row.campaign_id, row.message_id)


def _alias_for(row: ProxyRow) -> AliasRow:
    return AliasRow(campaign_id=row.campaign_id, key=fold(row.name), message_id=row.message_id)


async def _waiting(transaction: Transaction, lookup: Lookup) -> ProxyRow | None:
    row = await transaction.store.awards.proxy(lookup.campaign_id, lookup.message_id)
    return row if row and row.retry_at else None


async def _awards_of(transaction: Transaction, row: ProxyRow) -> MessageAwards:
    return await MessageAwards.open(
        transaction, await transaction.load(row.campaign_id), row.channel_id, Post(row.message_id)
    )


async def _name_for_the_table(campaign: LoadedCampaign[State], row: ProxyRow) -> str:
    """Return a post's name if the post is in the play channel or a year's thread, and otherwise an empty text.

    Any other place may have fewer readers than the notice and the history have.
    """
    thread = await campaign.store.threads.get(row.channel_id)
    return row.name if (thread.parent_id if thread else row.channel_id) == await play_channel(campaign) else ""


async def _tell(
    transaction: Transaction,
    campaign: LoadedCampaign[State],
    alias: AliasRow,
    row: ProxyRow,
    request_id: int | None = None,
) -> None:
    transaction.store.add(alias)
    campaign.tell(
        NameQueried(
            topic=f"name:{alias.message_id}",
            name=await _name_for_the_table(campaign, row),
            message_id=row.message_id,
            link=message_link(campaign.row.guild_id, row.channel_id, row.message_id),
            answered=alias.answered,
            seat=None if alias.seat is None else SeatId(alias.seat),
            calls=() if alias.answered or campaign.table.paused else gms(campaign.seats),
        )
    )
    await transaction.record(campaign, REACT, request_id)
