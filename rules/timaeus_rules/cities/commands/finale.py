"""The end of the EndGame: allocation, the envelopes and the future."""

from dataclasses import dataclass

from timaeus_rules.cities.commands.fates import take_out
from timaeus_rules.cities.events import Allocated, Crossed, EndingWritten, EnvelopesOpened, FutureTold
from timaeus_rules.cities.model.dossiers import Side
from timaeus_rules.cities.model.endings import ENDINGS
from timaeus_rules.cities.model.futures import ENDING_KEYS, ending_key, future_of
from timaeus_rules.cities.model.soldiers import Fate
from timaeus_rules.cities.play import bag
from timaeus_rules.cities.play.lookup import names_of, require_phase
from timaeus_rules.cities.play.waiting import enter_phase
from timaeus_rules.cities.state import CitiesCommand, CitiesTurn, EndGame, Mood, Phase, State
from timaeus_rules.core.seats import SeatId, present
from timaeus_rules.parsing.names import find_name
from timaeus_rules.parsing.text import read_passage
from timaeus_rules.refusal import Refusal, Unchanged

ENDING_LIMIT = 3000


def endgame_of(state: State) -> EndGame:
    assert state.endgame is not None
    return state.endgame


def living(state: State) -> list[SeatId]:
    return [seat for seat in sorted(endgame_of(state).names) if seat in state.soldiers]


def allocate(turn: CitiesTurn, *, cut_short: bool) -> None:
    """Draw the sides: the uncommitted join the one to which they lean, or are killed, and the larger side wins."""
    state, endgame, killed = turn.state, endgame_of(turn.state), []
    for seat in living(state):
        if side := endgame.sides.get(seat) or state.private[seat].leans:
            endgame.sides[seat] = side
        else:
            killed.append(take_out(state, seat, Fate.KILLED).name)
            bag.put(state, Mood.DESPAIR, None)
    lead = sum(side.pull for side in endgame.sides.values())
    endgame.winner = Side.CITIZENSHIP if lead > 0 else Side.REVOLUTION if lead < 0 else None
    endgame.to_speak = []
    sides = tuple((endgame.names[seat], side) for seat, side in sorted(endgame.sides.items()))
    turn.tell(Allocated(sides=sides, killed=tuple(killed), winner=endgame.winner, cut_short=cut_short))
    open_envelopes(turn)


def _losers(endgame: EndGame) -> list[SeatId]:
    """Return the seats on the losing side. Under the status quo there are none."""
    return [seat for seat, side in sorted(endgame.sides.items()) if endgame.winner not in (None, side)]


def _reward_the_faithful(state: State) -> list[SeatId]:
    """Give a Hope, once, to each living soldier whose Loyalty matches their wish, whichever side they have joined."""
    endgame = endgame_of(state)
    if endgame.fulfilled is None:
        wishing = (seat for seat in living(state) if seat in endgame.wishes)
        endgame.fulfilled = [seat for seat in wishing if endgame.wishes[seat] is state.private[seat].leans]
        for seat in endgame.fulfilled:
            bag.put(state, Mood.HOPE, seat)
    return endgame.fulfilled


def open_envelopes(turn: CitiesTurn) -> None:
    state, endgame = turn.state, endgame_of(turn.state)
    endgame.wishes = {seat: wish for seat in sorted(endgame.names) if (wish := state.private[seat].wish)}
    wishes = tuple((name, endgame.wishes.get(seat)) for seat, name in sorted(endgame.names.items()))
    turn.tell(EnvelopesOpened(wishes=wishes, fulfilled=names_of(state, _reward_the_faithful(state))))
    endgame.may_cross = [seat for seat in _losers(endgame) if endgame.wishes.get(seat) is endgame.winner]
    if endgame.may_cross:
        enter_phase(turn, Phase.ENVELOPES)
    else:
        tell_future(turn)


def tell_future(turn: CitiesTurn) -> None:
    state, endgame = turn.state, endgame_of(turn.state)
    _reward_the_faithful(state)
    hope = state.hope - sum(state.private[seat].hope for seat in _losers(endgame) if seat not in endgame.agents)
    endgame.future, endgame.may_cross = future_of(hope, state.despair), []
    text = state.endings.get(ending_key(endgame.future, endgame.winner), "")
    turn.tell(
        FutureTold(
            future=endgame.future,
            winner=endgame.winner,
            hope=hope,
            despair=state.despair,
            lost=state.hope - hope,
            text=text,
            calls=present(turn.seats),
        )
    )
    enter_phase(turn, Phase.ENDED)


@dataclass(frozen=True)
class CrossOver(CitiesCommand):
    crosses: bool
    wait: int | None = None

    def run(self, turn: CitiesTurn) -> None:
        require_phase(turn.state, Phase.ENVELOPES, self.wait, "The envelopes are not on the table.")
        endgame, seat = endgame_of(turn.state), turn.actor.id
        if seat not in endgame.may_cross:
            raise Refusal("Only a loser who wished for the winning side has that choice, and only once.")
        endgame.may_cross.remove(seat)
        turn.tell(Crossed(who=endgame.names[seat], crossed=self.crosses))
        if self.crosses:
            endgame.agents.append(seat)
            bag.put(turn.state, Mood.DESPAIR, seat)
        if not endgame.may_cross:
            tell_future(turn)


@dataclass(frozen=True)
class WriteEnding(CitiesCommand):
    """Replace the text of an ending. An empty text brings back the one that the game came with."""

    ending: str
    text: str

    gm_only = True
    while_paused = True

    def run(self, turn: CitiesTurn) -> None:
        key = find_name(self.ending, ENDING_KEYS, "There is no ending")
        if turn.state.phase is Phase.ENDED:
            raise Refusal("The future has been told. To tell it otherwise, take it back with /undo first.")
        if self.text.strip() not in ("", ENDINGS[key]):
            text = read_passage(self.text, "An ending", ENDING_LIMIT)
            turn.state.endings[key] = turn.rewrite(text, turn.state.endings.get(key, ""), "the ending that is written")
        elif turn.state.endings.pop(key, None):
            turn.warn("The ending that was written for this campaign is thrown away, and the original comes back.")
        else:
            raise Unchanged("That is the ending which the game came with, and it stays.")
        turn.tell(EndingWritten(ending=key))
