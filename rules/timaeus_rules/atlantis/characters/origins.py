"""Where a new character comes from: parents, heritage, schooling and place."""

from dataclasses import dataclass
from itertools import permutations

from timaeus_rules.atlantis.characters.people import (
    CITY,
    COURSES,
    MOST_AFFINITIES,
    PURE,
    Character,
    Forebear,
    Schooling,
    affinities_allowed,
)
from timaeus_rules.atlantis.lookup import forebear, named_place
from timaeus_rules.atlantis.state import Phase, State
from timaeus_rules.atlantis.world.engine import DEGENERATION
from timaeus_rules.parsing.lists import read_names
from timaeus_rules.parsing.names import find
from timaeus_rules.parsing.text import check_range, fold, listing, means_none
from timaeus_rules.refusal import Refusal

UNNAMED = (Forebear(name="human", heritage=0), Forebear(name="Atlantean", heritage=PURE))
"""Parents who are not characters."""
_NUMBERS = ("no", "one", "two", "three")


@dataclass(frozen=True)
class Origin:
    parents: str | None = None
    heritage: int | None = None
    schooling: str | None = None
    place: str | None = None

    def give(self, state: State, character: Character) -> None:
        """Give a new character this origin, and the points that follow from it."""
        if state.year.phase is Phase.SETUP and self != Origin():
            raise Refusal("The first characters are kings of pure blood and Atlantean schooling. Leave the rest out.")
        if self.parents and not means_none(self.parents):
            self._inherit(state, character, self.parents)
        elif self.heritage is not None:
            character.heritage = check_range(self.heritage, "Heritage", 0, PURE)
        check_heritage(character)
        character.place = named_place(state, self.place) if self.place else CITY if state.stands(CITY) else None
        character.schooling = self._schooling(state, character)
        full, years = len(character.affinities) == MOST_AFFINITIES, COURSES[character.schooling].years
        character.school_years = 0 if full and character.age < years else years
        character.king = full and not state.arc.fall
        character.count_every_year()

    def _inherit(self, state: State, child: Character, typed: str) -> None:
        living = (forebear(state, each) for each in state.characters.values())
        options = {each.name: each for each in (*UNNAMED, *state.forebears, *living)}
        names = read_names(typed, options)
        if len(names) != 2 or self.heritage is not None:
            raise Refusal("Name two parents, as in Ione, Theron or Ione, human. Heritage then follows from theirs.")
        parents = [find(name, options, "There is no character") for name in names]
        if parents[0] == parents[1] and parents[0] not in UNNAMED:
            raise Refusal("Name two different parents. For one who is no character, write human or Atlantean.")
        child.parents = tuple(parent.name for parent in parents if parent not in UNNAMED)
        child.heritage = sum(parent.heritage for parent in parents) // 2
        if child.affinities:
            state.engine.set(DEGENERATION, sum(parent.degeneration for parent in parents) // 2, child.id)
        _check_inheritance(child, [parent for parent in parents if parent.affinities])

    def _schooling(self, state: State, character: Character) -> Schooling:
        """Return the schooling that was asked for, or by default the best that the character could have finished."""
        if state.year.phase is Phase.SETUP:
            return Schooling.ATLANTEAN
        full = len(character.affinities) == MOST_AFFINITIES
        possible = {
            Schooling.ATLANTEAN: full and character.age >= COURSES[Schooling.ATLANTEAN].years,
            Schooling.INCOMPLETE: full or character.age >= COURSES[Schooling.INCOMPLETE].years,
            Schooling.HUMAN: not full,
        }
        if not self.schooling:
            return next(each for each in possible if possible[each]) if full else Schooling.HUMAN
        schooling = find(self.schooling, {each.value: each for each in Schooling}, "There is no schooling")
        if not possible[schooling]:
            raise Refusal(
                f"{character.name}'s schooling cannot be {schooling}. Atlantean takes three affinities and 15 years, "
                "and incomplete takes 5 years or three affinities, who never count as human."
            )
        return schooling


def check_heritage(character: Character) -> None:
    allowed = affinities_allowed(character.heritage)
    if len(character.affinities) not in allowed:
        number = listing((_NUMBERS[each] for each in allowed), "or")
        raise Refusal(
            f"Heritage of {character.heritage}% gives {number} affinities, "
            f"and this sheet has {len(character.affinities)}. Write them like Dance 20, Alchemy 20, Physics 20."
        )


def _check_inheritance(child: Character, parents: list[Forebear]) -> None:
    """Refuse unless all the child's affinities but one come from different parents, as far as those have any."""
    owed = min(max(len(child.affinities) - 1, 0), len(parents))
    for donors in permutations(parents, owed):
        for taken in permutations(child.affinities, owed):
            if all(fold(each.name) in map(fold, donor.affinities) for each, donor in zip(taken, donors, strict=True)):
                return
    offers = "; ".join(f"{parent.name} has {listing(parent.affinities)}" for parent in parents)
    raise Refusal(f"A child takes one affinity freely, and one from each parent for the rest. {offers}.")
