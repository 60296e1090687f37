"""What the features add to every command, in the order in which it happens."""

from collections.abc import Mapping
from typing import Any

from timaeus_rules.core.events import TextDeleted
from timaeus_service.chronicle import deletion
from timaeus_service.chronicle.typed_posts import opting_out
from timaeus_service.chronicle.typed_posts.listening import Listening
from timaeus_service.core import journal
from timaeus_service.core.campaign import Hosted, LoadedCampaign
from timaeus_service.deadlines import waits
from timaeus_service.posts import board, enqueuing, year_threads
from timaeus_service.scenes import following as scenes
from timaeus_service.secrets import access
from timaeus_service.secrets.keys import Keys
from timaeus_service.table import anonymous_requests, silent_gm
from timaeus_service.upkeep import withdrawn_games


def _keep_time(campaign: LoadedCampaign[Any]) -> None:
    if not campaign.in_private:  # The timeline of an older campaign would begin at a secret command, and so date it.
        table = campaign.table
        running = campaign.window is not None and not (table.paused or table.has_ended)
        table.timeline = table.timeline.following(campaign.now, campaign.year, running=running)


class AllHooks:
    def __init__(self, games: Mapping[str, Hosted[Any]], keys: Keys, listening: Listening) -> None:
        self._games, self._keys, self._listening = games, keys, listening

    def on_entry(self, campaign: LoadedCampaign[Any], *, even_sealed: bool) -> None:
        if not (even_sealed or self._games[campaign.row.game].interface.offered):
            raise withdrawn_games.NotOffered(campaign.game.title)
        access.open_own(campaign, self._keys, if_possible=even_sealed)

    async def save(self, campaign: LoadedCampaign[Any], command: str, request_id: int | None) -> None:
        hosted = self._games[campaign.row.game]
        if not hosted.interface.offered:
            withdrawn_games.pause(campaign, campaign.now)  # It may just have been undeleted.
        await silent_gm.follow(campaign, command)
        await waits.follow(campaign)
        if hosted.interface.offered:
            silent_gm.set_alarm(campaign)
        anonymous_requests.follow(campaign, command)
        if campaign.row.lacks_server and campaign.deadline:
            waits.stop(campaign)
            campaign.deadline.wake_at = None
        await scenes.follow(campaign)
        _keep_time(campaign)
        await opting_out.follow(campaign)
        await self._listening.follow(campaign)
        if hosted.complete:
            campaign.events = [(year, await hosted.complete(campaign, event)) for year, event in campaign.events]
        if hosted.follow:
            await hosted.follow(campaign)
        await board.follow(campaign)
        for _, event in campaign.events:
            if isinstance(event, TextDeleted):
                await deletion.change_for_good(campaign, event.key, user_id=campaign.user_id)
        await year_threads.announce_thread(campaign)
        await enqueuing.queue_posts(campaign, await journal.write(campaign, command, request_id))
