"""What a game must tell the service so that its campaigns can be imported, and older ones upgraded."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from timaeus_rules.core.game import Command, Game, S
from timaeus_rules.core.models import Value
from timaeus_rules.core.seats import Seats
from timaeus_rules.core.validation import Counts, Part, Path, require
from timaeus_rules.writing.attribution import Attribution, Fields
from timaeus_service.core.bulk.export_format import Award


def _nothing(*_: object) -> None:
    pass


def _no_awards(state: object, awards: Sequence[object], at: Path) -> None:
    require(not awards, at, "must be empty, since this game has none")


@dataclass(frozen=True)
class Checks(Generic[S]):
    """A game's checks of an imported campaign. Each raises `Unsound` if it finds a fault."""

    state: Callable[[S, Seats, Counts, Path], None] = _nothing
    part: Callable[[Part, Counts], None] = _nothing
    """Check one part of an event."""
    rehearse: Callable[[S, Callable[[Command[S]], S]], None] = _nothing
    """Play on for a while as the GM, through a function that applies a command and returns the new state."""
    award_detail: type[Value] = Value
    awards: Callable[[S, Sequence[tuple[Award, Any]], Path], None] = _no_awards
    """Check the awards, each with its detail, against the state."""


@dataclass(frozen=True)
class Upgrade:
    """A game's functions that change the JSON of version 1, in place, into the current version's."""

    event: Callable[[str, Fields, Attribution], None]
    """Upgrade one event, given its kind and its fields."""
    state: Callable[[Fields, Attribution], None]


def _never_stored(*_: object) -> None:
    raise ValueError("the game has had no version 1")


NO_UPGRADE = Upgrade(_never_stored, _never_stored)


@dataclass(frozen=True)
class GameInterface(Generic[S]):
    game: Game[S, object]
    checks: Checks[S]
    upgrade: Upgrade
    offered: bool
    """Whether the host lets the game be played. Its campaigns are looked after either way."""
