"""Atlantis as a `Game`."""

from collections.abc import Sequence
from typing import Any

from timaeus_rules.atlantis import cards, lives, phases, proposals, rolling, views, waiting
from timaeus_rules.atlantis.commands.table import Configure, TableChanged
from timaeus_rules.atlantis.commands.year import DeadlinePassed, Start
from timaeus_rules.atlantis.engine import HIGHEST_SET, ICE, STARTS
from timaeus_rules.atlantis.events import (
    ResultsIn,
    RulingWanted,
    TaskEnded,
    TaskHeld,
    TaskShown,
    task_topic,
)
from timaeus_rules.atlantis.funds import shortfall
from timaeus_rules.atlantis.news import AtlantisFell, Matter, notify
from timaeus_rules.atlantis.overview import overview
from timaeus_rules.atlantis.rulings import undefended, unruled
from timaeus_rules.atlantis.settings import AtlantisSettings
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn, Chore, Phase, State
from timaeus_rules.atlantis.tasks import Ending
from timaeus_rules.events import Event
from timaeus_rules.game import Context, Game, Window, begin
from timaeus_rules.names import find
from timaeus_rules.seats import Seat, SeatId, Seats, responsible
from timaeus_rules.text import check_range


class Atlantis(Game[State, views.View]):
    key = "atlantis"
    title = "The Fall of Atlantis and the Dawn of Human History"
    version = 1
    state_type = State
    chores = tuple(chore.value for chore in Chore)
    start = Start()
    on_deadline = DeadlinePassed()
    on_table_change = TableChanged()

    def new(self, ice: int | None = None, start: str = "long") -> State:
        state = State()
        levels = find(start, STARTS, "There is no start")
        for value, level in (levels | ({} if ice is None else {ICE: ice})).items():
            state.engine.set(value, check_range(level, "The starting Ice", 0, HIGHEST_SET))
        return state

    def upgrade(self, document: dict[str, Any], version: int) -> dict[str, Any]:
        if version != self.version:
            raise ValueError(f"cannot read version {version} of an Atlantis campaign")
        return document

    def apply(self, state: State, command: AtlantisCommand, context: Context) -> AtlantisTurn:
        turn = begin(state, command, context)
        phases.check_for_the_fall(turn)
        # Any command may free a task: an award or a new pyramid mends a shortfall as well as new dice do.
        if not context.paused:
            rolling.roll_ready(turn)
        lives.clear_away(turn)
        proposals.settle_all(turn)
        _show_changed_tasks(state, turn)
        _gather_results(state, turn)
        year = turn.state.year
        if (year.number, year.phase) != (state.year.number, state.year.phase) and year.phase is not Phase.ENDED:
            turn.tell(waiting.opening(turn.state, turn.seats))
        return turn

    def view(self, state: State, viewer: Seat | None, seats: Seats) -> views.View:
        return views.view(state, viewer, seats)

    def window(self, state: State, seats: Seats) -> Window | None:
        return waiting.window(state, seats)

    def year(self, state: State) -> int:
        return state.year.number

    def award_emoji(self, state: State) -> str:
        return state.settings.year_emoji

    def settings(self, state: State) -> AtlantisSettings:
        return state.settings

    def configure(self, name: str, value: str) -> AtlantisCommand:
        return Configure(name, value)

    def overview(
        self, state: State, viewer: Seat, seats: Seats, history: Sequence[Event], ids: dict[SeatId, str]
    ) -> dict[str, Any]:
        return overview(self.view(state, viewer, seats), seats, history, ids)


def _show_changed_tasks(before: State, turn: AtlantisTurn) -> None:
    """Bring the cards up to date. The GM is called once, when their queue stops being empty."""
    first_in_queue = [] if unruled(before) else unruled(turn.state)[:1]
    for number, task in turn.state.tasks.items():
        old, card = before.tasks.get(number), cards.card(turn.state, task, turn.seats)
        calls = responsible(turn.seats, Chore.RULINGS) if task in first_in_queue else ()
        if old is None or card != cards.card(before, old, turn.seats):
            turn.tell(TaskShown(topic=task_topic(number), author=task.seat, card=card, calls=() if old else calls))
        # An edited card pings nobody, so these take a post of their own.
        if old and calls and not (turn.context.actor and turn.actor.gm):
            turn.tell(RulingWanted(number=number, calls=calls))
        if task in undefended(turn.state) and task.action and not (old and old.action == task.action):
            text = f"{task.action.aim}'s life is at stake in #{number}. Resist with /task, naming it as against."
            notify(turn, Matter.WARNING, text, calls=waiting.defenders(turn.state, turn.seats, task))
        if task.held and not (old and old.held) and (short := shortfall(turn.state, turn.seats, task)):
            turn.tell(TaskHeld(number=number, shortfall=short.reason, calls=(short.seat,)))


def _gather_results(before: State, turn: AtlantisTurn) -> None:
    """An edited card catches nobody's eye, so list what has ended."""
    ended = [
        event
        for event in turn.events
        if isinstance(event, TaskEnded)
        and event.card.number in before.tasks
        and event.result.ending is not Ending.WITHDRAWN
    ]
    if ended:
        refused = tuple(dict.fromkeys(event.card.seat for event in ended if event.result.ending is Ending.REFUSED))
        deeds = tuple(rolling.deed(event.card, event.result) for event in ended)
        first = next(at for at, event in enumerate(turn.events) if isinstance(event, TaskEnded | AtlantisFell))
        results = ResultsIn(deeds=deeds, calls=refused, needs_answer=bool(refused))
        turn.events.insert(first, results)


ATLANTIS = Atlantis()
