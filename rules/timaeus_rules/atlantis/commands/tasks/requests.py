"""Asking for rolls, and putting in dice."""

from dataclasses import dataclass
from typing import NamedTuple

from timaeus_rules.atlantis.characters.people import Character
from timaeus_rules.atlantis.dice.funds import check_all_serve, pay, robbed_by
from timaeus_rules.atlantis.events import task_topic
from timaeus_rules.atlantis.lookup import named_pools, named_skill, numbered_task, own_character, require_started
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn, Chore, Phase, State
from timaeus_rules.atlantis.tasks import rolling, secrecy
from timaeus_rules.atlantis.tasks.claims import HIGHEST_AMOUNT, claim
from timaeus_rules.atlantis.tasks.difficulty.rulings import open_difficulty, ruling_on
from timaeus_rules.atlantis.tasks.effective_skill import reckoning
from timaeus_rules.atlantis.tasks.orders.instructions import HIGHEST_CAP
from timaeus_rules.atlantis.tasks.secrecy import named_task
from timaeus_rules.atlantis.tasks.task import Agent, Figure, Offer, Task
from timaeus_rules.atlantis.tasks.verdicts import HARDEST
from timaeus_rules.atlantis.world import news
from timaeus_rules.atlantis.world.notices import notify
from timaeus_rules.core.events import TextDeleted
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.dice import MOST_DICE, read_dice
from timaeus_rules.parsing.lists import read_names
from timaeus_rules.parsing.names import find
from timaeus_rules.parsing.text import check_range, listing, quote, read_line, read_passage
from timaeus_rules.refusal import Refusal, Stale
from timaeus_rules.writing.signed import loses_most

WHAT_LIMIT = 1000
MOST_OPEN_TASKS = 10
"""How many open tasks stop a player from asking for more. They can still act, resist and take a roll on offer."""


class Later(NamedTuple):
    """Permission to add up to `more` of the dice that arrive later, if they help at the guessed difficulty."""

    more: int
    guess: int | None = None


@dataclass(frozen=True)
class Attempt:
    """What someone tries, and what they bring to it."""

    what: str
    dice: str | None = None
    pools: str | None = None
    modifiers: str | None = None
    scene: str | None = None
    plans: str | None = None
    later: Later | None = None
    guess: int | None = None

    def fill(self, turn: AtlantisTurn, task: Task) -> None:
        """Fill in a task from the attempt. A task that has words already, as a roll on offer has, keeps them."""
        if not task.what:
            task.what = turn.sign(read_line(self.what, "What is tried", WHAT_LIMIT))
        if self.scene and self.scene.strip():
            task.scene = turn.sign(read_passage(self.scene, "A scene"))
        if self.guess is not None:
            task.guess = check_range(self.guess, "Your guess", 0, HARDEST)
        claim(turn, task, self.modifiers or "")
        if self.plans:
            use_plans(turn.state, task, self.plans)
        if self.dice or self.later:
            _put_in(turn, task, self.dice or "none", self.pools, self.later)
        elif self.pools:
            raise Refusal("You named pools but no dice. Add dice, such as 3d10, or leave both for later.")


def use_plans(state: State, task: Task, typed: str) -> None:
    doer = state.doer(task)
    if not isinstance(doer, Character):
        raise Refusal("Only characters have plans. Leave them out.")
    held = {plan.name: plan.name for plan in doer.plans if not plan.forced}
    names = read_names(typed, held)
    task.plans = list(dict.fromkeys(find(name, held, f"{doer.name} has no plan") for name in names))


def played_character(turn: AtlantisTurn, typed: str | None) -> Character:
    character = own_character(turn.state, turn.actor.id, typed)
    if character.seat is None:
        raise Refusal(f"{character.name} has no player, and can only be schooled, healed or kept from aging.")
    return character


@dataclass(frozen=True)
class RequestTask(AtlantisCommand):
    """Ask for a roll. If it is `against` an action, it is the free roll that resists that action."""

    attempt: Attempt
    skill: str
    against: str | None = None
    character: str | None = None
    sealed: bool = False

    def run(self, turn: AtlantisTurn) -> None:
        require_started(turn.state.year.phase)
        character = played_character(turn, self.character)
        task = Task(number=0, seat=turn.actor.id, doer=character.id, what="", skill=named_skill(character, self.skill))
        request(turn, task, self.attempt, self.against, sealed=self.sealed)
        if self.sealed:
            secrecy.announce_seal(turn, task)


