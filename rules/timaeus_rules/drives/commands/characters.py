"""Making, approving, changing and retiring characters."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from timaeus_rules.core.game import require_impartial
from timaeus_rules.core.seats import SeatId, responsible
from timaeus_rules.drives.events import LevelJudged, Retired, SheetChanged, SheetShown, Standing, Switched, sheet_topic
from timaeus_rules.drives.model.characters import ATTRIBUTES, HIGHEST_RATING, MOST_POINTS, Character
from timaeus_rules.drives.play import creation
from timaeus_rules.drives.play.hit_points import with_hit_dice
from timaeus_rules.drives.play.lookup import Who, named_character, own_character, rating_to_change
from timaeus_rules.drives.state import MOST_CHARACTERS, STORY, DrivesCommand, DrivesTurn, State
from timaeus_rules.parsing.names import meant
from timaeus_rules.parsing.text import check_range, quote, read_line, read_passage, tidy
from timaeus_rules.refusal import Refusal, Stale, Unchanged
from timaeus_rules.writing.signed import joined, loses_most

LUCK, POINTS, MAX_HP = TALLIES = ("Luck points", "Trait points", "Maximum HP")
"""What the GM can set, besides a rating."""


def _read_all(**readers: Callable[[], object]) -> dict[str, Any]:
    """Run every reader and refuse with all their faults at once, so that a long form need not be sent for each."""
    parts, faults = {}, []
    for name, read in readers.items():
        try:
            parts[name] = read()
        except Refusal as refusal:
            faults.append(str(refusal))
    if faults:
        raise Refusal("\n".join(faults))
    return parts


def _read_description(text: str) -> str:
    return read_passage(text, "A description", creation.DESCRIPTION_LIMIT) if tidy(text) else ""


def _signed(turn: DrivesTurn, new: Character, old: Character | None = None) -> Character:
    """Return the sheet with its words marked as the actor's, except those kept from the old sheet."""
    old_drives = old.drives if old else ()
    old_text = joined(*(each.text for each in old_drives), between="\n")
    unchanged = {each.text: each.text for each in old_drives}
    for drive in old_drives:
        if all(loses_most(drive.text, each.text) for each in new.drives):
            turn.warn(f"That replaces {new.name}'s {drive.kind}: {quote(drive.text)}")
    return new.but(
        description=turn.rewrite(new.description, old.description if old else "", f"{new.name}'s description"),
        drives=tuple(each.but(text=unchanged.get(each.text) or turn.sign(each.text, old_text)) for each in new.drives),
    )


def _namesake(state: State, name: str) -> Character | None:
    return meant(name, {each.name: each for each in state.sheets})


def _show(turn: DrivesTurn, character: Character, standing: Standing, calls: tuple[SeatId, ...] = ()) -> None:
    turn.tell(
        SheetShown(
            character=character,
            settings=turn.state.settings,
            standing=standing,
            topic=sheet_topic(character.id),
            author=character.seat,
            calls=calls,
        )
    )


def _bring_in(turn: DrivesTurn, character: Character) -> None:
    rewritten = character.id in turn.state.characters
    character = turn.state.keep(with_hit_dice(turn, character))
    turn.state.active[character.seat] = character.id
    _show(turn, character, "rewritten" if rewritten else "joins")


