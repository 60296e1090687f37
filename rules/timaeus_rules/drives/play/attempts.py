"""Turning what someone typed into the dice of a check, before any is rolled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from timaeus_rules.core.rooms import OPEN, Room
from timaeus_rules.core.seats import Seat, Seats
from timaeus_rules.drives.model.characters import ATTRIBUTES, Character, Rated
from timaeus_rules.drives.model.checks import LARGEST_MODIFIER, MOST_DICE, SIDES, Check, CheckDie
from timaeus_rules.drives.play.lookup import Who, named_call, own_character
from timaeus_rules.drives.state import Asked, Call, State
from timaeus_rules.parsing.lists import ListItem, read_entries, read_names
from timaeus_rules.parsing.names import find, find_name, meant
from timaeus_rules.parsing.text import check_range, listing, quote, read_line, tidy
from timaeus_rules.refusal import Refusal, Stale

WHAT_LIMIT = 500


@dataclass(frozen=True)
class Attempt:
    """What a character brings to a check."""

    uses: str = ""
    what: str = ""
    modifier: str = ""
    against: str = ""
    luck: str = ""


def read_what(text: str) -> str:
    return read_line(text, "What happens", WHAT_LIMIT) if tidy(text) else ""


def named_ratings(typed: str, ratings: Mapping[str, Rated], missing: str) -> list[str]:
    """Return the ratings that a list names, refusing repeats. A name may have its rating after it, as on the sheet."""
    names = {name: name for name in ratings}
    found: list[str] = []
    for item in read_names(typed, [*names, *(f"{name} {each.rating}" for name, each in ratings.items())]):
        entries = [ListItem(item, None, "", item)] if meant(item, names) else read_entries(item, names, signed=True)
        for entry in entries:
            name = find(entry.name_with_note or item, names, missing)
            if entry.signed or entry.number not in (None, ratings[name].rating):
                raise Refusal(f"{name} is rated {ratings[name].rating}. Give just its name, and any modifier apart.")
            if name in found:
                raise Refusal(f"{name} is there twice, and gives only one die. Name it once.")
            found.append(name)
    return found


def read_shares(typed: str, names: Sequence[str], what: str) -> dict[str, int]:
    """Return the numbers in a text such as "-1, Climbing +2" by the name of their die, or by "" if none is named."""
    shares: dict[str, int] = {}
    for entry in read_entries(typed, names, signed=True):
        item, name, number = entry.typed, entry.name_with_note, entry.number
        if number is None:
            raise Refusal(f"I cannot read {quote(item)} as {what}. Give a number, or a die's name and a number.")
        name = name and find_name(name, names, "No die that helps in this check is")
        shares[name] = shares.get(name, 0) + number
    return shares


def read_modifiers(typed: str, names: Sequence[str]) -> dict[str, int]:
    """Return the total modifier of each named die, and under "" the modifier of any other die."""
    shares = read_shares(typed, names, "a modifier")
    totals = {name: shares.get("", 0) + shares.get(name, 0) for name in names} | {"": shares.get("", 0)}
    return {name: check_range(n, "A modifier", -LARGEST_MODIFIER, LARGEST_MODIFIER) for name, n in totals.items()}


def dice_of(
    state: State, character: Character, uses: Sequence[str], against: Sequence[str], modifiers: Mapping[str, int]
) -> tuple[CheckDie, ...]:
    if against:
        _require_luck(state)
    if attributes := [name for name in against if name in ATTRIBUTES]:
        raise Refusal(f"Only a trait can work against a character, and {attributes[0]} is an attribute. Leave it out.")
    if both := [name for name in against if name in uses]:
        raise Refusal(f"{listing(both)} cannot both help and hinder. Choose one side.")
    rating = {name: each.rating for name, each in character.ratings.items()}
    return (
        *(CheckDie(name=name, rating=rating[name], modifier=modifiers.get(name, modifiers[""])) for name in uses),
        *(CheckDie(name=name, rating=rating[name], opposing=True) for name in against),
    )


def check_size(dice: Sequence[CheckDie], who: str) -> None:
    if all(die.opposing for die in dice):
        raise Refusal(f"A check needs an attribute or a trait of {who}'s that helps. Name one, such as Body.")
    if len(dice) > MOST_DICE:
        raise Refusal(f"That is {len(dice)} dice, and a check has at most {MOST_DICE}. Use fewer.")


def _require_luck(state: State) -> None:
    if not state.settings.luck:
        raise Refusal("This table plays without luck and opposing traits. Leave them out.")


def _with_luck(
    state: State, actor: Seat, character: Character, dice: Sequence[CheckDie], typed: str
) -> tuple[CheckDie, ...]:
    """Return the dice with the typed luck spent on them. Points that name no die go one by one to the lowest target."""
    helping = {die.name: die for die in dice if not die.opposing}
    shares = read_shares(typed, list(helping), "luck")
    if any(shares.values()):
        _require_luck(state)
        if character.seat != actor.id:
            raise Refusal(f"Only {character.name}'s player spends their luck. Leave it out, or use /drives call.")
    if any(points < 0 for points in shares.values()):
        raise Refusal("Luck only raises a target. Give it without a minus.")
    if (wanted := sum(shares.values())) > character.luck:
        raise Refusal(
            f"{character.name} has {character.luck} luck, and that is {wanted}. "
            "Luck is earned in an earlier check, by naming a trait that works against you."
        )
    for name in sorted(shares, reverse=True):
        for _ in range(shares[name]):
            die = helping[name] if name else min(helping.values(), key=lambda each: each.target)
            if die.target >= SIDES:
                raise Refusal(f"At a target of {SIDES}, {die.name} cannot miss. Spend less luck.")
            helping[die.name] = die.but(luck=die.luck + 1)
    return (*helping.values(), *(die for die in dice if die.opposing))


def _claims(character: Character, attempt: Attempt) -> tuple[list[str], list[str]]:
    """Return the names of the ratings that help, and of the traits that hinder."""
    return (
        named_ratings(attempt.uses, character.ratings, f"{character.name} has no attribute or trait"),
        named_ratings(attempt.against, character.ratings, f"{character.name} has no trait"),
    )


def _check(state: State, character: Character, what: str, dice: tuple[CheckDie, ...]) -> Check:
    return Check(
        chapter=state.chapter, character=character.id, who=character.name, seat=character.seat, what=what, dice=dice
    )


def own_check(state: State, seats: Seats, actor: Seat, attempt: Attempt, who: Who = None) -> Check:
    """Return the unrolled check for an attempt that nobody called for."""
    character = own_character(state, seats, actor, who)
    uses, against = _claims(character, attempt)
    dice = dice_of(state, character, uses, against, read_modifiers(attempt.modifier, uses))
    check_size(dice, character.name)
    dice = _with_luck(state, actor, character, dice, attempt.luck)
    return _check(state, character, read_what(attempt.what), dice).but(by=actor.id)


def as_called(state: State, call: Call, asked: Asked) -> Check:
    """Return a called check at the present ratings. A trait that was lost since the call keeps its old rating."""
    character = state.characters[asked.character]
    dice = tuple(
        die.but(rating=character.ratings[die.name].rating) if die.name in character.ratings else die
        for die in asked.dice
        if state.settings.luck or not die.opposing
    )
    return _check(state, character, call.what, dice).but(save=call.save, room=call.room)


def owed_roll(
    state: State, actor: Seat, which: str | int | None, character: int | None = None, room: Room = OPEN
) -> tuple[Call, Asked]:
    """Return the oldest roll that is asked of the actor, or refuse. Without `which`, the room's own calls go first."""
    state = state.known_to(actor)
    calls = (
        sorted(state.open_calls, key=lambda call: call.room != room) if which is None else [named_call(state, which)]
    )
    own = [(call, a) for call in calls for a in call.asked if a.seat == actor.id and character in (None, a.character)]
    if waiting := [(call, asked) for call, asked in own if asked.is_open]:
        return waiting[0]
    if which is not None and own and own[-1][1].check:
        call, asked = own[-1]
        number = "" if call.room.is_secret else f", as #{asked.check}"
        raise Stale(f"{asked.who} has rolled that already{number}.")
    way_out = "/drives resolve rolls for the players." if actor.gm else "/drives check makes a check of your own."
    raise Stale(f"{'Nothing is' if which is None else 'That is not'} asked of you. {way_out}")


def answer(state: State, actor: Seat, call: Call, asked: Asked, attempt: Attempt) -> Check:
    """Return the check that answers a call: the dice that the GM named, and those that the player adds."""
    character, check = state.characters[asked.character], as_called(state, call, asked)
    uses, against = _claims(character, attempt)
    for die in check.dice:
        if die.name in (uses if die.opposing else against):
            raise Refusal(f"The GM has put {die.name} on the other side of this check. Leave it out.")
    named = {die.name for die in check.dice}
    uses, against = ([name for name in names if name not in named] for names in (uses, against))
    if call.save and (uses or against):
        raise Refusal("A save is rolled on its attribute alone. Leave the traits out: luck can still help.")
    dice = (*check.dice, *dice_of(state, character, uses, against, {"": call.modifier}))
    check_size(dice, character.name)
    return check.but(dice=_with_luck(state, actor, character, dice, attempt.luck), by=actor.id)
