"""Declaring the year's action, and changing it."""

from dataclasses import dataclass, replace

from timaeus_rules.atlantis.actions import HEAL, KINDS, PREPARE, PROJECT, RESIST_AGE, SCHOOL
from timaeus_rules.atlantis.actions.kind import ActionKind
from timaeus_rules.atlantis.commands.tasks.requests import Attempt, open_task, part_with_scene, played_character
from timaeus_rules.atlantis.lookup import named_skill, own_character, require_started
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn
from timaeus_rules.atlantis.tasks import rolling, secrecy
from timaeus_rules.atlantis.tasks.modifiers import Kind
from timaeus_rules.atlantis.tasks.task import FREE_FORM, Agent, Declared, Task
from timaeus_rules.core.seats import TABLE
from timaeus_rules.parsing.names import find
from timaeus_rules.parsing.text import fold, quote, tidy
from timaeus_rules.refusal import Refusal
from timaeus_rules.writing.signed import revised


def aim(turn: AtlantisTurn, task: Task, kind: ActionKind, target: str | None, *, routine: bool = False) -> None:
    """Make the task an action of this kind, if that can be done this year."""
    state = turn.state.known_by(turn.actor)
    require_started(state.year.phase)
    if state.year.actions_rolled:
        raise Refusal("This year's actions have been rolled. Declare again when the next year opens.")
    kind.check_takes(target)
    if routine and not kind.minor and kind.key != FREE_FORM:
        raise Refusal(f"{kind.key} is a major action, and is rolled afresh each year. It cannot be routine.")
    action = kind.declare(state, task, tidy(target or ""))
    task.target = action.aim if kind is PROJECT else tidy(target or "")
    task.action = action.but(routine=kind.always_routine or (routine and kind is not RESIST_AGE))
    if obstacle := kind.obstacle(state, task, task.action):
        raise Refusal(f"{obstacle} Choose another action.")


@dataclass(frozen=True)
class DeclareAction(AtlantisCommand):
    """Declare a character's action. Declaring again changes it, except that preparations add up, one a plan."""

    kind: str
    attempt: Attempt
    skill: str
    target: str | None = None
    routine: bool = False
    character: str | None = None
    sealed: bool | None = None
    """Whether only its player and the GM may know of it. With None, a secret action that is changed stays secret."""

    def run(self, turn: AtlantisTurn) -> None:
        state, kind = turn.state, find(self.kind, KINDS, "There is no kind of action")
        require_started(state.year.phase)
        own_affair = kind in (SCHOOL, HEAL, RESIST_AGE)
        character = (
            own_character(state, turn.actor.id, self.character)
            if own_affair
            else played_character(turn, self.character)
        )
        skill = "age" if kind is SCHOOL else named_skill(character, self.skill)
        task = Task(number=0, seat=turn.actor.id, doer=character.id, what="", skill=skill)
        aim(turn, task, kind, self.target, routine=self.routine)
        if state.year.has_acted(character.id):
            raise Refusal(f"{character.name} has had this year's action. Declare again next year.")
        state.players[turn.actor.id].silent_years = 0
        earlier = state.actions_of(character.id)
        if kind is PREPARE and all(each.kind == kind.key for each in earlier):
            earlier = [each for each in earlier if fold(each.what) == fold(self.attempt.what)]
        self._place(turn, task, earlier)
        if any(each.room != task.room for each in earlier):
            _withdraw_for(turn, task, earlier)
            earlier = []
        attempt = replace(self.attempt, dice=self.attempt.dice or "none") if kind is PROJECT else self.attempt
        if earlier:
            secrecy.check_can_be_secret(task)
            secrecy.act_in(turn, task.room)
            attempt.fill(turn, task)
        else:
            open_task(turn, task, attempt)
            if task.sealed:
                secrecy.announce_seal(turn, task)
        task.declared = Declared(skill=task.skill, claims=tuple(task.claims))
        task.overruled = (character.id, kind.key) in state.year.reviewed
        if earlier:
            self._take_over(turn, task, *earlier)
        for other in [each for each in state.tasks.values() if isinstance(each.doer, Agent) and same_task(each, task)]:
            if task.room.covers(other.room):
                rolling.lapse(turn, other, f"{character.name} tries it instead.")

    def _take_over(self, turn: AtlantisTurn, task: Task, old: Task, *extras: Task) -> None:
        """Put the action in the place of an earlier one, under its number, and withdraw any others."""
        _drop_resisters(turn, turn.state.resisters(old) if old.action != task.action else [])
        task.scene = revised(old.scene if self.attempt.scene is None else task.scene, old.scene)
        part_with_scene(turn, old, task.scene)
        _carry_over(old, task, keep_modifiers=self.attempt.modifiers is None)
        task.plans = old.plans if self.attempt.plans is None else task.plans
        turn.state.tasks[task.number] = task
        for extra in extras:
            turn.warn(f"This takes the place of all your preparations, so #{extra.number} would be withdrawn.")
            rolling.withdraw(turn, extra)

    def _place(self, turn: AtlantisTurn, task: Task, earlier: list[Task]) -> None:
        """Give the action its room, which is at least as secret as any action that it supports."""
        assert task.action is not None
        secrecy.place(turn, task, sealed=bool(self.sealed))
        old = next((each for each in earlier if each.room.is_secret), None)
        if old and self.sealed is None and (old.sealed or not task.room.is_secret):
            task.room, task.sealed = old.room, old.sealed
        for number in task.action.tasks:
            secrecy.join(task, turn.state.tasks[number])


