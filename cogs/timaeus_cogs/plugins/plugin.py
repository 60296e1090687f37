"""A game as one object, which its package names in the entry point group `timaeus.games`."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from timaeus_cogs.plugins.briefing import Briefing
from timaeus_cogs.plugins.guide import Guide
from timaeus_cogs.plugins.rulebook import Rulebook
from timaeus_cogs.ui.host import Cog
from timaeus_rules.core.events import Event
from timaeus_rules.core.game import Game, S
from timaeus_service.core.campaign import Hosted, LoadedCampaign
from timaeus_service.core.game_interface import NO_UPGRADE, Checks, GameInterface, Upgrade

if TYPE_CHECKING:  # Importing the book and its libraries would slow the bot's start.
    from timaeus_cogs.book.edition import Edition
    from timaeus_cogs.book.record import Record

V = TypeVar("V")


class Option(NamedTuple):
    """An option that a game adds to `/campaign create`. It can always be left out."""

    name: str
    kind: object
    """The option's annotation, as discord.py reads those of a command: `int`, `str`, `bool` or a `Literal`."""
    about: str


@dataclass(frozen=True)
class Creation(Generic[S]):
    options: Sequence[Option]
    new: Callable[..., S]
    """Makes the first state. It gets the options that were given, by name, and may raise `Refusal`."""


class Demo(NamedTuple):
    """A game's scripts: async functions of a `Stage`, named as "module:function" since the simulator is optional."""

    play: str = ""
    """The script of `timaeus demo`."""
    sandbox: str = ""
    """The script that `timaeus sandbox` plays before it opens. Where a script is empty, people only join and start."""
    saga: str = ""
    """The script of `timaeus demo --saga`."""


@dataclass(frozen=True, kw_only=True)
class Plugin(Generic[S, V]):
    """All that Timaeus knows of a game. `S` is its state, and `V` is what one person may see of that."""

    game: Game[S, V]
    guide: Guide[V]
    rulebook: Rulebook[V]
    handlers: Sequence[ModuleType]
    """The modules that handle its buttons and forms, and that word its events and duties.

    A package stands for every module under it.
    """
    cogs: Sequence[type[Cog]] = ()
    """The game's slash commands and listeners, which are added only if the host offers the game."""
    creation: Creation[S] | None = None
    checks: Checks[S] = field(default_factory=Checks)
    """What an import checks, beyond the types, the seats and that the state can be shown."""
    upgrade: Upgrade = NO_UPGRADE
    """Works out who wrote each text in what Timaeus 0.1.0 stored. Newer games do without."""
    complete: Callable[[LoadedCampaign[S], Event], Awaitable[Event]] | None = None
    """Fills in what an event needs from the rows beside the state."""
    follow: Callable[[LoadedCampaign[S]], Awaitable[None]] | None = None
    """Brings the game's own rows up to date after each command."""
    edition: "Callable[[Record], Edition] | None" = None
    """Returns what the game adds to its book."""
    briefing: Briefing[V] | None = None
    """The game's prompts. Without any, its GM's briefing has only the open threads and the spotlight."""
    demo: Demo = field(default_factory=Demo)
    rank: int = 100
    """Games are listed by rank, and then by key."""

    @property
    def key(self) -> str:
        return self.game.key

    @property
    def options(self) -> Sequence[Option]:
        return self.creation.options if self.creation else ()

    def new(self, options: Mapping[str, object]) -> S:
        return self.creation.new(**options) if self.creation else self.game.new()

    def hosted(self, *, offered: bool) -> Hosted[S]:
        """Return the part of the plug-in that the service needs."""
        return Hosted(GameInterface(self.game, self.checks, self.upgrade, offered), self.complete, self.follow)
