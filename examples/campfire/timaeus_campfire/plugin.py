"""Campfire as one object, which the entry point in pyproject.toml names."""

from timaeus_campfire import talk
from timaeus_campfire.rules import CAMPFIRE, LOGS_BY_FACE, MOST_LOGS, State, TaleTold
from timaeus_cogs.plugins.guide import Guide
from timaeus_cogs.plugins.plugin import Creation, Option, Plugin
from timaeus_cogs.plugins.rulebook import Page, Rulebook
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_rules import Seats
from timaeus_rules.core.validation import Counts, Part, Path, require
from timaeus_service.core.game_interface import Checks

_WELCOME = "You are travellers around a fire. Each night, tell one short tale that takes something from the last."
_PAGES = (
    Page("Campfire", f"{_WELCOME} Tales feed the fire. See how many nights you can keep it alive."),
    Page("Tales", "Roll a d6 for each tale. A 1 earns nothing, 2 to 4 a log, 5 two logs and 6 three.", ["dice"]),
    Page("The fire", "The first night burns one log, and each night burns one more than the last.", ["logs", "nights"]),
)


def _check_state(state: State, seats: Seats, counts: Counts, at: Path) -> None:
    require(0 < state.kindling <= MOST_LOGS and 0 <= state.logs <= MOST_LOGS, at, "has no possible number of logs")
    require(0 <= state.cold <= state.night, (*at, "cold"), "is more than the nights could have brought")


def _check_part(part: Part, counts: Counts) -> None:
    if isinstance(part.value, TaleTold):
        part.require(part.value.face in LOGS_BY_FACE, "has no possible roll")


PLUGIN = Plugin(
    game=CAMPFIRE,
    guide=Guide(
        welcome=lambda campaign: _WELCOME,
        chapter="night",
        deeds={"TellTale": "told a tale"},
    ),
    rulebook=Rulebook(CAMPFIRE, lambda view: _PAGES, Button("campfire-rules", "Read about…")),
    handlers=(talk,),
    cogs=(talk.CampfireCog,),
    creation=Creation([Option("logs", int, "Campfire: the logs with which the fire is lit")], CAMPFIRE.new),
    checks=Checks(_check_state, _check_part),
)
