"""What happens in Drives and Traits."""

import re
from datetime import datetime
from typing import Literal

from timaeus_rules.core.events import Event, Venue, WindowOpened
from timaeus_rules.core.passages import Passage, Role
from timaeus_rules.core.rooms import is_private
from timaeus_rules.core.seats import GM, Audience, SeatId
from timaeus_rules.drives.model.characters import Character
from timaeus_rules.drives.model.checks import Check
from timaeus_rules.drives.settings import DrivesSettings
from timaeus_rules.drives.state import Call
from timaeus_rules.writing.prose import Prose
from timaeus_rules.writing.signed import joined

_NUMBER_SET = re.compile(r" \d+ → \d+$")
_STORY = (Venue.PLAY, Venue.CHRONICLE)

Standing = Literal["joins", "rewritten", "asks", "turned-down", "withdrawn"]


def check_topic(number: int) -> str:
    return f"check:{number}"


def call_topic(call: int) -> str:
    return f"call:{call}"


def sheet_topic(character: int) -> str:
    return f"sheet:{character}"


def _faces(check: Check) -> str:
    return ", ".join(str(die.face) for die in check.dice)


def _deed(key: str, who: str, deed: str, words: str = "") -> Passage:
    """Return a line of the story, with anything that the GM said of it after a colon."""
    return Passage(key, Role.DEED, joined(f"{who} {deed}", ": " * bool(words), words), "", (who,))


class ChapterBegun(Event):
    kind = "drives.chapter"
    venues = _STORY
    number: int
    title: Prose = ""
    text: Prose = ""

    @property
    def passage(self) -> Passage:
        heading = joined(f"Chapter {self.number}", ": " * bool(self.title), self.title)
        return Passage(f"chapter:{self.number}", Role.NARRATION if self.text else Role.MILESTONE, heading, self.text)


class StoryEnded(Event):
    kind = "drives.ended"
    venues = _STORY
    chapter: int
    text: Prose = ""

    @property
    def passage(self) -> Passage:
        return Passage(f"ended:{self.chapter}", Role.NARRATION if self.text else Role.MILESTONE, "The end", self.text)


class AllAnswered(WindowOpened):
    kind = "drives.all-answered"
    venues = ()


class TimeRanOut(Event):
    """A deadline has passed that the GM set while no check was called for."""

    kind = "drives.time-ran-out"


class SheetShown(Event):
    """A character's introduction, whose one post follows them from asking to join to joining."""

    kind = "drives.sheet"
    character: Character
    settings: DrivesSettings
    standing: Standing = "joins"

    @property
    def passage(self) -> Passage | None:
        if self.standing not in ("joins", "rewritten"):
            return None
        sheet = self.character
        heading = f"{sheet.name}, {sheet.calling}, enters the story"
        drives = joined(*(joined(f"**{drive.kind}:** ", drive.text) for drive in sheet.drives), between="\n")
        text = joined(sheet.description, "\n\n" * bool(sheet.description), drives)
        return Passage(sheet_topic(sheet.id), Role.MILESTONE, heading, text, (sheet.name,))


class HitDiceRolled(Event):
    kind = "drives.hit-dice"
    who: str
    seat: SeatId
    faces: tuple[int, ...]

    @property
    def dice_rolled(self) -> str:
        return f"{self.who}'s hit points: {', '.join(map(str, self.faces))}"


class LevelJudged(Event):
    kind = "drives.level-judged"
    who: str
    level: int
    approved: bool


class SheetChanged(Event):
    kind = "drives.sheet-changed"
    who: str
    by: SeatId
    changes: tuple[Prose, ...]
    id: int = 0

    @property
    def passage(self) -> Passage | None:
        """The change's line in the chronicle. A new name, class or drive has one, and a corrected number does not."""
        if len(self.changes) == 1 and _NUMBER_SET.search(self.changes[0]):
            return None
        return _deed(f"changed:{self.id}", self.who, "changes", joined(*self.changes, between="; "))


class Switched(Event):
    kind = "drives.switched"
    who: str
    seat: SeatId


class Retired(Event):
    kind = "drives.retired"
    venues = _STORY
    character: Character

    @property
    def passage(self) -> Passage:
        name = self.character.name
        return Passage(f"retired:{self.character.id}", Role.MILESTONE, f"{name} leaves the story", "", (name,))


class CallShown(Event):
    kind = "drives.call"
    call: Call
    due_at: datetime | None = None
    """When the call's wait ends. Whoever keeps the clock fills it in."""

    @property
    def refers_to(self) -> tuple[str, ...]:
        return tuple(check_topic(each.check) for each in self.call.asked if each.check)


