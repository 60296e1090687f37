"""What an Atlantis table can change."""

import re
from datetime import timedelta
from itertools import pairwise
from typing import Annotated

from timaeus_rules.atlantis.characters.abilities import ABILITY_NAME_LIMIT
from timaeus_rules.atlantis.dice.pyramids import D10, LADDER, Ladder
from timaeus_rules.core.settings import Setting, Settings, is_off, length, switch
from timaeus_rules.parsing.emojis import read_emoji
from timaeus_rules.parsing.lists import read_names
from timaeus_rules.parsing.text import check_range, fold, read_line, read_number, read_passage
from timaeus_rules.refusal import Refusal

_DAY = timedelta(days=1)
_SUBJECTS_LIMIT = 500
_MAGIC = (
    *("Necromancy", "Summoning", "Conjuration", "Divination", "Alchemy", "Engineering", "Physics", "Genetics"),
    *("Magic", "Sorcery", "Wizardry", "Witchcraft", "Enchant", "Thaumaturgy", "Technology"),
)
_MUNDANE = ("Social engineering", "Metaphysics")


def _read_ladder(text: str) -> Ladder:
    readable = re.fullmatch(r"(?:d?\d{1,2}(?:[ ,;>]+|$))+", fold(text))
    sizes = tuple(map(int, re.findall(r"\d+", text))) if readable else ()
    if sizes[:1] != (D10,) or sizes[-1] < 1 or any(above <= below for above, below in pairwise(sizes)):
        raise Refusal("A ladder starts at d10 and falls, no lower than d1. Write it like d10 d8 d6 d4 d2 d1.")
    return sizes


def _read_decline(text: str) -> int:
    return check_range(read_number(text, "Decline"), "Decline", 0, 10)


def _subjects(about: str) -> Setting:
    def read(text: str) -> tuple[str, ...]:
        names = [] if is_off(text) else read_names(read_passage(text, "A list of subjects", _SUBJECTS_LIMIT))
        return tuple(read_line(name, "A subject", ABILITY_NAME_LIMIT) for name in names)

    return Setting(about, read, lambda names: ", ".join(names) or "none")


_LADDER = Setting("The sizes of die, largest first", _read_ladder, lambda sizes: " ".join(f"d{size}" for size in sizes))


class AtlantisSettings(Settings):
    vignette_length: Annotated[timedelta | None, length("How long the vignette phase lasts")] = 2 * _DAY
    reflexive_length: Annotated[timedelta | None, length("How long reflexive rolls last")] = 2 * _DAY
    actions_length: Annotated[timedelta | None, length("How long the actions phase lasts")] = _DAY
    turning_point_length: Annotated[timedelta | None, length("How long a turning point lasts")] = 3 * _DAY
    aftermath_length: Annotated[timedelta | None, length("How long the aftermath lasts")] = 2 * _DAY
    auto_close: Annotated[bool, switch("The aftermath's deadline closes the year without the GM")] = False
    vignette_rota: Annotated[bool, switch("The players take the vignette in turn")] = False
    chips: Annotated[bool, switch("Giving a die costs one of ten chips")] = False
    carry_late_dice: Annotated[
        bool, switch("Year dice given after the actions were rolled carry into the next year")
    ] = False
    no_banking: Annotated[bool, switch("No marginal success when the plans alone exceed the effective skill")] = True
    single_rise: Annotated[
        bool, switch("A conditional value rises by at most 1 a year, unless every inducer is resisted")
    ] = False
    decline: Annotated[int, Setting("How much decline a failed aging roll adds", _read_decline)] = 1
    year_emoji: Annotated[str, Setting("The reaction that gives a year die", read_emoji)] = "🎲"
    two_emoji: Annotated[str, Setting("The reaction that makes an award two dice", read_emoji)] = "2️⃣"
    three_emoji: Annotated[str, Setting("The reaction that makes an award three dice", read_emoji)] = "3️⃣"
    ladder: Annotated[Ladder, _LADDER] = LADDER
    affinity_only: Annotated[tuple[str, ...], _subjects("Subjects that cannot be taken as skills")] = ()
    skill_only: Annotated[tuple[str, ...], _subjects("Subjects that cannot be taken as affinities")] = ()
    magic: Annotated[
        tuple[str, ...], _subjects("Words that make a subject magic or high technology, which fade after the Fall")
    ] = _MAGIC
    mundane: Annotated[tuple[str, ...], _subjects("Subjects that do not fade, whatever their names hold")] = _MUNDANE

    @property
    def award_emojis(self) -> tuple[str, str, str]:
        return self.year_emoji, self.two_emoji, self.three_emoji
