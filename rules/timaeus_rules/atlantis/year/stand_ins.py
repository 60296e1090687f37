"""Settling what only a GM could, while players stand in for one."""

from dataclasses import dataclass

from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn
from timaeus_rules.atlantis.tasks import rolling
from timaeus_rules.atlantis.tasks.difficulty.rulings import called_to_rule, follows, ruling_on
from timaeus_rules.atlantis.tasks.secrecy import record_difficulty
from timaeus_rules.atlantis.tasks.task import Ruling, Task
from timaeus_rules.atlantis.tasks.verdicts import MODERATE
from timaeus_rules.atlantis.year import holds
from timaeus_rules.core.seats import stand_ins


def _rule_moderate(turn: AtlantisTurn, task: Task) -> None:
    """Let a task's modifiers stand, and if it has no difficulty give it a moderate one, which everyone is shown."""
    task.nodded = True
    if not follows(task) and ruling_on(turn.state, task) is None:
        for side in turn.state.sides(task):
            side.ruling = Ruling(difficulty=MODERATE, secret=False)
            record_difficulty(turn, side, MODERATE)


def rule_where_nobody_may(turn: AtlantisTurn) -> None:
    """Rule on the tasks that hold play up, and in which every player who is here has a part.

    This runs after every command, since waiting would bring no other judge.
    """
    state, seats = turn.state, turn.seats
    if not stand_ins(seats) or turn.context.paused:
        return
    for task in (task for task in holds.holding(state) if not task.room.is_secret):
        called = called_to_rule(state, seats, task)
        if all(seats[seat].away or state.players[seat].has_drifted_off for seat in called):
            _rule_moderate(turn, task)


@dataclass(frozen=True)
class SettleNeglected(AtlantisCommand):
    """Clear whatever has held play up for too long. Nobody dies of it, and no secret is shown."""

    def run(self, turn: AtlantisTurn) -> None:
        state = turn.state
        for task in holds.awaiting_gm(state) if state.year.actions_rolled else holds.holding(state):
            if not task.room.is_secret:
                _rule_moderate(turn, task)
            elif task.number in state.tasks:
                rolling.withdraw(turn, task, "There was no GM to rule on it.")
        for task in holds.unanswered(state, turn.seats) if holds.waits_for_victims(state) else ():
            if task.number in state.tasks:
                rolling.lapse(turn, task, "Its victim had no say, and there was no GM to decide.")
