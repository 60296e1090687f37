"""Moves, and re-rolls both public and private."""

from dataclasses import dataclass

from timaeus_rules.cities.events import Chose, MoveCalled, RerollPaid, RollAccepted, Rolled, roll_topic
from timaeus_rules.cities.model.dossiers import Answer
from timaeus_rules.cities.model.rolls import Modifier, Purpose, Roll
from timaeus_rules.cities.model.soldiers import HIGHEST_MODIFIER, MOST_CALLS, Condition, Gain, Move, Soldier
from timaeus_rules.cities.play import bag, rolling
from timaeus_rules.cities.play.lookup import named_soldier, own_soldier, require_open_play, require_wait
from timaeus_rules.cities.state import ROLLING_IN_PRIVATE, STORY, CitiesCommand, CitiesTurn, OpenRoll, State
from timaeus_rules.core.game import require_impartial
from timaeus_rules.core.seats import SeatId, only
from timaeus_rules.parsing.names import find_name
from timaeus_rules.parsing.text import check_range, read_line
from timaeus_rules.refusal import Refusal, Stale, Unchanged

WHAT_LIMIT = 300


@dataclass(frozen=True)
class Attempt:
    stat: str
    what: str = ""
    modifier: int = 0
    heroic: bool = False

    def by(self, turn: CitiesTurn, soldier: Soldier) -> Move:
        return Move(
            stat=find_name(self.stat, soldier.stats, f"{soldier.name} has no stat"),
            what=turn.sign(read_line(self.what, "What is tried", WHAT_LIMIT)) if self.what.strip() else "",
            modifier=check_range(self.modifier, "A modifier", -HIGHEST_MODIFIER, HIGHEST_MODIFIER),
            heroic=self.heroic,
            room=turn.room_with(soldier.seat, soldier.name),
        )


def _require_standing(soldier: Soldier) -> None:
    if soldier.condition is not Condition.STANDING:
        raise Refusal(f"{soldier.name} is {soldier.condition}, and makes no moves until they are up again.")


def _called(soldier: Soldier, call: int | None) -> Move:
    """Return the called move with this id, or else the oldest."""
    for move in soldier.called_to:
        if call in (None, move.call):
            return move
    if call is None:
        raise Stale("No roll is asked of you now. For one of your own, use /cities move.")
    raise Stale("That call is over: it has been rolled or taken back, or has lapsed. /me shows what is still asked.")


def _answered_by(soldier: Soldier, move: Move) -> Move:
    """Return the call that a bare stat answers, or else the move. It answers none that has another audience."""
    calls = (each for each in soldier.called_to if (each.stat, each.room.audience) == (move.stat, move.room.audience))
    return min(calls, key=lambda each: each.room != move.room, default=move)


def _card(soldier: Soldier, move: Move) -> MoveCalled:
    return MoveCalled(topic=f"call:{move.call}", who=soldier.name, seat=soldier.seat, move=move).within(move.room)


@dataclass(frozen=True)
class CallForMove(CitiesCommand):
    soldier: str
    attempt: Attempt

    chore = STORY

    def run(self, turn: CitiesTurn) -> None:
        require_open_play(turn.state)
        soldier = named_soldier(turn.state, self.soldier)
        _require_standing(soldier)
        move = self.attempt.by(turn, soldier)
        if any(each.but(call=0) == move for each in soldier.called_to):
            raise Unchanged(f"{soldier.name} has been called to make that move already, and has yet to roll it.")
        if len(soldier.called_to) >= MOST_CALLS:
            raise Refusal(f"{soldier.name} has {MOST_CALLS} moves to roll already. Wait, or take one back from /me.")
        move = move.but(call=turn.id_in(move.room))
        soldier.called_to.append(move)
        turn.tell(_card(soldier, move).but(calls=(soldier.seat,)))


@dataclass(frozen=True)
class WithdrawCall(CitiesCommand):
    seat: SeatId
    call: int

    chore = STORY

    def run(self, turn: CitiesTurn) -> None:
        if (soldier := turn.state.soldiers.get(self.seat)) is None:
            raise Stale("That soldier is out of the game, and so is asked for nothing.")
        require_impartial(turn.actor, soldier.seat, soldier.name)
        soldier.called_to.remove(_called(soldier.known_to(turn.actor), self.call))


def close_calls(before: State, turn: CitiesTurn) -> None:
    """Take the button off the card of each call that is no longer open. This runs after every command."""
    still_open = {move.call for each in turn.state.soldiers.values() for move in each.called_to}
    rolled = {event.move.call for event in turn.events if isinstance(event, Rolled) and event.move}
    for _, soldier in sorted(before.soldiers.items()):
        for move in (each for each in soldier.called_to if each.call and each.call not in still_open):
            turn.tell(_card(soldier, move).but(closed="rolled" if move.call in rolled else "dropped"))


