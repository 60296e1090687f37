"""The GM's say over a task."""

from dataclasses import dataclass
from typing import Literal

from timaeus_rules.atlantis.actions import LOCAL_SHIFT
from timaeus_rules.atlantis.characters.abilities import NO_SKILL
from timaeus_rules.atlantis.characters.people import Character
from timaeus_rules.atlantis.commands.tasks.requests import WHAT_LIMIT
from timaeus_rules.atlantis.lookup import named_character, named_skill
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn, Chore, Phase
from timaeus_rules.atlantis.tasks import rolling
from timaeus_rules.atlantis.tasks.claims import claim, strike
from timaeus_rules.atlantis.tasks.difficulty.rulings import assassinations, check_may_judge, defences, follows
from timaeus_rules.atlantis.tasks.modifiers import Kind
from timaeus_rules.atlantis.tasks.orders.absent_players import remember_ruling
from timaeus_rules.atlantis.tasks.secrecy import named_task, record_difficulty
from timaeus_rules.atlantis.tasks.task import (
    ASSASSINATION,
    FREE_FORM,
    Action,
    Agent,
    Ending,
    Figure,
    Result,
    Ruling,
    Task,
)
from timaeus_rules.atlantis.tasks.verdicts import AUTOMATIC, HARDEST, split_difficulty
from timaeus_rules.atlantis.world import news
from timaeus_rules.atlantis.world.notices import notify
from timaeus_rules.core.rooms import OPEN
from timaeus_rules.parsing.names import find
from timaeus_rules.parsing.text import check_range, read_line
from timaeus_rules.refusal import Refusal, Stale

REASON_LIMIT = 300

Decision = Literal[Ending.GRANTED, Ending.DENIED, Ending.REFUSED]


def _to_look_at(turn: AtlantisTurn, typed: str, revision: int | None) -> Task:
    """Return the task, if the actor may judge it and it is still the revision that they saw."""
    state, task = turn.state, named_task(turn, typed)
    if revision not in (None, task.revision):
        raise Stale(f"#{task.number} has changed since you looked at it. /gm queue shows it as it is now.")
    check_may_judge(state, task, turn.actor)
    return task


def _to_judge(turn: AtlantisTurn, typed: str, revision: int | None = None) -> Task:
    """Return the task, and note that the GM has had a hand in it."""
    state, task = turn.state, _to_look_at(turn, typed, revision)
    if task.action and isinstance(task.doer, int) and (task.doer, task.action.kind) not in state.year.reviewed:
        state.year.reviewed.append((task.doer, task.action.kind))
    return task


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
    minor: bool | None = None
    """Whether a free-form action is minor, and so routine. None leaves that as it was."""

    chore = Chore.RULINGS

    def run(self, turn: AtlantisTurn) -> None:
        task = _to_judge(turn, self.task, self.revision)
        if follows(task):
            raise Refusal(f"#{task.number} takes the difficulty of the action that it concerns. Rule on that.")
        check_range(self.difficulty, "A difficulty", AUTOMATIC, HARDEST)
        if self.minor and not (task.kind == FREE_FORM and isinstance(task.doer, int)):
            raise Refusal("Only a character's action of kind other can be ruled minor. Leave that out.")
        if self.minor and task.room.is_secret:
            raise Refusal(f"#{task.number} is a secret, and a routine is on a sheet for all to see. Leave minor out.")
        minor = bool(task.ruling and task.ruling.minor) if self.minor is None else self.minor
        _adjust(turn, task, self.add, self.strike)
        for side in turn.state.sides(task):
            side.ruling = Ruling(difficulty=self.difficulty, secret=self.secret, minor=minor)
            record_difficulty(turn, side, self.difficulty)
        remember_ruling(turn.state, task)


@dataclass(frozen=True)
class Amend(AtlantisCommand):
    """Change a task's skill or modifiers without ruling on it. The modifiers that are left have the GM's nod."""

    task: str
    add: str | None = None
    strike: str | None = None
    skill: str | None = None
    revision: int | None = None

    chore = Chore.RULINGS

    def run(self, turn: AtlantisTurn) -> None:
        task = _to_judge(turn, self.task, self.revision)
        if not (self.add or self.strike or self.skill):
            raise Refusal("Say what to change: modifiers to add, modifiers to strike, or another skill.")
        if self.skill and isinstance(task.doer, Agent):
            routine = find(self.skill, {"routine": True, "not routine": False}, "A statist has no skill")
            task.doer = task.doer.but(full=routine)
        elif self.skill:
            doer = turn.state.doer(task)
            if isinstance(doer, Figure):
                raise Refusal(f"{doer.name} has no sheet to pick a skill from. Withdraw the roll and ask again.")
            task.skill = named_skill(doer, self.skill)
            task.claims = [c for c in task.claims if (c.kind, c.name) != (Kind.OTHER_SKILL, task.skill)]
        _adjust(turn, task, self.add, self.strike)
        remember_ruling(turn.state, task)


