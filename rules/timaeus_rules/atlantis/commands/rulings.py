"""The GM's say over a task."""

from dataclasses import dataclass
from typing import Literal

from timaeus_rules.atlantis import rolling
from timaeus_rules.atlantis.claims import claim, strike
from timaeus_rules.atlantis.events import DifficultySet
from timaeus_rules.atlantis.lookup import named_skill, numbered_task
from timaeus_rules.atlantis.modifiers import Kind
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn
from timaeus_rules.atlantis.tasks import Ending, Figure, Result, Ruling, Task
from timaeus_rules.atlantis.verdicts import AUTOMATIC, HARDEST
from timaeus_rules.refusal import Refusal, Stale
from timaeus_rules.text import check_range, read_line

REASON_LIMIT = 300

Decision = Literal[Ending.GRANTED, Ending.DENIED, Ending.REFUSED]


@dataclass(frozen=True)
class Rule(AtlantisCommand):
    """Set a difficulty, which both sides of an opposed roll share. It can change until dice fall."""

    task: str
    difficulty: int
    add: str | None = None
    strike: str | None = None
    secret: bool = True
    revision: int | None = None
    """The version of the task that the GM was looking at, where that is known."""

    gm_only = True

    def run(self, turn: AtlantisTurn) -> None:
        task = numbered_task(turn.state, self.task)
        if self.revision not in (None, task.revision):
            raise Stale(f"#{task.number} has changed since you opened it. Press Rule on its card again.")
        check_range(self.difficulty, "A difficulty", AUTOMATIC, HARDEST)
        _adjust(turn, task, self.add, self.strike)
        for side in turn.state.sides(task):
            side.ruling = Ruling(difficulty=self.difficulty, secret=self.secret)
            side.overruled = True
            turn.tell(DifficultySet(number=side.number, difficulty=self.difficulty))


@dataclass(frozen=True)
class Amend(AtlantisCommand):
    """Change a task's skill or modifiers without ruling on it."""

    task: str
    add: str | None = None
    strike: str | None = None
    skill: str | None = None

    gm_only = True

    def run(self, turn: AtlantisTurn) -> None:
        task = numbered_task(turn.state, self.task)
        if not (self.add or self.strike or self.skill):
            raise Refusal("Say what to change: modifiers to add, modifiers to strike, or another skill.")
        if self.skill:
            doer = turn.state.doer(task)
            if isinstance(doer, Figure):
                raise Refusal(f"{doer.name} has no sheet to pick a skill from. Withdraw the roll and ask again.")
            task.skill = named_skill(doer, self.skill)
            task.claims = [c for c in task.claims if (c.kind, c.name) != (Kind.OTHER_SKILL, task.skill)]
        _adjust(turn, task, self.add, self.strike)


def _adjust(turn: AtlantisTurn, task: Task, added: str | None, struck: str | None) -> None:
    strike(turn.state, task, struck or "")
    claim(turn, task, added or "")


@dataclass(frozen=True)
class Decide(AtlantisCommand):
    """Declare success or failure, or refuse the task. A refused action can be declared afresh."""

    task: str
    decision: Decision
    reason: str | None = None

    gm_only = True

    def run(self, turn: AtlantisTurn) -> None:
        task = numbered_task(turn.state, self.task)
        reason = read_line(self.reason, "A reason", REASON_LIMIT) if self.reason else ""
        rolling.end(turn, task, Result(ending=self.decision), reason)
