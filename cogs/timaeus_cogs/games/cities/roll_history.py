"""What is on record about rolls: one roll's whole story, and a player's faces."""

from timaeus_cogs.games.cities.wording.rolls import roll_title, sum_of
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import phrase, plain
from timaeus_cogs.ui.widgets.cards import Card, lines
from timaeus_rules.cities.events import Rolled, RolledInPrivate, roll_topic
from timaeus_rules.cities.game import CITIES
from timaeus_rules.core.rooms import is_private
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.dice import Face
from timaeus_rules.refusal import Refusal


async def record_of(request: Request, number: int) -> Card:
    """Return a numbered roll's record. Private rolls have no number, so no gap in the numbers betrays one."""
    _, records = await request.service.histories.on_topic(request.caller, CITIES, roll_topic(number))
    throws = [(event, voided) for event, voided in records if isinstance(event, Rolled)]
    if not throws or is_private(number):
        raise Refusal(f"There has been no roll #{number}. /log lists what has happened.")
    first = throws[0][0]
    story = ("↩️ *Undone:* " * voided + sum_of(event.roll) for event, voided in throws)
    body = lines(phrase(first.move.what) if first.move else "", *story)
    return Card(body, title=f"{plain(roll_title(first))}, mission {first.roll.mission}")


async def faces_of(request: Request, seat: SeatId) -> list[Face]:
    faces = []
    for kind in (Rolled.kind, RolledInPrivate.kind):
        _, records = await request.service.histories.of_kind(request.caller, CITIES, kind)
        rolls = (event.roll for event, _ in records if isinstance(event, Rolled | RolledInPrivate))
        faces += [face for roll in rolls if roll.seat == seat for face in roll.faces]
    return faces
