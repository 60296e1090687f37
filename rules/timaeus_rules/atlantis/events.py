"""What can happen in a campaign of Atlantis."""

from typing import Literal, NamedTuple, Self

from timaeus_rules.atlantis.characters.abilities import Growth
from timaeus_rules.atlantis.characters.aging import Cost
from timaeus_rules.atlantis.characters.people import Plan
from timaeus_rules.atlantis.state import Motion, Phase
from timaeus_rules.atlantis.tasks.cards import TaskCard
from timaeus_rules.atlantis.tasks.task import Deed, Ending, PoolId, Result
from timaeus_rules.atlantis.views import ChallengeView, PoolView, Sheet
from timaeus_rules.atlantis.world.arc import Fall
from timaeus_rules.atlantis.world.engine import Step
from timaeus_rules.atlantis.world.headlines import headline
from timaeus_rules.atlantis.world.news import News
from timaeus_rules.core.events import Event, Venue, WindowOpened, board_topic
from timaeus_rules.core.models import Value
from timaeus_rules.core.passages import Passage, Role, summary_key
from timaeus_rules.core.seats import GM, Audience, SeatId
from timaeus_rules.parsing.dice import Face
from timaeus_rules.writing.prose import Prose
from timaeus_rules.writing.signed import joined

_CHRONICLED = (Venue.PLAY, Venue.CHRONICLE)


_PARTS = {
    "vignette": "A vignette for year {year}",
    "report": "The events of year {year}",
    "stake": "At stake in year {year}",
    "outcome": "The turning point of year {year}",
    "eulogy": "A eulogy for the world",
}


def task_topic(number: int) -> str:
    return f"task:{number}"


def revelation_topic(number: int) -> str:
    return f"revealed:{number}"


class CharacterShown(Event):
    """A character's introduction, as it stands."""

    kind = "atlantis.character"
    sheet: Sheet

    @property
    def passage(self) -> Passage:
        name = self.sheet.name
        return Passage(self.topic or "", Role.MILESTONE, f"{name} enters the story", self.sheet.notes, (name,))


class SheetChanged(Event):
    kind = "atlantis.sheet-changed"
    name: str
    by: SeatId
    corrected: bool
    changes: tuple[str, ...]


class MotivationChanged(Event):
    kind = "atlantis.motivation"
    who: Prose
    """A character's name, or else the player's own."""
    motivation: PoolView
    change: Literal["announced", "changed", "retired"]


class YoungCharacterAllowed(Event):
    kind = "atlantis.young-allowed"
    seat: SeatId


class PoolChanged(Event):
    kind = "atlantis.pool-changed"
    venues = ()
    pool: PoolView


class DiceMoved(Event):
    kind = "atlantis.dice-moved"
    by: SeatId
    dice: int
    source: str
    destination: str


class SharingChanged(Event):
    kind = "atlantis.sharing"
    lender: SeatId
    borrower: SeatId
    shared: bool


class Gift(NamedTuple):
    """Dice that an award has put in a pool and has not taken back."""

    pool: PoolId
    dice: int
    late: bool = False


class AwardSettled(Event):
    kind = "atlantis.award-settled"
    outlasts_undo = True
    venues = ()
    giver: SeatId
    receiver: SeatId
    gifts: tuple[Gift, ...]
    changes: tuple[tuple[PoolId, int], ...] = ()
    """What each pool gained or lost by this award."""


class DiceAwarded(Event):
    """An award that no reaction shows, and that is therefore announced."""

    kind = "atlantis.dice-awarded"
    outlasts_undo = True
    giver: SeatId
    receiver: SeatId
    dice: int
    pool: PoolView


class ChipsRefilled(Event):
    kind = "atlantis.chips-refilled"
    outlasts_undo = True


def _deed(card: TaskCard) -> Passage:
    return Passage(task_topic(card.number), Role.DEED, joined(f"{card.who}: ", card.what), card.scene, (card.who,))


