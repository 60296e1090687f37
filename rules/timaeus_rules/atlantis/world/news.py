"""Changes to the world that the table is told of in a line, as data. `headlines` puts them into words."""

from enum import StrEnum
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from timaeus_rules.atlantis.characters.aging import Cost
from timaeus_rules.atlantis.characters.people import Plan
from timaeus_rules.atlantis.characters.skill_kinds import Mark
from timaeus_rules.atlantis.world.arc import Fall
from timaeus_rules.atlantis.world.engine import Change
from timaeus_rules.core.models import Value
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.dice import Die
from timaeus_rules.writing.prose import MaybeProse, Prose


class Matter(StrEnum):
    LIFE = "life"
    WORLD = "world"
    PLAN = "plan"
    CORRECTION = "correction"
    DICE = "dice"
    WARNING = "warning"
    SECRET = "secret"


class Item(Value):
    """One piece of news. Its `type` is stored, and so can never change."""

    matter: ClassVar[Matter] = Matter.WARNING
    in_story: ClassVar[bool] = False
    """Whether the chronicle's book repeats the item from a year's summary."""


class Moved(Item):
    matter, in_story = Matter.LIFE, True
    type: Literal["moved"] = "moved"
    who: str
    place: str | None
    """Where the character has moved, or None for the wide world."""


class PlayerChanged(Item):
    matter = Matter.LIFE
    type: Literal["player-changed"] = "player-changed"
    who: str
    seat: SeatId | None


class Gone(Item):
    matter = Matter.LIFE
    type: Literal["gone"] = "gone"
    who: str
    fate: str
    age: int


class CityFell(Item):
    matter = Matter.WORLD
    type: Literal["city-fell"] = "city-fell"
    how: Fall


class StatistAdded(Item):
    matter = Matter.WORLD
    type: Literal["statist-added"] = "statist-added"
    name: str
    potency: int
    descriptors: tuple[str, ...]


class Assumed(Item):
    matter = Matter.WORLD
    type: Literal["assumed"] = "assumed"
    assumption: str


class Workings(Value):
    """How one of the Engine's values moves."""

    name: str
    change: Change
    inducers: tuple[str, ...]
    dice: tuple[Die, ...] | None


class ValueAdded(Item):
    matter, in_story = Matter.WORLD, True
    type: Literal["value-added"] = "value-added"
    value: Workings


class ValueChanged(Item):
    matter = Matter.WORLD
    type: Literal["value-changed"] = "value-changed"
    value: Workings
    step: int


class ValueRetired(Item):
    matter, in_story = Matter.WORLD, True
    type: Literal["value-retired"] = "value-retired"
    name: str


class DawnBegun(Item):
    matter, in_story = Matter.WORLD, True
    type: Literal["dawn-begun"] = "dawn-begun"
    values: tuple[str, ...]
    keeps_old: bool


class Correction(Value):
    """One fact that has been set."""

    subject: Prose
    fact: str
    before: Prose
    after: Prose


class FactSet(Item):
    matter = Matter.CORRECTION
    type: Literal["fact-set"] = "fact-set"
    by: SeatId
    correction: Correction


class StakeSettled(Item):
    matter = Matter.WORLD
    type: Literal["stake-settled"] = "stake-settled"
    corrections: tuple[Correction, ...]


class SubjectMarked(Item):
    matter = Matter.CORRECTION
    type: Literal["subject-marked"] = "subject-marked"
    by: SeatId
    subject: str
    mark: Mark


class HeirWithheld(Item):
    matter = Matter.LIFE
    type: Literal["heir-withheld"] = "heir-withheld"
    by: SeatId
    seat: SeatId
    who: str


class ProposalCarried(Item):
    matter = Matter.CORRECTION
    type: Literal["proposal-carried"] = "proposal-carried"
    by: SeatId


class ResistanceWaived(Item):
    matter = Matter.CORRECTION
    type: Literal["resistance-waived"] = "resistance-waived"
    by: SeatId
    number: int


class PlanGranted(Item):
    matter = Matter.PLAN
    type: Literal["plan-granted"] = "plan-granted"
    who: str
    plan: Plan


class PlanDropped(Item):
    matter = Matter.PLAN
    type: Literal["plan-dropped"] = "plan-dropped"
    who: str
    plan: Plan


