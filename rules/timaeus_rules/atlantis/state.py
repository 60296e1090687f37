"""A campaign of Atlantis as it stands. Nothing here grows with the campaign's age."""

from enum import StrEnum

from timaeus_rules.atlantis.characters.people import (
    CITY,
    CITY_NAME,
    Character,
    Forebear,
    Nature,
    Newcomer,
    Plan,
    Project,
    Statist,
)
from timaeus_rules.atlantis.dice.pyramids import Pool, StoredPyramid
from timaeus_rules.atlantis.settings import AtlantisSettings
from timaeus_rules.atlantis.tasks.task import Agent, CharacterId, Deed, Figure, PoolId, StatistId, Task
from timaeus_rules.atlantis.world.arc import Arc, Law
from timaeus_rules.atlantis.world.engine import (
    ASSAULT,
    DECREMENT,
    DEGENERATION,
    DISINTEGRATION,
    ICE,
    Dweller,
    Engine,
    Rise,
    Step,
    World,
)
from timaeus_rules.atlantis.world.news import News
from timaeus_rules.core.game import Command, Turn
from timaeus_rules.core.models import Model
from timaeus_rules.core.rooms import OPEN, Room
from timaeus_rules.core.seats import Seat, SeatId, Seats, available, seats_in
from timaeus_rules.writing.prose import Prose

CHIPS = 10
SILENT_YEARS = 2
"""A player who misses this many years' hand-ins in a row is no longer waited for."""
MOST_UNTOLD_STAKES = MOST_YEARS_OF_SEALS = 10


class Phase(StrEnum):
    SETUP = "setup"
    VIGNETTE = "vignette"
    REFLEXIVE = "reflexive"
    ACTIONS = "actions"
    TURNING_POINT = "turning-point"
    AFTERMATH = "aftermath"
    ENDED = "ended"

    @property
    def label(self) -> str:
        return self.value.replace("-", " ") if self is not Phase.REFLEXIVE else "reflexive rolls"

    @property
    def is_before_the_actions(self) -> bool:
        return self in (Phase.VIGNETTE, Phase.REFLEXIVE)

    @property
    def is_after_the_actions(self) -> bool:
        return self in (Phase.TURNING_POINT, Phase.AFTERMATH, Phase.ENDED)


class Chore(StrEnum):
    """The GM's work, each part of which can be handed to a player."""

    REPORT = "report"
    RULINGS = "rulings"
    PHASES = "phases"
    STAKES = "stakes"
    ENGINE = "engine"
    STATISTS = "statists"
    CORRECTIONS = "corrections"


def year_pool(seat: SeatId) -> PoolId:
    return PoolId(f"year:{seat}")


def players_here(seats: Seats) -> tuple[SeatId, ...]:
    """Return the seats at the table, except the GMs and those who are away."""
    return tuple(seat for seat in available(seats) if not seats[seat].gm)


class Player(Model):
    chips: int = CHIPS
    shares_with: list[SeatId] = []
    """Who may roll this player's year dice."""
    late_dice: int = 0
    """Year dice given since this year's actions were rolled."""
    early_dice: int = 0
    """Year dice that were given in a later year, before an undo took that year back."""
    awarded: int = 0
    """How many dice the player has been given this year."""
    dry_years: int = 0
    """How many years in a row have closed with no dice given to the player."""
    silent_years: int = 0
    may_play_young: bool = False
    most_characters: int = 1
    active: CharacterId | None = None
    sits_out: int | None = None
    """The year whose actions the player misses, having lost their last character."""

    @property
    def has_drifted_off(self) -> bool:
        return self.silent_years >= SILENT_YEARS


class Motivation(Model):
    """Anything that has a pool and an emoji: a motivation, one of the GM's issues, or a pyramid for a statist."""

    pool: PoolId
    seat: SeatId | None
    character: CharacterId | None
    statist: StatistId | None = None
    name: str
    emoji: str
    retired: bool = False


class Motion(StrEnum):
    ANOTHER_CHARACTER = "another-character"
    REDUCE = "reduce-to-statist"
    END = "end-the-game"
    PASS_PLAN = "pass-plan"
    TAKE_UP = "take-up"


class Proposal(Model):
    """Something that needs others' consent."""

    id: int
    motion: Motion
    by: SeatId
    character: CharacterId | None = None
    to: CharacterId | None = None
    names: tuple[str, str] = ("", "")
    """What `character` and `to` were called when the proposal was made."""
    plan: Plan | None = None
    asked: SeatId | None = None
    """The one player whose consent is needed, if the proposal is not for the table or the GM."""
    agreed: list[SeatId] = []


class Challenge(Model):
    """A roll that the GM offers in the reflexive phase or a turning point, at a difficulty already set."""

    id: int
    what: Prose
    difficulty: int
    skills: tuple[str, ...] = ()
    """The skills that fit the roll. If it is empty, they all do."""
    supported: bool = True
    """Whether a character's city adds its support."""
    tasks: dict[CharacterId, int] = {}
    characters: tuple[CharacterId, ...] = ()
    """Who is called on to roll. If it is empty, everyone in the room is."""
    phase: Phase = Phase.REFLEXIVE
    room: Room = OPEN

    def is_for(self, character: Character) -> bool:
        is_there = not self.room.is_secret or character.seat in seats_in(self.room.audience)
        return is_there and character.id in (self.characters or (character.id,))


