"""Harm in its three kinds, and healing."""

from dataclasses import dataclass

from timaeus_rules.core.rooms import Room, is_private
from timaeus_rules.core.seats import available
from timaeus_rules.drives.commands.calls import call_for
from timaeus_rules.drives.events import EffectChanged, HitPointsChanged
from timaeus_rules.drives.model.characters import MOST_EFFECTS, MOST_POINTS, Character
from timaeus_rules.drives.play.attempts import Attempt, read_what
from timaeus_rules.drives.play.creation import read_attribute_name
from timaeus_rules.drives.play.lookup import judged_character, require_started
from timaeus_rules.drives.settings import Harm
from timaeus_rules.drives.state import STORY, DrivesCommand, DrivesTurn
from timaeus_rules.parsing.names import find_name, known
from timaeus_rules.parsing.text import check_range, means_none, quote, read_line, tidy
from timaeus_rules.refusal import Refusal, Stale
from timaeus_rules.writing.signed import as_label, joined

EFFECT_LIMIT = 100

_HOW = {
    Harm.HIT_POINTS: "This table keeps hit points. Give an amount, and no attribute or modifier.",
    Harm.SAVE: "This table meets harm with a save. Give the attribute that it calls for, and no amount.",
    Harm.STORY: "This table keeps harm in the story, with no numbers. Give only what happens.",
}


def _change_hp(turn: DrivesTurn, character: Character, change: int, what: str = "") -> None:
    hp = min(max(character.hp + change, 0), character.max_hp)
    if hp == character.hp:
        raise Refusal(
            f"{character.name} has every hit point already."
            if change > 0
            else f"{character.name} is down already. Say what follows, with /drives effect or /drives retire."
        )
    turn.state.keep(character.but(damage=character.max_hp - hp))
    room = turn.room_with(character.seat, character.name)
    turn.tell(
        HitPointsChanged(
            id=turn.id_in(room),
            who=character.name,
            change=hp - character.hp,
            excess=abs(character.hp + change - hp),
            hp=hp,
            max_hp=character.max_hp,
            what=what,
            calls=available(turn.seats, [character.seat]) if hp == 0 else (),
        ).within(room)
    )


def _tell_effect(turn: DrivesTurn, character: Character, effect: str, room: Room, *, lifted: bool = False) -> None:
    turn.tell(EffectChanged(id=turn.id_in(room), who=character.name, effect=effect, lifted=lifted).within(room))


def _add_effect(turn: DrivesTurn, character: Character, typed: str, room: Room) -> None:
    effect = as_label(turn.sign(read_line(typed, "An effect", EFFECT_LIMIT)))
    if not known(effect, {each: each for each in character.effects}):
        if len(character.effects) >= MOST_EFFECTS:
            raise Refusal(f"A sheet holds at most {MOST_EFFECTS} effects. Lift one with /drives heal.")
        if room.is_secret:
            turn.warn(f"The whole table can read {quote(effect)} on {character.name}'s sheet, though not how it came.")
        turn.state.keep(character.but(effects=(*character.effects, effect)))
    _tell_effect(turn, character, effect, room)


@dataclass(frozen=True)
class DealHarm(DrivesCommand):
    who: str
    amount: int | None = None
    attribute: str | None = None
    what: str = ""
    modifier: str = ""

    chore = STORY

    def run(self, turn: DrivesTurn) -> None:
        require_started(turn.state)
        character, harm = judged_character(turn, self.who), turn.state.settings.harm
        is_save = self.attribute is not None or self.modifier
        if harm is Harm.HIT_POINTS and self.amount is not None and not is_save:
            damage = check_range(self.amount, "Harm", 1, MOST_POINTS)
            _change_hp(turn, character, -damage, turn.sign(read_what(self.what)))
        elif harm is Harm.SAVE and self.attribute is not None and self.amount is None:
            attribute = read_attribute_name(self.attribute)
            attempt = Attempt(attribute, read_what(self.what) or "Withstand the harm", self.modifier)
            call_for(turn, [character], attempt, save=True)
        elif harm is Harm.STORY and tidy(self.what) and self.amount is None and not is_save:
            _add_effect(turn, character, self.what, turn.room_with(character.seat, character.name))
        else:
            raise Refusal(_HOW[harm])


@dataclass(frozen=True)
class NameEffect(DrivesCommand):
    """Name the effect of a failed save, by default the oldest. "none" lets the save pass without a mark."""

    who: str | int
    effect: str
    save: int | None = None

    chore = STORY

    def run(self, turn: DrivesTurn) -> None:
        state = turn.state
        require_started(state)
        character = judged_character(turn, self.who)
        saves = [each for each in state.known_to(turn.actor).failed_saves if each.character == character.id]
        if self.save:
            saves = [each for each in saves if each.number == self.save]
        else:  # A save in another private scene is left for the GM to name there.
            saves = [each for each in saves if each.room.audience == turn.context.room.audience]
        if saves:
            state.failed_saves.remove(saves[0])
        elif self.save:
            save = "that save" if is_private(self.save) else f"#{self.save}"
            raise Stale(f"The effect of {save} has been named already. /drives effect adds another.")
        room = saves[0].room if saves else turn.room_with(character.seat, character.name)
        if not means_none(self.effect):
            _add_effect(turn, character, self.effect, room)
        elif saves:
            _tell_effect(turn, character, "", room)
        else:
            raise Refusal(f"{character.name} has no failed save to let pass. /drives heal lifts an effect.")


@dataclass(frozen=True)
class Heal(DrivesCommand):
    """Heal hit points or lift an effect. With neither an amount nor an effect, it heals everything."""

    who: str
    amount: int | None = None
    effect: str | None = None

    chore = STORY

    def run(self, turn: DrivesTurn) -> None:
        state = turn.state
        character = judged_character(turn, self.who)
        if self.amount is not None and not state.settings.keeps_hit_points:
            raise Refusal("This table keeps no hit points. Name the effect to lift, or give neither to lift all.")
        amount, lifted = 0, []
        if self.effect is not None:
            lifted = [find_name(self.effect, character.effects, f"{character.name} has no effect")]
        if self.amount is not None:
            amount = check_range(self.amount, "Healing", 1, MOST_POINTS)
        elif self.effect is None:
            amount, lifted = character.damage if state.settings.keeps_hit_points else 0, list(character.effects)
        if not (amount or lifted):
            raise Refusal(f"{character.name} is unharmed, so there is nothing to heal.")
        character = state.keep(character.but(effects=tuple(each for each in character.effects if each not in lifted)))
        if amount:
            _change_hp(turn, character, amount)
        if lifted:
            room = turn.room_with(character.seat, character.name)
            _tell_effect(turn, character, joined(*lifted, between="; "), room, lifted=True)
