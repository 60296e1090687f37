"""Awards by menu and by command, and the account of those on a post."""

from dataclasses import dataclass

from timaeus_rules.atlantis.commands.awards import GiveDice
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import State
from timaeus_rules.atlantis.views import PoolView, View, pool_view
from timaeus_rules.core.seats import SeatId, present
from timaeus_rules.parsing.text import quote
from timaeus_rules.refusal import Refusal
from timaeus_service.core.caller import Caller, Person
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.unit_of_work import UnitOfWork
from timaeus_service.core.view import CampaignView, view_of
from timaeus_service.games.atlantis.awards.ledger import LedgerEntry
from timaeus_service.games.atlantis.awards.message_awards import MessageAwards, Post
from timaeus_service.games.atlantis.awards.proxies import Proxies, owner_by_name
from timaeus_service.games.atlantis.awards.reactions import Reactions
from timaeus_service.games.atlantis.awards.rescans import Rescans


@dataclass(frozen=True)
class AwardOnPost:
    giver: SeatId
    receiver: SeatId
    """The seat that got the dice. It is not the post's author if a correction could not move the award."""
    dice: int
    pool: PoolView
    final: bool
    in_words: bool


@dataclass(frozen=True)
class Account:
    campaign: CampaignView[View]
    receiver: SeatId
    lines: tuple[AwardOnPost, ...]
    by_name: str | None
    """The webhook's name, if that is what tells whose post it is."""
    too_early: tuple[tuple[SeatId, str], ...]
    """The giver and the emoji of each reaction that is ignored, since it may be from before it could count."""


class Unclaimed(Refusal):
    """A webhook's post has a name that belongs to no seat. A GM can assign the name."""

    def __init__(self, message: str, seen: CampaignView[View]) -> None:
        super().__init__(message)
        self.campaign = seen


class NotLookedUp(Exception):
    """Only PluralKit can say who wrote the post, and it has not been asked yet."""

    def __init__(self, seen: CampaignView[View]) -> None:
        super().__init__()
        self.campaign = seen


class Awards:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work
        self.reactions = Reactions(unit_of_work)
        self.rescans = Rescans(unit_of_work)
        self.proxies = Proxies(unit_of_work)

    async def give(self, caller: Caller, to: Person | Post, dice: int, motivation: str | None) -> CampaignView[View]:
        """Award dice to a person or a post. An award on a post replaces whatever the giver had on it."""
        async with self._unit_of_work.writing() as transaction:
            campaign: LoadedCampaign[State] = await transaction.open(caller, ATLANTIS)
            if isinstance(to, Person):
                entry = LedgerEntry.new(campaign, f"request:{caller.id}", campaign.seated(to).id, None)
            else:
                on_message = await MessageAwards.open(transaction, campaign, caller.place.channel_id, to)
                entry = await LedgerEntry.open(
                    campaign, on_message.contribution, await _seated_author(on_message), on_message.link
                )
            if entry.final:
                raise Refusal(f"Your award on that post was made in year {entry.row.year}, and is final. Use /award.")
            entry.detail = entry.detail.but(in_words=dice > 0)
            entry.settle(GiveDice(SeatId(entry.row.receiver), dice, motivation, entry.detail.gifts))
            await transaction.record(campaign, "GiveDice", caller.id)
            return await view_of(campaign)

    async def account(self, caller: Caller, post: Post, *, may_look_up: bool = False) -> Account:
        """Return the awards on a post, in a read transaction.

        If the post can have none, the refusal says why. With `may_look_up`, a post that PluralKit could be asked about
        raises `NotLookedUp` in place of a refusal.
        """
        async with self._unit_of_work.reading() as transaction:
            campaign: LoadedCampaign[State] = await transaction.find(caller, ATLANTIS)
            on_message = await MessageAwards.open(transaction, campaign, caller.place.channel_id, post)
            if on_message.proxy and on_message.receiver is None and not campaign.table.archived:
                if may_look_up and on_message.proxy.pluralkit and on_message.proxy.key is None:
                    raise NotLookedUp(await view_of(campaign))
                on_message.receiver = await owner_by_name(campaign, on_message.proxy)
            receiver = await _seated_author(on_message)
            lines = tuple(
                AwardOnPost(
                    giver,
                    SeatId(entry.row.receiver),
                    gift.dice,
                    pool_view(campaign.state, gift.pool),
                    entry.final,
                    entry.detail.in_words,
                )
                for giver, entry in on_message.entries.items()
                for gift in entry.detail.gifts
            )
            by_name = on_message.proxy.name if on_message.proxy and on_message.proxy.key is not None else None
            ignored = (each for each in await on_message.ignored() if not any(map(each.is_like, on_message.reactions)))
            too_early = tuple(dict.fromkeys((each.giver, each.emoji) for each in ignored))
            return Account(await view_of(campaign), receiver, lines, by_name, too_early)


async def _seated_author(on_message: MessageAwards) -> SeatId:
    campaign, receiver, proxy = on_message.campaign, on_message.receiver, on_message.proxy
    if receiver is not None:
        if receiver not in present(campaign.seats):
            raise Refusal("That post's author has left the table, and only seated players get dice.")
        return receiver
    if proxy is None:
        if on_message.post.author is None:
            raise Refusal("That post is a bot's or a webhook's, and no player's, so it earns no dice. Use /award.")
        return campaign.seated(on_message.post.author).id
    if campaign.table.archived:
        raise Refusal(f"{campaign.table.name} is archived, and nobody was credited with that post.")
    held = "Reactions on it are held, and count once that is known."
    if proxy.key is not None:
        alias = await campaign.store.awards.alias(campaign.row.id, proxy.key)
        if alias and alias.answered and alias.seat is None:
            why = f"The GM has said that {quote(proxy.name)} is nobody's, so that post earns no dice. Use /award."
        else:
            why = f"It is for the GM to say who posts as {quote(proxy.name)}. {held}"
        raise Unclaimed(why, await view_of(campaign))
    if proxy.retry_at:
        raise Refusal(f"PluralKit has not yet told me who wrote that post, and I will keep asking. {held}")
    raise Refusal(f"That post's author has no seat in {campaign.table.name}. They can use /campaign join.")
