"""Finding the characters, pools and tasks that people name."""

import re
from collections.abc import Mapping
from typing import TypeVar

from timaeus_rules.atlantis.characters.people import Character, Forebear, Nature, Project, Statist
from timaeus_rules.atlantis.state import Motivation, Phase, State, year_pool
from timaeus_rules.atlantis.tasks.task import PoolId, StatistId, Task
from timaeus_rules.core.seats import Seat, SeatId, Seats
from timaeus_rules.parsing.emojis import identity
from timaeus_rules.parsing.lists import read_names
from timaeus_rules.parsing.names import find, known
from timaeus_rules.parsing.text import fold, listing, means_none, quote, read_line, tidy
from timaeus_rules.refusal import Refusal
from timaeus_rules.writing.signed import joined

YEAR = "year"
YEAR_NAMES = (YEAR, "year dice", "year pool")
MOST_POOLS = 10
MOST_MOTIVATIONS = 20
MOST_STATISTS = 100
OLDEST = 200
ELSEWHERE = "elsewhere"


T = TypeVar("T")


def find_item(typed: str, options: Mapping[str, T], missing: str) -> tuple[str, T]:
    """Do as `find` does, but return the option's proper name with it."""
    return find(typed, {name: (name, option) for name, option in options.items()}, missing)


def require_started(phase: Phase) -> None:
    if phase is Phase.SETUP:
        raise Refusal("The campaign has not started yet. The GM opens year 1 with /campaign start.")
    if phase is Phase.ENDED:
        raise Refusal("The game has ended. You can still give a /world eulogy, or start another campaign.")


def own_character(state: State, seat: SeatId, typed: str | None = None) -> Character:
    """Return the seat's active character, or a named one that the player plays or looks after."""
    character = named_character(state, typed) if typed else state.character_of(seat)
    if character is None:
        raise Refusal("You have no character. Make one with /character create, or take one up with /character play.")
    if character.keeper != seat:
        raise Refusal(f"{character.name} is not yours. /character play takes up one who has no player.")
    return character


def named_character(state: State, typed: str) -> Character:
    return find(typed, {each.name: each for each in state.characters.values()}, "There is no character")


def named_skill(character: Character, typed: str) -> str:
    """Return the name of one of the character's skills or affinities, or "" for a try with no skill."""
    if means_none(typed) and not known(typed, character.abilities):
        return ""
    labels = {f"{ability.name} {ability.level}": ability for ability in character.abilities.values()}
    missing = f"{character.name} has no skill or affinity"
    return (known(typed, labels) or find(typed, character.abilities, missing)).name


def _by_emoji(typed: str, motivations: list[Motivation]) -> Motivation | None:
    """Return the motivation that is named by its emoji, alone or in front of its name."""
    labelled = known(typed, {f"{each.emoji} {each.name}": each for each in motivations})
    return labelled or next((each for each in motivations if identity(each.emoji) == identity(typed)), None)


def named_motivation(state: State, seat: SeatId, typed: str) -> Motivation:
    motivations = state.motivations_of(seat)
    if not motivations:
        raise Refusal("You have no motivations. Announce one with /motivation add.")
    names = {each.name: each for each in motivations}
    return known(typed, names) or _by_emoji(tidy(typed), motivations) or find(typed, names, "You have none")


def own_pools(state: State, seat: SeatId) -> dict[str, PoolId]:
    return {YEAR: year_pool(seat)} | {each.name: each.pool for each in state.motivations_of(seat)}


def pool_label(state: State, pool: PoolId) -> tuple[str, str]:
    """Return a pool's emoji and its name."""
    motivation = state.motivations.get(pool)
    return (motivation.emoji, motivation.name) if motivation else (state.settings.year_emoji, YEAR)


def lent_pool_name(lender: Seat) -> str:
    return joined(lender.signed_name, f"'s {YEAR}")


def shared_pools(state: State, seat: SeatId, seats: Seats) -> dict[str, PoolId]:
    """Return the year pools that others have opened to this player."""
    lenders = (other for other, player in state.players.items() if seats[other].present and seat in player.shares_with)
    return {lent_pool_name(seats[lender]): year_pool(lender) for lender in lenders}


