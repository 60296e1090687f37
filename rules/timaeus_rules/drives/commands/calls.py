"""Checks that the GM calls for, and answering them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from timaeus_rules.core.game import require_impartial
from timaeus_rules.core.rooms import Room
from timaeus_rules.core.seats import available, members
from timaeus_rules.drives.commands.checks import require_as_shown
from timaeus_rules.drives.events import CallShown, call_topic
from timaeus_rules.drives.model.characters import Character
from timaeus_rules.drives.play import attempts, rolling
from timaeus_rules.drives.play.attempts import WHAT_LIMIT, Attempt
from timaeus_rules.drives.play.lookup import available_characters, named_call, named_characters, require_started
from timaeus_rules.drives.state import MOST_CALLS, STORY, Asked, Call, DrivesCommand, DrivesTurn, State
from timaeus_rules.parsing.names import meant
from timaeus_rules.parsing.text import bare, listing, read_line
from timaeus_rules.refusal import Refusal


def call_for(turn: DrivesTurn, characters: Sequence[Character], attempt: Attempt, *, save: bool = False) -> None:
    """Call for a check from some characters. Each rolls those of the named ratings that they have."""
    state = turn.state
    if len(state.calls) >= MOST_CALLS:
        raise Refusal(f"{MOST_CALLS} calls are open already. Wait, or use /drives resolve or /drives withdraw.")
    what = turn.sign(read_line(attempt.what, "What is called for", WHAT_LIMIT))
    ratings = {name: rated for each in characters for name, rated in each.ratings.items()}
    missing = f"{characters[0].name} has no" if len(characters) == 1 else "None of them has a"
    uses = attempts.named_ratings(attempt.uses, ratings, f"{missing} rating")
    against = attempts.named_ratings(attempt.against, ratings, f"{missing} trait")
    modifiers = attempts.read_modifiers(attempt.modifier, uses)
    asked, room = [], turn.context.room
    for each in characters:
        if not turn.seats[each.seat].present:
            raise Refusal(f"{each.name}'s player has left. Roll for them with /drives check.")
        turn.room_with(each.seat, each.name)  # This refuses someone who is not in the private scene.
        own = {name: rated.name for name in (*uses, *against) if (rated := meant(name, each.ratings))}
        helps, hinders = (list(dict.fromkeys(own[name] for name in names if name in own)) for names in (uses, against))
        dice = attempts.dice_of(state, each, helps, hinders, {own.get(k, k): n for k, n in modifiers.items()})
        attempts.check_size(dice, each.name)
        asked.append(
            Asked(character=each.id, who=each.name, seat=each.seat, dice=dice, has_luck=state.has_luck(each.id))
        )
    call = Call(id=turn.id_in(room), what=what, modifier=modifiers[""], save=save, asked=tuple(asked), room=room)
    if room.is_secret:
        call = call.but(place=1 + max((each.place for each in state.calls.values() if each.room == room), default=0))
    state.calls[call.id] = call
    seats = available(turn.seats, dict.fromkeys(each.seat for each in characters))
    shown = CallShown(call=call, topic=call_topic(call.id), author=turn.actor.id, calls=seats, needs_answer=True)
    turn.tell(shown.within(room))


@dataclass(frozen=True)
class CallForCheck(DrivesCommand):
    """Call for a check. With nobody named, it is for the active character of every player who is not away.

    In a scene, that means only the players in its cast, if any of them has a character here.
    """

    attempt: Attempt
    characters: str = ""

    chore = STORY

    def run(self, turn: DrivesTurn) -> None:
        state, seats = turn.state, turn.seats
        require_started(state)
        if bare(self.characters) in ("", "all", "everyone"):
            listeners = members(turn.context.room.audience, seats.values())
            here = [each for each in available_characters(state, seats) if each.seat in listeners]
            called = [each for each in here if each.seat in turn.context.cast] or here
        else:
            named = named_characters(state, seats, self.characters)
            called = list({each.id: each for each in named}.values())
        if not called:
            raise Refusal("No player who is here has a character. They make one with /drives character.")
        call_for(turn, called, self.attempt)


@dataclass(frozen=True)
class AnswerCall(DrivesCommand):
    call: str | int | None = None
    attempt: Attempt = field(default_factory=Attempt)
    character: int | None = None
    seal: str | None = None

    def run(self, turn: DrivesTurn) -> None:
        call, asked = attempts.owed_roll(turn.state, turn.actor, self.call, self.character, turn.context.room)
        check = attempts.answer(turn.state, turn.actor, call, asked, self.attempt)
        require_as_shown(turn.state, check, self.seal)
        rolling.roll(turn, check, call)


def _chosen(state: State, which: str | int | None, room: Room) -> list[Call]:
    """Return the call `which`. Left out, that is all of a private scene's calls there, and elsewhere the table's."""
    if which is not None:
        return [named_call(state, which)]
    if calls := [call for call in state.open_calls if call.room == room] if room.is_secret else state.table_calls:
        return calls
    if state.calls:
        raise Refusal("No check is called for here. Name one that is open elsewhere, with the option call.")
    raise Refusal("No check is called for. Call for one with /drives call.")


@dataclass(frozen=True)
class ResolveCall(DrivesCommand):
    """Roll one open call, or all of them, now, as the deadline would."""

    call: str | int | None = None

    chore = STORY

    def run(self, turn: DrivesTurn) -> None:
        calls = _chosen(turn.state.known_to(turn.actor), self.call, turn.context.room)
        if late := [each.who for call in calls for each in call.waiting if each.seat != turn.actor.id]:
            turn.warn(
                f"The dice are rolled now for {listing(dict.fromkeys(late))}, as you called for them. "
                "Their players can no longer add traits or spend luck."
            )
        rolling.roll_as_called(turn, calls, turn.actor.id)


@dataclass(frozen=True)
class WithdrawCall(DrivesCommand):
    """Take back a call. The checks that have been rolled for it stand."""

    call: str | int

    chore = STORY
    while_paused = True

    def run(self, turn: DrivesTurn) -> None:
        call = named_call(turn.state.known_to(turn.actor), self.call)
        if call.waiting and all(each.seat == turn.actor.id for each in call.waiting):
            require_impartial(turn.actor, turn.actor.id, call.waiting[0].who)
        turn.state.calls[call.id] = call.withdrawn()
