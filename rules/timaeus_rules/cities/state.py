"""A campaign's state. The GM's export holds all of it but `private`, so nothing else may depend on a secret."""

from enum import StrEnum

from timaeus_rules.cities.model.dossiers import Answer, Dossier, Side
from timaeus_rules.cities.model.futures import Future
from timaeus_rules.cities.model.rolls import Roll
from timaeus_rules.cities.model.soldiers import Move, Soldier
from timaeus_rules.cities.settings import CitiesSettings
from timaeus_rules.core.game import Command, Turn
from timaeus_rules.core.models import Model, Value
from timaeus_rules.core.rooms import OPEN, Room
from timaeus_rules.core.seats import SeatId, Seats
from timaeus_rules.writing.prose import Prose


class Phase(StrEnum):
    SETUP = "setup"
    MISSION = "mission"
    REVIEW = "review"
    BALLOT = "ballot"
    PROFILING = "profiling"
    BASE = "base"
    DOWNTIME = "downtime"
    PERSUASION = "persuasion"
    MERCY = "mercy"
    """After a full hit, the persuader sways or purges."""
    RECOIL = "recoil"
    """After a miss, the target may move away."""
    ENVELOPES = "envelopes"
    ENDED = "ended"


OPEN_PLAY = (Phase.MISSION, Phase.BASE, Phase.DOWNTIME)
IN_PRIVATE = (Phase.REVIEW, Phase.BALLOT, Phase.PROFILING, Phase.DOWNTIME)
ROLLING_IN_PRIVATE = (Phase.REVIEW, Phase.PROFILING)
PERSUADING = (Phase.PERSUASION, Phase.MERCY, Phase.RECOIL)
_USING_SECRETS = (Phase.REVIEW, Phase.BALLOT, Phase.PROFILING, *PERSUADING, Phase.ENVELOPES)


class Outcome(StrEnum):
    SUCCESS = "success"
    STALEMATE = "stalemate"
    FAILURE = "failure"


class Mood(StrEnum):
    HOPE = "hope"
    DESPAIR = "despair"


class Cause(StrEnum):
    FUNERAL = "funeral"
    CHARITY = "charity"
    DEVICE = "device"


class OpenRoll(Value):
    """The last move, which can be re-rolled until its roller accepts it."""

    number: int
    move: Move
    roll: Roll


class Moment(Value):
    id: int
    seat: SeatId
    who: str
    mood: Mood
    text: Prose
    first: bool
    burned: bool
    admirers: tuple[SeatId, ...] = ()
    room: Room = OPEN


class Scene(Value):
    id: int
    hope: Prose
    despair: Prose


class Venture(Value):
    id: int
    cause: Cause
    agreed: tuple[SeatId, ...] = ()


class Finding(Value):
    """What the GM has learned from a profile. With no `number` or `leaning` it is nothing, for whatever reason."""

    who: str
    mission: int
    number: int | None = None
    leaning: Side | None = None


class Mission(Model):
    number: int = 1
    outcome: Outcome | None = None
    moments_told: int = 0
    moments: list[Moment] = []
    """The Moments that have not been rolled yet."""
    scenes: list[Scene] = []
    ventures: list[Venture] = []
    subjects: list[SeatId] = []
    """Who is being profiled."""
    despair_token_due: bool = False


class EndGame(Model):
    caller: SeatId
    names: dict[SeatId, str]
    """The name of every soldier who began the EndGame."""
    sides: dict[SeatId, Side] = {}
    to_speak: list[SeatId] = []
    speaker: SeatId
    target: SeatId | None = None
    winner: Side | None = None
    wishes: dict[SeatId, Side] = {}
    """Each soldier's wish. It is empty until the envelopes are opened."""
    fulfilled: list[SeatId] | None = None
    """Those whose Loyalty matched their wish, and who have had their Hope for it."""
    may_cross: list[SeatId] = []
    agents: list[SeatId] = []
    future: Future | None = None


STORY = "story"
"""The GM's one chore: leading the missions. The files, the endings and the grants are no part of it."""


class State(Model):
    settings: CitiesSettings = CitiesSettings()
    phase: Phase = Phase.SETUP
    wait: int = 0
    """An id that no other wait has had, even one that was undone."""
    mission: Mission = Mission()
    soldiers: dict[SeatId, Soldier] = {}
    gone: list[Soldier] = []
    hope: int = 0
    despair: int = 0
    """`hope` and `despair` are the bag's totals. Points that bear no soldier's tag are the table's."""
    last_roll: OpenRoll | None = None
    private_rolls: list[OpenRoll] = []
    """The last move of each private scene. It is kept apart, so that it does not close the table's."""
    moves_owed: int = 0
    findings: list[Finding] = []
    endings: dict[str, Prose] = {}
    endgame: EndGame | None = None
    private: dict[SeatId, Dossier] = {}

    @property
    def roster(self) -> list[Soldier]:
        """Every living soldier, in the order of their seats."""
        return [self.soldiers[seat] for seat in sorted(self.soldiers)]

    def squad(self, seats: Seats) -> list[SeatId]:
        """Return the seats of the soldiers whose players are at the table."""
        return [seat for seat in sorted(self.soldiers) if seats[seat].present and not seats[seat].gm]

    def on_hand(self, seats: Seats) -> list[SeatId]:
        """Return the squad without those who are away. These count wherever everyone must agree."""
        return [seat for seat in self.squad(seats) if not seats[seat].away]

    def awaits_arrivals(self, seats: Seats) -> bool:
        """Say whether a newcomer's secrets still stand in for those of some soldier, as they do after an import."""
        return any(self.private[seat].sealed for seat in self.squad(seats))

    def is_held(self, seats: Seats) -> bool:
        """Say whether this wait needs secrets that an import has left sealed."""
        return self.phase in _USING_SECRETS and self.awaits_arrivals(seats)

    @property
    def deciding(self) -> list[SeatId]:
        """Return those who have a choice to make in the EndGame."""
        if self.endgame is None:
            return []
        if self.phase is Phase.RECOIL and self.endgame.target is not None:
            return [self.endgame.target]
        return [self.endgame.speaker] if self.phase in PERSUADING else self.endgame.may_cross

    @property
    def uncommitted(self) -> list[SeatId]:
        """Return the living soldiers in the EndGame who have taken no side."""
        if self.endgame is None:
            return []
        return [seat for seat in sorted(self.endgame.names) if seat in self.soldiers and seat not in self.endgame.sides]

    @property
    def open_rolls(self) -> list[OpenRoll]:
        return [each for each in (self.last_roll, *self.private_rolls) if each]

    def last_roll_in(self, room: Room) -> OpenRoll | None:
        if not room.is_secret:
            return self.last_roll
        return next((each for each in self.private_rolls if each.move.room == room), None)

    def set_last_roll(self, room: Room, last: OpenRoll | None) -> None:
        if room.is_secret:
            others = [each for each in self.private_rolls if each.move.room != room]
            self.private_rolls = [*others, last] if last else others
        else:
            self.last_roll = last

    def close_rolls(self, seat: SeatId | None = None) -> None:
        """Let every move that could still be re-rolled stand, or only those of one soldier."""
        for last in self.open_rolls:
            if seat in (None, last.roll.seat):
                self.set_last_roll(last.move.room, None)

    def answer(self, seat: SeatId) -> Answer:
        """Return a seat's answer in this wait, for a command to change. It takes the place of any older one."""
        dossier = self.private[seat]
        dossier.answer = dossier.answer_in(self.wait)
        return dossier.answer


CitiesTurn = Turn[State]
CitiesCommand = Command[State]
