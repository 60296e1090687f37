"""The wording of the board."""

from timaeus_cogs.games.atlantis.lookups import BEFORE_THE_ROLL
from timaeus_cogs.games.atlantis.wording.tasks.dice import dice_count
from timaeus_cogs.ui.text.markup import bold, plain
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.wording.posts import CATCH_UP, board_heading, name, turn_buttons, word
from timaeus_rules.atlantis.lookup import YEAR
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.atlantis.year.board import BoardShown, Outlook, Place
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.dice import write_dice
from timaeus_rules.parsing.text import listing, shorten
from timaeus_service.posts.outbox import Dispatch

_BRIEF = 30


def _in_silence(outlook: Outlook) -> str:
    drafts = (
        f"#{draft.number} with {write_dice(draft.dice)}" + (f" and up to {draft.more} more" if draft.more else "")
        for draft in outlook.drafts
    )
    order = f"the standing order, with at most {dice_count(outlook.order_cap)}" if outlook.order_cap else ""
    return listing(drafts) or order or "no action"


def _attendance(seat: SeatId, board: BoardShown) -> str:
    signs = {"💤": board.away, "✅": board.ready, "⏳": board.awaited}
    return next((sign for sign, seats in signs.items() if seat in seats), "")


def _praise(place: Place, year: int) -> str:
    if place.awarded:
        return f"awarded {place.awarded} this year"
    if 0 < place.dry_years < year - 1:
        return f"*no awards since year {year - place.dry_years - 1}*"
    return "*no awards yet*" if place.dry_years else ""


def _place(place: Place, board: BoardShown, post: Dispatch) -> str:
    seat, characters = post.seats[place.seat], plain(listing(each.name for each in place.characters))
    who = f"**{characters}** ({name(post, place.seat)})" if characters else bold(seat.name)
    heading = (f"{who} {_attendance(place.seat, board)}".strip(), "GM" if seat.gm else "", _praise(place, board.year))
    pools = (
        f"{emoji} {size}" if pool == YEAR else f"{emoji} {plain(shorten(pool, _BRIEF))} {size}"
        for emoji, pool, size in place.pools
    )
    waiting = [each for each in place.characters if not each.acted and board.phase in BEFORE_THE_ROLL]
    waiting = [each for each in waiting if each.drafts or each.order_cap or board.phase is not Phase.VIGNETTE]
    return lines(
        " · ".join(filter(None, heading)),
        " · ".join(pools),
        f"If silent: {'; '.join(map(_in_silence, waiting))}" if waiting else "",
    )


def _legend(board: BoardShown) -> str:
    """Explain the board to a table that has not seen one before."""
    sentences = (
        "This post is the board, which always shows how things stand.",
        "A vignette is a short scene, by anyone, that opens the year. The GM then reports the year's events."
        * (board.phase is Phase.VIGNETTE),
        "The row of values is the Engine: the troubles that grow each year, and the strength left to Atlantis.",
        "Under each name are their dice: first the year dice, and then those of each motivation.",
        "“If silent” is what will be rolled for someone who does nothing more."
        * (board.phase in (Phase.REFLEXIVE, Phase.ACTIONS)),
    )
    return lines(*(f"-# {sentence}" for sentence in sentences if sentence))


@word.register
def _board(board: BoardShown, post: Dispatch) -> Card:
    title = f"📌 {plain(board.campaign)} · year {board.year}"
    if board.closed:
        return Card("This board is closed. The present one is further down.", title, Colour.STONE)
    notes = (
        f"🖋️ The vignette is {name(post, board.narrator)}'s." if board.narrator else "",
        "⚖️ There is a stake this year." if board.has_stake else "",
        "🔒 Something was handed in sealed this year, and “If silent” does not show it." if board.has_sealed else "",
    )
    body = paragraphs(
        lines(board_heading(board, post), *notes),
        " · ".join(f"{plain(value)} **{level}**" for value, level in board.levels),
        *(_place(place, board, post) for place in board.places),
        _legend(board) if board.year == 1 else "",
    )
    return Card(body, title, buttons=(*turn_buttons(post.campaign_id, board.ready_for), CATCH_UP(post.campaign_id)))
