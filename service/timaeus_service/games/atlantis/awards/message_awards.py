"""One message as the database has it: its author, the reactions on it, and the awards that follow from them."""

from collections import Counter
from dataclasses import dataclass
from typing import Self

from pydantic import TypeAdapter

from timaeus_rules.atlantis.commands.awards import SettleAward
from timaeus_rules.atlantis.dice.awards import read_mark, wish
from timaeus_rules.atlantis.state import State
from timaeus_rules.atlantis.tasks.task import PoolId
from timaeus_rules.core.seats import SeatId, present
from timaeus_rules.parsing.text import fold
from timaeus_service.chronicle.amending import sign_kept_post
from timaeus_service.core.caller import Person, message_link
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.unit_of_work import Transaction
from timaeus_service.games.atlantis.awards.conditions import Conditions
from timaeus_service.games.atlantis.awards.ledger import LedgerEntry, Reacted
from timaeus_service.games.atlantis.awards.reaction_set import ReactionSet, SeatReaction
from timaeus_storage.queries.recounts import IgnoredRow
from timaeus_storage.tables import ProxyRow

REACT = "React"
"""The journal's name for all that follows from reactions."""

_REACTION_SET: TypeAdapter[ReactionSet] = TypeAdapter(ReactionSet)


@dataclass(frozen=True)
class Reaction:
    """A reaction as Discord reports it."""

    user_id: int
    emoji: str
    burst: bool


@dataclass(frozen=True)
class Proxy:
    """The name under which a webhook made a post, and whether the webhook is PluralKit's."""

    name: str
    pluralkit: bool


@dataclass(frozen=True)
class Post:
    """A message, with as much as is known of who sent it."""

    message_id: int
    author: Person | None = None
    """The sender, or None if a bot or a webhook sent the message."""
    proxy: Proxy | None = None


def has_meaning(campaign: LoadedCampaign[State], emoji: str) -> bool:
    return any(read_mark(campaign.state, seat, emoji) for seat in present(campaign.seats))


