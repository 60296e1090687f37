"""Delivering the outbox: in order for each channel, and whatever goes wrong."""

import asyncio
import logging
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import discord

from timaeus_bot.delivery import scene_threads, year_threads
from timaeus_bot.delivery.avatars import Avatars
from timaeus_bot.delivery.reposts import Repost
from timaeus_bot.delivery.retries import OLD_EDITS_CAPPED
from timaeus_bot.delivery.sending import PASSING, THREAD_ARCHIVED, THREAD_LOCKED, CannotEmbed, Delivery, brief
from timaeus_bot.delivery.webhooks import Webhooks
from timaeus_bot.scheduling.timers import Timers
from timaeus_bot.scheduling.work_queue import WorkQueue
from timaeus_cogs.commands.table import threads
from timaeus_cogs.commands.table.departures import may_message
from timaeus_cogs.ui.access import permissions
from timaeus_cogs.ui.host import Host
from timaeus_cogs.ui.widgets.cards import Card
from timaeus_cogs.wording import posts
from timaeus_rules.core.events import Board
from timaeus_service.chronicle.entries import Reposted
from timaeus_service.core.campaign import Pace
from timaeus_service.core.state.scenes import SceneOpened
from timaeus_service.posts.outbox import Dispatch, Outbox
from timaeus_service.posts.year_threads import YearThread

log = logging.getLogger(__name__)

FIRST_RETRY = timedelta(seconds=10)
LONGEST_RETRY = timedelta(minutes=15)
SLOW_SECONDS = 3
BOARD_REST = timedelta(seconds=15)
"""The first of a flurry of reactions shows on the board at once, and the rest at most this often."""
_ROUNDS = 16
"""How many campaigns are served at once. It reaches Discord's 50 requests a second, and leaves the writer free."""
OLD_EDITS_REST = timedelta(seconds=15)
"""The pause after Discord refuses an edit of an old message. Changes meanwhile merge into one edit of each."""
_UNKNOWN_CHANNEL = 10003
_NEVER_ACCEPTED = {
    50035: "Discord would not take it.",
    200000: "This server's AutoMod blocked it.",
    240000: "Discord's filter for harmful links blocked it.",
}
_NO_UPLOADS = (40005, 400001)


