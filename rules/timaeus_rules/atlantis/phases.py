"""The year's five phases: what holds each open, and what happens as each ends."""

from collections.abc import Iterable

from timaeus_rules.atlantis import rolling
from timaeus_rules.atlantis.actions import unruled
from timaeus_rules.atlantis.events import Birthday, EngineTurned, Life, PhaseOpened, YearClosed
from timaeus_rules.atlantis.funds import shortfall
from timaeus_rules.atlantis.pyramids import Pool
from timaeus_rules.atlantis.state import AtlantisTurn, Phase, State, Year, year_pool
from timaeus_rules.atlantis.tasks import Ending, Offer, Result, Task
from timaeus_rules.game import Window
from timaeus_rules.refusal import Refusal
from timaeus_rules.seats import SeatId, Seats, gms, present
from timaeus_rules.text import listing


def window(state: State, seats: Seats) -> Window | None:
    year, settings = state.year, state.settings
    if year.phase is Phase.SETUP:
        return None
    lengths = {
        Phase.VIGNETTE: settings.vignette_length,
        Phase.REFLEXIVE: settings.reflexive_length,
        Phase.ACTIONS: settings.actions_length,
        Phase.TURNING_POINT: settings.turning_point_length,
        Phase.AFTERMATH: settings.aftermath_length,
    }
    hold = _rulings_wanted(_holding(state))
    if year.phase is Phase.AFTERMATH and not settings.auto_close:
        hold = "Only the GM closes a year, with /year advance."
    return Window(
        key=f"{year.number}:{year.phase}",
        title=f"Year {year.number}, {year.phase.label}",
        length=lengths[year.phase],
        awaited=_awaited(state, seats),
        hold=hold,
    )


def _holding(state: State) -> list[Task]:
    """The tasks of this phase that lack a ruling. Those handed in early hold nothing up."""
    if state.year.phase is Phase.VIGNETTE:
        return []
    return [task for task in unruled(state) if not task.action or state.year.phase is not Phase.REFLEXIVE]


def _rulings_wanted(tasks: list[Task]) -> str | None:
    numbers = listing(f"#{task.number}" for task in tasks)
    return f"A ruling is missing for {numbers}: see /gm queue, then /gm rule." if tasks else None


def require_rulings(tasks: list[Task]) -> None:
    if wanted := _rulings_wanted(tasks):
        raise Refusal(wanted)


def _awaited(state: State, seats: Seats) -> tuple[SeatId, ...]:
    year = state.year
    awaited = {task.seat for task in state.tasks.values() if not task.has_dice}
    awaited |= {short.seat for task in state.tasks.values() if (short := shortfall(state, seats, task))}
    players = [each for each in state.characters.values() if not seats[each.seat].gm]
    if year.phase in (Phase.REFLEXIVE, Phase.ACTIONS):
        awaited |= {each.seat for each in players if not state.action_of(each.id) and not year.has_acted(each.id)}
    if year.phase is Phase.TURNING_POINT:
        awaited |= {each.seat for each in players}
    if year.phase is Phase.VIGNETTE and year.narrator is not None and year.vignette_by is None:
        awaited.add(year.narrator)
    if year.phase in (Phase.VIGNETTE, Phase.AFTERMATH) or _holding(state):
        awaited |= set(gms(seats))
    return tuple(seat for seat in present(seats) if seat in awaited)


def opening(state: State, seats: Seats) -> PhaseOpened:
    year = state.year
    birthdays = (Birthday(each.name, each.age) for each in state.characters.values())
    return PhaseOpened(
        year=year.number,
        phase=year.phase,
        stake=year.stake if year.phase is Phase.TURNING_POINT else "",
        birthdays=tuple(birthdays) if year.phase is Phase.AFTERMATH else (),
        calls=_awaited(state, seats),
    )


