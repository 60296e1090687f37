"""What everyone owes in Drives and Traits, and what threatens them."""

from collections.abc import Iterator
from dataclasses import dataclass

from timaeus_rules.core.duties import Duty, Urgency
from timaeus_rules.core.seats import Seat, Seats, present, responsible
from timaeus_rules.drives.model.characters import Character
from timaeus_rules.drives.model.checks import Check
from timaeus_rules.drives.play.lookup import present_characters
from timaeus_rules.drives.state import STORY, Asked, Call, State


class Starting(Duty):
    """The GM begins play."""


class Narrating(Duty):
    """In free play the GM tells the story."""


class Creating(Duty):
    """A player has no character."""


@dataclass(frozen=True, kw_only=True)
class Answering(Duty):
    """A call waits for a roll. If it is for a save, it is a threat. In a private scene, the table does not wait."""

    call: Call
    asked: Asked


@dataclass(frozen=True, kw_only=True)
class Naming(Duty):
    """The GM names the effect of a failed save."""

    save: Check


@dataclass(frozen=True, kw_only=True)
class _About(Duty):
    character: Character


class Approving(_About):
    """The GM says whether a character may join above level 1."""


class Training(_About):
    """The GM says when a character's training is done."""


class Spending(_About):
    """A character has trait points in hand."""


class Down(_About):
    """A character has no hit points left. The GM says what follows, and the player is told."""


def duties(state: State, seats: Seats) -> list[Duty]:
    if state.ended:
        return []
    found: list[Duty] = [
        Answering(
            seat=asked.seat,
            urgency=Urgency.OWED if call.room.is_secret else Urgency.THREAT if call.save else Urgency.AWAITED,
            lost_by_ready=not call.room.is_secret and (not call.save or state.has_luck(asked.character)),
            call=call,
            asked=asked,
        )
        for call in state.open_calls
        for asked in call.waiting
    ]
    found += (duty for seat in responsible(seats, STORY) for duty in _of_leader(state, seats, seats[seat]))
    found += (duty for seat in present(seats) for duty in _of_player(state, seats[seat]))
    return found


def _of_leader(state: State, seats: Seats, leader: Seat) -> Iterator[Duty]:
    """Yield the duties of a GM, or of a player with the GM's chore, who is given none for their own characters."""
    seat, own = leader.id, None if leader.gm else leader.id
    for _, applicant in sorted(state.applicants.items()):
        if applicant.seat != own:
            yield Approving(seat=seat, character=applicant)
    for save in (each for each in state.known_to(leader).failed_saves if each.seat != own):
        yield Naming(seat=seat, urgency=Urgency.OWED if save.room.is_secret else Urgency.AWAITED, save=save)
    for character in (each for each in present_characters(state, seats) if each.seat != own):
        if state.is_down(character):
            yield Down(seat=seat, urgency=Urgency.OWED, character=character)
        if character.untrained:
            yield Training(seat=seat, urgency=Urgency.OWED, character=character)
    if state.started and not state.table_calls:
        yield Narrating(seat=seat)
    elif leader.gm and not state.started:
        yield Starting(seat=seat)


def _of_player(state: State, seat: Seat) -> Iterator[Duty]:
    """Yield a player's own duties. None is awaited, or a call could not end until those who owe them were Ready."""
    own = state.characters_of(seat.id)
    if not (own or seat.gm or state.applicants_of(seat.id)):
        yield Creating(seat=seat.id, urgency=Urgency.OWED)
    for character in own:
        if state.is_down(character) and not seat.gm:
            yield Down(seat=seat.id, urgency=Urgency.OWED, character=character)
        if character.points:
            yield Spending(seat=seat.id, urgency=Urgency.OWED, character=character)