@dataclass(frozen=True)
class MakeMove(CitiesCommand):
    """Roll a move. With no attempt, or only a called stat, it answers a call of the GM's, by default the oldest."""

    attempt: Attempt | None = None
    call: int | None = None

    def run(self, turn: CitiesTurn) -> None:
        require_open_play(turn.state)
        soldier = own_soldier(turn)
        _require_standing(soldier)
        move = self.attempt.by(turn, soldier) if self.attempt else _called(soldier, self.call)
        if self.attempt and move == Move(stat=move.stat, room=move.room):
            move = _answered_by(soldier, move)
        if move.room.is_secret and (soldier.forward or move.heroic):
            shown = "that its forward has been spent" if soldier.forward else "any heroic feat that it gains"
            turn.warn(f"The table can read {soldier.name}'s sheet, and so can see {shown}, though not how.")
        soldier.called_to = [each for each in soldier.called_to if each != move]
        roll = rolling.roll(turn, soldier, Purpose.MOVE, move.stat, Modifier("modifier", move.modifier))
        last = OpenRoll(number=rolling.show(turn, roll, move.room, move=move), move=move, roll=roll)
        turn.state.set_last_roll(move.room, last)
        if move.is_feat(roll):
            soldier.gains.append(Gain.FEAT)


def _open_roll(turn: CitiesTurn, number: int | None) -> OpenRoll:
    """Return the open roll that has this number. With none, it is the last of this private scene, or the table's."""
    if number is None:
        last = turn.state.last_roll_in(turn.context.room)
    else:
        known = (each for each in turn.state.open_rolls if each.move.room.admits(turn.actor))
        last = next((each for each in known if each.number == number), None)
    if last is None:
        raise Stale("That roll stands. Only the last move can be re-rolled, once, and only until it is accepted.")
    return last


def _open_answer(turn: CitiesTurn) -> tuple[Answer, Roll]:
    answer = turn.state.answer(own_soldier(turn).seat)
    if answer.roll is None:
        raise Refusal("You have made no roll in this wait. /me shows what you can do.")
    if answer.accepted:
        raise Stale("Your roll stands. It can be re-rolled once, and only until you accept it.")
    return answer, answer.roll


@dataclass(frozen=True)
class Reroll(CitiesCommand):
    """Roll again. A public roll's button gives the roll's `number`, and a private roll's button gives the `wait`."""

    number: int | None = None
    wait: int | None = None

    def run(self, turn: CitiesTurn) -> None:
        state, asker = turn.state, own_soldier(turn)
        require_wait(state, self.wait)
        if state.phase in ROLLING_IN_PRIVATE and self.number is None:
            answer, roll = _open_answer(turn)
            answer.accepted = True
            state.private[asker.seat].hope_owed += 1
            rolling.keep_private(turn, roll.again(turn.context.roller))
            return
        last = _open_roll(turn, self.number)
        move, room = last.move, last.move.room
        state.set_last_roll(room, None)
        roller, roll = state.soldiers[last.roll.seat], last.roll.again(turn.context.roller)
        if move.is_feat(last.roll) and Gain.FEAT in roller.gains:
            roller.gains.remove(Gain.FEAT)
        if move.is_feat(roll):
            roller.gains.append(Gain.FEAT)
        turn.tell(Rolled(topic=roll_topic(last.number), number=last.number, roll=roll, move=move).within(room))
        paid = bag.pay(state, asker.seat)
        turn.tell(RerollPaid(who=asker.name, roll=roll, paid=paid, calls=(roller.seat,)).within(room))


def accept(turn: CitiesTurn, last: OpenRoll) -> None:
    turn.state.set_last_roll(last.move.room, None)
    accepted = RollAccepted(topic=roll_topic(last.number), number=last.number, roll=last.roll, move=last.move)
    turn.tell(accepted.within(last.move.room))


@dataclass(frozen=True)
class AcceptRoll(CitiesCommand):
    number: int | None = None
    wait: int | None = None

    def run(self, turn: CitiesTurn) -> None:
        require_wait(turn.state, self.wait)
        if turn.state.phase in ROLLING_IN_PRIVATE and self.number is None:
            _open_answer(turn)[0].accepted = True
            turn.tell(Chose(audience=only(turn.actor.id), choice="accept"))
            return
        last = _open_roll(turn, self.number)
        if last.roll.seat != turn.actor.id:
            raise Refusal(f"That is {last.roll.who}'s roll, and only their player can accept it.")
        accept(turn, last)
