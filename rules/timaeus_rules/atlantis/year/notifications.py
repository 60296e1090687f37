"""After a command: bringing the tasks' cards up to date, and calling those whom it touches."""

import re

from timaeus_rules.atlantis.actions import kind_of
from timaeus_rules.atlantis.dice.funds import shortfall
from timaeus_rules.atlantis.events import (
    QuietYearsPassed,
    ResultsIn,
    RulingWanted,
    TaskEnded,
    TaskHeld,
    TaskShown,
    YearClosed,
    task_topic,
)
from timaeus_rules.atlantis.state import AtlantisTurn, State, players_here
from timaeus_rules.atlantis.tasks import cards, rolling
from timaeus_rules.atlantis.tasks.cards import TaskCard
from timaeus_rules.atlantis.tasks.difficulty.rulings import called_to_rule, undefended, unruled
from timaeus_rules.atlantis.tasks.orders import absent_players
from timaeus_rules.atlantis.tasks.task import Ending, Task
from timaeus_rules.atlantis.world import news
from timaeus_rules.atlantis.world.notices import AtlantisFell, notify
from timaeus_rules.atlantis.year import duties, holds
from timaeus_rules.core.rooms import OPEN, Room
from timaeus_rules.core.seats import SeatId, gms, present
from timaeus_rules.parsing.text import fold

_SHORTEST_NAME = 3


def show_changed_tasks(before: State, turn: AtlantisTurn) -> None:
    """Post or update the card of each changed task. A judge is called for their first that cannot wait."""
    state = turn.state
    if not state.tasks or cards.surely_alike(before, state, turn.seats):
        return
    attempts = [
        t for t in undefended(state) if t.number not in before.tasks or before.tasks[t.number].action != t.action
    ]
    defences = {task.number: absent_players.defend(turn, task) for task in attempts}
    waiting, queues = _queues(before, turn), _queues(state, turn)
    for number, task in state.tasks.items():
        old, card = before.tasks.get(number), cards.card(state, task, turn.seats)
        calls = tuple(seat for (seat, room), first in queues.items() if first == number and (seat, room) not in waiting)
        if old is None:
            touched = _touched(before, turn, task)
            shown = TaskShown(topic=task_topic(number), author=task.seat, card=card, needs_answer=bool(touched))
            turn.tell(shown.but(calls=tuple(dict.fromkeys((*calls, *touched)))).within(task.room))
        else:
            _show_change(before, turn, card, calls)
        if number in defences:
            _warn_victim(turn, task, defences[number])


def _queues(state: State, turn: AtlantisTurn) -> dict[tuple[SeatId, Room], int]:
    """Return the number of the first task that cannot wait, for each judge and each room in which they have one."""
    firsts: dict[tuple[SeatId, Room], int] = {}
    for task in (task for task in unruled(state) if holds.is_time_to_rule(turn.state, task)):
        for seat in called_to_rule(state, turn.seats, task):
            firsts.setdefault((seat, task.room), task.number)
    return firsts


def _show_change(before: State, turn: AtlantisTurn, card: TaskCard, calls: tuple[SeatId, ...]) -> None:
    """Update a task's card. An edit pings nobody, so whoever must be called gets a post of their own."""
    number, actor = card.number, turn.context.actor
    old, task = before.tasks[number], turn.state.tasks[number]
    old_card = cards.card(before, old, turn.seats)
    if card != old_card:
        turn.tell(TaskShown(topic=task_topic(number), author=task.seat, card=card).within(task.room))
    if calls and not (actor and actor.gm):
        turn.tell(RulingWanted(number=number, calls=calls).within(task.room))
    if task.revision != old.revision and (touched := _touched(before, turn, task)):
        notify(turn, news.ActionChanged(who=card.who, number=number), calls=touched, needs_answer=True, room=task.room)
    amended = (task.skill, task.claims) != (old.skill, old.claims) and actor and actor.id != task.seat
    if amended and card.reckoning.effective < old_card.reckoning.effective and task.is_picked:
        lowered = news.SkillLowered(who=card.who, number=number, skill=card.reckoning.effective)
        notify(turn, lowered, calls=(task.seat,), needs_answer=True, room=task.room)
    if task.held and not old.held and (short := shortfall(turn.state, turn.seats, task)):
        turn.tell(TaskHeld(number=number, shortfall=short.reason, calls=(short.seat,)).within(task.room))


