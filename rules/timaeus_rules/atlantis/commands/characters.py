"""Making characters, spending their points, and the GM's hand on their sheets."""

from dataclasses import dataclass

from timaeus_rules.atlantis import views
from timaeus_rules.atlantis.abilities import check_affinities, check_skills, merge, read_abilities
from timaeus_rules.atlantis.events import CharacterShown, SheetChanged, YoungCharacterAllowed
from timaeus_rules.atlantis.lookup import named_character, own_character
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn, Character, Phase, State
from timaeus_rules.atlantis.tasks import CharacterId
from timaeus_rules.names import known, misspelling_of
from timaeus_rules.refusal import Refusal
from timaeus_rules.seats import SeatId
from timaeus_rules.text import check_range, fold, read_line, read_passage

ADULT = 20
OLDEST = 200
NOTES_LIMIT = 1000
MOST_DECLINE = 999


def show(turn: AtlantisTurn, character: Character) -> None:
    """Post the character's introduction, or bring it up to date."""
    sheet = views.sheet(turn.state, character)
    turn.tell(CharacterShown(topic=f"character:{character.id}", author=character.seat, sheet=sheet))


@dataclass(frozen=True)
class CreateCharacter(AtlantisCommand):
    name: str
    age: int
    affinities: str
    skills: str
    notes: str = ""

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        if existing := turn.state.character_of(turn.actor.id):
            raise Refusal(f"You already play {existing.name}. Change their sheet with /character edit.")
        character = Character(
            id=CharacterId(turn.context.next_id()),
            seat=turn.actor.id,
            name=_free_name(turn.state, self.name),
            age=_allowed_age(turn, self.age),
            affinities=read_abilities(self.affinities),
            skills=read_abilities(self.skills),
            notes=_notes(self.notes),
            starting_dice=self.age,
        )
        _check(turn.state, character)
        turn.state.characters[character.id] = character
        show(turn, character)


@dataclass(frozen=True)
class Edit:
    """Changes to a sheet. Abilities are merged with those there, and a skill set to 0 is dropped."""

    name: str | None = None
    age: int | None = None
    affinities: str | None = None
    skills: str | None = None
    notes: str | None = None

    def make(self, turn: AtlantisTurn, character: Character) -> None:
        if self.name is not None:
            character.name = _free_name(turn.state, self.name, character)
        if self.age is not None and self.age != character.age:
            _change_age(turn, character, _allowed_age(turn, self.age))
        if self.affinities is not None:
            changes = read_abilities(self.affinities)
            whole = len(changes) == len(character.affinities)
            character.affinities = changes if whole else merge(character.affinities, changes)
        if self.skills is not None:
            changes = read_abilities(self.skills)
            dropped = {fold(skill.name) for skill in changes if not skill.level}
            skills = merge(character.skills, changes)
            character.skills = tuple(skill for skill in skills if fold(skill.name) not in dropped)
        if self.notes is not None:
            character.notes = _notes(self.notes)


@dataclass(frozen=True)
class EditCharacter(AtlantisCommand):
    """Before the start anything goes. After it, points are only spent."""

    edit: Edit

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        character = own_character(turn.state, turn.actor.id)
        before = character.model_copy()
        started = turn.state.year.phase is not Phase.SETUP
        if started and self.edit.age not in (None, character.age):
            raise Refusal("Once play has begun, age comes only with the years. The GM can use /gm correct.")
        self.edit.make(turn, character)
        if started:
            _check_nothing_comes_back(before, character)
        _check(turn.state, character, before)
        changes = _changes(before, character)
        if started:
            turn.tell(SheetChanged(name=before.name, by=turn.actor.id, corrected=False, changes=changes))
        else:
            show(turn, character)