@dataclass(frozen=True)
class MakeCharacter(DrivesCommand):
    """Make a character. Before the start, giving the same name again rewrites the sheet."""

    name: str
    calling: str
    drives: str
    attributes: str
    traits: str
    level: int = 1
    description: str = ""
    replaces: int | None = None
    """The id of the character that a form was filled in from, who may now be given another name."""

    while_paused = True

    def run(self, turn: DrivesTurn) -> None:
        state, actor = turn.state, turn.actor
        level = check_range(self.level, "A starting level", 1, creation.HIGHEST_START)
        parts = _read_all(
            name=lambda: creation.read_name(self.name),
            calling=lambda: read_line(self.calling, "A class"),
            drives=lambda: creation.read_drives(self.drives),
            attributes=lambda: creation.read_attributes(self.attributes),
            traits=lambda: creation.read_traits(self.traits, level),
            description=lambda: _read_description(self.description),
        )
        for earlier in state.applicants_of(actor.id):
            turn.warn(f"That replaces your sheet for {earlier.name}, which still waits for the GM's approval.")
            _show(turn, state.applicants.pop(earlier.id), "withdrawn")
        old = self._rewritten(turn, parts["name"])
        if old:
            if self.replaces is None:
                turn.warn(f"You have a character called {old.name} already, and this sheet replaces theirs.")
            parts["description"] = parts["description"] or old.description
            _bring_in(turn, _signed(turn, old.but(level=level, **parts), old))
            return
        if len(state.characters_of(actor.id)) >= MOST_CHARACTERS:
            raise Refusal(f"One person plays at most {MOST_CHARACTERS} characters. Let one go with /drives retire.")
        character = _signed(turn, Character(id=turn.context.next_id(), seat=actor.id, level=level, **parts))
        if level > 1 and state.started and not actor.gm:
            state.applicants[character.id] = character
            _show(turn, character, "asks", responsible(turn.seats, STORY))
        else:
            _bring_in(turn, character)

    def _rewritten(self, turn: DrivesTurn, name: str) -> Character | None:
        """Return the character whose sheet this one replaces, if any. Refuse a name that is taken."""
        state, seat = turn.state, turn.actor.id
        namesake = _namesake(state, name)
        old = namesake if self.replaces is None else named_character(state, turn.seats, self.replaces)
        if namesake and (namesake != old or namesake.seat != seat):
            raise Refusal(f"There is a character called {namesake.name} already. Choose another name.")
        if old and (state.started or old.seat != seat):
            raise Refusal(
                f"{old.name} is in play, so the numbers stand. Change the story with /drives rewrite, "
                "or give someone new another name."
            )
        return old


@dataclass(frozen=True)
class JudgeLevel(DrivesCommand):
    applicant: int
    approved: bool

    chore = STORY
    while_paused = True

    def run(self, turn: DrivesTurn) -> None:
        character = turn.state.applicants.pop(self.applicant, None)
        if character is None:
            raise Stale("That sheet no longer waits: it has been answered, or its player has sent another.")
        require_impartial(turn.actor, character.seat, character.name)
        if self.approved:
            _bring_in(turn, character)
        else:
            turn.warn(f"{character.name} does not join the story, and their player must send a new sheet.")
            _show(turn, character, "turned-down")
        calls = (character.seat,) if turn.seats[character.seat].present else ()
        turn.tell(LevelJudged(who=character.name, level=character.level, approved=self.approved, calls=calls))


@dataclass(frozen=True)
class RewriteCharacter(DrivesCommand):
    """Change the parts of a sheet that have no numbers. A part that is not given stays as it is."""

    who: Who = None
    name: str | None = None
    calling: str | None = None
    drives: str | None = None
    description: str | None = None

    while_paused = True

    def run(self, turn: DrivesTurn) -> None:
        state = turn.state
        old = own_character(state, turn.seats, turn.actor, self.who)
        new = old.but(
            **_read_all(
                name=lambda: old.name if self.name is None else creation.read_name(self.name),
                calling=lambda: old.calling if self.calling is None else read_line(self.calling, "A class"),
                drives=lambda: old.drives if self.drives is None else creation.read_drives(self.drives),
                description=lambda: (
                    old.description if self.description is None else _read_description(self.description)
                ),
            )
        )
        if (other := _namesake(state, new.name)) and other.id != old.id:
            raise Refusal(f"There is a character called {other.name} already. Choose another name.")
        if new == old:
            raise Unchanged(f"That is what {old.name}'s sheet says already.")
        new = state.keep(_signed(turn, new, old))
        state.hooks = [
            hook.but(drive=new.drives.index(old.drives[hook.drive])) if hook.character == old.id else hook
            for hook in state.hooks
            if hook.character != old.id or old.drives[hook.drive] in new.drives
        ]
        turn.tell(SheetChanged(id=turn.context.next_id(), who=old.name, by=turn.actor.id, changes=_changes(old, new)))