class Omen(Model):
    """What the GM has in store for a later year. It is secret until then."""

    by: SeatId
    stake: Prose = ""
    challenges: list[Challenge] = []


class Removal(Model):
    """One of the GM's dice, which a player takes away in the aftermath."""

    pool: PoolId
    sides: int | None
    """The size of the die, or None for a counter."""
    pyramid: int | None = None


class Year(Model):
    number: int = 1
    phase: Phase = Phase.SETUP
    narrator: SeatId | None = None
    vignette_by: SeatId | None = None
    vignette: Prose = ""
    next_vignette_by: SeatId | None = None
    next_vignette: Prose = ""
    reported: bool = False
    has_sealed: bool = False
    """Whether the table has been told this year that something was handed in under seal."""
    challenges: list[Challenge] = []
    stake: Prose = ""
    if_won: Prose = ""
    if_lost: Prose = ""
    """`if_won` and `if_lost` are the effects that the GM has prepared for the stake. Only a GM sees them."""
    stake_outcome: Prose = ""
    stake_settled: bool = False
    moved: list[CharacterId] = []
    reviewed: list[tuple[CharacterId, str]] = []
    """Each character and kind of action that the GM has had a hand in. If declared anew, it goes back to the GM."""
    deeds: list[Deed] = []
    news: list[News] = []
    resisted: list[Rise] = []
    practised: dict[CharacterId, list[str]] = {}
    degeneration: dict[CharacterId, int] = {}
    """Each character's Degeneration on entering the aftermath. Characters who are not listed do not age this year."""
    removals: dict[SeatId, Removal] = {}
    """The removals that players have named before the aftermath."""
    gm_dice_removed_by: list[SeatId] = []
    reduced: list[CharacterId] = []
    roused: list[Task] = []
    """The tasks that roused cities will try next year."""
    engine_steps: tuple[Step, ...] | None = None
    """The steps of this year's turn of the Engine, or None until it has turned."""

    @property
    def actions_rolled(self) -> bool:
        return self.phase.is_after_the_actions

    def takes_vignette_from(self, seat: SeatId) -> bool:
        """Say whether a vignette from this seat would be this year's. Once the actions are rolled, none is."""
        return self.vignette_by in (None, seat) and not self.actions_rolled

    def vignette_to_rewrite(self, seat: SeatId) -> str:
        """Return what a vignette from this seat would replace."""
        if self.takes_vignette_from(seat):
            return self.vignette
        return self.next_vignette if self.next_vignette_by == seat else ""

    def has_acted(self, character: CharacterId) -> bool:
        return any(
            deed.character == character and deed.is_action and deed.result.ending.was_tried for deed in self.deeds
        )


_ATLANTIS = Statist(
    id=CITY,
    name=CITY_NAME,
    nature=Nature.CITY,
    potency=100,
    descriptors=["great resources", "troops", "specialists", "professionals", "technology", "magic"],
)


