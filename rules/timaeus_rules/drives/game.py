"""Drives and Traits as a `Game`."""

from timaeus_rules.core.game import Context, Game, begin
from timaeus_rules.core.seats import Seat, SeatId
from timaeus_rules.drives import board, views
from timaeus_rules.drives.commands.table import Configure, DeadlinePassed, Start
from timaeus_rules.drives.overview import overview
from timaeus_rules.drives.play import duties, waiting
from timaeus_rules.drives.settings import DrivesSettings
from timaeus_rules.drives.state import STORY, DrivesCommand, DrivesTurn, State


class Drives(Game[State, views.View]):
    key = "drives"
    title = "Drives and Traits"
    version = 2
    state_type = State
    chores = (STORY,)
    start = Start()
    on_deadline = DeadlinePassed()

    view = staticmethod(views.view)
    duties = staticmethod(duties.duties)
    window = staticmethod(waiting.window)
    board = staticmethod(board.board)
    overview = staticmethod(overview)

    def apply(self, state: State, command: DrivesCommand, context: Context) -> DrivesTurn:
        turn = begin(state, command, context)
        waiting.settle(state, turn)
        return turn

    def known_to(self, state: State, viewer: Seat | None) -> State:
        return state.known_to(viewer)

    def voice_of(self, state: State, seat: SeatId) -> str:
        return next((character.name for character in state.characters_of(seat)), "")

    def has_ended(self, state: State) -> bool:
        return state.ended

    def year(self, state: State) -> int:
        return state.chapter

    def settings(self, state: State) -> DrivesSettings:
        return state.settings

    def configure(self, name: str, value: str) -> DrivesCommand:
        return Configure(name, value)


DRIVES = Drives()
