"""A table that plays at random, beside a model of what its campaigns should hold.

Every text has a mark of its own, such as "mark0007x", so a search for marks shows what is where.
"""

import asyncio
import random
import re
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count

from tests.fixtures.stories import Drives
from tests.harness.simulator.permissions import grant_optional
from tests.harness.table import text_of
from timaeus_bot.hosting.backups import repository_of
from timaeus_storage.backup.files import Occasion
from timaeus_storage.backup.restoring import restore

MARK = re.compile(r"mark\d{4}x")
FIRST_PLAYERS, MOST_PLAYERS = 3, 4
FIRST_DICE = 20
FIRST_EMOJI, LATER_EMOJI = "❄️", "❤️"
MOST_CAMPAIGNS = 2


def marks_in(shown):
    return set(MARK.findall(shown if isinstance(shown, str) else shown.decode("latin-1")))


@dataclass
class Campaign:
    """The model of one. A seat goes by the name of its character, and a person by their id."""

    channel_id: int
    seats: dict[int, str] = field(default_factory=dict)
    writers: dict[str, int] = field(default_factory=dict)
    """Of each mark that it should hold."""
    posts: dict[str, int] = field(default_factory=dict)
    """The id of the post that shows a speech or a scene, by its mark."""
    typed: dict[str, int] = field(default_factory=dict)
    """The id of each post that was kept as it was typed, by its mark."""
    secret: set[str] = field(default_factory=set)
    """The marks of the private scenes."""
    notes: set[str] = field(default_factory=set)
    """The marks of the notes that have one writer."""
    given: Counter = field(default_factory=Counter)
    """Dice by character and emoji. A motivation has an entry from when it is added."""
    tasks: dict[int, str] = field(default_factory=dict)
    """Who pays a die for each."""

    def erase(self, person_id):
        self.seats.pop(person_id, None)
        self.writers = {mark: writer for mark, writer in self.writers.items() if writer != person_id}