@dataclass(frozen=True)
class Nod(AtlantisCommand):
    """Let a task's modifiers stand as its player named them."""

    task: str
    revision: int | None = None

    chore = Chore.RULINGS

    def run(self, turn: AtlantisTurn) -> None:
        task = _to_look_at(turn, self.task, self.revision)
        task.nodded = True
        remember_ruling(turn.state, task)


def _adjust(turn: AtlantisTurn, task: Task, added: str | None, struck: str | None) -> None:
    strike(turn.state, task, struck or "")
    claim(turn, task, added or "")
    task.nodded = True


@dataclass(frozen=True)
class Decide(AtlantisCommand):
    """Declare success or failure, or refuse the task. A refused action can be declared afresh."""

    task: str
    decision: Decision
    reason: str | None = None

    chore = Chore.RULINGS

    def run(self, turn: AtlantisTurn) -> None:
        task = _to_judge(turn, self.task)
        reason = turn.sign(read_line(self.reason, "A reason", REASON_LIMIT)) if self.reason else ""
        attempt = turn.state.tasks.get(task.resists or 0)
        is_defence = attempt and attempt in assassinations(turn.state) and task in defences(turn.state, attempt)
        if task.by_order and self.decision is Ending.REFUSED and isinstance(doer := turn.state.doer(task), Character):
            doer.order = None
        rolling.end(turn, task, Result(ending=self.decision), reason)
        if attempt and self.decision is Ending.GRANTED:
            rolling.end(turn, attempt, Result(ending=Ending.DENIED), "It is resisted.")
        elif attempt and is_defence and self.decision is Ending.DENIED:
            attempt.unresisted = True


@dataclass(frozen=True)
class WaiveResistance(AtlantisCommand):
    task: str

    chore = Chore.RULINGS

    def run(self, turn: AtlantisTurn) -> None:
        task = _to_judge(turn, self.task)
        if not (task.action and task.action.kind == ASSASSINATION):
            raise Refusal(f"#{task.number} is not an assassination.")
        turn.warn(f"{task.action.aim} then gets no roll to resist, and dies if #{task.number} succeeds.")
        task.unresisted = True
        waived = news.ResistanceWaived(by=turn.actor.id, number=task.number)
        notify(turn, waived, room=OPEN if task.victim else task.room)


def _in_turning_point(turn: AtlantisTurn, typed: str) -> Task:
    task = _to_judge(turn, typed)
    if turn.state.year.phase is not Phase.TURNING_POINT or task.goal or task.against or task.resists:
        raise Refusal("That is for a plain, unopposed task in a turning point. Otherwise use /gm rule.")
    return task


@dataclass(frozen=True)
class Split(AtlantisCommand):
    """Make two tasks of one, each at nine tenths of its difficulty."""

    task: str
    difficulty: int
    second: str
    character: str | None = None
    skill: str | None = None

    chore = Chore.RULINGS

    def run(self, turn: AtlantisTurn) -> None:
        state, first = turn.state, _in_turning_point(turn, self.task)
        second = Task(
            number=0,
            seat=first.seat,
            doer=first.doer,
            what=turn.sign(read_line(self.second, "The second task", WHAT_LIMIT)),
            skill=first.skill,
            room=first.room,
            sealed=first.sealed,
        )
        if self.character:
            who = named_character(state, self.character)
            second.doer, second.seat = who.id, who.keeper if turn.seats[who.keeper].present else turn.actor.id
            if not first.room.admits(turn.seats[second.seat]):
                raise Refusal(f"#{first.number} is a secret from {who.name}'s player. Name someone who knows of it.")
        if isinstance(doer := state.doer(second), Character):
            second.skill = named_skill(doer, self.skill or first.skill or NO_SKILL)
        rolling.add(turn, second)
        difficulty = split_difficulty(check_range(self.difficulty, "A difficulty", AUTOMATIC, HARDEST))
        for half in (first, second):
            half.ruling = Ruling(difficulty=difficulty)
            record_difficulty(turn, half, difficulty)


@dataclass(frozen=True)
class AllowLocalShift(AtlantisCommand):
    task: str

    chore = Chore.RULINGS

    def run(self, turn: AtlantisTurn) -> None:
        task = _in_turning_point(turn, self.task)
        task.purpose = Action(kind=LOCAL_SHIFT.key, aim="a bodily feat that touches only individuals")
        task.ruling, task.nodded = None, True
