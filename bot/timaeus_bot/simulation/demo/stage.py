"""What a script's people can do. Each thing goes through simcord, as a real person's would through Discord."""

import re
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from datetime import timedelta

import discord
import simcord
from rich.console import Console

from timaeus_bot.simulation.demo.printer import Printer
from timaeus_bot.simulation.simulator import Simulation
from timaeus_cogs.ui.request import APOLOGY, ASKING, GO_AHEAD, REFUSED


class ScriptError(Exception):
    """The bot refused a scripted command, or failed at it."""


class Stage:
    def __init__(self, simulation: Simulation, console: Console) -> None:
        self._simulation = simulation
        self._people: dict[str, Person] = {}
        self.console = console
        self._server = simulation.create_server("The Symposium", optional=True)
        self.channel = self._server.create_text_channel("play")
        self.place = self.channel
        """Where people type and give commands: the channel, or the thread of the scene that they are playing."""
        self.printer = Printer(simulation.env, self.channel, console)

    def person(self, name: str, *, organiser: bool = False) -> "Person":
        """Return the person with this name, who joins the server on first use."""
        if name not in self._people:
            self._people[name] = Person(self, self._simulation.add_member(self._server, name, organiser=organiser))
        return self._people[name]

    async def wait(self, hours: int) -> None:
        self.printer.aside(f"{hours} hours pass")
        await self._simulation.skip(timedelta(hours=hours))

    @contextmanager
    def in_newest_thread(self) -> Iterator[None]:
        self.place = self.channel.threads[-1]
        try:
            yield
        finally:
            self.place = self.channel

    def card(self, title: str) -> simcord.ResponseMessage:
        """Return the latest public card with this in its title, from the channel or its threads."""
        env, places = self._simulation.env, (self.channel, *self.channel.threads)
        posts = (post for place in places for post in env.backend.messages.get(place.id, {}).values())
        found = (post for post in posts if post.embeds and title in post.embeds[0].get("title", ""))
        cards = (simcord.ResponseMessage(env, post) for post in found)
        return max((card for card in cards if not card.ephemeral), key=lambda card: card.id)


@dataclass
class Person:
    stage: Stage
    member: simcord.MemberActor

    async def does(self, command: str, /, **options: object) -> simcord.ResponseMessage:
        """Give a command. Whatever the bot warns of, a script means to go ahead."""
        shown = (f"{name}: {value}" for name, value in options.items() if name in _WORTH_SHOWING)
        self.stage.printer.aside(" ".join((f"{self.member.name} uses /{command}", *shown)))
        given = {name: value.member if isinstance(value, Person) else value for name, value in options.items()}
        return await self._gone_ahead(_answer(await self.member.slash(self.stage.place, command, **given)))

    async def _gone_ahead(self, answer: simcord.ResponseMessage) -> simcord.ResponseMessage:
        return await self.presses(answer, GO_AHEAD.label) if answer.content.startswith(ASKING) else answer

    async def ends_phase(self) -> None:
        """End a phase, from its preview if one comes first."""
        answer = await self.does("phase next")
        if answer.embeds and answer.embeds[0].title != "My turn":
            await self.presses(answer, "End the phase")

    async def asks(self, command: str, /, **options: object) -> str:
        """Give a command that opens a task, and return the task's number."""
        found = re.search(r"#(\d+)", (await self.does(command, **options)).content)
        assert found is not None
        return found[1]

    async def reads(self, command: str, /, **options: object) -> str:
        """Return the text of a private view, without printing anything."""
        answer = _answer(await self.member.slash(self.stage.place, command, **options))
        return "\n".join(filter(None, (answer.content, *(embed.description for embed in answer.embeds))))

    async def presses(self, message: discord.Message | simcord.ResponseMessage, label: str) -> simcord.ResponseMessage:
        self.stage.printer.aside(f"{self.member.name} presses {label}")
        return await self._gone_ahead(_answer(await self.member.click(message, label=label)))

    async def writes(self, text: str) -> discord.Message:
        return await self.member.send(self.stage.place, text)

    @asynccontextmanager
    async def scene(self, title: str, summary: str = "", **options: object) -> AsyncIterator[None]:
        """Open a scene, have everyone play in its thread, and close it."""
        await self.does("scene open", title=title, **options)
        with self.stage.in_newest_thread():
            yield
            await self.does("scene close", **({"summary": summary} if summary else {}))

    async def downloads(self, command: str, /, **options: object) -> bytes:
        return await _answer(await self.member.slash(self.stage.place, command, **options)).attachments[0].read()

    async def reacts(self, message: discord.Message | simcord.ResponseMessage, *emojis: str) -> None:
        if isinstance(message, discord.Message):
            post = f"{message.author.name}'s post"
        else:
            post = f"“{message.embeds[0].title}”"
        self.stage.printer.aside(f"{self.member.name} reacts to {post} with {' '.join(emojis)}")
        for emoji in emojis:
            await self.member.react(message, emoji)


_WORTH_SHOWING = {"task", "shape", "emoji", "when", "model"}


def _answer(result: simcord.InteractionResult) -> simcord.ResponseMessage:
    """Return the bot's answer, or raise `ScriptError`. An answer that waited for its posts is a follow-up."""
    answer = result.followups[-1] if result.followups else result.response
    if answer is None or answer.content.startswith((REFUSED, APOLOGY)):
        raise ScriptError(answer.content if answer else "no answer")
    return answer
