"""Rolling a check, and what follows from it."""

from timaeus_rules.core.seats import SeatId, available, gms, responsible
from timaeus_rules.drives.events import CheckRolled, check_topic
from timaeus_rules.drives.model.characters import MOST_POINTS
from timaeus_rules.drives.model.checks import SIDES, Check
from timaeus_rules.drives.play.attempts import as_called
from timaeus_rules.drives.state import STORY, Call, DrivesTurn, latest


def thrown(turn: DrivesTurn, check: Check) -> Check:
    """Return the check with a face rolled for each die. Nothing is recorded."""
    return check.but(dice=tuple(die.but(face=turn.context.roller(SIDES)) for die in check.dice))


def roll(turn: DrivesTurn, check: Check, call: Call | None = None) -> None:
    """Roll a check in its room and record it. The last answer to a call, or a failed save, calls the GM back."""
    state = turn.state
    if check.room.is_secret and check.luck_spent != check.luck_earned:
        turn.warn(f"{check.who}'s luck is on the board, so the table can see it change, though not why.")
    check = thrown(turn, check).but(number=turn.number_in(check.room))
    character = state.characters[check.character]
    luck = min(character.luck - check.luck_spent + check.luck_earned, MOST_POINTS)
    state.keep(character.but(luck=luck, last_check=character.last_check if check.room.is_secret else check.number))
    state.checks = latest([*state.checks, check])
    if check.is_failed_save:
        state.failed_saves = latest([*state.failed_saves, check])
    if call:
        call = state.calls[call.id] = state.calls[call.id].answered(check.character, check.number)
    judges = gms(turn.seats) if check.room.is_secret else responsible(turn.seats, STORY)
    wanted = judges if check.is_failed_save or (call and not call.waiting) else ()
    turn.tell(
        CheckRolled(
            check=check,
            luck=luck,
            topic=check_topic(check.number),
            author=check.by,
            calls=available(turn.seats, wanted),
        ).within(check.room)
    )


def roll_as_called(turn: DrivesTurn, calls: list[Call], by: SeatId | None = None) -> None:
    """Roll for those who have not answered these calls, with no traits added and no luck spent."""
    for call in calls:
        for asked in call.waiting:
            roll(turn, as_called(turn.state, call, asked).but(by=by), call)
