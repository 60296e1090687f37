"""The campaign that the sandbox opens on, set up through the real commands."""

from dataclasses import dataclass

import simcord
from rich.console import Console

from timaeus_bot.demo import cities, drives, poseidonis
from timaeus_bot.demo.stage import Stage
from timaeus_bot.simulator import Simulation

WHO_IS_WHO = "Ana, Ben and Cleo play, Greta is the GM, and Dion has yet to join."


@dataclass(frozen=True)
class Cast:
    stage: Stage
    members: list[simcord.MemberActor]
    """The page opens as the first."""

    @property
    def channel(self) -> simcord.ChannelHandle:
        return self.stage.channel


def gather(simulation: Simulation) -> Cast:
    backend = simulation.env.backend
    backend.edit_bot_profile("Timaeus")
    listeners = list(backend.subscribers)
    stage = Stage(simulation, Console(quiet=True))
    backend.subscribers[:] = listeners  # The stage's printer can read a script's posts, but not just anybody's.
    backend.edit_channel(stage.channel.id, {"topic": WHO_IS_WHO})
    people = (stage.person(name, organiser=name == "Greta") for name in ("Ana", "Ben", "Cleo", "Greta", "Dion"))
    return Cast(stage, [person.member for person in people])


async def prepare(cast: Cast, game: str) -> None:
    await (_atlantis if game == "atlantis" else {"drives": drives.set_up, "cities": cities.set_up}[game])(cast.stage)


async def _atlantis(stage: Stage) -> None:
    """Play as far as the reflexive phase of year 1."""
    _, gm, ana, ben, cleo = table = poseidonis.gather(stage)
    await poseidonis.set_up(table)
    await gm.does("campaign start")
    await gm.does(
        "vignette",
        text="On the morning of the spring regatta there is ice in the third canal, thin as a fingernail. "
        "The children break it for fun. *By noon it has formed again.*",
    )
    for player in (ana, cleo):
        await gm.does("award", player=player, dice=3)
    await gm.does("gm challenge", what="Keep your footing on the ice", difficulty=8, skills="Dance, Martial arts")
    await gm.does("report", text="The frost cracks the great aqueduct, and the lower city begins to flood.")
    post = await ben.writes(
        "Theron wades through the lower city with a stranger's child on each shoulder. He knew which street "
        "would flood first. He had hoped to be wrong."
    )
    await cleo.reacts(post, "🎲")
    # A command comes last, or the visitor's first reaction would be the second of a flurry, and wait for the board.
    await gm.does("award", player=ben, dice=3)
