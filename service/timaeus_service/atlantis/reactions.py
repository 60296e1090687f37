"""Counting reactions: one at a time as they come, or all that Discord shows on a post."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import State
from timaeus_rules.emojis import identity
from timaeus_service.atlantis.ledger import Entry
from timaeus_service.atlantis.proxies import Lookup, attribute
from timaeus_service.atlantis.signs import Sign, Signs, adding, clearing, recounting, removing
from timaeus_service.atlantis.tally import Post, Tally, has_meaning
from timaeus_service.books import Books, Visit
from timaeus_service.calls import Place
from timaeus_service.sitting import Sitting

WINDOW = timedelta(days=14)
"""How long before an absence a post may have been made, and still be recounted after it."""


@dataclass(frozen=True)
class Reaction:
    user_id: int
    emoji: str
    burst: bool


@dataclass(frozen=True)
class Shown:
    """What Discord shows on a post."""

    reactions: tuple[Reaction, ...]
    invited: bool
    """Whether one of the bot's own is there."""


@dataclass(frozen=True)
class Survey:
    """The books' side of a recount, for reading only."""

    _tally: Tally

    def wants(self, emoji: str) -> bool:
        """Whether it could matter who has reacted with this."""
        tally = self._tally
        givers = tally.sitting.seats.keys() - tally.closed
        known = any(each.giver in givers and identity(each.emoji) == identity(emoji) for each in tally.signs)
        return known or any(tally.counts(giver, emoji) for giver in givers)

    def differs_from(self, shown: Shown) -> bool:
        return _recounted(self._tally, shown) != self._tally.signs


@dataclass(frozen=True)
class Ground:
    """What a rescan of one campaign covers."""

    guild_id: int
    channel_ids: frozenset[int]
    oldest: datetime
    reacted_to: frozenset[int]
    """The messages that have reactions to lose."""
    has_meaning: Callable[[str], bool]


class Reactions:
    """Whatever changes a post's reactions may give a lookup, for the caller to make."""

    def __init__(self, books: Books) -> None:
        self._books = books

    async def add(
        self, place: Place, post: Post, reaction: Reaction, fetch: Callable[[], Awaitable[Post]]
    ) -> Lookup | None:
        """`fetch` is called only if the post's author is in doubt, and outside any transaction."""
        async with self._books.reading() as visit:
            tally = await _tally_at(visit, place, post, reaction.user_id)
        if tally is None or tally.sitting.viewer is None or not has_meaning(tally.sitting, reaction.emoji):
            return None

        def added(tally: Tally) -> Signs:
            sign = _sign(tally, reaction)
            return adding(tally.signs, sign) if sign and tally.counts(sign.giver, sign.emoji) else tally.signs

        return await self._write(place, post if tally.is_known else await fetch(), added, reaction.user_id)

    async def remove(self, place: Place, message_id: int, reaction: Reaction) -> None:
        """An emoji that has lost its meaning since it was added can still be taken off."""

        def removed(tally: Tally) -> Signs:
            sign = _sign(tally, reaction)
            return removing(tally.signs, sign) if sign else tally.signs

        await self._write_if_needed(place, Post(message_id), removed, reaction.user_id)

    async def clear(self, place: Place, message_id: int, emoji: str | None) -> None:
        """Awards stand, and are marked so that no recount takes them for withdrawn."""
        await self._write_if_needed(place, Post(message_id), lambda tally: clearing(tally.signs, emoji))

    async def survey(self, place: Place, post: Post) -> Survey | None:
        async with self._books.reading() as visit:
            tally = await _tally_at(visit, place, post)
            return Survey(tally) if tally else None

    async def recount(self, place: Place, post: Post, shown: Shown) -> Lookup | None:
        return await self._write(place, post, lambda tally: _recounted(tally, shown))

    async def campaigns(self) -> list[int]:
        """The nearest deadline first."""
        async with self._books.reading() as visit:
            return list(await visit.store.awards.running(ATLANTIS.key))

    async def owe_rescans(self, since: datetime) -> datetime:
        """Gives the start of the earliest absence that has not been made up for, as when a restart cut that short."""
        async with self._books.writing() as visit:
            pulses = await visit.store.deadlines.pulses()
            since = min(filter(None, (since, *(pulse.unread_since for pulse in pulses))))
            for pulse in pulses:
                pulse.unread_since = since
            return since

    async def rescans_done(self) -> None:
        async with self._books.writing() as visit:
            for pulse in await visit.store.deadlines.pulses():
                pulse.unread_since = None

    async def ground(self, campaign_id: int, absent_since: datetime) -> Ground | None:
        async with self._books.reading() as visit:
            awards = visit.store.awards
            if not await awards.is_running(campaign_id):
                return None
            sitting: Sitting[State] = await visit.load(campaign_id)
            oldest = max(absent_since - WINDOW, sitting.row.created_at.replace(microsecond=0))
            entries = [Entry.of(sitting, row) for row in await awards.matching(campaign_id, year=sitting.year)]
            reacted_to = {each.message_id for entry in entries for each in entry.detail.reactions}
            return Ground(
                guild_id=sitting.row.guild_id,
                channel_ids=frozenset(await sitting.channels()),
                oldest=oldest,
                reacted_to=frozenset({*reacted_to, *await awards.proxies_seen(campaign_id, oldest)}),
                has_meaning=lambda emoji: has_meaning(sitting, emoji),
            )

    async def _write_if_needed(
        self, place: Place, post: Post, change: Callable[[Tally], Signs], user_id: int | None = None
    ) -> None:
        """Most reactions in a server are no awards, and need not queue for the writer."""
        async with self._books.reading() as visit:
            tally = await _tally_at(visit, place, post)
        if tally and change(tally) != tally.signs:
            await self._write(place, post, change, user_id)

    async def _write(
        self, place: Place, post: Post, change: Callable[[Tally], Signs], user_id: int | None = None
    ) -> Lookup | None:
        async with self._books.writing() as visit:
            tally = await _tally_at(visit, place, post, user_id)
            if tally is None or (signs := change(tally)) == tally.signs:
                return None
            is_new = bool(tally.proxy) and not await visit.store.awards.proxy(tally.sitting.row.id, post.message_id)
            await tally.write(signs)
            return await attribute(tally, is_new=is_new)


async def _tally_at(visit: Visit, place: Place, post: Post, user_id: int | None = None) -> Tally | None:
    """None unless the post is in a running game of Atlantis."""
    binding = await visit.binding_at(place)
    if binding is None or not binding.live:
        return None
    sitting = await visit.load(binding.campaign_id, user_id)
    return await Tally.open(visit, sitting, place.channel_id, post) if sitting.game is ATLANTIS else None


def _sign(tally: Tally, reaction: Reaction) -> Sign | None:
    seat = tally.sitting.seat_of(reaction.user_id)
    return Sign(seat.id, reaction.emoji, reaction.burst) if seat else None


def _recounted(tally: Tally, shown: Shown) -> Signs:
    known = tally.signs
    signs = (
        sign
        for reaction in shown.reactions
        if (sign := _sign(tally, reaction)) and (tally.counts(sign.giver, sign.emoji) or any(map(sign.is_like, known)))
    )
    return recounting(known, signs, tally.closed, invitation_gone=tally.by_the_bot and not shown.invited)
