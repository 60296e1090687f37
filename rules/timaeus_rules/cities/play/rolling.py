"""Throwing a soldier's dice, drawing lots, and moving Loyalty."""

from collections.abc import Sequence

from timaeus_rules.cities.events import LoyaltyMoved, Rolled, RolledInPrivate, roll_topic
from timaeus_rules.cities.model.rolls import Modifier, Purpose, Roll, throw
from timaeus_rules.cities.model.soldiers import Move, Soldier
from timaeus_rules.cities.state import CitiesTurn
from timaeus_rules.core.rooms import Room
from timaeus_rules.core.seats import SeatId, only


def roll(turn: CitiesTurn, soldier: Soldier, purpose: Purpose, stat: str, *modifiers: Modifier) -> Roll:
    """Roll for a soldier. The sheet is left as it is, so that the roll can be made in private."""
    return Roll(
        seat=soldier.seat,
        who=soldier.name,
        mission=turn.state.mission.number,
        purpose=purpose,
        dice=throw(turn.context.roller),
        modifiers=soldier.modifiers(stat, *modifiers),
    )


def show(
    turn: CitiesTurn,
    rolled: Roll,
    room: Room,
    *,
    move: Move | None = None,
    target: str = "",
    calls: tuple[SeatId, ...] = (),
) -> int:
    """Show a roll in a room and return its number. That spends the soldier's forward, and closes the roll before."""
    number = turn.number_in(room)
    turn.state.soldiers[rolled.seat].forward = 0
    turn.state.set_last_roll(room, None)
    shown = Rolled(topic=roll_topic(number), number=number, roll=rolled, move=move, target=target, calls=calls)
    turn.tell(shown.within(room))
    return number


def keep_private(turn: CitiesTurn, rolled: Roll) -> None:
    """Keep a roll as its soldier's answer in this wait, and tell only them."""
    turn.state.answer(rolled.seat).roll = rolled
    turn.tell(RolledInPrivate(audience=only(rolled.seat), roll=rolled))


def draw_lots(turn: CitiesTurn, seats: Sequence[SeatId], number: int = 1) -> list[SeatId]:
    left = list(seats)
    return [left.pop(turn.context.roller(len(left)) - 1) for _ in range(min(number, len(left)))]


def shift_loyalty(turn: CitiesTurn, seat: SeatId, points: int) -> None:
    dossier = turn.state.private[seat]
    before = dossier.loyalty
    dossier.shift(points)
    turn.tell(LoyaltyMoved(audience=only(seat), before=before, after=dossier.loyalty))