class TaskShown(Event):
    kind = "atlantis.task"
    card: TaskCard

    @property
    def passage(self) -> Passage:
        return _deed(self.card)

    @property
    def own_text(self) -> str:
        return self.card.scene

    def reworded(self, text: str) -> Self:
        return self.but(card=self.card.but(scene=text))


class DifficultySet(Event):
    """A task's difficulty, put on record before any die is rolled."""

    kind = "atlantis.difficulty"
    venues = ()
    audience: Audience = GM
    number: int
    difficulty: int

    @classmethod
    def of(cls, number: int, difficulty: int) -> Self:
        return cls(topic=task_topic(number), number=number, difficulty=difficulty)


class DifficultyRevealed(Event):
    kind = "atlantis.revealed"
    outlasts_undo = True
    number: int
    rulings: tuple[int, ...]
    """Every difficulty that the task was given, in order."""


class AllRevealed(Event):
    kind = "atlantis.all-revealed"
    outlasts_undo = True
    looks_back_on = DifficultySet.kind


class Unsealed(Event):
    """Sealed tasks have been shown to the table, for good."""

    kind = "atlantis.unsealed"
    outlasts_undo = True

    by: SeatId | None
    """Who has revealed them, or None if the story's end has."""
    versions: tuple[tuple[int, int], ...]
    """The number and the revision of each. What it said in an earlier revision stays secret."""
    deeds: tuple[Deed, ...]
    """Those of them that are over."""


class RulingWanted(Event):
    kind = "atlantis.ruling-wanted"
    venues = (Venue.GM,)
    number: int


class TaskHeld(Event):
    kind = "atlantis.task-held"
    number: int
    shortfall: Prose


class TaskEnded(Event):
    kind = "atlantis.task-ended"
    card: TaskCard
    result: Result
    faces: tuple[Face, ...] = ()
    plans: tuple[Plan, ...] = ()
    reason: Prose = ""

    @property
    def passage(self) -> Passage:
        result = self.result
        verdict = (result.verdict or result.ending).value.replace("-", " ").capitalize()
        verdict = "Beaten" if result.verdict and result.verdict.succeeds and not result.succeeded else verdict
        total = "" if result.total is None else f", at {result.total}"
        # The table has read the scene of a task that lapses, and nobody has taken it back.
        stays = result.ending.was_tried or (result.ending is Ending.LAPSED and bool(self.card.scene))
        return _deed(self.card)._replace(outcome=f"{verdict}{total}. {result.effect}".strip(), gone=not stays)

    @property
    def own_text(self) -> str:
        return self.card.scene

    def reworded(self, text: str) -> Self:
        return self.but(card=self.card.but(scene=text))

    @property
    def dice_rolled(self) -> str | None:
        return f"#{self.card.number}, {self.card.who}'s {self.result.total}" if self.faces else None


class ResultsIn(Event):
    """Tasks that had been waiting are over, in this order. Their cards may be far up the channel."""

    kind = "atlantis.results"
    deeds: tuple[Deed, ...]

    @property
    def refers_to(self) -> tuple[str, ...]:
        return tuple(task_topic(deed.number) for deed in self.deeds)


class NarratorNamed(Event):
    kind = "atlantis.narrator"
    ends_ready = False
    seat: SeatId
    year: int


class Narrated(Event):
    kind = "atlantis.narrated"
    venues = _CHRONICLED
    part: Literal["vignette", "report", "stake", "outcome", "eulogy"]
    year: int
    text: Prose

    @property
    def passage(self) -> Passage:
        heading = _PARTS[self.part].format(year=self.year)
        return Passage(self.topic or f"{self.part}:{self.author}", Role.NARRATION, heading, self.text)


class Birthday(NamedTuple):
    name: str
    age: int


class PhaseOpened(WindowOpened):
    kind = "atlantis.phase"
    year: int
    phase: Phase
    stake: Prose = ""
    birthdays: tuple[Birthday, ...] = ()
    challenges: tuple[ChallengeView, ...] = ()

    @property
    def refers_to(self) -> tuple[str, ...]:
        return (board_topic(self.year),)


