"""The board: one post a year, which is rewritten in place and so leaves no history."""

from typing import Any

from timaeus_rules.events import Board, WindowOpened, board_topic, read_event
from timaeus_rules.game import Window
from timaeus_rules.seats import present
from timaeus_service import readiness
from timaeus_service.sitting import Sitting


async def follow(sitting: Sitting[Any]) -> None:
    """After every command: bring the board up to date, or close it and put up the new year's."""
    table, window = sitting.table, sitting.window
    if table.board is not None:
        post, record = await sitting.store.posts.with_record(sitting.row.id, board_topic(table.board))
        old = read_event(record.kind, record.body)
        assert isinstance(old, Board)
        if window and table.board == sitting.year:
            new = _board(sitting, window).but(calls=old.calls if old.title == window.title else ())
        else:
            new, table.board = old.but(closed=True, calls=()), None
        if new != old:
            record.body = new.model_dump_json()
            post.touch()
            sitting.board_waits = True
    if window and table.board is None:
        await _put_up(sitting, window)


async def _put_up(sitting: Sitting[Any], window: Window) -> None:
    """A new board opens its year's first wait, which then needs no post of its own."""
    board = _board(sitting, window)
    for earlier in await sitting.store.posts.showing(sitting.row.id, board_topic(sitting.year)):
        earlier.contribution += f"/{earlier.id}"  # An undo has brought the year back.
    for index, (year, event) in enumerate(sitting.events):
        if isinstance(event, WindowOpened):
            sitting.events[index], board = (year, event.but(hushed=True)), board.but(calls=event.calls)
    sitting.table.board = sitting.year
    sitting.tell(board)


def _board(sitting: Sitting[Any], window: Window) -> Board:
    row, seats = sitting.deadline, sitting.seats
    return sitting.game.board(sitting.state, seats).but(
        topic=board_topic(sitting.year),
        campaign=sitting.table.name,
        title=window.title,
        due_at=row.due_at if row else None,
        paused=sitting.table.paused,
        hold=window.hold if row and row.overdue else None,
        awaited=readiness.awaited(sitting, window),
        ready=tuple(seat for seat in present(seats) if readiness.is_ready(sitting, window, seat)),
        away=tuple(seat for seat in present(seats) if seats[seat].away),
        ready_for=window.key if window.ends_early else None,
    )


async def show_again(sitting: Sitting[Any]) -> None:
    """For when its message is gone, or play has moved to another channel."""
    if sitting.table.board is not None:
        for post in await sitting.store.posts.showing(sitting.row.id, board_topic(sitting.table.board)):
            post.touch()
            sitting.posts_wait = True
