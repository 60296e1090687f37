"""The wording of the board."""

from timaeus_cogs.games.drives import controls
from timaeus_cogs.games.drives.wording.sheets import condition
from timaeus_cogs.ui.text.markup import bold, phrase, plain
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.wording.posts import CATCH_UP, MY_TURN, board_heading, name, word
from timaeus_rules.core.seats import SeatId
from timaeus_rules.drives.board import BoardShown
from timaeus_rules.drives.state import Call
from timaeus_rules.parsing.text import listing
from timaeus_service.posts.outbox import Dispatch

EXCERPT = 80


def call_line(call: Call) -> str:
    sign = "🔒" if call.room.is_secret else "🎲"
    return f"{sign} {phrase(call.what, EXCERPT)} · {plain(listing(each.who for each in call.waiting))}"


def _place(seat: SeatId, board: BoardShown, post: Dispatch) -> str:
    sign = " 💤" if seat in board.away else " ⏳" if seat in board.awaited else " ✅" if seat in board.ready else ""
    own = (
        lines(f"{bold(each.name)} ({name(post, seat)}){sign} · {plain(each.calling)}", condition(each, board.settings))
        for each in board.characters
        if each.seat == seat
    )
    role = "GM" if post.seats[seat].gm else "no character yet"
    return lines(*own) or f"{bold(post.seats[seat].name)}{sign} · {role}"


@word.register
def _board(board: BoardShown, post: Dispatch) -> Card:
    title = f"📌 {plain(board.campaign)} · chapter {board.chapter}"
    if board.closed:
        return Card("This board is closed. The present one is further down.", title, Colour.STONE)
    silence = "If silent: it is rolled as called, and no luck is spent." if board.called and board.due_at else ""
    body = paragraphs(
        board.chapter_title and f"📖 {plain(board.chapter_title)}",
        lines(board_heading(board, post), *map(call_line, board.called), silence),
        *(_place(seat, board, post) for seat in board.seats),
    )
    buttons = (MY_TURN, CATCH_UP) if board.ended else (MY_TURN, controls.NEW_CHECK, CATCH_UP)
    return Card(body, title, buttons=tuple(button(post.campaign_id) for button in buttons))
