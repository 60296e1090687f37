"""What each phase waits for: its length, who is awaited, and what holds it open."""

from timaeus_rules.atlantis.events import Birthday, PhaseOpened
from timaeus_rules.atlantis.state import Chore, Phase, State
from timaeus_rules.atlantis.views import challenge_view
from timaeus_rules.atlantis.year.duties import Flee, GiveRuling, StandInToRule, pressing
from timaeus_rules.atlantis.year.holds import hold_on_phase
from timaeus_rules.core.duties import Urgency, awaited
from timaeus_rules.core.game import Window
from timaeus_rules.core.seats import Seats, present, responsible, stand_ins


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
    hold, duties = hold_on_phase(state, seats), list(pressing(state, seats))
    threats = [duty for duty in duties if duty.urgency is Urgency.THREAT]
    threatened = {duty.seat for duty in threats}
    absent = tuple(seat for seat in present(seats) if state.players[seat].has_drifted_off and seat not in threatened)
    missing = [seats[seat].away or seat in absent for seat in present(seats) if not seats[seat].gm]
    if year.phase is Phase.AFTERMATH and not hold and not settings.auto_close:
        hold = "A stand-in for the GM closes the year." if stand_ins(seats) else "Only the GM closes a year."
    elif year.phase is Phase.AFTERMATH and not hold and 2 * sum(missing) > len(missing):
        hold = "Most of the table is away or silent, so the year waits for the GM to close it."
    to_rule = awaited([duty for duty in duties if isinstance(duty, GiveRuling | StandInToRule)], seats)
    return Window(
        key=f"{year.number}:{year.phase}",
        title=f"Year {year.number}, {year.phase.label}",
        length=lengths[year.phase],
        awaited=awaited(duties, seats),
        hold=hold,
        ends_early=year.phase in (Phase.REFLEXIVE, Phase.ACTIONS, Phase.TURNING_POINT),
        last_call=year.phase is Phase.ACTIONS
        or (year.phase is Phase.AFTERMATH and any(isinstance(duty, Flee) for duty in threats)),
        absent=absent,
        scene=f"The turning point of year {year.number}" * (year.phase is Phase.TURNING_POINT),
        holders=to_rule or responsible(seats, Chore.PHASES if year.phase is Phase.AFTERMATH else Chore.RULINGS),
    )


def opening(state: State, seats: Seats) -> PhaseOpened:
    year = state.year
    birthdays = (Birthday(each.name, each.age) for each in state.characters.values())
    offered = [each for each in year.challenges if each.phase is year.phase and not each.room.is_secret]
    return PhaseOpened(
        year=year.number,
        phase=year.phase,
        stake=year.stake if year.phase is Phase.TURNING_POINT else "",
        birthdays=tuple(birthdays) if year.phase is Phase.AFTERMATH else (),
        challenges=tuple(challenge_view(state, each) for each in offered),
        calls=awaited(pressing(state, seats), seats),
        needs_answer=year.phase is Phase.TURNING_POINT or bool(offered),
    )
