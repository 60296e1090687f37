"""The `/campaign` commands, which make, set up and run a campaign."""

import asyncio
from datetime import UTC, datetime
from typing import Literal

import discord
from discord import app_commands
from discord.ext.commands import GroupCog

from timaeus_cogs.commands.data import retention, transfers
from timaeus_cogs.commands.history.story_so_far import tell_story
from timaeus_cogs.commands.table import creating, departures, set_up, status
from timaeus_cogs.commands.table.doctor import examine, fault
from timaeus_cogs.plugins.registry import guide_to, offered
from timaeus_cogs.ui.autocomplete import suggest, suggesting
from timaeus_cogs.ui.emojis import typed_emoji
from timaeus_cogs.ui.host import Cog, Host, Interaction
from timaeus_cogs.ui.listing import CAMPAIGN, OWN_SEAT, SEATS, listed, never
from timaeus_cogs.ui.request import Request, answered, person
from timaeus_cogs.ui.text.markup import bold
from timaeus_cogs.ui.widgets.cards import lines
from timaeus_cogs.ui.widgets.rows import control_id
from timaeus_cogs.wording.posts import ARCHIVE, JOIN, START, VENUES, setting_value
from timaeus_rules.core.events import Venue
from timaeus_rules.parsing.names import containing
from timaeus_rules.parsing.text import fold
from timaeus_rules.refusal import Refusal
from timaeus_service.core.events import SettingChanged
from timaeus_service.core.table_command import TableCommand
from timaeus_service.core.view import CampaignView
from timaeus_service.table import channels, running, seating
from timaeus_service.times.zones import suggest_zones, write_with_time, write_zone

_WHICH = "GM: which of your campaigns, if you are not in one of its channels"
_READERS = {
    Venue.PLAY: "Everyone who can view it can now read the campaign, with all its history.",
    Venue.CHRONICLE: "Everyone who can view it will read the story's copies, even if they cannot view play.",
    Venue.GM: "Everyone who can view it will read your notices, which hold no secrets.",
}

Channel = app_commands.AppCommandChannel | app_commands.AppCommandThread
_FORUMS = (discord.ChannelType.forum, discord.ChannelType.media)


