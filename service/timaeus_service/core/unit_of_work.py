"""The unit of work: one transaction, in which campaigns are loaded and whatever changed is recorded."""

import secrets
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from typing import Any, Protocol

from timaeus_rules.core.events import Venue
from timaeus_rules.core.game import Game
from timaeus_rules.parsing.names import find, known
from timaeus_rules.refusal import Refusal
from timaeus_service.core import gate
from timaeus_service.core.caller import Caller, Place
from timaeus_service.core.campaign import Hosted, LoadedCampaign, Pace
from timaeus_service.core.state.document import Document, Stored
from timaeus_storage.database import Database
from timaeus_storage.store import Store
from timaeus_storage.tables import BindingRow


class Listener(Protocol):
    """The receiver of the work that a transaction leaves to be done. It is called after the commit."""

    def posts_wait(self, campaign_id: int, pace: Pace) -> None: ...

    def follow_up_waits(self, campaign_id: int, *, urgent: bool) -> None: ...

    def wake_by(self, moment: datetime) -> None: ...

    def look_again(self) -> None:
        """Check the database again, since another process may have left posts to send or moved a deadline."""


class CommandHooks(Protocol):
    """What the features add to every command. They are handed in, so that the core need not know them."""

    def on_entry(self, campaign: LoadedCampaign[Any], *, even_sealed: bool) -> None:
        """Prepare a campaign for the caller who has passed its gate, or refuse them."""

    async def save(self, campaign: LoadedCampaign[Any], command: str, request_id: int | None) -> None:
        """Bring everything up to date that follows from a command, and write it all down."""


class NoCampaignHere(Refusal):
    """The command was given in a channel that belongs to no campaign."""


class NoListener:
    """A listener for when no bot is connected. The bot finds waiting posts and deadlines when it starts."""

    def posts_wait(self, campaign_id: int, pace: Pace) -> None: ...

    def follow_up_waits(self, campaign_id: int, *, urgent: bool) -> None: ...

    def wake_by(self, moment: datetime) -> None: ...

    def look_again(self) -> None: ...


