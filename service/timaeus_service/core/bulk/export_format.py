"""The parts of an export that an import reads. The overview is not among them, since it follows from the rest."""

from typing import Annotated, Any

from pydantic import AwareDatetime, Field

from timaeus_rules.core.models import Value
from timaeus_rules.core.seats import SeatId
from timaeus_service.core.state.table import TableState

FORMAT = 2
LARGEST_PACKED, LARGEST_UNPACKED = 64 * 1024 * 1024, 256 * 1024 * 1024
"""The most bytes in a file that goes through Discord, in either direction. The host's commands have no limit."""
LONGEST_PIECE = 360_000
"""The most characters in one piece of a sealed text. An import reads each piece in a single step."""
HIGHEST_COUNT = 100_000_000

_Count = Annotated[int, Field(ge=0, le=HIGHEST_COUNT)]


class Holder(Value):
    seat: SeatId
    id: Annotated[str, Field(pattern=r"^[1-9][0-9]{0,18}$")] | None
    """The holder's Discord id, or None if they have been erased."""
    name: Annotated[str, Field(max_length=80)]


class Deadline(Value):
    window: str
    due_at: AwareDatetime | None
    seconds_left: Annotated[float, Field(ge=0, le=400 * 24 * 60 * 60)] | None
    overdue: bool


class Award(Value):
    contribution: Annotated[str, Field(min_length=1, max_length=100)]
    giver: SeatId
    receiver: SeatId
    year: _Count
    dice: Annotated[int, Field(ge=0, le=1_000)]
    link: str | None
    detail: str
    given_at: AwareDatetime


class Campaign(Value):
    game: str
    version: Annotated[int, Field(ge=1)]
    last_number: _Count
    last_id: _Count
    table: TableState
    state: dict[str, Any]
    deadline: Deadline | None
    awards: list[Any]
    origin: str = ""
    """A label that tells this campaign from every other, in a game that has sealed secrets."""
    sealed: dict[SeatId, str | list[str]] = {}
    """Each seat's sealed secrets, in pieces if the text is long."""


def in_pieces(sealed: str) -> str | list[str]:
    """Return a sealed text as `Campaign.sealed` holds it."""
    pieces = [sealed[start : start + LONGEST_PIECE] for start in range(0, len(sealed), LONGEST_PIECE)]
    return pieces if len(pieces) > 1 else sealed


class Record(Value):
    year: _Count
    kind: str
    voided: bool = False
    event: dict[str, Any]