class RandomTable:
    """Each step does one thing, if the bot allows it now, and returns whether it did."""

    STEPS = (
        *("speak", "roll", "write_note", "delete", "remove_note") * 2,
        *("type_post", "type_unheard", "edit_post", "delete_post", "open_scene", "whisper"),
        *("add_to_note", "keep_post", "move_on", "undo", "join"),
        *("erase", "hand_over", "change_view", "restart", "back_up", "restore", "export_and_import"),
    )

    def __init__(self, table, seed):
        self.table, self.gm, self.random = table, table.gm, random.Random(seed)
        self.people = {each.id: each for each in (table.ana, table.ben, table.cleo, *map(table.person, "DEFGH"))}
        self.talk = table.guild.create_text_channel("talk")
        self.channels = {table.channel.id: table.channel}
        self.campaigns = [Campaign(table.channel.id)]
        self.campaign = self.campaigns[0]
        self.hidden = set()
        """The people who cannot view any play channel."""
        self.backup = None
        self.since_backup = []
        """Erasures and deletions, as functions of a campaign."""
        self._marks, self._names, self._last_post = count(), (f"Hero {n}" for n in count()), 0

    async def set_up(self):
        await grant_optional(self.table)
        self.table.simulation.message_content = True
        await self.restart()
        await self.gm.does("campaign create", name="Poseidonis", game=self.GAME)
        await self.gm.does("campaign bind", purpose="talk", channel=self.talk)
        for _ in range(FIRST_PLAYERS):
            await self.join()
        await self.gm.does("campaign start")
        await self.move_on()

    async def step(self, name):
        await self.table.wait(minutes=5)
        self.campaign = self.random.choice(self.campaigns)
        self.table.channel = self.channels[self.campaign.channel_id]
        return bool(await getattr(self, name)())

    def mark(self):
        return f"mark{next(self._marks):04}x"

    def player(self):
        """Someone who is seated and can view play, or else the GM."""
        return self.people.get(self.random.choice([*(set(self.campaign.seats) - self.hidden)] or [0]), self.gm)

    def wrote(self, person, answer, *marks):
        if not answer.refused:
            answer.accepted()
            self.campaign.writers |= dict.fromkeys(marks, person.id)
        return not answer.refused

    def own(self, marks):
        """One of the marks that is still there, and whose writer is a player who can view it."""
        writers = self.campaign.writers
        found = sorted(each for each in marks if writers.get(each) in self.campaign.seats.keys() - self.hidden)
        mark = self.random.choice(found) if found else None
        return mark, self.people.get(writers.get(mark))

    def for_good(self, change):
        self.since_backup.append(change)
        for campaign in self.campaigns:
            change(campaign)
        return True

    def deleted(self, mark):
        channel_id = self.campaign.channel_id
        return self.for_good(lambda each: each.channel_id == channel_id and each.writers.pop(mark, None))

    async def speak(self):
        person, mark = self.player(), self.mark()
        if spoke := self.wrote(person, await person.tries("say", text=f"So say I: {mark}"), mark):
            self.campaign.posts[mark] = self.table.post(mark).id
        return spoke

    async def write_note(self):
        person, mark = self.player(), self.mark()
        self.campaign.notes.add(mark)
        return self.wrote(person, await person.tries("note write", name=f"Lore {mark[4:-1]}", text=mark), mark)

    async def add_to_note(self):
        person, mark = self.player(), self.mark()
        answer = await person.tries("note write", name="Rumours", text=f"It is said that {mark}")
        if "Nothing has changed yet" in answer.text:
            answer = await person.presses(answer, self.random.choice(answer.labels))
        return self.wrote(person, answer, mark)

    async def keep_post(self):
        writer, mark = self.people[self.random.choice(sorted(self.people))], self.mark()
        if writer.id in self.hidden:
            return False
        aside = await writer.writes(f"// {mark}")
        return self.wrote(writer, await self.player().menu("Keep in the chronicle", aside), mark)

    async def type_post(self):
        person, mark = self.player(), self.mark()
        self.campaign.typed[mark] = (await person.writes(f"{mark} (({self.mark()}))")).id
        self.campaign.writers[mark] = person.id
        return True

    async def type_unheard(self):
        await self.table.simulation.stop()
        await self.table.wait(minutes=5)
        await self.random.choice((self.type_post, self.edit_post, self.delete_post))()
        await self.table.wait(minutes=5)
        await self.table.simulation.start()
        return True

    async def own_post(self):
        """A typed post that its writer can reach, which is a new one if there is no other."""
        if self.own(self.campaign.typed)[0] is None and self.table.env.bot.intents.message_content:
            await self.type_post()
        mark, writer = self.own(self.campaign.typed)
        posts = (each for each in self.table.channel.history() if each.id == self.campaign.typed.get(mark))
        return mark, writer, next(posts, None)

    async def edit_post(self):
        (old, writer, post), new, channel_id = await self.own_post(), self.mark(), self.campaign.channel_id

        def change(campaign):
            if campaign.channel_id == channel_id and campaign.writers.pop(old, None):
                campaign.writers[new], campaign.typed[new] = writer.id, post.id

        if post:
            await writer.member.edit(post, new)
        return post and self.for_good(change)

    async def delete_post(self):
        mark, writer, post = await self.own_post()
        if post:
            await writer.member.delete(post)
        return post and self.deleted(mark)

    async def open_scene(self):
        person, mark = self.player(), self.mark()
        return self.wrote(person, await person.tries("scene open", title=mark), mark)

    async def whisper(self):
        person, title, mark = self.player(), self.mark(), self.mark()
        if opened := self.wrote(person, await person.tries("scene open", title=title, private=True), title, mark):
            await person.writes(mark, self.table.thread_named(title))
            self.campaign.secret |= {title, mark}
        return opened

    async def undo(self):
        if (question := await self.gm.tries("undo")).refused:
            await self.move_on()
            question = await self.gm.tries("undo")
        return not question.refused and (await self.gm.presses(question, question.labels[0])).accepted()

    async def delete(self):
        mark, writer = self.own(self.campaign.posts)
        posts = [each for each in self.table.posts() if each.id == self.campaign.posts.get(mark)]
        if not posts or (form := await writer.menu("Edit or delete", posts[0])).refused:
            return False
        await writer.goes_ahead(await writer.submits(form, text=""))
        return self.deleted(mark)

    async def remove_note(self):
        if self.own(self.campaign.notes)[0] is None:
            await self.write_note()
        mark, writer = self.own(self.campaign.notes)
        return mark and await writer.confirms("note remove", name=f"Lore {mark[4:-1]}") and self.deleted(mark)

    async def erase(self):
        if not (writers := sorted({*self.campaign.writers.values()} & self.people.keys())):
            return False
        person = self.people[self.random.choice(writers)]
        question = await person.does("privacy erase", where=self.talk)
        (await person.presses(question, "Erase my data")).accepted()
        return self.for_good(lambda campaign: campaign.erase(person.id))

    async def join(self):
        seats = self.campaign.seats
        if len(seats) == MOST_PLAYERS:
            return False
        person = self.people[self.random.choice(sorted(self.people.keys() - seats.keys() - self.hidden))]
        await person.does("campaign join")
        seats[person.id] = next(self._names)
        await self.make_character(person, seats[person.id])
        return True

    async def hand_over(self):
        giver, seats = self.player(), self.campaign.seats
        heir = self.people[self.random.choice(sorted(self.people.keys() - seats.keys() - self.hidden))]
        if giver is self.gm or (question := await giver.tries("campaign handover", to=heir)).refused:
            return False
        await giver.goes_ahead(question)
        seats[heir.id] = seats.pop(giver.id)
        return True

    async def change_view(self):
        person = self.people[min(self.hidden)] if self.hidden else self.player()
        if person is self.gm:
            return False
        self.hidden ^= {person.id}
        for channel in self.channels.values():
            self.table.set_view(channel, person, person.id not in self.hidden)
        await self.table.env.settle()
        return True

    async def restart(self):
        await self.table.restart(minutes=5)
        return True

    async def back_up(self):
        file = await asyncio.to_thread(repository_of(self.table.simulation.settings).add, Occasion.MANUAL)
        self.backup, self.since_backup = (file, deepcopy(self.campaigns)), []
        return True

    async def restore(self):
        if self.backup is None:
            return False
        await self.table.simulation.stop()
        await asyncio.to_thread(restore, self.backup[0], repository_of(self.table.simulation.settings))
        await self.table.wait(minutes=5)
        await self.table.simulation.start()
        self.campaigns = deepcopy(self.backup[1])
        for change in self.since_backup:
            for campaign in self.campaigns:
                change(campaign)
        return True

    async def export_and_import(self):
        if len(self.campaigns) == MOST_CAMPAIGNS:
            return False
        channel = self.table.guild.create_text_channel(f"copy-{len(self.channels)}")
        for person_id in self.hidden:
            self.table.set_view(channel, self.people[person_id], False)
        (await self.gm.imports(await self.gm.downloads("campaign export"), channel)).accepted()
        copy = deepcopy(self.campaign)
        copy.channel_id, copy.posts, copy.typed, self.channels[channel.id] = channel.id, {}, {}, channel
        self.campaigns.append(copy)
        return True

    def check(self):
        """Compare the database and the new posts with the model, which takes no command."""
        kept = set().union(*(each.writers for each in self.campaigns))
        assert marks_in(self.table.on_disk()) == kept, "in the database"
        posts = {channel_id: self.table.messages(each) for channel_id, each in self.channels.items()}
        for campaign in self.campaigns:
            new = (post for post in posts[campaign.channel_id] if post.id > self._last_post)
            assert marks_in(text_of(*new)) <= campaign.writers.keys() - campaign.secret, "in a new post"
        self._last_post = max(post.id for each in posts.values() for post in each)

    async def check_answers(self):
        """Compare the exports, the books, and what a barred person is shown."""
        for campaign in self.campaigns:
            await self.check_campaign(campaign, self.channels[campaign.channel_id])
        for person_id in self.hidden:
            assert not marks_in(await self.shown_to(self.people[person_id])), "shown to someone who cannot view play"

    async def check_campaign(self, campaign, channel):
        marks = campaign.writers.keys()
        export = await self.gm.export(channel)
        assert marks_in(str(export)) == marks, "in the GM's export"
        book = marks_in(await self.gm.downloads("chronicle book", where=channel, form="markdown"))
        assert (campaign.notes | campaign.typed.keys()) & marks <= book <= marks - campaign.secret, "in the book"
        self.check_dice(campaign, export["overview"])

    async def shown_to(self, person):
        command, options = self.random.choice(
            (("chronicle search", {"words": "mark"}), ("chronicle year", {}), ("catchup", {}), ("campaign export", {}))
        )
        answer = await person.tries(command, where=self.talk, **options)
        files = [await file.read() for message in answer.messages for file in message.attachments]
        rumours = await person.tries("note show", name="Rumours", where=self.talk)
        return str((answer.text, files, rumours.text))

    def check_dice(self, campaign, overview):
        """Only Atlantis has dice to award."""