def _warn_victim(turn: AtlantisTurn, attempt: Task, defence: Task | None) -> None:
    assert attempt.action is not None
    warning = news.LifeAtStake(
        who=attempt.action.aim, number=attempt.number, defence=defence.number if defence else None
    )
    room = OPEN if attempt.victim else attempt.room  # A statist has nobody to warn but the GM.
    warning = warning.but(unseen=not attempt.room.covers(room))
    notify(turn, warning, calls=duties.defenders(turn.state, turn.seats, attempt), needs_answer=True, room=room)


def _touched(before: State, turn: AtlantisTurn, task: Task) -> tuple[SeatId, ...]:
    """Return the players who support or resist an action, or whom it names. A victim is warned separately."""
    if task.action is None or task.by_order:
        return ()
    words, sweeping = fold(task.what), kind_of(task.action).sweeping
    seats = [
        each.seat
        for each in before.tasks.values()
        if each.room.covers(task.room)
        and (each.resists == task.number or (each.action and task.number in each.action.tasks))
    ]
    for each in turn.state.characters.values():
        names = (name for name in (fold(each.name), fold(each.name).split()[0]) if len(name) >= _SHORTEST_NAME)
        named = any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", words) for name in names if name != "the")
        supported = any(before.tasks[number].doer == each.id for number in task.action.tasks if number in before.tasks)
        if each.seat is not None and each.id != task.action.character and (sweeping or (named and not supported)):
            seats.append(each.seat)
    return tuple(seat for seat in dict.fromkeys(seats) if seat != task.seat and turn.seats[seat].present)


def gather_results(before: State, turn: AtlantisTurn) -> None:
    """Post in each room a list of its tasks that have ended, as an edited card is easy to miss."""
    ended = [
        event
        for event in turn.events
        if isinstance(event, TaskEnded)
        and (event.card.number in before.tasks)
        and event.result.ending is not Ending.WITHDRAWN
    ]
    if any(isinstance(event, QuietYearsPassed) for event in turn.events):
        return
    for room in dict.fromkeys(event.room for event in ended):
        _list_results(before, turn, room, [event for event in ended if event.room == room])
    if any(each.card.sealed and each.card.is_action and each.result.ending is Ending.REFUSED for each in ended):
        notify(turn, news.SealedRefused(), calls=players_here(turn.seats), needs_answer=True)


def _list_results(before: State, turn: AtlantisTurn, room: Room, ended: list[TaskEnded]) -> None:
    """Put the list in front of the room's first result, and call those who must declare anew."""
    in_time = turn.state.year.number == before.year.number and not turn.state.year.actions_rolled
    thwarted = tuple(
        dict.fromkeys(
            event.card.seat
            for event in ended
            if event.result.ending is Ending.REFUSED
            or (event.result.ending is Ending.LAPSED and event.card.is_action and in_time)
        )
    )
    deeds = tuple(rolling.deed(event.card, event.result) for event in ended)
    first = next(
        at for at, event in enumerate(turn.events) if isinstance(event, TaskEnded | AtlantisFell) and event.room == room
    )
    turn.events.insert(first, ResultsIn(deeds=deeds, calls=thwarted, needs_answer=bool(thwarted)).within(room))


def tell_those_affected(before: State, turn: AtlantisTurn) -> None:
    """Call the player and the GM when a life becomes forfeit, or a player is no longer waited for."""
    state, seats = turn.state, turn.seats
    for each in state.characters.values():
        if each.forfeit and not (each.id in before.characters and before.characters[each.id].forfeit):
            called = (seat for seat in present(seats) if seat == each.seat or seats[seat].gm)
            notify(turn, news.LifeForfeit(who=each.name), calls=tuple(called))
    counted = (seat for seat in present(seats) if seat in before.players and not before.players[seat].has_drifted_off)
    if silent := tuple(seat for seat in counted if state.players[seat].has_drifted_off):
        notify(turn, news.FellSilent(seats=silent), calls=(*silent, *gms(seats)))


def file_under_new_year(turn: AtlantisTurn) -> None:
    """File whatever a command tells after it has closed a year, such as a roused city's task, under the next year."""
    opened = None
    for at, event in enumerate(turn.events):
        if opened and event.filed_under is None and not isinstance(event, QuietYearsPassed):
            turn.events[at] = event.but(filed_under=opened)
        opened = event.year + 1 if isinstance(event, YearClosed) else opened
