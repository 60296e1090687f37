"""A campaign as one person knows it, for previews to be run on."""

from timaeus_rules.atlantis.state import State
from timaeus_rules.atlantis.tasks.task import SOMEONE, Figure, Ruling, Task
from timaeus_rules.atlantis.tasks.verdicts import MODERATE
from timaeus_rules.core.rooms import Room
from timaeus_rules.core.seats import GM, Seat, SeatId, audiences


def _as_guessed(ruling: Ruling | None) -> Ruling | None:
    return ruling.but(difficulty=MODERATE) if ruling and ruling.secret else ruling


def _unseen_attempt(attempt: Task, seat: SeatId) -> Task:
    """Return a task that holds only what the table was told of an assassination. Its own events are shown to nobody."""
    return Task(
        number=attempt.number,
        seat=seat,
        doer=Figure(name=SOMEONE, skill=MODERATE),
        what="",
        action=attempt.action,
        unresisted=attempt.unresisted,
        ruling=Ruling(difficulty=MODERATE),
        room=Room(audience=GM),
    )


def known_to(state: State, viewer: Seat | None) -> State:
    """Return the state as the viewer knows it. For all but a GM, secret difficulties are moderate.

    Secret tasks and plans are left out, and all that the GM has in store. An attempt on a life has a stand-in.
    """
    if GM in audiences(viewer):
        return state
    known = state.known_by(viewer).model_copy(deep=True)
    for number, task in state.tasks.items():
        if task.victim and number not in known.tasks:
            known.tasks[number] = _unseen_attempt(task, state.characters[task.victim].keeper)
    known.year.roused = [task for task in known.year.roused if task.room.admits(viewer)]
    known.year.challenges = [each for each in known.year.challenges if each.id and each.room.admits(viewer)]
    known.omens, known.untold_effects, known.year.if_won, known.year.if_lost = {}, {}, "", ""
    for task in (*known.tasks.values(), *known.year.roused):
        task.ruling = _as_guessed(task.ruling)
    for challenge in known.year.challenges:
        challenge.difficulty = MODERATE
    for each in known.characters.values():
        each.plans = [plan for plan in each.plans if not plan.secret and plan.room.admits(viewer)]
        each.routines = [routine.but(ruling=_as_guessed(routine.ruling)) for routine in each.routines]
        each.order = each.order and each.order.but(ruling=_as_guessed(each.order.ruling))
    return known
