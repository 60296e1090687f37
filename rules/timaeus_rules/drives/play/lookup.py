"""Finding the character, rating or call that someone means."""

from timaeus_rules.core.game import require_impartial
from timaeus_rules.core.seats import Seat, Seats, available, present
from timaeus_rules.drives.model.characters import MOST_TRAITS, Character, Rated
from timaeus_rules.drives.play.creation import read_trait_name
from timaeus_rules.drives.state import Call, DrivesTurn, State
from timaeus_rules.parsing.lists import read_names
from timaeus_rules.parsing.names import find, meant, misspelling_of
from timaeus_rules.parsing.text import quote
from timaeus_rules.refusal import Refusal, Stale

Who = str | int | None
"""A typed name, the id that a button carries, or nothing for one's own active character."""


def require_started(state: State, *, even_ended: bool = False) -> None:
    if state.ended and not even_ended:
        raise Refusal("The story has ended. The GM can take it up again with a new chapter, from /me.")
    if not state.started:
        raise Refusal("Play has not begun. The GM begins it with /campaign start.")


def active_character(state: State, seat: Seat) -> Character:
    if own := state.characters_of(seat.id):
        return own[0]
    if state.applicants_of(seat.id):
        raise Refusal(f"{seat.name}'s character still waits for the GM's approval, which the GM finds under /me.")
    raise Refusal(f"{seat.name} has no character. One is made with /drives character.")


def named_character(state: State, seats: Seats, who: str | int) -> Character:
    """Return the character with this name or id. A player's name stands for their active character."""
    if isinstance(who, int):
        if who not in state.characters:
            raise Stale("That character is no longer in the story.")
        return state.characters[who]
    names = {each.name: each for each in state.characters.values()}
    players = {seats[seat].name: state.characters[active] for seat, active in state.active.items()}
    return meant(who, names) or meant(who, players) or find(who, names, "There is no character")


def judged_character(turn: DrivesTurn, who: str | int) -> Character:
    """Return the character on whom the actor rules. A player with the GM's chore cannot name their own."""
    character = named_character(turn.state, turn.seats, who)
    require_impartial(turn.actor, character.seat, character.name)
    return character


def named_characters(state: State, seats: Seats, typed: str) -> list[Character]:
    known = [*(each.name for each in state.characters.values()), *(seats[seat].name for seat in state.active)]
    return [named_character(state, seats, name) for name in read_names(typed, known) or [typed]]


def own_character(state: State, seats: Seats, actor: Seat, who: Who) -> Character:
    """Return the character whom the actor means, and refuse another player's. The GM may act for anyone."""
    if who is None and actor.gm and not state.characters_of(actor.id):
        raise Refusal("Say whose, with the option character.")
    character = active_character(state, actor) if who is None else named_character(state, seats, who)
    if character.seat != actor.id and not actor.gm:
        raise Refusal(f"{character.name} is {seats[character.seat].name}'s. Only they or the GM can do that.")
    return character


def rating_to_change(character: Character, typed: str, *, new: bool) -> Rated:
    """Return the named rating, or else a new trait at 0. A likely misspelling is refused unless `new` is set."""
    if rated := meant(typed, character.ratings):
        return rated
    name = read_trait_name(typed)
    if not new and (near := misspelling_of(name, character.ratings)):
        raise Refusal(f"Did you mean {near}? If {quote(name)} is a new trait, give the command with new:True.")
    if len(character.traits) >= MOST_TRAITS:
        raise Refusal(f"A sheet holds at most {MOST_TRAITS} traits. The GM can take one off with /drives set.")
    return Rated(name=name, rating=0)


def named_call(state: State, which: str | int) -> Call:
    """Return the open call with this label or id."""
    if isinstance(which, int):
        if which not in state.calls:
            raise Stale("That call is over: it has been rolled or withdrawn. /me shows what waits for you.")
        return state.calls[which]
    return find(which, call_labels(state), "There is no open check")


def call_labels(state: State) -> dict[str, Call]:
    """Return the open calls by labels that are short enough to suggest, and numbered where two read alike."""
    labels: dict[str, Call] = {}
    for place, call in enumerate(state.open_calls, 1):
        label = call.what[:45].strip()
        labels[f"{label} ({place})" if meant(label, labels) else label] = call
    return labels


def present_characters(state: State, seats: Seats) -> list[Character]:
    """Return the characters of everyone who is at the table, seat by seat."""
    return [character for seat in present(seats) for character in state.characters_of(seat)]


def available_characters(state: State, seats: Seats) -> list[Character]:
    """Return the active character of every player who is not away."""
    players = (seat for seat in available(seats) if seat in state.active and not seats[seat].gm)
    return [state.characters[state.active[seat]] for seat in players]
