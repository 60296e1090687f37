"""This game's part of the board."""

from timaeus_rules.core.events import Board
from timaeus_rules.core.seats import SeatId, Seats, present
from timaeus_rules.drives.model.characters import Character
from timaeus_rules.drives.play.lookup import present_characters
from timaeus_rules.drives.settings import DrivesSettings
from timaeus_rules.drives.state import Call, State
from timaeus_rules.writing.prose import Prose


class BoardShown(Board):
    kind = "drives.board"
    chapter: int
    chapter_title: Prose
    settings: DrivesSettings
    seats: tuple[SeatId, ...]
    characters: tuple[Character, ...]
    called: tuple[Call, ...]
    ended: bool = False


def board(state: State, seats: Seats) -> BoardShown:
    """Return the board without the sheets' long parts, because it is rewritten after every command."""
    return BoardShown(
        chapter=state.chapter,
        chapter_title=state.title,
        settings=state.settings,
        seats=present(seats),
        characters=tuple(each.but(description="", drives=(), traits=()) for each in present_characters(state, seats)),
        ended=state.ended,
        called=tuple(state.table_calls),
    )
