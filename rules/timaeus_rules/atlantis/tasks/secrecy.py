"""The room of a task: where it is shown, and who may know of it.

A roll in a private scene and a sealed action are kept secret in the same way. The task's room has a narrow audience,
all that is said about the task is told within that room, and anyone else is answered from `State.known_by`.
"""

from timaeus_rules.atlantis.actions import kind_of
from timaeus_rules.atlantis.events import DifficultySet
from timaeus_rules.atlantis.lookup import numbered_task
from timaeus_rules.atlantis.state import AtlantisTurn
from timaeus_rules.atlantis.tasks.task import Task
from timaeus_rules.atlantis.world.news import SealedHandedIn
from timaeus_rules.atlantis.world.notices import Notice
from timaeus_rules.core.events import DoneInSecret
from timaeus_rules.core.rooms import OPEN, Room
from timaeus_rules.core.seats import GM, TABLE, Audience, gms, members, with_gm
from timaeus_rules.refusal import Refusal


def act_in(turn: AtlantisTurn, room: Room) -> None:
    """Note that the command concerns this room. If that is secret, so is who gave the command."""
    if room.is_secret and (noted := DoneInSecret().within(room)) not in turn.events:
        turn.tell(noted)


def named_task(turn: AtlantisTurn, typed: str) -> Task:
    """Return the open task that the actor means. One that is secret from them is refused like one that is not there."""
    task = numbered_task(turn.state.known_by(turn.actor), typed)
    act_in(turn, task.room)
    return task


def place(turn: AtlantisTurn, task: Task, *, sealed: bool = False) -> None:
    """Give a new task the room in which it is asked for. An action is the whole table's, and has no open scene."""
    here = turn.context.room
    here = OPEN if task.action and not here.is_secret else here
    own = Room(scene=here.if_open.scene, audience=with_gm(task.seat))
    task.room, task.sealed = own if sealed else here, sealed


def join(task: Task, other: Task, *, mutual: bool = False) -> None:
    """Keep a task that names another at least as secret as that one. In a contest, each side names the other."""
    if other.room.covers(task.room) and (task.room.covers(other.room) or not mutual):
        return
    if not other.room.is_secret:
        raise Refusal(f"#{other.number} is in the open, and so is a contest with it. Ask in the channel, with no seal.")
    if task.room.is_secret:
        raise Refusal(
            f"#{other.number} is the secret of other people than this would be. Ask in the channel, with no seal."
        )
    task.room, task.sealed = other.room, other.sealed


def check_can_be_secret(task: Task) -> None:
    if not (task.action and task.room.is_secret):
        return
    advice = "Declare it with sealed:False" if task.sealed else "Declare it in the channel, with sealed:False"
    if kind_of(action := task.action.inner or task.action).sweeping:
        raise Refusal(f"{action.kind} touches everyone, and all must have the chance to resist it. {advice}.")
    if kind_of(action).on_show:
        raise Refusal(f"A {action.kind} is there for all to see, with who has worked on it. {advice}.")
    if task.action.routine:
        raise Refusal(f"That would be kept as a routine, which is on your sheet for all to see. {advice}.")


def announce_seal(turn: AtlantisTurn, task: Task) -> None:
    """Tell the table that something sealed was handed in. It calls the GMs whatever it is, and whoever gave it."""
    turn.state.year.has_sealed = True
    turn.events.append(Notice(news=SealedHandedIn(), calls=gms(turn.seats)).within(task.room.but(audience=TABLE)))


def for_gms(turn: AtlantisTurn, room: Room) -> Audience:
    """Return the audience for a GM's secret about a room. The story's end opens `GM` to all, but no narrower one."""
    return with_gm(*gms(turn.seats)) if room.is_secret else GM


def record_difficulty(turn: AtlantisTurn, task: Task, difficulty: int) -> None:
    audience = GM if task.sealed else for_gms(turn, task.room)
    turn.tell(DifficultySet.of(task.number, difficulty).but(audience=audience))


def call_only_those_who_know(turn: AtlantisTurn) -> None:
    for at, event in enumerate(turn.events):
        if event.calls and event.audience != TABLE:
            inside = members(event.audience, turn.seats.values())
            turn.events[at] = event.but(calls=tuple(seat for seat in event.calls if seat in inside))
