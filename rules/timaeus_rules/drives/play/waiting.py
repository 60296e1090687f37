"""The one wait that the table's calls share, and the free play between such waits. A private call makes no wait."""

from timaeus_rules.core.duties import awaited
from timaeus_rules.core.game import Window
from timaeus_rules.core.seats import Seats, members
from timaeus_rules.drives.events import AllAnswered, CallShown, call_topic
from timaeus_rules.drives.play import rolling
from timaeus_rules.drives.play.duties import duties
from timaeus_rules.drives.state import DrivesTurn, State


def window(state: State, seats: Seats) -> Window | None:
    if not state.started:
        return None
    waiting = awaited(duties(state, seats), seats)
    if not state.table_calls:
        return Window(f"play {state.wait}", "The end" if state.ended else "Free play", None, waiting)
    return Window(
        f"checks {state.wait}",
        "The call for checks",
        state.settings.call_length,
        waiting,
        ends_early=True,
        last_call=True,
        only_the_awaited=True,
    )


def settle(before: State, turn: DrivesTurn) -> None:
    """Tidy the calls after every command: excuse or roll for the absent, show what changed, and close what is done."""
    state, seats = turn.state, turn.seats
    for call in state.open_calls:
        here = members(call.room.audience, seats.values())
        gone = (a.character for a in call.waiting if a.character not in state.characters or a.seat not in here)
        state.calls[call.id] = call.without(*gone)
    if not turn.context.paused:
        unattended = [call for call in state.open_calls if all(seats[each.seat].away for each in call.waiting)]
        rolling.roll_as_called(turn, unattended)
    shown = before.calls | {event.call.id: event.call for event in turn.events if isinstance(event, CallShown)}
    for call in state.calls.values():
        if call != shown[call.id]:
            turn.tell(CallShown(call=call, topic=call_topic(call.id)).within(call.room))
    state.calls = {call.id: call for call in state.open_calls}
    if bool(state.table_calls) != bool(before.table_calls):
        state.wait = turn.context.next_id()
        if not (state.table_calls or state.ended):
            turn.tell(AllAnswered())
