"""What a game must tell the service so that its campaigns can be imported, and people erased from them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from timaeus_rules.events import Event
from timaeus_rules.game import Command, Game
from timaeus_rules.models import Value
from timaeus_rules.seats import SeatId, Seats
from timaeus_rules.soundness import Counts, Part, Path, require
from timaeus_service.imports.layout import Award

Writing = Iterable[tuple[SeatId | None, str]]
"""Texts, each with the seat that wrote it."""


def _no_awards(state: object, awards: Sequence[object], at: Path) -> None:
    require(not awards, at, "must be empty, since this game has none")


@dataclass(frozen=True)
class Checks:
    """Each raises `Unsound`."""

    state: Callable[[Any, Seats, Counts, Path], None]
    part: Callable[[Part, Counts], None]
    """Of an event."""
    rehearse: Callable[[Any, Callable[[Command[Any]], Any]], None]
    """Plays on for a while as the GM, through a function that gives each new state."""
    award_detail: type[Value] = Value
    awards: Callable[[Any, Sequence[tuple[Award, Any]], Path], None] = _no_awards
    """Against the state, each with its detail."""


@dataclass(frozen=True)
class Authorship:
    in_state: Callable[[Any], Writing]
    in_event: Callable[[Event, SeatId | None], Writing]
    written: frozenset[str]
    """The fields that hold one person's text and nothing else."""
    quoting: frozenset[str] = frozenset()
    """Those that can hold the bot's own sentences, with people's names and texts inside."""
    labels: frozenset[str] = frozenset()
    """Those that hold names which `label` has made from a text, and which must stay distinct."""
    label: Callable[[str], str] = str


@dataclass(frozen=True)
class Custody:
    game: Game[Any, object]
    checks: Checks
    authorship: Authorship
