"""Making characters, spending their points, and the GM's hand on their sheets."""

from dataclasses import dataclass, field

from timaeus_rules.atlantis import views
from timaeus_rules.atlantis.characters import growth, heirs
from timaeus_rules.atlantis.characters.abilities import merge, read_abilities, spent
from timaeus_rules.atlantis.characters.learning import check_fading, check_learning, check_sheet
from timaeus_rules.atlantis.characters.origins import Origin
from timaeus_rules.atlantis.characters.people import ADULT, PURE, Character
from timaeus_rules.atlantis.events import CharacterShown, SheetChanged, YoungCharacterAllowed
from timaeus_rules.atlantis.lookup import OLDEST, named_character, new_name, own_character, require_started
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn, Chore, Phase
from timaeus_rules.atlantis.tasks.task import CharacterId
from timaeus_rules.core.game import require_impartial
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.names import known, misspelling_of
from timaeus_rules.parsing.text import check_range, counted, fold, listing, quote, read_passage, shorten
from timaeus_rules.refusal import Refusal
from timaeus_rules.writing.signed import loses_most

NOTES_LIMIT = 1000
MOST_CHARACTERS = 60
MOST_DECLINE = 999
_LONGEST_BILL = 220


def show(turn: AtlantisTurn, character: Character) -> None:
    """Post the character's introduction, or bring it up to date."""
    sheet = views.sheet(turn.state, character)
    turn.tell(CharacterShown(topic=f"character:{character.id}", author=character.keeper, sheet=sheet))


@dataclass(frozen=True)
class AskForSheet(AtlantisCommand):
    """Refuse if the player could not make any character now. It changes nothing."""

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        if all(each.seat != turn.actor.id for each in turn.state.newcomers):
            _check_may_create(turn)


@dataclass(frozen=True)
class CreateCharacter(AtlantisCommand):
    name: str
    age: int
    affinities: str
    skills: str
    notes: str = ""
    origin: Origin = field(default_factory=Origin)

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        """Make the character. A newcomer needs no permission, and has no player if their writer has a character."""
        state, actor = turn.state, turn.actor
        if len(state.characters) >= MOST_CHARACTERS:
            raise Refusal(f"A campaign has at most {MOST_CHARACTERS} living characters. Make one a statist again.")
        newcomer = known(self.name, {each.name: each for each in state.newcomers if actor.gm or each.seat == actor.id})
        if newcomer and newcomer.age != self.age:
            raise Refusal(f"{newcomer.name} is {newcomer.age} years old by now. Give that age.")
        if newcomer:
            state.newcomers.remove(newcomer)
        else:
            _check_may_create(turn)
        played = not newcomer or not (actor.gm or state.characters_of(actor.id))
        character = Character(
            id=CharacterId(turn.context.next_id()),
            seat=actor.id if played else None,
            keeper=newcomer.seat if newcomer and turn.seats[newcomer.seat].present else actor.id,
            name=new_name(state, newcomer.name if newcomer else self.name, "A character's name"),
            age=self.age if newcomer else _allowed_age(turn, self.age),
            affinities=read_abilities(self.affinities),
            skills=read_abilities(self.skills),
            notes=turn.sign(_notes(self.notes)),
            starting_dice=self.age,
        )
        self.origin.give(state, character)
        check_sheet(state, character)
        check_fading(state, character, None)
        state.characters[character.id] = character
        if played:
            state.players[actor.id].active, state.players[actor.id].sits_out = character.id, None
        show(turn, character)


@dataclass(frozen=True)
class Edit:
    """Changes to a sheet. Abilities are merged with those there, and a skill set to 0 is dropped."""

    name: str | None = None
    age: int | None = None
    affinities: str | None = None
    skills: str | None = None
    notes: str | None = None
    heritage: int | None = None

    def make(self, turn: AtlantisTurn, character: Character) -> None:
        if self.name is not None:
            character.name = ""
            character.name = new_name(turn.state, self.name, "A character's name")
        if self.heritage is not None:
            character.heritage = check_range(self.heritage, "Heritage", 0, PURE)
        if self.age is not None and self.age != character.age:
            _change_age(turn, character, _allowed_age(turn, self.age))
        if self.affinities is not None:
            changes = read_abilities(self.affinities)
            whole = len(changes) == len(character.affinities) or self.heritage is not None
            character.affinities = changes if whole else merge(character.affinities, changes)
        if self.skills is not None:
            changes = read_abilities(self.skills)
            dropped = {fold(skill.name) for skill in changes if not skill.level and character.level(skill.name)}
            skills = merge(character.skills, changes)
            character.skills = tuple(skill for skill in skills if fold(skill.name) not in dropped)
        if self.notes is not None:
            if loses_most(character.notes, self.notes):
                turn.warn(f"This replaces the notes on {character.name}, which begin {quote(character.notes)}")
            character.notes = turn.sign(_notes(self.notes), character.notes)


