"""Leaving instructions: a standing order, a saved defence, a growth plan."""

from dataclasses import dataclass
from typing import Literal

from timaeus_rules.atlantis.actions import KINDS, SCHOOL
from timaeus_rules.atlantis.characters import growth
from timaeus_rules.atlantis.characters.abilities import MOST_SKILLS, UNSUPPORTED, read_abilities
from timaeus_rules.atlantis.characters.people import Character
from timaeus_rules.atlantis.commands.tasks.requests import WHAT_LIMIT, played_character
from timaeus_rules.atlantis.dice.funds import check_all_serve
from timaeus_rules.atlantis.lookup import named_character, named_pools, named_skill, own_character
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn, Phase
from timaeus_rules.atlantis.tasks.claims import claim
from timaeus_rules.atlantis.tasks.difficulty.rulings import undefended
from timaeus_rules.atlantis.tasks.effective_skill import reckoning
from timaeus_rules.atlantis.tasks.orders import absent_players
from timaeus_rules.atlantis.tasks.orders.instructions import HIGHEST_CAP, LONGEST_ORDER, Allowance, Defence, Order
from timaeus_rules.atlantis.tasks.secrecy import named_task
from timaeus_rules.atlantis.tasks.task import Task
from timaeus_rules.atlantis.tasks.verdicts import HARDEST
from timaeus_rules.atlantis.world.news import OrderStopped
from timaeus_rules.parsing.names import find, known, misspelling_of
from timaeus_rules.parsing.text import check_range, counted, fold, listing, quote, read_line, shorten, tidy
from timaeus_rules.refusal import Refusal
from timaeus_rules.writing.signed import loses_most

_LONGEST_LIST = 200