class ProjectChanged(Item):
    matter, in_story = Matter.PLAN, True
    type: Literal["project-changed"] = "project-changed"
    change: Literal["begun", "passed", "ended"]
    name: MaybeProse
    who: str = ""
    """The character who now holds the project, if any does."""
    years: int = 0


class GmDieRemoved(Item):
    matter = Matter.DICE
    type: Literal["gm-die-removed"] = "gm-die-removed"
    by: SeatId
    sides: int | None
    """The size of the die, or None for a counter."""
    pool: str


class Resisted(Item):
    type: Literal["resisted"] = "resisted"
    who: str
    whom: str
    number: int


class ActionChanged(Item):
    type: Literal["action-changed"] = "action-changed"
    who: str
    number: int


class SkillLowered(Item):
    type: Literal["skill-lowered"] = "skill-lowered"
    who: str
    number: int
    skill: int


class LifeAtStake(Item):
    type: Literal["life-at-stake"] = "life-at-stake"
    who: str
    number: int
    defence: int | None
    """The number of the task that the victim's saved defence has made, if any."""
    unseen: bool = False
    """Whether it is a secret who strikes."""


class SealedHandedIn(Item):
    matter = Matter.SECRET

    type: Literal["sealed-handed-in"] = "sealed-handed-in"


class SealedRefused(Item):
    matter = Matter.SECRET

    type: Literal["sealed-refused"] = "sealed-refused"


class DoneUnseen(Item):
    """What the world sees of a secret action's success."""

    matter, in_story = Matter.WORLD, True

    type: Literal["done-unseen"] = "done-unseen"
    effect: str


class DefenceLacksDice(Item):
    type: Literal["defence-lacks-dice"] = "defence-lacks-dice"
    number: int


class FailingTotal(Value):
    total: int
    in_years: int
    costs: tuple[Cost, ...]


class GrowingOld(Item):
    type: Literal["growing-old"] = "growing-old"
    who: str
    failing: FailingTotal | None
    lacks_heir: bool


class LifeForfeit(Item):
    type: Literal["life-forfeit"] = "life-forfeit"
    who: str


class FellSilent(Item):
    type: Literal["fell-silent"] = "fell-silent"
    seats: tuple[SeatId, ...]


class AgingTotalLost(Item):
    type: Literal["aging-total-lost"] = "aging-total-lost"
    who: str


class RoutineServed(Item):
    type: Literal["routine-served"] = "routine-served"
    who: str
    what: Prose
    effect: MaybeProse | None
    """What the routine did, or None if it has failed and so ended."""


class OrderStopped(Item):
    type: Literal["order-stopped"] = "order-stopped"
    who: str
    why: Literal["overtaken", "no-dice", "run-out", "set-aside"]
    obstacle: str = ""
    held: int | None = None
    cap: int = 0
    aim: int = 0
    """For "no-dice": the pools `held` so many dice, the order might spend `cap`, and it needed a total of `aim`."""


class Sentence(Item):
    """News from version 1 of the state, which kept only the finished words."""

    type: Literal["sentence"] = "sentence"
    text: Prose
    about: Matter = Matter.WORLD
    story: bool = False


News = Annotated[
    Moved
    | PlayerChanged
    | Gone
    | CityFell
    | StatistAdded
    | Assumed
    | ValueAdded
    | ValueChanged
    | ValueRetired
    | DawnBegun
    | FactSet
    | StakeSettled
    | SubjectMarked
    | HeirWithheld
    | ProposalCarried
    | ResistanceWaived
    | PlanGranted
    | PlanDropped
    | ProjectChanged
    | GmDieRemoved
    | Resisted
    | ActionChanged
    | SkillLowered
    | LifeAtStake
    | SealedHandedIn
    | SealedRefused
    | DoneUnseen
    | DefenceLacksDice
    | GrowingOld
    | LifeForfeit
    | FellSilent
    | AgingTotalLost
    | RoutineServed
    | OrderStopped
    | Sentence,
    Field(discriminator="type"),
]


def matter_of(news: News) -> Matter:
    return news.about if isinstance(news, Sentence) else news.matter


def is_story(news: News) -> bool:
    return news.story if isinstance(news, Sentence) else news.in_story
