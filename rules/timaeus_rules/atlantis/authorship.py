"""Who wrote what, and where else it is repeated."""

import re
from collections.abc import Iterator

from timaeus_rules.atlantis import events
from timaeus_rules.atlantis.state import State
from timaeus_rules.atlantis.tasks import Ending
from timaeus_rules.events import Event
from timaeus_rules.seats import SeatId
from timaeus_rules.text import NAME_LIMIT, shorten

WRITTEN = frozenset({"what", "scene", "notes", "vignette", "next_vignette", "stake", "stake_outcome", "routines"})
"""The fields, in the state and in events, that hold one person's text and nothing else."""
QUOTING = frozenset(
    {"text", "reason", "news", "effect", "changes", "shortfall", "pools", "source", "destination", "warnings"}
)
"""Those that can hold the bot's own sentences, with people's names and texts inside."""
LABELS = frozenset({"plans", "plan"})
"""Those that hold names which are made from a text, and must stay distinct."""


def label(text: str) -> str:
    """The name of the plan that a task with this text makes."""
    return shorten(re.sub("[,;()]", "", text), NAME_LIMIT)


def in_state(state: State) -> Iterator[tuple[SeatId | None, str]]:
    year = state.year
    yield from ((year.vignette_by, year.vignette), (year.next_vignette_by, year.next_vignette))
    for task in (*state.tasks.values(), *year.roused):
        yield from ((task.seat, task.what), (task.seat, task.scene))
    for each in state.characters.values():
        yield each.keeper, each.notes
        yield from ((each.keeper, kept.what) for kept in (each.order, each.aging, *each.routines) if kept)
    for omen in state.omens.values():
        yield from ((omen.by, text) for text in (omen.stake, *(each.what for each in omen.challenges)))


def in_event(event: Event, actor: SeatId | None) -> Iterator[tuple[SeatId | None, str]]:
    """`actor` gave the command that caused it."""
    match event:
        case events.Narrated():
            yield event.author, event.text
        case events.CharacterShown() | events.Departed():
            yield event.sheet.seat, event.sheet.notes
        case events.TaskShown() | events.TaskEnded():
            yield from ((event.card.seat, event.card.what), (event.card.seat, event.card.scene))
    if isinstance(event, events.TaskEnded) and event.result.ending in (Ending.GRANTED, Ending.DENIED, Ending.REFUSED):
        yield actor, event.reason
