"""A server with people in it, who use the real bot through simcord."""

import asyncio
import json
import re
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from datetime import timedelta
from unittest import mock

import discord
import simcord
from simcord.backend.models import Overwrite
from simcord.enums import ChannelType, OverwriteType

from tests.harness.databases import contents, query
from tests.harness.openings import as_if_never_stopped, server_of
from tests.harness.quiet_start import nothing_missed
from tests.harness.rules.atlantis import IONE, THERON
from tests.harness.simulator.clients import as_clients_do
from tests.harness.simulator.permissions import grant_optional
from tests.harness.simulator.strict import Strict
from timaeus_bot import load_settings
from timaeus_bot.simulation.simulator import simulate
from timaeus_cogs.ui.request import APOLOGY, ASKING, REFUSED
from timaeus_rules.core.events import read_event
from timaeus_rules.core.passages import Role
from timaeus_service.chronicle.entries import entries
from timaeus_service.core import caller
from timaeus_storage.urls import is_postgres

NO_BACKUPS = "[backup]\ninterval_hours = 0"
"""A backup for each simulated day can take longer than all the rest of a test."""


def text_of(*messages):
    """Everything written in the messages, as it is sent, but with each mention of a command as its name."""
    parts = [
        part
        for message in messages
        for part in (message.content, *(text for embed in message.embeds for text in (embed.title, embed.description)))
    ]
    return re.sub(r"<(/[\w -]+):\d+>", r"\1", "\n".join(filter(None, parts)))


def read(*messages):
    """The same, as a person reads it: without emphasis or escapes."""
    return re.sub(r"\\(.)|\*|`", lambda found: found[1] or "", text_of(*messages))


def is_board(message):
    return bool(message.embeds) and (message.embeds[0].title or "").startswith("📌")


def controls(message):
    rows = (row if isinstance(row, dict) else row.to_dict() for row in message.components)
    return [each for row in rows for each in row["components"]]


def labels(message):
    """Of its buttons and menus, but for More, which ends every My turn."""
    shown = (each for each in controls(message) if not each.get("custom_id", "").startswith("press:more:"))
    return [each.get("label") or each["placeholder"] for each in shown]


class Answer:
    def __init__(self, result):
        self.result = result
        # After an acknowledgement with no placeholder, simcord gives the pressed message as the response.
        response = result.response if result.response and result.response.id > result._interaction.id else None
        self.messages = [message for message in (response, *result.followups) if message]
        assert all(message.ephemeral for message in self.messages), "an answer was not private"
        self.text = read(*self.messages)
        self.refused = self.text.startswith(REFUSED)
        self.asks_first = self.text.startswith(ASKING)

    def accepted(self):
        assert not self.text.startswith((REFUSED, APOLOGY, ASKING)), self.text
        return self

    @property
    def fields(self):
        """A form's fields, and what they are filled in with."""
        boxes = [part["component"] for part in self.result.modal["components"] if "component" in part]
        return {
            box["custom_id"]: box.get("value")
            or [each["value"] for each in box.get("options", ()) if each.get("default")]
            or ""
            for box in boxes
        }

    @property
    def labels(self):
        return labels(self.messages[-1])


