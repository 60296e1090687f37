"""Taking a task's dice, rolling them, and ending it."""

from collections.abc import Iterable
from typing import NamedTuple

from timaeus_rules.atlantis.actions import SUPPORT, kind_of
from timaeus_rules.atlantis.actions.kind import routine_of
from timaeus_rules.atlantis.characters.people import Character, Plan
from timaeus_rules.atlantis.dice.funds import pay_for
from timaeus_rules.atlantis.events import TaskEnded, task_topic
from timaeus_rules.atlantis.state import AtlantisTurn, State
from timaeus_rules.atlantis.tasks import cards
from timaeus_rules.atlantis.tasks.cards import TaskCard
from timaeus_rules.atlantis.tasks.difficulty.rulings import assassinations, defences, keeps_total, ruling_on, undefended
from timaeus_rules.atlantis.tasks.modifiers import Kind
from timaeus_rules.atlantis.tasks.secrecy import record_difficulty
from timaeus_rules.atlantis.tasks.task import CharacterId, Claim, Deed, Ending, Result, Task
from timaeus_rules.atlantis.tasks.verdicts import AUTOMATIC, Side, Standing, Verdict, judge, oppose
from timaeus_rules.atlantis.world.news import DoneUnseen
from timaeus_rules.atlantis.world.notices import notify
from timaeus_rules.core.game import Luck
from timaeus_rules.core.rooms import OPEN, Room
from timaeus_rules.parsing.dice import Face, total
from timaeus_rules.parsing.text import listing
from timaeus_rules.writing.signed import joined

_ALWAYS_TOO_LOW = -1


class Throw(NamedTuple):
    """A task as it was when it ended, with whatever was rolled for it."""

    task: Task
    card: TaskCard
    score: Side
    faces: tuple[Face, ...] = ()
    plans: tuple[Plan, ...] = ()


def add(turn: AtlantisTurn, task: Task) -> None:
    """Give a new task its number, and put it among the open ones."""
    task.number = turn.context.next_number()
    turn.state.tasks[task.number] = task


def roll_ready(turn: AtlantisTurn) -> None:
    """Roll every task that waits for nothing more."""
    state = turn.state
    lapse_impossible(turn)
    due = (task for task in state.tasks.values() if task.resists is None and state.is_due(task))
    for task in sorted(due, key=lambda task: _order(state, task)):
        if task.number in state.tasks:
            _try(turn, task)
            lapse_impossible(turn)


def keep_dice(turn: AtlantisTurn, tasks: Iterable[Task]) -> None:
    """Stop waiting for the players of these tasks to keep or change their dice. What they chose stands."""
    for task in tasks:
        task.skill_was = None
    roll_ready(turn)


def _order(state: State, task: Task) -> tuple[bool, int, int, bool]:
    """Return a sort key: actions by rising difficulty, support just before what it serves, and a roused city last."""
    if task.action and task.action.kind == SUPPORT.key:
        return (*min(_order(state, other) for other in SUPPORT.supported(state, task.action))[:3], False)
    ruling = ruling_on(state, task) if task.action else None
    return task.is_roused, ruling.difficulty if ruling else 0, task.number, True


def obstacle(state: State, task: Task) -> str | None:
    """Say why a task can no longer be done, or return None if it still can."""
    doer = state.doer(task)
    if (isinstance(doer, Character) and doer.fate) or (task.statist is not None and not state.stands(task.statist)):
        return f"{doer.name} is gone."
    if task.resists is not None and task.resists not in state.tasks:
        return "There is nothing left to resist."
    return kind_of(task.goal).obstacle(state, task, task.goal) if task.goal else None


def lapse(turn: AtlantisTurn, task: Task, reason: str = "Its dice were not ready in time.") -> None:
    end(turn, task, Result(ending=Ending.LAPSED), reason)


def withdraw(turn: AtlantisTurn, task: Task, reason: str = "") -> None:
    end(turn, task, Result(ending=Ending.WITHDRAWN), reason)


def lapse_impossible(turn: AtlantisTurn) -> None:
    """End the tasks that the world has overtaken."""
    while found := next(
        ((task, why) for task in turn.state.tasks.values() if (why := obstacle(turn.state, task))), None
    ):
        lapse(turn, *found)


