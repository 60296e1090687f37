"""What an import checks beyond the state's own validity: its counters, its events, and that play can go on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from timaeus_rules.core.seats import TABLE, Seats
from timaeus_rules.core.validation import Counts, Part, Path, Unsound, parts, require
from timaeus_rules.drives import events
from timaeus_rules.drives.commands.table import DeadlinePassed, Start
from timaeus_rules.drives.model.characters import Character
from timaeus_rules.drives.model.checks import MOST_DICE, SIDES, Check, CheckDie
from timaeus_rules.drives.state import Asked, Call, DrivesCommand, State
from timaeus_rules.drives.validation import states
from timaeus_rules.refusal import Refusal

_MOST_ITEMS = 1_000
_LONGEST_NAME = 200
_LONGEST_TEXT = 4_000
_NAMES = ("who", "name", "title", "effect")


@contextmanager
def _placed(at: Path) -> Iterator[None]:
    """Turn a refusal into a fault at this path, since the rules do not know where in a file they are."""
    try:
        yield
    except Refusal as refusal:
        raise Unsound(at, f"is not one that play could reach ({str(refusal).rstrip('.')})") from None


def check_state(state: State, seats: Seats, counts: Counts, at: Path) -> None:
    with _placed(at):
        states.check(state, seats)
    require(state.wait <= counts.id, (*at, "wait"), "is an id above last_id")
    for part in parts(state, at):
        check_part(part, counts)


def check_part(part: Part, counts: Counts) -> None:
    """Check a value by the rules that hold wherever it is found, in the state or in one of the game's own events."""
    match value := part.value:
        case Character():
            part.require(value.id <= counts.id, "has an id above last_id")
            part.require(0 <= value.last_check <= counts.number, "has a check above last_number")
            with _placed(part.path):
                states.check_character(value)
        case Call():
            part.require(0 != value.id <= counts.id, "has an id above last_id")
        case Asked():
            part.require((value.check or 0) <= counts.number, "has a check above last_number")
        case Check():
            part.require(
                (value.number >= 0 or value.room.is_secret) and value.number <= counts.number,
                "has a number above last_number",
            )
            part.require(
                0 < len(value.dice) <= MOST_DICE and all(die.face for die in value.dice), "is no possible check"
            )
        case CheckDie():
            part.require(0 <= value.face <= SIDES, "is no possible die")
        case events.Tossed():
            part.require(value.sides in (2, 20) and 0 < value.face <= value.sides, "is no possible toss")
        case events.SecretlyRolled() | events.HookUsed():
            part.require(value.audience != TABLE, "is a secret, and yet for the whole table")
        case _:
            _check_size(part)


def _check_size(part: Part) -> None:
    if isinstance(part.value, str):
        part.at_most(_LONGEST_NAME if part.field in _NAMES else _LONGEST_TEXT)
    elif isinstance(part.value, tuple):
        part.at_most(_MOST_ITEMS)
    elif part.field in ("faces", "hit_dice"):
        part.within(1, SIDES)


def rehearse(state: State, play: Callable[[DrivesCommand], State]) -> None:
    """Start the game, or else let a deadline pass so that every open call is rolled."""
    with suppress(Refusal):
        play(DeadlinePassed() if state.started else Start())