@dataclass(frozen=True)
class EditCharacter(AtlantisCommand):
    """Edit one's own sheet. Before the start anything may change, and after it spent points do not come back."""

    edit: Edit
    character: str | None = None

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        character = own_character(turn.state, turn.actor.id, self.character)
        before = character.model_copy()
        started = turn.state.year.phase is not Phase.SETUP
        if started and self.edit.age not in (None, character.age):
            raise Refusal("Once play has begun, age comes only with the years. The GM can use /gm correct.")
        self.edit.make(turn, character)
        if started:
            _check_nothing_comes_back(before, character)
            check_learning(turn.state, before, character)
        check_sheet(turn.state, character, before)
        changes = _changes(before, character)
        if started:
            _warn_of_cost(turn, before, character)
            raised = tuple(name for name in character.abilities if character.level(name) > before.level(name))
            character.leanings = raised or character.leanings
            turn.tell(SheetChanged(name=before.name, by=turn.actor.id, corrected=False, changes=changes))
        else:
            show(turn, character)


@dataclass(frozen=True)
class GrowAsBefore(AtlantisCommand):
    """Spend all of a character's points: on their growth plan first, and then in the way that they last grew."""

    character: str | None = None

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        require_started(turn.state.year.phase)
        character = own_character(turn.state, turn.actor.id, self.character)
        before = character.model_copy()
        if not growth.grow_as_before(turn.state, character):
            raise Refusal(f"{character.name} has no points that their skills and affinities can take now.")
        changes = _changes(before, character)
        turn.tell(SheetChanged(name=before.name, by=turn.actor.id, corrected=False, changes=changes))


@dataclass(frozen=True)
class CorrectCharacter(AtlantisCommand):
    """Correct a sheet in public. The GM may lower what a player may not, but the sheet must still be legal."""

    character: str
    edit: Edit
    physical_decline: int | None = None
    mental_decline: int | None = None

    chore = Chore.CORRECTIONS
    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        character = named_character(turn.state, self.character)
        if turn.actor.stands_in:
            require_impartial(turn.actor, character.keeper, character.name)
        before = character.model_copy()
        self.edit.make(turn, character)
        if self.physical_decline is not None:
            character.physical_decline = check_range(self.physical_decline, "Decline", 0, MOST_DECLINE)
        if self.mental_decline is not None:
            character.mental_decline = check_range(self.mental_decline, "Decline", 0, MOST_DECLINE)
        check_sheet(turn.state, character, before)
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


def _check_may_create(turn: AtlantisTurn) -> None:
    if why := heirs.why_not_new(turn.state, turn.seats, turn.actor.id):
        raise Refusal(why)


def _allowed_age(turn: AtlantisTurn, age: int) -> int:
    check_range(age, "A character's age", 1, OLDEST)
    if age < ADULT and not (turn.actor.gm or turn.state.players[turn.actor.id].may_play_young):
        raise Refusal(f"An age under {ADULT} needs the GM's leave, which they give with /gm allow-young.")
    return age


def _change_age(turn: AtlantisTurn, character: Character, age: int) -> None:
    """Change a character's age and points. Before play begins, their starting dice follow it too."""
    if turn.state.year.phase is Phase.SETUP:
        handed_out = character.age - character.starting_dice
        if age < handed_out:
            raise Refusal(
                f"{character.name} has given {handed_out} starting dice to motivations, "
                f"one for each year of age, and so cannot be younger than {handed_out}."
            )
        character.starting_dice = age - handed_out
    character.earn(age - character.age)
    character.age = age


def _notes(typed: str) -> str:
    return read_passage(typed, "A character's notes", NOTES_LIMIT) if typed.strip() else ""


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


def _warn_of_cost(turn: AtlantisTurn, before: Character, after: Character) -> None:
    for kind, old, new, points in (
        ("affinity", before.affinities, after.affinities, after.affinity_points),
        ("skill", before.skills, after.skills, after.skill_points),
    ):
        if cost := spent(new) - spent(old):
            bought = listing(
                f"raises {each.name} from {before.level(each.name)} to {each.level}"
                if known(each.name, before.abilities)
                else f"adds {each.name} {each.level} as a new skill"
                for each in new
                if each.level > before.level(each.name)
            )
            turn.warn(
                f"This spends {counted(cost, f'{kind} point')} for good, and leaves {points - spent(new)}. "
                f"It {shorten(bought, _LONGEST_BILL)}."
            )
    if any(after.level(name) and not known(name, before.abilities) for name in after.abilities) and before.skills:
        turn.warn(f"The skills that {after.name} has all stay. To rename one, ask the GM for /gm correct.")


def _changes(before: Character, after: Character) -> tuple[str, ...]:
    facts = {
        "name": (before.name, after.name),
        "age": (before.age, after.age),
        "heritage": (before.heritage, after.heritage),
        "physical decline": (before.physical_decline, after.physical_decline),
        "mental decline": (before.mental_decline, after.mental_decline),
    }
    for name in before.abilities | after.abilities:
        facts[f"{name} "] = (before.level(name), after.level(name))
    changes = [f"{fact.strip()} {old} → {new}" for fact, (old, new) in facts.items() if old != new]
    if before.notes != after.notes:
        changes.append("new notes")
    if before == after:
        raise Refusal("The sheet says all of that already. To spend points, give a higher level than it has.")
    return tuple(changes or ["skills rearranged"])
