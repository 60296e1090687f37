"""Who wrote what, and where else it is repeated."""

from collections.abc import Iterator

from timaeus_rules.drives import events
from timaeus_rules.drives.characters import Character
from timaeus_rules.drives.state import State
from timaeus_rules.events import Event
from timaeus_rules.seats import SeatId

WRITTEN = frozenset({"what", "description", "text", "drive", "why", "deed"})
"""The fields, in the state and in events, that hold one person's text and nothing else."""
QUOTING = frozenset({"changes"})
"""Those that can hold the bot's own sentences, with people's texts inside."""


def _on_sheet(character: Character) -> Iterator[tuple[SeatId | None, str]]:
    yield character.seat, character.description
    yield from ((character.seat, drive.text) for drive in character.drives)


def in_state(state: State) -> Iterator[tuple[SeatId | None, str]]:
    for character in (*state.characters.values(), *state.applicants.values()):
        yield from _on_sheet(character)


def in_event(event: Event, actor: SeatId | None) -> Iterator[tuple[SeatId | None, str]]:
    """`actor` gave the command that caused it."""
    match event:
        case events.ChapterBegun():
            yield event.author, event.text
        case events.CallShown():
            yield actor, event.call.what
        case events.CheckShown() | events.SecretlyRolled():
            yield event.check.by, event.check.what
        case events.Tossed():
            yield event.by, event.what
        case events.HitPointsChanged():
            yield actor, event.what
        case events.ExperienceGiven():
            yield actor, event.why
        case events.PointsGiven():
            yield actor, event.deed
    if isinstance(event, events.SheetShown | events.Retired | events.ExperienceGiven | events.PointsGiven):
        yield from _on_sheet(event.character)
