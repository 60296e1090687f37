"""Who plays whom, where characters live, and their rolls against age."""

from dataclasses import dataclass

from timaeus_rules.atlantis.actions import RESIST_AGE
from timaeus_rules.atlantis.characters import heirs, lives
from timaeus_rules.atlantis.characters.aging import Cost
from timaeus_rules.atlantis.characters.people import CITY, Character, Nature
from timaeus_rules.atlantis.commands.tasks.requests import Attempt, open_task
from timaeus_rules.atlantis.commands.tasks.statists import check_not_busy
from timaeus_rules.atlantis.events import PastAgingJudged
from timaeus_rules.atlantis.lookup import (
    named_character,
    named_place,
    named_skill,
    named_statist,
    own_character,
    place_name,
    require_started,
)
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn, Chore, Motion, Phase
from timaeus_rules.atlantis.tasks.task import Agent, Task
from timaeus_rules.atlantis.world import news
from timaeus_rules.atlantis.world.notices import notify
from timaeus_rules.atlantis.year.proposals import propose
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.text import fold, listing
from timaeus_rules.refusal import Refusal, Stale

FIRST_PAST_ROLL = 50
OLD_AT_THE_START = 60
_TOLLS = {Cost.PHYSICAL: "physical decline", Cost.MENTAL: "mental decline", Cost.LIFE: "a forfeit life"}


@dataclass(frozen=True)
class PlayCharacter(AtlantisCommand):
    """Switch to another of one's characters, or take up an unplayed one. Another player's heir needs their consent."""

    character: str

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        character = named_character(turn.state, self.character)
        if character.seat == turn.actor.id:
            turn.state.players[turn.actor.id].active = character.id
        elif character.seat is None and heirs.guardian(character, turn.seats) in (None, turn.actor.id):
            heirs.hand_over(turn, character, turn.actor.id)
        elif character.seat is None:
            if why := heirs.why_not_take_up(turn.state, turn.seats, turn.actor.id, character):
                raise Refusal(why)
            propose(turn, Motion.TAKE_UP, character)
        else:
            raise Refusal(
                f"{turn.seats[character.seat].name} plays {character.name}. They or the GM can use /character give."
            )


@dataclass(frozen=True)
class GiveCharacter(AtlantisCommand):
    character: str
    to: SeatId | None = None

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        character = _in_charge_of(turn, self.character)
        if character.seat == self.to:
            raise Refusal(f"That is who plays {character.name} already.")
        giver = character.seat
        if character.order or any(task.doer == character.id for task in turn.state.tasks.values()):
            turn.warn(f"Any open task or standing order of {character.name}'s would be withdrawn.")
        heirs.hand_over(turn, character, self.to)
        if giver == turn.actor.id and not turn.state.characters_of(giver) and turn.state.year.phase is not Phase.SETUP:
            turn.state.players[giver].sits_out = year = turn.state.year.number + 1
            turn.warn(f"You would have no character, and could make none until the actions of year {year} are rolled.")


def _in_charge_of(turn: AtlantisTurn, typed: str | None) -> Character:
    """Return the actor's own character, or for a GM anyone, or for a stand-in anyone who has no player here."""
    if typed and (turn.actor.gm or turn.actor.stands_in):
        named = named_character(turn.state, typed)
        if turn.actor.gm or named.seat is None or not turn.seats[named.seat].present:
            return named
    return own_character(turn.state, turn.actor.id, typed)


@dataclass(frozen=True)
class Move(AtlantisCommand):
    place: str
    character: str | None = None

    def run(self, turn: AtlantisTurn) -> None:
        state, character = turn.state, _in_charge_of(turn, self.character)
        place = named_place(state, self.place)
        if place == character.place:
            raise Refusal(f"{character.name} lives there already.")
        if character.place == CITY and place is None and state.arc.fall and state.arc.fall.is_deadly:
            raise Refusal("Only a colony can take people off Atlantis now. Otherwise it is for the GM, with /gm set.")
        if character.id in state.year.moved and not (character.place == CITY and state.arc.fall):
            raise Refusal(f"{character.name} has moved once this year. The GM can move them again, with /gm set.")
        character.place = place
        state.year.moved.append(character.id)
        where = None if place is None else place_name(state, place)
        notify(turn, news.Moved(who=character.name, place=where), historic=True)


@dataclass(frozen=True)
class RollAging(AtlantisCommand):
    """Make the aftermath's roll against age, with a skill or a statist's medicine. It can be handed in early."""

    skill: str
    dice: str
    pools: str | None = None
    modifiers: str | None = None
    plans: str | None = None
    character: str | None = None
    year: int | None = None
    """The year that the player was looking at, where that is known."""

    def run(self, turn: AtlantisTurn) -> None:
        state, character = turn.state, _in_charge_of(turn, self.character)
        require_started(state.year.phase)
        if self.year not in (None, state.year.number):
            raise Stale(f"That was for year {self.year}. Ask for this year's from /me.")
        for old in state.tasks.values():
            if old.goal and (old.goal.kind, old.goal.character) == (RESIST_AGE.key, character.id):
                raise Refusal(
                    f"#{old.number} is {character.name}'s roll against age already. Change or /withdraw that."
                )
        if character.aging and character.aging.year == state.year.number:
            raise Refusal(f"{character.name} has rolled against age this year. Roll anew in the next.")
        task = Task(number=0, seat=turn.actor.id, doer=character.id, what=f"Stave off {character.name}'s age")
        if fold(self.skill) in (fold(each.name) for each in state.statists.values()):
            doctor = named_statist(state, self.skill)
            check_not_busy(state.known_by(turn.actor), doctor)
            healer = doctor.nature is not Nature.CITY and "medicine" in map(fold, doctor.descriptors)
            task.doer = Agent(statist=doctor.id, full=healer)
        else:
            task.skill = named_skill(character, self.skill)
        task.purpose = RESIST_AGE.against_age(state, character)
        open_task(turn, task, Attempt(task.what, self.dice or "none", self.pools, self.modifiers, plans=self.plans))


@dataclass(frozen=True)
class JudgePastAging(AtlantisCommand):
    """Judge each year from 50 on for a character who enters play over 60, by their kept total or local medicine."""

    character: str

    chore = Chore.CORRECTIONS

    def run(self, turn: AtlantisTurn) -> None:
        character = named_character(turn.state, self.character)
        if character.age <= OLD_AT_THE_START or character.physical_decline or character.mental_decline:
            raise Refusal(f"That is for a new character over {OLD_AT_THE_START}, who has no decline yet.")
        degeneration = turn.state.degeneration(character)
        years = (
            lives.judge_age(turn, character, age, degeneration) for age in range(FIRST_PAST_ROLL, character.age + 1)
        )
        judged = tuple(filter(None, years))
        if costs := listing(name for cost, name in _TOLLS.items() if any(cost in each.costs for each in judged)):
            turn.warn(f"The years from {FIRST_PAST_ROLL} on would bring {character.name} {costs}.")
        turn.tell(PastAgingJudged(years=judged))
