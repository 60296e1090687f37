"""Taking a task's dice, rolling them, and ending it."""

from collections.abc import Iterable

from timaeus_rules.atlantis import views
from timaeus_rules.atlantis.actions import KINDS, ruling_on
from timaeus_rules.atlantis.claims import reckoning
from timaeus_rules.atlantis.events import DifficultySet, TaskEnded, TaskHeld, task_topic
from timaeus_rules.atlantis.lookup import own_pools, shared_pools
from timaeus_rules.atlantis.pyramids import Pool
from timaeus_rules.atlantis.state import AtlantisTurn
from timaeus_rules.atlantis.taking import take
from timaeus_rules.atlantis.tasks import Deed, Ending, Figure, Offer, PoolId, Result, Task
from timaeus_rules.atlantis.verdicts import AUTOMATIC, Side, Verdict, judge, oppose
from timaeus_rules.atlantis.views import Wait
from timaeus_rules.dice import Face, total
from timaeus_rules.refusal import Refusal


def pay(turn: AtlantisTurn, offer: Offer, pools: dict[PoolId, Pool]) -> None:
    """Take an offer's dice out of `pools`. A GM's own come straight back to where they were."""
    own = set(own_pools(turn.state, offer.seat).values())
    allowed = own | set(shared_pools(turn.state, offer.seat, turn.seats).values())
    sources = [pool for pool in offer.pools if pool in allowed]
    left = take([pools[pool] for pool in sources], (die.sides for die in offer.dice))
    for source, pool in zip(sources, left, strict=True):
        if not (turn.seats[offer.seat].gm and source in own):
            pools[source] = pool


def roll_ready(turn: AtlantisTurn) -> None:
    """Roll every task that waits for nothing more: actions by rising difficulty, the rest as they came."""

    def order(task: Task) -> tuple[int, int]:
        ruling = ruling_on(turn.state, task)
        return ruling.difficulty if task.action and ruling else 0, task.number

    for task in sorted(turn.state.tasks.values(), key=order):
        ruling = ruling_on(turn.state, task)
        if task.number not in turn.state.tasks or ruling is None:
            continue
        if Wait.PHASE in views.waits(turn.state, task):
            continue
        sides = turn.state.sides(task)
        if ruling.difficulty == AUTOMATIC and len(sides) == 1:
            turn.tell(DifficultySet(number=task.number, difficulty=AUTOMATIC))
            end(turn, task, Result(ending=Ending.AUTOMATIC, verdict=Verdict.SUCCESS))
        elif all(side.has_dice for side in sides) and _collect(turn, sides):
            _roll(turn, sides, ruling.difficulty)


def _collect(turn: AtlantisTurn, sides: list[Task]) -> bool:
    """Take everyone's dice, or nobody's: a shortfall holds the task and tells its player."""
    pools = dict(turn.state.pools)
    for task in sides:
        for offer in task.offers:
            try:
                pay(turn, offer, pools)
            except Refusal as refusal:
                shortfall = f"{turn.seats[offer.seat].name}'s dice fall short. {refusal}"
                if task.shortfall is None:
                    turn.tell(TaskHeld(number=task.number, shortfall=shortfall, calls=(offer.seat,)))
                task.shortfall = shortfall
                return False
        task.shortfall = None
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
            topic=task_topic(task.number), author=task.seat, card=card, result=result, faces=tuple(faces), reason=reason
        )
    )


def deed(card: views.TaskCard, result: Result) -> Deed:
    return Deed(
        number=card.number, character=None, who=card.who, what=card.what, is_action=card.is_action, result=result
    )
