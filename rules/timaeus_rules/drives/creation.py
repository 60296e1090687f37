"""Reading the parts of a sheet, each against its budget."""

import re
from collections.abc import Sequence

from timaeus_rules.drives.characters import (
    ATTRIBUTE_POINTS,
    ATTRIBUTES,
    DRIVES_EACH,
    HIGHEST_RATING,
    Drive,
    DriveKind,
    Rated,
    trait_budget,
)
from timaeus_rules.drives.ratings import name_and_rating
from timaeus_rules.names import find, meant
from timaeus_rules.refusal import Refusal
from timaeus_rules.text import bare, check_range, counted, listing, quote, read_line, split_list, tidy

TRAIT_LIMIT = 80
DRIVE_LIMIT = 300
DESCRIPTION_LIMIT = 1000
HIGHEST_START = 20

_KIND = r"\b(belief|history|goal)"
_DRIVE = re.compile(rf"(?:^|(?<=[;；\n]))[ •*\d.)-]*{_KIND}\b *[:：=–—-]?|{_KIND} *[:：]", re.IGNORECASE)
_NO_COMMA = re.compile(r"(?<=\d) +(?=[^\W\d])")


def read_name(text: str) -> str:
    name = read_line(text, "A character's name")
    if len(split_list(name)) != 1 or name != split_list(name)[0]:
        raise Refusal("A name cannot hold a comma or a semicolon, since they set names apart in a list. Leave it out.")
    return name


def read_drives(text: str) -> tuple[Drive, ...]:
    marks = list(_DRIVE.finditer(text))
    if not marks or bare(text[: marks[0].start()]):
        raise Refusal("Begin each drive with its kind, as in “Belief: ...; History: ...; Goal: ...”.")
    drives = []
    for mark, end in zip(marks, [*(each.start() for each in marks[1:]), len(text)], strict=True):
        kind = DriveKind((mark[1] or mark[2]).title())
        said = read_line(tidy(text[mark.end() : end]).rstrip(" ;；,"), f"A {kind}", DRIVE_LIMIT)
        drives.append(Drive(kind=kind, text=said))
    check_drives(drives)
    return tuple(drives)


def check_drives(drives: Sequence[Drive]) -> None:
    if len(drives) != DRIVES_EACH:
        raise Refusal(
            f"A character has exactly three drives, and I count {len(drives)}. Begin each with Belief, History or Goal."
        )
    if len({drive.kind for drive in drives}) == 1:
        raise Refusal(f"The three drives cannot all be of one kind. Change one {drives[0].kind} for another kind.")


def read_attributes(text: str) -> tuple[Rated, ...]:
    spaced = text if len(split_list(text)) > 1 else _NO_COMMA.sub(", ", text)
    names = {name: name for name in ATTRIBUTES}
    given = [each.but(name=find(each.name, names, "There is no attribute")) for each in _read_rated(spaced)]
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
    if attribute := meant(name, {each: each for each in ATTRIBUTES}):
        raise Refusal(f"{attribute} is an attribute. Give the trait another name.")
    if split_list(name) != [name] or name.count("(") != name.count(")"):
        raise Refusal(f"{quote(name)} cannot be told apart in a list. Leave out its commas, and close its brackets.")
    return name


def _read_rated(text: str) -> list[Rated]:
    found: dict[str, Rated] = {}
    for item in split_list(text):
        name, rating = name_and_rating(item)
        if rating is None or not name:
            raise Refusal(
                f"{quote(item)} needs a name and a rating, as in Climbing 3. Commas go between them, not in a name."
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
