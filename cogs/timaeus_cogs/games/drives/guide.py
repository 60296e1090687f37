"""What Drives and Traits tells the commands that are common to all games."""

from timaeus_cogs.games.drives.my_turn import my_turn
from timaeus_cogs.games.drives.records import faces_of, record_of
from timaeus_cogs.games.drives.set_up import SETUP
from timaeus_cogs.games.drives.wording.board import call_line
from timaeus_cogs.games.drives.wording.event_sentences import moment, played_by
from timaeus_cogs.games.drives.wording.log_lines import DEEDS
from timaeus_cogs.games.drives.wording.sheets import condition
from timaeus_cogs.games.drives.wording.story import chapter_name
from timaeus_cogs.plugins.guide import Guide
from timaeus_cogs.ui.cards import lines, paragraphs
from timaeus_cogs.ui.markup import bold, plain
from timaeus_rules.core.seats import Seat, SeatId
from timaeus_rules.drives.views import View
from timaeus_service.core.view import CampaignView


def _welcome(campaign: CampaignView[View]) -> str:
    return (
        "You play someone with three drives, which the GM weaves into the story. Write what they do, and roll a "
        "few d6s when it could go wrong. Look in when you are pinged, and press **My turn**."
    )


def _basics(campaign: CampaignView[View]) -> str:
    return (
        "**A check** is a d6 for each attribute or trait that helps, each to come at or under its rating. "
        "More hits than misses succeed, and equal numbers are a partial success."
    )


def _player(view: View, seat: Seat) -> str:
    own = (lines(plain(each.name), condition(each, view.settings)) for each in view.characters_of(seat.id))
    who = bold(seat.name) + (" (GM)" if seat.gm else " (away)" if seat.away else "")
    return " · ".join(filter(None, (who, lines(*own))))


def _status(campaign: CampaignView[View]) -> str:
    view = campaign.view
    return paragraphs(
        f"📖 {plain(chapter_name(view.chapter, view.title))}" if view.started else "",
        lines(*map(call_line, view.open_calls)),
        *(_player(view, seat) for seat in campaign.seats.values() if seat.present),
    )


def _cast(campaign: CampaignView[View]) -> dict[str, SeatId | None]:
    own = campaign.view.characters_of(campaign.viewer.id) if campaign.viewer else []
    return {each.name: each.seat for each in (*own, *campaign.view.characters.values())}


GUIDE = Guide(
    status=_status,
    next_steps=my_turn,
    set_up=SETUP,
    welcome=_welcome,
    played_by=played_by,
    moment=moment,
    record_of=record_of,
    faces_of=faces_of,
    basics=_basics,
    deeds=DEEDS,
    chapter="chapter",
    cast=_cast,
)
