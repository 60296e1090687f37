"""What a funeral, a charity or a device costs the squad, and whether it can be afforded now."""

from timaeus_rules.cities.model.soldiers import Fate, Soldier
from timaeus_rules.cities.play.lookup import names_of, require_open_play
from timaeus_rules.cities.state import Cause, State
from timaeus_rules.core.seats import SeatId, Seats
from timaeus_rules.parsing.text import counted
from timaeus_rules.refusal import Refusal

COSTS = {Cause.CHARITY: 10, Cause.DEVICE: 20}


def unmourned(state: State) -> list[Soldier]:
    return [each for each in state.gone if each.fate is Fate.DEAD and not each.mourned]


def supply_for(cause: Cause) -> str:
    return "salvage" if cause is Cause.DEVICE else "resources"


def shares_of(state: State, cause: Cause, payers: list[SeatId]) -> dict[SeatId, int]:
    """Return what each payer owes, or refuse. A charity or a device is shared as evenly as their stocks allow."""
    stocks: dict[SeatId, int] = {seat: getattr(state.soldiers[seat], supply_for(cause)) for seat in payers}
    if cause is Cause.FUNERAL:
        each = len(unmourned(state))
        if short := names_of(state, [seat for seat in payers if stocks[seat] < each]):
            raise Refusal(f"The funeral costs each survivor {counted(each, 'Resource')}, and {short[0]} has too few.")
        return dict.fromkeys(payers, each)
    if (held := sum(stocks.values())) < COSTS[cause]:
        raise Refusal(
            f"A {cause} costs {COSTS[cause]} {supply_for(cause).title()}, and the squad has {held}. Find more."
        )
    shares = dict.fromkeys(payers, 0)
    for _ in range(COSTS[cause]):
        shares[min((seat for seat in payers if shares[seat] < stocks[seat]), key=shares.__getitem__)] += 1
    return shares


def require_possible(state: State, cause: Cause) -> None:
    require_open_play(state)
    if not state.settings.more_hope:
        raise Refusal("This table plays without those sources of Hope. The GM can turn on the setting more-hope.")
    if cause is Cause.FUNERAL and not unmourned(state):
        raise Refusal("Nobody has died since the last funeral.")
    if cause is Cause.DEVICE and not state.settings.workshop:
        raise Refusal("A device needs a workshop with an artizan. Once there is one, the GM sets workshop to on.")


def is_possible(state: State, seats: Seats, cause: Cause, seat: SeatId) -> bool:
    """Say whether a soldier could propose the venture now, or agree to it."""
    agreed = (each for venture in state.mission.ventures if venture.cause is cause for each in venture.agreed)
    try:
        require_possible(state, cause)
        shares_of(state, cause, sorted({*agreed, *state.on_hand(seats), seat}))
    except Refusal:
        return False
    return True
