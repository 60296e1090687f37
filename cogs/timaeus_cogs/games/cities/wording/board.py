"""The wording of the board."""

from timaeus_cogs.games.cities.wording.endgame import SIDES
from timaeus_cogs.games.cities.wording.missions import ready_buttons
from timaeus_cogs.games.cities.wording.sheets import health
from timaeus_cogs.ui.text.markup import bold, plain
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.wording.posts import CATCH_UP, MY_TURN, board_heading, name, word
from timaeus_rules.cities.board import BoardShown, Place
from timaeus_rules.cities.state import Phase
from timaeus_service.posts.outbox import Dispatch

_NOTES = {
    Phase.MISSION: "Play it out in the channel. **My turn** has your moves, your Moment and your secrets.",
    Phase.REVIEW: "If silent: Loyalty stays put.",
    Phase.BALLOT: "If silent: no vouching.",
    Phase.PROFILING: "If silent: the roll stands, and nothing is volunteered.",
    Phase.DOWNTIME: "If silent: Loyalty stays put.",
    Phase.PERSUASION: "If silent: the turn passes.",
    Phase.MERCY: "If silent: the target is swayed.",
    Phase.RECOIL: "If silent: Loyalty stays put.",
    Phase.ENVELOPES: "If silent: no crossing over.",
}


def _place(place: Place, board: BoardShown, post: Dispatch) -> str:
    signs = (("💤", board.away), ("✅", board.ready if board.ready_for else ()), ("⏳", board.awaited))
    sign = next((f" {sign}" for sign, seats in signs if place.seat in seats), "")
    who = f"{bold(f'{place.rank} {place.name}')} ({name(post, place.seat)}){sign}"
    side = [SIDES[place.side]] if place.side else []
    return " · ".join((who, *side, *health(place.wounds, place.condition, place.token)))


@word.register
def _board(board: BoardShown, post: Dispatch) -> Card:
    title, campaign = f"📌 {plain(board.campaign)} · mission {board.mission}", post.campaign_id
    if board.closed:
        outcome = f"This mission was a {board.outcome}." if board.outcome else "This board is closed."
        return Card(f"{outcome} The present board is further down.", title, Colour.STONE)
    body = paragraphs(
        lines(board_heading(board, post), _NOTES.get(board.phase)),
        lines(*(_place(place, board, post) for place in board.places)) or "Nobody has enlisted yet.",
    )
    ready = ready_buttons(campaign, board.phase, board.ready_for)
    return Card(body, title, buttons=(MY_TURN(campaign), *ready, CATCH_UP(campaign)))