@dataclass(frozen=True)
class RequestGmTask(AtlantisCommand):
    """Ask for a roll for someone without a sheet, at a skill that the GM names."""

    attempt: Attempt
    who: str
    skill: int
    against: str | None = None

    chore = Chore.STATISTS

    def run(self, turn: AtlantisTurn) -> None:
        skill = check_range(self.skill, "A skill", 0, HIGHEST_AMOUNT)
        figure = Figure(name=read_line(self.who, "The name of whoever rolls"), skill=skill)
        request(turn, Task(number=0, seat=turn.actor.id, doer=figure, what=""), self.attempt, self.against)


def _require_free_rolls(state: State) -> None:
    require_started(state.year.phase)
    if state.year.phase is Phase.ACTIONS:
        raise Refusal("This is the actions phase, where each character has one roll. Use /action declare.")
    if state.year.phase is Phase.AFTERMATH:
        raise Refusal("This is the aftermath, and the year's rolls are over. Ask again when the next opens.")


def open_task(turn: AtlantisTurn, task: Task, attempt: Attempt) -> None:
    """Fill in a task that has been given its room, and add it to the open ones."""
    secrecy.check_can_be_secret(task)
    secrecy.act_in(turn, task.room)
    attempt.fill(turn, task)
    rolling.add(turn, task)


def _opposed(turn: AtlantisTurn, typed: str) -> Task:
    """Return the task that the actor would oppose: one that they know of, or an attempt on their character's life."""
    state, actor = turn.state, turn.actor
    own = [each.id for each in state.characters.values() if each.keeper == actor.id]
    tasks = {number: task for number, task in state.tasks.items() if task.room.admits(actor) or task.victim in own}
    return numbered_task(state.model_copy(update={"tasks": tasks}), typed)


def _resist(turn: AtlantisTurn, task: Task, attempt: Attempt, action: Task) -> None:
    state = turn.state
    if any(each.doer == task.doer for each in state.known_by(turn.actor).resisters(action)):
        raise Refusal(f"You resist #{action.number} already. Change your dice with /dice set.")
    if action.room.admits(turn.actor):
        secrecy.join(task, action)
    task.resists = action.number
    open_task(turn, task, attempt)
    if action.room.covers(task.room):  # To call an unseen assassin back to the table would show who they are.
        resisted = news.Resisted(who=state.doer(task).name, whom=state.doer(action).name, number=action.number)
        notify(turn, resisted, calls=(action.seat,), needs_answer=True, room=task.room)


def request(
    turn: AtlantisTurn, task: Task, attempt: Attempt, against: str | None = None, *, sealed: bool = False
) -> None:
    """Open a task that is not an action: a free roll, one side of a contest, or the resistance to an action."""
    other = _opposed(turn, against) if against else None
    secrecy.place(turn, task, sealed=sealed)
    if other and other.doer == task.doer:
        raise Refusal(f"#{other.number} is your own task. Name someone else's.")
    if other and other.action:
        _resist(turn, task, attempt, other)
        return
    _require_free_rolls(turn.state)
    if sum(each.seat == task.seat for each in turn.state.tasks.values()) >= MOST_OPEN_TASKS:
        raise Refusal(f"You have {MOST_OPEN_TASKS} tasks open, which is the most. Drop one with /withdraw.")
    if other and (other.against or other.resists or other.purpose or task.purpose):
        raise Refusal(f"#{other.number} is opposed already, or is not a plain task. Add dice with /dice set.")
    if other:
        secrecy.join(task, other, mutual=True)
    open_task(turn, task, attempt)
    if other:
        # What was ruled for a lone task may not suit a contest, least of all "automatic".
        task.against, other.against, other.ruling = other.number, task.number, None
        other.revision += 1


@dataclass(frozen=True)
class WriteScene(AtlantisCommand):
    task: str
    scene: str

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        task = named_task(turn, self.task)
        if task.seat != turn.actor.id:
            raise Refusal(f"#{task.number} is {turn.seats[task.seat].name}'s, and so is its scene.")
        scene = turn.sign(read_passage(self.scene, "A scene"), task.scene) if self.scene.strip() else ""
        part_with_scene(turn, task, scene)
        task.scene = scene


def part_with_scene(turn: AtlantisTurn, task: Task, new: str) -> None:
    """Warn if a task's scene is about to be lost. One that is emptied is deleted from the history too."""
    if loses_most(task.scene, new):
        deed = "replaces" if new else "deletes"
        turn.warn(f"This {deed} the scene of #{task.number}: {quote(task.scene)}")
    if task.scene and not new:
        turn.tell(TextDeleted(key=task_topic(task.number)).within(task.room))