class Person:
    def __init__(self, table, member):
        self.table, self.member, self.id = table, member, member.id
        self.taps = 0
        """Buttons pressed, forms sent, and choices made in menus."""

    async def tries(self, command, /, where=None, **options):
        options = {name: value.member if isinstance(value, Person) else value for name, value in options.items()}
        return Answer(await self.member.slash(where or self.table.channel, command, **options))

    async def does(self, command, /, **options):
        return (await self.tries(command, **options)).accepted()

    async def confirms(self, command, /, **options):
        """Give a command that must ask first, and go ahead with it."""
        return await self.goes_ahead(await self.tries(command, **options))

    async def goes_ahead(self, question):
        assert question.asks_first, question.text
        return (await self.presses(question, "Go ahead")).accepted()

    async def is_ready(self, **options):
        """Say Ready, whatever is left undone."""
        answer = await self.does("ready", **options)
        return (await self.presses(answer, "Ready anyway")).accepted() if "Ready anyway" in answer.labels else answer

    async def ends_phase(self):
        """End the phase, whatever its preview says."""
        answer = await self.does("phase next")
        is_preview = answer.labels in (["End the phase"], ["Close the year"])
        return (await self.presses(answer, answer.labels[0])).accepted() if is_preview else answer

    async def rules(self, ladder, difficulty):
        """Tap a difficulty on a ruling's ladder."""
        (label,) = (each for each in ladder.labels if each.startswith(f"{difficulty} ("))
        return (await self.presses(ladder, label)).accepted()

    async def finds(self, label, **options):
        """Press a button under Scenes and posts on My turn, or choose the newest thing in a menu there."""
        turn = await self.does("me", **options)
        turn = turn if "Scenes and posts" in turn.labels else await self.presses(turn, "More")
        card = await self.presses(turn, "Scenes and posts")
        control = next(
            each for each in controls(card.messages[-1]) if label in (each.get("label"), each.get("placeholder"))
        )
        return await (
            self.chooses(card, label, control["options"][0]["value"])
            if "options" in control
            else self.presses(card, label)
        )

    async def is_refused(self, command, /, **options):
        """The refusal's words, having checked that it changed nothing and posted nothing."""
        before = self.table.snapshot()
        answer = await self.tries(command, **options)
        assert answer.refused, answer.text
        assert self.table.snapshot() == before
        return answer.text

    async def presses(self, message, label):
        self.taps += 1
        return Answer(
            await self.member.click(message.messages[-1] if isinstance(message, Answer) else message, label=label)
        )

    async def chooses(self, answer, menu, value):
        self.taps += 1
        (custom_id,) = (each["custom_id"] for each in controls(answer.messages[-1]) if each.get("placeholder") == menu)
        return Answer(await self.member.select(answer.messages[-1], [value], custom_id=custom_id))

    async def submits(self, form, **values):
        fields = form.fields
        self.taps += 1 + sum(
            len({*v} ^ {*fields[k]}) // 2 or 1 for k, v in values.items() if isinstance(v, list) and v != fields[k]
        )
        return Answer(await self.member.submit_modal(form.result, {k: v for k, v in fields.items() if v} | values))

    async def menu(self, name, message, where=None):
        return Answer(await self.member.context_menu(where or self.table.channel, name, message))

    async def suggestions(self, command, option, typed="", where=None, **filled):
        choices = await self.member.autocomplete(where or self.table.channel, command, option, typed, **filled)
        return [choice["value"] for choice in choices]

    async def writes(self, text="A fine scene.", where=None):
        return await self.member.send(where or self.table.channel, text)

    async def reacts(self, message, *emojis):
        for emoji in emojis:
            await self.member.react(message, emoji)

    async def unreacts(self, message, *emojis):
        for emoji in emojis:
            await self.member.unreact(message, emoji)

    async def downloads(self, command, /, **options):
        return await (await self.does(command, **options)).messages[0].attachments[0].read()

    async def export(self, where=None):
        return json.loads(await self.downloads("campaign export", where=where))

    async def imports(self, export, where=None):
        content = export if isinstance(export, bytes) else json.dumps(export, indent=1).encode()
        return await self.tries("campaign import", where=where, file=("campaign.json", content))