def _drop_resisters(turn: AtlantisTurn, resisters: list[Task]) -> None:
    for resister in resisters:
        if resister.room.admits(turn.actor):
            turn.warn(f"#{resister.number} resists your action as it is, and would lapse.")
        rolling.lapse(turn, resister, "The action that it resisted has changed.")


def _withdraw_for(turn: AtlantisTurn, task: Task, earlier: list[Task]) -> None:
    """Withdraw the actions that give way to one in another room, which takes over nothing of theirs."""
    for old in earlier:
        if not old.room.is_secret and task.room.is_secret:
            turn.warn(
                f"The table would see #{old.number} withdrawn now, and may guess that you act in secret. "
                "It shows less to /withdraw it first, and hand this in later."
            )
        elif not task.room.is_secret:
            turn.warn(f"This would be in the open, for the whole table to see. #{old.number} would be withdrawn.")
        else:
            turn.warn(f"This would be the secret of other people than #{old.number} is, which would be withdrawn.")
        if old.scene:
            turn.warn(f"The scene of #{old.number} would go with it: {quote(old.scene)}")
        rolling.withdraw(turn, old)


def same_task(delegated: Task, own: Task) -> bool:
    """Say whether a character tries what a statist was to try. A roused city tries its task whoever else does."""
    if delegated.is_roused:
        return False
    if delegated.action and own.action and delegated.action.aim:
        return delegated.action == own.action.but(routine=False)
    return fold(delegated.what) == fold(own.what)


def _carry_over(old: Task, new: Task, *, keep_modifiers: bool) -> None:
    """Keep what a new declaration does not give again, and the GM's ruling if nothing that it judged has changed."""
    new.number, new.what = old.number, revised(new.what, old.what)
    new.guess = old.guess if new.guess is None and old.action == new.action else new.guess
    new.offers = new.offers or ([] if old.by_order else old.offers)
    new.revision = old.revision + 1
    new.had_instinct = old.had_instinct
    if keep_modifiers and old.declared and old.action == new.action:
        new.claims = [each for each in old.declared.claims if (each.kind, each.name) != (Kind.OTHER_SKILL, new.skill)]
        new.declared = Declared(skill=new.skill, claims=tuple(new.claims))
    if (new.what, new.action, new.declared) == (old.what, old.action, old.declared):
        new.skill, new.claims, new.ruling, new.revision = old.skill, old.claims, old.ruling, old.revision
        new.unresisted, new.overruled = old.unresisted, old.overruled
        new.nodded = old.nodded


@dataclass(frozen=True)
class LiftSeals(AtlantisCommand):
    """Make sealed tasks the table's from now on. Their earlier events are for the keeper of the history to show."""

    versions: tuple[tuple[int, int], ...]

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        year, numbers = turn.state.year, dict(self.versions)
        for number, deeds in turn.state.past_seals.items():
            turn.state.past_seals[number] = [deed for deed in deeds if deed.number not in numbers]
        for task in turn.state.tasks.values():
            if task.sealed and (task.number, task.revision) in self.versions:
                task.room, task.sealed = task.room.but(audience=TABLE), False
        year.deeds = [
            deed.but(room=deed.room.but(audience=TABLE), sealed=False) if deed.number in numbers else deed
            for deed in year.deeds
        ]
