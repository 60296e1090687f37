"""`timaeus sandbox`: a ready campaign in the browser, on a simulated Discord, with every seat open to try."""

import asyncio
import signal
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime

import typer

from timaeus_bot.settings import throwaway_settings
from timaeus_bot.simulation.sandbox import campaign, terminal
from timaeus_bot.simulation.sandbox.posts import Posts
from timaeus_bot.simulation.sandbox.prompt import HELP, Prompt
from timaeus_bot.simulation.sandbox.window import open_window
from timaeus_bot.simulation.simulator import simulate


@asynccontextmanager
async def open_sandbox(port: int = 0, game: str | None = None) -> AsyncIterator[Prompt]:
    with throwaway_settings() as settings:
        async with simulate(settings, start=datetime.now(UTC), message_content=True) as simulation:
            cast = campaign.gather(simulation)
            # The port comes first, so that a taken one is reported without the wait.
            async with open_window(simulation, cast.channel, cast.members, port) as window:
                async with window.turn():
                    await campaign.prepare(simulation.env, cast, game)
                yield Prompt(window, Posts(simulation.env, window), cast.members)


async def serve(port: int, game: str, *, browser: bool) -> None:
    """Serve the sandbox until `quit`, or a signal to stop."""
    serving = asyncio.create_task(_serve(port, game, browser=browser))

    def stop() -> None:
        if not serving.cancelling():  # A second Ctrl-C must not cut the tidying short.
            serving.cancel()

    for signum in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # On Windows, asyncio.run cancels us on Ctrl-C instead.
            asyncio.get_running_loop().add_signal_handler(signum, stop)
    with suppress(asyncio.CancelledError):
        await serving
    typer.echo("Stopped. Nothing was kept.")


async def _serve(port: int, game: str, *, browser: bool) -> None:
    typer.echo("Setting the table...")
    async with open_sandbox(port, game) as prompt:
        window = prompt.window
        typer.echo(f"The sandbox is at {window.url}\n{campaign.WHO_IS_WHO} Change seats under Viewing as.\n{HELP}\n")
        if browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(window.url,), daemon=True).start()
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(work) for work in (terminal.converse(prompt), window.keep_up())]
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in tasks:
                task.cancel()
