"""What the campaign remembers of each statist, colony and character, living or not."""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TypeVar

from timaeus_rules.atlantis.characters.people import CITY_NAME
from timaeus_rules.atlantis.events import Departed, TaskEnded
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import State
from timaeus_rules.atlantis.views import View
from timaeus_rules.atlantis.world import news
from timaeus_rules.atlantis.world.headlines import headline
from timaeus_rules.atlantis.world.notices import Notice
from timaeus_rules.core.events import Event
from timaeus_rules.core.passages import Role
from timaeus_rules.core.seats import audiences
from timaeus_rules.parsing.text import fold
from timaeus_service.chronicle.entries import Entry, PortraitSet
from timaeus_service.chronicle.notes import Note, notes_of
from timaeus_service.chronicle.reading import look_up, naming
from timaeus_service.chronicle.voices import portrait_of
from timaeus_service.core.caller import Caller
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.unit_of_work import UnitOfWork
from timaeus_service.core.view import CampaignView, view_of

E = TypeVar("E", bound=Event)

_MOST_NAMES = 500
_MOST_FORMER = 3
_MOST_NAMING = 20
_FIRST_READ, _MOST_READ = 15, 60
"""How many of the first and of the latest deeds, and pieces of news, one page reads."""
_FOUNDED = " is founded, at potency "
_ARRIVAL = re.compile(rf"(.+?)(?:{_FOUNDED}| enters the story, at potency )")
"""News from the first release and a secret founding keep only their sentence, so every arrival is read from that."""
_TELLINGS = (Role.NARRATION, Role.SCENE, Role.SPEECH, Role.POST, Role.MATTER)


@dataclass(frozen=True)
class Directory:
    """Everyone and everywhere that has a page."""

    campaign: CampaignView[View]
    arrivals: dict[str, tuple[int, str]]
    """The year and the sentence with which each statist and colony entered the story, by its latest name."""
    former_names: dict[str, list[str]]
    departed: list[tuple[int, Departed]]
    """The characters who have left the story, with the year and latest first."""

    @property
    def present(self) -> list[str]:
        view = self.campaign.view
        return [*(each.name for each in view.statists), *(each.name for each in view.sheets)]

    @property
    def foundings(self) -> list[tuple[int, str]]:
        """Return the year and the name of each colony that a character founded, or that still stands."""
        places = self.campaign.view.places
        return [(year, name) for name, (year, told) in self.arrivals.items() if _FOUNDED in told or name in places]

    @property
    def gone(self) -> list[str]:
        """Return the names of those who are no longer in the story, the characters first."""
        here = {*self.present, *(each.name for each in self.campaign.view.newcomers)}
        names = (*(event.sheet.name for _, event in self.departed), *reversed(self.arrivals), CITY_NAME)
        return [name for name in dict.fromkeys(names) if name not in here]


@dataclass(frozen=True)
class Remembered:
    """All that a reader may know of one name."""

    notes: list[Note]
    portrait: str
    """A JPEG in base64, or nothing."""
    news: list[tuple[int, news.News]]
    deeds: list[Entry]
    """The actions that they took or that were aimed at them, and for a statist its other tasks too."""
    tellings: list[Entry]
    """What people have written that names them. Each of these lists is oldest first."""
    links: dict[str, str]


async def _having(
    campaign: LoadedCampaign[State], kind: type[E], fragments: Collection[str], most: int, first: int = 0
) -> list[tuple[int, E]]:
    """Return the first and the latest events of a kind whose JSON has any of the fragments, oldest first."""
    records = await campaign.store.chronicle.latest(
        campaign.row.id, audiences(campaign.viewer), kind.kind, most, fragments=fragments, first=first
    )
    events = ((each.year, each.read_event()) for each in reversed(records))
    return [(year, event) for year, event in events if isinstance(event, kind)]


def _in_json(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]


def _corrections(item: news.News) -> Sequence[news.Correction]:
    if isinstance(item, news.StakeSettled):
        return item.corrections
    return (item.correction,) if isinstance(item, news.FactSet) else ()


