"""The campaign that the benchmarks share: a full table of Atlantis, played through the service."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from random import Random
from time import time_ns

from timaeus_cogs.plugins.registry import hosted
from timaeus_rules.atlantis.commands.characters.motivations import AddMotivation
from timaeus_rules.atlantis.commands.characters.sheets import CorrectCharacter, CreateCharacter, Edit
from timaeus_rules.atlantis.commands.pyramids import BuildPyramid
from timaeus_rules.atlantis.commands.tasks.actions import DeclareAction
from timaeus_rules.atlantis.commands.tasks.requests import Attempt, RequestTask
from timaeus_rules.atlantis.commands.tasks.rulings import Rule
from timaeus_rules.atlantis.commands.tasks.statists import AddStatist
from timaeus_rules.atlantis.commands.year.phases import CloseYear, Report, TellVignette
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import AtlantisCommand
from timaeus_rules.atlantis.views import View
from timaeus_service.core.caller import Caller, Person, Place
from timaeus_service.core.unit_of_work import NoListener
from timaeus_service.core.view import CampaignView
from timaeus_service.games.atlantis.awards.giving import Awards
from timaeus_service.service import Service
from timaeus_service.table.running import Start
from timaeus_service.table.seating import Join

PLACE = Place(guild_id=1 << 22, channel_id=2 << 22)
GM, *PLAYERS = (Person(101 + n, name) for n, name in enumerate(("Greta", "Ana", "Ben", "Cleo", "Dov", "Eir")))
KINGS = dict(zip(PLAYERS, ("Ione", "Theron", "Melanthe", "Kritias", "Phaidra"), strict=True))
MOTIVATIONS = {"Stop the ice": "❄️", "Hold the wall": "🛡️", "Feed the city": "🌾"}
_WORDS = "the ice came over harbour wall and nobody in council would say whose engines had failed that winter".split()  # noqa: SIM905
_requests = count(time_ns() // 1000)
"""These are new in each run, since a benchmark can go on with a database that an earlier one has built."""


@asynccontextmanager
async def serving(url: str) -> AsyncIterator[Service]:
    service = Service(url, NoListener(), games=hosted())
    await service.open()
    try:
        yield service
    finally:
        await service.close()


class Campaign:
    """A GM and five players. In the middle of a year, its state is about 20 KB."""

    kings = KINGS

    def __init__(self, service: Service, place: Place = PLACE) -> None:
        self.service, self.place = service, place
        self.id, self.year = 0, 1
        self._random = Random(1)

    def caller(self, person: Person) -> Caller:
        return Caller(next(_requests), self.place, person)

    async def play(self, person: Person, command: AtlantisCommand) -> CampaignView[View]:
        return await self.service.campaigns.play(self.caller(person), ATLANTIS, command)

    def prose(self, words: int) -> str:
        return " ".join(self._random.choices(_WORDS, k=words)).capitalize() + "."

    async def found(self, year: int = 1) -> None:
        """Plays up to the middle of a year's reflexive phase, with every post counted as delivered."""
        campaigns = self.service.campaigns
        self.id = (await campaigns.create(self.caller(GM), "Poseidonis", ATLANTIS, ATLANTIS.new(0))).id
        for player, name in self.kings.items():
            await campaigns.manage(self.caller(player), Join())
            abilities = "Dance 20, Alchemy 20, Physics 20", "History 10"
            await self.play(player, CreateCharacter(name, 30, *abilities, notes=self.prose(40)))
            for motivation, emoji in MOTIVATIONS.items():
                await self.play(player, AddMotivation(motivation, emoji, dice=10))
                await self.play(player, BuildPyramid(motivation, "3d10 2d8"))
        await self.play(GM, AddStatist("Kemet", "colony", 40))
        await campaigns.manage(self.caller(GM), Start())
        await self.begin_year()
        while self.year < year:
            await self.close_year()
            await self.begin_year()

    async def begin_year(self) -> None:
        await self.play(PLAYERS[0], TellVignette(self.prose(120)))
        await self.play(GM, Report(self.prose(120)))
        for player in self.kings:
            await self.service.extension(Awards).give(self.caller(GM), player, 6, None)
        for player in PLAYERS[:3]:
            await self.rule(await self.play(player, RequestTask(self.attempt(), "Physics")))
        for player in PLAYERS[:4]:
            await self.rule(await self.play(player, DeclareAction("other", self.attempt(), "Physics")))
        await self.deliver()

    def attempt(self) -> Attempt:
        return Attempt("Mend the harbour wall", "2d10", scene=self.prose(150))

    async def rule(self, asked: CampaignView[View]) -> None:
        await self.play(GM, Rule(str(max(card.number for card in asked.view.tasks)), 10))

    async def close_year(self) -> None:
        """The GM keeps the kings young, so that the same cast lives on."""
        await self.play(GM, CloseYear(self.year))
        self.year += 1
        for name in self.kings.values() if self.year % 10 == 0 else ():
            await self.play(GM, CorrectCharacter(name, Edit(age=30)))

    async def deliver(self) -> None:
        while post := await self.service.outbox.next(self.id, ()):
            await self.service.outbox.delivered(post)
