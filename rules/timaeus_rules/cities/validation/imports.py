"""What an import checks beyond the state's own validity: its counters, its events, and that play can go on."""

from collections.abc import Callable
from contextlib import suppress

from timaeus_rules.cities import events
from timaeus_rules.cities.commands.missions import DeadlinePassed, Start
from timaeus_rules.cities.commands.reviews import OpenReview
from timaeus_rules.cities.model.dossiers import HIGHEST, LOWEST
from timaeus_rules.cities.model.futures import ENDING_KEYS
from timaeus_rules.cities.model.rolls import SIDES, Roll
from timaeus_rules.cities.model.soldiers import HIGHEST_COUNT, Move, Soldier
from timaeus_rules.cities.state import CitiesCommand, Finding, Moment, OpenRoll, Outcome, Phase, Scene, State, Venture
from timaeus_rules.cities.validation import states
from timaeus_rules.cities.validation.limits import MOST_ITEMS, MOST_POINTS
from timaeus_rules.core.seats import TABLE, Seats
from timaeus_rules.core.validation import Counts, Part, Path, parts, require
from timaeus_rules.refusal import Refusal

_LONGEST_NAME = 100
_MOST_MODIFIERS = 10
_LONGEST_TEXTS = {"what": 300, "notes": 1_500, "hope": 1_500, "despair": 1_500, "words": 2_000}
_LONGEST_TEXTS |= dict.fromkeys(("text", "endings"), 3_000)
_LONGEST_TEXTS |= dict.fromkeys(("who", "target", "saved_by", "caller", "about", "stat", "award"), _LONGEST_NAME)


def check_state(state: State, seats: Seats, counts: Counts, at: Path) -> None:
    states.check(state, seats)
    require(state.wait <= counts.id, (*at, "wait"), "is an id above last_id")
    for part in parts(state, at):
        check_part(part, counts)


def check_part(part: Part, counts: Counts) -> None:
    """Check a value by the rules that hold wherever it is found, in the state or in one of the game's own events."""
    match value := part.value:
        case Moment() | Scene() | Venture():
            part.require(0 < value.id <= counts.id, "has an id above last_id")
        case OpenRoll() | events.RollShown():
            in_secret = value.move and value.move.room.is_secret
            fits = (in_secret or value.number > 0) and value.number <= counts.number
            part.require(fits, "has a number above last_number")
        case Roll():
            faces = all(1 <= face <= SIDES for face in value.dice)
            part.require(faces and 0 < len(value.modifiers) <= _MOST_MODIFIERS, "is no possible roll")
        case Move():
            part.require(abs(value.modifier) <= HIGHEST_COUNT, "has no possible modifier")
            fits = (value.room.is_secret or value.call >= 0) and value.call <= counts.id
            part.require(fits, "has an id above last_id")
        case Soldier():
            part.require(0 <= value.peril <= counts.id, "has an id above last_id")
        case Finding():
            part.require(value.number is None or LOWEST <= value.number <= HIGHEST, "is no possible finding")
        case events.Private() | events.ForTheGm() | events.Granted() | events.GainUsed():
            _check_event(value, part)
        case str() if part.field in _LONGEST_TEXTS:
            part.at_most(_LONGEST_TEXTS[part.field])
        case tuple() | list():
            part.at_most(MOST_ITEMS)


def _check_event(event: events.Private | events.ForTheGm | events.Granted | events.GainUsed, part: Part) -> None:
    match event:
        case events.Granted():
            part.require(0 < event.points <= MOST_POINTS, "has no possible number of points")
        case events.GainUsed():
            part.require(0 < event.times <= MOST_POINTS, "has no possible number of uses")
        case _:
            part.require(event.audience != TABLE, "is a secret, and yet for the whole table")
    if isinstance(event, events.EndingWritten):
        part.require(event.ending in ENDING_KEYS, "is of no known ending")


def rehearse(state: State, play: Callable[[CitiesCommand], State]) -> None:
    """Play through a review and its profiles, or a few waits of the EndGame, with nobody answering."""
    if state.phase is Phase.SETUP:
        with suppress(Refusal):
            play(Start())
    with suppress(Refusal):
        state = play(OpenReview(Outcome.STALEMATE))
    for _ in range(3):
        if state.phase not in (Phase.SETUP, Phase.MISSION, Phase.ENDED):
            with suppress(Refusal):
                state = play(DeadlinePassed())