class CheckShown(Event):
    check: Check
    luck: int
    """The luck that the character has after the check."""

    @property
    def passage(self) -> Passage:
        check = self.check
        heading = joined(f"{check.who}: ", check.what or ", ".join(die.name for die in check.dice))
        return Passage(check_topic(check.number), Role.DEED, heading, "", (check.who,), f"{check.verdict.title()}.")


class CheckRolled(CheckShown):
    kind = "drives.check"

    @property
    def dice_rolled(self) -> str:
        number = "In private," if is_private(self.check.number) else self.check.named()
        return f"{number} {self.check.who}: {_faces(self.check)}"


class CheckAmended(CheckShown):
    kind = "drives.check-amended"


class ClaimStruck(Event):
    kind = "drives.claim-struck"
    check: Check
    name: str
    luck_change: int

    @property
    def refers_to(self) -> tuple[str, ...]:
        return (check_topic(self.check.number),)


class SecretlyRolled(Event):
    kind = "drives.secret-check"
    venues = ()
    audience: Audience = GM
    check: Check

    @property
    def dice_rolled(self) -> str:
        return f"In secret, {self.check.who}: {_faces(self.check)}"


class Tossed(Event):
    """A coin, which is a die of two sides, or a d20."""

    kind = "drives.toss"
    by: SeatId
    sides: int
    face: int
    what: Prose = ""
    id: int = 0

    @property
    def coin(self) -> str | None:
        """The side on which a coin has fallen, or None for a d20."""
        return ("heads", "tails")[self.face - 1] if self.sides == 2 else None

    @property
    def passage(self) -> Passage | None:
        if self.hushed or not self.what:
            return None
        return Passage(
            f"toss:{self.id}", Role.DEED, joined("Left to chance: ", self.what), "", (), f"{self.dice_rolled}."
        )

    @property
    def dice_rolled(self) -> str:
        return f"A coin: {self.coin}" if self.coin else f"A d{self.sides}: {self.face}"


class HitPointsChanged(Event):
    kind = "drives.hit-points"
    who: str
    change: int
    hp: int
    max_hp: int
    what: Prose = ""
    excess: int = 0
    """How much more was dealt or healed than there was room for."""
    id: int = 0

    @property
    def amount(self) -> int:
        return abs(self.change) + self.excess

    @property
    def passage(self) -> Passage:
        deed = "is healed" if self.change > 0 else f"takes {self.amount} damage" + ", and is down" * (not self.hp)
        return _deed(f"hit-points:{self.id}", self.who, deed, self.what)


class EffectChanged(Event):
    kind = "drives.effect"
    who: str
    effect: Prose
    """The effect, which is empty if a failed save leaves no mark."""
    lifted: bool = False
    id: int = 0

    @property
    def passage(self) -> Passage:
        deed = "recovers from" if self.lifted else "suffers" if self.effect else "comes through without a mark"
        return _deed(f"effect:{self.id}", self.who, deed, self.effect)


class ExperienceGiven(Event):
    kind = "drives.experience"
    character: Character
    amount: int
    levels: int
    hit_dice: tuple[int, ...]
    why: Prose = ""

    @property
    def passage(self) -> Passage | None:
        sheet = self.character
        deed = f"reaches level {sheet.level}" if self.levels else "gains experience"
        key = f"experience:{sheet.id}:{sheet.level}:{sheet.xp}"
        return _deed(key, sheet.name, deed, self.why) if self.levels or self.why else None


class PointsGiven(Event):
    """A character has been given trait points, for a deed or at the end of training."""

    kind = "drives.points"
    character: Character
    points: int
    trained: bool = False
    deed: Prose = ""
    id: int = 0

    @property
    def passage(self) -> Passage:
        deed = "finishes training" if self.trained else "grows by a deed"
        return _deed(f"points:{self.id}", self.character.name, deed, self.deed)


class TraitRaised(Event):
    kind = "drives.trait-raised"
    who: str
    name: str
    rating: int

    @property
    def passage(self) -> Passage:
        deed = f"raises {self.name} to {self.rating}" if self.rating > 1 else f"takes up {self.name}"
        return _deed(f"raised:{self.who}:{self.name}:{self.rating}", self.who, deed)


class HookUsed(Event):
    kind = "drives.hook"
    venues = ()
    audience: Audience = GM
    who: str
    drive: Prose
