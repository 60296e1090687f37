"""Counting reactions: one at a time as they come, or all that Discord shows on a post."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime

from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_service.core.caller import Place
from timaeus_service.core.unit_of_work import Transaction, UnitOfWork
from timaeus_service.games.atlantis.awards.conditions import Conditions
from timaeus_service.games.atlantis.awards.message_awards import MessageAwards, Post, Reaction, has_meaning
from timaeus_service.games.atlantis.awards.proxies import Lookup, attribute
from timaeus_service.games.atlantis.awards.reaction_set import ReactionSet, adding, clearing, removing
from timaeus_service.games.atlantis.awards.recounts import Shown, Survey

Change = Callable[[ReactionSet, ReactionSet, MessageAwards], tuple[ReactionSet, ReactionSet]]
"""A function from a post's standing reactions and its ignored ones to what they become."""


@dataclass(frozen=True)
class Recount:
    found_missed: bool = False
    lookup: Lookup | None = None


class Reactions:
    """Records changes to reactions.

    A method may return a PluralKit lookup, for the caller to make. If a change could not be saved when it was heard of,
    `made_at` says when that was.
    """

    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work

    async def add(
        self,
        place: Place,
        post: Post,
        reaction: Reaction,
        fetch: Callable[[], Awaitable[Post]],
        made_at: datetime | None = None,
    ) -> Lookup | None:
        """Count a new reaction. `fetch` is called only if the post's author is in doubt, outside any transaction."""
        async with self._unit_of_work.reading() as transaction:
            on_message = await _awards_at(transaction, place, post, reaction.user_id)
        if on_message is None or not _could_count(on_message, reaction):
            return None
        post = post if on_message.is_known else await fetch()
        async with self._unit_of_work.writing() as transaction:
            on_message = await _awards_at(transaction, place, post, reaction.user_id)
            own = on_message and on_message.by_seat(reaction)
            if not (on_message and own and on_message.counts(own.giver, own.emoji)):
                return None
            if made_at or on_message.proxy:
                survey = await _survey_as_of(on_message, place, made_at)
                if not survey.trusts_addition(own):
                    return None
                own = own._replace(revision=survey.baseline if on_message.proxy else None)
            return await _save(on_message, adding(on_message.reactions, own))

    async def could_count(self, place: Place, message_id: int, reaction: Reaction) -> bool:
        async with self._unit_of_work.reading() as transaction:
            on_message = await _awards_at(transaction, place, Post(message_id), reaction.user_id)
            return on_message is not None and _could_count(on_message, reaction)

    async def remove(self, place: Place, message_id: int, reaction: Reaction, made_at: datetime | None = None) -> None:
        """Take a reaction off, even if its emoji has lost its meaning since it was added."""

        def removed(
            reactions: ReactionSet, ignored: ReactionSet, on_message: MessageAwards
        ) -> tuple[ReactionSet, ReactionSet]:
            if (own := on_message.by_seat(reaction)) is None:
                return reactions, ignored
            only_ignored = any(map(own.is_spelled_as, ignored)) and not any(map(own.is_spelled_as, reactions))
            return reactions if only_ignored else removing(reactions, own), removing(ignored, own)

        await self._change(place, message_id, removed, reaction.user_id, made_at)

    async def clear(self, place: Place, message_id: int, emoji: str | None) -> None:
        """Mark reactions as cleared by a moderator. Their awards stand, and no recount takes them for withdrawn."""

        def cleared(reactions: ReactionSet, ignored: ReactionSet, _: MessageAwards) -> tuple[ReactionSet, ReactionSet]:
            return clearing(reactions, emoji), tuple(each for each in clearing(ignored, emoji) if not each.cleared)

        await self._change(place, message_id, cleared)

    async def survey(self, place: Place, post: Post) -> Survey | None:
        async with self._unit_of_work.reading() as transaction:
            return await _survey_at(transaction, place, post)

    async def recount(self, place: Place, post: Post, shown: Shown) -> Recount:
        async with self._unit_of_work.writing() as transaction:
            if (survey := await _survey_at(transaction, place, post)) is None:
                return Recount()
            before, (reactions, ignored) = survey.on_message.reactions, survey.recounted(shown)
            await survey.on_message.ignore(ignored)
            missed = {each.spelling for each in reactions} != {each.spelling for each in before}
            return Recount(missed, await _save(survey.on_message, reactions))

    async def _change(
        self, place: Place, message_id: int, change: Change, user_id: int | None = None, made_at: datetime | None = None
    ) -> None:
        """Apply a change, after a read shows that it matters. Most reactions are no awards, and need no write."""
        async with self._unit_of_work.reading() as transaction:
            if (on_message := await _awards_at(transaction, place, Post(message_id))) is None:
                return
            before = on_message.reactions, await on_message.ignored()
            if change(*before, on_message) == before:
                return
            if made_at and (survey := await _survey_as_of(on_message, place, made_at)).baseline < survey.heard_since:
                return
        async with self._unit_of_work.writing() as transaction:
            if on_message := await _awards_at(transaction, place, Post(message_id), user_id):
                reactions, ignored = change(on_message.reactions, await on_message.ignored(), on_message)
                await on_message.ignore(ignored)
                await _save(on_message, reactions)


def _could_count(on_message: MessageAwards, reaction: Reaction) -> bool:
    return on_message.campaign.viewer is not None and has_meaning(on_message.campaign, reaction.emoji)


async def _save(on_message: MessageAwards, reactions: ReactionSet) -> Lookup | None:
    if reactions == on_message.reactions:
        return None
    awards = on_message.transaction.store.awards
    is_new = bool(on_message.proxy) and not await awards.proxy(on_message.campaign.row.id, on_message.post.message_id)
    await on_message.write(reactions)
    return await attribute(on_message, is_new=is_new)


async def _awards_at(
    transaction: Transaction, place: Place, post: Post, user_id: int | None = None
) -> MessageAwards | None:
    """Return the awards on a post, or None if the post is not in a running game of Atlantis."""
    binding = await transaction.binding_at(place)
    if binding is None or not binding.live:
        return None
    campaign = await transaction.load(binding.campaign_id, user_id)
    if campaign.game is not ATLANTIS:
        return None
    return await MessageAwards.open(transaction, campaign, place.channel_id, post)


async def _bound_channel(on_message: MessageAwards, place: Place) -> int:
    return place.channel_id if place.channel_id in await on_message.campaign.channels() else place.parent_id or 0


async def _survey_at(transaction: Transaction, place: Place, post: Post) -> Survey | None:
    if (on_message := await _awards_at(transaction, place, post)) is None:
        return None
    bound = await _bound_channel(on_message, place)
    # While a thread had a campaign of its own, its reactions were not for the campaign of the channel above it.
    was_anothers = bound != place.channel_id and await transaction.store.campaigns.bound_to(place.channel_id)
    return await Survey.of(on_message, bound, baseline=0 if was_anothers else None)


async def _survey_as_of(on_message: MessageAwards, place: Place, made_at: datetime | None) -> Survey:
    """Return the survey for one change that was made at `made_at`, or just now if that is None."""
    conditions = await Conditions.of(on_message.campaign)
    revision = await conditions.revision_at(made_at) if made_at else conditions.revision
    return await Survey.of(on_message, await _bound_channel(on_message, place), revision)
