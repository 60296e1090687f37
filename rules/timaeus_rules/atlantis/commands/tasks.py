"""Asking for rolls, declaring actions, and putting in dice."""

from dataclasses import dataclass

from timaeus_rules.atlantis import rolling
from timaeus_rules.atlantis.actions import KINDS
from timaeus_rules.atlantis.claims import HIGHEST_AMOUNT, claim
from timaeus_rules.atlantis.funds import pay
from timaeus_rules.atlantis.lookup import named_pools, named_skill, numbered_task, own_character, require_started
from timaeus_rules.atlantis.modifiers import Kind
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn, Phase, State
from timaeus_rules.atlantis.tasks import Declared, Ending, Figure, Offer, Result, Task
from timaeus_rules.dice import MOST_DICE, read_dice
from timaeus_rules.names import find
from timaeus_rules.refusal import Refusal
from timaeus_rules.seats import SeatId
from timaeus_rules.text import check_range, read_line, read_passage

WHAT_LIMIT = 1000
MOST_OPEN_TASKS = 10
"""For each player."""


@dataclass(frozen=True)
class Attempt:
    """What someone tries, and what they bring to it."""

    what: str
    dice: str | None = None
    pools: str | None = None
    modifiers: str | None = None
    scene: str | None = None

    def fill(self, turn: AtlantisTurn, task: Task) -> None:
        task.what = read_line(self.what, "What is tried", WHAT_LIMIT)
        if self.scene and self.scene.strip():
            task.scene = read_passage(self.scene, "A scene")
        claim(turn, task, self.modifiers or "")
        if self.dice:
            _put_in(turn, task, self.dice, self.pools)
        elif self.pools:
            raise Refusal("You named pools but no dice. Add dice, such as 3d10, or leave both for later.")


@dataclass(frozen=True)
class RequestTask(AtlantisCommand):
    attempt: Attempt
    skill: str
    against: str | None = None

    def run(self, turn: AtlantisTurn) -> None:
        _require_free_rolls(turn.state)
        character = own_character(turn.state, turn.actor.id)
        task = Task(number=0, seat=turn.actor.id, doer=character.id, what="")
        task.skill = named_skill(character, self.skill)
        _request(turn, task, self.attempt, self.against)


@dataclass(frozen=True)
class RequestGmTask(AtlantisCommand):
    """A roll for someone without a sheet, at a skill that the GM names."""

    attempt: Attempt
    who: str
    skill: int
    against: str | None = None

    gm_only = True

    def run(self, turn: AtlantisTurn) -> None:
        _require_free_rolls(turn.state)
        skill = check_range(self.skill, "A skill", 0, HIGHEST_AMOUNT)
        figure = Figure(name=read_line(self.who, "The name of whoever rolls"), skill=skill)
        _request(turn, Task(number=0, seat=turn.actor.id, doer=figure, what=""), self.attempt, self.against)


def _require_free_rolls(state: State) -> None:
    require_started(state.year.phase)
    if state.year.phase is Phase.ACTIONS:
        raise Refusal("This is the actions phase, where each character has one roll. Use /action declare.")
    if state.year.phase is Phase.AFTERMATH:
        raise Refusal("This is the aftermath, and the year's rolls are over. Ask again when the next opens.")


def _request(turn: AtlantisTurn, task: Task, attempt: Attempt, against: str | None) -> None:
    state = turn.state
    if sum(each.seat == task.seat for each in state.tasks.values()) >= MOST_OPEN_TASKS:
        raise Refusal(f"You have {MOST_OPEN_TASKS} tasks open, which is the most. Drop one with /withdraw.")
    other = _opposable(turn, against) if against else None
    attempt.fill(turn, task)
    task.number = turn.context.next_number()
    state.tasks[task.number] = task
    if other:
        # What was ruled for a lone task may not suit a contest, least of all "automatic".
        task.against, other.against, other.ruling = other.number, task.number, None
        other.revision += 1


def _opposable(turn: AtlantisTurn, typed: str) -> Task:
    other = numbered_task(turn.state, typed)
    if other.action:
        raise Refusal(f"#{other.number} is an action, and only tasks can be opposed. Declare one of your own.")
    if other.against is not None:
        raise Refusal(f"#{other.number} is already opposed by #{other.against}. Add dice to it with /dice set.")
    if other.seat == turn.actor.id and not turn.actor.gm:
        raise Refusal(f"#{other.number} is your own task. Name someone else's.")
    return other


