"""What happens as each of the year's five phases ends."""

from collections.abc import Iterable

from timaeus_rules.atlantis.actions import RESIST_AGE
from timaeus_rules.atlantis.characters import growth, lives
from timaeus_rules.atlantis.characters.abilities import Growth
from timaeus_rules.atlantis.characters.people import CITY
from timaeus_rules.atlantis.dice import blueprints, removals
from timaeus_rules.atlantis.dice.funds import shortfall
from timaeus_rules.atlantis.dice.pyramids import Pool
from timaeus_rules.atlantis.events import Aged, EngineTurned, LevelsNoted, Life, YearClosed
from timaeus_rules.atlantis.lookup import places
from timaeus_rules.atlantis.state import (
    MOST_UNTOLD_STAKES,
    MOST_YEARS_OF_SEALS,
    AtlantisTurn,
    Chore,
    Phase,
    State,
    Year,
    year_pool,
)
from timaeus_rules.atlantis.tasks import rolling
from timaeus_rules.atlantis.tasks.difficulty.rulings import unruled
from timaeus_rules.atlantis.tasks.orders import absent_players, kept_totals
from timaeus_rules.atlantis.tasks.task import CharacterId, Offer, Task
from timaeus_rules.atlantis.world import notices
from timaeus_rules.atlantis.world.arc import Fall
from timaeus_rules.atlantis.year import narration
from timaeus_rules.atlantis.year.holds import hold_on_phase
from timaeus_rules.core.seats import responsible
from timaeus_rules.refusal import Refusal


def advance(turn: AtlantisTurn) -> None:
    """End this phase and enter the next."""
    state, year = turn.state, turn.state.year
    if hold := hold_on_phase(state, turn.seats):
        raise Refusal(hold)
    rolling.keep_dice(turn, filter(state.is_due, state.tasks.values()))
    match year.phase:
        case Phase.VIGNETTE:
            year.phase = Phase.REFLEXIVE
        case Phase.REFLEXIVE:
            _end_free_rolls(turn)
            year.phase = Phase.ACTIONS
            blueprints.follow(state, state.blueprints)
            for character in state.characters.values():
                absent_players.follow_order(turn, character)
        case Phase.ACTIONS:
            _roll_actions(turn)
            if not year.stake:
                _enter_aftermath(turn)
        case Phase.TURNING_POINT:
            _end_free_rolls(turn)
            _enter_aftermath(turn)
        case Phase.AFTERMATH:
            _close_year(turn)


def _end_free_rolls(turn: AtlantisTurn) -> None:
    """Roll or lapse the free rolls. One that still lacks dice lapses at no cost, and its opponent rolls alone."""
    rolling.roll_ready(turn)
    while stuck := [task for task in turn.state.tasks.values() if _is_free_roll(turn.state, task)]:
        _lapse(turn, [task for task in stuck if not task.has_dice or shortfall(turn.state, turn.seats, task)] or stuck)
        rolling.roll_ready(turn)


def _is_free_roll(state: State, task: Task) -> bool:
    return not task.action and task.resists is None and state.is_due(task)


def _actions_and_resistance(state: State) -> list[Task]:
    return [task for task in state.tasks.values() if task.action or task.resists is not None]


def _lapse(turn: AtlantisTurn, tasks: Iterable[Task]) -> None:
    for task in list(tasks):
        if task.is_private and task in unruled(turn.state):
            rolling.lapse(turn, task, "The GM had not ruled on it in time.")
        else:
            rolling.lapse(turn, task)


def _is_by_hand(task: Task) -> bool:
    """Say whether the player asked for a task, and not their standing order or their saved defence."""
    return not task.by_order and not task.is_picked


def _count_silences(turn: AtlantisTurn) -> None:
    """Count one more silent year for each player who has handed nothing in, and start afresh for the others."""
    state = turn.state
    for seat, player in state.players.items():
        own = [each.id for each in state.characters_of(seat)]
        asked = (task for task in state.tasks.values() if task.seat == seat and task.doer in own)
        tried = any(deed.character in own and deed.result.ending.was_tried for deed in state.year.deeds)
        acted = tried or any(map(_is_by_hand, asked))
        excused = turn.seats[seat].gm or turn.seats[seat].away or state.sits_out(seat)
        player.silent_years = 0 if acted else player.silent_years + (not excused)


def _roll_actions(turn: AtlantisTurn) -> None:
    state = turn.state
    _count_silences(turn)
    for task in state.tasks.values():
        if task.action and not task.has_dice:
            task.put_in(Offer(seat=task.seat, dice=(), pools=()))
    kept_totals.serve(turn)
    absent_players.settle_dice(turn)
    state.year.phase = Phase.TURNING_POINT
    for challenge in state.year.challenges:
        challenge.id = challenge.id or turn.context.next_id()
    rolling.keep_dice(turn, _actions_and_resistance(state))
    lives.clear_away(turn)


def _enter_aftermath(turn: AtlantisTurn) -> None:
    turn.state.year.phase = Phase.AFTERMATH
    lives.grow_older(turn)
    removals.remove_handed_in(turn)
    rolling.roll_ready(turn)


def _cities(state: State) -> tuple[tuple[str, int], ...]:
    return tuple((name, state.potency(city)) for name, city in places(state).items())


