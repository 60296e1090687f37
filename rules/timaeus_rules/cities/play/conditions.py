"""Telling the table that a soldier has fallen, is dying, or stands again."""

from timaeus_rules.cities.events import ConditionChanged
from timaeus_rules.cities.model.soldiers import Condition, Soldier
from timaeus_rules.cities.state import CitiesTurn
from timaeus_rules.core.rooms import OPEN, Room


def set_condition(
    turn: CitiesTurn, soldier: Soldier, condition: Condition, saved_by: str = "", room: Room = OPEN
) -> None:
    soldier.condition, soldier.peril = condition, turn.context.next_id()
    dying = condition is Condition.DYING
    turn.tell(
        ConditionChanged(
            id=soldier.peril,
            who=soldier.name,
            seat=soldier.seat,
            condition=condition,
            saved_by=saved_by,
            can_refuse=not dying or turn.state.hope > 0,
            calls=(soldier.seat,) if dying else (),
        ).within(room)
    )
