"""What Fallen Cities tells the commands that are common to all games."""

from collections.abc import Sequence

from timaeus_cogs.games.cities.my_turn import my_turn
from timaeus_cogs.games.cities.roll_history import faces_of, record_of
from timaeus_cogs.games.cities.set_up import SETUP
from timaeus_cogs.games.cities.wording.log_lines import DEEDS
from timaeus_cogs.games.cities.wording.search_words import SEARCH_WORDS
from timaeus_cogs.games.cities.wording.sheets import FATES, secret_line, summary
from timaeus_cogs.plugins.guide import Guide, Storytelling
from timaeus_cogs.ui.text.markup import bold, plain
from timaeus_cogs.ui.widgets.cards import lines, paragraphs
from timaeus_rules.cities.views import View
from timaeus_rules.core.events import Event
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.text import listing
from timaeus_service.core.state.scenes import SCENE_SUMMARIES
from timaeus_service.core.view import CampaignView
from timaeus_service.history.story_so_far import Landmarks

_MOST_GONE = 10


def _welcome(campaign: CampaignView[View]) -> str:
    return (
        "Aliens have come through the rifts, and you are a soldier of the raised City that holds out against them. It "
        "keeps you alive, and it watches you. In secret you drift toward the City or toward revolution, and not even "
        "the GM can see how far. The hope and despair of your squad will decide the world's future.\n\n"
        "Look in when you are pinged, and press **My turn**. `/rules` explains any word that puzzles you."
    )


def _basics(campaign: CampaignView[View]) -> str:
    return (
        "**A move** is 2d6 and a stat: 10 or more is a full hit, 7 to 9 a partial one. **Loyalty and the envelopes** "
        "are secret from everyone, the GM too."
    )


def _status(campaign: CampaignView[View]) -> str:
    view = campaign.view
    return paragraphs(
        *(summary(each) for seat, each in view.soldiers.items() if campaign.seats[seat].present),
        "" if view.soldiers else "Nobody has enlisted yet.",
        lines(*(f"{plain(each.name)} {FATES[each.fate]}." for each in view.gone[-_MOST_GONE:] if each.fate)),
        secret_line(view),
    )


def _standing(campaign: CampaignView[View]) -> str:
    view = campaign.view
    squad = listing(
        f"{bold(f'{view.soldiers[seat].rank} {view.soldiers[seat].name}')} ({plain(campaign.seats[seat].name)})"
        for seat in view.squad
    )
    return f"**This is mission {view.mission.number}.** " + (
        f"The squad is {squad}." if squad else "The squad has no soldiers."
    )


def _played_by(campaign: CampaignView[View], seat: SeatId, history: Sequence[Event]) -> list[str]:
    return [soldier.name for soldier in (*campaign.view.soldiers.values(), *campaign.view.gone) if soldier.seat == seat]


def _moment(campaign: CampaignView[View]) -> str:
    return campaign.window.title if campaign.window else "the set-up, before the first mission"


_STORY = Storytelling(
    premise="The soldiers of a raised City are at war with aliens. Each of them drifts in secret, toward the City or "
    "toward revolution.",
    landmarks=Landmarks(
        events=("future", "sides", "poll", SCENE_SUMMARIES, "outcome:"), departures=("departed:",), news=("moment:",)
    ),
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
    chapter="mission",
    cast=lambda campaign: {each.name: seat for seat, each in campaign.view.soldiers.items()},
)
