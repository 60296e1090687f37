"""What Drives and Traits tells the commands that are common to all games."""

from collections.abc import Sequence

from timaeus_cogs.games.drives.my_turn import my_turn
from timaeus_cogs.games.drives.roll_history import faces_of, record_of
from timaeus_cogs.games.drives.set_up import SETUP
from timaeus_cogs.games.drives.wording.board import call_line
from timaeus_cogs.games.drives.wording.log_lines import DEEDS
from timaeus_cogs.games.drives.wording.search_words import SEARCH_WORDS
from timaeus_cogs.games.drives.wording.sheets import condition
from timaeus_cogs.games.drives.wording.story import chapter_name
from timaeus_cogs.plugins.guide import Guide, Storytelling
from timaeus_cogs.ui.text.markup import bold, phrase, plain
from timaeus_cogs.ui.widgets.cards import lines, paragraphs
from timaeus_rules.core.events import Event
from timaeus_rules.core.seats import Seat, SeatId
from timaeus_rules.drives.events import Retired
from timaeus_rules.drives.model.characters import Character, DriveKind
from timaeus_rules.drives.views import View
from timaeus_service.core.state.scenes import SCENE_SUMMARIES
from timaeus_service.core.view import CampaignView
from timaeus_service.history.story_so_far import Landmarks

_MOST_PEOPLE = 8
_GOAL_SHOWN = 80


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


def _person(campaign: CampaignView[View], character: Character) -> str:
    who = f"{bold(character.name)} ({plain(campaign.seats[character.seat].name)}), {plain(character.calling)}"
    goal = next((each.text for each in character.drives if each.kind is DriveKind.GOAL), "")
    return f"{who}, has a goal: “{phrase(goal, _GOAL_SHOWN)}”" if goal else f"{who}."


def _standing(campaign: CampaignView[View]) -> str:
    played = [each for each in campaign.view.characters.values() if campaign.seats[each.seat].present]
    return lines(*(_person(campaign, each) for each in played[:_MOST_PEOPLE]))


def _played_by(campaign: CampaignView[View], seat: SeatId, history: Sequence[Event]) -> list[str]:
    retired = (event.character for event in history if isinstance(event, Retired))
    known = (*campaign.view.characters.values(), *retired)
    return [character.name for character in known if character.seat == seat]


def _moment(campaign: CampaignView[View]) -> str:
    if campaign.window is None:
        return "the set-up, before the first chapter"
    return f"Chapter {campaign.view.chapter}, {campaign.window.title.lower()}"


_STORY = Storytelling(
    landmarks=Landmarks(events=("chapter:", SCENE_SUMMARIES), departures=("retired:",), news=("chapter:", "ended:")),
    standing=_standing,
)

GUIDE = Guide(
    story=_STORY,
    status=_status,
    next_steps=my_turn,
    set_up=SETUP,
    welcome=_welcome,
    played_by=_played_by,
    moment=_moment,
    record_of=record_of,
    faces_of=faces_of,
    basics=_basics,
    search_words=SEARCH_WORDS,
    deeds=DEEDS,
    cast=_cast,
)
