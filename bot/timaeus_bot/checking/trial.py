"""Trying each kind of request that the bot relies on in one channel, and tidying away what that makes."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from timaeus_bot.checking.findings import PATIENCE_SECONDS, Fault, Tell, attempt, failed, note, right
from timaeus_bot.checking.gateway import Listener
from timaeus_bot.delivery.sending import PASSING
from timaeus_bot.delivery.webhooks import TRIAL_WEBHOOK_NAME
from timaeus_bot.delivery.year_threads import A_WEEK
from timaeus_cogs.drawing import lettering, palette
from timaeus_cogs.drawing.canvas import LEFT, Canvas
from timaeus_cogs.ui.access import permissions
from timaeus_cogs.ui.widgets.cards import Card, Page, Picture, illustrate, pages
from timaeus_rules.parsing.text import listing

ECHO_SECONDS = 10
"""How long the gateway has to tell of what was done."""
_TITLE = "Timaeus check"
_TEXT = "My host is checking that I work here. This will be gone in a moment."
_EMOJI = "✅"
_TOO_MANY_WEBHOOKS = 30007

Channel = discord.TextChannel | discord.VoiceChannel | discord.Thread


async def find_channel(client: discord.Client, channel_id: int) -> Channel:
    try:
        channel = await client.fetch_channel(channel_id)
    except discord.NotFound:
        raise Fault("There is no such channel. Right-click or hold the channel, and choose Copy Link.") from None
    except discord.Forbidden:
        raise Fault(
            "The bot lacks View Channel there, is not in that server, or has not been added to that private thread."
        ) from None
    if not isinstance(channel, Channel):
        raise Fault("Nobody can post there. Give a server's text channel, a thread, or one of a forum's posts.")
    return channel


class Trial:
    """Its posts are silent, which is how a running bot tells them from a campaign's. They ping nobody either."""

    _channel: Channel
    _message: discord.Message

    def __init__(self, listener: Listener, tell: Tell) -> None:
        self._listener, self._tell = listener, tell
        self._made: list[tuple[str, Callable[[], Awaitable[object]]]] = []
        """The name of each thing that has been made, and the way to remove it."""
        self._expected: set[tuple[str, int]] = set()

    async def run(self, channel_id: int) -> None:
        try:
            if await self._step("Channel", lambda: self._look(channel_id)) and await self._step("Post", self._post):
                await self._step("Edit", self._edit)
                await self._step("Picture", self._picture)
                await self._step("Reaction", self._react)
                await self._step("History", self._read)
                await self._step("Thread", self._thread)
                await self._step("Private thread", self._private_thread)
                await self._step("Webhook", self._webhook)
        finally:
            await self._tidy()
        if self._expected:
            await self._listen()

    async def _step(self, subject: str, step: Callable[[], Awaitable[str | None]]) -> bool:
        """Run a step, and say whether it ended without an error. A step returns what it has shown, if anything."""
        async with attempt(subject, self._tell):
            if shown := await step():
                self._tell(right(subject, shown))
            return True
        return False

    @property
    def _allowed(self) -> discord.Permissions:
        return permissions.granted(self._channel) or discord.Permissions.none()

    async def _look(self, channel_id: int) -> str | None:
        self._channel = await find_channel(self._listener, channel_id)
        if isinstance(self._channel, discord.Thread) and self._channel.locked:
            raise Fault("The thread is locked. Unlock it, or give another channel.")
        if lacking := permissions.missing(self._allowed, self._channel):
            raise Fault(f"The bot lacks {lacking} there. Allow that under Edit Channel > Permissions.")
        if lacking := permissions.missing_to_repost(self._channel):
            self._tell(note("Channel", f"The bot lacks {lacking} there, so it cannot repost a post as its character."))
            return None
        return "The bot has the permissions that it needs there."

    async def _post(self) -> str:
        self._message = await self._channel.send(**_page(), silent=True)
        self._made.append(("the post", self._delete_post))
        self._expected.add(("post", self._message.id))
        if not (self._message.embeds and self._message.components):
            raise Fault("Discord dropped the post's card or its button. Allow Embed Links there.")
        return "A card with a button was posted."

    async def _delete_post(self) -> None:
        await self._message.delete()
        self._expected.add(("deletion", self._message.id))

    async def _edit(self) -> str:
        await self._message.edit(content="Checking…")
        self._expected.add(("edit", self._message.id))
        return "The post was edited."

    async def _picture(self) -> str:
        page = _page()
        if not (files := await illustrate(page, Picture(f"The words {_TITLE}.", _draw))):
            raise Fault("No picture can be drawn on this machine. Install Timaeus again, for Pillow and its font.")
        edited = await self._message.edit(embeds=page["embeds"], attachments=files)
        if not any(embed.image.url for embed in edited.embeds):
            raise Fault("Discord dropped the picture. Allow Attach Files there.")
        return "A picture was drawn, and put on the card."

    async def _react(self) -> str:
        await self._message.add_reaction(_EMOJI)
        self._expected.add(("reaction", self._message.id))
        reactions = (await self._channel.fetch_message(self._message.id)).reactions
        if self._listener.user not in [user for each in reactions if each.me async for user in each.users()]:
            raise Fault("A reaction was added, but Discord does not list it. Another bot may be removing reactions.")
        return "A reaction was added, and read back."

    async def _read(self) -> str:
        found = [each.id async for each in self._channel.history(after=discord.Object(self._message.id - 1))]
        if self._message.id not in found:
            raise Fault("The post is not in the channel's history. Allow Read Message History there.")
        return "The post was found in the channel's history."

    async def _thread(self) -> str | None:
        if bar := permissions.bar_to_threads(self._channel):
            self._tell(note("Thread", f"Scenes are played in the channel, and not in threads. {_reworded(bar)}"))
            return None
        thread = await self._message.create_thread(name=_TITLE, auto_archive_duration=A_WEEK)
        self._made.append((f"the thread “{_TITLE}”", lambda: self._delete_thread(thread)))
        await thread.send(_TEXT, silent=True)
        return "A thread was opened from the post, and posted in."

    async def _private_thread(self) -> str | None:
        if bar := permissions.bar_to_threads(self._channel, private=True):
            self._tell(note("Private thread", f"There can be no private scenes. {_reworded(bar)}"))
            return None
        assert isinstance(self._channel, discord.TextChannel)
        thread = await self._channel.create_thread(name=_TITLE, auto_archive_duration=A_WEEK, invitable=False)
        self._made.append((f"the private thread “{_TITLE}”", lambda: self._delete_thread(thread)))
        await thread.send(_TEXT, silent=True)
        return "A private thread was opened, and posted in."

    async def _delete_thread(self, thread: discord.Thread) -> None:
        await thread.delete()
        while self._listener.thread_notices:
            notice = self._listener.thread_notices.pop()
            if (notice.channel.id, notice.content) == (self._channel.id, _TITLE):
                await notice.delete()

    async def _webhook(self) -> str | None:
        channel = self._channel
        host = channel.parent if isinstance(channel, discord.Thread) else channel
        if host is None or not permissions.may_speak(channel):
            self._tell(note("Webhook", "Characters speak in cards, since the bot lacks Manage Webhooks."))
            return None
        await host.webhooks()
        try:
            hook = await host.create_webhook(name=TRIAL_WEBHOOK_NAME)
        except discord.HTTPException as error:
            if error.code != _TOO_MANY_WEBHOOKS:
                raise
            self._tell(note("Webhook", "The channel has no room for another. Delete one under Integrations."))
            return None
        self._made.append((f"the webhook “{TRIAL_WEBHOOK_NAME}”", hook.delete))
        thread = discord.utils.MISSING if host is channel else channel
        said = await hook.send(**_page(), username="A character", thread=thread, wait=True, silent=True)
        self._made.append(("the webhook's post", lambda: hook.delete_message(said.id, thread=thread)))
        await hook.edit_message(said.id, content="Checking…", thread=thread)
        return "A post was made under a character's name, and edited."

    async def _tidy(self) -> None:
        """Remove what was made, the newest first. Without Manage Threads, Discord lets no bot delete its own thread."""
        left = []
        for name, remove in reversed(self._made):
            try:
                with suppress(discord.NotFound):
                    await asyncio.wait_for(remove(), PATIENCE_SECONDS)
            except PASSING:
                left.append(name)
        if left:
            is_expected = not self._allowed.manage_threads and left == [f"the thread “{_TITLE}”"]
            text = f"The bot could not delete {listing(left)}. Please do that by hand."
            self._tell((note if is_expected else failed)("Tidying", text))
        elif self._made:
            self._tell(right("Tidying", "All that was made has been deleted."))

    async def _listen(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._listener.until(lambda: self._expected <= self._listener.heard), ECHO_SECONDS)
        if unheard := sorted(what for what, _ in self._expected - self._listener.heard):
            text = f"The gateway did not tell of the {listing(unheard, 'or')}. A proxy may be cutting the connection."
            self._tell(failed("Events", text))
        else:
            heard = sorted(what for what, _ in self._expected)
            self._tell(right("Events", f"The gateway told of the {listing(heard)}."))


def _reworded(bar: str) -> str:
    return bar.replace("I lack", "The bot lacks")


def _page() -> Page:
    """Return the trial's card. Its button is disabled, so that no press can reach a running bot."""
    return pages(Card(_TEXT, _TITLE, buttons=(discord.ui.Button(label="A button", disabled=True),)))[0]


def _draw() -> bytes:
    canvas = Canvas()
    canvas.write(_TITLE, (LEFT, 20), palette.FOAM, lettering.HEADING)
    return canvas.png(40)
