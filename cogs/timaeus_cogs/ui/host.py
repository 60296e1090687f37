"""What the cogs may ask of the process that they run in."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from datetime import datetime
from pathlib import Path

import discord
from discord.ext import commands

from timaeus_cogs.ui.pluralkit import PluralKit
from timaeus_cogs.ui.text.command_mentions import CommandIds
from timaeus_rules.prompts.deck import Deck
from timaeus_service.service import Service

Job = Callable[[], Awaitable[None]]
CatchUp = Callable[[datetime], Awaitable[None]]
ServerCatchUp = Callable[[int, datetime], Awaitable[None]]
Preparation = Callable[[int], Awaitable[None]]


class Host(commands.Bot):
    """The client, as the cogs know it."""

    service: Service
    games: Sequence[str] | None
    """The keys of the games that the host offers, or None for all that are installed."""
    command_ids: CommandIds
    decks: Mapping[str, Deck]
    """The prompts of each game to which the host has added some, by the game's key."""
    pluralkit: PluralKit
    pluralkit_url: str
    unsaved_reactions: Path
    """The file for reactions that wait for the database."""
    policy_url: str
    """The link to the host's privacy policy, or empty if there is none."""

    @property
    def is_connected(self) -> bool:
        """Whether Discord is connected and has listed the bot's servers."""
        raise NotImplementedError

    @property
    def has_lapsed(self) -> bool:
        """Whether this process has lost its lease, so that another may be answering in its place."""
        raise NotImplementedError

    async def posts_sent(self, campaign_id: int) -> None:
        """Return when the campaign's waiting posts are out, or after a moment if they are slow."""
        raise NotImplementedError

    def admit(self, user_id: int) -> float:
        """Count a user's command, press or form. Return the seconds that they must wait, or 0 to go ahead."""
        raise NotImplementedError

    def answered(self, seconds: float) -> None:
        """Note how long a command, press or form took. Its name is not noted, since the use of some is a secret."""
        raise NotImplementedError

    def run_by(self, name: str, moment: datetime, job: Job) -> None:
        """Run a job at a moment, unless it will have run by then anyway. If it fails it is tried again."""
        raise NotImplementedError

    def before_deadlines(self, catch_up: CatchUp) -> None:
        """Run `catch_up` after each start or lost connection, before any deadline. It gets when the absence began."""
        raise NotImplementedError

    def after_server_outage(self, catch_up: ServerCatchUp) -> None:
        """Run `catch_up` after a server's outage, before its deadlines. It gets the server's id and when that began."""
        raise NotImplementedError

    def before_deadline_of(self, prepare: Preparation) -> None:
        """Run `prepare` before each deadline or reminder fires. It gets the campaign's id."""
        raise NotImplementedError

    def after_commands(self, follow_up: Preparation) -> None:
        """Run `follow_up` in the background after a command that sets `follow_up_waits`, with the campaign's id."""
        raise NotImplementedError


Interaction = discord.Interaction[Host]


class Cog(commands.Cog):
    def __init__(self, bot: Host) -> None:
        self.bot = bot
