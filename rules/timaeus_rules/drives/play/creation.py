"""Reading the parts of a sheet, each against its budget."""

import re
from collections.abc import Iterable, Sequence

from timaeus_rules.drives.model.characters import (
    ATTRIBUTE_POINTS,
    ATTRIBUTES,
    DRIVES_EACH,
    HIGHEST_RATING,
    Drive,
    DriveKind,
    Rated,
    trait_budget,
)
from timaeus_rules.parsing.lists import read_entries, read_labelled, write_name
from timaeus_rules.parsing.names import find, meant
from timaeus_rules.parsing.text import check_range, counted, listing, quote, read_line, straighten
from timaeus_rules.refusal import Refusal

TRAIT_LIMIT = 80
DRIVE_LIMIT = 300
DESCRIPTION_LIMIT = 1000
HIGHEST_START = 20
HIGHEST_TYPED = 20
"""The highest number that is read as a trait's rating. A higher one is part of its name, as in AK 47."""
_ATTRIBUTE_NAMES = {name: name for name in ATTRIBUTES}


def read_name(text: str) -> str:
    name = read_line(text, "A character's name")
    if re.search("[,;]", straighten(name)):
        raise Refusal("A name cannot hold a comma or a semicolon, since they set names apart in a list. Leave it out.")
    return name


def read_drives(text: str) -> tuple[Drive, ...]:
    labelled = read_labelled(text, [kind.value for kind in DriveKind], title="drives")
    if not labelled or not labelled[0][0]:
        stray = f"{quote(labelled[0][1])} has no kind. " if labelled else ""
        raise Refusal(f"{stray}Begin each drive with its kind, as in “Belief: ...; History: ...; Goal: ...”.")
    drives = [Drive(kind=DriveKind(kind), text=read_line(said, f"A {kind}", DRIVE_LIMIT)) for kind, said in labelled]
    check_drives(drives)
    return tuple(drives)


def check_drives(drives: Sequence[Drive]) -> None:
    if len(drives) != DRIVES_EACH:
        found = listing(f"the {drive.kind} {quote(drive.text)}" for drive in drives[: DRIVES_EACH + 1])
        count = f"{len(drives)}: {found}" if drives else "0"
        raise Refusal(
            f"A character has exactly three drives, and I count {count}. "
            "Begin each with “Belief:”, “History:” or “Goal:”."
        )
    if len({drive.kind for drive in drives}) == 1:
        raise Refusal(f"The three drives cannot all be of one kind. Change one {drives[0].kind} for another kind.")


def read_attribute_name(text: str) -> str:
    return find(text, _ATTRIBUTE_NAMES, "There is no attribute")


def read_attributes(text: str) -> tuple[Rated, ...]:
    given = [each.but(name=read_attribute_name(each.name)) for each in _read_rated(text)]
    if missing := [name for name in ATTRIBUTES if all(each.name != name for each in given)]:
        raise Refusal(f"Give {listing(missing)} a rating too, from 1 to {HIGHEST_RATING}.")
    _check_budget("Attributes", given, ATTRIBUTE_POINTS)
    return tuple(sorted(given, key=lambda each: ATTRIBUTES.index(each.name)))


def read_traits(text: str, level: int) -> tuple[Rated, ...]:
    traits = [each.but(name=read_trait_name(each.name)) for each in _read_rated(text)]
    _check_budget(f"At level {level}, traits" if level > 1 else "Traits", traits, trait_budget(level))
    return tuple(traits)


def read_trait_name(text: str) -> str:
    name = read_line(text, "A trait's name", TRAIT_LIMIT)
    if attribute := meant(name, _ATTRIBUTE_NAMES):
        raise Refusal(f"{attribute} is an attribute. Give the trait another name.")
    if re.search(r"[,;](?![^()]*\))", straighten(name)) or name.count("(") != name.count(")"):
        raise Refusal(f"{quote(name)} cannot be told apart in a list. Leave out its commas, and close its brackets.")
    return name


def write_rated(rated: Iterable[Rated]) -> str:
    """Write attributes or traits so that they are read back as they are."""
    return ", ".join(f"{write_name(each.name, HIGHEST_TYPED)} {each.rating}" for each in rated)


def _read_rated(text: str) -> list[Rated]:
    found: dict[str, Rated] = {}
    for entry in read_entries(text, highest=HIGHEST_TYPED, title="traits|attributes"):
        name, rating = entry.name_with_note, entry.number
        if rating is None or not name:
            raise Refusal(
                f"{quote(entry.typed)} needs a name and a rating from 1 to {HIGHEST_RATING}, as in Climbing 3. "
                "Commas go between one and the next, and not in a name."
            )
        if meant(name, found):
            raise Refusal(f"{quote(name)} is there twice. Give it once.")
        found[name] = Rated(name=name, rating=check_range(rating, f"The rating of {quote(name)}", 1, HIGHEST_RATING))
    return list(found.values())


def _check_budget(what: str, rated: Sequence[Rated], budget: int) -> None:
    spent = sum(each.rating for each in rated)
    if spent != budget:
        gap = counted(abs(budget - spent), "point")
        advice = f"Add {gap}" if spent < budget else f"Take off {gap}"
        raise Refusal(f"{what} must add up to {budget}, and these come to {spent}. {advice}.")