def advance(turn: AtlantisTurn) -> None:
    """End this phase and enter the next."""
    state, year = turn.state, turn.state.year
    require_rulings(_holding(state))
    match year.phase:
        case Phase.VIGNETTE:
            year.phase = Phase.REFLEXIVE
        case Phase.REFLEXIVE:
            _end_free_rolls(turn)
            year.phase = Phase.ACTIONS
        case Phase.ACTIONS:
            _roll_actions(turn)
            if not year.stake:
                _enter_aftermath(state)
        case Phase.TURNING_POINT:
            _end_free_rolls(turn)
            _enter_aftermath(state)
        case Phase.AFTERMATH:
            _close_year(turn)


def _end_free_rolls(turn: AtlantisTurn) -> None:
    """Silence spends nothing: a task that still lacks dice lapses, and whatever opposed it rolls alone."""
    rolling.roll_ready(turn)
    while stuck := [task for task in turn.state.tasks.values() if not task.action]:
        _lapse(turn, [task for task in stuck if not task.has_dice or shortfall(turn.state, turn.seats, task)] or stuck)
        rolling.roll_ready(turn)


def _lapse(turn: AtlantisTurn, tasks: Iterable[Task]) -> None:
    for task in list(tasks):
        rolling.end(turn, task, Result(ending=Ending.LAPSED))


def _roll_actions(turn: AtlantisTurn) -> None:
    for task in turn.state.tasks.values():
        if not task.has_dice:
            task.put_in(Offer(seat=task.seat, dice=(), pools=()))
    turn.state.year.phase = Phase.TURNING_POINT
    rolling.roll_ready(turn)


def _enter_aftermath(state: State) -> None:
    state.year.phase = Phase.AFTERMATH
    for character in state.characters.values():
        character.age += 1


def turn_engine(turn: AtlantisTurn) -> EngineTurned:
    """An action that is still held for want of dice lapses first, as it could no longer count."""
    state = turn.state
    _lapse(turn, state.tasks.values())
    steps = state.engine.turn(state.year.resisted, turn.context.roller, state.settings.ladder)
    state.year.engine_steps = steps
    return EngineTurned(steps=steps, atlantis=state.engine.atlantis)


def _close_year(turn: AtlantisTurn) -> None:
    state, year = turn.state, turn.state.year
    steps = year.engine_steps if year.engine_steps is not None else turn_engine(turn).steps
    # The GM may have set a value since the Engine turned, and the summary gives where each one ends.
    ends = {value.name: value.level for value in state.engine.values}
    steps = tuple(step.but(after=ends[step.name], set_by_gm=step.after != ends[step.name]) for step in steps)
    turn.tell(
        YearClosed(
            year=year.number,
            lives=_lives(state),
            stake=year.stake,
            stake_outcome=year.stake_outcome,
            steps=steps,
            atlantis=state.engine.atlantis,
            carried=_empty_year_pools(state),
        )
    )
    next_narrator = year.narrator if year.vignette_by is not None else None
    state.year = Year(number=year.number + 1, phase=Phase.VIGNETTE, narrator=next_narrator)


def _empty_year_pools(state: State) -> int:
    """Gives the number of dice carried over by the house rule."""
    carried = 0
    for seat, player in state.players.items():
        kept = min(player.late_dice, state.pools[year_pool(seat)].size) if state.settings.carry_late_dice else 0
        state.pools[year_pool(seat)] = Pool(counters=kept)
        player.late_dice = 0
        carried += kept
    return carried


def _lives(state: State) -> tuple[Life, ...]:
    deeds = state.year.deeds
    lives = [
        Life(name=each.name, age=each.age, deeds=tuple(deed for deed in deeds if deed.character == each.id))
        for each in state.characters.values()
    ]
    others = [deed for deed in deeds if deed.character is None]
    for name in dict.fromkeys(deed.who for deed in others):
        lives.append(Life(name=name, age=None, deeds=tuple(deed for deed in others if deed.who == name)))
    return tuple(lives)