class RandomAtlantis(RandomTable):
    GAME = "atlantis"
    STEPS = (*RandomTable.STEPS, "award", "award", "award_unheard", "add_motivation", "act")

    async def make_character(self, person, name):
        sheet = {"age": 20, "affinities": "Music 9, Dance 9, Omens 9", "skills": "Law 5, History 5"}
        await person.does("character create", name=name, **sheet)
        await person.does("motivation add", name="Stop the ice", emoji=FIRST_EMOJI, dice=FIRST_DICE)
        self.campaign.given[name, FIRST_EMOJI] = FIRST_DICE

    async def move_on(self):
        for number in map(int, re.findall(r"#(\d+)", (await self.gm.does("gm queue")).text)):
            await self.gm.tries("gm rule", task=str(number), difficulty=3)
        mark, question = self.mark(), await self.gm.tries("year advance")
        if "Close the year" in question.labels and self.random.random() < 0.5:
            return self.wrote(self.gm, await self.gm.presses(question, "Close the year"))
        return self.wrote(self.gm, await self.gm.tries("report", text=mark), mark)

    async def rule(self, mark):
        card = self.table.post(mark)
        number = int(re.search(r"#(\d+)", text_of(card))[1])
        await self.gm.does("gm rule", task=str(number), difficulty=3)
        return number

    async def roll(self):
        person, mark = self.player(), self.mark()
        answer = await person.tries("task", what=mark, skill="Law", dice="1d10", pools=FIRST_EMOJI)
        if rolled := self.wrote(person, answer, mark):
            self.campaign.tasks[await self.rule(mark)] = self.campaign.seats[person.id]
        return rolled

    async def act(self):
        person, what, scene = self.player(), self.mark(), self.mark()
        answer = await person.tries("action declare", kind="other", what=what, skill="Law", dice="none", scene=scene)
        if declared := self.wrote(person, answer, what, scene):
            self.campaign.posts[scene] = self.table.post(scene).id
            await self.rule(scene)
        return declared

    async def award(self):
        giver, writer, emoji = self.player(), self.player(), self.random.choice((FIRST_EMOJI, LATER_EMOJI))
        await giver.reacts(await writer.writes(), emoji)
        pool = self.campaign.seats.get(writer.id), emoji
        if counts := giver is not writer and pool in self.campaign.given:
            self.campaign.given[pool] += 1
        return counts

    async def award_unheard(self):
        await self.table.simulation.stop()
        await self.table.wait(minutes=5)
        counts = await self.award()
        await self.table.wait(minutes=5)
        await self.table.simulation.start()
        return counts

    async def add_motivation(self):
        """The GM then changes something else, since undoing a motivation would turn its dice into year dice."""
        person = self.player()
        if person is self.gm or (await person.tries("motivation add", name="Love", emoji=LATER_EMOJI)).refused:
            return False
        self.campaign.given[self.campaign.seats[person.id], LATER_EMOJI] = 0
        await self.gm.does("world assume", text=f"Love is {self.random.random()}")
        return True

    def check_dice(self, campaign, overview):
        spent = Counter((campaign.tasks.get(roll["task"]), FIRST_EMOJI) for roll in overview["rolls"])
        for character in overview["characters"]:
            for motivation in character["motivations"]:
                pool = character["name"], motivation["emoji"]
                assert motivation["counters"] == campaign.given[pool] - spent[pool], f"the dice of {pool}"


class RandomDrives(RandomTable):
    GAME = "drives"

    async def make_character(self, person, name):
        mark = self.mark()
        sheet = Drives.sheet(None, name, mark) | {"class": "Thief"}
        self.wrote(person, await person.tries("drives character", **sheet), mark)

    async def move_on(self):
        mark = self.mark()
        return self.wrote(self.gm, await self.gm.tries("drives chapter", text=mark), mark)

    async def roll(self):
        person, mark = self.player(), self.mark()
        return self.wrote(person, await person.tries("drives check", uses="Body", what=mark), mark)


class RandomCities(RandomTable):
    GAME = "cities"

    async def make_character(self, person, name):
        await person.does("cities soldier", name=name, wish="revolution")
        await person.does("cities edit", stats="Heart 2, Calm 1")

    async def move_on(self):
        hope, despair = self.mark(), self.mark()
        return self.wrote(self.gm, await self.gm.tries("commander scene", hope=hope, despair=despair), hope, despair)

    async def roll(self):
        person, mark = self.player(), self.mark()
        if self.random.random() < 0.5:
            return self.wrote(person, await person.tries("cities moment", of="hope", text=mark), mark)
        return self.wrote(person, await person.tries("cities move", stat="Heart", what=mark), mark)
