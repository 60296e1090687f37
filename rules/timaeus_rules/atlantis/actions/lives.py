"""Actions on a life: healing, resisting age, schooling, introductions and assassination."""

import re

from timaeus_rules.atlantis.actions.kind import ActionKind, character_in, require_target, routine_of
from timaeus_rules.atlantis.characters import aging
from timaeus_rules.atlantis.characters.people import (
    ADULT,
    CITY,
    COURSES,
    MOST_AFFINITIES,
    Character,
    Nature,
    Newcomer,
    Schooling,
    Statist,
)
from timaeus_rules.atlantis.lookup import OLDEST, name_taken, new_name
from timaeus_rules.atlantis.state import AtlantisTurn, Phase, State
from timaeus_rules.atlantis.tasks.task import ASSASSINATION, Action, CharacterId, Task
from timaeus_rules.atlantis.tasks.verdicts import Side, judge
from timaeus_rules.atlantis.world.arc import Law
from timaeus_rules.atlantis.world.engine import DEGENERATION
from timaeus_rules.core.rooms import OPEN
from timaeus_rules.parsing.names import find, known
from timaeus_rules.parsing.text import check_range, listing, tidy
from timaeus_rules.refusal import Refusal


def _persons(state: State) -> dict[str, Statist]:
    return {each.name: each for each in state.statists.values() if each.nature is Nature.PERSON and not each.gone}


def _alive(state: State, character: CharacterId) -> bool:
    return character in state.characters and not state.characters[character].fate


class Heal(ActionKind):
    key = "heal"
    about = "Lower your Degeneration by 1 in each year spent in Atlantis"
    minor = always_routine = True
    delegable = False

    def declare(self, state: State, task: Task, target: str) -> Action:
        if not state.degeneration(character_in(state, task)):
            raise Refusal(f"{character_in(state, task).name} has no Degeneration to heal.")
        return Action(kind=self.key)

    def obstacle(self, state: State, task: Task, action: Action) -> str | None:
        if not state.arc.holds(Law.CROSSBREEDING):
            return None
        if state.arc.fall:
            return "Since the Fall, only crossbreeding lowers Degeneration."
        return None if character_in(state, task).place == CITY else "Healing is done only in Atlantis."

    def difficulty(self, state: State, task: Task, action: Action) -> int:
        return state.degeneration(character_in(state, task))

    def succeed(self, turn: AtlantisTurn, task: Task, action: Action, score: Side) -> str:
        character = character_in(turn.state, task)
        level = max(turn.state.degeneration(character) - 1, 0)
        turn.state.engine.set(DEGENERATION, level, character.id)
        return f"Degeneration falls to {level}."


def aging_ahead(state: State, character: Character) -> tuple[int, int]:
    """Return the age and Degeneration with which the character meets this year's aging table."""
    if state.year.phase is Phase.AFTERMATH:
        return character.age, state.year.degeneration.get(character.id, state.degeneration(character))
    return character.age + 1, state.degeneration(character)


class ResistAge(ActionKind):
    """Resisting age. It also serves for the aftermath's roll, which a statist may make and whose total always stays."""

    key = "resist-age"
    about = "Roll the total that you keep against aging"
    minor = keeps_total = True
    delegable = False

    def _patient(self, state: State, task: Task) -> Character:
        assert task.goal is not None
        assert task.goal.character is not None
        return state.characters[task.goal.character]

    def _difficulties(self, state: State, task: Task) -> list[int]:
        return list(aging.threats(*aging_ahead(state, self._patient(state, task))).values())

    def declare(self, state: State, task: Task, target: str) -> Action:
        return self.against_age(state, character_in(state, task))

    def against_age(self, state: State, patient: Character) -> Action:
        threats = aging.threats(*aging_ahead(state, patient))
        if not threats:
            raise Refusal(f"Age does not threaten {patient.name} yet.")
        aim = aging.write_threats(threats.items())
        return Action(kind=self.key, aim=f"it takes {aim}", character=patient.id)

    def obstacle(self, state: State, task: Task, action: Action) -> str | None:
        return "The patient is gone." if self._patient(state, task).fate else None

    def difficulty(self, state: State, task: Task, action: Action) -> int:
        return min(self._difficulties(state, task), default=0)

    def judged_at(self, state: State, task: Task, score: Side, difficulty: int) -> int:
        aims = self._difficulties(state, task)
        met = [each for each in aims if judge(score.total, each, score.skill, score.plans).succeeds]
        return difficulty if task.ruling else max(met, default=difficulty)

    def succeed(self, turn: AtlantisTurn, task: Task, action: Action, score: Side) -> str:
        patient = self._patient(turn.state, task)
        patient.aging = routine_of(turn.state, task, action, score)
        lost = aging.costs(score, *aging_ahead(turn.state, patient))
        keeps = f"{patient.name} keeps {score.total} as a defence against age"
        if lost:
            return f"{keeps}, but it is not enough to escape {listing(map(aging.write_cost, lost))} this year."
        return f"{keeps}, which does them no harm this year."

    def fail(self, turn: AtlantisTurn, task: Task, action: Action, score: Side) -> str:
        return "" if task.action else self.succeed(turn, task, action, score)