def _pool(state: State, seat: SeatId, typed: str, pools: dict[str, PoolId]) -> PoolId | None:
    if fold(typed) in YEAR_NAMES:
        return year_pool(seat)
    motivation = _by_emoji(tidy(typed), state.motivations_of(seat))
    return known(typed, pools) or (motivation.pool if motivation else None)


def named_pool(state: State, seat: SeatId, typed: str, missing: str = "You have no pool") -> PoolId:
    pools = own_pools(state, seat)
    return _pool(state, seat, typed, pools) or find(typed, pools, missing)


def named_pools(state: State, seat: SeatId, seats: Seats, typed: str | None) -> tuple[PoolId, ...]:
    """Return the pools that a list names, by default the year pool. A pool's name may have commas of its own."""
    pools = shared_pools(state, seat, seats) | own_pools(state, seat)
    labels = [f"{each.emoji} {each.name}" for each in state.motivations_of(seat)]
    names = read_names(typed or "", [*pools, *YEAR_NAMES, *labels]) or [YEAR]
    found = [_pool(state, seat, name, pools) or find(name, pools, "You have no pool") for name in names]
    if len(set(found)) > MOST_POOLS:
        raise Refusal(f"A roll can draw on at most {MOST_POOLS} pools. Name fewer.")
    return tuple(dict.fromkeys(found))


def numbered_task(state: State, typed: str) -> Task:
    """Return the open task that is meant by "7", "#7" or a label that starts so."""
    found = re.match(r"(?:task |action |no\.? ?)?#? ?(\d{1,9})(?!\d)", fold(typed))
    if found and re.fullmatch(r"(?:(?:[ ,;&+/-]|and\b)+#?\d+)+\.?", fold(typed)[found.end() :]):
        raise Refusal(f"{quote(typed)} names more than one task. Give one number at a time.")
    if found and int(found[1]) in state.tasks:
        return state.tasks[int(found[1])]
    cause = (
        f"Task #{found[1]} is not open: it is over, or was never asked for."
        if found
        else f"{quote(typed)} is not a task's number."
    )
    numbers = listing(f"#{number}" for number in state.tasks)
    raise Refusal(f"{cause} Open now: {numbers}." if numbers else f"{cause} No task is open now.")


def named_statist(state: State, typed: str) -> Statist:
    statist = find(typed, {each.name: each for each in state.statists.values()}, "There is no statist")
    if not state.stands(statist.id):
        raise Refusal(f"{statist.name} has fallen, and does nothing any more. Name another.")
    return statist


def named_project(state: State, typed: str) -> Project:
    if not state.projects:
        raise Refusal("There is no project yet. Begin one under Projects, in /world show.")
    return find(typed, {each.name: each for each in state.projects}, "There is no project")


def places(state: State) -> dict[str, StatistId]:
    return {
        each.name: each.id for each in state.statists.values() if each.nature is Nature.CITY and state.stands(each.id)
    }


def named_place(state: State, typed: str) -> StatistId | None:
    _, place = find_item(typed, places(state) | {ELSEWHERE: None}, "Nobody can live in a place")
    return place


def place_name(state: State, place: StatistId | None) -> str:
    return ELSEWHERE if place is None else state.statists[place].name


def name_taken(state: State, name: str) -> bool:
    """Say whether a character, statist or Engine value has this name. No two may, so any can be named anywhere."""
    groups = (state.characters.values(), state.statists.values(), state.newcomers, state.engine.values)
    return fold(name) in ("world", ELSEWHERE, *(fold(each.name) for group in groups for each in group))


def new_name(state: State, typed: str, what: str) -> str:
    name = read_line(typed, what)
    if name_taken(state, name):
        raise Refusal(f"There is already a character, statist or Engine value called {name}. Choose another name.")
    return name


def check_room_for_statist(state: State) -> None:
    if len(state.statists) >= MOST_STATISTS:
        raise Refusal(f"A campaign has at most {MOST_STATISTS} statists. The GM can mark one as gone with /gm set.")


def forebear(state: State, character: Character) -> Forebear:
    return Forebear(
        name=character.name,
        heritage=character.heritage,
        affinities=tuple(each.name for each in character.affinities),
        degeneration=state.degeneration(character),
    )
