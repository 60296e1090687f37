"""Autocomplete. It sees only the asker's own view, so it cannot suggest a secret."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from functools import partial
from typing import Any, TypeVar

from discord.app_commands import Choice, Namespace

from timaeus_cogs.ui.access.channel_access import ask_discord_for
from timaeus_cogs.ui.host import Interaction
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import length
from timaeus_rules.core.game import Game
from timaeus_rules.parsing.lists import read_names
from timaeus_rules.parsing.names import containing
from timaeus_rules.refusal import Refusal
from timaeus_service.core.view import CampaignView

V = TypeVar("V")

MOST_CHOICES = 25
CHOICE_LIMIT = 100

Autocomplete = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]
Source = Callable[[CampaignView[V], Namespace], Iterable[str]]


def choices(names: Iterable[str]) -> list[Choice[str]]:
    """Return the names as choices. Each value is its label, because clients sometimes send one for the other."""
    fitting = [name for name in dict.fromkeys(names) if length(name) <= CHOICE_LIMIT]
    return [Choice(name=name, value=name) for name in fitting[:MOST_CHOICES]]


def suggesting(source: Callable[[Request, str], Awaitable[Iterable[str]]]) -> Autocomplete:
    """Make an autocomplete of a function that is given a `Request` and the typed text. A refusal suggests nothing."""

    async def autocomplete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            return choices(await ask_discord_for(partial(source, Request(interaction), typed)))
        except Refusal:
            return []

    return autocomplete


def suggest(game: Game[Any, V] | None, source: Source[V], *, several: bool = False) -> Autocomplete:
    """Make an autocomplete from the asker's view. With `several`, it completes the last item of a list with commas."""

    @suggesting
    async def autocomplete(request: Request, typed: str) -> list[str]:
        names = list(source(await request.glance(game), request.interaction.namespace))
        before, _, last = typed.rpartition(",") if several else ("", "", typed)
        done = read_names(before, names)
        return [", ".join((*done, name)) for name in containing(last, names) if name not in done]

    return autocomplete
