"""`timaeus demo`: scripted people play through the real bot, on a simulated Discord."""

from pkgutil import resolve_name

from rich.console import Console

from timaeus_bot.settings import throwaway_settings
from timaeus_bot.simulation.demo.stage import Stage
from timaeus_bot.simulation.simulator import simulate
from timaeus_cogs.plugins.registry import installed


async def run_script(name: str, game: str, stage: Stage) -> None:
    """Run a script that a game's `Demo` names. Without one, four people sit down and start play."""
    if name:
        await resolve_name(name)(stage)
        return
    gm = stage.person("Greta", organiser=True)
    await gm.does("campaign create", name="A first game", game=game)
    for player in map(stage.person, ("Ana", "Ben", "Cleo")):
        await player.does("campaign join")
    await gm.does("campaign start")


async def play(game: str, *, saga: bool = False, book: str = "") -> bytes:
    """Print a game as it is played. If `book` names a form, return the campaign's book in that form."""
    demo = installed()[game].demo
    with throwaway_settings() as settings:
        async with simulate(settings, message_content=True) as simulation:
            console = Console(highlight=False, emoji=False, markup=False)
            console.width = min(console.width, 100)
            stage = Stage(simulation, console)
            await run_script(demo.saga if saga else demo.play, game, stage)
            return await stage.person("Greta").downloads("chronicle book", form=book) if book else b""
