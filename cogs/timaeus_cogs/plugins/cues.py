"""The parts of a briefing's cues that are the same in any game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from timaeus_rules.prompts.drawing import Cue, mark

_OLDEST_THREADS = 3


def cast_slots(who: str, others: Sequence[str], year: int) -> dict[str, str]:
    """Return the slots `who` and `other`. The other players' characters, if any, fill the second a year each."""
    return {"who": who, "other": others[year % len(others)]} if others else {"who": who}


def thread_cues(own: Cue, threads: Sequence[str], weight: float) -> Iterator[Cue]:
    """Yield a cue for each of the oldest open threads, with the slots and facts of a character's `own` cue."""
    for thread in threads[:_OLDEST_THREADS]:
        yield replace(
            own,
            topic="thread",
            slots={**own.slots, "thread": thread.rstrip(".")},
            why="An open thread",
            quotes=thread,
            weight=weight,
            detail=(*own.detail, mark(thread)),
        )