@dataclass(frozen=True)
class Terms:
    """What the bot may spend on a player's roll. With no guess it aims at half the effective skill."""

    cap: int
    pools: str | None = None
    guess: int | None = None

    def allowance(self, turn: AtlantisTurn, task: Task) -> Allowance:
        pools = named_pools(turn.state, turn.actor.id, turn.seats, self.pools)
        check_all_serve(turn.state, pools, task, turn.actor.id)
        if not any(turn.state.pools[pool].size for pool in pools if pool in turn.state.motivations):
            turn.warn(
                "None of those pools has dice that last. Year dice are lost as each year closes, and a player who "
                "is silent is seldom given new ones, so this may never be rolled. A motivation's dice do last."
            )
        guess = min(reckoning(turn.state, task).effective // 2, HARDEST) if self.guess is None else self.guess
        return Allowance(
            cap=check_range(self.cap, "The most dice for one roll", 1, HIGHEST_CAP),
            pools=pools,
            guess=check_range(guess, "Your guess", 0, HARDEST),
        )


def _keep(turn: AtlantisTurn, character: Character, task: Task, terms: Terms, years: int) -> None:
    """Make a task the character's standing order. Its years count from the first in which it could be needed."""
    state, old = turn.state, character.order
    assert task.action is not None
    replaced = absent_players.recall(turn, character, defence=False) and state.year.phase is Phase.ACTIONS
    too_late = not replaced and state.year.phase not in (Phase.SETUP, Phase.VIGNETTE, Phase.REFLEXIVE)
    first = state.year.number + (too_late or bool(state.known_by(None).actions_of(character.id)))
    order = Order(
        action=task.action.but(routine=False),
        what=task.what,
        skill=task.skill,
        claims=tuple(each for each in task.claims if each.lasts),
        allowance=terms.allowance(turn, task),
        until=first + check_range(years, "The years that an order lasts", 1, LONGEST_ORDER) - 1,
        nodded=turn.actor.gm,
    )
    renewed = old and old.but(allowance=order.allowance, until=order.until, ruling=None, nodded=order.nodded) == order
    if old and (old.action != order.action or loses_most(old.what, order.what)):
        turn.warn(f"This replaces the standing order that {character.name} has: {quote(old.what)}")
    character.order = order.but(ruling=old.ruling, nodded=old.nodded) if old and renewed else order
    if replaced:
        absent_players.follow_order(turn, character)


def _check_repeatable(key: str) -> None:
    if not KINDS[key].repeatable:
        others = listing((key for key, kind in KINDS.items() if kind.repeatable), "or")
        raise Refusal(f"{key} cannot be a standing order. One can be {others}.")


@dataclass(frozen=True)
class SetOrder(AtlantisCommand):
    kind: str
    what: str
    skill: str
    terms: Terms
    years: int
    target: str | None = None
    modifiers: str | None = None
    character: str | None = None
    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        kind = find(self.kind, KINDS, "There is no kind of action")
        character = (
            own_character(turn.state, turn.actor.id, self.character)
            if kind is SCHOOL
            else played_character(turn, self.character)
        )
        _check_repeatable(kind.key)
        kind.check_takes(self.target)
        task = Task(
            number=0,
            seat=turn.actor.id,
            doer=character.id,
            what=turn.sign(read_line(self.what, "What is tried", WHAT_LIMIT)),
            skill="age" if kind is SCHOOL else named_skill(character, self.skill),
        )
        task.action = kind.declare(turn.state, task, tidy(self.target or ""))
        if obstacle := kind.obstacle(turn.state, task, task.action):
            raise Refusal(f"{obstacle} Choose another action.")
        claim(turn, task, self.modifiers or "")
        _keep(turn, character, task, self.terms, self.years)


@dataclass(frozen=True)
class RepeatAction(AtlantisCommand):
    """Make a standing order of an action that has been handed in."""

    task: str
    terms: Terms
    years: int
    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        task = named_task(turn, self.task)
        character = turn.state.doer(task)
        if not (task.action and isinstance(character, Character) and character.keeper == turn.actor.id):
            raise Refusal(f"#{task.number} is not an action of a character that you play.")
        if task.room.is_secret:
            raise Refusal(f"#{task.number} is a secret, and everyone can see a standing order. Hand it in each year.")
        _check_repeatable(task.kind)
        _keep(turn, character, task, self.terms, self.years)


@dataclass(frozen=True)
class SetDefence(AtlantisCommand):
    skill: str
    terms: Terms
    character: str | None = None
    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        character = played_character(turn, self.character)
        task = Task(number=0, seat=turn.actor.id, doer=character.id, what="", skill=named_skill(character, self.skill))
        character.defence = Defence(skill=task.skill, allowance=self.terms.allowance(turn, task))
        absent_players.recall(turn, character, defence=True)
        for attempt in undefended(turn.state):
            if attempt.victim == character.id:
                absent_players.defend(turn, attempt)


@dataclass(frozen=True)
class PlanGrowth(AtlantisCommand):
    """Set a growth plan. The goals are skills and affinities in one list, the most wanted first."""

    goals: str
    character: str | None = None
    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        character = own_character(turn.state, turn.actor.id, self.character)
        old, character.growth = character.growth, read_abilities(self.goals)
        if len(character.growth) > MOST_SKILLS:
            raise Refusal(f"A growth plan has at most {MOST_SKILLS} goals. Keep those that matter most.")
        inborn = {each.name: each for each in character.affinities}
        for goal in character.growth:
            check_range(goal.level, f"The goal for {goal.name}", character.level(goal.name) + 1, growth.HIGHEST_GOAL)
            supports = growth.supports_for(character, goal.name)
            for name in (goal.name, *supports):
                if meant := misspelling_of(name, character.abilities):
                    raise Refusal(f"Did you mean {meant}, and not {name}?")
            distinct = len({fold(name) for name in (goal.name, *supports)}) == len(supports) + 1 == 3
            if goal.level > UNSUPPORTED and not known(goal.name, inborn) and not distinct:
                raise Refusal(
                    f"Above {UNSUPPORTED}, {goal.name} needs two different supports. "
                    f"Write it like {goal.name} {goal.level} (one support, another)."
                )
        if cost := sum(goal.level - character.level(goal.name) for goal in character.growth):
            new = listing(goal.name for goal in character.growth if not known(goal.name, character.abilities))
            turn.warn(
                f"As years close, this spends {counted(cost, 'point')} for good, and more on any supports that it "
                "needs." + (new and f" It adds {shorten(new, _LONGEST_LIST)} to the sheet.")
            )
        kept = {goal.name: goal for goal in character.growth}
        if dropped := listing(goal.name for goal in old if not known(goal.name, kept)):
            turn.warn(f"It takes the place of the plan for {shorten(dropped, _LONGEST_LIST)}.")


@dataclass(frozen=True)
class Cancel(AtlantisCommand):
    """Cancel one's own standing order, defence or growth plan. The GM can also cancel anyone's standing order."""

    what: Literal["action", "defence", "growth"]
    character: str | None = None
    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        if turn.actor.gm and self.character and self.what == "action":
            character = named_character(turn.state, self.character)
        else:
            character = own_character(turn.state, turn.actor.id, self.character)
        if not {"action": character.order, "defence": character.defence, "growth": character.growth}[self.what]:
            raise Refusal(f"{character.name} has no such order. /orders show lists those that there are.")
        match self.what:
            case "action":
                if character.order and character.keeper != turn.actor.id:
                    what = quote(character.order.what)
                    turn.warn(f"This ends the standing order of {character.name}, and tells its player: {what}")
                    absent_players.tell_stopped(
                        turn, character.keeper, OrderStopped(who=character.name, why="set-aside")
                    )
                character.order = None
                absent_players.recall(turn, character, defence=False)
            case "defence":
                character.defence = None
                absent_players.recall(turn, character, defence=True)
            case "growth":
                character.growth = ()
