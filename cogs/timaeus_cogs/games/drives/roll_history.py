"""What is on record about rolls: one check's whole story, and someone's faces."""

from timaeus_cogs.games.drives.wording.checks import odds_line, result, title
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import plain
from timaeus_cogs.ui.widgets.cards import Card, lines, paragraphs
from timaeus_rules.core.events import Event
from timaeus_rules.core.rooms import is_private
from timaeus_rules.core.seats import SeatId
from timaeus_rules.drives import events
from timaeus_rules.drives.game import DRIVES
from timaeus_rules.drives.model.checks import SIDES
from timaeus_rules.parsing.dice import Face
from timaeus_rules.refusal import Refusal

_ROLLS = (events.CheckRolled, events.SecretlyRolled, events.HitDiceRolled, events.Tossed)


async def record_of(request: Request, number: int) -> Card:
    campaign, records = await request.service.histories.on_topic(request.caller, DRIVES, events.check_topic(number))
    shown = [(event.check, voided) for event, voided in records if isinstance(event, events.CheckShown)]
    if not shown or is_private(number):
        raise Refusal(f"There has been no check #{number}. /log lists what has happened.")
    rolled = shown[0][0]
    by = f"Rolled by {plain(campaign.seats[rolled.by].name)}" if rolled.by else "Rolled as called"
    versions = (
        lines("↩️ *Undone:*" * voided, "✂️ *After the GM struck out a claim:*" * bool(index), result(check))
        for index, (check, voided) in enumerate(shown)
    )
    body = paragraphs(f"{by}, at these odds: {odds_line(rolled.dice)}.", *versions)
    return Card(body, f"{title(rolled)}, chapter {rolled.chapter}")


def _faces(event: Event, seat: SeatId) -> list[Face]:
    """Return a seat's faces in an event. An open check's belong to its player, and a secret one's to the GM."""
    match event:
        case events.CheckRolled(check=check) if check.seat == seat:
            return [Face(SIDES, die.face) for die in check.dice]
        case events.SecretlyRolled(check=check) if check.by == seat:
            return [Face(SIDES, die.face) for die in check.dice]
        case events.HitDiceRolled() if event.seat == seat:
            return [Face(SIDES, face) for face in event.faces]
        case events.Tossed() if event.by == seat:
            return [Face(event.sides, event.face)]
    return []


async def faces_of(request: Request, seat: SeatId) -> list[Face]:
    faces = []
    for roll in _ROLLS:
        _, records = await request.service.histories.of_kind(request.caller, DRIVES, roll.kind)
        faces += [face for event, _ in records for face in _faces(event, seat)]
    return faces
