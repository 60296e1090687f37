"""Reading what comes back from menus and forms. A form that is reopened has text boxes where its menus were."""

from collections.abc import Iterable
from enum import StrEnum
from typing import TypeVar

from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.widgets.forms import Field
from timaeus_rules.cities.commands.moves import WHAT_LIMIT, Attempt
from timaeus_rules.cities.game import CITIES
from timaeus_rules.cities.model.rolls import PARTIAL_HIT, SIDES
from timaeus_rules.cities.model.soldiers import Soldier
from timaeus_rules.cities.views import View
from timaeus_rules.core.odds import chance
from timaeus_rules.parsing.dice import Die
from timaeus_rules.parsing.names import find
from timaeus_rules.parsing.text import means_none, read_number
from timaeus_rules.refusal import Stale

E = TypeVar("E", bound=StrEnum)

NAME_BOX = 120
"""The limit on a name's length, as Discord may count it."""
SOLDIER = Field("soldier", "Soldier", NAME_BOX)
_HITS = ", ".join(
    f"{bonus:+} {float(chance([Die(SIDES)] * 2, PARTIAL_HIT - bonus, 2 * SIDES)):.0%}" for bonus in range(-2, 3)
)
_ABOUT_STAT = "It is added to 2d6. A total of 10 or more is a full hit, 7 to 9 a partial one."
_ABOUT_MODIFIER = f"The sheet's are added. Odds of 7+ by stat and modifier: {_HITS}"
MOVE_FIELDS = (
    Field("stat", "Stat", NAME_BOX, about=_ABOUT_STAT),
    Field("what", "What is tried?", WHAT_LIMIT, "Cross the spillway unseen", required=False),
    Field("modifier", "Modifier", 4, "+1", _ABOUT_MODIFIER, required=False),
    Field("kind", "Kind of move", 10, about="On 13 or more, a heroic move can bring a Hope token.", required=False),
)
ORDINARY, HEROIC = MOVE_KINDS = ("Ordinary", "Heroic")


def titles(options: Iterable[StrEnum]) -> list[str]:
    return [each.title() for each in options]


def pick(typed: str, options: Iterable[E]) -> E:
    return find(typed, {each.title(): each for each in options}, "There is no choice")


def read_attempt(stat: str, what: str, modifier: str, kind: str) -> Attempt:
    heroic = find(kind or ORDINARY, {ORDINARY: False, HEROIC: True}, "There is no kind")
    is_given = modifier.strip() and not means_none(modifier)
    return Attempt(stat, what, read_number(modifier, "A modifier") if is_given else 0, heroic)


def soldier_at(view: View, seat: str) -> Soldier:
    """Return the soldier in the seat that a button or a menu names."""
    for soldier in view.soldiers.values():
        if str(soldier.seat) == seat:
            return soldier
    raise Stale("That soldier is out of the game. /me shows what you can do now.")


async def name_at(request: Request, seat: str) -> str:
    return soldier_at((await request.glance(CITIES)).view, seat).name
