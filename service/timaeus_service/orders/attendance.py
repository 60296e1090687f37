"""Saying that the table need not wait: Ready, and away."""

from dataclasses import dataclass
from typing import Any, Literal

from timaeus_rules.refusal import Refusal
from timaeus_service import readiness
from timaeus_service.calls import Call
from timaeus_service.events import SeatChanged
from timaeus_service.orders import Order
from timaeus_service.sitting import Sitting


@dataclass(frozen=True)
class SayReady(Order):
    until: Literal["phase", "year", "no"] = "phase"
    window: str | None = None
    """The wait that a button was posted for."""

    gm_only = False

    async def run(self, sitting: Sitting[Any], call: Call) -> None:
        actor, window = sitting.actor, sitting.window
        if actor.gm:
            raise Refusal("Ready is for the players. The GM moves on with /phase next.")
        if window is None or self.window not in (None, window.key):
            raise Refusal("That wait is over, or has not begun. /campaign status shows what is awaited now.")
        if self.until == "phase" and not window.ends_early:
            raise Refusal("This phase waits for the GM, not for the players. You can be Ready for the whole year.")
        if actor.away and self.until != "no":
            await SetAway(away=False).run(sitting, call)
        marks = {"phase": window.key, "year": readiness.for_the_year(sitting.year), "no": None}
        sitting.table.chairs[actor.id].ready = marks[self.until]


@dataclass(frozen=True)
class SetAway(Order):
    away: bool = True

    gm_only = False

    async def run(self, sitting: Sitting[Any], call: Call) -> None:
        actor = sitting.actor
        if actor.gm:
            raise Refusal("A GM who is away uses /campaign pause, or hands over with /campaign gm.")
        if actor.away == self.away:
            raise Refusal("You are away already. Come back with /away back:True." if self.away else "You are not away.")
        sitting.table.chairs[actor.id].away = self.away
        sitting.tell(SeatChanged(seat=actor.id, change="away" if self.away else "back"))
        sitting.play(sitting.game.on_table_change, None)
