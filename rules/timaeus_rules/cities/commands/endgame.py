"""The EndGame's poll and its turns of persuasion."""

from dataclasses import dataclass

from timaeus_rules.cities.commands import finale, gains, moments
from timaeus_rules.cities.commands.fates import take_out
from timaeus_rules.cities.commands.finale import endgame_of, living
from timaeus_rules.cities.events import Declared, Departed, Polled, TurnDeed, TurnTaken
from timaeus_rules.cities.model.dossiers import HIGHEST, LOWEST, WAVERING
from timaeus_rules.cities.model.rolls import Grade, Purpose
from timaeus_rules.cities.model.soldiers import HISTORY, Fate
from timaeus_rules.cities.play import bag, rolling
from timaeus_rules.cities.play.lookup import named_soldier, names_of, own_soldier, require_open_play, require_phase
from timaeus_rules.cities.play.waiting import enter_phase
from timaeus_rules.cities.state import CitiesCommand, CitiesTurn, EndGame, Mood, Phase
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.text import listing
from timaeus_rules.refusal import Refusal

_ZEALOTS = 2
"""The persuasion stops once so many soldiers stand at Loyalty 1 or 12."""


@dataclass(frozen=True)
class CallEndGame(CitiesCommand):
    def run(self, turn: CitiesTurn) -> None:
        state, caller = turn.state, own_soldier(turn)
        require_open_play(state)
        dossier = state.private[caller.seat]
        side = dossier.declares
        if side is None or not dossier.at_an_end:
            raise Refusal(f"The EndGame is called at Loyalty 1 or 12, and yours is {dossier.loyalty}.")
        if state.awaits_arrivals(turn.seats):
            raise Refusal(
                "Some player's secrets are still sealed from the import, so the EndGame would misjudge their soldier. "
                "Everyone must first give a command that changes something, or the GM must remove whoever has not come."
            )
        squad = state.squad(turn.seats)
        turn.warn(
            "There will be no more missions. Everyone's side is made public, and the campaign plays to its end. "
            "If nobody opposes you, it ends at once."
        )
        if others := listing(names_of(state, [seat for seat in squad if seat != caller.seat]), "or"):
            turn.warn(
                "If you are opposed, an uncommitted soldier can be purged, and whoever ends at Loyalty 7 is killed. "
                f"That could be {others}."
            )
        gains.warn_of_defaults(turn)
        moments.roll_all(turn)
        gains.take_defaults(turn)
        stances = {seat: state.private[seat].declares for seat in squad}
        names = {seat: state.soldiers[seat].name for seat in squad}
        state.endgame = endgame = EndGame(caller=caller.seat, speaker=caller.seat, names=names)
        state.close_rolls()
        unopposed = all(stance in (None, side) for stance in stances.values())
        polled = tuple((names[seat], stance) for seat, stance in stances.items())
        turn.tell(Polled(caller=caller.name, side=side, stances=polled, unopposed=unopposed, calls=tuple(squad)))
        if unopposed:
            endgame.sides, endgame.winner = dict.fromkeys(squad, side), side
            finale.open_envelopes(turn)
        else:
            endgame.sides = {seat: stance for seat, stance in stances.items() if stance}
            endgame.to_speak = sorted(endgame.sides, key=lambda seat: seat != caller.seat)
            _next_turn(turn, first=True)


def warn_of_deaths(turn: CitiesTurn, *, cut_short: bool = False, safe: SeatId | None = None) -> None:
    """Warn if this turn may be the last. Everyone who might stand at 7 is named, since who does is a secret."""
    state = turn.state
    is_last = cut_short or not set(endgame_of(state).to_speak) & set(state.on_hand(turn.seats))
    names = listing(names_of(state, [seat for seat in state.uncommitted if seat != safe]), "or")
    if is_last and names:
        turn.warn(
            f"The sides may be drawn after this, and whoever is then at Loyalty 7 is killed. It could be {names}."
        )


def _next_turn(turn: CitiesTurn, *, first: bool = False) -> None:
    """Give the floor to the next speaker, of the other side if it has one left, or else draw the sides."""
    state, endgame = turn.state, endgame_of(turn.state)
    endgame.target = None
    cut_short = sum(state.private[seat].at_an_end for seat in living(state)) >= _ZEALOTS
    if cut_short or not endgame.to_speak:
        # After the last turn the persuasion would end anyway, so the reason stays a secret.
        finale.allocate(turn, cut_short=bool(endgame.to_speak))
        return
    others = [seat for seat in endgame.to_speak if endgame.sides[seat] is not endgame.sides[endgame.speaker]]
    endgame.speaker = (endgame.to_speak if first or not others else others)[0]
    endgame.to_speak.remove(endgame.speaker)
    enter_phase(turn, Phase.PERSUASION)