def _try(turn: AtlantisTurn, task: Task) -> None:
    """Roll a task with its opponent and its resisters, unless one of them still waits for something."""
    state, ruling = turn.state, ruling_on(turn.state, task)
    if ruling is None or task in undefended(state) or any(each.needs_nod for each in (task, *state.resisters(task))):
        return
    if state.resisters(task):
        _drop_short_resisters(turn, task)
    sides, resisters = state.sides(task), [each for each in state.resisters(task) if each.has_dice]
    rolled = [*sides, *resisters]
    if ruling.difficulty == AUTOMATIC and len(sides) == 1 and not resisters and not keeps_total(task):
        record_difficulty(turn, task, AUTOMATIC)
        end(turn, task, Result(ending=Ending.AUTOMATIC, verdict=Verdict.SUCCESS))
    elif all(each.has_dice and each.skill_was is None for each in rolled) and _can_pay(turn, rolled):
        throws = [_throw(turn, side, ruling.difficulty) for side in sorted(sides, key=lambda side: side.number)]
        for throw in throws:
            result = _judge(state, throw, ruling.difficulty)
            for other in (each for each in throws if each is not throw):
                result = result.but(
                    standing=oppose(throw.score, other.score, ruling.difficulty), opponent=other.card.who
                )
            _record(turn, throw, _resist(turn, throw, result, resisters, ruling.difficulty))


def _drop_short_resisters(turn: AtlantisTurn, action: Task) -> None:
    """Lapse each resister whose dice are not there, so that they hold nothing up, unless their life is at stake."""
    state, pools = turn.state, dict(turn.state.pools)
    pay_for(state, turn.seats, action, pools)
    spared = defences(state, action) if action in assassinations(state) and not action.unresisted else []
    for task in state.resisters(action):
        if pay_for(state, turn.seats, task, pools) and task not in spared:
            lapse(turn, task)


def _can_pay(turn: AtlantisTurn, tasks: list[Task]) -> bool:
    """Say whether everyone's dice are there, without taking any. A task that falls short is marked as held."""
    pools = dict(turn.state.pools)
    for task in sorted(tasks, key=lambda each: (each.resists is not None, each.number)):
        if pay_for(turn.state, turn.seats, task, pools):
            task.held = True
            return False
    return True


def _throw(turn: AtlantisTurn, task: Task, difficulty: int) -> Throw:
    state, card = turn.state, cards.card(turn.state, task, turn.seats)
    turn.may_warn = False  # Even with no dice, a warning of the result would tell of a secret difficulty.
    record_difficulty(turn, task, difficulty)
    pay_for(state, turn.seats, task, state.pools)
    faces = tuple(die.roll(turn.context.roller) for die in task.dice)
    plans = cards.plans_for(state, task)
    if isinstance(doer := state.doer(task), Character):
        doer.plans = [plan for plan in doer.plans if not any(plan is used for used in plans)]
    planned = sum(plan.value for plan in plans)
    score = Side(total(faces) + planned, card.reckoning.effective, planned if state.settings.no_banking else 0)
    if luck := turn.context.luck:
        succeeds = luck is Luck.GOOD and task.resists is None
        score = Side(max(difficulty, score.skill) if succeeds else _ALWAYS_TOO_LOW, score.skill)
    return Throw(task, card, score, faces, plans)


def _judge(state: State, throw: Throw, difficulty: int) -> Result:
    if goal := throw.task.goal:
        difficulty = kind_of(goal).judged_at(state, throw.task, throw.score, difficulty)
    verdict = judge(throw.score.total, difficulty, throw.score.skill, throw.score.plans)
    return Result(ending=Ending.ROLLED, verdict=verdict, total=throw.score.total, skill=throw.score.skill)


def _resist(turn: AtlantisTurn, action: Throw, result: Result, resisters: list[Task], difficulty: int) -> Result:
    """Roll the resisters of a successful action, and return its result. A higher successful total beats it."""
    for task in resisters if result.succeeded else ():
        throw = _throw(turn, task, difficulty)
        own = _judge(turn.state, throw, difficulty)
        won = own.succeeded and throw.score.total > action.score.total
        opponent = action.task.name_in(task.room, action.card.who)
        _record(turn, throw, own.but(standing=Standing.WON if won else Standing.LOST, opponent=opponent))
        if won:
            return result.but(standing=Standing.LOST, opponent=task.name_in(action.task.room, throw.card.who))
    return result


def end(turn: AtlantisTurn, task: Task, result: Result, reason: str = "") -> None:
    """End a task with no roll and no dice spent. Whatever opposed it goes on alone."""
    card = cards.card(turn.state, task, turn.seats)
    for other in turn.state.sides(task)[1:]:
        other.against = None
        # In a contest 0 meant only that there was no difficulty, and alone it would be a free success.
        if other.ruling and other.ruling.difficulty == AUTOMATIC and result.ending is not Ending.LAPSED:
            other.ruling = None
    _record(turn, Throw(task, card, Side(card.reckoning.effective, card.reckoning.effective)), result, reason)


