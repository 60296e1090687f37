"""Working out the effective skill of a task or a kept total, from the sheets and the Engine as they stand."""

from timaeus_rules.atlantis.actions import RESIST_AGE, kind_of
from timaeus_rules.atlantis.characters.people import CITY, Character, Nature, Routine
from timaeus_rules.atlantis.state import State
from timaeus_rules.atlantis.tasks.modifiers import DECLINES, Kind, Modifier, Reckoning, reckon
from timaeus_rules.atlantis.tasks.task import Agent, Claim, Figure, StatistId, Task
from timaeus_rules.atlantis.tasks.verdicts import Side


def is_supported(state: State, doer: Character | Figure, statist: StatistId) -> bool:
    """Say whether a statist supports the doer. A city supports philosopher kings, and a colony its own people too."""
    if not state.stands(statist) or not state.statists[statist].supports:
        return False
    entitled = isinstance(doer, Figure) or doer.king or (doer.place == statist and statist != CITY)
    return entitled or state.statists[statist].nature is not Nature.CITY


def city_support(state: State, character: Character) -> list[Claim]:
    """Return the support of the city in which a character lives, if it gives them any."""
    if character.place is None or not is_supported(state, character, character.place):
        return []
    return [Claim(kind=Kind.STATIST, name=state.statists[character.place].name, statist=character.place)]


def routine_task(character: Character, routine: Routine) -> Task:
    """Return a task that stands for a routine, so that its effective skill can be worked out."""
    doer = character.id if routine.doctor is None else Agent(statist=routine.doctor, full=routine.full)
    return Task(
        number=0,
        seat=character.keeper,
        doer=doer,
        what=routine.what,
        skill=routine.skill,
        purpose=routine.action,
        claims=list(routine.claims),
    )


def kept_score(state: State, character: Character, routine: Routine) -> Side:
    """Return a kept total, with this year's effective skill to judge it by."""
    skill = reckoning(state, routine_task(character, routine)).effective
    return Side(routine.total, skill, routine.planned * state.settings.no_banking)


def aging_score(state: State, character: Character) -> Side:
    """Return the kept total, or else the local medicine, which counts as a total equal to its skill."""
    if character.aging:
        return kept_score(state, character, character.aging)
    medicine = _before_the_engine(state).potency(character.place) // 10
    return Side(medicine, medicine)


def _before_the_engine(state: State) -> State:
    """Return the state before this year's turn of the Engine. Age is judged by it, so a sheet can foretell the cost."""
    if not state.year.engine_steps:
        return state
    engine = state.engine.model_copy(deep=True)
    for step in state.year.engine_steps:
        engine.set(step.gauge.value, max(engine.level(*step.gauge) - step.after + step.before, 0), step.gauge.holder)
    return state.model_copy(update={"engine": engine})


def reckoning(state: State, task: Task) -> Reckoning:
    """Work out the task's effective skill, from the sheets and the Engine as they stand."""
    if task.kind == RESIST_AGE.key:
        state = _before_the_engine(state)
    doer = state.doer(task)
    base = doer.skill if isinstance(doer, Figure) else doer.level(task.skill)
    if task.goal and (own := kind_of(task.goal).base(state, task)) is not None:
        base = own
    named = [_modifier(state, doer, each) for each in task.claims if each.kind not in DECLINES]
    return reckon(base, (*named, *filter(None, [_decline(doer, task)])))


def _decline(doer: Character | Figure, task: Task) -> Modifier | None:
    """Return the decline that was named for the task, or else that of its skill's kind."""
    if isinstance(doer, Figure) or task.kind == RESIST_AGE.key:
        return None
    amounts = {Kind.PHYSICAL: doer.physical_decline, Kind.MENTAL: doer.mental_decline, Kind.NO_DECLINE: 0}
    if named := next((each for each in reversed(task.claims) if each.kind in DECLINES), None):
        return Modifier(named.kind, amounts[named.kind], automatic=not named.lasts)
    kind = Kind.PHYSICAL if doer.is_physical(task.skill) else Kind.MENTAL
    return Modifier(kind, amounts[kind], automatic=True) if amounts[kind] and task.skill else None


def _modifier(state: State, doer: Character | Figure, each: Claim) -> Modifier:
    if each.amount is not None:
        return Modifier(each.kind, each.amount, each.name)
    if each.kind is Kind.PREPARATION:
        return Modifier(each.kind, sum(work.years for work in state.projects if work.name == each.name), each.name)
    if each.helper is not None and (helper := state.characters.get(each.helper)):
        if each.unseen:  # The exact level would tell whose it is.
            return Modifier(each.kind, helper.level(each.name) // 10 * 10, "unseen help")
        return Modifier(each.kind, helper.level(each.name), f"{helper.name}'s {each.name or 'help'}")
    if each.statist is not None:
        return Modifier(
            each.kind, state.potency(each.statist) if is_supported(state, doer, each.statist) else 0, each.name
        )
    if each.kind is Kind.OTHER_SKILL and isinstance(doer, Character):
        return Modifier(each.kind, doer.level(each.name), each.name)
    return Modifier(each.kind, name=each.name)
