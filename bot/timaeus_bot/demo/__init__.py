"""`timaeus demo`: scripted people play through the real bot, on a simulated Discord."""

from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console

from timaeus_bot.demo import cities, drives, dynasty, poseidonis
from timaeus_bot.demo.stage import Stage
from timaeus_bot.settings import DatabaseSettings, Settings
from timaeus_bot.simulator import simulate

_SCRIPTS = {"atlantis": poseidonis.play, "drives": drives.play, "cities": cities.play}


async def play(game: str = "atlantis", *, saga: bool = False) -> None:
    with TemporaryDirectory(prefix="timaeus-demo-") as folder:
        # Built without reading the environment, which may name a real database.
        settings = Settings.model_construct(database=DatabaseSettings(url=f"sqlite:///{Path(folder, 'demo.db')}"))
        async with simulate(settings) as simulation:
            console = Console(highlight=False, emoji=False, markup=False)
            console.width = min(console.width, 100)
            await (dynasty.play if saga else _SCRIPTS[game])(Stage(simulation, console))
