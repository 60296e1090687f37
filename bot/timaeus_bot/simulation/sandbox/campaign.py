"""The campaign that the sandbox opens on, set up through the real commands."""

from dataclasses import dataclass

import simcord
from rich.console import Console

from timaeus_bot.simulation.demo import run_script
from timaeus_bot.simulation.demo.stage import Stage
from timaeus_bot.simulation.simulator import Simulation
from timaeus_cogs.plugins.registry import offered

WHO_IS_WHO = "Ana, Ben and Cleo play, Greta is the GM, and Dion has yet to join."
GUIDE = "Sandbox"
"""The author of the line on what to try."""
_TO_TRY = (
    "👋 **You are Ana.** Tap {me} and send it, to see what the table waits for from you. Or write a post, or speak as "
    "your character with {say}. Then answer as Greta, the GM: **Viewing as** is at the top."
)


@dataclass(frozen=True)
class Cast:
    stage: Stage
    members: list[simcord.MemberActor]
    """The page opens as the first of these members."""

    @property
    def channel(self) -> simcord.ChannelHandle:
        return self.stage.channel


def gather(simulation: Simulation) -> Cast:
    backend = simulation.env.backend
    backend.edit_bot_profile("Timaeus")
    listeners = list(backend.subscribers)
    stage = Stage(simulation, Console(quiet=True))
    backend.subscribers[:] = listeners  # Nobody reads what the stage's printer would print.
    people = (stage.person(name, organiser=name == "Greta") for name in ("Ana", "Ben", "Cleo", "Greta", "Dion"))
    return Cast(stage, [person.member for person in people])


async def prepare(env: simcord.Env, cast: Cast, game: str | None) -> None:
    plugin = offered([game] if game else None)[0]
    await run_script(plugin.demo.sandbox, plugin.key, cast.stage)
    backend, channel_id = env.backend, cast.channel.id
    # The visitor has not asked for the private answers that the script got.
    backend.messages[channel_id] = {
        key: each for key, each in backend.messages[channel_id].items() if not each.is_ephemeral
    }
    mentions = {name: f"</{name}:{command['id']}>" for (name, _), command in backend.commands[None].items()}
    backend.create_message(channel_id, backend.make_user(GUIDE, bot=True).id, _TO_TRY.format(**mentions))
