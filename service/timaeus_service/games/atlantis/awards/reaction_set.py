"""The reactions that stand on one message, and how each piece of news from Discord changes them."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.emojis import identity


class SeatReaction(NamedTuple):
    """One reaction by a seat. A giver can hold several spellings of one emoji, or a super reaction too."""

    giver: SeatId
    emoji: str
    burst: bool
    cleared: bool = False
    """Whether the reaction stands though it is gone: a moderator took it off, or its removal did not count."""
    revision: int | None = None
    """On a proxied post, the revision of the conditions under which the reaction was made."""

    @property
    def spelling(self) -> tuple[SeatId, str, bool]:
        return self.giver, self.emoji, self.burst

    def is_spelled_as(self, other: "SeatReaction") -> bool:
        return self.spelling == other.spelling

    def is_like(self, other: "SeatReaction") -> bool:
        return (self.giver, identity(self.emoji), self.burst) == (other.giver, identity(other.emoji), other.burst)


ReactionSet = tuple[SeatReaction, ...]
"""A message's reactions, in the order in which they were added."""


def adding(reactions: ReactionSet, new: SeatReaction) -> ReactionSet:
    if any(each.is_spelled_as(new) for each in reactions):
        return tuple(new if each.is_spelled_as(new) else each for each in reactions)
    return (*reactions, new)


def removing(reactions: ReactionSet, gone: SeatReaction) -> ReactionSet:
    """Return the reactions without this exact one if it is there, and otherwise without another spelling of it."""
    found = [each for each in reactions if each.is_spelled_as(gone)] or [
        each for each in reactions if each.is_like(gone)
    ]
    return tuple(each for each in reactions if each not in found[:1])


def clearing(reactions: ReactionSet, emoji: str | None) -> ReactionSet:
    """Mark the reactions that a moderator has taken off: those with one emoji, or all of them."""
    return tuple(
        each._replace(cleared=True) if emoji is None or identity(emoji) == identity(each.emoji) else each
        for each in reactions
    )


def recounting(
    reactions: ReactionSet,
    shown: Iterable[SeatReaction],
    closed: Collection[SeatId],
    *,
    may_be_withdrawn: Callable[[SeatReaction], bool],
    invitation_gone: bool,
) -> tuple[ReactionSet, ReactionSet]:
    """Return the reactions that still stand, and the new ones.

    Those of `closed` givers are left as they are. Discord does not say who took a reaction off. If the bot's own went
    too, or all of several givers', a moderator did.
    """
    known = [each for each in reactions if each.giver not in closed]
    new = [each for each in shown if each.giver not in closed]
    still: set[SeatReaction] = set()
    for matches in (SeatReaction.is_spelled_as, SeatReaction.is_like):
        for reaction in known:
            if reaction not in still and (match := next((each for each in new if matches(reaction, each)), None)):
                still.add(reaction)
                new.remove(match)
    lost = {each for each in known if each not in still and not each.cleared}
    emptied = {each.giver for each in lost} - {each.giver for each in still}
    cleared = invitation_gone or len(emptied) > 1
    kept = (
        each._replace(cleared=each not in still) if each in known else each
        for each in reactions
        if cleared or each not in lost or not may_be_withdrawn(each)
    )
    return tuple(kept), tuple(new)
