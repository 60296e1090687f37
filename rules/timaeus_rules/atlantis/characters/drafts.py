"""A sheet as a newcomer to the rules writes it: the points that it may spend, and the levels that it leaves out."""

from dataclasses import dataclass

from timaeus_rules.atlantis.characters.abilities import UNSUPPORTED, Ability, read_with_blanks, spent
from timaeus_rules.atlantis.characters.people import COURSES, MOST_AFFINITIES, Schooling
from timaeus_rules.atlantis.characters.skill_kinds import IS_PHYSICAL, fades
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.atlantis.views import Sheet, View
from timaeus_rules.atlantis.world.arc import Law
from timaeus_rules.parsing.text import fold, means_none


@dataclass(frozen=True)
class Allowance:
    """All the points of one sheet, spent or not, and the folded subjects that are closed to it."""

    affinity_points: int
    skill_points: int
    no_affinities: frozenset[str] = frozenset()
    no_skills: frozenset[str] = frozenset()

    @staticmethod
    def at(age: int, view: View) -> "Allowance":
        """Return the allowance of a new character of pure blood, with the best schooling that they could have had."""
        schooled = view.phase is Phase.SETUP or age >= COURSES[Schooling.ATLANTEAN].years
        course = COURSES[Schooling.ATLANTEAN if schooled else Schooling.INCOMPLETE]
        return Allowance(age * course.affinity_points, age * course.skill_points, *_closed(view))

    @staticmethod
    def of(sheet: Sheet, view: View) -> "Allowance":
        affinity_points = sheet.affinity_points + spent(sheet.affinities)
        return Allowance(affinity_points, sheet.skill_points + spent(sheet.skills), *_closed(view))


def _closed(view: View) -> tuple[frozenset[str], frozenset[str]]:
    settings = view.settings
    suggested = (*settings.magic, *IS_PHYSICAL) if view.arc.fall and view.arc.holds(Law.FADING) else ()
    faded = (name for name in suggested if fades(name, settings))
    no_affinities, no_skills = ("Philosophy", *settings.skill_only), (*settings.affinity_only, *faded)
    return frozenset(map(fold, no_affinities)), frozenset(map(fold, no_skills))


@dataclass(frozen=True)
class Draft:
    """Abilities as typed. Those that came without a level stand at 0, and `blanks` names them."""

    abilities: tuple[Ability, ...]
    blanks: frozenset[str] = frozenset()

    def as_affinities(self, points: int) -> tuple[Ability, ...]:
        """Return the abilities as affinities, with the points that are left shared among the blanks."""
        levels = iter(shares(max(points - spent(self.abilities), 0), len(self.blanks)))
        return tuple(each.but(level=next(levels)) if each.name in self.blanks else each for each in self.abilities)

    def as_skills(self, points: int) -> tuple[Ability, ...]:
        """Return the abilities as skills. The blanks share the points that are left, as far as needs no supports."""
        level = min(max(points - spent(self.abilities), 0) // (len(self.blanks) or 1), UNSUPPORTED)
        return tuple(each.but(level=level) if each.name in self.blanks else each for each in self.abilities)


def shares(points: int, ways: int) -> list[int]:
    """Split points as evenly as possible. The remainder is left out where one more would make an illegal spread."""
    each, rest = divmod(points, ways or 1)
    return [each + (place < rest and each > 1) for place in range(ways)]


def read_draft(text: str) -> Draft:
    abilities, blanks = read_with_blanks(text)
    return Draft(abilities, frozenset(blanks))


def read_affinities(text: str) -> Draft:
    """Read a list of affinities. A character has at most three, so "Dance Alchemy Physics" is read as three names."""
    words = text.split()
    bare = (
        len(words) == MOST_AFFINITIES
        and all(word.isalpha() and word != "and" for word in words)
        and not means_none(text)
    )
    return read_draft(", ".join(words) if bare else text)
