"""Experience, levels, deeds, and spending trait points."""

from dataclasses import dataclass

from timaeus_rules.core.game import require_impartial
from timaeus_rules.core.seats import SeatId, available
from timaeus_rules.drives.events import ExperienceGiven, PointsGiven, TraitRaised
from timaeus_rules.drives.model.characters import (
    ATTRIBUTES,
    HIGHEST_LEVEL,
    HIGHEST_RATING,
    MOST_POINTS,
    Character,
    xp_to_leave,
)
from timaeus_rules.drives.play.attempts import read_what
from timaeus_rules.drives.play.creation import HIGHEST_TYPED
from timaeus_rules.drives.play.hit_points import with_hit_dice
from timaeus_rules.drives.play.lookup import (
    Who,
    active_character,
    judged_character,
    named_character,
    own_character,
    rating_to_change,
    require_started,
)
from timaeus_rules.drives.settings import Growth
from timaeus_rules.drives.state import STORY, DrivesCommand, DrivesTurn
from timaeus_rules.parsing.lists import read_entries
from timaeus_rules.parsing.names import meant
from timaeus_rules.parsing.text import check_range
from timaeus_rules.refusal import Refusal, Stale

MOST_XP = 10_000
MOST_FOR_A_DEED = 10


def _with_points(character: Character, points: int) -> Character:
    return character.but(points=min(character.points + points, MOST_POINTS))


def _give_points(turn: DrivesTurn, character: Character, points: int, *, deed: str = "", trained: bool = False) -> None:
    new, calls = turn.state.keep(_with_points(character, points)), available(turn.seats, [character.seat])
    turn.tell(
        PointsGiven(id=turn.context.next_id(), character=new, points=points, deed=deed, trained=trained, calls=calls)
    )


@dataclass(frozen=True)
class GiveExperience(DrivesCommand):
    seat: SeatId
    amount: int
    why: str = ""
    training: bool | None = None
    """Overrides the `training` setting for this award."""
    who: str | None = None

    chore = STORY

    def run(self, turn: DrivesTurn) -> None:
        state, seat = turn.state, turn.seats[self.seat]
        require_started(state)
        if state.settings.growth is not Growth.LEVELS:
            raise Refusal("This table grows by deeds, and keeps no experience. Use /drives deed.")
        old = named_character(state, turn.seats, self.who) if self.who else active_character(state, seat)
        if old.seat != seat.id:
            raise Refusal(f"{old.name} is not {seat.name}'s. Name their player, {turn.seats[old.seat].name}.")
        require_impartial(turn.actor, old.seat, old.name)
        why = turn.sign(read_what(self.why))
        level, xp = old.level, old.xp + check_range(self.amount, "An award of experience", 1, MOST_XP)
        while xp >= xp_to_leave(level):
            level, xp = level + 1, xp - xp_to_leave(level)
        if level > HIGHEST_LEVEL:
            raise Refusal(f"That would take {old.name} past level {HIGHEST_LEVEL}, which is the last. Give less.")
        levels, new = level - old.level, with_hit_dice(turn, old.but(level=level, xp=xp))
        trains = state.settings.training if self.training is None else self.training
        new = state.keep(new.but(untrained=new.untrained + levels) if trains else _with_points(new, levels))
        turn.tell(
            ExperienceGiven(
                character=new,
                amount=self.amount,
                levels=levels,
                hit_dice=new.hit_dice[old.level : level],
                why=why,
                calls=available(turn.seats, [new.seat]) if levels else (),
            )
        )


@dataclass(frozen=True)
class RewardDeed(DrivesCommand):
    who: str
    deed: str = ""
    points: int = 1

    chore = STORY

    def run(self, turn: DrivesTurn) -> None:
        state = turn.state
        require_started(state)
        if state.settings.growth is not Growth.DEEDS:
            raise Refusal("This table grows by levels. Use /drives xp, or change growth with /campaign set.")
        points = check_range(self.points, "The trait points for a deed", 1, MOST_FOR_A_DEED)
        _give_points(turn, judged_character(turn, self.who), points, deed=turn.sign(read_what(self.deed)))


@dataclass(frozen=True)
class EndTraining(DrivesCommand):
    who: str | int

    chore = STORY

    def run(self, turn: DrivesTurn) -> None:
        character = judged_character(turn, self.who)
        if not character.untrained:
            raise Refusal(f"{character.name} has no trait point that waits for training.")
        _give_points(turn, character.but(untrained=0), character.untrained, trained=True)


@dataclass(frozen=True)
class RaiseTrait(DrivesCommand):
    """Spend one point to raise a trait by one, or to start it at 1."""

    trait: str
    who: Who = None
    new: bool = False

    while_paused = True

    def run(self, turn: DrivesTurn) -> None:
        character = own_character(turn.state, turn.seats, turn.actor, self.who)
        require_a_point(character)
        name, number = self._read(character)
        trait = rating_to_change(character, name, new=self.new)
        if trait.name in ATTRIBUTES:
            raise Refusal(f"{trait.name} is an attribute, and trait points go only to traits. Choose a trait.")
        if trait.rating >= HIGHEST_RATING:
            raise Refusal(f"{trait.name} is at {HIGHEST_RATING}, which is the most. Raise another, or start a new one.")
        if number not in (None, trait.rating + 1):
            raise Refusal(
                f"A point takes {trait.name} to {trait.rating + 1}. Give just its name, once for each point. "
                "If the number is part of the name, put the name in quotes."
            )
        does = (
            f"raises {trait.name} from {trait.rating} to {trait.rating + 1}"
            if trait.rating
            else f"starts {trait.name} as a new trait, at 1"
        )
        turn.warn(f"{character.name} {does}. That spends a trait point for good, and leaves {character.points - 1}.")
        turn.state.keep(character.rated(trait.name, trait.rating + 1).but(points=character.points - 1))
        turn.tell(TraitRaised(who=character.name, name=trait.name, rating=trait.rating + 1))

    def _read(self, character: Character) -> tuple[str, int | None]:
        """Return the trait's name, and the rating that was typed beside it."""
        entries = read_entries(self.trait, character.ratings, highest=HIGHEST_TYPED)
        if len(entries) > 1 and entries[0].number is not None:
            raise Refusal("That names more than one trait. Raise them one at a time.")
        if len(entries) != 1 or meant(self.trait, character.ratings) is not None:
            return self.trait, None
        return entries[0].name_with_note, entries[0].number


def require_a_point(character: Character) -> None:
    if character.untrained and not character.points:
        raise Stale(f"{character.name} must train first. The GM says when that is done, with /drives trained.")
    if not character.points:
        raise Stale(f"{character.name} has no trait point to spend. They come from the GM, for levels or deeds.")