def roll_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class Transaction:
    """One transaction's access to the campaigns."""

    def __init__(
        self, store: Store, games: Mapping[str, Hosted[Any]], hooks: CommandHooks, *, can_read_posts: bool
    ) -> None:
        self.store = store
        self.can_read_posts = can_read_posts
        self._games = games
        self._hooks = hooks
        self._caller: Caller | None = None
        """The caller for whom `open` has loaded a campaign."""
        self.recorded: list[LoadedCampaign[Any]] = []

    async def binding_at(self, place: Place) -> BindingRow | None:
        return await self.foremost(place, await self.store.campaigns.bound_to(place.channel_id, place.parent_id))

    async def foremost(self, place: Place, bindings: Iterable[BindingRow]) -> BindingRow | None:
        """Choose a binding: a live one before an archived one, a thread's own before its parent's, then the newest."""
        return max(
            [
                each
                for each in bindings
                if each.live or not (await self.store.campaigns.get(each.campaign_id)).deleted_at
            ],
            key=lambda binding: (binding.live, binding.channel_id == place.channel_id, binding.campaign_id),
            default=None,
        )

    async def load(self, campaign_id: int, user_id: int | None = None) -> LoadedCampaign[Any]:
        row, deadline, holders = await self.store.campaigns.standing(campaign_id)
        game, stored = self._games[row.game].game, Stored.read(row.document)
        return LoadedCampaign(
            store=self.store,
            game=game,
            row=row,
            found=stored,
            document=Document.load(stored, game),
            holders=holders,
            deadline=deadline,
            now=datetime.now(UTC),
            roller=roll_die,
            user_id=user_id,
            can_read_posts=self.can_read_posts,
        )

    async def find(
        self, caller: Caller, game: Game[Any, object] | None = None, *, even_sealed: bool = False
    ) -> LoadedCampaign[Any]:
        """Return the campaign in the caller's channel, with the caller's own secrets open.

        With `even_sealed`, it is returned even if the key to those secrets is gone, or its game is not offered.
        """
        return await self._enter(caller, game, await self.binding_at(caller.place), even_sealed)

    async def _enter(
        self, caller: Caller, game: Game[Any, object] | None, binding: BindingRow | None, even_sealed: bool
    ) -> LoadedCampaign[Any]:
        campaign = await self._find(caller, game, binding)
        self._hooks.on_entry(campaign, even_sealed=even_sealed)
        in_play = binding is not None and binding.venue == Venue.PLAY and binding.campaign_id == campaign.row.id
        campaign.scene = campaign.table.scene_at(caller.place.channel_id, campaign.viewer, in_play=in_play)
        return campaign

    async def _find(
        self, caller: Caller, game: Game[Any, object] | None, binding: BindingRow | None
    ) -> LoadedCampaign[Any]:
        if caller.campaign_name is not None:
            return await self.named(caller, caller.campaign_name, "You are GM of no campaign here")
        if caller.campaign_id is not None and (binding is None or binding.campaign_id != caller.campaign_id):
            raise Refusal("That was made for a campaign which is no longer in this channel.")
        if binding is None:
            raise NoCampaignHere("There is no campaign in this channel. Go to one's channel, or use /campaign create.")
        campaign = await self.load(binding.campaign_id, caller.person.user_id)
        if barred := await self.bar(campaign, caller, binding):
            raise barred
        if game is not None and (played := campaign.game) is not game:
            raise Refusal(
                f"That command is for {game.title}, and this table plays {played.title}. "
                f"Use {played.entrance}, or see /help."
            )
        return campaign

    async def bar(
        self, campaign: LoadedCampaign[Any], caller: Caller, binding: BindingRow | None = None
    ) -> gate.Barred | None:
        """Return the gate's refusal of the caller, if any. Passing the play channel's binding saves a query."""
        if caller.access is None:
            return None
        is_play = binding is not None and binding.venue == Venue.PLAY
        return gate.bar(
            campaign, caller, binding.channel_id if binding and is_play else await gate.play_channel(campaign)
        )

    async def named(self, caller: Caller, name: str, missing: str, *, deleted: bool = False) -> LoadedCampaign[Any]:
        """Return the caller's campaign of this name. A refusal suggests only those that the gate lets them into."""
        if (campaign := known(name, await self._gm_of(caller, deleted))) is None:
            return find(name, await self.run_by(caller, deleted=deleted), missing)
        if barred := await self.bar(campaign, caller):
            raise barred
        return campaign

    async def run_by(self, caller: Caller, *, deleted: bool = False) -> dict[str, LoadedCampaign[Any]]:
        """Return by name the campaigns in this server of which the caller is GM, and that the gate lets them into."""
        campaigns = await self._gm_of(caller, deleted)
        return {name: campaign for name, campaign in campaigns.items() if not await self.bar(campaign, caller)}

    async def _gm_of(self, caller: Caller, deleted: bool) -> dict[str, LoadedCampaign[Any]]:
        user_id = caller.person.user_id
        ids = await self.store.campaigns.held_by(caller.place.guild_id, user_id)
        campaigns = [await self.load(campaign_id, user_id) for campaign_id in sorted(ids)]
        named: dict[str, LoadedCampaign[Any]] = {}
        for each in sorted(campaigns, key=lambda each: each.table.archived):
            if each.viewer and each.viewer.gm and bool(each.row.deleted_at) == deleted:
                named[f"{each.table.name} ({each.row.id})" if known(each.table.name, named) else each.table.name] = each
        return named

    async def refuse_repeat(self, caller: Caller) -> BindingRow | None:
        """Refuse a request that has been carried out already. Otherwise return the binding of the caller's channel."""
        place = caller.place
        bindings = await self.store.campaigns.bound_unless_done(caller.id, place.channel_id, place.parent_id)
        if bindings is None:
            raise Refusal("That has been done already.")
        return await self.foremost(place, bindings)

    async def open(
        self,
        caller: Caller,
        game: Game[Any, object] | None = None,
        *,
        even_archived: bool = False,
        even_sealed: bool = False,
    ) -> LoadedCampaign[Any]:
        """Return the campaign in the caller's channel, to be changed and then passed to `record`."""
        campaign = await self._enter(caller, game, await self.refuse_repeat(caller), even_sealed)
        if campaign.table.archived and not even_archived:
            raise Refusal(f"{campaign.table.name} is archived. Its GM can reopen it with /campaign resume.")
        if holder := campaign.holder(caller.person.user_id):
            holder.name = caller.person.name
        self._caller = caller
        return campaign

    async def record(self, campaign: LoadedCampaign[Any], command: str, request_id: int | None = None) -> None:
        """Write down what a command did, unless its caller must be asked first."""
        if self._caller:
            await gate.check_writing(campaign, self._caller)
            gate.check_consent(campaign, self._caller)
        if campaign.in_private and (holder := campaign.holder(campaign.user_id)):
            # A new name would show that they had been here.
            holder.name = campaign.found_holders[holder.seat][1]
        await self._hooks.save(campaign, command, request_id)
        self.recorded.append(campaign)


class UnitOfWork:
    """Opens transactions, and tells the listener what each has left to be done once it has committed."""

    def __init__(
        self, database: Database, games: Mapping[str, Hosted[Any]], listener: Listener, hooks: CommandHooks
    ) -> None:
        self._database = database
        self._games = games
        self._listener = listener
        self._hooks = hooks
        self.share = database.share
        self.can_read_posts = False
        """Whether Discord lets the bot read what people type. The bot says so once it has signed in."""

    @asynccontextmanager
    async def reading(self, *, giving_way: bool = False) -> AsyncIterator[Transaction]:
        async with self._database.read(giving_way=giving_way) as store:
            yield Transaction(store, self._games, self._hooks, can_read_posts=self.can_read_posts)

    @asynccontextmanager
    async def writing(self, *, everywhere: bool = False) -> AsyncIterator[Transaction]:
        """Open a write transaction, and tell the listener once it has committed.

        A refusal leaves no trace. Only with `everywhere` may it change a campaign that another process serves.
        """
        async with self._database.write(everywhere=everywhere) as store:
            transaction = Transaction(store, self._games, self._hooks, can_read_posts=self.can_read_posts)
            yield transaction
            ours = [campaign for campaign in transaction.recorded if self.share.has(campaign.row.guild_id)]
            if len(ours) < len(transaction.recorded) and not everywhere:
                raise RuntimeError("that campaign is another process's")
        for campaign in ours:
            if pace := campaign.pace:
                self._listener.posts_wait(campaign.row.id, pace)
            if campaign.follow_up_waits:
                self._listener.follow_up_waits(campaign.row.id, urgent=campaign.user_id is not None)
            if campaign.deadline and campaign.deadline.wake_at:
                self._listener.wake_by(campaign.deadline.wake_at)
        if any(campaign.needs_scrubbing for campaign in transaction.recorded):
            await self.scrub()

    async def scrub(self) -> None:
        """Clear erased or deleted words out of the database's own files, as far as the database allows."""
        await self._database.scrub()
