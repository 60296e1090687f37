"""The GM's earlier rulings on tasks like the one at hand."""

from collections.abc import Iterable
from typing import NamedTuple

from timaeus_rules.atlantis.actions import SUPPORT
from timaeus_rules.atlantis.events import DifficultySet, TaskEnded, task_topic
from timaeus_rules.atlantis.tasks.cards import TaskCard
from timaeus_rules.atlantis.tasks.task import FREE_FORM
from timaeus_rules.core.events import Event
from timaeus_rules.parsing.search import stems

KINDS_OF_RECORD = (DifficultySet.kind, TaskEnded.kind)
_MOST = 3
_BEFORE, _AFTER = 200, 40


class Precedent(NamedTuple):
    card: TaskCard
    difficulty: int


def topics_near(number: int) -> list[str]:
    """Return the topics of the tasks to look among. They are as many in an old campaign as in a young one."""
    return [task_topic(each) for each in range(max(number - _BEFORE, 1), number + _AFTER)]


def _likeness(card: TaskCard, other: TaskCard) -> int:
    words = len({*stems(card.what)} & {*stems(other.what)})
    same_kind = card.kind == other.kind and card.kind not in ("", FREE_FORM)
    return 2 * (words + same_kind) + bool(card.skill and card.skill == other.skill)


def _was_the_gms(card: TaskCard) -> bool:
    is_own = card.resists is None and card.kind != SUPPORT.key
    return is_own and (card.difficulty is None or card.kind in ("", FREE_FORM))


def precedents(card: TaskCard, still_open: Iterable[TaskCard], on_record: Iterable[Event]) -> list[Precedent]:
    """Return the rulings on the likest tasks. `on_record` holds what the reader may see, and is oldest first."""
    tasks, rulings = {each.number: each for each in still_open}, {}
    for event in on_record:
        if isinstance(event, DifficultySet):
            rulings[event.number] = event.difficulty
        elif isinstance(event, TaskEnded):
            tasks[event.card.number] = event.card
    others = (each for number, each in tasks.items() if number in rulings and number not in (card.number, card.against))
    ranked = sorted(((_likeness(card, each), each.number) for each in others if _was_the_gms(each)), reverse=True)
    found: dict[tuple[str, ...], Precedent] = {}
    for number in (number for likeness, number in ranked if likeness):
        found.setdefault(stems(tasks[number].what), Precedent(tasks[number], rulings[number]))
    return list(found.values())[:_MOST]
