"""Three people play at once against the real process, which is killed at random. Then the books are audited."""

import asyncio
import json
import re
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import count
from random import Random

from tests.harness.databases import query
from tests.harness.process.loopback import FAULTS, loopback_discord, until, written
from tests.harness.process.reposts import Typist
from tests.harness.rules.atlantis import IONE, THERON
from timaeus_bot.delivery.sending import Delivery
from timaeus_cogs.ui.access.permissions import NEEDED, OPTIONAL
from timaeus_cogs.ui.request import APOLOGY

LONGEST_LIFE = 2.5
"""Seconds of play before a kill."""
_SAVINGS = {"name": "Hold the wall", "emoji": "🛡️", "dice": 20}
"""A pool that is awarded to and never rolled, so that it counts the awards."""
_DEED = re.compile(r"Deed \d+\b")
_COPIES_BEGUN = "select 1 from post where pending and sending_by not null and contribution like 'message:%'"
_TASKS_A_YEAR = 12
_MOST_POSTS_BEHIND = 3


def forget_sends_in_doubt():
    """A planted fault, for the audit to find: a send that a kill cut short is simply made again."""

    async def nothing(*_):
        return None

    Delivery._find_sent = nothing


async def set_up(discord, people=None):
    gm, ana, ben = people or (discord.gm, discord.ana, discord.ben)
    await discord.does(gm, "campaign create", name="Poseidonis", game="atlantis", ice=10)
    for player, sheet in ((ana, IONE), (ben, THERON)):
        await discord.does(player, "campaign join")
        await discord.does(player, "character create", **sheet)
    await discord.does(ben, "motivation add", **_SAVINGS)
    await discord.does(gm, "campaign start")
    await discord.does(gm, "report", text="The harbour freezes.")


def allow_reposting(discord):
    """Turn the Message Content intent on, and grant all that the invite asks for."""
    discord.message_content = True
    role = next(role for role in discord.backend.guilds[discord.guild.id].roles.values() if role.managed)
    discord.backend.edit_role(discord.guild.id, role.id, {"permissions": (NEEDED | OPTIONAL).value})


def rows(folder, statement):
    return query(str(folder / "timaeus.db"), statement, read_only=True)


