"""Atlantis as a `Game`."""

from timaeus_rules.atlantis import known_state, views
from timaeus_rules.atlantis.characters import decline, lives
from timaeus_rules.atlantis.commands.awards import KeepAward
from timaeus_rules.atlantis.commands.table import Configure, TableChanged
from timaeus_rules.atlantis.commands.tasks.actions import LiftSeals
from timaeus_rules.atlantis.commands.year.phases import DeadlinePassed, Start
from timaeus_rules.atlantis.events import AwardSettled, Unsealed
from timaeus_rules.atlantis.overview import overview
from timaeus_rules.atlantis.settings import AtlantisSettings
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn, Chore, Phase, State
from timaeus_rules.atlantis.tasks import questions, rolling, secrecy
from timaeus_rules.atlantis.validation import limits
from timaeus_rules.atlantis.world.engine import HIGHEST_SET, ICE, STARTS
from timaeus_rules.atlantis.year import board, duties, narration, notifications, phases, proposals, stand_ins, waiting
from timaeus_rules.core.events import Event
from timaeus_rules.core.game import Context, Game, begin
from timaeus_rules.core.seats import GM, Audience, SeatId
from timaeus_rules.parsing.names import find
from timaeus_rules.parsing.text import check_range


class Atlantis(Game[State, views.View]):
    key = "atlantis"
    title = "The Fall of Atlantis and the Dawn of Human History"
    passing_on = "In Atlantis, /character give passes on a character."
    version = 2
    state_type = State
    chores = tuple(chore.value for chore in Chore)
    start = Start()
    on_deadline = DeadlinePassed()
    on_table_change = TableChanged()
    on_neglect = stand_ins.SettleNeglected()

    view = staticmethod(views.view)
    known_to = staticmethod(known_state.known_to)
    duties = staticmethod(duties.all_duties)
    window = staticmethod(waiting.window)
    board = staticmethod(board.board)
    overview = staticmethod(overview)

    def new(self, ice: int | None = None, start: str = "long") -> State:
        state = State()
        levels = find(start, STARTS, "There is no start")
        for value, level in (levels | ({} if ice is None else {ICE: ice})).items():
            state.engine.set(value, check_range(level, "The starting Ice", 0, HIGHEST_SET))
        return state

    def apply(self, state: State, command: AtlantisCommand, context: Context) -> AtlantisTurn:
        turn = begin(state, command, context)
        phases.check_for_the_fall(turn)
        lives.warn_of_departures(turn)
        is_ruling = command.chore in (Chore.RULINGS, Chore.CORRECTIONS)
        asked = questions.hold_changed_rolls(state, turn) if is_ruling else []
        stand_ins.rule_where_nobody_may(turn)
        # Any command may free a task: an award or a new pyramid mends a shortfall as well as new dice do.
        if not context.paused:
            rolling.roll_ready(turn)
        lives.clear_away(turn)
        proposals.settle_all(turn)
        notifications.show_changed_tasks(state, turn)
        notifications.gather_results(state, turn)
        for question in (each for each in asked if each.number in turn.state.tasks):
            turn.tell(question)
        decline.ask_players(turn)
        notifications.tell_those_affected(state, turn)
        year = turn.state.year
        if (year.number, year.phase) != (state.year.number, state.year.phase) and year.phase is not Phase.ENDED:
            turn.tell(waiting.opening(turn.state, turn.seats))
        notifications.file_under_new_year(turn)
        secrecy.call_only_those_who_know(turn)
        limits.check_growth(state, turn.state)
        return turn

    def voice_of(self, state: State, seat: SeatId) -> str:
        return character.name if (character := state.character_of(seat)) else ""

    def unfinished(self, state: State) -> list[str]:
        return [narration.topic_of("stake", year) for year in state.stakes_without_outcome]

    def has_ended(self, state: State) -> bool:
        return state.year.phase is Phase.ENDED

    def opened_audiences(self, state: State) -> frozenset[Audience]:
        return frozenset([GM] if self.has_ended(state) else [])

    def redo(self, event: Event, year: int) -> AtlantisCommand | None:
        if isinstance(event, Unsealed):
            return LiftSeals(event.versions)
        return KeepAward(event, year) if isinstance(event, AwardSettled) and event.changes else None

    def year(self, state: State) -> int:
        return state.year.number

    def award_emoji(self, state: State) -> str:
        return state.settings.year_emoji

    def settings(self, state: State) -> AtlantisSettings:
        return state.settings

    def configure(self, name: str, value: str) -> AtlantisCommand:
        return Configure(name, value)


ATLANTIS = Atlantis()