class Table:
    def __init__(self, simulation, strict, database, opening=None):
        self.simulation, self.strict, self.database = simulation, strict, database
        self.env = simulation.env
        self.opening = opening
        if opening:
            self.guild, self.channel, members = server_of(self.env)
            self.gm, self.ana, self.ben, self.cleo = (Person(self, members[n]) for n in ("Greta", "Ana", "Ben", "Cleo"))
            return
        self.guild = simulation.create_server("The Symposium")
        self.channel = self.guild.create_text_channel("play")
        self.gm = self.person("Greta", organiser=True)
        self.ana, self.ben, self.cleo = map(self.person, ("Ana", "Ben", "Cleo"))

    def person(self, name, **options):
        return Person(self, self.simulation.add_member(self.guild, name, **options))

    async def set_up(self):
        await self.gm.does("campaign create", name="Poseidonis", game="atlantis", ice=10)
        for player, sheet, motivation in (
            (self.ana, IONE, ("Stop the ice", "❄️")),
            (self.ben, THERON, ("Hold the wall", "🛡️")),
        ):
            await player.does("campaign join")
            await player.does("character create", **sheet)
            await player.does("motivation add", name=motivation[0], emoji=motivation[1], dice=20)

    async def start(self):
        await self.gm.does("campaign start")
        await self.gm.does("report", text="The harbour freezes.")

    async def keep_posts(self):
        """Grant all that the invite asks for, turn the Message Content intent on, and have the GM keep posts."""
        await grant_optional(self)
        self.simulation.message_content = True
        await self.restart()
        await self.gm.does("campaign set", setting="story", value="posts")

    def thread_named(self, name):
        (found,) = (each for each in self.env.backend.channels.values() if each.name == name)
        return simcord.ChannelHandle(self.env, self.guild, found)

    async def story(self, person=None):
        """The texts of the kept posts that someone may read, in the order of the chronicle."""
        history = (await (person or self.gm).export())["history"]
        events = ((each["year"], read_event(each["kind"], json.dumps(each["event"]))) for each in history)
        return [each.passage.text for each in entries(events) if each.stands and each.passage.role is Role.POST]

    async def _as_the_gm(self):
        """The service, and a call by the GM in the play channel. It costs far less than a command."""
        await self.env.settle()
        parent_id = self.env.backend.channels[self.channel.id].parent_id if self.channel.is_thread else None
        place = caller.Place(self.guild.id, self.channel.id, parent_id)
        return self.env.bot.service, caller.Caller(0, place, caller.Person(self.gm.id, "Greta"))

    async def overview(self):
        service, call = await self._as_the_gm()
        async with service.exports.for_caller(call, terse=True) as export:
            return json.load(export.file)["overview"]

    async def _overview_without_history(self):
        service, call = await self._as_the_gm()
        async with service.exports._unit_of_work.reading() as transaction:
            campaign = await transaction.find(call, even_sealed=True)
        game, seats, ids = campaign.game, campaign.seats, {each.seat: str(each.user_id) for each in campaign.holders}
        return game.overview(game.view(campaign.state, campaign.actor, seats), seats, (), ids)

    async def dice(self, person, motivation=None):
        """A pool's counters and pyramids."""
        players = (await self._overview_without_history())["players"]
        player = next(each for each in players if each["id"] == str(person.id))
        pool = (
            next(each for each in player["motivations"] if each["name"] == motivation)
            if motivation
            else player["year_dice"]
        )
        return pool["counters"], pool["pyramids"]

    async def counters(self, person, motivation=None):
        return (await self.dice(person, motivation))[0]

    async def phase(self):
        overview = await self._overview_without_history()
        return overview["year"], overview["phase"]

    async def close_year(self):
        (await self.gm.presses(await self.gm.does("year advance"), "Close the year")).accepted()

    def _sent(self, where=None):
        """The bot's public messages, oldest first, in a form that is far quicker to read than discord.py's."""
        backend = self.env.backend
        stored = (each for _, each in sorted(backend.messages.get((where or self.channel).id, {}).items()))
        bots = (each for each in stored if each.visible_to(None) and backend.users[each.author_id].bot)
        return [simcord.ResponseMessage(self.env, each) for each in bots]

    def messages(self, where=None):
        """The bot's public messages, oldest first."""
        return [each.message for each in self._sent(where)]

    def posts(self, containing="", where=None):
        """The same, but for the boards."""
        return [each.message for each in self._sent(where) if containing in read(each) and not is_board(each)]

    def board(self, where=None):
        return [each for each in self._sent(where) if is_board(each)][-1].message

    def post(self, containing, where=None):
        (found,) = self.posts(containing, where)
        return found

    def pinged(self, message):
        return set(self.env.backend.get_message(message.channel.id, message.id).ping_user_ids)

    def rows(self, statement):
        return query(self.simulation.settings.database.url, statement)

    def on_disk(self):
        """Every byte of the database and its log, free pages included. Of PostgreSQL's, only the rows."""
        if is_postgres(url := self.simulation.settings.database.url):
            return str(contents(url)).encode()
        return b"".join(path.read_bytes() for path in self.database.parent.glob(f"{self.database.name}*"))

    def snapshot(self):
        return contents(self.simulation.settings.database.url), [text_of(post) for post in self._sent()]

    def thread(self, parent=None, name="a thread", *, private=False):
        """A private thread starts with Greta and the bot in it."""
        backend, kind = self.env.backend, ChannelType.PRIVATE_THREAD if private else ChannelType.PUBLIC_THREAD
        thread = backend.create_thread((parent or self.channel).id, name, self.gm.id, type=kind)
        if private:
            backend.add_thread_member(thread.id, backend.bot_user.id)
        return simcord.ChannelHandle(self.env, self.guild, thread)

    def forbid(self, channel, *permissions):
        """Deny the bot exactly these permissions in a channel."""
        denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
        self.env.backend.set_overwrite(
            channel.id, Overwrite(self.env.backend.bot_user.id, OverwriteType.MEMBER, deny=denied)
        )

    def set_view(self, channel, person, visible):
        """Hide a channel from one person or show it to them. In a private thread, that removes or adds them."""
        backend = self.env.backend
        if channel.is_thread:
            (backend.add_thread_member if visible else backend.remove_thread_member)(channel.id, person.id)
        else:
            view = {"allow" if visible else "deny": discord.Permissions.view_channel.flag}
            backend.set_overwrite(channel.id, Overwrite(person.id, OverwriteType.MEMBER, **view))

    def leaves_server(self, person):
        """The bot is told nothing, since it does not have the Members intent."""
        del self.env.backend.guilds[self.guild.id].members[person.id]

    async def without_bot_user(self):
        """As the profile's Add App button leaves a server: its commands reach the bot, which is not a member."""
        self.env.backend.emit("GUILD_DELETE", {"id": str(self.guild.id)})
        await self.env.settle()

    async def wait(self, **time):
        await self.simulation.skip(timedelta(**time))

    async def restart(self, **downtime):
        await self.simulation.stop()
        await self.wait(**downtime)
        await self.simulation.start()

    async def at_once(self, *actions):
        """simcord allows one action at a time, which would hide races."""
        with mock.patch.multiple(
            self.env, _begin_operation=mock.Mock(), _end_operation=mock.Mock(), _settle_internal=mock.AsyncMock()
        ):
            results = await asyncio.gather(*actions)
        await self.env.settle()
        return results


@asynccontextmanager
async def open_table(folder, opening=None, config=""):
    if opening:
        opening.copy_to(folder)
    (folder / "config.toml").write_text(config)
    with Strict().installed() as strict, as_if_never_stopped() if opening else nullcontext():
        options = {"prepare": opening.restore, "message_content": opening.message_content} if opening else {}
        async with AsyncExitStack() as running:
            with nothing_missed() if opening else nullcontext():
                simulation = await running.enter_async_context(
                    simulate(load_settings(folder / "config.toml"), **options)
                )
            strict.watch(simulation.env.backend)
            with as_clients_do(simulation.env, strict):
                yield Table(simulation, strict, folder / "timaeus.db", opening)
            breaches = strict.verdict()
            assert not breaches, breaches