class _Bindable(app_commands.Transformer[Host]):
    """A channel option that keeps the person's own permissions there, and works even if the bot cannot view it."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        return [kinds.text, kinds.news, kinds.news_thread, kinds.private_thread, kinds.public_thread, *_FORUMS]

    async def transform(self, interaction: Interaction, value: Channel, /) -> Channel:
        return value


@START.pressed
async def _start(request: Request, *, careful: bool = True) -> None:
    campaign = await request.manage(running.Start(careful))
    await request.say(guide_to(campaign.game).next_steps(campaign).after("Play has begun."))


def _can_start(campaign: CampaignView[object]) -> bool:
    """Only a game knows whether it has begun, and until it has, it offers Start on My turn."""
    offered_now = guide_to(campaign.game).next_steps(campaign).buttons
    return not campaign.paused and START(campaign.id).custom_id in map(control_id, offered_now)


@ARCHIVE.pressed
async def _archive(request: Request) -> None:
    await request.manage(running.Archive())
    await request.say("Archived. `/campaign export` and `/campaign resume` still reach it, here or by its name.")


@JOIN.pressed
async def join(request: Request) -> None:
    campaign = await request.manage(seating.Join())
    steps = guide_to(campaign.game).next_steps(campaign)
    if campaign.window:
        await tell_story(request)
    welcome = f"Welcome to {bold(campaign.name)}. {guide_to(campaign.game).welcome(campaign)}"
    await request.say(steps.after(welcome))


@suggesting
async def _own_campaigns(request: Request, typed: str) -> list[str]:
    return containing(typed, await request.service.campaigns.run_by(request.caller))


async def _confirm(request: Request, command: TableCommand, done: str, campaign: str | None = None) -> None:
    """Carry out a table command and confirm it, adding a sentence if it has also moved play on."""
    await request.say(lines(done, status.moved_on(await request.manage(command, campaign))))


@suggesting
async def _values(request: Request, typed: str) -> list[str]:
    await request.glance()
    is_zone = fold(request.interaction.namespace.setting or "") == "timezone"
    return await asyncio.to_thread(suggest_zones, typed) if is_zone else []


@listed(subject=CAMPAIGN)
class CampaignCog(Cog, GroupCog, group_name="campaign", group_description="The campaign in this channel"):
    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        group = self.app_command
        assert group is not None
        for command in (creating.command(offered(bot.games)), *group.commands):  # This lists `create` first.
            group.remove_command(command.name)
            group.add_command(command)

    @app_commands.command()
    @answered
    async def setup(self, request: Request) -> None:
        """Plan how long the campaign lasts, and answer the table's questions about its world."""
        await set_up.show(request)

    @app_commands.command(name="join")
    @listed(when=never)
    @answered
    async def join_(self, request: Request) -> None:
        """Take a seat at the table."""
        await join(request)

    @app_commands.command()
    @listed(subject=OWN_SEAT)
    @answered
    async def leave(self, request: Request) -> None:
        """Leave the table. Your character is kept."""
        await departures.leave(request)

    @app_commands.command(name="status")
    @answered
    async def status_(self, request: Request) -> None:
        """The phase, the deadline, who is awaited, and everyone's dice and emoji."""
        campaign: CampaignView[object] = await request.look()
        departures.call_roll_soon(self.bot, campaign.id)
        await request.say(status.status(campaign))

    @app_commands.command()
    @app_commands.describe(campaign=_WHICH)
    @app_commands.autocomplete(campaign=_own_campaigns)
    @listed(outside=True)
    @answered
    async def export(self, request: Request, campaign: str | None = None) -> None:
        """Get the campaign as a JSON file, with all that you may see."""
        await transfers.export(request, campaign)

    @app_commands.command(name="import")
    @app_commands.describe(
        file="A GM's file from /campaign export", afresh="Start afresh any players' secrets that I have no key to"
    )
    @listed(when=never, outside=True)
    @answered
    async def import_(self, request: Request, file: discord.Attachment, afresh: bool = False) -> None:
        """Carry on in this channel with an exported campaign. Needs Manage Channels."""
        if await creating.may_begin(request, "Importing"):
            answer = await transfers.import_(request, file, in_forum=creating.is_in_forum(request), afresh=afresh)
            await request.say(lines(answer, creating.permission_warning(request)))

    @app_commands.command()
    @app_commands.describe(campaign=_WHICH)
    @app_commands.autocomplete(campaign=_own_campaigns)
    @listed(outside=True)
    @answered
    async def delete(self, request: Request, campaign: str | None = None) -> None:
        """GM: delete the campaign. I ask twice, and it can be taken back for 30 days."""
        await retention.ask_to_delete(request, campaign)

    @app_commands.command()
    @app_commands.describe(campaign="Which, if you have deleted several")
    @app_commands.autocomplete(campaign=retention.deleted_campaigns)
    @listed(when=never, outside=True)
    @answered
    async def undelete(self, request: Request, campaign: str | None = None) -> None:
        """GM: bring back a campaign that was deleted in the last 30 days."""
        await retention.undelete(request, campaign)

    @app_commands.command()
    @listed(when=_can_start)
    @answered
    async def start(self, request: Request) -> None:
        """GM: begin play."""
        await _start(request, careful=False)

    @app_commands.command()
    @listed(when=lambda campaign: not campaign.paused)
    @answered
    async def pause(self, request: Request) -> None:
        """GM: stop the clock and the rolls."""
        await request.manage(running.Pause())
        await request.say("Paused. `/campaign resume` carries on with the time that was left.")

    @app_commands.command()
    @app_commands.describe(campaign=_WHICH)
    @app_commands.autocomplete(campaign=_own_campaigns)
    @listed(when=lambda campaign: campaign.paused, outside=True)
    @answered
    async def resume(self, request: Request, campaign: str | None = None) -> None:
        """GM: carry on after a pause, or reopen an archived campaign."""
        await _confirm(request, running.Resume(), "The campaign is no longer paused.", campaign)

    @app_commands.command()
    @answered
    async def archive(self, request: Request) -> None:
        """GM: put the campaign away and free its channels. Nothing is deleted."""
        await _archive(request)

    @app_commands.command()
    @answered
    async def settings(self, request: Request) -> None:
        """The campaign's channels and settings."""
        await request.say(status.settings(await request.look()))

    @app_commands.command(name="set")
    @app_commands.describe(setting="Which one; /campaign settings explains them", value="Its new value")
    @app_commands.autocomplete(
        setting=suggest(None, lambda campaign, _: (each.name for each in campaign.settings)), value=_values
    )
    @answered
    async def set_(self, request: Request, setting: str, value: str) -> None:
        """GM: change a setting."""
        if "emoji" in setting.casefold():
            value = await typed_emoji(request, value)
        campaign = await request.manage(running.Configure(setting, value))
        changed = campaign.told(SettingChanged)[-1]
        shown = write_with_time(campaign.timezone, datetime.now(UTC)) if changed.name == "timezone" else changed.value
        if changed.name == "usual-hour" and shown != "off":
            shown += f" in {write_zone(campaign.timezone)}"
        now = f"`{changed.name}` is now {setting_value(changed.name, shown)}."
        later = " It applies from the next such phase: `/deadline set` changes this one."
        await request.say(
            lines(now + later * changed.name.endswith(("length", "reminder", "hour")), status.moved_on(campaign))
        )

    @app_commands.command()
    @app_commands.describe(
        purpose="chronicle gets a copy of the story; gm gets the GM's notices; awards count in all",
        channel="A channel, thread or forum",
        campaign=_WHICH,
    )
    @app_commands.autocomplete(campaign=_own_campaigns)
    @answered
    async def bind(
        self,
        request: Request,
        purpose: Literal["play", "chronicle", "talk", "gm"],
        channel: app_commands.Transform[Channel, _Bindable],
        campaign: str | None = None,
    ) -> None:
        """GM: add a channel to the campaign, or move play to another."""
        venue = Venue(purpose)
        if channel.type in _FORUMS and venue is not Venue.TALK:
            raise Refusal("I cannot write in a forum itself. Bind one of its posts, or the forum as talk.")
        in_threads = channel.type in _FORUMS or isinstance(channel, app_commands.AppCommandThread)
        own = channel.permissions
        if not (own.view_channel and (own.send_messages_in_threads if in_threads else own.send_messages)):
            raise Refusal("You may not write in that channel yourself. Choose one in which you may.")
        await request.manage(channels.Bind(venue, channel.id), campaign)
        assert request.interaction.guild is not None
        trouble = await fault(request.interaction.guild, channel.id)
        await request.say(
            lines(
                f"{channel.mention} is now for {VENUES[venue]}.",
                _READERS.get(venue),
                trouble and f"⚠️ {trouble} Posts for it wait until that is put right.",
            )
        )

    @app_commands.command()
    @app_commands.describe(channel="One of the campaign's channels")
    @answered
    async def unbind(self, request: Request, channel: Channel) -> None:
        """GM: take a channel out of the campaign."""
        await request.manage(channels.Unbind(channel.id))
        await request.say(f"{channel.mention} is free.")

    @app_commands.command()
    @app_commands.describe(player="Who gets a seat")
    @listed(subject=SEATS)
    @answered
    async def add(self, request: Request, player: discord.User) -> None:
        """GM: seat someone, even when joining is closed."""
        await _confirm(request, seating.Add(person(player)), f"{bold(player.display_name)} has a seat.")

    @app_commands.command()
    @app_commands.describe(player="Who leaves")
    @listed(subject=SEATS)
    @answered
    async def remove(self, request: Request, player: discord.User) -> None:
        """GM: take someone's seat away. Their character is kept."""
        done = f"{bold(player.display_name)} has been removed. `/campaign add` seats them again."
        await _confirm(request, seating.Remove(person(player)), done)

    @app_commands.command()
    @app_commands.describe(
        to="Who takes it over",
        player="GM: whose seat, if not your own",
        secrets="Pass on what your own seat keeps from the GM too",
    )
    @listed(subject=OWN_SEAT)
    @answered
    async def handover(
        self, request: Request, to: discord.User, player: discord.User | None = None, secrets: bool = False
    ) -> None:
        """Pass a seat to someone new, with its character."""
        command = seating.HandOver(person(to), person(player or request.interaction.user), secrets)
        await _confirm(request, command, f"{bold(to.display_name)} has the seat, and is offered a recap.")

    @app_commands.command()
    @answered
    async def doctor(self, request: Request) -> None:
        """Check that I have every permission that I need, in each of the campaign's channels."""
        campaign: CampaignView[object] = await request.look()
        assert request.interaction.guild is not None
        await request.say(await examine(request.interaction.guild, campaign))

    @app_commands.command()
    @app_commands.describe(player="Who", gm="False makes a co-GM a player again")
    @listed(subject=SEATS)
    @answered
    async def gm(self, request: Request, player: discord.User, gm: bool = True) -> None:
        """GM or server manager: name a co-GM, or a new GM."""
        done = f"{bold(player.display_name)} is now a {'GM' if gm else 'player'}."
        await _confirm(request, seating.SetGm(person(player), gm), done)

    @app_commands.command()
    @app_commands.describe(chore="Which part of the GM's work", player="Who does it", hand="False takes it back")
    @app_commands.autocomplete(chore=suggest(None, lambda campaign, _: campaign.chores))
    @listed(subject=SEATS, when=lambda campaign: campaign.chores)
    @answered
    async def chore(self, request: Request, chore: str, player: discord.User, hand: bool = True) -> None:
        """GM: hand one of your chores to a player, without your secrets."""
        done = (
            f"{bold(player.display_name)} {'now has' if hand else 'does not have'} that chore, and the table is told."
        )
        await _confirm(request, seating.HandChore(person(player), chore, hand), done)
