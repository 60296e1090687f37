"""A table of 12 players and 300 years of long scenes is exported, imported and erased from, while another plays."""

import asyncio
import gzip
import os
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from benchmarks.campaign import KINGS, PLAYERS, Campaign, serving
from benchmarks.figures import Figure, ms, show
from benchmarks.rig import clones
from benchmarks.rig.repeats import lengthen
from benchmarks.rig.stage import Stage, Table, require, staged
from benchmarks.rig.stopwatch import Exchange
from tests.harness.process.loopback import Life
from timaeus_rules.atlantis.commands.tasks.actions import DeclareAction
from timaeus_rules.atlantis.commands.tasks.requests import Attempt
from timaeus_service.chronicle.entries import Spoke
from timaeus_service.chronicle.voices import Speak
from timaeus_service.core.caller import Person

LONGEST_WAIT, MOST_GROWTH_MB = 0.25, 250
PLAYED, YEARS = 5, 300
SCENE_WORDS, SPEECHES_EACH = 650, 2
GM, ANA = range(2)
_PATIENCE_SECONDS = 900
_BETWEEN_COMMANDS = 0.05
_MORE_KINGS = ("Gaius", "Hypatia", "Iamblichus", "Kleito", "Lysis", "Menon", "Neith")


class EpicCampaign(Campaign):
    """Every year, each of twelve players acts in a long scene, makes two long speeches and is awarded dice."""

    kings = KINGS | {Person(PLAYERS[-1].user_id + n, f"Player {n}"): name for n, name in enumerate(_MORE_KINGS, 1)}

    async def begin_year(self) -> None:
        await super().begin_year()
        for player in list(self.kings)[4:]:
            await self.rule(await self.play(player, DeclareAction("other", self.attempt(), "Physics")))
        for player, name in [*self.kings.items()] * SPEECHES_EACH:
            await self.service.campaigns.manage(self.caller(player), Speak(name, self.prose(SCENE_WORDS)))

    def attempt(self) -> Attempt:
        return Attempt("Mend the harbour wall", "2d10", scene=self.prose(SCENE_WORDS))

    async def deliver(self) -> None:
        """Cloning counts every post as delivered, and far sooner."""


def megabytes(life: Life, measure: str) -> float:
    """Return what Linux says the process holds now (VmRSS), or has held at most (VmHWM)."""
    status = Path(f"/proc/{life.process.pid}/status").read_text()
    return int(re.findall(rf"{measure}:\s*(\d+)", status)[0]) / 1000


class Run:
    """Each piece of work has a new process, so that it cannot use memory that an earlier one has left free."""

    def __init__(self, stage: Stage) -> None:
        self.stage, (self.epic, self.other) = stage, stage.tables
        self.elsewhere = Table(stage.discord, 3, stage.shards)
        self.epic.add_members(EpicCampaign.kings.keys() - KINGS.keys())  # Or they would count as having left.
        self.figures: list[Figure] = []
        self._receivers = cycle(self.other.people[1:])

    async def _other_command(self) -> Exchange:
        await asyncio.sleep(_BETWEEN_COMMANDS)
        return await (await self.other.ask(GM, "award", player=next(self._receivers), dice=1)).finished()

    @asynccontextmanager
    async def watching(self, what: str) -> AsyncIterator[Life]:
        """The other table gives one command after another for as long as the work lasts."""
        os.sync()  # Or the bot's first checkpoint would wait for the benchmark's own copy of the database.
        async with self.stage.settled() as life:
            idle, meanwhile, done = [await self._other_command() for _ in range(20)], list[Exchange](), asyncio.Event()

            async def play() -> None:
                while not done.is_set():
                    meanwhile.append(await self._other_command())

            before, began, playing = megabytes(life, "VmRSS"), time.perf_counter(), asyncio.create_task(play())
            yield life
            took = time.perf_counter() - began
            done.set()
            await playing
            growth = megabytes(life, "VmHWM") - before
            wait, usual = (max(each.answered for each in exchanges) for exchanges in (meanwhile, idle))
            slowest = f"{what} (takes {took:.0f} s): the slowest of {len(meanwhile)} commands"
            self.figures += [
                Figure(slowest, ms(wait), f"Idle: {ms(usual)}", ms(LONGEST_WAIT), wait <= LONGEST_WAIT),
                Figure(
                    "Growth",
                    f"{growth:.0f} MB",
                    f"From {before:.0f} MB",
                    f"{MOST_GROWTH_MB} MB",
                    growth <= MOST_GROWTH_MB,
                ),
                self.stage.errors(life, meanwhile),
            ]

    async def done(self, exchange: Exchange) -> Exchange:
        await exchange.finished(_PATIENCE_SECONDS)
        require(exchange.accepted, f"a command failed. {exchange.asked.text} {self.stage.discord.refusals}")
        return exchange

    async def export(self) -> tuple[str, bytes]:
        async with self.watching("The export"):
            (file,) = (await self.done(await self.epic.ask(GM, "campaign export"))).asked.message.attachments
        content = self.stage.discord.backend.cdn.get(file["url"])
        sizes = f"{len(gzip.decompress(content)) / 2**20:.0f} MiB, {len(content) / 2**20:.1f} packed"
        self.figures.append(Figure("The file", sizes))
        return file["filename"], content

    async def import_(self, file: tuple[str, bytes]) -> None:
        async with self.watching("The import"):
            await self.done(await self.elsewhere.ask(GM, "campaign import", file=file))
        speeches = clones.count(self.stage.database, "record where campaign_id = 3 and kind = ?", Spoke.kind)
        require(speeches == YEARS * len(EpicCampaign.kings) * SPEECHES_EACH, "the copy's chronicle is not whole.")

    async def erase(self, at_least: int, what: str) -> None:
        ana = self.epic.people[ANA]
        hers = clones.texts_by(self.stage.database, ana.id)
        require(hers > at_least, "the texts are not hers.")
        async with self.watching(what.format(hers)):
            question = await self.done(await self.epic.ask(ANA, "privacy erase"))
            shown = simcord.ResponseMessage(self.stage.discord.env, question.asked.message)
            await self.done(await self.stage.discord.time(ana.click(shown, label="Erase my data")))
        require(not clones.texts_by(self.stage.database, ana.id), "her words were not erased.")


async def measure(played: Path) -> list[Figure]:
    async with serving(f"sqlite:///{played}") as service:
        await EpicCampaign(service).found(PLAYED)
    lengthen(played, PLAYED, YEARS, copies=YEARS // PLAYED - 1)
    async with staged(2, played) as stage:
        with (stage.folder / "config.toml").open("a") as settings:
            settings.write("[limits]\ncommands_per_minute = 10000\n")
        run = Run(stage)
        await run.import_(await run.export())
        await run.erase(2 * YEARS * SPEECHES_EACH, "An erasure of {:,} records, from both copies")
    return run.figures


def main() -> None:
    with TemporaryDirectory(prefix="timaeus-bench-") as folder:
        show(
            f"Another table, beside one of 12 players and {YEARS} years", asyncio.run(measure(Path(folder, "epic.db")))
        )


if __name__ == "__main__":
    main()
