"""Atlantis as a `Game`."""

from collections.abc import Sequence
from typing import Any

from timaeus_rules.atlantis import phases, rolling, views
from timaeus_rules.atlantis.actions import unruled
from timaeus_rules.atlantis.commands.table import Configure, TableChanged
from timaeus_rules.atlantis.commands.year import DeadlinePassed, Start
from timaeus_rules.atlantis.engine import HIGHEST_SET, ICE
from timaeus_rules.atlantis.events import (
    ResultsIn,
    RulingWanted,
    TaskEnded,
    TaskHeld,
    TaskShown,
    YearClosed,
    task_topic,
)
from timaeus_rules.atlantis.funds import shortfall
from timaeus_rules.atlantis.overview import overview
from timaeus_rules.atlantis.settings import AtlantisSettings
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn, State
from timaeus_rules.atlantis.tasks import Ending
from timaeus_rules.events import Event
from timaeus_rules.game import Context, Game, Window, begin
from timaeus_rules.seats import Seat, SeatId, Seats, gms
from timaeus_rules.text import check_range


class Atlantis(Game[State, views.View]):
    key = "atlantis"
    title = "The Fall of Atlantis and the Dawn of Human History"
    version = 1
    state_type = State
    start = Start()
    on_deadline = DeadlinePassed()
    on_table_change = TableChanged()

    def new(self, ice: int = 0) -> State:
        state = State()
        state.engine.set(ICE, check_range(ice, "The starting Ice", 0, HIGHEST_SET))
        return state

    def upgrade(self, document: dict[str, Any], version: int) -> dict[str, Any]:
        if version != self.version:
            raise ValueError(f"cannot read version {version} of an Atlantis campaign")
        return document

    def apply(self, state: State, command: AtlantisCommand, context: Context) -> AtlantisTurn:
        turn = begin(state, command, context)
        # Any command may free a task: an award or a new pyramid mends a shortfall as well as new dice do.
        if not context.paused:
            rolling.roll_ready(turn)
        _show_changed_tasks(state, turn)
        _gather_results(state, turn)
        if (turn.state.year.number, turn.state.year.phase) != (state.year.number, state.year.phase):
            turn.tell(phases.opening(turn.state, turn.seats))
        return turn

    def view(self, state: State, viewer: Seat | None, seats: Seats) -> views.View:
        return views.view(state, viewer, seats)

    def window(self, state: State, seats: Seats) -> Window | None:
        return phases.window(state, seats)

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
        old, card = before.tasks.get(number), views.card(turn.state, task, turn.seats)
        calls = gms(turn.seats) if task in first_in_queue else ()
        if old is None or card != views.card(before, old, turn.seats):
            turn.tell(TaskShown(topic=task_topic(number), author=task.seat, card=card, calls=() if old else calls))
        # An edited card pings nobody, so these take a post of their own.
        if old and calls and not (turn.context.actor and turn.actor.gm):
            turn.tell(RulingWanted(number=number, calls=calls))
        if task.held and not (old and old.held) and (short := shortfall(turn.state, turn.seats, task)):
            turn.tell(TaskHeld(number=number, shortfall=short.reason, calls=(short.seat,)))


def _gather_results(before: State, turn: AtlantisTurn) -> None:
    """An edited card catches nobody's eye, so list what has ended, ahead of any summary of the year."""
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
        summary = (index for index, event in enumerate(turn.events) if isinstance(event, YearClosed))
        results = ResultsIn(deeds=deeds, calls=refused, needs_answer=bool(refused))
        turn.events.insert(next(summary, len(turn.events)), results)


ATLANTIS = Atlantis()
