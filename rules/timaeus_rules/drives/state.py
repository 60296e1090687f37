"""A campaign's live state."""

from collections import Counter

from timaeus_rules.core.game import Command, Turn
from timaeus_rules.core.models import Model, Value
from timaeus_rules.core.rooms import OPEN, Room
from timaeus_rules.core.seats import Seat, SeatId
from timaeus_rules.drives.model.characters import Character
from timaeus_rules.drives.model.checks import Check, CheckDie
from timaeus_rules.drives.settings import DrivesSettings
from timaeus_rules.writing.prose import Prose

MOST_CHARACTERS = 5
"""The most characters that one seat can have."""
MOST_CALLS = 10
CHECKS_KEPT = 30
PRIVATE_CHECKS_KEPT = 10
"""How many checks from private scenes are kept for each character."""


class Asked(Value):
    """One character's part in a call."""

    character: int
    who: str
    seat: SeatId
    dice: tuple[CheckDie, ...]
    check: int | None = None
    excused: bool = False
    has_luck: bool = True
    """Whether the character had any luck to spend when they were called."""

    @property
    def is_open(self) -> bool:
        return self.check is None and not self.excused


class Call(Value):
    """A check that the GM has called for."""

    id: int
    what: Prose
    modifier: int = 0
    """The modifier for any die that a player adds."""
    save: bool = False
    asked: tuple[Asked, ...]
    room: Room = OPEN
    place: int = 0
    """The call's place in its private scene, counted from 1, since its id does not say which is older."""

    @property
    def waiting(self) -> tuple[Asked, ...]:
        return tuple(each for each in self.asked if each.is_open)

    def answered(self, character: int, check: int) -> "Call":
        return self.but(asked=tuple(a.but(check=check) if a.character == character else a for a in self.asked))

    def without(self, *characters: int) -> "Call":
        """Return the call with these characters excused, unless they have rolled already."""
        return self.but(
            asked=tuple(a.but(excused=True) if a.is_open and a.character in characters else a for a in self.asked)
        )

    def withdrawn(self) -> "Call":
        return self.without(*(each.character for each in self.waiting))


class Hook(Value):
    """The GM's note of when a drive last came into the story."""

    character: int
    drive: int
    chapter: int


STORY = "story"
"""The GM's one chore: telling the story, with its checks, harm and growth. The hooks are no part of it."""


class State(Model):
    settings: DrivesSettings = DrivesSettings()
    started: bool = False
    ended: bool = False
    """Whether the GM has ended the story. A new chapter takes it up again."""
    chapter: int = 1
    title: Prose = ""
    wait: int = 0
    """The id of the present wait, which is new whenever the table goes from free play to calls, or back."""
    characters: dict[int, Character] = {}
    active: dict[SeatId, int] = {}
    applicants: dict[int, Character] = {}
    """The characters whose level waits for the GM's approval."""
    calls: dict[int, Call] = {}
    checks: list[Check] = []
    """The latest checks, from which a claim can still be struck."""
    failed_saves: list[Check] = []
    """The failed saves whose effect the GM has yet to name."""
    hooks: list[Hook] = []

    @property
    def in_play(self) -> bool:
        return self.started and not self.ended

    @property
    def sheets(self) -> list[Character]:
        """Every character, including those who wait for approval."""
        return [*self.characters.values(), *self.applicants.values()]

    def characters_of(self, seat: SeatId) -> list[Character]:
        """Return a seat's characters, with the active one first."""
        own = (each for each in self.characters.values() if each.seat == seat)
        return sorted(own, key=lambda each: (each.id != self.active.get(seat), each.id))

    def applicants_of(self, seat: SeatId) -> list[Character]:
        return [each for each in self.applicants.values() if each.seat == seat]

    def last_hooked(self, character: Character) -> list[int]:
        """Return the chapter in which each of a character's drives last came into the story, or 0 if it never has."""
        chapters = {hook.drive: hook.chapter for hook in self.hooks if hook.character == character.id}
        return [chapters.get(drive, 0) for drive in range(len(character.drives))]

    def has_luck(self, character: int) -> bool:
        return self.settings.luck and self.characters[character].luck > 0

    def is_down(self, character: Character) -> bool:
        return self.settings.keeps_hit_points and not character.hp

    def keep(self, character: Character) -> Character:
        """Store a character's new sheet, and return it."""
        self.characters[character.id] = character
        return character

    @property
    def open_calls(self) -> list[Call]:
        """The calls that still wait, oldest first. They are sorted because an undo can reorder the mapping."""
        return sorted((call for call in self.calls.values() if call.waiting), key=lambda call: (call.place, call.id))

    @property
    def table_calls(self) -> list[Call]:
        """The open calls of which the whole table knows. Only these make a wait."""
        return [call for call in self.open_calls if not call.room.is_secret]

    def last_check_of(self, character: int) -> int:
        """Return a number that changes with each of a character's checks, whether it is open or private."""
        private = [each.number for each in self.checks if each.character == character and each.room.is_secret]
        return self.characters[character].last_check + sum(private[-1:])

    def known_to(self, viewer: Seat | None) -> "State":
        """Return the state without the GM's hooks, the calls of others' private scenes, or others' private checks."""
        if viewer and viewer.gm and viewer.present:
            return self

        def known(checks: list[Check]) -> list[Check]:
            own = viewer and viewer.id
            return [c for c in checks if not c.room.is_secret or (c.seat == own and c.room.admits(viewer))]

        calls = {key: call for key, call in self.calls.items() if call.room.admits(viewer)}
        return self.model_copy(
            update={"hooks": [], "calls": calls, "checks": known(self.checks), "failed_saves": known(self.failed_saves)}
        )


def latest(checks: list[Check]) -> list[Check]:
    """Return the checks that are still kept. Private ones are counted apart, so that none pushes out an open one."""
    kept, seen = [], Counter[int | None]()
    for check in reversed(checks):
        whose, most = (check.character, PRIVATE_CHECKS_KEPT) if check.room.is_secret else (None, CHECKS_KEPT)
        seen[whose] += 1
        if seen[whose] <= most:
            kept.append(check)
    return kept[::-1]


DrivesTurn = Turn[State]
DrivesCommand = Command[State]
