"""A campaign of Atlantis as it stands. Nothing here grows with the campaign's age."""

from enum import StrEnum

from timaeus_rules.atlantis.abilities import Ability
from timaeus_rules.atlantis.engine import Engine, Rise, Step
from timaeus_rules.atlantis.pyramids import Pool
from timaeus_rules.atlantis.settings import AtlantisSettings
from timaeus_rules.atlantis.tasks import CharacterId, Deed, Figure, PoolId, Task
from timaeus_rules.game import Command, Turn
from timaeus_rules.models import Model
from timaeus_rules.names import known
from timaeus_rules.prose import Prose
from timaeus_rules.seats import SeatId

CHIPS = 10


class Phase(StrEnum):
    SETUP = "setup"
    VIGNETTE = "vignette"
    REFLEXIVE = "reflexive"
    ACTIONS = "actions"
    TURNING_POINT = "turning-point"
    AFTERMATH = "aftermath"

    @property
    def label(self) -> str:
        return self.value.replace("-", " ") if self is not Phase.REFLEXIVE else "reflexive rolls"


def year_pool(seat: SeatId) -> PoolId:
    return PoolId(f"year:{seat}")


class Player(Model):
    chips: int = CHIPS
    shares_with: list[SeatId] = []
    """Who may roll this player's year dice."""
    late_dice: int = 0
    """Year dice given since this year's actions were rolled."""
    may_play_young: bool = False


class Character(Model):
    id: CharacterId
    seat: SeatId
    name: str
    age: int
    affinities: tuple[Ability, ...]
    skills: tuple[Ability, ...]
    notes: Prose = ""
    starting_dice: int
    """Those not yet given to a motivation."""
    physical_decline: int = 0
    mental_decline: int = 0

    @property
    def abilities(self) -> dict[str, Ability]:
        return {ability.name: ability for ability in (*self.affinities, *self.skills)}

    def level(self, name: str) -> int:
        ability = known(name, self.abilities)
        return ability.level if ability else 0


class Motivation(Model):
    pool: PoolId
    seat: SeatId
    character: CharacterId | None
    """None for one of the GM's issues."""
    name: str
    emoji: str
    retired: bool = False


class Year(Model):
    number: int = 1
    phase: Phase = Phase.SETUP
    narrator: SeatId | None = None
    vignette_by: SeatId | None = None
    vignette: Prose = ""
    reported: bool = False
    stake: Prose = ""
    stake_outcome: Prose = ""
    deeds: list[Deed] = []
    resisted: list[Rise] = []
    engine_steps: tuple[Step, ...] | None = None
    """None until the Engine has turned."""

    @property
    def actions_rolled(self) -> bool:
        return self.phase in (Phase.TURNING_POINT, Phase.AFTERMATH)

    def has_acted(self, character: CharacterId) -> bool:
        return any(
            deed.character == character and deed.is_action and deed.result.ending.was_tried for deed in self.deeds
        )


class State(Model):
    settings: AtlantisSettings = AtlantisSettings()
    year: Year = Year()
    engine: Engine = Engine()
    players: dict[SeatId, Player] = {}
    characters: dict[CharacterId, Character] = {}
    motivations: dict[PoolId, Motivation] = {}
    pools: dict[PoolId, Pool] = {}
    tasks: dict[int, Task] = {}
    """Those still open, by number."""

    def character_of(self, seat: SeatId) -> Character | None:
        return next((character for character in self.characters.values() if character.seat == seat), None)

    def motivations_of(self, seat: SeatId) -> list[Motivation]:
        """A player's announced motivations, or a GM's issues."""
        return [each for each in self.motivations.values() if each.seat == seat and not each.retired]

    def doer(self, task: Task) -> Character | Figure:
        return task.doer if isinstance(task.doer, Figure) else self.characters[task.doer]

    def action_of(self, character: CharacterId) -> Task | None:
        return next((task for task in self.tasks.values() if task.action and task.doer == character), None)

    def is_due(self, task: Task) -> bool:
        """Whether the task's phase has come."""
        return self.year.actions_rolled if task.action else self.year.phase is not Phase.VIGNETTE

    def sides(self, task: Task) -> list[Task]:
        """The task, and the one that opposes it, if any."""
        return [task] if task.against is None else [task, self.tasks[task.against]]


AtlantisTurn = Turn[State]
AtlantisCommand = Command[State]
