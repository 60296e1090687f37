"""The Future Bag, and the tokens that overflow into it."""

from timaeus_rules.cities.events import TokenGiven
from timaeus_rules.cities.model.soldiers import Gain, Soldier, Token
from timaeus_rules.cities.state import CitiesTurn, Mood, State
from timaeus_rules.core.seats import SeatId


def _tagged(state: State, mood: Mood) -> dict[SeatId, int]:
    """Return how many of the bag's points bear each seat's tag."""
    return {seat: getattr(state.private[seat], mood) for seat in sorted(state.private)}


def _add(holder: object, mood: Mood, points: int) -> None:
    setattr(holder, mood, getattr(holder, mood) + points)


def put(state: State, mood: Mood, maker: SeatId | None, points: int = 1) -> None:
    """Put points into the bag, with their maker's tag or, with no maker, as the table's."""
    _add(state, mood, points)
    if maker is not None:
        _add(state.private[maker], mood, points)


def take(state: State, mood: Mood, spender: SeatId) -> bool:
    """Take a point from the bag, or return False: the spender's own, else the table's, else the largest holder's."""
    if not getattr(state, mood):
        return False
    _add(state, mood, -1)
    if getattr(state.private[spender], mood):
        _add(state.private[spender], mood, -1)
    trim(state)
    return True


def is_overdrawn(state: State) -> bool:
    """Say whether more points bear soldiers' tags than the bag holds."""
    return any(sum(_tagged(state, mood).values()) > getattr(state, mood) for mood in Mood)


def trim(state: State) -> None:
    """Take from the largest holders any points that the bag's totals do not cover, as after a secret is unsealed."""
    for mood in Mood:
        while sum((tagged := _tagged(state, mood)).values()) > getattr(state, mood):
            _add(state.private[max(tagged, key=tagged.__getitem__)], mood, -1)


def pay(state: State, spender: SeatId) -> Mood:
    """Take a Hope from the bag or, if there is none, add a Despair. Return which it was."""
    if take(state, Mood.HOPE, spender):
        return Mood.HOPE
    put(state, Mood.DESPAIR, spender)
    return Mood.DESPAIR


def settle_debts(state: State) -> None:
    """Charge the bag for the private rolls of a wait that is over."""
    for seat, dossier in sorted(state.private.items()):
        for _ in range(dossier.hope_owed):
            pay(state, seat)
        put(state, Mood.DESPAIR, seat, dossier.despair_owed)
        dossier.hope_owed = dossier.despair_owed = 0


def gain(state: State, soldier: Soldier, mood: Mood, points: int = 1) -> None:
    """Give a soldier points. Each Hope waits to be spent. Despair goes into the bag, and brings one choice in all."""
    if mood is Mood.HOPE:
        soldier.gains += [Gain.HOPE] * points
    else:
        put(state, mood, soldier.seat, points)
        soldier.gains.append(Gain.DESPAIR)


def give_token(turn: CitiesTurn, soldier: Soldier, token: Token) -> None:
    turn.tell(TokenGiven(who=soldier.name, token=token, held=soldier.token))
    if soldier.token is token:
        put(turn.state, Mood.HOPE if token is Token.HOPE else Mood.DESPAIR, soldier.seat)
    else:
        soldier.token = Token(soldier.token + token)
