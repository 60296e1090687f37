"""Awards by reaction, by menu and by command, and the account of those on a post."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from timaeus_rules.atlantis.awards import read_mark, wish
from timaeus_rules.atlantis.commands.awards import GiveDice, SettleAward
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import State
from timaeus_rules.atlantis.views import PoolView, View, pool_view
from timaeus_rules.emojis import identity
from timaeus_rules.refusal import Refusal
from timaeus_rules.seats import SeatId, present
from timaeus_service.atlantis.ledger import Detail, Entry, Reacted
from timaeus_service.books import Books, Visit
from timaeus_service.calls import Call, Person, Place, message_link
from timaeus_service.sight import Sight, sight
from timaeus_service.sitting import Sitting


@dataclass(frozen=True)
class Reaction:
    place: Place
    message_id: int
    user_id: int
    emoji: str
    burst: bool
    added: bool


@dataclass(frozen=True)
class Post:
    """A message in the channel where a call was made."""

    message_id: int
    author: Person | None
    """None for a bot's or a webhook's."""


@dataclass(frozen=True)
class Line:
    giver: SeatId
    dice: int
    pool: PoolView
    final: bool
    in_words: bool


@dataclass(frozen=True)
class Account:
    sight: Sight[View]
    receiver: SeatId
    lines: tuple[Line, ...]


class Awards:
    def __init__(self, books: Books) -> None:
        self._books = books

    async def react(self, reaction: Reaction, find_author: Callable[[], Awaitable[int | None]]) -> None:
        """Count a reaction, if it is an award. `find_author` is called only if needed, outside any write."""
        async with self._books.reading() as visit:
            sitting = await _table_of(visit, reaction)
            if sitting is None or not _could_count(sitting, reaction.emoji, reaction.added):
                return
            contribution, receiver = await _contribution(sitting, reaction.message_id)
        if receiver is None and reaction.added:
            author = sitting.seat_of(await find_author())
            receiver = author.id if author else None
        if receiver is None or receiver == sitting.actor.id:
            return
        async with self._books.writing() as visit:
            sitting = await _table_of(visit, reaction)
            if sitting and receiver in present(sitting.seats):
                link = message_link(reaction.place.guild_id, reaction.place.channel_id, reaction.message_id)
                if _count(await Entry.open(sitting, contribution, receiver, link), reaction):
                    await visit.record(sitting, "React")

    async def give(self, call: Call, to: Person | Post, dice: int, motivation: str | None) -> Sight[View]:
        """For a post, this replaces whatever the giver had on it."""
        async with self._books.writing() as visit:
            sitting: Sitting[State] = await visit.open(call, ATLANTIS)
            if isinstance(to, Person):
                entry = await Entry.open(sitting, f"request:{call.id}", sitting.seated(to).id, None)
            else:
                link = message_link(call.place.guild_id, call.place.channel_id, to.message_id)
                entry = await Entry.open(sitting, *await _seated_author(sitting, to), link)
            if entry.final:
                raise Refusal(f"Your award on that post was made in year {entry.row.year}, and is final. Use /award.")
            entry.detail = entry.detail.but(in_words=dice > 0)
            entry.settle(GiveDice(SeatId(entry.row.receiver), dice, motivation, entry.detail.gifts))
            await visit.record(sitting, "GiveDice", call.id)
            return await sight(sitting)

    async def account(self, call: Call, post: Post) -> Account:
        """The awards on a post. Where there can be none, the refusal says why."""
        async with self._books.reading() as visit:
            sitting: Sitting[State] = await visit.find(call, ATLANTIS)
            contribution, receiver = await _seated_author(sitting, post)
            lines = []
            for row in await visit.store.awards.matching(sitting.row.id, contribution=contribution):
                entry = Entry(sitting, row, Detail.model_validate_json(row.detail))
                lines += [
                    Line(
                        SeatId(row.giver),
                        gift.dice,
                        pool_view(sitting.state, gift.pool),
                        entry.final,
                        entry.detail.in_words,
                    )
                    for gift in entry.detail.gifts
                ]
            return Account(await sight(sitting), receiver, tuple(lines))


async def _table_of(visit: Visit, reaction: Reaction) -> Sitting[State] | None:
    """The running game of Atlantis where the reaction was made, if its giver has a seat there."""
    binding = await visit.binding_at(reaction.place)
    if binding is None or not binding.live:
        return None
    sitting = await visit.load(binding.campaign_id, reaction.user_id)
    return sitting if sitting.game is ATLANTIS and sitting.viewer else None


def _could_count(sitting: Sitting[State], emoji: str, added: bool) -> bool:
    """An emoji that has lost its meaning since it was added can still be taken off."""
    return not added or any(read_mark(sitting.state, seat, emoji) for seat in present(sitting.seats))


async def _contribution(sitting: Sitting[State], message_id: int) -> tuple[str, SeatId | None]:
    """What a message is part of, and whose it is if the books can tell."""
    if post := await sitting.store.posts.behind(message_id):
        ours = post.campaign_id == sitting.row.id and post.seat is not None
        return post.contribution, SeatId(post.seat or 0) if ours else None
    contribution = f"message:{message_id}"
    awards = await sitting.store.awards.matching(sitting.row.id, contribution=contribution)
    return contribution, SeatId(awards[0].receiver) if awards else None


async def _seated_author(sitting: Sitting[State], post: Post) -> tuple[str, SeatId]:
    contribution, receiver = await _contribution(sitting, post.message_id)
    if receiver is None and post.author is None:
        raise Refusal("That post is a bot's or a webhook's, and no player's, so it earns no dice. Use /award.")
    if receiver is None and post.author:
        receiver = sitting.seated(post.author).id
    if receiver is None or receiver not in present(sitting.seats):
        raise Refusal("That post's author has left the table, and only seated players get dice.")
    return contribution, receiver


def _count(entry: Entry, reaction: Reaction) -> bool:
    """Apply one reaction to an award, and say whether that changed anything."""
    receiver = SeatId(entry.row.receiver)
    before = entry.detail.reactions
    after = _with(before, reaction, entry.sitting.state, receiver) if reaction.added else _without(before, reaction)
    if entry.final or after == before:
        return False
    entry.detail = entry.detail.but(reactions=after)
    if entry.detail.in_words:
        entry.save()
    else:
        entry.settle(SettleAward(receiver, entry.detail.gifts, wish([each.mark for each in after], receiver)))
    return True


def _with(standing: tuple[Reacted, ...], new: Reaction, state: State, receiver: SeatId) -> tuple[Reacted, ...]:
    mark = read_mark(state, receiver, new.emoji)
    if mark is None or any(each[:3] == (new.message_id, new.emoji, new.burst) for each in standing):
        return standing
    return (*standing, Reacted(new.message_id, new.emoji, new.burst, mark))


def _without(standing: tuple[Reacted, ...], gone: Reaction) -> tuple[Reacted, ...]:
    """Take off the very reaction if it is there, and otherwise another spelling of it."""
    alike = [
        each
        for each in standing
        if (each.message_id, identity(each.emoji), each.burst) == (gone.message_id, identity(gone.emoji), gone.burst)
    ]
    exact = [each for each in alike if each.emoji == gone.emoji]
    return tuple(each for each in standing if each not in (exact or alike)[:1])
