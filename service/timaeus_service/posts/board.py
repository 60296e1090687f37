"""The board: one post a year, which is rewritten in place and so leaves no history."""

from typing import Any

from timaeus_rules.core.events import Board, WindowOpened, board_topic
from timaeus_rules.core.game import Window
from timaeus_rules.core.seats import present
from timaeus_service.core import readiness
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.view import open_scenes


async def follow(campaign: LoadedCampaign[Any]) -> None:
    """After a command, bring the board up to date, or close it and put up the new year's."""
    table, window = campaign.table, campaign.window
    if table.board is not None:
        post, record = await campaign.store.posts.with_record(campaign.row.id, board_topic(table.board))
        old = record.read_event()
        assert isinstance(old, Board)
        if window and table.board == campaign.year:
            new = _board(campaign, window).but(calls=old.calls if old.title == window.title else ())
        else:
            new, table.board = old.but(closed=True, calls=(), scenes=()), None
        if new != old:
            record.body = new.model_dump_json()
            post.touch()
            campaign.board_waits = True
    if window and table.board is None:
        await _put_up(campaign, window)


async def _put_up(campaign: LoadedCampaign[Any], window: Window) -> None:
    """Post a new board. It announces its year's first wait, which then needs no post of its own."""
    board = _board(campaign, window)
    for earlier in await campaign.store.posts.showing(campaign.row.id, board_topic(campaign.year)):
        earlier.contribution += f"/{earlier.id}"  # An undo has brought the year back.
        await campaign.store.flush()
    for index, (year, event) in enumerate(campaign.events):
        if isinstance(event, WindowOpened):
            campaign.events[index], board = (year, event.but(hushed=True)), board.but(calls=event.calls)
    campaign.table.board = campaign.year
    campaign.tell(board)


def _board(campaign: LoadedCampaign[Any], window: Window) -> Board:
    row, seats = campaign.deadline, campaign.seats
    return campaign.game.board(campaign.state, seats).but(
        topic=board_topic(campaign.year),
        campaign=campaign.table.name,
        title=window.title,
        due_at=row.due_at if row else None,
        paused=campaign.table.paused,
        hold=window.hold if row and row.overdue else None,
        awaited=readiness.awaited(campaign, window),
        ready=tuple(seat for seat in present(seats) if readiness.is_ready(campaign, window, seat)),
        away=tuple(seat for seat in present(seats) if seats[seat].away),
        ready_for=window.key if window.ends_early else None,
        scenes=open_scenes(campaign, None),
    )


async def show_again(campaign: LoadedCampaign[Any]) -> None:
    """Have the board posted again, because its message is gone or play has moved to another channel."""
    if campaign.table.board is not None:
        for post in await campaign.store.posts.showing(campaign.row.id, board_topic(campaign.table.board)):
            post.touch()
            campaign.posts_wait = True
