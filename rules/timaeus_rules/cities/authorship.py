"""Who wrote what."""

from collections.abc import Iterator

from timaeus_rules.cities import events
from timaeus_rules.cities.futures import ENDING_KEYS
from timaeus_rules.cities.state import State
from timaeus_rules.events import Event
from timaeus_rules.seats import SeatId

WRITTEN = frozenset({"what", "notes", "text", "words", "hope", "despair", *ENDING_KEYS})
"""The fields, in the state and in events, that hold one person's text and nothing else."""


def in_state(state: State) -> Iterator[tuple[SeatId | None, str]]:
    yield from ((each.seat, each.notes) for each in (*state.soldiers.values(), *state.gone))
    yield from ((each.seat, each.text) for each in state.mission.moments)


def in_event(event: Event, actor: SeatId | None) -> Iterator[tuple[SeatId | None, str]]:
    """`actor` gave the command that caused it."""
    match event:
        case events.MoveCalled():
            yield actor, event.move.what
        case events.RollShown() if event.move:
            yield event.roll.seat, event.move.what
        case events.MomentTold():
            yield event.moment.seat, event.moment.text
        case events.SceneOffered():
            yield from ((event.author, event.scene.hope), (event.author, event.scene.despair))
        case events.StoryTold():
            yield event.author, event.text
        case events.Departed():
            yield event.author, event.words