class School(ActionKind):
    key = "schooling"
    about = "Do a year of schooling, with your age as the skill"
    repeatable = True
    delegable = False

    def obstacle(self, state: State, task: Task, action: Action) -> str | None:
        return self.bars(state, character_in(state, task))

    def bars(self, state: State, pupil: Character) -> str | None:
        """Say why a character cannot be schooled now, if they cannot."""
        if pupil.schooling is Schooling.ATLANTEAN or pupil.school_years >= COURSES[Schooling.ATLANTEAN].years:
            return f"{pupil.name} has finished their schooling."
        return None if state.stands(pupil.place) else "There is schooling only in Atlantis or a colony."

    def base(self, state: State, task: Task) -> int:
        return character_in(state, task).age

    def difficulty(self, state: State, task: Task, action: Action) -> int:
        return character_in(state, task).school_years + 1

    def succeed(self, turn: AtlantisTurn, task: Task, action: Action, score: Side) -> str:
        pupil = character_in(turn.state, task)
        pupil.school_years += 1
        open_to = list(Schooling)[len(pupil.affinities) < MOST_AFFINITIES :]
        reached = next(each for each in open_to if pupil.school_years >= COURSES[each].years or each is pupil.schooling)
        if reached is pupil.schooling:
            return f"Year {pupil.school_years} of schooling is done."
        pupil.schooling = reached
        if pupil.age < ADULT:
            affinity_points, skill_points = pupil.affinity_points, pupil.skill_points
            pupil.count_every_year()
            pupil.affinity_points = max(pupil.affinity_points, affinity_points)
            pupil.skill_points = max(pupil.skill_points, skill_points)
        return f"Year {pupil.school_years} is done, and {pupil.name}'s schooling now counts as {reached}."


def default_potency(age: int) -> int:
    return age // 2 - age // 10


class Introduce(ActionKind):
    key = "introduce"
    about = "Make a character of a statist or a new person, such as an heir"
    conspicuous = True
    takes_target = True
    delegable = False

    def targets(self, state: State) -> list[str]:
        return list(_persons(state))

    def declare(self, state: State, task: Task, target: str) -> Action:
        found = re.fullmatch(
            r"(.+?)(?:[ ,(]+(?:(?:aged? )?(\d{1,4})|(?:an? )?(newborn|baby))\)?)?",
            tidy(require_target(target, "a name and an age")),
            re.IGNORECASE,
        )
        assert found is not None
        statist = known(found[1], _persons(state))
        given = int(found[2]) if found[2] else 0 if found[3] else None
        age = statist.age if statist and statist.age is not None else given
        if age is None:
            raise Refusal(f"How old is {found[1]}? Give the target as a name and an age, such as Kleito, 18.")
        name = statist.name if statist else new_name(state, found[1], "A character's name")
        check_range(age, "A character's age", 0, OLDEST)
        return Action(kind=self.key, aim=name, amount=age, statist=statist.id if statist else None)

    def obstacle(self, state: State, task: Task, action: Action) -> str | None:
        if action.statist is not None:
            return None if state.stands(action.statist) else f"{action.aim} is gone."
        return "That name has been taken." if name_taken(state, action.aim) else None

    def difficulty(self, state: State, task: Task, action: Action) -> int:
        statist = None if action.statist is None else state.statists[action.statist]
        if statist and statist.age is not None:
            return statist.potency
        return max(default_potency(action.amount), state.potency(action.statist))

    def succeed(self, turn: AtlantisTurn, task: Task, action: Action, score: Side) -> str:
        if action.statist is not None:
            turn.state.statists[action.statist].gone = True
        turn.state.newcomers.append(Newcomer(name=action.aim, age=action.amount, seat=task.seat))
        return f"{action.aim} enters the story."


class Assassinate(ActionKind):
    key = ASSASSINATION
    about = "Kill a character or a person, who always gets to resist"
    conspicuous = True
    takes_target = needs_listed_target = True

    def targets(self, state: State) -> list[str]:
        return [*(each.name for each in state.characters.values()), *_persons(state)]

    def declare(self, state: State, task: Task, target: str) -> Action:
        victims = {
            each.name: Action(kind=self.key, aim=each.name, character=each.id) for each in state.characters.values()
        }
        victims |= {name: Action(kind=self.key, aim=name, statist=each.id) for name, each in _persons(state).items()}
        action = find(require_target(target, "the victim"), victims, "There is no character or person")
        if action.aim == state.doer(task).name:
            raise Refusal("An assassin needs someone else as their victim.")
        return action

    def obstacle(self, state: State, task: Task, action: Action) -> str | None:
        there = state.stands(action.statist) if action.character is None else _alive(state, action.character)
        return None if there else f"{action.aim} is gone already."

    def succeed(self, turn: AtlantisTurn, task: Task, action: Action, score: Side) -> str:
        if action.character is not None:
            killer = task.name_in(OPEN, turn.state.doer(task).name)
            turn.state.characters[action.character].fate = f"is killed by {killer}"
        if action.statist is not None:
            turn.state.statists[action.statist].gone = True
        return f"{action.aim} dies."
