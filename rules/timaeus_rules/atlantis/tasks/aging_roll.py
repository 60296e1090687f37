"""The roll against age that the bot would choose for a player who would rather not."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from timaeus_rules.atlantis.actions.lives import aging_ahead
from timaeus_rules.atlantis.characters.aging import Cost, costs, threats
from timaeus_rules.atlantis.characters.people import Character
from timaeus_rules.atlantis.characters.skill_kinds import KEEPS_AGE_OFF
from timaeus_rules.atlantis.dice.funds import own_pools_for, spare
from timaeus_rules.atlantis.dice.picker import advise
from timaeus_rules.atlantis.dice.pyramids import Pool
from timaeus_rules.atlantis.state import State
from timaeus_rules.atlantis.tasks.effective_skill import aging_score
from timaeus_rules.atlantis.tasks.task import Task
from timaeus_rules.atlantis.tasks.verdicts import Side
from timaeus_rules.core.odds import distribution
from timaeus_rules.core.seats import Seats
from timaeus_rules.parsing.dice import Die
from timaeus_rules.parsing.text import fold

_HARM = {Cost.LIFE: 100, Cost.MENTAL: 1, Cost.PHYSICAL: 1}
_YEARS_AHEAD = 5
_MOST_DICE = 12


class Remedy(NamedTuple):
    skill: str
    dice: tuple[Die, ...]
    pools: tuple[str, ...]
    chances: dict[Cost, Fraction]
    """The chance of escaping each cost that threatens this year, worst first."""


def _harm(ways: dict[Side, int], age: int, degeneration: int, years: int) -> Fraction:
    """Return the harm to be expected over some years from a total that can fall in these ways."""
    each_year = (
        (count, costs(side, age + year, degeneration)) for side, count in ways.items() for year in range(years)
    )
    return Fraction(sum(count * _HARM[cost] for count, lost in each_year for cost in lost), sum(ways.values()))


def _ways(dice: tuple[Die, ...], skill: int) -> dict[Side, int]:
    return {Side(total, skill): count for total, count in distribution(dice).items()}


@lru_cache(maxsize=1024)
def _best_dice(pools: tuple[Pool, ...], skill: int, kept: Side, age: int, degeneration: int) -> tuple[Die, ...]:
    """Return the dice that leave the least harm in the years ahead, or none if the kept total does as well.

    A new total replaces the old even if it is worse, so the dice must also promise less harm this very year.
    """
    aims = {min(each + ahead, skill) for each in threats(age, degeneration).values() for ahead in (0, _YEARS_AHEAD)}
    picks = {advise(pools, aim, skill, most=_MOST_DICE).fewest.dice for aim in aims}
    now, later = (_harm({kept: 1}, age, degeneration, years) for years in (1, _YEARS_AHEAD))
    harms = {
        dice: _harm(_ways(dice, skill), age, degeneration, _YEARS_AHEAD)
        for dice in sorted(picks, key=lambda dice: (len(dice), dice))
        if dice and _harm(_ways(dice, skill), age, degeneration, 1) < now * Fraction(9, 10)
    }
    return min((dice for dice, harm in harms.items() if harm < later), key=harms.__getitem__, default=())


def remedy(state: State, seats: Seats, character: Character) -> Remedy | None:
    """Return a roll against age that is worth making with the player's free dice, or None if there is none.

    Its skill is the best that plainly fits or that has served before. If that will not do, it is the best of all.
    """
    ranked = sorted(character.abilities.values(), key=lambda each: -each.level)
    fitting = (*KEEPS_AGE_OFF, fold(character.aging.skill) if character.aging else "")
    task, ahead = Task(number=0, seat=character.keeper, doer=character.id, what=""), aging_ahead(state, character)
    left = spare(state, seats, task.seat, task.number)
    pools = {name: left[pool] for name, pool in own_pools_for(state, task).items() if left[pool].size}
    for skill in [each for each in ranked if fold(each.name) in fitting][:1] + ranked[:1]:
        if dice := _best_dice(tuple(pools.values()), skill.level, aging_score(state, character), *ahead):
            ways = _ways(dice, skill.level)
            escapes = {
                cost: Fraction(
                    sum(n for side, n in ways.items() if cost not in costs(side, *ahead)), sum(ways.values())
                )
                for cost in threats(*ahead)
            }
            return Remedy(skill.name, dice, tuple(pools), escapes)
    return None