def give_support(
    state: State, supporter: Character, skill: str, actions: list[Task], score: Side | None, room: Room = OPEN
) -> str:
    """Judge one total against each action's own difficulty. With no score, the support is granted."""
    helped = []
    for task in actions:
        ruling = ruling_on(state, task)
        if score is None or (ruling and judge(score.total, ruling.difficulty, score.skill, score.plans).succeeds):
            task.claims = [claim for claim in task.claims if claim.helper != supporter.id]
            task.claims.append(
                Claim(kind=Kind.HELPER, name=skill, helper=supporter.id, unseen=not room.covers(task.room))
            )
            helped.append(state.doer(task).name)
    return f"It gives {listing(helped)} +{supporter.level(skill) // 10}." if helped else ""


def kinds_of(actions: list[Task]) -> tuple[tuple[CharacterId, str], ...]:
    """Return whose each action is, and of what kind."""
    return tuple((each.doer, each.action.kind) for each in actions if each.action and isinstance(each.doer, int))


def _apply(turn: AtlantisTurn, throw: Throw, result: Result) -> str:
    """Carry out what a task's result means for its goal, and say what changed."""
    state, task, goal = turn.state, throw.task, throw.task.goal
    if goal is None:
        return ""
    kind, doer, rolled = kind_of(goal), state.doer(task), result.ending is Ending.ROLLED
    if kind is SUPPORT and isinstance(doer, Character):
        served = SUPPORT.supported(state, goal)
        stands = result.succeeded or (rolled and result.standing is None)
        effect = (
            give_support(state, doer, task.skill, served, throw.score if rolled else None, task.room) if stands else ""
        )
    elif result.succeeded:
        served, effect = [], kind.succeed(turn, task, goal, throw.score)
        if task.room.is_secret and kind.conspicuous and task.victim is None:  # A character's death has its own post.
            notify(turn, DoneUnseen(effect=effect), historic=True)
    else:
        return kind.fail(turn, task, goal, throw.score) if rolled else ""
    if task.is_routine and result.succeeded and isinstance(doer, Character):
        routine = routine_of(state, task, goal, throw.score, task.ruling)
        others = [each for each in doer.routines if not each.is_for(task)]
        supports = tuple(each.doer for each in served)
        doer.routines = [*others, routine.but(supports=supports, supported_kinds=kinds_of(served))]
        effect = joined(effect, " " * bool(effect), "The total is kept as a routine.")
        if task.by_order:
            doer.order = None
            effect = joined(effect, " That takes the place of the standing order.")
    return effect


def _record(turn: AtlantisTurn, throw: Throw, result: Result, reason: str = "") -> None:
    """Apply a task's result, take the task off the open ones, and tell its room."""
    state, task = turn.state, throw.task
    result = result.but(effect=_apply(turn, throw, result))
    del state.tasks[task.number]
    for character in state.characters.values():
        character.plans = [plan for plan in character.plans if plan.task != task.number]
    if result.ending.was_tried:
        _note_practice(state, task)
    if result.ending is not Ending.WITHDRAWN:
        doer = task.doer if isinstance(task.doer, int) else None
        state.year.deeds.append(
            deed(throw.card, result).but(character=doer, goal=task.goal, room=task.room, sealed=task.sealed)
        )
    turn.tell(
        TaskEnded(
            topic=task_topic(task.number),
            author=task.seat,
            card=throw.card.but(shortfall=None, waits=()),
            result=result,
            faces=throw.faces,
            plans=tuple(plan.seen_from(task.room) for plan in throw.plans),
            reason=reason,
        ).within(task.room)
    )


def _note_practice(state: State, task: Task) -> None:
    """Note the skills that a task has used, since an unschooled character can learn only those."""
    served = SUPPORT.supported(state, task.goal) if task.goal else []
    uses = [(task.doer, each.skill) for each in (task, *served)]
    uses += [(claim.helper, name) for claim in task.claims if claim.helper for name in (claim.name, task.skill)]
    for character, skill in uses:
        if isinstance(character, int) and skill not in state.year.practised.setdefault(character, []):
            state.year.practised[character].append(skill)


def deed(card: TaskCard, result: Result) -> Deed:
    return Deed(
        number=card.number, character=None, who=card.who, what=card.what, is_action=card.is_action, result=result
    )