class Play:
    """What people sent and saw is kept for the audit."""

    def __init__(self, discord, url, random, people=None):
        self.discord, self.url, self.random = discord, url, random
        self.greta, self.ana, self.ben = people or (discord.gm, discord.ana, discord.ben)
        self.channel = self.greta.guild.channels["play"]
        ((self._campaign,),) = query(url, f"select id from campaign where guild_id = {self.greta.guild.id}")
        self.commands, self.savings, self.deeds = [], [], {}
        self.faces_seen = defaultdict(set)
        self.waiting = {}
        """By number, whether a task still waits for the GM."""
        self._numbers, self._year_began = count(1), 0
        discord.backend.subscribers.append(self._hear)

    def rows(self, what, where="true", order=""):
        """Of this campaign only."""
        statement = f"select {what} where campaign_id = {self._campaign} and {where} {order}"
        return query(self.url, statement, read_only=True)

    def posts(self):
        """The bot's own, and its webhook's."""
        messages = self.discord.backend.messages[self.channel.id].values()
        speeches = [each for each in messages if each.webhook_id in self.discord.backend.webhooks]
        return [*self.discord.posts(where=self.channel), *speeches]

    async def posts_out(self, all_but=0):
        # Each look opens the database, and a hundred a second would take the machine from the bot.
        await until(lambda: len(self.rows("1 from post", "pending")) <= all_but, 600, every=0.1)

    @property
    def _year_is_full(self):
        return len(self.waiting) >= self._year_began + _TASKS_A_YEAR

    def _hear(self, event, payload):
        if event in ("MESSAGE_CREATE", "MESSAGE_UPDATE") and int(payload["channel_id"]) == self.channel.id:
            message = self.discord.backend.get_message(int(payload["channel_id"]), int(payload["id"]))
            text = written(message)
            if not message.is_ephemeral and (card := _card(text)):
                number, deed = card
                self.waiting[number] = self.waiting.get(number, True) and bool(message.components)
                if faces := re.search(r"d10: ([\d, ]+\d)", text):
                    self.faces_seen[deed].add(faces[1])

    async def _send(self, member, command, /, **options):
        asked = await self.discord.asks(member, command, **options)
        self.commands.append(asked)
        return asked

    async def player(self, member):
        while True:
            # Left to outrun the posts, play would stall: the GM rules only on cards that are up.
            await self.posts_out(all_but=_MOST_POSTS_BEHIND)
            if self.random.random() < 0.3 or self._year_is_full or sum(self.waiting.values()) > 3:
                options = {"player": self.ben, "dice": 1, "motivation": _SAVINGS["name"]}
                asked = await self._send(self.greta, "award", **options)
                self.savings.append(asked)
            else:
                await (await self._send(self.greta, "award", player=member, dice=3)).answered()
                deed = f"Deed {next(self._numbers)}"
                asked = self.deeds[deed] = await self._send(member, "task", what=deed, skill="History", dice="3d10")
            await asked.answered()
            await asyncio.sleep(self.random.uniform(0, 0.4))

    async def gm(self):
        gm = self.greta
        while True:
            if waiting := [number for number, waits in self.waiting.items() if waits]:
                # A ruling that was never answered is sent again, as a person would.
                ruled = await (await self._send(gm, "gm rule", task=waiting[0], difficulty=5)).answered()
                self.waiting[waiting[0]] &= ruled.text.startswith(APOLOGY)
            elif self._year_is_full:
                await self._close_year()
            await asyncio.sleep(self.random.uniform(0, 0.2))

    async def _close_year(self):
        discord = self.discord
        preview = await (await discord.asks(self.greta, "year advance")).answered()
        if "Close the year" in json.dumps(preview.message.components):
            self.commands.append(pressed := await discord.presses(self.greta, preview.message, "Close the year"))
            if (await pressed.answered()).accepted:
                self._year_began = len(self.waiting)
            await (await self._send(self.greta, "report", text="The ice comes closer.")).answered()

    async def until(self, enough, *others):
        """Plays until something else is over."""
        people = [self.gm(), self.player(self.ana), self.player(self.ben), *others, enough]
        tasks = [asyncio.create_task(person) for person in people]
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in tasks:
            task.cancel()
        for task in done:
            task.result()

    async def another_roll(self):
        before = len(self.faces_seen)
        await until(lambda: len(self.faces_seen) > before)


def _card(text):
    number, deed = re.search(r"· task #(\d+)", text), _DEED.search(text)
    return number and deed and (number[1], deed[0])


def _audit_commands(play, export):
    journal = Counter(request for (request,) in play.rows("request_id from journal"))
    for asked in play.commands:
        if journal[asked.id] > 1 or (asked.accepted and not journal[asked.id]):
            yield f"a command is in the journal {journal[asked.id]} times, and was answered: {asked.text}"
        if asked.message and not asked.accepted and journal[asked.id]:
            yield f"a command took effect, and was answered: {asked.text}"
    pools = (pool for player in export["overview"]["players"] for pool in player["motivations"])
    held = next(pool["counters"] for pool in pools if pool["name"] == _SAVINGS["name"])
    if held != (due := _SAVINGS["dice"] + sum(journal[asked.id] for asked in play.savings)):
        yield f"a pool holds {held} dice, and its awards come to {due}"
    cards = Counter(card[1] for post in play.posts() if (card := _card(written(post))))
    for deed, asked in play.deeds.items():
        if cards[deed] != journal[asked.id]:
            yield f"{deed} was played {journal[asked.id]} times, and has {cards[deed]} cards"


def _audit_posts(play):
    shown = {post.id: post for post in play.posts()}
    messages = "message.id from message join post on post.id = post_id"
    known = [message for (message,) in play.rows(messages, "part = 0", "order by post_id")]
    every = {message for (message,) in play.rows(messages, "part is not null")}
    yield from (f"a post is doubled: {written(shown[message])!r}" for message in shown.keys() - every)
    if lost := len(play.rows("id from post")) - len(shown.keys() & known):
        yield f"{lost} posts are lost"
    if known != sorted(known):
        yield "posts are out of order"


