"""Characters and statists, as data."""

from enum import StrEnum
from typing import NamedTuple

from timaeus_rules.atlantis.characters.abilities import Ability
from timaeus_rules.atlantis.characters.skill_kinds import IS_PHYSICAL
from timaeus_rules.atlantis.tasks.orders.instructions import Defence, Order
from timaeus_rules.atlantis.tasks.task import FREE_FORM, Action, CharacterId, Claim, Ruling, StatistId, Task
from timaeus_rules.core.models import Model, Value
from timaeus_rules.core.rooms import OPEN, Room
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.names import known
from timaeus_rules.parsing.text import fold
from timaeus_rules.writing.prose import MaybeProse, Prose

CITY = StatistId(0)
"""The id of Atlantis itself."""
CITY_NAME = "Atlantis"
ADULT = 20
PURE = 100
MOST_AFFINITIES = 3


class Schooling(StrEnum):
    ATLANTEAN = "atlantean"
    INCOMPLETE = "incomplete"
    HUMAN = "human"


class Course(NamedTuple):
    years: int
    affinity_points: int
    skill_points: int


COURSES = {
    Schooling.ATLANTEAN: Course(years=15, affinity_points=2, skill_points=3),
    Schooling.INCOMPLETE: Course(years=5, affinity_points=1, skill_points=2),
    Schooling.HUMAN: Course(years=0, affinity_points=1, skill_points=1),
}


def affinities_allowed(heritage: int) -> list[int]:
    """Return the numbers of affinities that a heritage allows.

    Within five points of a threshold the player picks the side, and any Atlantean blood can make a half-breed.
    """
    near = range(max(heritage - 5, 0), heritage + 6)
    return sorted({(each >= 20) + (each > 50) + (each >= 80) for each in near} | ({1} if 0 < heritage < 20 else set()))


class Plan(Value):
    name: Prose
    value: int
    """What the plan adds to a roll. It is negative for a destructive plan."""
    forced: bool = False
    """Whether the plan joins its holder's next roll, like it or not."""
    secret: bool = False
    task: int | None = None
    """The only task that the plan serves, if there is one."""
    room: Room = OPEN
    """The room of the secret roll that made the plan, if one did."""

    def seen_from(self, room: Room) -> "Plan":
        """Return the plan as a roll in this room shows it. A secret's name is left out, but not its value."""
        return self if self.room.covers(room) else self.but(name="a secret plan", room=OPEN)


class Routine(Value):
    """A total that is kept, and serves as the roll in later years."""

    action: Action
    what: Prose
    total: int
    planned: int = 0
    """How much of the total came from plans, if it was rolled under the rule against banking."""
    skill: str
    claims: tuple[Claim, ...] = ()
    doctor: StatistId | None = None
    """The statist whose skill the total is judged against, if not the character's own."""
    full: bool = False
    ruling: Ruling | None = None
    supports: tuple[CharacterId, ...] = ()
    supported_kinds: tuple[tuple[CharacterId, str], ...] = ()
    """The kind of action in which each character in `supports` was first supported."""
    year: int

    def is_for(self, task: Task) -> bool:
        """Say whether an action is this routine, rolled anew. Free-form ones are told apart by their words."""
        alike = task.action is not None and (task.action.kind, task.action.aim) == (self.action.kind, self.action.aim)
        return alike and (self.action.kind != FREE_FORM or fold(task.what) == fold(self.what))


class Character(Model):
    id: CharacterId
    seat: SeatId | None
    keeper: SeatId
    """The character's player, or whoever looks after the sheet while it has none."""
    given_up: bool = False
    """Whether the player left the character to nobody, so that anyone may take them up without asking."""
    name: str
    age: int
    heritage: int = PURE
    parents: tuple[str, ...] = ()
    king: bool = True
    place: StatistId | None = CITY
    schooling: Schooling = Schooling.ATLANTEAN
    school_years: int = COURSES[Schooling.ATLANTEAN].years
    affinity_points: int = 0
    skill_points: int = 0
    """`affinity_points` and `skill_points` count all that have been earned, spent or not."""
    affinities: tuple[Ability, ...]
    skills: tuple[Ability, ...]
    notes: Prose = ""
    starting_dice: int
    """The starting dice that have not yet been given to a motivation."""
    physical_decline: int = 0
    mental_decline: int = 0
    physical: dict[str, bool] = {}
    """Whether each subject is physical, by folded name, where its player or the GM has said."""
    asked_about: dict[str, int] = {}
    """The year in which the player was asked whether a subject is physical, by folded name."""
    forfeit: bool = False
    plans: list[Plan] = []
    routines: list[Routine] = []
    aging: Routine | None = None
    order: Order | None = None
    defence: Defence | None = None
    growth: tuple[Ability, ...] = ()
    """The levels toward which unspent points go, the first before the others."""
    leanings: tuple[str, ...] = ()
    """The abilities in which the character last grew. The first is the next to get a point, if they grow as before."""
    warned_of_heir: int | None = None
    fate: str | None = None
    """How the character leaves the story. Once it is set, they are gone from the state by the command's end."""

    @property
    def abilities(self) -> dict[str, Ability]:
        return {ability.name: ability for ability in (*self.affinities, *self.skills)}

    def level(self, name: str) -> int:
        ability = known(name, self.abilities)
        return ability.level if ability else 0

    def is_physical(self, name: str) -> bool | None:
        """Say whether a subject is physical. Return None, which counts as mental, if nobody has said or knows."""
        return self.physical.get(fold(name), IS_PHYSICAL.get(fold(name)))

    @property
    def unsorted(self) -> list[str]:
        """The skills and affinities of which nobody has said whether they are physical."""
        return [name for name in self.abilities if self.is_physical(name) is None]

    def earn(self, years: int) -> None:
        course = COURSES[self.schooling]
        self.affinity_points += years * course.affinity_points if self.affinities else 0
        self.skill_points += years * course.skill_points

    def count_every_year(self) -> None:
        """Give the points of the present schooling for the whole life."""
        self.affinity_points = self.skill_points = 0
        self.earn(self.age)


class Project(Model):
    """A work of many years, whose preparation is counted. It outlives whoever holds it."""

    name: MaybeProse
    holder: CharacterId | None
    """The character who may claim its preparation without the GM's nod."""
    begun: int
    years: int = 0
    """How many years' actions have been given to it, each of which is a unit of preparation."""
    hands: list[str] = []
    """The names of the latest characters who have worked on it."""


class Forebear(Value):
    """What a child inherits from a character, living or dead."""

    name: str
    heritage: int
    affinities: tuple[str, ...] = ()
    degeneration: int = 0


class Newcomer(Model):
    """Someone who has been introduced, and whose sheet is still to be written."""

    name: str
    age: int
    seat: SeatId


class Nature(StrEnum):
    PERSON = "person"
    COMMUNITY = "community"
    CITY = "city"
    """Atlantis or a colony."""


class Statist(Model):
    id: StatistId
    name: str
    nature: Nature
    potency: int
    """The statist's potency. For a city, this is before the Engine lowers it."""
    descriptors: list[str] = []
    age: int | None = None
    supports: bool = True
    gone: bool = False

    @property
    def descriptors_allowed(self) -> int:
        return -(-self.potency // 10)
