"""Gaining Hope, Despair and tokens, and choosing what they buy."""

from collections import Counter
from dataclasses import dataclass

from timaeus_rules.cities.commands.moves import accept
from timaeus_rules.cities.events import GainUsed, Granted
from timaeus_rules.cities.model.soldiers import CALM, MIND, Condition, Gain, Soldier, Token
from timaeus_rules.cities.model.uses import FOR_ANYONE, PAID_WITH, USES, Use
from timaeus_rules.cities.play import bag
from timaeus_rules.cities.play.lookup import named_soldier, own_soldier, require_before_endgame
from timaeus_rules.cities.state import CitiesCommand, CitiesTurn, Mood, State
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.text import check_range, listing
from timaeus_rules.refusal import Refusal, Stale

MOST_GRANTED = 10
_COUNTS = {
    Use.MEND: ("wounds", -2),
    Use.HEAL: ("wounds", -3),
    Use.RESOURCES: ("resources", 2),
    Use.SPOILS: ("resources", 2),
    Use.AMMO: ("ammo", 4),
    Use.EXPERIENCE: ("experience", 1),
}
_EDGES = {Use.MIND: MIND, Use.CALM: CALM}


def _why_useless(use: Use, target: Soldier) -> str:
    """Say why a use would do nothing for a soldier, or return nothing if it would help."""
    if use in (Use.MEND, Use.HEAL) and not target.wounds:
        return f"{target.name} has no wounds."
    if use in (Use.STAGGER, Use.WAKE) and target.condition is not Condition.UNCONSCIOUS:
        return f"{target.name} is not unconscious."
    if use is Use.ONGOING and target.desperate:
        return f"{target.name} has that +1 already, and it does not stack."
    return ""


def open_uses(state: State, soldier: Soldier) -> dict[Use, list[SeatId]]:
    """Return what a soldier's gains can buy now, with the seats of those for whom each can be bought."""
    targets = {
        use: [each.seat for each in (state.roster if use in FOR_ANYONE else [soldier]) if not _why_useless(use, each)]
        for gain in dict.fromkeys(soldier.gains)
        for use in USES[gain]
    }
    return {use: seats for use, seats in targets.items() if seats}


def _buy(turn: CitiesTurn, soldier: Soldier, use: Use, target: Soldier) -> None:
    state = turn.state
    soldier.gains.remove(PAID_WITH[use])
    if use in _COUNTS:
        target.add(*_COUNTS[use])
    elif use in _EDGES:
        target.edges.append(_EDGES[use])
    elif use is Use.BAG:
        bag.put(state, Mood.HOPE, soldier.seat)
    elif use in (Use.STAGGER, Use.WAKE):
        target.condition = Condition.STANDING
    elif use is Use.ONGOING:
        target.desperate = True
    elif use in (Use.FEAT_TOKEN, Use.LESSON_TOKEN):
        state.mission.despair_token_due |= all(each.token is not Token.DESPAIR for each in state.soldiers.values())
        bag.give_token(turn, soldier, Token.HOPE)


def warn_of_defaults(turn: CitiesTurn) -> None:
    if names := listing(each.name for each in turn.state.roster if each.gains):
        turn.warn(f"The unspent gains of {names} are chosen for them: a Hope goes into the bag, and a boon is lost.")


def take_defaults(turn: CitiesTurn) -> None:
    """Spend every gain that is still held on its default use."""
    for soldier in turn.state.roster:
        for gain, times in Counter(soldier.gains).items():
            use = USES[gain][0]
            turn.tell(GainUsed(who=soldier.name, use=use, target=soldier.name, times=times, hushed=use is Use.NOTHING))
            for _ in range(times):
                _buy(turn, soldier, use, soldier)


@dataclass(frozen=True)
class Spend(CitiesCommand):
    use: Use
    soldier: str | None = None
    held: int | None = None
    """How many gains the soldier had when the menu was made, so that choosing from it twice spends only one."""

    def run(self, turn: CitiesTurn) -> None:
        require_before_endgame(turn.state)
        soldier = own_soldier(turn)
        if PAID_WITH[self.use] not in soldier.gains:
            raise Stale("You have gained nothing that buys that, or have spent it. /me shows what you hold.")
        if self.held not in (None, len(soldier.gains)):
            raise Stale("You have spent or gained something since that menu was made. /me has a fresh one.")
        target = named_soldier(turn.state, self.soldier) if self.soldier and self.use in FOR_ANYONE else soldier
        if why := _why_useless(self.use, target):
            raise Refusal(f"{why} Choose someone or something else.")
        for last in turn.state.open_rolls:
            if PAID_WITH[self.use] is Gain.FEAT and last.roll.seat == soldier.seat:
                accept(turn, last)
        turn.tell(GainUsed(who=soldier.name, use=self.use, target=target.name, hushed=self.use is Use.NOTHING))
        _buy(turn, soldier, self.use, target)


@dataclass(frozen=True)
class Grant(CitiesCommand):
    """Give a soldier Hope or Despair. With no soldier named, the points go into the bag as the table's."""

    mood: Mood
    soldier: str | None = None
    points: int = 1

    gm_only = True

    def run(self, turn: CitiesTurn) -> None:
        require_before_endgame(turn.state)
        points, room = check_range(self.points, "A grant", 1, MOST_GRANTED), turn.context.room.if_open
        if self.soldier:
            soldier = named_soldier(turn.state, self.soldier)
            bag.gain(turn.state, soldier, self.mood, points)
            turn.tell(Granted(who=soldier.name, mood=self.mood, points=points, calls=(soldier.seat,)).within(room))
        else:
            bag.put(turn.state, self.mood, None, points)
            turn.tell(Granted(who=None, mood=self.mood, points=points).within(room))


@dataclass(frozen=True)
class HandOutDespair(CitiesCommand):
    soldier: str

    gm_only = True

    def run(self, turn: CitiesTurn) -> None:
        require_before_endgame(turn.state)
        if not turn.state.mission.despair_token_due:
            raise Refusal(
                "You may hand out a Despair token when a player makes a Hope token and nobody holds a Despair one. "
                "To correct a sheet, use /cities set."
            )
        turn.state.mission.despair_token_due = False
        bag.give_token(turn, named_soldier(turn.state, self.soldier), Token.DESPAIR)
