"""Bringing statists in, and delegating to them."""

from dataclasses import dataclass

from timaeus_rules.atlantis.actions import KINDS
from timaeus_rules.atlantis.characters.people import Nature, Statist
from timaeus_rules.atlantis.commands.tasks.actions import aim, same_task
from timaeus_rules.atlantis.commands.tasks.requests import Attempt, open_task, request
from timaeus_rules.atlantis.lookup import OLDEST, check_room_for_statist, named_statist, new_name
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn, Chore, Phase, State
from timaeus_rules.atlantis.tasks import secrecy
from timaeus_rules.atlantis.tasks.claims import HIGHEST_AMOUNT
from timaeus_rules.atlantis.tasks.task import Agent, StatistId, Task
from timaeus_rules.atlantis.world import news
from timaeus_rules.atlantis.world.notices import notify
from timaeus_rules.parsing.lists import read_items
from timaeus_rules.parsing.names import find
from timaeus_rules.parsing.text import check_range, counted, fold, read_line
from timaeus_rules.refusal import Refusal

NATURES = {"person": Nature.PERSON, "community": Nature.COMMUNITY, "colony": Nature.CITY}


def _describe(statist: Statist, typed: str) -> None:
    for descriptor in read_items(typed):
        if fold(descriptor) not in map(fold, statist.descriptors):
            statist.descriptors.append(read_line(descriptor, "A descriptor"))
            if len(statist.descriptors) > statist.descriptors_allowed:
                raise Refusal(
                    f"{statist.name} has room for {counted(statist.descriptors_allowed, 'descriptor')}, "
                    "one for each started ten of its potency. Use one that it has."
                )


@dataclass(frozen=True)
class AddStatist(AtlantisCommand):
    name: str
    nature: str
    potency: int
    descriptors: str = ""
    age: int | None = None

    chore = Chore.STATISTS
    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        check_room_for_statist(turn.state)
        statist = Statist(
            id=StatistId(turn.context.next_id()),
            name=new_name(turn.state, self.name, "A statist's name"),
            nature=find(self.nature, NATURES, "There is no kind of statist"),
            potency=check_range(self.potency, "Potency", 0, HIGHEST_AMOUNT),
            age=None if self.age is None else check_range(self.age, "An age", 0, OLDEST),
        )
        _describe(statist, self.descriptors)
        turn.state.statists[statist.id] = statist
        notify(
            turn, news.StatistAdded(name=statist.name, potency=statist.potency, descriptors=tuple(statist.descriptors))
        )


@dataclass(frozen=True)
class Delegate(AtlantisCommand):
    """Give a statist a task, which costs nobody's action. With a kind, it is rolled among the year's actions."""

    statist: str
    attempt: Attempt
    descriptor: str | None = None
    """The descriptor that makes the task routine for the statist. A new one is added, if there is room."""
    kind: str | None = None
    target: str | None = None
    against: str | None = None

    def run(self, turn: AtlantisTurn) -> None:
        state, statist = turn.state, named_statist(turn.state, self.statist)
        known = state.known_by(turn.actor)
        if not self.against:
            check_not_busy(known, statist)
        _describe(statist, self.descriptor or "")
        routine = bool(self.descriptor) and statist.nature is not Nature.CITY
        task = Task(number=0, seat=turn.actor.id, doer=Agent(statist=statist.id, full=routine), what="")
        if self.kind or (state.year.phase is Phase.ACTIONS and not self.against):
            kind = find(self.kind or "other", KINDS, "There is no kind of action")
            if not kind.delegable or self.against:
                raise Refusal(f"{kind.key} is for characters alone, and an action is against nothing. Choose again.")
            aim(turn, task, kind, self.target)
        _check_untried(known, task.model_copy(update={"what": self.attempt.what}))
        if task.action:
            secrecy.place(turn, task)
            open_task(turn, task, self.attempt)
        else:
            request(turn, task, self.attempt, self.against)


def check_not_busy(state: State, statist: Statist) -> None:
    done = any(deed.who == statist.name and deed.result.ending.was_tried for deed in state.year.deeds)
    doing = any(task.statist == statist.id for task in state.tasks.values())
    if statist.nature is Nature.PERSON and (done or doing):
        raise Refusal(f"{statist.name} is one person, and takes one task a year. Ask again next year.")


def _check_untried(state: State, task: Task) -> None:
    if (
        task.action
        and task.action.aim
        and any(each.action == task.action for each in state.tasks.values() if isinstance(each.doer, Agent))
    ):
        raise Refusal("That has been delegated already this year. Add dice to it with /dice set.")
    tried = [each for each in state.tasks.values() if isinstance(each.doer, int)]
    tried += [
        Task(number=deed.number, seat=task.seat, doer=deed.character, what=deed.what, action=deed.goal)
        for deed in state.year.deeds
        if deed.character is not None and deed.result.ending.was_tried
    ]
    if own := next((each for each in tried if same_task(task, each)), None):
        raise Refusal(f"A character tries that this year, in #{own.number}, so it cannot be delegated.")