@dataclass(frozen=True)
class CorrectCharacter(AtlantisCommand):
    """The GM may lower what a player may not, in the open. The sheet must still be legal."""

    character: str
    edit: Edit
    physical_decline: int | None = None
    mental_decline: int | None = None

    gm_only = True
    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        character = named_character(turn.state, self.character)
        before = character.model_copy()
        self.edit.make(turn, character)
        if self.physical_decline is not None:
            character.physical_decline = check_range(self.physical_decline, "Decline", 0, MOST_DECLINE)
        if self.mental_decline is not None:
            character.mental_decline = check_range(self.mental_decline, "Decline", 0, MOST_DECLINE)
        _check(turn.state, character, before)
        changes = _changes(before, character)
        turn.tell(SheetChanged(name=before.name, by=turn.actor.id, corrected=True, changes=changes))
        if turn.state.year.phase is Phase.SETUP:
            show(turn, character)


@dataclass(frozen=True)
class AllowYoungCharacter(AtlantisCommand):
    seat: SeatId

    gm_only = True
    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        turn.state.players[self.seat].may_play_young = True
        turn.tell(YoungCharacterAllowed(seat=self.seat))


def _free_name(state: State, typed: str, own: Character | None = None) -> str:
    name = read_line(typed, "A character's name")
    if other := known(name, {each.name: each for each in state.characters.values() if each is not own}):
        raise Refusal(f"There is already a character called {other.name}. Choose another name.")
    return name


def _allowed_age(turn: AtlantisTurn, age: int) -> int:
    check_range(age, "A character's age", 1, OLDEST)
    if age < ADULT and not (turn.actor.gm or turn.state.players[turn.actor.id].may_play_young):
        raise Refusal(f"An age under {ADULT} needs the GM's leave, which they give with /gm allow-young.")
    return age


def _change_age(turn: AtlantisTurn, character: Character, age: int) -> None:
    """Starting dice follow the age that a character starts play with."""
    if turn.state.year.phase is Phase.SETUP:
        handed_out = character.age - character.starting_dice
        if age < handed_out:
            raise Refusal(
                f"{character.name} has given {handed_out} starting dice to motivations, "
                f"one for each year of age, and so cannot be younger than {handed_out}."
            )
        character.starting_dice = age - handed_out
    character.age = age


def _notes(typed: str) -> str:
    return read_passage(typed, "A character's notes", NOTES_LIMIT) if typed.strip() else ""


def _check(state: State, character: Character, before: Character | None = None) -> None:
    """A subject that the GM has restricted since it was taken stays legal for whoever has it."""
    had = before.abilities if before else {}
    skill_only, affinity_only = (
        [subject for subject in subjects if not known(subject, had)]
        for subjects in (state.settings.skill_only, state.settings.affinity_only)
    )
    check_affinities(character.affinities, character.age, skill_only)
    check_skills(character.skills, character.affinities, character.age, affinity_only)


def _check_nothing_comes_back(before: Character, after: Character) -> None:
    if {fold(each.name) for each in before.affinities} != {fold(each.name) for each in after.affinities}:
        raise Refusal("Affinities are inborn, and cannot be swapped in play. The GM can use /gm correct.")
    for name in after.abilities:
        if meant := misspelling_of(name, before.abilities):
            raise Refusal(f"Did you mean {meant}? If {name} really is a new skill, the GM can add it with /gm correct.")
    for ability in before.abilities.values():
        if after.level(ability.name) < ability.level:
            raise Refusal(
                f"Spent points do not come back, and {ability.name} is {ability.level} already. "
                "Give the new level, not the points to add. The GM can lower it with /gm correct."
            )


def _changes(before: Character, after: Character) -> tuple[str, ...]:
    facts = {
        "name": (before.name, after.name),
        "age": (before.age, after.age),
        "physical decline": (before.physical_decline, after.physical_decline),
        "mental decline": (before.mental_decline, after.mental_decline),
    }
    for name in before.abilities | after.abilities:
        facts[f"{name} "] = (before.level(name), after.level(name))
    changes = [f"{fact.strip()} {old} → {new}" for fact, (old, new) in facts.items() if old != new]
    if before.notes != after.notes:
        changes.append("new notes")
    if before == after:
        raise Refusal("That changes nothing on the sheet. Give new levels, as in skills: History 12.")
    return tuple(changes or ["skills rearranged"])
