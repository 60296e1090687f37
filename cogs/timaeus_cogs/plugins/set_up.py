"""A game's part in `/campaign setup`: what it proposes for a length, and what it asks the table about its world."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from statistics import median
from typing import Any, Generic, NamedTuple, TypeVar

from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import day_in
from timaeus_cogs.ui.widgets.cards import Card, lines
from timaeus_cogs.wording.schedule import about
from timaeus_rules.core.game import Command
from timaeus_rules.core.schedule import Schedule
from timaeus_rules.parsing.text import counted
from timaeus_service.core.view import CampaignView

V = TypeVar("V")

_FEWEST_TIMED = 3


class Question(NamedTuple):
    """Something about the world for the table to decide. Its answer is an ordinary note."""

    note: str
    """The note's name."""
    asks: str
    """The question, in at most 100 characters."""
    ideas: str = ""


@dataclass(frozen=True)
class Proposal:
    """What a game proposes. The lengths of its waits are not here, since they follow from how often people post."""

    text: str = ""
    settings: Mapping[str, str] = field(default_factory=dict)
    start: tuple[str, Command[Any]] | None = None
    """The name of another way to start, and the command that chooses it."""


@dataclass(frozen=True)
class Chapters:
    """The proposal of a game that is played in chapters, and that ends whenever its table likes."""

    word: str
    visits: float
    """How many times everyone looks in during a chapter, until the table has played enough of them to tell."""
    ending: str
    """What the GM is told when there is time for only one more."""
    caveat: str = ""
    """What the GM should know about a planned length before accepting it."""

    async def __call__(self, request: Request, campaign: CampaignView[object], wish: Schedule) -> Proposal:
        return Proposal(lines(self._outlook(wish), self.caveat * bool(wish.months)))

    async def briefing(self, request: Request, campaign: CampaignView[object]) -> Card:
        """Return the briefing's part on the planned length, if there is one."""
        return Card(self._outlook(campaign.schedule) if campaign.schedule.months else "")

    def _outlook(self, schedule: Schedule) -> str:
        """Say how many chapters fit in the time that is left."""
        timed = [each.total_seconds() for each in schedule.lengths.values() if each]
        pace = timedelta(seconds=median(timed)) if len(timed) >= _FEWEST_TIMED else schedule.visits(self.visits)
        takes = f"📅 A {self.word} takes {about(pace)}"
        if schedule.months is None:
            return f"{takes}."
        if (fit := round(schedule.until() / pace)) <= 1:
            return f"📅 To end when the table had planned, make this {self.word} the last. {self.ending}"
        return f"{takes}, so there is time for about **{counted(fit, self.word)}** by {day_in(schedule.until())}."


async def _no_proposal(request: Request, campaign: CampaignView[object], wish: Schedule) -> Proposal:
    return Proposal(f"📅 The story would end around {day_in(wish.until())}." if wish.months else "")


_ANY_WORLD = (
    Question("The setting", "Where and when does the story take place?"),
    Question("The tone", "What should the story feel like?", "Name a book or a film that it could sit beside."),
)


@dataclass(frozen=True)
class SetUp(Generic[V]):
    propose: Callable[[Request, CampaignView[V], Schedule], Awaitable[Proposal]] = _no_proposal
    """Returns the proposal for the schedule that the GM wishes for. It may be asked in the middle of a campaign."""
    questions: Sequence[Question] = _ANY_WORLD
