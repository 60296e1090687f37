"""What keeps a phase or a year from ending until the GM has dealt with it."""

from timaeus_rules.atlantis.dice.funds import shortfall
from timaeus_rules.atlantis.state import Phase, State
from timaeus_rules.atlantis.tasks.difficulty.rulings import assassinations, defences, undefended, unruled
from timaeus_rules.atlantis.tasks.task import Task
from timaeus_rules.core.seats import Seats, stand_ins
from timaeus_rules.parsing.text import listing
from timaeus_rules.refusal import Refusal


def _can_hold(task: Task) -> bool:
    """Say whether a task can hold play up for its ruling. A private scene's free roll lapses unseen instead."""
    return not task.is_private or bool(task.action or task.resists)


def awaiting_gm(state: State) -> list[Task]:
    """Return the unruled tasks that can hold play up."""
    return list(filter(_can_hold, unruled(state)))


def is_time_to_rule(state: State, task: Task) -> bool:
    """Say whether a task's ruling is wanted in this phase. An action's is not until the hand-ins are done."""
    if state.year.phase is Phase.VIGNETTE:
        return False
    return state.is_due(task) or (state.year.phase is Phase.ACTIONS and bool(task.action or task.resists))


def holds_phase(state: State, task: Task) -> bool:
    """Say whether a task that lacks a ruling keeps this phase from ending."""
    return _can_hold(task) and is_time_to_rule(state, task)


def holding(state: State) -> list[Task]:
    """Return the tasks of this phase that lack a ruling. Those handed in early hold nothing up."""
    return [task for task in unruled(state) if holds_phase(state, task)]


def unanswered(state: State, seats: Seats) -> list[Task]:
    """Return the assassinations whose victim has not resisted, or lacks the dice that they chose."""
    attempts = (task for task in assassinations(state) if not task.unresisted)
    short = [task for task in attempts if any(shortfall(state, seats, each) for each in defences(state, task))]
    return [*undefended(state), *short]


def _hold(state: State, seats: Seats, tasks: list[Task], *, victims: bool) -> str | None:
    judge = "A stand-in" if stand_ins(seats) else "The GM"
    if numbers := listing(f"#{task.number}" for task in tasks if not task.room.is_secret):
        return f"A ruling is missing for {numbers}. {judge} gives it from My turn."
    attempts = unanswered(state, seats) if victims else []
    if numbers := listing(f"#{task.number}" for task in attempts if task.victim or not task.room.is_secret):
        return f"The victim of {numbers} has not resisted. {judge} can wait, or let it go ahead from My turn."
    if (tasks or attempts) and stand_ins(seats):
        return "Something secret waits for the GM. Unless its player sees to it on My turn, it is dropped in two days."
    return "Something secret waits for the GM, who can settle it from My turn." if tasks or attempts else None


def waits_for_victims(state: State) -> bool:
    return state.year.phase is Phase.ACTIONS or state.year.actions_rolled


def hold_on_phase(state: State, seats: Seats) -> str | None:
    return _hold(state, seats, holding(state), victims=waits_for_victims(state))


def hold_on_closing(state: State, seats: Seats) -> str | None:
    return _hold(state, seats, awaiting_gm(state), victims=True)


def check_may_close(state: State, seats: Seats) -> None:
    if hold := hold_on_closing(state, seats):
        raise Refusal(hold)


def may_be_quiet(state: State, seats: Seats) -> bool:
    """Say whether quiet years could begin with this one, before anything of it has been played."""
    is_untold = state.year.phase.is_before_the_actions and not state.year.reported
    return is_untold and not eventful(state) and not hold_on_closing(state, seats)


def eventful(state: State) -> str:
    """Say why this year cannot be a quiet one, if it cannot."""
    year = state.year
    if year.stake and year.phase is not Phase.AFTERMATH:
        return f"Year {year.number} has a stake, and so a turning point."
    if any(not each.room.is_secret for each in year.challenges) and year.phase.is_before_the_actions:
        return f"Year {year.number} has a roll on offer."
    if any(task.victim or not task.room.is_secret for task in assassinations(state)):
        return "A life is at stake."
    return ""
