"""Quiet years, which run on standing orders until something needs the table."""

from dataclasses import dataclass

from timaeus_rules.atlantis.events import Departed, Narrated, QuietYearsPassed, TaskEnded, YearClosed
from timaeus_rules.atlantis.lookup import require_started
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn, Chore, State
from timaeus_rules.atlantis.tasks.orders.allowances import hindrance
from timaeus_rules.atlantis.tasks.task import Agent
from timaeus_rules.atlantis.world.notices import AtlantisFell, Notice
from timaeus_rules.atlantis.year import holds, notifications, phases
from timaeus_rules.core.seats import TABLE, Seats
from timaeus_rules.parsing.text import check_range, listing
from timaeus_rules.refusal import Refusal, Stale

MOST_QUIET_YEARS = 10


def _dry_orders(state: State, seats: Seats) -> list[str]:
    """Return the names of those whose standing orders cannot run for want of dice."""
    stopped = (each.order and hindrance(state, seats, each, each.order) for each in state.characters.values())
    return [each.who for each in stopped if each and each.why == "no-dice"]


def _wants_dice(state: State, seats: Seats, seen: list[str]) -> str:
    if any(isinstance(task.doer, Agent) and not task.has_dice for task in state.known_by(None).tasks.values()):
        return "A city's task needs the players' dice."
    dry = listing(name for name in _dry_orders(state, seats) if name not in seen)
    return dry and f"No dice left to the standing order of {dry} could succeed."


def _fates(state: State) -> tuple[object, ...]:
    return state.arc.fall, [(each.id, each.forfeit) for each in state.characters.values()]


@dataclass(frozen=True)
class RunQuietYears(AtlantisCommand):
    """Let years pass, starting with the rest of this one. An order that lacked dice beforehand does not stop them."""

    years: int
    first: int
    """The year that the GM was looking at."""

    chore = Chore.PHASES
    previewed = True

    def run(self, turn: AtlantisTurn) -> None:
        state, open_before = turn.state, set(turn.state.tasks)
        require_started(state.year.phase)
        if state.year.number != self.first:
            raise Stale(f"Year {self.first} is closed already. Use /year quiet again.")
        end = self.first + check_range(self.years, "The number of quiet years", 1, MOST_QUIET_YEARS)
        if reason := holds.eventful(state):
            raise Refusal(f"{reason} Play it out, or close it with /year advance, and then let quiet years pass.")
        holds.check_may_close(state, turn.seats)
        stopped_by, silences = "", {seat: each.silent_years for seat, each in state.players.items()}
        seen = _dry_orders(state, turn.seats)
        while not stopped_by and state.year.number < end:
            year, start = state.year.number, len(turn.events)
            stopped_by = _pass_year(turn)
            notifications.file_under_new_year(turn)
            turn.events[start:] = [event.but(filed_under=event.filed_under or year) for event in turn.events[start:]]
            if state.year.number < end:
                stopped_by = stopped_by or holds.eventful(state) or _wants_dice(state, turn.seats, seen)
        for seat, player in state.players.items():  # Nobody was asked for anything, so nobody has missed it.
            player.silent_years = min(player.silent_years, silences[seat])
        if state.year.number > self.first:
            _sum_up(turn, open_before, stopped_by if state.year.number < end else "")


def _pass_year(turn: AtlantisTurn) -> str:
    """Play the year out. Return why no more may pass, or "" if they may."""
    state, year, fates = turn.state, turn.state.year.number, _fates(turn.state)
    while state.year.number == year:
        if holds.hold_on_closing(state, turn.seats):
            return "A standing order needs the GM's ruling."
        if state.arc.fall != fates[0]:
            break
        phases.advance(turn)
    if state.arc.fall != fates[0]:
        return "Atlantis has fallen."
    return "" if _fates(state) == fates else "A life has ended, or is forfeit."


def _sum_up(turn: AtlantisTurn, open_before: set[int], stopped_by: str) -> None:
    """Replace the years' posts with one summary, except cards already posted, departures, the Fall and narration."""
    warnings = {
        (event.calls, event.news.type): event.news
        for event in turn.events
        if isinstance(event, Notice) and event.calls and event.audience == TABLE
    }
    summary = QuietYearsPassed(
        years=tuple(event for event in turn.events if isinstance(event, YearClosed)),
        stopped_by=stopped_by,
        warnings=tuple(warnings.values()),
        calls=tuple(dict.fromkeys(seat for calls, _ in warnings for seat in calls)),
    )
    turn.tell(summary)
    turn.events[:] = [
        event
        if isinstance(event, QuietYearsPassed | Departed | AtlantisFell | Narrated)
        or (isinstance(event, TaskEnded) and event.card.number in open_before)
        else event.but(hushed=True)
        for event in sorted(turn.events, key=lambda event: isinstance(event, Narrated))
    ]
