"""Finding the characters, pools and tasks that people name."""

import re

from timaeus_rules.atlantis.abilities import NO_SKILL
from timaeus_rules.atlantis.state import Character, Motivation, Phase, State, year_pool
from timaeus_rules.atlantis.tasks import PoolId, Task
from timaeus_rules.emojis import identity
from timaeus_rules.names import find, known
from timaeus_rules.refusal import Refusal
from timaeus_rules.seats import SeatId, Seats, present
from timaeus_rules.text import fold, listing, quote, split_list, tidy

YEAR = "year"
YEAR_NAMES = (YEAR, "year dice", "year pool")
MOST_POOLS = 10


def require_started(phase: Phase) -> None:
    if phase is Phase.SETUP:
        raise Refusal("The campaign has not started yet. The GM opens year 1 with /campaign start.")


def own_character(state: State, seat: SeatId) -> Character:
    character = state.character_of(seat)
    if character is None:
        raise Refusal("You have no character yet. Make one with /character create.")
    return character


def named_character(state: State, typed: str) -> Character:
    return find(typed, {each.name: each for each in state.characters.values()}, "There is no character")


def named_skill(character: Character, typed: str) -> str:
    """The name of one of the character's skills or affinities, or "" for a try with no skill."""
    if fold(typed) == NO_SKILL:
        return ""
    labels = {f"{ability.name} {ability.level}": ability for ability in character.abilities.values()}
    missing = f"{character.name} has no skill or affinity"
    return (known(typed, labels) or find(typed, character.abilities, missing)).name


def _by_emoji(typed: str, motivations: list[Motivation]) -> Motivation | None:
    """A motivation named by its emoji, alone or in front of its name."""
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


def shared_pools(state: State, seat: SeatId, seats: Seats) -> dict[str, PoolId]:
    """The year pools that others have opened to this player."""
    lenders = (other for other in present(seats) if seat in state.players[other].shares_with)
    return {f"{seats[lender].name}'s {YEAR}": year_pool(lender) for lender in lenders}


def _pool(state: State, seat: SeatId, typed: str, pools: dict[str, PoolId]) -> PoolId | None:
    if fold(typed) in YEAR_NAMES:
        return year_pool(seat)
    motivation = _by_emoji(tidy(typed), state.motivations_of(seat))
    plain = {", ".join(split_list(name)): pool for name, pool in pools.items()}
    return known(typed, pools) or known(typed, plain) or (motivation.pool if motivation else None)


def named_pool(state: State, seat: SeatId, typed: str, missing: str = "You have no pool") -> PoolId:
    pools = own_pools(state, seat)
    return _pool(state, seat, typed, pools) or find(typed, pools, missing)


def named_pools(state: State, seat: SeatId, seats: Seats, typed: str | None) -> tuple[PoolId, ...]:
    """The pools in a list with commas, where a name may have commas of its own."""
    pools = shared_pools(state, seat, seats) | own_pools(state, seat)
    pieces, found = split_list(typed or "") or [YEAR], []
    if len(pieces) > MOST_POOLS * 3:
        raise Refusal(f"A roll can draw on at most {MOST_POOLS} pools. Name fewer.")
    while pieces:
        for length in range(len(pieces), 0, -1):
            if pool := _pool(state, seat, ", ".join(pieces[:length]), pools):
                break
        found.append(pool or find(pieces[0], pools, "You have no pool"))
        pieces = pieces[length:]
    if len(set(found)) > MOST_POOLS:
        raise Refusal(f"A roll can draw on at most {MOST_POOLS} pools. Name fewer.")
    return tuple(dict.fromkeys(found))


def numbered_task(state: State, typed: str) -> Task:
    """An open task, from "7", "#7" or a label that starts so."""
    found = re.match(r"(?:task |action |no\.? ?)?#? ?(\d{1,9})(?!\d)", fold(typed))
    if found and int(found[1]) in state.tasks:
        return state.tasks[int(found[1])]
    cause = (
        f"Task #{found[1]} is not open: it is over, or was never asked for."
        if found
        else f"{quote(typed)} is not a task's number."
    )
    numbers = listing(f"#{number}" for number in state.tasks)
    raise Refusal(f"{cause} Open now: {numbers}." if numbers else f"{cause} No task is open now.")