def _changes(old: Character, new: Character) -> tuple[str, ...]:
    changes = (
        f"now called {new.name}" if new.name != old.name else "",
        f"now {new.calling}" if new.calling != old.calling else "",
        *(joined(f"{drive.kind}: ", drive.text) for drive in new.drives if drive not in old.drives),
        "a new description" if new.description != old.description else "",
    )
    return tuple(filter(None, changes)) or ("the order of the drives",)


@dataclass(frozen=True)
class SetNumber(DrivesCommand):
    """Set a rating or a tally outside any budget, for gear that is found or lost, and for mistakes."""

    who: str
    what: str
    to: int
    new: bool = False

    gm_only = True
    while_paused = True

    def run(self, turn: DrivesTurn) -> None:
        character = named_character(turn.state, turn.seats, self.who)
        tallies = {name: name for name in TALLIES} | {"luck": LUCK, "points": POINTS, "max hp": MAX_HP, "hp": MAX_HP}
        if not meant(self.what, character.ratings) and (name := meant(self.what, tallies)):
            before, changed = self._tally(turn.state, character, name)
        else:
            rated = rating_to_change(character, self.what, new=self.new)
            name, before = rated.name, rated.rating
            changed = character.rated(name, check_range(self.to, name, int(name in ATTRIBUTES), HIGHEST_RATING))
        if before == self.to:
            raise Refusal(f"{character.name} has {name} at {before} already.")
        if len(changed.traits) < len(character.traits):
            turn.warn(f"That takes {name} off {character.name}'s sheet.")
        turn.state.keep(changed)
        turn.tell(SheetChanged(who=character.name, by=turn.actor.id, changes=(f"{name} {before} → {self.to}",)))

    def _tally(self, state: State, character: Character, name: str) -> tuple[int, Character]:
        """Return what a tally was, and the character with it set."""
        to = check_range(self.to, name, int(name == MAX_HP), MOST_POINTS)
        if name == LUCK:
            return character.luck, character.but(luck=to)
        if name == POINTS:
            return character.points, character.but(points=to)
        if not state.settings.keeps_hit_points or not state.started:
            raise Refusal("Maximum HP can be set once play has begun, at a table that keeps hit points.")
        granted = character.hp_granted + to - character.max_hp
        return character.max_hp, character.but(hp_granted=granted, damage=to - min(character.hp, to))


@dataclass(frozen=True)
class SwitchCharacter(DrivesCommand):
    who: str

    while_paused = True

    def run(self, turn: DrivesTurn) -> None:
        character = named_character(turn.state, turn.seats, self.who)
        if character.seat != turn.actor.id:
            raise Refusal(f"{character.name} is {turn.seats[character.seat].name}'s. Choose one of your own.")
        if turn.state.active[character.seat] == character.id:
            raise Refusal(f"You are playing {character.name} already.")
        turn.state.active[character.seat] = character.id
        turn.tell(Switched(who=character.name, seat=character.seat))


@dataclass(frozen=True)
class RetireCharacter(DrivesCommand):
    who: str | int

    while_paused = True

    def run(self, turn: DrivesTurn) -> None:
        state = turn.state
        character = own_character(state, turn.seats, turn.actor, self.who)
        turn.warn(f"{character.name} leaves the story for good. Only the GM's /undo brings them back.")
        del state.characters[character.id]
        if others := state.characters_of(character.seat):
            state.active[character.seat] = others[0].id
        else:
            del state.active[character.seat]
        state.checks = [each for each in state.checks if each.character != character.id]
        state.failed_saves = [each for each in state.failed_saves if each.character != character.id]
        state.hooks = [each for each in state.hooks if each.character != character.id]
        turn.tell(Retired(character=character))
