"""What each phase waits for: its length, who is awaited, and what holds it open."""

from timaeus_rules.atlantis.events import Birthday, PhaseOpened
from timaeus_rules.atlantis.funds import shortfall
from timaeus_rules.atlantis.rulings import assassinations, defences, undefended, unruled
from timaeus_rules.atlantis.state import Chore, Phase, State
from timaeus_rules.atlantis.tasks import Task
from timaeus_rules.atlantis.views import challenge_view
from timaeus_rules.game import Window
from timaeus_rules.seats import SeatId, Seats, gms, present, responsible
from timaeus_rules.text import listing

SILENT_YEARS = 2
"""After missing so many years' hand-ins running, a player is not waited for."""


def window(state: State, seats: Seats) -> Window | None:
    year, settings = state.year, state.settings
    if year.phase in (Phase.SETUP, Phase.ENDED):
        return None
    lengths = {
        Phase.VIGNETTE: settings.vignette_length,
        Phase.REFLEXIVE: settings.reflexive_length,
        Phase.ACTIONS: settings.actions_length,
        Phase.TURNING_POINT: settings.turning_point_length,
        Phase.AFTERMATH: settings.aftermath_length,
    }
    hold = hold_on_phase(state, seats)
    absent = tuple(seat for seat in present(seats) if state.players[seat].silent_years >= SILENT_YEARS)
    missing = [seats[seat].away or seat in absent for seat in present(seats) if not seats[seat].gm]
    if year.phase is Phase.AFTERMATH and not settings.auto_close:
        hold = "Only the GM closes a year, with /year advance."
    elif year.phase is Phase.AFTERMATH and 2 * sum(missing) > len(missing):
        hold = "Most of the table is away or silent, so the year waits for the GM, and /year advance."
    return Window(
        key=f"{year.number}:{year.phase}",
        title=f"Year {year.number}, {year.phase.label}",
        length=lengths[year.phase],
        awaited=_awaited(state, seats),
        hold=hold,
        ends_early=year.phase in (Phase.REFLEXIVE, Phase.ACTIONS, Phase.TURNING_POINT),
        last_call=year.phase is Phase.ACTIONS,
        absent=absent,
        holders=responsible(seats, Chore.PHASES if year.phase is Phase.AFTERMATH else Chore.RULINGS),
    )


def _holding(state: State) -> list[Task]:
    """The tasks of this phase that lack a ruling. Those handed in early hold nothing up."""
    if state.year.phase is Phase.VIGNETTE:
        return []
    return [task for task in unruled(state) if not task.action or state.year.phase is not Phase.REFLEXIVE]


def _hold(state: State, seats: Seats, tasks: list[Task], *, victims: bool) -> str | None:
    if numbers := listing(f"#{task.number}" for task in tasks):
        return f"A ruling is missing for {numbers}: see /gm queue, then /gm rule."
    attempts = (task for task in assassinations(state) if not task.unresisted)
    short = [task for task in attempts if any(shortfall(state, seats, each) for each in defences(state, task))]
    if numbers := listing(f"#{task.number}" for task in (*undefended(state), *short) if victims):
        return f"The victim of {numbers} has not resisted. Wait, resist for them with /gm roll, or use /gm decide."
    return None


def hold_on_phase(state: State, seats: Seats) -> str | None:
    year = state.year
    return _hold(state, seats, _holding(state), victims=year.phase is Phase.ACTIONS or year.actions_rolled)


def hold_on_closing(state: State, seats: Seats) -> str | None:
    return _hold(state, seats, unruled(state), victims=True)


def _awaited(state: State, seats: Seats) -> tuple[SeatId, ...]:
    year = state.year
    awaited: set[SeatId | None] = {task.seat for task in state.tasks.values() if not task.has_dice}
    awaited |= {short.seat for task in state.tasks.values() if (short := shortfall(state, seats, task))}
    awaited |= {seat for task in undefended(state) for seat in defenders(state, seats, task)}
    players = [each for each in state.characters.values() if each.seat is not None and not seats[each.seat].gm]
    if year.phase in (Phase.REFLEXIVE, Phase.ACTIONS):
        awaited |= {each.seat for each in players if not state.actions_of(each.id) and not year.has_acted(each.id)}
        awaited |= {each.seat for each in players if state.challenges_for(each.id)}
    if year.phase is Phase.TURNING_POINT:
        awaited |= {each.seat for each in players}
    if year.phase is Phase.VIGNETTE:
        awaited |= {*responsible(seats, Chore.REPORT), year.narrator if year.vignette_by is None else None}
    if year.phase is Phase.AFTERMATH:
        awaited |= set(responsible(seats, Chore.PHASES))
    if _holding(state):
        awaited |= set(responsible(seats, Chore.RULINGS))
    return tuple(seat for seat in present(seats) if seat in awaited)


def defenders(state: State, seats: Seats, assassination: Task) -> tuple[SeatId, ...]:
    """The victim's player, or else the GM."""
    victim = assassination.action and assassination.action.character
    seat = state.characters[victim].seat if victim else None
    return (seat,) if seat is not None and seats[seat].present else gms(seats)


def opening(state: State, seats: Seats) -> PhaseOpened:
    year = state.year
    birthdays = (Birthday(each.name, each.age) for each in state.characters.values())
    return PhaseOpened(
        year=year.number,
        phase=year.phase,
        stake=year.stake if year.phase is Phase.TURNING_POINT else "",
        birthdays=tuple(birthdays) if year.phase is Phase.AFTERMATH else (),
        challenges=tuple(map(challenge_view, year.challenges)) if year.phase is Phase.REFLEXIVE else (),
        calls=_awaited(state, seats),
        needs_answer=year.phase is Phase.TURNING_POINT,
    )
