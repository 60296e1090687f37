"""Fallen Cities as a `Game`."""

from timaeus_rules.cities import board, views
from timaeus_rules.cities.commands.missions import DeadlinePassed, Start, skip_empty_waits
from timaeus_rules.cities.commands.moves import close_calls
from timaeus_rules.cities.commands.table import Configure, TableChanged
from timaeus_rules.cities.events import MissionBegun
from timaeus_rules.cities.model.dossiers import Dossier
from timaeus_rules.cities.overview import overview
from timaeus_rules.cities.play import bag, duties, waiting
from timaeus_rules.cities.settings import CitiesSettings
from timaeus_rules.cities.state import STORY, CitiesCommand, CitiesTurn, Phase, State
from timaeus_rules.cities.validation import limits
from timaeus_rules.core.game import Context, Game, begin
from timaeus_rules.core.seats import SeatId


class Cities(Game[State, views.View]):
    key = "cities"
    title = "Fallen Cities"
    version = 2
    state_type = State
    chores = (STORY,)
    start = Start()
    on_deadline = DeadlinePassed()
    on_table_change = TableChanged()

    view = staticmethod(views.view)
    known_to = staticmethod(views.known_to)
    duties = staticmethod(duties.duties)
    window = staticmethod(waiting.window)
    board = staticmethod(board.board)
    overview = staticmethod(overview)

    def apply(self, state: State, command: CitiesCommand, context: Context) -> CitiesTurn:
        # The host may have opened a secret whose points were spent while it was sealed.
        if bag.is_overdrawn(state):
            state = state.model_copy(deep=True)
            bag.trim(state)
        turn = begin(state, command, context)
        if not context.paused:
            skip_empty_waits(turn)
        close_calls(state, turn)
        if turn.state.wait != state.wait and turn.state.phase is not Phase.ENDED:
            all_called = any(isinstance(event, MissionBegun) for event in turn.events)
            turn.tell(waiting.opening(turn.state, turn.seats, calling=not all_called))
        limits.check_growth(state, turn.state)
        return turn

    def secrets(self, state: State) -> dict[SeatId, Dossier]:
        return state.private

    def voice_of(self, state: State, seat: SeatId) -> str:
        return soldier.name if (soldier := state.soldiers.get(seat)) else ""

    def has_ended(self, state: State) -> bool:
        return state.phase is Phase.ENDED

    def year(self, state: State) -> int:
        return state.mission.number

    def settings(self, state: State) -> CitiesSettings:
        return state.settings

    def configure(self, name: str, value: str) -> CitiesCommand:
        return Configure(name, value)


CITIES = Cities()