def _audit_rolls(play):
    stored = defaultdict(list)
    for (body,) in play.rows("body from record", "kind = 'atlantis.task-ended'"):
        if (faces := json.loads(body)["faces"]) and (deed := _DEED.search(body)):
            stored[deed[0]].append(", ".join(str(die["face"] if isinstance(die, dict) else die[1]) for die in faces))
    for deed in stored.keys() | play.faces_seen.keys():
        if stored[deed] != list(play.faces_seen[deed]) or len(stored[deed]) > 1:
            yield f"{deed} has the rolls {stored[deed]}, and has shown {play.faces_seen[deed]}"


async def audit(play):
    """Every breach. The bot must be running."""
    await play.posts_out()
    (file,) = (await play.discord.does(play.greta, "campaign export")).message.attachments
    export = json.loads(play.discord.backend.cdn.get(file["url"]))
    return [*_audit_commands(play, export), *_audit_posts(play), *_audit_rolls(play)]


async def crash(folder, kills, *, seed, fault_rate=0.0, prepare=None):
    """Gives what happened, in numbers, and every breach. The seed fixes the moments, but not the machine's timing."""
    moments, weather, tally = Random(seed), Random(f"{seed} faults"), Counter(kills=kills)

    def fault(request):
        if re.match(r"\w+ /(channels|webhooks|interactions)", request) and weather.random() < fault_rate:
            tally["faults injected"] += 1
            return weather.choice(FAULTS)
        return None

    async with loopback_discord() as discord:
        allow_reposting(discord)
        typist, lost = Typist(discord, discord.ana), set()
        async with discord.timaeus(folder) as life:
            await life.connected()
            await set_up(discord)
            await discord.does(discord.ana, "say", auto=True)
            await until(lambda: not rows(folder, "select 1 from post where pending"))
        play = Play(discord, str(folder / "timaeus.db"), Random(f"{seed} play"))
        discord.latency, discord.fault = 0.015, fault
        # Only a deletion can lose a post, so this is the same as a look after a kill at every moment.
        discord.backend.subscribers.append(lambda event, _: event == "MESSAGE_DELETE" and lost.update(typist.lost()))
        for _ in range(kills):
            async with discord.timaeus(folder, prepare=prepare) as life:
                await life.connected()
                await play.until(asyncio.sleep(moments.uniform(0, LONGEST_LIFE)), typist.keeps_typing(play))
                assert life.process.is_alive(), life.log
            tally["kills with a send in doubt"] += bool(rows(folder, "select 1 from post where sending_since not null"))
            tally["kills with a copy begun"] += bool(rows(folder, _COPIES_BEGUN))
            discord.backend.transcript.clear()
            discord.backend.http_requests.clear()
        discord.latency, discord.fault = 0, lambda _: None
        async with discord.timaeus(folder, prepare=prepare) as life:
            await life.connected()
            breaches = await audit(play)
            with suppress(TimeoutError):  # The posts that it never heard are found in the background.
                await until(lambda: not list(typist.audit(play)))
            breaches += dict.fromkeys([*sorted(lost), *typist.audit(play)])
    journal = {request for (request,) in rows(folder, "select request_id from journal")}
    tally["commands sent"] = len(play.commands)
    tally["acknowledged"] = sum(asked.accepted for asked in play.commands)
    tally["applied, but never answered"] = sum(each.id in journal and not each.message for each in play.commands)
    tally["apologies"] = sum(asked.text.startswith(APOLOGY) for asked in play.commands)
    tally["posts"], tally["rolls"] = len(discord.posts()), len(play.faces_seen)
    tally["posts typed as a character"], tally["replaced by a copy"] = len(typist.typed), typist.replaced
    ((tally["years"],),) = play.rows("max(year) from record")
    if (soundness := rows(folder, "pragma integrity_check")) != [("ok",)]:
        breaches.append(f"the database is damaged: {soundness}")
    return tally, breaches