class Courier:
    def __init__(self, client: Host, outbox: Outbox, timers: Timers) -> None:
        self._client = client
        self._outbox = outbox
        self._timers = timers
        self._webhooks = Webhooks(client)
        self._avatars = Avatars(client, outbox, self._webhooks)
        self._failures: Counter[int] = Counter()
        self._slow: dict[asyncio.Task[bool], Dispatch] = {}
        """Deliveries that the rounds have left to finish by themselves."""
        self._resting: dict[int, bool] = {}
        """The campaigns whose boards a reaction has just changed, and whether another has since."""
        self._capped: set[int] = set()
        """The channels whose old messages cannot be edited just now."""
        self.queue = WorkQueue(self._round, self._retry_later, _ROUNDS)

    async def start(self) -> None:
        for campaign_id in await self._outbox.campaigns_waiting():
            self.deliver(campaign_id, Pace.IN_TURN)

    def deliver(self, campaign_id: int, pace: Pace) -> None:
        if pace is not Pace.MERGED:
            self._resting.pop(campaign_id, None)  # The board goes with these, and the next reaction is a first again.
            self.queue.request(campaign_id, urgent=pace is Pace.AT_ONCE)
        elif campaign_id in self._resting:
            self._resting[campaign_id] = True
        else:
            self._resting[campaign_id] = False
            self._timers.ring_by(
                f"board:{campaign_id}", datetime.now(UTC) + BOARD_REST, lambda: self._rested(campaign_id)
            )
            self.queue.request(campaign_id)

    def _rested(self, campaign_id: int) -> None:
        if self._resting.pop(campaign_id, False):
            self.deliver(campaign_id, Pace.MERGED)

    async def stop(self, grace: float) -> None:
        await self.queue.stop(grace)
        for delivery in self._slow:
            delivery.cancel()
        await asyncio.gather(*self._slow, return_exceptions=True)

    async def _round(self, campaign_id: int) -> None:
        """Deliver a campaign's posts. A failing or slow channel keeps its posts in order, and holds up no other."""
        failed: set[int] = set()
        # Slow posts that finish during the round stay skipped, since each then asks for a round of its own.
        slow = [post for post in self._slow.values() if post.campaign_id == campaign_id]
        busy = {post.channel_id for post in slow}
        while post := await self._outbox.next(campaign_id, failed | busy, self._capped):
            if any(post.post_id == other.post_id for other in slow):  # Its channel was changed while it was on its way.
                busy.add(post.channel_id)
            elif (went := await self._try_briefly(post)) is None:
                slow.append(post)
                busy.add(post.channel_id)
            elif not went:
                failed.add(post.channel_id)
        if failed:
            self._retry_later(campaign_id)
        elif not busy:
            del self._failures[campaign_id]

    async def _try_briefly(self, post: Dispatch) -> bool | None:
        """Return `_try`'s result, or None if it is slow. It runs on, as it may be waiting out a rate limit."""
        delivery = asyncio.create_task(self._try(post))
        try:
            await asyncio.wait([delivery], timeout=SLOW_SECONDS)
        finally:
            if not delivery.done():
                self._slow[delivery] = post
                delivery.add_done_callback(self._finished_late)
        return delivery.result() if delivery.done() else None

    def _finished_late(self, delivery: asyncio.Task[bool]) -> None:
        post = self._slow.pop(delivery)
        if delivery.cancelled():
            return
        if error := delivery.exception():
            log.error("Post %d failed, and will be tried again", post.post_id, exc_info=error)
        if not error and delivery.result():
            self.queue.request(post.campaign_id)
        else:
            self._retry_later(post.campaign_id)

    def _retry_later(self, campaign_id: int) -> None:
        delay = min(FIRST_RETRY * 2 ** min(self._failures[campaign_id], 10), LONGEST_RETRY)
        self._failures[campaign_id] += 1
        moment = datetime.now(UTC) + delay
        self._timers.ring_by(f"posts:{campaign_id}", moment, lambda: self.deliver(campaign_id, Pace.IN_TURN))

    async def _try(self, post: Dispatch) -> bool:
        """Try to deliver a post, and say whether the channel's next post may follow."""
        try:
            card = posts.word(post.event, post)
        except Exception:
            log.exception("Post %d cannot be worded", post.post_id)
            await self._outbox.stuck(post, "I could not put it into words.", drop=True)
            return True
        try:
            if post.sending_since:
                await self._delivery(post).settle()
                return True  # It is still the channel's next post, and is read again with what was found.
            if isinstance(post.event, Reposted) and post.event.is_due:
                await Repost(self._client, self._outbox.reposts, post, post.event, self._delivery(post)).deliver()
                return True
            is_recorded = await self._deliver(post, card)
        except CannotEmbed as lack:
            trouble = f"In <#{post.channel_id}>, give me {lack.lacking}."
            await self._outbox.stuck(post, trouble, takes_text=lack.takes_text)
            return False
        except PASSING as error:
            if getattr(error, "code", None) == OLD_EDITS_CAPPED:
                return self._rest_old_edits(post)
            log.warning("Post %d did not reach channel %d: %s", post.post_id, post.channel_id, brief(error))
            return isinstance(error, discord.HTTPException) and await self._refused(post, error)
        if not is_recorded:
            await self._outbox.delivered(post)
        return True

    def _rest_old_edits(self, post: Dispatch) -> bool:
        """Pause edits of old messages in a channel. Say whether its next post may follow, as it may the first time."""

        def go_on() -> None:
            self._capped.discard(post.channel_id)
            self.deliver(post.campaign_id, Pace.IN_TURN)

        was_capped = post.channel_id in self._capped
        self._capped.add(post.channel_id)
        self._timers.ring_by(f"old edits:{post.post_id}", datetime.now(UTC) + OLD_EDITS_REST, go_on)
        return not was_capped

    async def _deliver(self, post: Dispatch, card: Card) -> bool:
        """Show a post, and say whether the outbox has already been told what became of it.

        What a locked thread will not take goes to its channel, if all who can read that could read the thread.
        """
        if post.direct:
            if not await may_message(self._client, post.campaign_id, post.channel_id):
                return False
            post = replace(post, channel_id=(await self._client.create_dm(discord.Object(post.channel_id))).id)
        if isinstance(post.event, YearThread) and post.thread_id is None:
            await year_threads.begin(self._client, self._outbox.threads, post, card, self._delivery(post))
            return False
        if post.opens_scene:
            thread_id = await scene_threads.open_thread(self._client, post, card, self._delivery(post))
            await self._outbox.scene_threads.settle(post.post_id, thread_id)
            return True  # The post is still to be shown, or edited, now that its thread is known.
        if post.members:
            await scene_threads.set_members(self._client, post.channel_id, post.members, is_new=not post.revision)
        await self._take_down_elsewhere(post, card)
        delivery = self._delivery(post)
        try:
            await delivery.show(card, completes=True)
        except discord.HTTPException as error:
            if error.code in _NO_UPLOADS and card.picture:
                await delivery.show(replace(card, picture=None))
                return False
            if error.code not in (THREAD_ARCHIVED, THREAD_LOCKED) or post.in_year_thread:
                raise
            thread = await self._client.fetch_channel(post.channel_id)
            public = isinstance(thread, discord.Thread) and not thread.is_private() and thread
            if not (public and isinstance(self._client.get_channel(public.parent_id), discord.TextChannel)):
                raise
            moved = replace(post, channel_id=public.parent_id)
            await self._delivery(moved).show(replace(card, buttons=()))
        return delivery.is_recorded

    async def _take_down_elsewhere(self, post: Dispatch, card: Card) -> None:
        """Delete a post's copies in the channels that play has left, since no words could be taken back from them."""
        elsewhere = post.shown.keys() - {post.channel_id}
        if not elsewhere or isinstance(post.event, Board | YearThread | SceneOpened):
            return
        here = await threads.find_channel(self._client, post.channel_id)
        if isinstance(here, discord.Thread) and here.locked and card.body:
            elsewhere.discard(here.parent_id)  # The copy there stands in for the thread's, and is edited.
        for channel_id in elsewhere:
            await self._delivery(replace(post, channel_id=channel_id)).take_down()

    def _delivery(self, post: Dispatch) -> Delivery:
        return Delivery(self._client, self._outbox, post, self._webhooks, self._avatars.url)

    async def _mend_thread(self, post: Dispatch, error: discord.HTTPException) -> bool:
        """Reopen a year's thread, or else give it up, so that its posts go to the play channel."""
        try:
            reopened = error.code == THREAD_ARCHIVED and await threads.reopen(self._client, post.channel_id)
        except PASSING as failure:
            log.warning("Thread %d could not be reopened: %s", post.channel_id, brief(failure))
            return False
        if reopened is False:
            await self._outbox.threads.lost(post.channel_id)
        return reopened is not None

    async def _refused(self, post: Dispatch, error: discord.HTTPException) -> bool:
        shut = error.code in (THREAD_ARCHIVED, THREAD_LOCKED, _UNKNOWN_CHANNEL) or error.status == 403
        if post.in_year_thread and shut and error.code not in _NEVER_ACCEPTED:
            return await self._mend_thread(post, error)
        if not post.direct:
            return await self._report(post, error)
        if refused := error.status in (400, 403, 404):
            await self._outbox.reroute(post)
        return refused

    async def _report(self, post: Dispatch, error: discord.HTTPException) -> bool:
        if error.code in _NEVER_ACCEPTED:
            await self._outbox.stuck(post, _NEVER_ACCEPTED[error.code], drop=True)
            return True
        if error.code == _UNKNOWN_CHANNEL:
            if await self._outbox.channel_gone(post):
                return True
            await self._outbox.stuck(post, "The play channel is gone: choose another with `/campaign bind`.")
        elif error.code in (THREAD_ARCHIVED, THREAD_LOCKED):
            await self._outbox.stuck(post, f"<#{post.channel_id}> is locked: unlock it, or use `/campaign bind`.")
        elif isinstance(error, discord.Forbidden):
            await self._outbox.stuck(post, f"In <#{post.channel_id}>, give me {self._lacking(post.channel_id)}.")
        elif error.status == 400:
            await self._outbox.stuck(post, f"Discord refused it, with error {error.code}.", drop=True)
            return True
        return False

    def _lacking(self, channel_id: int) -> str:
        channel = self._client.get_channel(channel_id)
        granted = permissions.granted(channel)
        return (granted is not None and permissions.missing(granted, channel)) or permissions.ACCESS
