"""Limits on each field of a state. They apply to play and to an imported state alike."""

from collections.abc import Iterator
from functools import cache

from timaeus_rules.atlantis.actions.aids import MOST_PLANS
from timaeus_rules.atlantis.actions.projects import MOST_HANDS
from timaeus_rules.atlantis.characters.abilities import ABILITY_NAME_LIMIT, MOST_SKILLS, Ability
from timaeus_rules.atlantis.characters.lives import MOST_FOREBEARS
from timaeus_rules.atlantis.characters.people import (
    MOST_AFFINITIES,
    PURE,
    Character,
    Forebear,
    Newcomer,
    Plan,
    Project,
    Routine,
    Statist,
)
from timaeus_rules.atlantis.commands.characters.motivations import MOTIVATION_NAME_LIMIT
from timaeus_rules.atlantis.commands.characters.sheets import MOST_CHARACTERS, NOTES_LIMIT
from timaeus_rules.atlantis.commands.engine import MOST_VALUES
from timaeus_rules.atlantis.commands.tasks.challenges import CHALLENGE_LIMIT, MOST_CHALLENGES, MOST_FITTING
from timaeus_rules.atlantis.commands.tasks.projects import MOST_PROJECTS
from timaeus_rules.atlantis.commands.tasks.requests import WHAT_LIMIT
from timaeus_rules.atlantis.commands.world import ASSUMPTION_LIMIT, MOST_ASSUMPTIONS
from timaeus_rules.atlantis.commands.year.phases import STAKE_LIMIT
from timaeus_rules.atlantis.dice.pyramids import D10, MOST_PYRAMIDS, Pool
from timaeus_rules.atlantis.lookup import MOST_POOLS, MOST_STATISTS
from timaeus_rules.atlantis.state import MOST_UNTOLD_STAKES, Challenge, Motivation, Omen, Player, Removal, State, Year
from timaeus_rules.atlantis.tasks.claims import HIGHEST_AMOUNT, MOST_CLAIMS
from timaeus_rules.atlantis.tasks.orders.instructions import HIGHEST_CAP, Allowance, Defence, Order
from timaeus_rules.atlantis.tasks.task import Action, Claim, Figure, Offer, Ruling, Task
from timaeus_rules.atlantis.tasks.verdicts import HARDEST
from timaeus_rules.atlantis.world.arc import Arc, Condition
from timaeus_rules.atlantis.world.engine import HIGHEST_SET, Engine, EngineValue
from timaeus_rules.atlantis.world.facts import MOST_LISTED
from timaeus_rules.atlantis.year.proposals import MOST_PROPOSALS
from timaeus_rules.core.models import Model
from timaeus_rules.parsing.dice import MOST_DICE, Die
from timaeus_rules.parsing.text import NAME_LIMIT, PASSAGE_LIMIT
from timaeus_rules.refusal import AtLimit

Field = tuple[type | None, str]

LAST_YEAR = 10_000
HIGHEST = 3_000
"""The bound on what is set to at most 999 and can grow from there. A higher one would make odds slower to compute."""
MOST_TASKS = 500
MOST_ITEMS = 5_000
"""The most items in any list that has no limit of its own."""


def _of(owner: type, **bounds: int) -> dict[Field, int]:
    return {(owner, field): bound for field, bound in bounds.items()}


def _from(low: int, highs: dict[Field, int]) -> dict[Field, tuple[int, int]]:
    return {field: (low, high) for field, high in highs.items()}


RANGES = (
    _from(
        0,
        _of(Ability, level=HIGHEST)
        | _of(Allowance, cap=HIGHEST_CAP, guess=HARDEST)
        | _of(Arc, destruction=HIGHEST, fell_in=LAST_YEAR)
        | _of(Character, age=HIGHEST, heritage=PURE, school_years=HIGHEST, starting_dice=HIGHEST)
        | _of(Character, physical_decline=HIGHEST, mental_decline=HIGHEST)
        | _of(Character, affinity_points=10 * HIGHEST, skill_points=10 * HIGHEST)
        | _of(Claim, amount=HIGHEST_AMOUNT)
        | _of(Engine, levels=HIGHEST)
        | _of(Figure, skill=HIGHEST)
        | _of(Forebear, heritage=PURE, degeneration=HIGHEST)
        | _of(Newcomer, age=HIGHEST)
        | _of(Offer, cap=HIGHEST_CAP, more=HIGHEST_CAP, guess=HARDEST)
        | _of(Player, chips=HIGHEST, late_dice=10 * HIGHEST, awarded=100 * HIGHEST, most_characters=HIGHEST)
        | _of(Player, dry_years=LAST_YEAR, silent_years=LAST_YEAR)
        | _of(Project, begun=LAST_YEAR, years=HIGHEST)
        | _of(Ruling, difficulty=HARDEST)
        | _of(Statist, potency=HIGHEST, age=LAST_YEAR)
        | _of(Task, guess=HARDEST)
        | _of(Task, skill_was=3 * HIGHEST)
        | _of(Year, degeneration=HIGHEST),
    )
    | _from(1, _of(Challenge, difficulty=HARDEST) | _of(Die, sides=HIGHEST_SET) | _of(Year, number=LAST_YEAR))
    | _from(1, _of(Removal, sides=D10, pyramid=MOST_PYRAMIDS))
    | _from(-HIGHEST, _of(Action, amount=HIGHEST) | _of(Plan, value=HIGHEST) | _of(Routine, total=HIGHEST))
    | _from(-2 * HIGHEST, _of(Routine, planned=2 * HIGHEST))
)

