"""Rolling: a check of one's own, the GM's secret ones, a coin or a d20, and striking out a claim."""

from dataclasses import dataclass
from typing import Literal

from timaeus_rules.core.seats import GM
from timaeus_rules.drives.events import CheckAmended, ClaimStruck, SecretlyRolled, Tossed, check_topic
from timaeus_rules.drives.model.characters import MOST_POINTS
from timaeus_rules.drives.model.checks import Check
from timaeus_rules.drives.play import rolling
from timaeus_rules.drives.play.attempts import Attempt, own_check, read_what
from timaeus_rules.drives.play.lookup import Who, require_started
from timaeus_rules.drives.state import CHECKS_KEPT, DrivesCommand, DrivesTurn, State
from timaeus_rules.parsing.names import find
from timaeus_rules.parsing.text import read_number, tidy
from timaeus_rules.refusal import Refusal, Stale


def require_as_shown(state: State, check: Check, seal: str | None) -> None:
    if seal not in (None, check.seal(state.last_check_of(check.character))):
        raise Stale(f"{check.who} has rolled or changed since those odds were shown. Press Change to see them afresh.")


@dataclass(frozen=True)
class RollCheck(DrivesCommand):
    attempt: Attempt
    who: Who = None
    seal: str | None = None
    """The `Check.seal` of the odds that were shown, if any were."""

    def run(self, turn: DrivesTurn) -> None:
        require_started(turn.state)
        check = own_check(turn.state, turn.seats, turn.actor, self.attempt, self.who)
        require_as_shown(turn.state, check, self.seal)
        rolling.roll(turn, check.but(what=turn.sign(check.what), room=turn.room_with(check.seat, check.who)))


@dataclass(frozen=True)
class RollInSecret(DrivesCommand):
    """Roll a check for the GM's eyes. It takes no number and changes nothing, since a player would see that."""

    attempt: Attempt
    who: str

    gm_only = True

    def run(self, turn: DrivesTurn) -> None:
        require_started(turn.state)
        if tidy(self.attempt.luck):
            raise Refusal("A secret roll spends no luck. Leave it out.")
        check = own_check(turn.state, turn.seats, turn.actor, self.attempt, self.who)
        turn.tell(SecretlyRolled(check=rolling.thrown(turn, check.but(what=turn.sign(check.what)))))


@dataclass(frozen=True)
class Toss(DrivesCommand):
    thing: Literal["coin", "d20"]
    what: str = ""
    secret: bool = False

    gm_only = True

    def run(self, turn: DrivesTurn) -> None:
        sides = 2 if self.thing == "coin" else 20
        what = turn.sign(read_what(self.what))
        toss = Tossed(by=turn.actor.id, sides=sides, face=turn.context.roller(sides), what=what)
        room = turn.context.room
        turn.tell(toss.but(audience=GM, hushed=True) if self.secret else toss.but(id=turn.id_in(room)).within(room))


@dataclass(frozen=True)
class StrikeClaim(DrivesCommand):
    """Strike one die out of a check. The others stand, and luck that it earned is taken back as far as any remains."""

    number: str
    """The check's number. In a private scene, where checks have none, a character's name means their latest there."""
    name: str

    gm_only = True

    def run(self, turn: DrivesTurn) -> None:
        state, old = turn.state, self._check(turn)
        standing = {each.name: each for each in old.dice if not each.struck}
        die = find(self.name, standing, f"{old.named().capitalize()} has no die")
        check = old.but(dice=tuple(each.but(struck=True) if each == die else each for each in old.dice))
        if all(each.opposing or each.struck for each in check.dice):
            raise Refusal(f"{die.name} is the last die that helps in {old.named()}. /undo takes back a whole check.")
        state.checks[state.checks.index(old)] = check
        character = state.characters[check.character]
        luck = min(max(character.luck + die.luck - die.earns, 0), MOST_POINTS)
        state.keep(character.but(luck=luck))
        turn.tell(
            CheckAmended(check=check, luck=luck, topic=check_topic(check.number), author=check.by).within(check.room)
        )
        turn.tell(ClaimStruck(check=check, name=die.name, luck_change=luck - character.luck).within(check.room))

    def _check(self, turn: DrivesTurn) -> Check:
        checks, room = turn.state.checks, turn.context.room
        if room.is_secret and any(map(str.isalpha, self.number)):
            latest_here = {each.who: each for each in checks if each.room == room}
            return find(self.number, latest_here, "No check here is by anyone")
        number = read_number(self.number.replace("#", ""), "A check's number")
        if (found := next((each for each in checks if each.number == number), None)) is None:
            raise Refusal(f"#{number} is not among the last {CHECKS_KEPT} checks. /drives set can still mend a sheet.")
        return found
