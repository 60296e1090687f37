"""Falling, refusing death, and leaving the game."""

from dataclasses import dataclass

from timaeus_rules.cities.events import Departed
from timaeus_rules.cities.model.soldiers import Condition, Fate, Gain, Soldier
from timaeus_rules.cities.play import bag
from timaeus_rules.cities.play.conditions import set_condition
from timaeus_rules.cities.play.lookup import named_soldier, own_soldier, require_before_endgame, require_open_play
from timaeus_rules.cities.state import STORY, CitiesCommand, CitiesTurn, Mood, State
from timaeus_rules.core.game import require_impartial
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.text import read_passage
from timaeus_rules.refusal import Refusal, Stale, Unchanged

WORDS_LIMIT = 2000


def take_out(state: State, seat: SeatId, fate: Fate) -> Soldier:
    """Remove a soldier from the game. Their Hope passes to the table, whether it was in the bag or not yet spent."""
    soldier, mission = state.soldiers.pop(seat), state.mission
    bag.put(state, Mood.HOPE, None, soldier.gains.count(Gain.HOPE))
    soldier.fate, soldier.gains, soldier.called_to, state.private[seat].hope = fate, [], [], 0
    state.gone.append(soldier)
    mission.moments = [each for each in mission.moments if each.seat != seat]
    mission.subjects = [each for each in mission.subjects if each != seat]
    mission.ventures = [each.but(agreed=tuple(s for s in each.agreed if s != seat)) for each in mission.ventures]
    state.close_rolls(seat)
    return soldier


@dataclass(frozen=True)
class SetCondition(CitiesCommand):
    soldier: str
    condition: Condition

    chore = STORY

    def run(self, turn: CitiesTurn) -> None:
        require_open_play(turn.state)
        soldier = named_soldier(turn.state, self.soldier)
        require_impartial(turn.actor, soldier.seat, soldier.name)
        if soldier.condition is self.condition:
            raise Unchanged(f"{soldier.name} is {self.condition} already.")
        set_condition(turn, soldier, self.condition, room=turn.context.room.if_open)


def _dying(turn: CitiesTurn, which: str | SeatId | None, peril: int | None) -> Soldier:
    """Return the dying soldier who is meant. A button gives a seat and a peril, and a command a name or nothing."""
    state = turn.state
    require_before_endgame(state)
    if isinstance(which, int):
        soldier = state.soldiers.get(which)
    else:
        soldier = named_soldier(state, which) if which else own_soldier(turn)
    if soldier is None or soldier.condition is not Condition.DYING or peril not in (None, soldier.peril):
        raise Stale("That soldier is not dying. The GM says when one is, with /commander condition.")
    return soldier


@dataclass(frozen=True)
class Wake(CitiesCommand):
    """Wake an unconscious soldier, when the GM says that the scene is over."""

    seat: SeatId
    peril: int

    chore = STORY

    def run(self, turn: CitiesTurn) -> None:
        soldier = turn.state.soldiers.get(self.seat)
        if soldier is None or (soldier.condition, soldier.peril) != (Condition.UNCONSCIOUS, self.peril):
            raise Stale("That soldier is no longer unconscious. /me shows what you can do now.")
        require_impartial(turn.actor, soldier.seat, soldier.name)
        set_condition(turn, soldier, Condition.STANDING)


@dataclass(frozen=True)
class RefuseDeath(CitiesCommand):
    """Spend a Hope to save a dying soldier. A teammate may do it, so that nobody dies of their player's absence."""

    soldier: str | SeatId | None = None
    peril: int | None = None

    def run(self, turn: CitiesTurn) -> None:
        spender, soldier = own_soldier(turn), _dying(turn, self.soldier, self.peril)
        if not bag.take(turn.state, Mood.HOPE, spender.seat):
            raise Refusal("There is no Hope in the bag, and death cannot be refused without. Someone must put one in.")
        set_condition(turn, soldier, Condition.UNCONSCIOUS, spender.name, turn.context.room.if_open)


@dataclass(frozen=True)
class Die(CitiesCommand):
    soldier: str | SeatId | None = None
    peril: int | None = None

    def run(self, turn: CitiesTurn) -> None:
        soldier = _dying(turn, self.soldier, self.peril)
        if soldier.seat != turn.actor.id and not turn.actor.gm:
            raise Refusal(f"Only {soldier.name}'s player or the GM can let them die.")
        way_out = " The bag has a Hope, with which any soldier could refuse it." * (turn.state.hope > 0)
        turn.warn(f"{soldier.name} dies, and is out of the game for good.{way_out}")
        take_out(turn.state, soldier.seat, Fate.DEAD)
        turn.tell(Departed(who=soldier.name, fate=Fate.DEAD, calls=(soldier.seat,)).within(turn.context.room.if_open))


@dataclass(frozen=True)
class Exit(CitiesCommand):
    words: str

    def run(self, turn: CitiesTurn) -> None:
        require_open_play(turn.state)
        soldier = take_out(turn.state, own_soldier(turn).seat, Fate.EXITED)
        words, hope = turn.sign(read_passage(self.words, "How they go", WORDS_LIMIT)), turn.state.settings.more_hope
        turn.warn(f"{soldier.name} leaves the game for good. You can then enlist a new soldier, at Loyalty 9.")
        if hope:
            bag.put(turn.state, Mood.HOPE, None)
        turn.tell(Departed(author=soldier.seat, who=soldier.name, fate=Fate.EXITED, words=words, hope=hope))
