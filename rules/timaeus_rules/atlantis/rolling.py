"""Taking a task's dice, rolling them, and ending it."""

from collections.abc import Iterable

from timaeus_rules.atlantis import views
from timaeus_rules.atlantis.actions import KINDS, ruling_on
from timaeus_rules.atlantis.claims import reckoning
from timaeus_rules.atlantis.events import DifficultySet, TaskEnded, task_topic
from timaeus_rules.atlantis.funds import pay_for
from timaeus_rules.atlantis.state import AtlantisTurn
from timaeus_rules.atlantis.tasks import Deed, Ending, Figure, Result, Task
from timaeus_rules.atlantis.verdicts import AUTOMATIC, Side, Verdict, judge, oppose
from timaeus_rules.dice import Face, total


def roll_ready(turn: AtlantisTurn) -> None:
    """Roll every task that waits for nothing more: actions by rising difficulty, the rest as they came."""

    def order(task: Task) -> tuple[int, int]:
        ruling = ruling_on(turn.state, task)
        return ruling.difficulty if task.action and ruling else 0, task.number

    for task in sorted(turn.state.tasks.values(), key=order):
        ruling = ruling_on(turn.state, task)
        if task.number not in turn.state.tasks or ruling is None:
            continue
        if not turn.state.is_due(task):
            continue
        sides = turn.state.sides(task)
        if ruling.difficulty == AUTOMATIC and len(sides) == 1:
            turn.tell(DifficultySet(number=task.number, difficulty=AUTOMATIC))
            end(turn, task, Result(ending=Ending.AUTOMATIC, verdict=Verdict.SUCCESS))
        elif all(side.has_dice for side in sides) and _collect(turn, sides):
            _roll(turn, sides, ruling.difficulty)


def _collect(turn: AtlantisTurn, sides: list[Task]) -> bool:
    """Take everyone's dice, or nobody's: a shortfall holds the task."""
    pools = dict(turn.state.pools)
    for task in sorted(sides, key=lambda side: side.number):
        if pay_for(turn.state, turn.seats, task, pools):
            task.held = True
            return False
    turn.state.pools = pools
    return True


def _roll(turn: AtlantisTurn, sides: list[Task], difficulty: int) -> None:
    for task in sides:
        turn.tell(DifficultySet(number=task.number, difficulty=difficulty))
    faces = [[die.roll(turn.context.roller) for offer in task.offers for die in offer.dice] for task in sides]
    scores = [
        Side(total(thrown), reckoning(turn.state, task).effective) for task, thrown in zip(sides, faces, strict=True)
    ]
    cards = [views.card(turn.state, task, turn.seats) for task in sides]
    for index, (task, score) in enumerate(zip(sides, scores, strict=True)):
        result = Result(ending=Ending.ROLLED, verdict=judge(score.total, difficulty, score.skill), total=score.total)
        if len(sides) == 2:
            standing = oppose(score, scores[1 - index], difficulty)
            result = result.but(standing=standing, opponent=cards[1 - index].who)
        _record(turn, task, cards[index], result, faces[index])


def end(turn: AtlantisTurn, task: Task, result: Result, reason: str = "") -> None:
    """End a task with no roll and no dice spent. Whatever opposed it goes on alone."""
    card = views.card(turn.state, task, turn.seats)
    for other in turn.state.sides(task)[1:]:
        other.against = None
        # In a contest 0 meant only that there was no difficulty, and alone it would be a free success.
        if other.ruling and other.ruling.difficulty == AUTOMATIC and result.ending is not Ending.LAPSED:
            other.ruling = None
    _record(turn, task, card, result, (), reason)


def _record(
    turn: AtlantisTurn, task: Task, card: views.TaskCard, result: Result, faces: Iterable[Face], reason: str = ""
) -> None:
    state = turn.state
    if task.action and result.succeeded:
        result = result.but(effect=KINDS[task.action.kind].succeed(state, task.action))
    del state.tasks[task.number]
    if result.ending is not Ending.WITHDRAWN:
        character = None if isinstance(task.doer, Figure) else task.doer
        state.year.deeds.append(deed(card, result).but(character=character))
    turn.tell(
        TaskEnded(
            topic=task_topic(task.number),
            author=task.seat,
            card=card.but(shortfall=None, waits=()),
            result=result,
            faces=tuple(faces),
            reason=reason,
        )
    )


def deed(card: views.TaskCard, result: Result) -> Deed:
    return Deed(
        number=card.number, character=None, who=card.who, what=card.what, is_action=card.is_action, result=result
    )
