"""Comparing the reactions that Discord shows on a post with those on record."""

from dataclasses import dataclass
from typing import Self

from timaeus_rules.core.seats import SeatId, present
from timaeus_rules.parsing.emojis import identity
from timaeus_service.games.atlantis.awards.conditions import Conditions
from timaeus_service.games.atlantis.awards.message_awards import MessageAwards, Reaction
from timaeus_service.games.atlantis.awards.reaction_set import ReactionSet, SeatReaction, recounting


@dataclass(frozen=True)
class Shown:
    """What Discord shows on a post."""

    reactions: tuple[Reaction, ...]
    invited: bool
    """Whether one of the bot's own reactions is on the post."""


@dataclass(frozen=True)
class Survey:
    """What is on record for a post, and which changes to its reactions would have counted when they were made."""

    on_message: MessageAwards
    ignored: ReactionSet
    conditions: Conditions
    heard_since: int
    baseline: int
    """The latest revision of the conditions that is known to be older than any unrecorded change."""

    @classmethod
    async def of(cls, on_message: MessageAwards, bound_channel_id: int, baseline: int | None = None) -> Self:
        conditions = await Conditions.of(on_message.campaign)
        if baseline is None:
            baseline = await conditions.baseline_of(on_message.channel_id, on_message.post.message_id)
        return cls(
            on_message, await on_message.ignored(), conditions, conditions.heard_since(bound_channel_id), baseline
        )

    @property
    def _givers(self) -> set[SeatId]:
        """The seats whose awards on the post a recount may change."""
        return self.on_message.campaign.seats.keys() - self.on_message.closed

    def wants(self, emoji: str) -> bool:
        """Say whether it could matter who has reacted with this emoji."""
        on_message, givers = self.on_message, self._givers
        known = any(each.giver in givers and identity(each.emoji) == identity(emoji) for each in on_message.reactions)
        return known or any(on_message.counts(giver, emoji) for giver in givers)

    def lacks_baseline(self, emojis: list[str]) -> bool:
        """Say whether a post with these emoji may have gained or lost a reaction before such a change counted."""
        on_message, givers = self.on_message, self._givers
        possible = [
            SeatReaction(giver, emoji, False) for giver in givers for emoji in emojis if on_message.counts(giver, emoji)
        ]
        if on_message.proxy:  # Its author may be corrected, so any seat's new emoji matters.
            return self.baseline < self.conditions.revision
        lost = (each for each in on_message.reactions if each.giver in givers)
        return not (all(map(self.trusts_addition, possible)) and all(map(self._trusts_removal, lost)))

    def trusts_addition(self, reaction: SeatReaction) -> bool:
        """Say whether a reaction counted when it was made: on a proxied post, for anyone, until its author is known."""
        on_message = self.on_message
        giver, has_award = reaction.giver, reaction.giver in on_message.entries
        return self.heard_since <= self.baseline and any(
            self.conditions.counted_since(giver, receiver, reaction.emoji, has_award=has_award) <= self.baseline
            for receiver in (present(on_message.campaign.seats) if on_message.proxy else [on_message.receiver])
        )

    def _trusts_removal(self, reaction: SeatReaction) -> bool:
        on_message = self.on_message
        receiver = on_message.receiver if on_message.receiver in present(on_message.campaign.seats) else None
        has_award = reaction.giver in on_message.entries
        since = self.conditions.counted_since(reaction.giver, receiver, None, has_award=has_award)
        return max(self.heard_since, since) <= self.baseline

    def recounted(self, shown: Shown) -> tuple[ReactionSet, ReactionSet]:
        """Return the reactions that stand, and those that are to be ignored for as long as they stay on the post."""
        on_message, known = self.on_message, self.on_message.reactions
        relevant = (
            each
            for each in filter(None, map(on_message.by_seat, shown.reactions))
            if on_message.counts(each.giver, each.emoji) or any(map(each.is_like, known))
        )
        kept, new = recounting(
            known,
            relevant,
            on_message.closed,
            may_be_withdrawn=self._trusts_removal,
            invitation_gone=on_message.by_the_bot and not shown.invited,
        )
        ignored = tuple(each for each in new if any(map(each.is_like, self.ignored)) or not self.trusts_addition(each))
        heard = self.baseline if on_message.proxy else None
        return (*kept, *(each._replace(revision=heard) for each in new if each not in ignored)), ignored

    def differs_from(self, shown: Shown) -> bool:
        reactions, ignored = self.recounted(shown)
        return reactions != self.on_message.reactions or set(ignored) != set(self.ignored)