class ChallengeOffered(Event):
    kind = "atlantis.challenge"
    challenge: ChallengeView


class EngineSet(Event):
    kind = "atlantis.engine-set"
    by: SeatId
    name: str
    before: int
    after: int


class EngineTurned(Event):
    kind = "atlantis.engine-turned"
    steps: tuple[Step, ...]
    cities: tuple[tuple[str, int], ...]


class Aged(Value):
    """One judging of the aging table."""

    name: str
    age: int
    total: int
    skill: int
    faces: tuple[Face, ...] = ()
    """The dice for the local medicine. Only records made by release 0.1.0 have any, since only it rolled them."""
    kept: bool
    costs: tuple[Cost, ...]


class PastAgingJudged(Event):
    kind = "atlantis.past-aging"
    years: tuple[Aged, ...]


class Departed(Event):
    kind = "atlantis.departed"
    venues = _CHRONICLED
    sheet: Sheet
    fate: str
    heirs: tuple[str, ...]
    sits_out: int | None

    @property
    def passage(self) -> Passage:
        name = self.sheet.name
        heading = f"{name} {self.fate}, aged {self.sheet.age}"
        return Passage(f"departed:{name}:{self.sheet.age}", Role.MILESTONE, heading, characters=(name,))


class SecretPlanSet(Event):
    kind = "atlantis.secret-plan"
    venues = ()
    audience: Audience = GM
    holder: str
    plan: Plan
    dropped: bool = False


Standing = Literal["open", "carried", "opposed", "dropped"]


class ProposalShown(Event):
    kind = "atlantis.proposal"
    ends_ready = False
    id: int
    by: SeatId
    motion: Motion
    who: str = ""
    """The character whom the proposal concerns."""
    plan: Plan | None = None
    to: str = ""
    """The character to whom the plan would pass."""
    standing: Standing
    awaited: tuple[SeatId, ...]


class GameEnded(Event):
    kind = "atlantis.ended"
    venues = _CHRONICLED
    year: int
    fall: Fall | None
    fell_in: int | None
    survivors: tuple[str, ...]


class Life(Value):
    """One character's year."""

    name: str
    age: int | None
    """The character's age, or None for someone without a sheet."""
    deeds: tuple[Deed, ...]
    aged: Aged | None = None
    grown: tuple[Growth, ...] = ()


class BestLoved(Value):
    author: SeatId
    dice: int
    givers: int
    contribution: str
    link: str


class LevelsNoted(Event):
    """The world's values and Atlantis's potency at a year's close, small enough to read a century of."""

    kind = "atlantis.levels"
    venues = ()
    year: int
    levels: dict[str, int]


class YearClosed(Event):
    kind = "atlantis.year"
    venues = _CHRONICLED
    year: int
    lives: tuple[Life, ...]
    stake: Prose
    stake_outcome: Prose
    steps: tuple[Step, ...]
    cities: tuple[tuple[str, int], ...]
    news: tuple[News, ...]
    carried: int
    # Awards are a ledger beside the state, so its keeper fills these in.
    best_loved: BestLoved | None = None
    also_loved: tuple[BestLoved, ...] = ()
    awarded: tuple[tuple[SeatId, int], ...] = ()

    @property
    def passage(self) -> Passage:
        news = " ".join(headline(each, {}) for each in self.news)
        return Passage(summary_key(self.year), Role.SUMMARY, f"Year {self.year} in summary", outcome=news)

    @property
    def loved(self) -> tuple[BestLoved, ...]:
        return (self.best_loved, *self.also_loved) if self.best_loved else ()

    @property
    def quotes(self) -> tuple[str, ...]:
        return tuple(each.contribution for each in self.loved)


class QuietYearsPassed(Event):
    kind = "atlantis.quiet-years"
    venues = _CHRONICLED
    looks_back_on = LevelsNoted.kind
    years: tuple[YearClosed, ...]
    stopped_by: str
    warnings: tuple[News, ...]