async def _directory(campaign: LoadedCampaign[State]) -> Directory:
    marks = ('"type":"statist-added"', ", at potency ", '"fact":"name"')
    notices = await _having(campaign, Notice, marks, _MOST_NAMES)
    founded = await _having(campaign, TaskEnded, [_FOUNDED], _MOST_NAMES)
    told = [(year, event.result.effect) for year, event in founded]
    told += [(year, headline(event.news, campaign.seats)) for year, event in notices if not _corrections(event.news)]
    arrivals: dict[str, tuple[int, str]] = {}
    for year, sentence in sorted(told, key=lambda each: each[0]):
        if found := _ARRIVAL.match(sentence):
            arrivals.setdefault(found[1], (year, sentence))
    former: dict[str, list[str]] = {}
    for change in (each for _, event in notices for each in _corrections(event.news) if each.fact == "name"):
        former[change.after] = [change.before, *former.pop(change.before, [])][:_MOST_FORMER]
        if change.before in arrivals:
            arrivals[change.after] = arrivals.pop(change.before)
    departed = await _having(campaign, Departed, (), _MOST_NAMES)
    return Directory(await view_of(campaign), arrivals, former, departed[::-1])


def _about(item: news.News, names: Collection[str]) -> news.News | None:
    """Return a piece of news if it is about one of the names. Of a stake's effects, only theirs are kept."""
    match item:
        case news.StakeSettled():
            own = tuple(each for each in item.corrections if each.subject in names)
            return item.but(corrections=own) if own else None
        case news.FactSet(correction=change):  # `Departed` tells of a death.
            is_theirs = change.subject in names and (change.fact, change.after) != ("life", "dead")
        case news.DoneUnseen(effect=effect):
            is_theirs = effect.startswith(tuple(f"{name} " for name in names)) and _FOUNDED not in effect
        case news.Moved():
            is_theirs = item.who in names or item.place in names
        case news.ProjectChanged():
            is_theirs = item.who in names
        case _:
            return None
    return item if is_theirs else None


async def _remembered(campaign: LoadedCampaign[State], names: Sequence[str]) -> Remembered:
    def is_theirs(event: TaskEnded) -> bool:
        card = event.card
        concerns = card.who in names or card.aim in names
        return concerns and event.result.ending.was_tried and (card.is_action or card.delegated)

    fields = [f'"{field}":"{_in_json(name)}"' for name in names for field in ("who", "aim")]
    rolls = await _having(campaign, TaskEnded, fields, _MOST_READ, _FIRST_READ)
    deeds, links = await look_up(campaign, [event.passage.key for _, event in rolls if is_theirs(event)])
    notices = await _having(campaign, Notice, [f'"{_in_json(name)}' for name in names], _MOST_READ, _FIRST_READ)
    found: dict[str, Entry] = {}
    record = None
    for name in names:
        entries, more_links = await naming(campaign, name, _MOST_NAMING)
        found |= {each.passage.key: each for each in entries if each.passage.role in _TELLINGS and each.passage.text}
        links |= more_links
        record = record or await portrait_of(campaign.store, campaign.row.id, name)
    return Remembered(
        notes=[each for each in await notes_of(campaign) if not each.removed and fold(each.name) in map(fold, names)],
        portrait=PortraitSet.model_validate_json(record.body).image if record else "",
        news=[(year, item) for year, event in notices if (item := _about(event.news, names))],
        deeds=[each for each in deeds if each.stands and isinstance(each.event, TaskEnded)],
        tellings=sorted(found.values(), key=lambda each: -each.year)[::-1],
        links=links,
    )


class Pages:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work

    async def directory(self, caller: Caller) -> Directory:
        async with self._unit_of_work.reading() as transaction:
            return await _directory(await transaction.find(caller, ATLANTIS))

    async def remembered(self, caller: Caller, names: Sequence[str]) -> Remembered:
        """Return what is remembered of someone, by their names from the present one back."""
        async with self._unit_of_work.reading() as transaction:
            return await _remembered(await transaction.find(caller, ATLANTIS), names)
