"""Starting, pausing and archiving a campaign, and its settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from timaeus_rules.core.events import Venue
from timaeus_rules.core.game import Command, require_gm
from timaeus_rules.core.schedule import Posting
from timaeus_rules.parsing.names import find_name
from timaeus_rules.refusal import Refusal
from timaeus_service.core.caller import Caller
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.events import CampaignSetUp, SettingChanged, StatusChanged
from timaeus_service.core.table_command import TableCommand
from timaeus_service.deadlines import waits
from timaeus_service.table.channels import check_free, is_taken


@dataclass(frozen=True)
class Start(TableCommand):
    careful: bool = False
    """Whether to ask first if no player has joined."""

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        if self.careful and all(seat.gm for seat in campaign.seats.values() if seat.present):
            campaign.warnings.append("No player has joined yet, so play and its deadlines would begin without them.")
        campaign.play(campaign.game.start, campaign.actor)


@dataclass(frozen=True)
class Pause(TableCommand):
    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        if campaign.table.paused:
            raise Refusal("The campaign is paused already. Carry on with /campaign resume.")
        campaign.table.paused = True
        waits.stop(campaign)
        campaign.tell(StatusChanged(change="paused", by=campaign.actor.id))


@dataclass(frozen=True)
class Resume(TableCommand):
    """Resume play. An archived campaign reopens if its play channel is free, and loses any channel that is not."""

    gm_only = False
    even_archived = True

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        if campaign.table.archived or not (campaign.viewer and campaign.viewer.stands_in):
            require_gm(campaign.viewer, campaign.seats)
        if not campaign.table.paused:
            raise Refusal("The campaign is not paused, so there is nothing to resume.")
        if campaign.table.pause_asked:
            campaign.table.pause_asked = False
            campaign.warnings.append(
                "Someone asked for this pause. Resume once everyone has had time to see it, and to rule out a subject."
            )
        if campaign.table.archived:
            campaign.table.story_since = campaign.now
            for binding in await campaign.bindings():
                if binding.venue != Venue.PLAY and await is_taken(campaign, binding.channel_id):
                    await campaign.store.delete(binding)
                else:
                    await check_free(campaign, binding.channel_id)
                    binding.live = True
        campaign.table.paused = campaign.table.archived = campaign.table.awaits_a_gm = False
        campaign.table.chairs[campaign.actor.id].away = False
        waits.restart(campaign)
        due_at = campaign.deadline.due_at if campaign.deadline else None
        campaign.tell(StatusChanged(change="resumed", by=campaign.actor.id, due_at=due_at))
        campaign.play(campaign.game.on_table_change, None)


@dataclass(frozen=True)
class Archive(TableCommand):
    """Stop the clock and free the channels for another campaign. Everything is kept."""

    even_sealed = True

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        await archive(campaign)
        campaign.tell(StatusChanged(change="archived", by=campaign.actor.id))


async def archive(campaign: LoadedCampaign[Any]) -> None:
    campaign.table.paused = campaign.table.archived = True
    waits.stop(campaign)
    for binding in await campaign.bindings():
        binding.live = False


def _begin_keeping_posts(campaign: LoadedCampaign[Any], *, anew: bool) -> None:
    if not campaign.can_read_posts:
        raise Refusal(
            "Discord does not let me read posts. The bot's host can turn on the Message Content intent. "
            "Until then, keep a post from its menu, with Apps > Keep in the chronicle."
        )
    if anew:
        campaign.table.story_since = campaign.now


@dataclass(frozen=True)
class Configure(TableCommand):
    name: str
    value: str

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        table, game = campaign.table, campaign.game
        own = [setting.name for setting in table.settings.listed()]
        names = own + [setting.name for setting in game.settings(campaign.state).listed()]
        typed = "-".join(self.name.replace("_", " ").split())
        name = find_name(typed, names, "There is no setting")
        if name in own:
            before, table.settings = table.settings, table.settings.changed(name, self.value)
            if name == "story" and table.settings.story == "posts":
                _begin_keeping_posts(campaign, anew=before.story != "posts")
        else:
            campaign.play(game.configure(name, self.value), campaign.actor)
        listed = table.settings.listed() + game.settings(campaign.state).listed()
        value = next(setting.value for setting in listed if setting.name == name)
        campaign.tell(SettingChanged(name=name, value=value, by=campaign.actor.id))
        waits.warn_if_over(campaign)


@dataclass(frozen=True)
class SetUpCampaign(TableCommand):
    """Plan the campaign's length, and change the game's settings and its start to suit it, with one post for all."""

    months: int | None
    posting: Posting
    timezone: str
    settings: Mapping[str, str]
    start: tuple[str, Command[Any]] | None = None

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        table, actor, changes = campaign.table, campaign.actor, dict(self.settings)
        wish = table.settings.changed("timezone", self.timezone).changed("months", str(self.months or "off"))
        before, table.settings = table.settings, wish.but(posting=self.posting)
        for name, value in self.settings.items():
            campaign.play(campaign.game.configure(name, value), actor)
        if self.start:
            changes["start"], command = self.start
            campaign.play(command, actor)
        told = CampaignSetUp(
            by=actor.id,
            months=wish.months,
            posting=self.posting,
            timezone=wish.timezone,
            settings=tuple(changes.items()),
        )
        campaign.tell(told.but(hushed=not changes and table.settings == before))
