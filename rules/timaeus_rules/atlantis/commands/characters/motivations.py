"""Announcing, changing and retiring motivations, and the GM's issues."""

from dataclasses import dataclass
from typing import Literal

from timaeus_rules.atlantis import views
from timaeus_rules.atlantis.commands.characters.sheets import show
from timaeus_rules.atlantis.dice.pyramids import Pool
from timaeus_rules.atlantis.events import MotivationChanged, PoolChanged
from timaeus_rules.atlantis.lookup import MOST_MOTIVATIONS, YEAR_NAMES, named_motivation, named_statist, own_character
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn, Motivation, Phase
from timaeus_rules.atlantis.tasks.task import PoolId
from timaeus_rules.parsing.emojis import identity, read_emoji
from timaeus_rules.parsing.names import known
from timaeus_rules.parsing.text import counted, fold, quote, read_line
from timaeus_rules.refusal import Refusal

MOTIVATION_NAME_LIMIT = 80

_PROXY_COMMANDS = "❌❓📝❔🔔🛎🏓🫑⏰❗"


def is_reserved(emoji: str) -> bool:
    return identity(emoji) in set(_PROXY_COMMANDS)


def check_not_reserved(emoji: str) -> None:
    if is_reserved(emoji):
        raise Refusal(f"PluralKit and Tupperbox take {emoji} on a post as a command. Choose another emoji.")


@dataclass(frozen=True)
class AddMotivation(AtlantisCommand):
    """Announce a motivation, or an issue for a GM with no character. A retired one's name revives it and its dice."""

    name: str
    emoji: str
    dice: int = 0

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        state, seat = turn.state, turn.actor.id
        character = state.character_of(seat) if turn.actor.gm else own_character(state, seat)
        _check_room(turn)
        name, emoji = _free_name(turn, self.name), _free_emoji(turn, self.emoji)
        old = known(name, {each.name: each for each in state.motivations.values() if each.seat == seat})
        pool = old.pool if old else PoolId(f"motivation:{turn.context.next_id()}")
        if old and old.character != (character.id if character else None):
            raise Refusal(f"{quote(name)} is a retired pool of another of yours. Choose another name.")
        motivation = Motivation(
            pool=pool, seat=seat, character=character.id if character else None, name=name, emoji=emoji
        )
        state.motivations[pool] = motivation
        state.pools.setdefault(pool, Pool())
        _endow(turn, motivation, self.dice)
        _announce(turn, motivation, "announced")


@dataclass(frozen=True)
class EditMotivation(AtlantisCommand):
    motivation: str
    name: str | None = None
    emoji: str | None = None
    dice: int = 0

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        motivation = named_motivation(turn.state, turn.actor.id, self.motivation)
        if not (self.name or self.emoji or self.dice):
            raise Refusal("Say what to change: a new name, a new emoji, or starting dice to add.")
        if self.name:
            motivation.name = _free_name(turn, self.name, motivation)
        if self.emoji:
            motivation.emoji = _free_emoji(turn, self.emoji, motivation)
        _endow(turn, motivation, self.dice)
        _announce(turn, motivation, "changed")


@dataclass(frozen=True)
class RetireMotivation(AtlantisCommand):
    motivation: str

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        motivation = named_motivation(turn.state, turn.actor.id, self.motivation)
        if dice := turn.state.pools[motivation.pool].size:
            turn.warn(
                f"{quote(motivation.name)} holds {counted(dice, 'die', 'dice')}. While it is retired they serve no "
                "roll and no standing order. They come back only if you announce it again under the same name."
            )
        motivation.retired = True
        _announce(turn, motivation, "retired")


@dataclass(frozen=True)
class KeepForStatist(AtlantisCommand):
    """Start a pool for a statist, which holds one pyramid and serves whatever the statist does."""

    statist: str
    emoji: str

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        state, seat, statist = turn.state, turn.actor.id, named_statist(turn.state, self.statist)
        _check_room(turn)
        old = next(
            (each for each in state.motivations.values() if (each.seat, each.statist) == (seat, statist.id)), None
        )
        if old and not old.retired:
            raise Refusal(f"You keep a pyramid for {statist.name} already, and one is the most.")
        pool = old.pool if old else PoolId(f"statist:{turn.context.next_id()}")
        name, emoji = _free_name(turn, statist.name), _free_emoji(turn, self.emoji)
        state.motivations[pool] = Motivation(
            pool=pool, seat=seat, character=None, statist=statist.id, name=name, emoji=emoji
        )
        state.pools.setdefault(pool, Pool())
        _announce(turn, state.motivations[pool], "announced")


def _check_room(turn: AtlantisTurn) -> None:
    if len(turn.state.motivations_of(turn.actor.id)) >= MOST_MOTIVATIONS:
        raise Refusal(f"A player can have {MOST_MOTIVATIONS} motivations. Drop one with /motivation retire.")


def _others(turn: AtlantisTurn, own: Motivation | None) -> list[Motivation]:
    return [each for each in turn.state.motivations_of(turn.actor.id) if each is not own]


def _free_name(turn: AtlantisTurn, typed: str, own: Motivation | None = None) -> str:
    name = read_line(typed, "A motivation's name", MOTIVATION_NAME_LIMIT)
    if fold(name) in (*YEAR_NAMES, *(fold(each.name) for each in _others(turn, own))):
        raise Refusal(f"You already have a pool called {quote(name)}. Choose another name.")
    retired = (each for each in turn.state.motivations.values() if each.seat == turn.actor.id and each.retired)
    if own and known(name, {each.name: each for each in retired}):
        raise Refusal(f"{quote(name)} is a retired motivation of yours. Bring it back with /motivation add.")
    return name


def _free_emoji(turn: AtlantisTurn, typed: str, own: Motivation | None = None) -> str:
    emoji = read_emoji(typed)
    check_not_reserved(emoji)
    if identity(emoji) in map(identity, turn.state.settings.award_emojis):
        raise Refusal(f"{emoji} is one of this table's award emoji already. Choose another.")
    for other in _others(turn, own):
        if identity(other.emoji) == identity(emoji):
            raise Refusal(f"{emoji} already stands for {quote(other.name)}. Choose another emoji.")
    return emoji


def _endow(turn: AtlantisTurn, motivation: Motivation, dice: int) -> None:
    if dice < 0:
        raise Refusal("A motivation cannot be given fewer than no dice. Give 0 or more.")
    if not dice:
        return
    if motivation.character is None:
        raise Refusal("An issue or a statist's pool starts with no dice, and gets them from awards. Leave them out.")
    character = turn.state.characters[motivation.character]
    if dice > character.starting_dice:
        left = counted(character.starting_dice, "starting die", "starting dice")
        raise Refusal(f"{character.name} has {left} left, not {dice}. Give that many or fewer.")
    character.starting_dice -= dice
    turn.state.pools[motivation.pool] = turn.state.pools[motivation.pool].gain(dice)


def _announce(turn: AtlantisTurn, motivation: Motivation, change: Literal["announced", "changed", "retired"]) -> None:
    """Show a change to a motivation: in the character's introduction before the start, or else in its own line."""
    state = turn.state
    character = None if motivation.character is None else state.characters[motivation.character]
    pool = views.pool_view(state, motivation.pool)
    turn.tell(PoolChanged(pool=pool))
    if character and state.year.phase is Phase.SETUP:
        show(turn, character)
    else:
        who = character.name if character else turn.actor.signed_name
        turn.tell(MotivationChanged(who=who, motivation=pool, change=change))
