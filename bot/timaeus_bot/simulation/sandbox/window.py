"""simcord's preview, made to behave like a live channel. The repairs use private parts of version 3.2.1."""

import asyncio
import os
import secrets
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import datetime, timedelta
from typing import Any

import simcord
from simcord.preview import Preview

from timaeus_bot.simulation.sandbox.page import patched
from timaeus_bot.simulation.simulator import Simulation

_TICK_SECONDS = 0.5
_LONGEST_JUMP = timedelta(days=1)
"""The longest jump of the clock. A jump has a budget of real time, and the bot wakes for each hour of it."""


class PortError(Exception):
    """The page cannot be served on the port that was asked for."""


class Window:
    """A live preview. By itself simcord's is a still picture on a stopped clock, and refuses overlapping actions."""

    def __init__(self, simulation: Simulation, preview: Preview) -> None:
        self._simulation = simulation
        self._preview = preview
        self.channel = preview.channel
        self._turn = asyncio.Lock()
        self._set_at, self._set_to = time.monotonic(), self.now
        self._current: set[str] = set()
        """The open pages that have seen all that has happened."""
        self._newest: dict[str, int | None] = {}
        self._publish_still, self._act_at_once = preview._publish, preview._action
        preview._publish = self._publish  # type: ignore[method-assign]
        preview._action = self._act  # type: ignore[method-assign]
        simulation.env.backend.subscribers.append(lambda *_: self._current.clear())

    @property
    def url(self) -> str:
        return self._preview.url

    @property
    def now(self) -> datetime:
        return self._simulation.env.now()

    @property
    def place(self) -> simcord.ChannelHandle:
        """The play channel or one of its threads, whichever the page shows."""
        return self._preview.channel

    @property
    def places(self) -> dict[str, simcord.ChannelHandle]:
        """The channel and its threads by name. Of two threads with one name, it has the newer."""
        return {each.name or "": each for each in (*self.channel.threads, self.channel)}

    @property
    def viewer(self) -> simcord.MemberActor:
        """Whom the newest page is viewing as."""
        viewer = list(self._preview._pages.values())[-1].viewer
        assert isinstance(viewer, simcord.MemberActor)
        return viewer

    async def go(self, name: str) -> None:
        if place := self.places.get(name):
            await self.show(place)

    def open_form(self, result: simcord.InteractionResult) -> None:
        """Show the viewer a form that something at the prompt has opened."""
        viewer = self.viewer
        for page in self._preview._pages.values():
            if page.viewer.id == viewer.id:
                page.modal, page.modal_handle = result, f"m_{secrets.token_urlsafe(12)}"
        self._current.clear()

    async def show(self, place: simcord.ChannelHandle) -> None:
        """Move every page to the channel or one of its threads. A form that was open is closed."""
        async with self.turn():
            self._preview.channel = place
            for page in self._preview._pages.values():
                page.channel_id, page.modal, page.modal_handle = place.id, None, None
                page.generation += 1
                self._preview._reset_queries(page)
            self._current.clear()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Take a turn, since simcord allows one action at a time, and then bring every page up to date."""
        async with self._turn:
            yield
            for page in list(self._preview._pages.values()):
                if page.id not in self._current and page.id in self._preview._pages:
                    self._publish(page, reason="refresh")

    async def skip(self, length: timedelta) -> None:
        async with self.turn():
            self._set_to += length
            await self._catch_up()
            self._current.clear()

    async def keep_up(self) -> None:
        """Run the clock at the real one's pace, until the preview is closed from its page."""
        while not self._preview._closed:
            async with self.turn():
                await self._catch_up()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._preview.wait_closed(), _TICK_SECONDS)

    async def _catch_up(self) -> None:
        target = self._set_to + timedelta(seconds=time.monotonic() - self._set_at)
        while (behind := target - self.now) > timedelta(milliseconds=1):
            await self._simulation.skip(min(behind, _LONGEST_JUMP))

    async def _act(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """Run a page's action in its turn. As in Discord, a post that the page has not yet fetched does not void it."""
        async with self.turn():
            if isinstance(body, Mapping):
                body = {**body, "published_revision": self._preview._get_page(context_id).revision}
            return await self._act_at_once(context_id, body)

    def _publish(self, page: Any, *, reason: Any = "action") -> None:
        if page is self._preview._python:  # Nobody looks at this one.
            return
        self._follow(page)
        self._preview._advance_presentation_time()
        self._publish_still(page, reason=reason)
        # The page redraws only a message that has changed, and would go on saying "in 2 days".
        for message in page.snapshot["messages"].values():
            message["drawn_at"] = f"{self.now:%F %R}"
        self._current.add(page.id)

    def _follow(self, page: Any) -> None:
        """Scroll to a new message: an answer may be far below the button that asked for it."""
        messages = self._simulation.env.backend.messages.get(page.channel_id, {}).values()
        shown = (each for each in messages if each.visible_to(page.viewer.id) and each.system_metadata is None)
        newest = max((each.id for each in shown), default=None)
        if newest != self._newest.get(page.id):
            self._newest[page.id] = page.target_id = newest
            page.window_end_id = None


@asynccontextmanager
async def open_window(
    simulation: Simulation, channel: simcord.ChannelHandle, viewers: Sequence[simcord.MemberActor], port: int
) -> AsyncIterator[Window]:
    """Serve the preview. simcord binds 127.0.0.1 only, and answers only those who have the secret in the URL."""
    preview = simulation.env.preview(channel, viewers=viewers, layout="channel", port=port)
    async with AsyncExitStack() as stack:
        stack.enter_context(patched(preview, lambda name: window.go(name)))
        try:
            await stack.enter_async_context(preview)
        except simcord.SetupError as error:
            if isinstance(cause := error.__cause__, OSError) and cause.errno:
                raise PortError(f"Port {port} cannot be used: {os.strerror(cause.errno).lower()}.") from None
            raise
        window = Window(simulation, preview)
        yield window