@dataclass(frozen=True)
class SetDice(AtlantisCommand):
    """Choose or change one's own dice in a task: one's own, or one in which one's character takes part."""

    task: str
    dice: str
    pools: str | None = None
    later: Later | None = None

    def run(self, turn: AtlantisTurn) -> None:
        task = named_task(turn, self.task)
        if task.seat != turn.actor.id and not isinstance(task.doer, Agent):
            if task.action:
                raise Refusal(
                    f"#{task.number} is {turn.state.doer(task).name}'s own action. "
                    "Help with the support action, or open your year dice to them with /pyramid share."
                )
            if not turn.actor.gm:
                own_character(turn.state, turn.actor.id)
        _put_in(turn, task, self.dice, self.pools, self.later)


def _put_in(turn: AtlantisTurn, task: Task, dice: str, pools: str | None, later: Later | None) -> None:
    """Put the actor's dice in a task. Nothing is reserved, but dice that could not be taken even now are refused."""
    seat = turn.actor.id
    earlier = next((offer.pools for offer in task.offers if offer.seat == seat and not pools), None)
    offer = Offer(seat=seat, dice=read_dice(dice), pools=earlier or named_pools(turn.state, seat, turn.seats, pools))
    if later and later.guess is not None and seat == task.seat:
        task.guess = check_range(later.guess, "Your guess", 0, HARDEST)
    offer = offer.but(guess=(task.guess or 0) * (seat == task.seat))
    if later and later.more:
        offer = offer.but(
            more=check_range(later.more, "The number of later dice", 1, HIGHEST_CAP), guess=_guess(turn, task, later)
        )
    if offer.dice or offer.more:
        check_all_serve(turn.state, offer.pools, task, seat)
    pay(turn.state, turn.seats, task, offer, dict(turn.state.pools))
    task.put_in(_sparing_others(turn, task, offer))
    task.by_order &= seat != task.seat
    if len(task.dice) > MOST_DICE:
        raise Refusal(f"A roll can have at most {MOST_DICE} dice from everyone together. Put in fewer.")


def _sparing_others(turn: AtlantisTurn, task: Task, offer: Offer) -> Offer:
    """Return the offer, reordered to draw last on pools that the player's other tasks need. Warn if that fails."""
    state = turn.state
    comes_first = state.is_due(task) or not (task.goal or task.resists)
    robbed = robbed_by(state, turn.seats, task, offer) if comes_first else []
    if not robbed:
        return offer
    needed = {pool for other in robbed for each in other.offers if each.seat == offer.seat for pool in each.pools}
    reordered = offer.but(pools=tuple(sorted(offer.pools, key=needed.__contains__)))
    if not robbed_by(state, turn.seats, task, reordered):
        return reordered
    names = listing(f"{'action' if each.action else 'task'} #{each.number}" for each in robbed)
    turn.warn(f"Some of these dice are in {names} too. Whichever is rolled first uses them up.")
    return offer


def _guess(turn: AtlantisTurn, task: Task, later: Later) -> int:
    if task.seat != turn.actor.id or not (task.action or task.resists):
        raise Refusal("Only your own action, or your roll against one, waits for later dice. Leave them out.")
    if later.guess is None and open_difficulty(ruling_on(turn.state, task)) is None:
        raise Refusal("Later dice are added only if they help, so give your guess at the difficulty too.")
    return check_range(later.guess or 0, "Your guess", 0, HARDEST)


@dataclass(frozen=True)
class KeepDice(AtlantisCommand):
    """Stand by one's dice, although a ruling has changed the effective skill for which they were chosen."""

    task: str
    skill: int | None = None
    """The effective skill that the player was looking at, where that is known."""

    def run(self, turn: AtlantisTurn) -> None:
        task = named_task(turn, self.task)
        if task.seat != turn.actor.id:
            raise Refusal(f"The dice of #{task.number} are {turn.seats[task.seat].name}'s to keep or change.")
        if self.skill not in (None, now := reckoning(turn.state, task).effective):
            raise Stale(f"The effective skill of #{task.number} is {now} by now. Choose again from /me.")
        task.skill_was = None


@dataclass(frozen=True)
class RemoveDice(AtlantisCommand):
    """Take dice out of a task: one's own, or anyone's for the task's player and the GM."""

    task: str
    seat: SeatId | None = None

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        task = named_task(turn, self.task)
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
        task = named_task(turn, self.task)
        if task.seat != turn.actor.id:
            raise Refusal(f"#{task.number} is {turn.seats[task.seat].name}'s to withdraw. The GM can use /gm decide.")
        if task.scene:
            turn.warn(f"#{task.number} has a scene, which would leave the chronicle with it: {quote(task.scene)}")
        answers = [
            f"#{each.number}"
            for each in turn.state.known_by(turn.actor).tasks.values()
            if each.resists == task.number or (each.action and each.action.tasks == (task.number,))
        ]
        if answers:
            turn.warn(f"{listing(answers)} would lapse, with nothing left to support or resist.")
        rolling.withdraw(turn, task)
