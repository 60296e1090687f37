"""Where a task's difficulty comes from, and what else the GM is waited on for."""

from timaeus_rules.atlantis.actions import ASSASSINATE, SUPPORT, kind_of
from timaeus_rules.atlantis.state import Chore, State, players_here
from timaeus_rules.atlantis.tasks.task import Agent, Figure, Ruling, Task
from timaeus_rules.atlantis.tasks.verdicts import HARDEST
from timaeus_rules.core.seats import Seat, SeatId, Seats, responsible, stand_ins
from timaeus_rules.refusal import Refusal

_PENDING = Ruling(difficulty=HARDEST)
"""The ruling for a task that follows an unruled one. That one holds the phase, so no roll is judged by this."""


def follows(task: Task) -> bool:
    """Say whether a task takes its difficulty from other actions."""
    return task.resists is not None or (task.action is not None and task.action.kind == SUPPORT.key)


def ruling_on(state: State, task: Task) -> Ruling | None:
    """Return the GM's ruling, or else the rules' own difficulty, which is no secret, or else None."""
    goal = task.goal
    if follows(task):
        leaders = (
            SUPPORT.supported(state, goal) if goal else [t for t in state.tasks.values() if t.number == task.resists]
        )
        rulings = [ruling_on(state, leader) or _PENDING for leader in leaders] or [_PENDING]
        return Ruling(difficulty=min(each.difficulty for each in rulings), secret=any(each.secret for each in rulings))
    if task.ruling or task.overruled or not goal:
        return task.ruling
    difficulty = kind_of(goal).difficulty(state, task, goal)
    return None if difficulty is None else Ruling(difficulty=min(difficulty, HARDEST), secret=False)


def open_difficulty(ruling: Ruling | None) -> int | None:
    """Return a ruling's difficulty as the players know it: None while it is secret or not yet set."""
    return ruling.difficulty if ruling and not ruling.secret else None


def keeps_total(task: Task) -> bool:
    """Say whether a task's total is kept, so that its dice are rolled even at difficulty 0."""
    return task.goal is not None and (task.is_routine or kind_of(task.goal).keeps_total)


def unruled(state: State) -> list[Task]:
    """Return the tasks that wait for the GM's ruling or nod, oldest first."""
    return [task for task in state.tasks.values() if task.needs_nod or ruling_on(state, task) is None]


def may_judge(state: State, task: Task, judge: Seat) -> bool:
    """Say whether a seat may rule on a task. A chore's holder may not if it is secret, or they have a part in it."""
    main = state.tasks.get(task.resists or 0, task)
    linked = [*state.sides(main), *state.resisters(main)]
    linked += [each for each in state.tasks.values() if each.action and main.number in each.action.tasks]
    victim = state.characters.get(main.action.character) if main.action and main.action.character else None
    involved = (*(each.seat for each in linked), victim and victim.seat)
    return judge.gm or not (task.room.is_secret or judge.id in involved)


def judges(state: State, seats: Seats, task: Task) -> list[SeatId]:
    """Return those who are asked to rule on a task. That goes by what the table knows, unless the task is secret."""
    known = state if task.room.is_secret else state.known_by(None)
    return [seat for seat in responsible(seats, Chore.RULINGS) if may_judge(known, task, seats[seat])]


def bystanders(state: State, seats: Seats, task: Task) -> list[SeatId]:
    """Return the players who could rule on a task by standing in, if no stand-in who is here may rule on it."""
    if not stand_ins(seats) or task.room.is_secret:
        return []
    here = [seat for seat in players_here(seats) if not state.players[seat].has_drifted_off]
    if any(seat in here for seat in judges(state, seats, task)):
        return []
    known = state.known_by(None)
    return [seat for seat in here if may_judge(known, task, seats[seat])]


def called_to_rule(state: State, seats: Seats, task: Task) -> list[SeatId]:
    """Return those who are called for a task's ruling: its judges, or the players who could stand in for them."""
    return bystanders(state, seats, task) or judges(state, seats, task)


def check_may_judge(state: State, task: Task, judge: Seat) -> None:
    if not may_judge(state, task, judge):
        cause = f"#{task.number} is a secret" if task.room.is_secret else f"You have a stake in #{task.number}"
        raise Refusal(f"{cause}, so {'someone else' if judge.stands_in else 'the GM'} must rule on it.")


def defences(state: State, task: Task) -> list[Task]:
    """Return the tasks by which an assassination's victim resists, or the GM does on their behalf."""
    attempt = task.action
    assert attempt is not None
    return [
        each
        for each in state.resisters(task)
        if each.doer == attempt.character
        or isinstance(each.doer, Figure)
        or (isinstance(each.doer, Agent) and each.doer.statist == attempt.statist and each.seat != task.seat)
    ]


def assassinations(state: State) -> list[Task]:
    return [task for task in state.tasks.values() if task.action and task.action.kind == ASSASSINATE.key]


def undefended(state: State) -> list[Task]:
    """Return the assassinations whose victim has not had their say. Silence never waives that."""
    return [
        task
        for task in assassinations(state)
        if not task.unresisted and not any(each.has_dice for each in defences(state, task))
    ]
