"""The ledger: one row for what one giver has on one contribution."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from timaeus_rules.atlantis.commands.awards import GiveDice, SettleAward
from timaeus_rules.atlantis.dice.awards import Mark, given
from timaeus_rules.atlantis.events import AwardSettled, BestLoved, Gift, YearClosed
from timaeus_rules.atlantis.state import State
from timaeus_rules.core.events import Event
from timaeus_rules.core.models import Value
from timaeus_rules.core.seats import TABLE, SeatId
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.state.scenes import SceneOpened
from timaeus_storage.tables import AwardRow

_MOST_LOVED = 3


class Reacted(NamedTuple):
    """One reaction that stands on a post. A giver can hold several spellings of one emoji, or a super reaction too."""

    message_id: int
    emoji: str
    burst: bool
    mark: Mark
    cleared: bool = False


class Detail(Value):
    reactions: tuple[Reacted, ...] = ()
    gifts: tuple[Gift, ...] = ()
    in_words: bool = False
    """Whether the award was given by a command or the menu. Reactions do not change such an award."""


@dataclass
class LedgerEntry:
    """One award, whether or not it has a row yet."""

    campaign: LoadedCampaign[State]
    row: AwardRow
    detail: Detail

    @classmethod
    async def open(cls, campaign: LoadedCampaign[State], contribution: str, receiver: SeatId, link: str | None) -> Self:
        row = await campaign.store.awards.get(campaign.row.id, contribution, campaign.actor.id)
        return cls.of(campaign, row) if row else cls.new(campaign, contribution, receiver, link)

    @classmethod
    def new(cls, campaign: LoadedCampaign[State], contribution: str, receiver: SeatId, link: str | None) -> Self:
        row = AwardRow(
            campaign_id=campaign.row.id,
            contribution=contribution,
            giver=campaign.actor.id,
            receiver=receiver,
            year=campaign.year,
            dice=0,
            link=link,
            detail=Detail().model_dump_json(),
            given_at=campaign.now,
        )
        return cls.of(campaign, row)

    @classmethod
    def of(cls, campaign: LoadedCampaign[State], row: AwardRow) -> Self:
        return cls(campaign, row, Detail.model_validate_json(row.detail))

    @property
    def final(self) -> bool:
        return self.row.dice > 0 and self.row.year < self.campaign.year

    def settle(self, command: SettleAward | GiveDice) -> None:
        """Apply a change to the award through the rules, and save the dice that they gave."""
        ahead = self.row.dice > 0 and self.row.year > self.campaign.year
        events = self.campaign.play(replace(command, ahead=ahead), self.campaign.actor)
        gifts = next(event.gifts for event in events if isinstance(event, AwardSettled))
        self.detail = self.detail.but(gifts=gifts)
        self.row.year, self.row.dice = self.row.year if ahead else self.campaign.year, given(gifts)
        self.save()

    def save(self) -> None:
        self.row.detail = self.detail.model_dump_json()
        self.campaign.store.add(self.row)


async def add_praise(campaign: LoadedCampaign[Any], event: Event) -> Event:
    """Give a year's summary its awards. The best-loved post has the most dice, then the most givers."""
    if not isinstance(event, YearClosed):
        return event
    awarded: Counter[SeatId] = Counter()
    posts: dict[str, list[AwardRow]] = defaultdict(list)
    for award in await campaign.store.awards.matching(campaign.row.id, year=event.year):
        awarded[SeatId(award.receiver)] += award.dice
        if award.dice and award.link:
            posts[award.contribution].append(award)
    loved = (
        BestLoved(
            author=SeatId(awards[0].receiver),
            dice=sum(award.dice for award in awards),
            givers=len(awards),
            contribution=awards[0].contribution,
            link=awards[0].link or "",
        )
        for awards in posts.values()
    )
    ranked = sorted(loved, key=lambda post: (-post.dice, -post.givers))
    best = await _first_in_the_open(campaign, ranked)
    return event.but(
        best_loved=next(iter(best), None), also_loved=tuple(best[1:]), awarded=tuple((+awarded).most_common())
    )


async def _first_in_the_open(campaign: LoadedCampaign[Any], posts: list[BestLoved]) -> list[BestLoved]:
    """Return the first few posts that are neither in a private scene's thread, nor on record as a secret."""
    store, campaign_id, found = campaign.store, campaign.row.id, list[BestLoved]()
    scenes = await store.history.of_kind(campaign_id, SceneOpened.kind) if posts else ()
    threads = [
        f"/{opening.channel_id}/"
        for scene in scenes
        if scene.audience != TABLE
        for opening in await store.posts.showing(campaign_id, scene.topic or "")
    ]
    for post in posts:
        if len(found) < _MOST_LOVED and not any(thread in post.link for thread in threads):
            records = await store.erasures.versions(campaign_id, post.contribution)
            if not records or any(each.audience == TABLE for each in records):
                found.append(post)
    return found