def _end_turn(turn: CitiesTurn, seat: SeatId, deed: TurnDeed, pull: int = 0) -> None:
    """End a turn of persuasion. `pull` moves the target, or else the speaker, toward the speaker's side."""
    state, endgame = turn.state, endgame_of(turn.state)
    moved = endgame.speaker if endgame.target is None else endgame.target
    turn.tell(TurnTaken(who=endgame.names[seat], deed=deed, target=endgame.names[moved]))
    if pull:
        rolling.shift_loyalty(turn, moved, pull * endgame.sides[endgame.speaker].pull)
    if moved not in endgame.sides and (side := state.private[moved].declares):
        endgame.sides[moved] = side
        endgame.to_speak.append(moved)
        turn.tell(Declared(who=endgame.names[moved], side=side))
    _next_turn(turn)


def decide_by_default(turn: CitiesTurn) -> None:
    """Decide for a player who has not answered: a turn is passed, a full hit sways, and a target stays put."""
    (seat,) = turn.state.deciding
    if turn.state.phase is Phase.MERCY:
        _end_turn(turn, seat, "swayed", 1)
    else:
        _end_turn(turn, seat, "answered" if turn.state.phase is Phase.RECOIL else "passed")


def _require_decider(turn: CitiesTurn, phase: Phase, wait: int | None) -> EndGame:
    require_phase(turn.state, phase, wait, "It is not the time for that.")
    if turn.actor.id not in turn.state.deciding:
        raise Refusal(f"The table waits for {listing(names_of(turn.state, turn.state.deciding))}, and not for you.")
    return endgame_of(turn.state)


@dataclass(frozen=True)
class TakeTurn(CitiesCommand):
    """Take a turn without a roll: move a point toward one's own side, or pass."""

    steels: bool
    wait: int | None = None

    def run(self, turn: CitiesTurn) -> None:
        endgame, seat = _require_decider(turn, Phase.PERSUASION, self.wait), turn.actor.id
        after = turn.state.private[seat].loyalty + self.steels * endgame.sides[seat].pull
        warn_of_deaths(turn, cut_short=seat != endgame.caller and after in (LOWEST, HIGHEST))
        _end_turn(turn, seat, "steeled" if self.steels else "passed", self.steels)


@dataclass(frozen=True)
class Persuade(CitiesCommand):
    soldier: str | SeatId
    wait: int | None = None

    def run(self, turn: CitiesTurn) -> None:
        state, endgame = turn.state, _require_decider(turn, Phase.PERSUASION, self.wait)
        target = named_soldier(state, self.soldier).seat if isinstance(self.soldier, str) else self.soldier
        if target not in state.uncommitted:
            raise Refusal("Only an uncommitted soldier can be persuaded. /me lists them.")
        warn_of_deaths(turn)
        roll = rolling.roll(turn, state.soldiers[endgame.speaker], Purpose.PERSUASION, HISTORY)
        cornered = (target,) if roll.grade is Grade.FULL else ()
        rolling.show(turn, roll, turn.context.room.if_open, target=endgame.names[target], calls=cornered)
        if roll.grade is Grade.PARTIAL:
            _next_turn(turn)
        else:
            endgame.target = target
            enter_phase(turn, Phase.MERCY if roll.grade is Grade.FULL else Phase.RECOIL)


@dataclass(frozen=True)
class PressHome(CitiesCommand):
    """After a full hit, sway the target or purge them."""

    purges: bool
    wait: int | None = None

    def run(self, turn: CitiesTurn) -> None:
        endgame = _require_decider(turn, Phase.MERCY, self.wait)
        if not self.purges or endgame.target is None:
            warn_of_deaths(turn)
            _end_turn(turn, endgame.speaker, "swayed", 1)
            return
        turn.warn(f"{endgame.names[endgame.target]} is purged, and is out of the game for good. It adds a Despair.")
        warn_of_deaths(turn, safe=endgame.target)
        purged = take_out(turn.state, endgame.target, Fate.PURGED)
        bag.put(turn.state, Mood.DESPAIR, endgame.speaker)
        turn.tell(Departed(who=purged.name, fate=Fate.PURGED, calls=(purged.seat,)))
        _next_turn(turn)


@dataclass(frozen=True)
class AnswerPersuader(CitiesCommand):
    """Recoil from a failed persuasion, or stay. Either looks like silence to the table, unless the target declares."""

    recoils: bool
    wait: int | None = None

    def run(self, turn: CitiesTurn) -> None:
        endgame, seat = _require_decider(turn, Phase.RECOIL, self.wait), turn.actor.id
        after = turn.state.private[seat].loyalty - self.recoils * endgame.sides[endgame.speaker].pull
        warn_of_deaths(turn, safe=None if after == WAVERING else seat)
        _end_turn(turn, seat, "answered", -self.recoils)