class State(Model):
    settings: AtlantisSettings = AtlantisSettings()
    year: Year = Year()
    arc: Arc = Arc()
    engine: Engine = Engine()
    players: dict[SeatId, Player] = {}
    characters: dict[CharacterId, Character] = {}
    newcomers: list[Newcomer] = []
    forebears: list[Forebear] = []
    """The most recently departed, who can still be named as parents."""
    statists: dict[StatistId, Statist] = {CITY: _ATLANTIS}
    projects: list[Project] = []
    motivations: dict[PoolId, Motivation] = {}
    pools: dict[PoolId, Pool] = {}
    tasks: dict[int, Task] = {}
    """The tasks that are still open, by number."""
    proposals: dict[int, Proposal] = {}
    blueprints: dict[PoolId, StoredPyramid] = {}
    omens: dict[int, Omen] = {}
    last_narrator: SeatId | None = None
    untold_effects: dict[int, tuple[Prose, Prose]] = {}
    """What the GM had prepared for each of `untold_stakes`, if it is won and if it is lost. Only a GM sees it."""
    untold_stakes: dict[int, Prose] = {}
    """The stakes of the latest years that closed with no outcome told."""
    past_seals: dict[int, list[Deed]] = {}
    """The sealed tasks of the latest years that had any, by year, until they are revealed."""
    eulogies: list[SeatId] = []
    """The seats that have given a eulogy."""

    @property
    def stakes_without_outcome(self) -> dict[int, str]:
        """Return by year the stakes whose turning point has opened, and whose outcome is still to be told."""
        year = self.year
        is_open = year.stake and year.actions_rolled and not year.stake_outcome
        return self.untold_stakes | ({year.number: year.stake} if is_open else {})

    @property
    def prepared_effects(self) -> dict[int, tuple[str, str]]:
        """Return by year the effects that are kept for a stake, if it is won and if it is lost."""
        effects = self.year.if_won, self.year.if_lost
        return self.untold_effects | ({self.year.number: effects} if any(effects) else {})

    def sits_out(self, seat: SeatId) -> bool:
        """Say whether a player who has lost their last character must still wait to make a new one."""
        until = self.players[seat].sits_out
        return until is not None and (self.year.number, self.year.actions_rolled) < (until, True)

    def has_room(self, seat: Seat) -> bool:
        """Say whether a seat may play another character."""
        return seat.gm or len(self.characters_of(seat.id)) < self.players[seat.id].most_characters

    def characters_of(self, seat: SeatId) -> list[Character]:
        return [character for character in self.characters.values() if character.seat == seat]

    def character_of(self, seat: SeatId) -> Character | None:
        """Return the player's active character, if they have any."""
        return max(self.characters_of(seat), key=lambda each: each.id == self.players[seat].active, default=None)

    def motivations_of(self, seat: SeatId) -> list[Motivation]:
        return [each for each in self.motivations.values() if each.seat == seat and not each.retired]

    def doer(self, task: Task) -> Character | Figure:
        """Return who does a task. A statist is returned as a figure, whose skill follows from its potency."""
        if isinstance(task.doer, Agent):
            statist = self.statists[task.doer.statist]
            return Figure(name=statist.name, skill=self.potency(statist.id) // (1 if task.doer.full else 10))
        return task.doer if isinstance(task.doer, Figure) else self.characters[task.doer]

    def actions_of(self, character: CharacterId) -> list[Task]:
        return [task for task in self.tasks.values() if task.action and task.doer == character]

    def challenges_for(self, character: CharacterId) -> list[Challenge]:
        """Return the rolls on offer now that the character has not taken up."""
        met = {*self.tasks, *(deed.number for deed in self.year.deeds)}
        offered = (each for each in self.year.challenges if each.phase is self.year.phase)
        return [
            each for each in offered if each.is_for(self.characters[character]) and each.tasks.get(character) not in met
        ]

    def known_by(self, viewer: Seat | None) -> "State":
        """Return a shallow copy of the state, without the tasks and deeds that are secret from the viewer."""
        tasks = {number: task for number, task in self.tasks.items() if task.room.admits(viewer)}
        deeds = [deed for deed in self.year.deeds if deed.room.admits(viewer)]
        if (len(tasks), len(deeds)) == (len(self.tasks), len(self.year.deeds)) and not self.past_seals:
            return self
        past = {year: [each for each in own if each.room.admits(viewer)] for year, own in self.past_seals.items()}
        year = self.year.model_copy(update={"deeds": deeds})
        past_seals = {number: own for number, own in past.items() if own}
        return self.model_copy(update={"tasks": tasks, "year": year, "past_seals": past_seals})

    def is_due(self, task: Task) -> bool:
        """Say whether the phase has come in which the task is rolled."""
        if task.action or task.resists is not None:
            return self.year.actions_rolled
        if task.purpose is not None and task.purpose.character is not None:  # The roll against age.
            return self.year.phase is Phase.AFTERMATH
        return task.purpose is not None or self.year.phase is not Phase.VIGNETTE

    def sides(self, task: Task) -> list[Task]:
        """Return the task, and the one that opposes it, if any."""
        return [task] if task.against is None else [task, self.tasks[task.against]]

    def resisters(self, action: Task) -> list[Task]:
        return [task for task in self.tasks.values() if task.resists == action.number]

    def stands(self, statist: StatistId | None) -> bool:
        """Say whether a statist is still there to be lived in, or asked for anything."""
        found = None if statist is None else self.statists.get(statist)
        return found is not None and not found.gone and not (statist == CITY and self.arc.fall)

    def decay(self, statist: StatistId) -> int:
        """Return how much of a city's potency the Engine has taken."""
        return self.engine.level(DISINTEGRATION) if statist == CITY else self.engine.level(DECREMENT, statist)

    def potency(self, statist: StatistId | None) -> int:
        if statist is None or not self.stands(statist):
            return 0
        return max(self.statists[statist].potency - self.decay(statist), 0)

    @property
    def colonies(self) -> list[Statist]:
        return [
            each for each in self.statists.values() if each.nature is Nature.CITY and each.id != CITY and not each.gone
        ]

    def degeneration(self, character: Character) -> int:
        return self.engine.level(DEGENERATION, character.id)

    @property
    def world(self) -> World:
        """What the Engine acts on."""
        law_holds = self.arc.holds(Law.DEGENERATION)

        def dweller(each: Character) -> Dweller:
            return Dweller(each.name, each.place or None, law_holds and bool(each.affinities) and each.place != CITY)

        return World(
            colonies={colony.id: colony.name for colony in self.colonies},
            people={each.id: dweller(each) for each in self.characters.values()},
            stilled=[value for law, value in ((Law.FALL, ICE), (Law.WAR, ASSAULT)) if not self.arc.holds(law)],
            ladder=self.settings.ladder,
            single_rise=self.settings.single_rise,
        )


AtlantisTurn = Turn[State]
AtlantisCommand = Command[State]
