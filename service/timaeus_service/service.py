"""The service's parts, put together around one database."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar, cast

from timaeus_rules.parsing.text import counted, listing
from timaeus_service.chronicle.notes import Notes
from timaeus_service.chronicle.open_threads import OpenThreads
from timaeus_service.chronicle.reading import Chronicle
from timaeus_service.chronicle.typed_posts.keeping import TypedPosts
from timaeus_service.chronicle.typed_posts.listening import Listening
from timaeus_service.chronicle.typed_posts.missed_posts import MissedPosts
from timaeus_service.command_hooks import AllHooks
from timaeus_service.core.bot_absences import Absences
from timaeus_service.core.campaign import Hosted
from timaeus_service.core.unit_of_work import Listener, NoListener, UnitOfWork
from timaeus_service.deadlines.firing import Deadlines
from timaeus_service.history.briefings import Briefings
from timaeus_service.history.catch_up import Recaps
from timaeus_service.history.log import Histories
from timaeus_service.history.spotlight import Spotlight
from timaeus_service.posts.outbox import Outbox
from timaeus_service.privacy.erasure import Erasures
from timaeus_service.privacy.people import Privacy
from timaeus_service.scenes.revealing import PrivateScenes
from timaeus_service.secrets.keys import Keys
from timaeus_service.table.campaigns import Campaigns
from timaeus_service.transfer.exports import Exports
from timaeus_service.transfer.imports import Imports
from timaeus_service.upkeep import restores, withdrawn_games
from timaeus_service.upkeep.retention import Retention
from timaeus_service.upkeep.upgrade_database import upgrade_all
from timaeus_service.upkeep.upgrade_history import OLD_VERSION
from timaeus_service.upkeep.vitals import Vitals, read_vitals
from timaeus_storage.backends.interface import Precaution
from timaeus_storage.database import Database
from timaeus_storage.errors import StorageError
from timaeus_storage.shards import WHOLE, Share
from timaeus_storage.urls import anchor_of

T = TypeVar("T")


class Service:
    def __init__(
        self,
        database_url: str,
        listener: Listener,
        key: str = "",
        *,
        games: Iterable[Hosted[Any]],
        share: Share = WHOLE,
        anchor: Path | None = None,
    ) -> None:
        """Build the service. Its key file is named after `anchor`, and kept beside it."""
        self._database = Database(database_url, share, listener.look_again)
        keys = Keys(anchor or anchor_of(database_url, Path.cwd()), key)
        self._games = {each.game.key: each for each in games}
        self._interfaces = {key: each.interface for key, each in self._games.items()}
        self._extensions: dict[object, object] = {}
        listening = Listening()
        hooks = AllHooks(self._games, keys, listening)
        self._unit_of_work = unit_of_work = UnitOfWork(self._database, self._games, listener, hooks)
        self._unheard = UnitOfWork(self._database, self._games, NoListener(), hooks)
        self.campaigns = Campaigns(unit_of_work)
        self.deadlines = Deadlines(unit_of_work)
        self.exports = Exports(unit_of_work, keys)
        self.imports = Imports(unit_of_work, self._interfaces, keys)
        self.retention = Retention(unit_of_work)
        self.privacy = Privacy(unit_of_work)
        self.recaps = Recaps(unit_of_work)
        self.histories = Histories(unit_of_work)
        self.chronicle = Chronicle(unit_of_work)
        self.notes = Notes(unit_of_work)
        self.briefings = Briefings(unit_of_work)
        self.open_threads = OpenThreads(unit_of_work)
        self.spotlight = Spotlight(unit_of_work)
        self.absences = Absences(unit_of_work)
        self.missed_posts = MissedPosts(unit_of_work)
        self.typed_posts = TypedPosts(unit_of_work, listening)
        self.private_scenes = PrivateScenes(unit_of_work)
        self.outbox = Outbox(unit_of_work)

    def extension(self, kind: Callable[[UnitOfWork], T]) -> T:
        """Return the one instance of a class with which a game extends the service."""
        if kind not in self._extensions:
            self._extensions[kind] = kind(self._unit_of_work)
        return cast("T", self._extensions[kind])

    async def open(self, precaution: Precaution | None = None) -> str:
        """Claim the database, bring it up to date, finish what a restore or a crash has left, and say where it is."""
        await self._database.migrate(precaution)
        await self.require_games()
        await self.deadlines.reshard()
        await upgrade_all(self._unheard, self._interfaces)
        await Erasures(self._unheard).finish()
        await restores.delete_again(self._unheard)
        await restores.tell_tables(self._unheard)
        return self._database.where

    async def _of_missing_games(self) -> Sequence[tuple[int, str]]:
        async with self._unheard.reading() as transaction:
            return await transaction.store.campaigns.outside(self._games)

    async def require_games(self) -> None:
        """Fail if a campaign's game is not installed, since nobody could then export it or be erased from it."""
        if missing := await self._of_missing_games():
            games = listing(sorted({game for _, game in missing}))
            raise StorageError(
                f"The database holds {counted(len(missing), 'campaign')} of a game that is not installed: {games}. "
                "Install it again. To stop offering a game, keep it installed and leave it out of the setting games."
            )

    async def pause_games_not_offered(self) -> None:
        """Pause this process's campaigns of the games that the host has stopped offering."""
        since = await self.deadlines.last_seen()
        async with self._unheard.reading() as transaction:
            found = await transaction.store.campaigns.outside(
                [key for key, each in self._interfaces.items() if each.offered]
            )
        for campaign_id, _ in found:
            async with self._unheard.writing() as transaction:
                campaign = await transaction.load(campaign_id)
                if not campaign.table.paused and self._unheard.share.has(campaign.row.guild_id):
                    withdrawn_games.pause(campaign, since)
                    await transaction.record(campaign, "GameWithdrawn")

    async def has_work_to_open(self) -> bool:
        """Say whether `open` has yet to upgrade a campaign or finish a restore, so that none may be read as it is."""
        await self.require_games()
        async with self._unheard.reading() as transaction:
            campaigns = transaction.store.campaigns
            return bool(await campaigns.at_version(OLD_VERSION) or await campaigns.restored())

    async def renew(self) -> None:
        await self._database.renew()

    async def vitals(self) -> Vitals:
        return await read_vitals(self._database)

    async def close(self) -> None:
        await self._database.close()
