"""Atlantis's part of "The story so far"."""

from timaeus_cogs.games.atlantis.controls import PROJECTS, THE_WORLD
from timaeus_cogs.plugins.guide import Storytelling
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import bold, phrase, plain
from timaeus_cogs.ui.widgets.cards import lines, paragraphs
from timaeus_rules.atlantis.lookup import ELSEWHERE
from timaeus_rules.atlantis.views import Sheet, View
from timaeus_rules.parsing.text import counted, listing
from timaeus_service.core.state.scenes import SCENE_SUMMARIES
from timaeus_service.core.view import CampaignView
from timaeus_service.games.atlantis.pages import Pages
from timaeus_service.history.story_so_far import Landmarks

_MOST_PEOPLE = 8
_MOST_NAMED = 3
_STAKE_SHOWN = 150


def _person(campaign: CampaignView[View], sheet: Sheet) -> str:
    player = "" if sheet.seat is None else f" ({plain(campaign.seats[sheet.seat].name)})"
    parents = f", child of {plain(listing(sheet.parents))}," * bool(sheet.parents)
    place = "the wilds" if sheet.place == ELSEWHERE else plain(sheet.place)
    cause = f", driven by “{plain(sheet.motivations[0].name)}”" if sheet.motivations else ""
    return f"{bold(sheet.name)}{player}{parents} is {sheet.age} and lives in {place}{cause}."


def _world(view: View) -> str:
    cities = [each for each in view.statists if each.name in view.places]
    if view.arc.fall:
        city = f"Atlantis fell in year {view.arc.fell_in}" + ", and the Dawn of human history has begun" * view.arc.dawn
    else:
        city = f"Atlantis stands, at a potency of {cities.pop(0).potency}"
    colonies = sorted(cities, key=lambda each: -each.potency)
    named = [plain(each.name) for each in colonies[:_MOST_NAMED]]
    named += [counted(len(colonies[_MOST_NAMED:]), "other")] * (len(colonies) > _MOST_NAMED)
    forces = sorted((each for each in view.readings if each.gauge.holder is None), key=lambda each: -each.level)
    strongest = listing(f"{plain(each.name)} at {each.level}" for each in forces[:2] if each.level)
    works = sorted((each for each in view.projects if each.years), key=lambda each: -each.years)[:1]
    sentences = (
        f"**It is now year {view.year}.** {city}.",
        f"Its {'colonies are' if named[1:] else 'one colony is'} {listing(named)}." * bool(named),
        strongest and f"The world is driven most by {strongest}.",
        *(f"{counted(each.years, 'year')} of work went into {plain(each.name.rstrip('.'))}." for each in works),
        f"At stake this year: {phrase(view.stake, _STAKE_SHOWN)}"
        * (bool(view.stake) and not view.phase.is_after_the_actions),
    )
    return " ".join(filter(None, sentences))


def _standing(campaign: CampaignView[View]) -> str:
    sheets = sorted(campaign.view.sheets, key=lambda sheet: sheet.seat is None)
    rest = f"**{THE_WORLD.label}** has {len(sheets[_MOST_PEOPLE:])} more." * (len(sheets) > _MOST_PEOPLE)
    return paragraphs(_world(campaign.view), lines(*(_person(campaign, each) for each in sheets[:_MOST_PEOPLE]), rest))


async def _foundings(request: Request) -> list[tuple[int, str]]:
    found = await request.service.extension(Pages).directory(request.caller)
    return [(year, f"{name} is founded.") for year, name in sorted(found.foundings)]


STORY = Storytelling(
    premise="The philosopher kings of Atlantis have brought the ice upon the world, and the human tribes are rising "
    "against them. The city is doomed. This is the story of what they save.",
    landmarks=Landmarks(
        events=("fall", "outcome:", SCENE_SUMMARIES, "report:"), departures=("departed:",), news=("report:",)
    ),
    standing=_standing,
    milestones=_foundings,
    buttons=(THE_WORLD, PROJECTS),
)