SIZES = (
    _of(Ability, supports=2)
    | _of(Allowance, pools=MOST_POOLS)
    | _of(Arc, assumptions=MOST_ASSUMPTIONS)
    | _of(Challenge, skills=MOST_FITTING)
    | _of(Character, affinities=MOST_AFFINITIES, skills=MOST_SKILLS, parents=MOST_LISTED, plans=2 * MOST_PLANS)
    | _of(Character, routines=MOST_PLANS, growth=MOST_SKILLS + MOST_AFFINITIES, leanings=MOST_SKILLS + MOST_AFFINITIES)
    | _of(Engine, values=MOST_VALUES)
    | _of(EngineValue, inducers=MOST_VALUES, dice=MOST_DICE)
    | _of(Offer, dice=MOST_DICE, pools=MOST_POOLS)
    | _of(Omen, challenges=MOST_CHALLENGES)
    | _of(Pool, pyramids=MOST_PYRAMIDS)
    | _of(State, characters=MOST_CHARACTERS, forebears=MOST_FOREBEARS, proposals=MOST_PROPOSALS, tasks=MOST_TASKS)
    # Helpers, and characters who step back among the statists, come on top of what can be asked for.
    | _of(State, statists=2 * MOST_STATISTS)
    | _of(Project, hands=MOST_HANDS)
    | _of(State, untold_stakes=MOST_UNTOLD_STAKES, projects=MOST_PROJECTS)
    | _of(Task, claims=MOST_CLAIMS + MOST_CHARACTERS)
    | _of(State, motivations=MOST_ITEMS, pools=MOST_ITEMS, newcomers=MOST_ITEMS)
    | _of(Year, challenges=MOST_CHALLENGES, roused=MOST_TASKS, deeds=MOST_ITEMS, news=MOST_ITEMS)
)

NAMES = (
    _of(Ability, name=ABILITY_NAME_LIMIT)
    | {(Arc, "assumptions key"): ASSUMPTION_LIMIT}
    | _of(Challenge, what=CHALLENGE_LIMIT, skills=NAME_LIMIT)
    | _of(Motivation, name=MOTIVATION_NAME_LIMIT)
    | _of(Project, name=NAME_LIMIT, hands=NAME_LIMIT)
    | _of(Plan, name=NAME_LIMIT + len(" 200") * 4)
    | {(each, "name"): NAME_LIMIT for each in (Character, Condition, EngineValue, Figure, Forebear, Newcomer, Statist)}
)
"""The longest that each name may be. A name is also one line, and never empty."""

LENGTHS = (
    _of(Action, aim=PASSAGE_LIMIT)
    | _of(Character, notes=NOTES_LIMIT, leanings=ABILITY_NAME_LIMIT)
    | _of(Claim, name=NAME_LIMIT)
    | _of(Defence, skill=ABILITY_NAME_LIMIT)
    | _of(Omen, stake=STAKE_LIMIT)
    | _of(State, untold_stakes=STAKE_LIMIT, untold_effects=STAKE_LIMIT)
    | _of(Order, what=WHAT_LIMIT, skill=ABILITY_NAME_LIMIT)
    | _of(Routine, what=WHAT_LIMIT, skill=ABILITY_NAME_LIMIT)
    | _of(Task, what=WHAT_LIMIT + 2 * NAME_LIMIT, scene=PASSAGE_LIMIT, skill=ABILITY_NAME_LIMIT)
    | _of(Year, vignette=PASSAGE_LIMIT, next_vignette=PASSAGE_LIMIT, stake=STAKE_LIMIT, stake_outcome=STAKE_LIMIT)
    | _of(Year, if_won=STAKE_LIMIT, if_lost=STAKE_LIMIT)
)


def check_growth(before: State, after: State) -> None:
    """Refuse a command that takes something past its bound, so that whatever play leads to can be imported.

    Typed values are checked as they are read. This is for what grows by itself, such as an age or the Ice.
    """
    if passed := set(_passed(after)):
        for what, most in sorted(passed - set(_passed(before))):
            raise AtLimit(
                f"That would take {what} past {most:,}, which is the most that I keep. "
                "The GM can lower most things with /gm set, or end the game."
            )


def _passed(state: State) -> Iterator[tuple[str, int]]:
    """Yield the name and the bound of everything that is past its bound."""
    if max(state.engine.levels.values(), default=0) > HIGHEST:
        gauges = state.engine.gauges(state.world)
        yield from ((name, HIGHEST) for _, gauge, name in gauges if state.engine.level(*gauge) > HIGHEST)
    for owner, model in _growing(state):
        for field, low, high in _ranges(type(model)):
            if isinstance(value := getattr(model, field), int) and not low <= value <= high:
                yield f"{owner}'s {field.replace('_', ' ')}", high if value > high else low
        for field, most in _sizes(type(model)):
            if len(getattr(model, field)) > most:
                yield f"the number of {owner}'s {field}", most


def _growing(state: State) -> Iterator[tuple[str, Model]]:
    yield from (("the campaign", state), ("the year", state.year), ("the world", state.arc))
    yield from (("a player", player) for player in state.players.values())
    yield from ((each.name, each) for each in state.statists.values())
    yield from ((each.name, each) for each in state.newcomers)
    yield from ((each.name, each) for each in state.projects)
    for who in state.characters.values():
        yield who.name, who
        for held in (who.affinities, who.skills, who.plans):
            yield from ((each.name, each) for each in held)
        yield from ((f"{who.name}'s routine", each) for each in (*who.routines, who.aging) if each)


@cache
def _ranges(kind: type) -> tuple[tuple[str, int, int], ...]:
    return tuple((field, *bounds) for (owner, field), bounds in RANGES.items() if owner is kind)


@cache
def _sizes(kind: type) -> tuple[tuple[str, int], ...]:
    return tuple((field, most) for (owner, field), most in SIZES.items() if owner is kind)