def turn_engine(turn: AtlantisTurn) -> EngineTurned:
    """Turn the Engine. An action that is still held for want of dice lapses first, as it could no longer count."""
    state = turn.state
    rolling.keep_dice(turn, _actions_and_resistance(state))
    _lapse(turn, (task for task in state.tasks.values() if task.action))
    rolling.lapse_impossible(turn)
    state.year.engine_steps = state.engine.turn(state.year.resisted, turn.context.roller, state.world)
    return EngineTurned(steps=state.year.engine_steps, cities=_cities(state))


def check_for_the_fall(turn: AtlantisTurn, *, at_close: bool = False) -> None:
    if turn.state.stands(CITY) and not turn.state.potency(CITY) and turn.state.year.phase is not Phase.SETUP:
        notices.fall(turn, Fall.CRUMBLED, at_close=at_close)


def _close_year(turn: AtlantisTurn) -> None:
    state, year = turn.state, turn.state.year
    steps = year.engine_steps if year.engine_steps is not None else turn_engine(turn).steps
    _lapse(turn, state.tasks.values())
    # The GM may have set a value since the Engine turned, and the summary gives where each one ends.
    ends = {gauge: state.engine.level(*gauge) for _, gauge, _ in state.engine.gauges(state.world)}
    steps = tuple(
        step.but(after=ends[step.gauge], set_by_gm=step.after != ends[step.gauge])
        for step in steps
        if step.gauge in ends
    )
    aged = {
        each.id: lives.judge_age(turn, each, each.age, year.degeneration[each.id])
        for each in state.characters.values()
        if each.id in year.degeneration
    }
    stories = _lives(state, aged, {each.id: growth.grow(state, each) for each in state.characters.values()})
    absent_players.expire_orders(turn)
    check_for_the_fall(turn, at_close=True)
    lives.close_year(turn)
    levels = state.engine.world_levels | {state.statists[CITY].name: state.potency(CITY)}
    turn.tell(LevelsNoted(year=year.number, levels=levels))
    turn.tell(
        YearClosed(
            year=year.number,
            lives=stories,
            stake=year.stake,
            stake_outcome=year.stake_outcome,
            steps=steps,
            cities=_cities(state),
            news=tuple(year.news),
            carried=_empty_year_pools(state),
        )
    )
    _open_next_year(turn)


def _open_next_year(turn: AtlantisTurn) -> None:
    """Replace the year that has closed, and keep those of its stakes, seals and roused cities that outlast it."""
    state, year = turn.state, turn.state.year
    for player in state.players.values():
        player.dry_years, player.awarded = 0 if player.awarded else player.dry_years + 1, 0
    state.untold_stakes = dict(list(state.stakes_without_outcome.items())[-MOST_UNTOLD_STAKES:])
    state.untold_effects = {when: each for when, each in state.prepared_effects.items() if when in state.untold_stakes}
    if sealed := [deed for deed in year.deeds if deed.sealed and deed.result.ending.was_tried]:
        state.past_seals = dict([*state.past_seals.items(), (year.number, sealed)][-MOST_YEARS_OF_SEALS:])
    state.year = Year(number=year.number + 1, phase=Phase.VIGNETTE)
    narration.open_year(turn, year)
    blueprints.follow(state, state.blueprints)
    state.arc.conditions = [each for each in state.arc.conditions if each.until > year.number]
    for task in year.roused:
        _open_for_the_city(turn, task)


def _open_for_the_city(turn: AtlantisTurn, task: Task) -> None:
    """Open a roused city's task, unless the world has overtaken it. If its player has left, it is the GM's."""
    state = turn.state
    if state.stands(task.statist) and not rolling.obstacle(state, task):
        if not turn.seats[task.seat].present:
            task.seat = next(iter(responsible(turn.seats, Chore.STATISTS)), task.seat)
        rolling.add(turn, task)


def _empty_year_pools(state: State) -> int:
    """Empty the year pools, and return how many dice were carried over, by the house rule or after an undo."""
    carried = 0
    for seat, player in state.players.items():
        kept = min(
            player.early_dice + player.late_dice * state.settings.carry_late_dice, state.pools[year_pool(seat)].size
        )
        state.pools[year_pool(seat)] = Pool(counters=kept)
        player.late_dice = player.early_dice = 0
        carried += kept
    return carried


def _lives(
    state: State, aged: dict[CharacterId, Aged | None], grown: dict[CharacterId, tuple[Growth, ...]]
) -> tuple[Life, ...]:
    # The aftermath's aging roll is told by what it cost.
    known = state.known_by(None).year.deeds
    deeds = [deed for deed in known if deed.is_action or not deed.goal or deed.goal.kind != RESIST_AGE.key]
    stories = [
        Life(
            name=each.name,
            age=each.age,
            deeds=tuple(deed for deed in deeds if deed.character == each.id),
            aged=aged.get(each.id),
            grown=grown[each.id],
        )
        for each in state.characters.values()
    ]
    others = [deed for deed in deeds if deed.character not in state.characters]
    for name in dict.fromkeys(deed.who for deed in others):
        stories.append(Life(name=name, age=None, deeds=tuple(deed for deed in others if deed.who == name)))
    return tuple(stories)