@dataclass(frozen=True)
class DeclareAction(AtlantisCommand):
    """A character's one action. Declaring again changes it, under the same number."""

    kind: str
    attempt: Attempt
    skill: str
    target: str | None = None

    def run(self, turn: AtlantisTurn) -> None:
        state = turn.state
        require_started(state.year.phase)
        if state.year.actions_rolled:
            raise Refusal("This year's actions have been rolled. Declare again when the next year opens.")
        character = own_character(state, turn.actor.id)
        if state.year.has_acted(character.id):
            raise Refusal(f"{character.name} has had this year's action. Declare again next year.")
        task = Task(
            number=0,
            seat=turn.actor.id,
            doer=character.id,
            what="",
            skill=named_skill(character, self.skill),
            action=find(self.kind, KINDS, "There is no kind of action").declare(state, self.target),
        )
        self.attempt.fill(turn, task)
        task.declared = Declared(skill=task.skill, claims=tuple(task.claims))
        if old := state.action_of(character.id):
            _carry_over(old, task, keep_modifiers=self.attempt.modifiers is None)
        else:
            task.number = turn.context.next_number()
        state.tasks[task.number] = task


def _carry_over(old: Task, new: Task, *, keep_modifiers: bool) -> None:
    """What is not given again stays. The GM's ruling and amendments stay if nothing that they judged changed."""
    new.number, new.scene, new.offers = old.number, new.scene or old.scene, new.offers or old.offers
    new.overruled, new.revision = old.overruled, old.revision + 1
    if keep_modifiers and old.declared:
        new.claims = [each for each in old.declared.claims if (each.kind, each.name) != (Kind.OTHER_SKILL, new.skill)]
        new.declared = Declared(skill=new.skill, claims=tuple(new.claims))
    if (new.what, new.action, new.declared) == (old.what, old.action, old.declared):
        new.skill, new.claims, new.ruling, new.revision = old.skill, old.claims, old.ruling, old.revision


@dataclass(frozen=True)
class WriteScene(AtlantisCommand):
    task: str
    scene: str

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        task = numbered_task(turn.state, self.task)
        if task.seat != turn.actor.id:
            raise Refusal(f"#{task.number} is {turn.seats[task.seat].name}'s, and so is its scene.")
        task.scene = read_passage(self.scene, "A scene")


@dataclass(frozen=True)
class SetDice(AtlantisCommand):
    """Choose or change one's own dice in a task: one's own, or one in which one's character takes part."""

    task: str
    dice: str
    pools: str | None = None

    def run(self, turn: AtlantisTurn) -> None:
        task = numbered_task(turn.state, self.task)
        if task.seat != turn.actor.id:
            if task.action:
                raise Refusal(
                    f"#{task.number} is {turn.state.doer(task).name}'s own action. "
                    "To help with dice, award some, or open your year dice to them with /pyramid share."
                )
            if not turn.actor.gm:
                own_character(turn.state, turn.actor.id)
        _put_in(turn, task, self.dice, self.pools)


def _put_in(turn: AtlantisTurn, task: Task, dice: str, pools: str | None) -> None:
    """Nothing is reserved, but dice that could not be taken even now are refused."""
    seat = turn.actor.id
    earlier = next((offer.pools for offer in task.offers if offer.seat == seat and not pools), None)
    offer = Offer(seat=seat, dice=read_dice(dice), pools=earlier or named_pools(turn.state, seat, turn.seats, pools))
    pay(turn.state, turn.seats, offer, dict(turn.state.pools))
    task.put_in(offer)
    if sum(len(each.dice) for each in task.offers) > MOST_DICE:
        raise Refusal(f"A roll can have at most {MOST_DICE} dice from everyone together. Put in fewer.")


@dataclass(frozen=True)
class RemoveDice(AtlantisCommand):
    """Take dice out of a task: one's own, or anyone's for the task's player and the GM."""

    task: str
    seat: SeatId | None = None

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        task = numbered_task(turn.state, self.task)
        seat = turn.actor.id if self.seat is None else self.seat
        if turn.actor.id not in (seat, task.seat) and not turn.actor.gm:
            raise Refusal("Only the task's player or the GM can take out someone else's dice. Ask them.")
        if all(offer.seat != seat for offer in task.offers):
            raise Refusal(f"{turn.seats[seat].name} has no dice in #{task.number}. Its card shows who has.")
        task.take_out(seat)


@dataclass(frozen=True)
class Withdraw(AtlantisCommand):
    task: str

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        task = numbered_task(turn.state, self.task)
        if task.seat != turn.actor.id:
            raise Refusal(f"#{task.number} is {turn.seats[task.seat].name}'s to withdraw. The GM can use /gm decide.")
        rolling.end(turn, task, Result(ending=Ending.WITHDRAWN))