@dataclass
class MessageAwards:
    """The reactions and awards on one message. Like its loaded campaign, it goes stale once it has been written."""

    transaction: Transaction
    campaign: LoadedCampaign[State]
    post: Post
    channel_id: int
    link: str
    contribution: str
    entries: dict[SeatId, LedgerEntry]
    receiver: SeatId | None = None
    proxy: ProxyRow | None = None
    by_the_bot: bool = False

    @classmethod
    async def open(cls, transaction: Transaction, campaign: LoadedCampaign[State], channel_id: int, post: Post) -> Self:
        store, campaign_id, message_id = transaction.store, campaign.row.id, post.message_id
        shown = await store.posts.behind(message_id)
        contribution = shown.contribution if shown else f"message:{message_id}"
        ours = shown is None or shown.campaign_id == campaign_id
        rows = await store.awards.matching(campaign_id, contribution=contribution) if ours else ()
        link = message_link(campaign.row.guild_id, channel_id, message_id)
        entries = {SeatId(row.giver): LedgerEntry.of(campaign, row) for row in rows}
        on_message = cls(transaction, campaign, post, channel_id, link, contribution, entries)
        seat = None
        if shown:
            on_message.by_the_bot, seat = True, shown.seat if ours else None
        elif proxy := await store.awards.proxy(campaign_id, message_id):
            on_message.proxy, seat = proxy, proxy.seat
        elif rows:
            seat = rows[0].receiver
        elif post.proxy:
            on_message.proxy = ProxyRow(
                campaign_id=campaign_id,
                message_id=message_id,
                channel_id=channel_id,
                name=post.proxy.name,
                pluralkit=post.proxy.pluralkit,
                key=None if post.proxy.pluralkit else fold(post.proxy.name),
                seen_at=campaign.now,
            )
        elif author := post.author and campaign.seat_of(post.author.user_id):
            seat = author.id
        on_message.receiver = None if seat is None else SeatId(seat)
        return on_message

    @property
    def is_known(self) -> bool:
        return self.by_the_bot or self.proxy is not None or self.receiver is not None

    @property
    def reactions(self) -> ReactionSet:
        if self.proxy:
            return _REACTION_SET.validate_json(self.proxy.signs)
        return tuple(
            SeatReaction(giver, each.emoji, each.burst, each.cleared)
            for giver, entry in self.entries.items()
            for each in entry.detail.reactions
            if each.message_id == self.post.message_id
        )

    @property
    def closed(self) -> set[SeatId]:
        """Return the givers whom a recount skips: they have left, or their award is final or a former holder's."""
        chairs, seated = self.campaign.table.chairs, present(self.campaign.seats)
        if self.proxy is None and self.receiver not in seated:
            return set(chairs)
        return (chairs.keys() - set(seated)) | {
            giver
            for giver, entry in self.entries.items()
            if entry.final or ((taken_at := chairs[giver].taken_at) and entry.row.given_at <= taken_at)
        }

    def counts(self, giver: SeatId, emoji: str) -> bool:
        """Say whether a reaction counts. A proxied post keeps any that could, since its author may be corrected."""
        if self.proxy:
            return has_meaning(self.campaign, emoji)
        receiver = self._receiver_for(giver)
        return receiver is not None and read_mark(self.campaign.state, receiver, emoji) is not None

    def _receiver_for(self, giver: SeatId) -> SeatId | None:
        """Return who would get a giver's dice: the post's author, if that is someone else who is still seated."""
        return self.receiver if self.receiver != giver and self.receiver in present(self.campaign.seats) else None

    def by_seat(self, reaction: Reaction) -> SeatReaction | None:
        """Return a user's reaction as their seat's, or None if they have no seat."""
        seat = self.campaign.seat_of(reaction.user_id)
        return SeatReaction(seat.id, reaction.emoji, reaction.burst) if seat else None

    async def ignored(self) -> ReactionSet:
        """Return the reactions that were on the message before they could count."""
        row = await self.transaction.store.recounts.ignored(self.campaign.row.id, self.post.message_id)
        return _REACTION_SET.validate_json(row.signs) if row else ()

    async def ignore(self, reactions: ReactionSet) -> None:
        store, campaign_id, message_id = self.transaction.store, self.campaign.row.id, self.post.message_id
        row = await store.recounts.ignored(campaign_id, message_id)
        if reactions:
            row = row or IgnoredRow(campaign_id=campaign_id, message_id=message_id, signs="")
            row.signs = _REACTION_SET.dump_json(reactions).decode()
            store.add(row)
        elif row:
            await store.delete(row)

    async def write(self, reactions: ReactionSet) -> None:
        """Replace the reactions on record, and update the award of each giver whose own have changed."""
        before = self.reactions
        if self.proxy:
            self.proxy.signs = _REACTION_SET.dump_json(reactions).decode()
            self.transaction.store.add(self.proxy)
        for giver in dict.fromkeys(each.giver for each in (*before, *reactions)):
            if _given_by(giver, reactions) != _given_by(giver, before):
                await self._update_award(giver, _given_by(giver, reactions))

    async def assign(self, seat: SeatId | None) -> None:
        """Set a proxied post's author. Held reactions are awarded, and awards to someone else are moved if possible."""
        assert self.proxy is not None
        self.proxy.seat, self.proxy.retry_at, self.receiver = seat, None, seat
        await sign_kept_post(self.campaign, self.proxy.message_id, seat)
        for giver, entry in self.entries.items():
            if entry.row.receiver != seat:
                await self._take_back(giver, entry)
        for giver in dict.fromkeys(each.giver for each in self.reactions):
            await self._update_award(giver, _given_by(giver, self.reactions))

    async def _campaign_of(self, giver: SeatId) -> LoadedCampaign[State] | None:
        """Return the campaign loaded as the giver, if they are seated, since each award is its giver's command."""
        if giver not in present(self.campaign.seats):
            return None
        user_id = next(holder.user_id for holder in self.campaign.holders if holder.seat == giver)
        if self.campaign.user_id == user_id and not self.transaction.recorded:
            return self.campaign
        return await self.transaction.load(self.campaign.row.id, user_id)

    async def _update_award(self, giver: SeatId, reactions: ReactionSet) -> None:
        """Bring one giver's award into line with their reactions on this message."""
        if (receiver := self._receiver_for(giver)) is None or (campaign := await self._campaign_of(giver)) is None:
            return
        entry = await LedgerEntry.open(campaign, self.contribution, receiver, self.link)
        before = entry.detail.reactions
        if self.proxy:
            reactions = await self._counted_when_made(reactions, receiver, before)
        after = _marked(before, self.post.message_id, reactions, campaign.state, receiver)
        if entry.final or entry.row.receiver != receiver or after == before:
            return
        entry.detail, marks = entry.detail.but(reactions=after), [each.mark for each in after]
        if entry.detail.in_words or marks == [each.mark for each in before]:
            entry.save()
        else:
            entry.settle(SettleAward(receiver, entry.detail.gifts, wish(marks, receiver)))
            campaign.in_passing = True
            await self.transaction.record(campaign, REACT)

    async def _counted_when_made(
        self, reactions: ReactionSet, receiver: SeatId, entered: tuple[Reacted, ...]
    ) -> ReactionSet:
        """Return those of a proxied post's reactions that would have counted for its author when they were made."""
        conditions, known = await Conditions.of(self.campaign), {(each.emoji, each.burst) for each in entered}
        return tuple(
            each
            for each in reactions
            if each.revision is None
            or (each.emoji, each.burst) in known
            or conditions.counted_since(each.giver, receiver, each.emoji, has_award=bool(entered)) <= each.revision
        )

    async def _take_back(self, giver: SeatId, entry: LedgerEntry) -> None:
        """Take an award back whole or not at all, since dice that have been placed would be given twice."""
        if entry.final or entry.detail.in_words or (campaign := await self._campaign_of(giver)) is None:
            return
        owed: Counter[PoolId] = Counter()
        for gift in entry.detail.gifts:
            owed[gift.pool] += gift.dice
        pools = campaign.state.pools
        if all(pool in pools and pools[pool].counters >= dice for pool, dice in owed.items()):
            LedgerEntry.of(campaign, entry.row).settle(
                SettleAward(SeatId(entry.row.receiver), entry.detail.gifts, None)
            )
            await self.transaction.record(campaign, REACT)
            await self.transaction.store.delete(entry.row)


def _given_by(giver: SeatId, reactions: ReactionSet) -> ReactionSet:
    return tuple(each for each in reactions if each.giver == giver)


def _marked(
    before: tuple[Reacted, ...], message_id: int, reactions: ReactionSet, state: State, receiver: SeatId
) -> tuple[Reacted, ...]:
    """Return a giver's reactions with this message's updated. Each keeps its place and its original meaning."""
    standing = {(message_id, each.emoji, each.burst): each.cleared for each in reactions}
    kept = [
        each._replace(cleared=standing.pop(each[:3])) if each[:3] in standing else each
        for each in before
        if each.message_id != message_id or each[:3] in standing
    ]
    added = [
        Reacted(message_id, emoji, burst, mark, cleared)
        for (_, emoji, burst), cleared in standing.items()
        if (mark := read_mark(state, receiver, emoji))
    ]
    return (*kept, *added)
