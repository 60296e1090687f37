"""Reading recent posts: for the reactions that the bot missed, and for those that were there before they counted."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime

import discord

from timaeus_cogs.commands.listeners.channel_scan import Faults
from timaeus_cogs.games.atlantis.awards.authors import Authors
from timaeus_cogs.games.atlantis.awards.counting import Counting
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_service.core.caller import Place
from timaeus_service.games.atlantis.awards.rescans import AwardGround, Rescans


@dataclass
class ReactionReader:
    service: Rescans
    counting: Counting
    authors: Authors
    games: Collection[str] | None = (ATLANTIS.key,)

    async def get_ready(self) -> None:
        await self.counting.save_unsaved()
        await self.authors.keep_asking()

    async def begin(self, campaign_id: int, absent_since: datetime | None) -> "_Reading | None":
        ground = await self.service.ground(campaign_id, absent_since)
        return _Reading(self, campaign_id, ground) if ground else None


@dataclass
class _Reading:
    reader: ReactionReader
    campaign_id: int
    ground: AwardGround
    new_since: None = None
    read_from: dict[int, datetime] = field(default_factory=dict)
    """For each channel that had no fault, the moment since which all its posts have been read."""

    async def read(
        self, place: Place, messages: Sequence[discord.Message], read_from: datetime, faults: Faults
    ) -> None:
        ground, unread = self.ground, faults.unread
        for message in messages:
            others = (each for each in message.reactions if each.count > each.me)
            if message.id in ground.reacted_to or any(ground.has_meaning(str(each.emoji)) for each in others):
                with faults.contained():
                    await self.reader.counting.check(place, message, after_absence=ground.after_absence)
        if faults.unread == unread:
            self.read_from[place.channel_id] = read_from

    async def finish(self, faults: Faults) -> None:
        if revision := self.ground.owed_baseline:
            await self.reader.service.baseline_taken(
                self.campaign_id, revision, self.read_from, is_whole=not faults.any
            )
