"""What people may see of a campaign. A view holds only what is named here."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from timaeus_rules.atlantis.actions import KINDS, open_to
from timaeus_rules.atlantis.actions.lives import aging_ahead
from timaeus_rules.atlantis.actions.world import rise_difficulties
from timaeus_rules.atlantis.characters import abilities, aging, growth
from timaeus_rules.atlantis.characters.abilities import Ability, Growth
from timaeus_rules.atlantis.characters.people import (
    CITY_NAME,
    Character,
    Nature,
    Newcomer,
    Plan,
    Project,
    Schooling,
    Statist,
)
from timaeus_rules.atlantis.dice.funds import spare
from timaeus_rules.atlantis.dice.pyramids import Pool
from timaeus_rules.atlantis.lookup import named_character, own_pools, place_name, places, pool_label, shared_pools
from timaeus_rules.atlantis.settings import AtlantisSettings
from timaeus_rules.atlantis.state import Challenge, Omen, Phase, State, year_pool
from timaeus_rules.atlantis.tasks.aging_roll import Remedy, remedy
from timaeus_rules.atlantis.tasks.cards import TaskCard, card
from timaeus_rules.atlantis.tasks.difficulty.odds import Ladder, ladder
from timaeus_rules.atlantis.tasks.effective_skill import aging_score
from timaeus_rules.atlantis.tasks.orders.allowances import hindrance
from timaeus_rules.atlantis.tasks.orders.instructions import Allowance, Order
from timaeus_rules.atlantis.tasks.task import Deed, PoolId
from timaeus_rules.atlantis.world.arc import Arc
from timaeus_rules.atlantis.world.engine import DISINTEGRATION, EngineValue, Forecast, Gauge
from timaeus_rules.atlantis.world.facts import subjects
from timaeus_rules.atlantis.world.news import OrderStopped
from timaeus_rules.core.models import Value
from timaeus_rules.core.seats import GM, Seat, SeatId, Seats, audiences, present
from timaeus_rules.writing.prose import Prose


class PoolView(Value):
    name: str
    emoji: str
    pool: Pool
    blueprint: str = ""


class ChallengeView(Value):
    id: int
    what: Prose
    skills: tuple[str, ...]
    supported: bool = True
    characters: tuple[str, ...] = ()
    """Who is called on to roll, unless everyone is."""


class AllowanceView(Value):
    cap: int
    pools: tuple[str, ...]
    guess: int


class OrderView(Value):
    what: str
    skill: str
    allowance: AllowanceView
    until: int
    hindrance: OrderStopped | None
    """Why the order would not run as things stand, or None if it would."""


class Instructions(Value):
    """What a character does if their player is silent. The order is public, and the rest is for that player alone."""

    name: str
    order: OrderView | None
    defence: tuple[str, AllowanceView] | None
    growth: tuple[Ability, ...]


class Sheet(Value):
    name: str
    seat: SeatId | None
    age: int
    heritage: int
    parents: tuple[str, ...]
    king: bool
    place: str
    schooling: Schooling
    school_years: int
    affinities: tuple[Ability, ...]
    skills: tuple[Ability, ...]
    affinity_points: int
    skill_points: int
    starting_dice: int
    physical_decline: int
    mental_decline: int
    physical: tuple[str, ...] = ()
    """The skills and affinities that are physical. The others are mental."""
    unsorted: tuple[str, ...] = ()
    """The skills and affinities that count as mental only until their player says which they are."""
    keeper: SeatId | None = None
    degeneration: int
    forfeit: bool
    aging_total: int | None
    aging_skill: int
    threats: tuple[tuple[aging.Cost, int], ...]
    """This year's aging difficulties."""
    aging_costs: tuple[aging.Cost, ...] = ()
    """What this year's close will cost, by the kept total or else the local medicine."""
    plans: tuple[Plan, ...]
    routines: tuple[tuple[Prose, int], ...]
    notes: Prose
    motivations: tuple[PoolView, ...]


class StatistView(Value):
    name: str
    nature: Nature
    potency: int
    descriptors: tuple[str, ...]
    gaps: int
    supports: bool
    age: int | None


class ProjectView(Value):
    name: Prose
    holder: str
    """The name of the character who holds the project, or nothing."""
    begun: int
    years: int
    hands: tuple[str, ...]


class Reading(Value):
    """One level of an Engine value."""

    gauge: Gauge
    name: str
    level: int


class PlayerView(Value):
    year: PoolView
    motivations: tuple[PoolView, ...]
    active: str | None
    retired: tuple[PoolView, ...]
    chips: int | None
    shares_with: tuple[SeatId, ...]


@dataclass(frozen=True)
class View:
    year: int
    phase: Phase
    vignette: str
    """The viewer's own vignette, which another from them would replace."""
    vignette_by: SeatId | None
    next_vignette_by: SeatId | None
    reported: bool
    stake: str
    stake_outcome: str
    narrator: SeatId | None
    settings: AtlantisSettings
    arc: Arc
    engine: tuple[EngineValue, ...]
    readings: tuple[Reading, ...]
    turned: bool
    find_forecast: Callable[[], tuple[Forecast, ...]]
    unstopped: tuple[tuple[str, str], ...]
    """The rises that nobody has resisted or is trying to, each as the names of its inducer and of what it raises."""
    players: dict[SeatId, PlayerView]
    sheets: tuple[Sheet, ...]
    newcomers: tuple[Newcomer, ...]
    forebears: tuple[str, ...]
    statists: tuple[StatistView, ...]
    projects: tuple[ProjectView, ...]
    places: tuple[str, ...]
    tasks: tuple[TaskCard, ...]
    ladder: Callable[[int], Ladder]
    """Returns the odds of one of `tasks` by its number, or refuses a viewer who has a stake in it."""
    sealed_deeds: tuple[Deed, ...]
    """This year's sealed tasks that are over, of those that the viewer may know of."""
    past_seals: Mapping[int, Sequence[Deed]]
    """The same for the latest years before it."""
    find_targets: Callable[[], dict[str, list[str]]]
    open_actions: Callable[[str], dict[str, list[str]]]
    """Returns the kinds of action that a character could declare now, each with the listed targets that it accepts."""
    rise_difficulties: Callable[[], dict[str, int]]
    """Returns by name the difficulty of resisting each of the Engine's rises, with the easiest first."""
    find_facts: Callable[[], Mapping[str, Callable[[], Collection[str]]]]
    usable_pools: dict[str, Pool]
    """The pools from which the viewer may roll, by name."""
    spare_pools: Callable[[int], dict[str, Pool]]
    """Returns `usable_pools` without the dice that the viewer has put in tasks other than the one with this number."""
    guesses: dict[int, int]
    """The viewer's own guesses at the difficulties of their tasks."""
    challenges: tuple[ChallengeView, ...]
    """The rolls on offer that the viewer's active character can still meet."""
    instructions: tuple[Instructions, ...]
    """The instructions for each character whom the viewer plays or looks after."""
    orders: dict[str, OrderView]
    """Everyone's standing orders, by the character's name."""
    acted: frozenset[str]
    """The characters who have had this year's action."""
    moved: frozenset[str]
    """The characters who have made this year's move."""
    rolled_against_age: frozenset[str]
    """The viewer's characters who have had this year's roll against age."""
    may_create: bool
    """Whether the viewer has room for another character."""
    has_outcome_to_tell: bool
    growth_ahead: Callable[[], tuple[Growth, ...]]
    """Returns what would rise if the viewer's active character grew as before."""
    find_remedy: Callable[[], Remedy | None]
    may_remove: bool
    """Whether the viewer has yet to name one of the GM's dice."""
    in_store: dict[int, Omen]
    effects: Mapping[int, tuple[str, str]]
    """What the GM has prepared for each year's stake: its effects if it is won, and if it is lost."""
    difficulties: dict[int, int]
    secret_plans: tuple[tuple[str, Plan], ...]
    """`in_store`, `effects`, `difficulties` and `secret_plans` are empty for anyone but a GM."""

    # These are slow to work out, and few answers show them.
    @cached_property
    def forecast(self) -> tuple[Forecast, ...]:
        return self.find_forecast()

    @cached_property
    def targets(self) -> dict[str, list[str]]:
        """What each kind of action can be aimed at."""
        return self.find_targets()

    @cached_property
    def facts(self) -> Mapping[str, Callable[[], Collection[str]]]:
        """The names of the facts that can be corrected, by subject."""
        return self.find_facts()

    @cached_property
    def remedy(self) -> Remedy | None:
        """A roll against age that the viewer's active character would do well to make, if there is one."""
        return self.find_remedy()

    @cached_property
    def may_fall(self) -> bool:
        """Whether this year's turn of the Engine could take the last of the city's potency."""
        left = next((each.potency for each in self.statists if each.name == CITY_NAME), None)
        if left is None or left > len(self.engine):  # No value has more inducers than that, and a forecast is slow.
            return False
        name = next((each.name for each in self.readings if each.gauge.value == DISINTEGRATION), None)
        return any(each.name == name and each.high - each.level >= left for each in self.forecast)

    def sheet_of(self, seat: SeatId) -> Sheet | None:
        """Return the sheet of the player's active character, if they have one."""
        active = self.players[seat].active if seat in self.players else None
        return next((sheet for sheet in self.sheets if sheet.name == active), None)


def view(state: State, viewer: Seat | None, seats: Seats) -> View:
    year, world, is_gm = state.year, state.world, GM in audiences(viewer)
    known = state.known_by(viewer)
    contested = [task.action.rise for task in known.tasks.values() if task.action and task.action.rise]
    turned = year.engine_steps is not None
    rises = {} if turned else state.engine.rises(world)
    usable = own_pools(state, viewer.id) | shared_pools(state, viewer.id, seats) if viewer else {}
    hidden = ((each.name, plan) for each in state.characters.values() for plan in each.plans if plan.secret)
    active = state.character_of(viewer.id) if viewer else None
    own = [each for each in state.characters.values() if viewer and each.keeper == viewer.id]
    this_year = {year.number: Omen(by=viewer.id, challenges=year.challenges)} if viewer else {}

    def spare_pools(number: int) -> dict[str, Pool]:
        left = spare(state, seats, viewer.id, number) if viewer else {}
        return {name: left[pool] for name, pool in usable.items()}

    return View(
        year=year.number,
        phase=year.phase,
        vignette=year.vignette_to_rewrite(viewer.id) if viewer else "",
        vignette_by=year.vignette_by,
        next_vignette_by=year.next_vignette_by,
        reported=year.reported,
        stake=year.stake,
        stake_outcome=year.stake_outcome,
        narrator=year.narrator,
        settings=state.settings,
        arc=state.arc,
        engine=tuple(state.engine.values),
        readings=tuple(
            Reading(gauge=gauge, name=name, level=state.engine.level(*gauge))
            for _, gauge, name in state.engine.gauges(world)
        ),
        turned=turned,
        find_forecast=lambda: () if turned else state.engine.forecast(year.resisted, contested, world),
        unstopped=tuple(
            (state.engine.name_of(rise.inducer), raised)
            for rise, raised in rises.items()
            if rise not in (*year.resisted, *contested)
        ),
        players={seat: _player(state, seat) for seat in present(seats)},
        sheets=tuple(sheet(state, character, viewer) for character in state.characters.values()),
        newcomers=tuple(state.newcomers),
        forebears=tuple(each.name for each in state.forebears),
        statists=tuple(_statist(state, each) for each in state.statists.values() if state.stands(each.id)),
        projects=tuple(_project(state, each) for each in state.projects),
        places=tuple(places(state)),
        tasks=tuple(card(state, task, seats) for task in known.tasks.values()),
        ladder=partial(ladder, known, viewer, seats),
        sealed_deeds=tuple(deed for deed in known.year.deeds if deed.sealed),
        past_seals=known.past_seals,
        find_targets=lambda: {key: kind.targets(known) for key, kind in KINDS.items()},
        open_actions=lambda name: open_to(known, named_character(state, name)),
        rise_difficulties=partial(rise_difficulties, known),
        find_facts=lambda: {name: partial(_names, facts) for name, facts in subjects(state, seats).items()},
        usable_pools={name: state.pools[pool] for name, pool in usable.items()},
        spare_pools=spare_pools,
        guesses={
            number: task.guess
            for number, task in state.tasks.items()
            if viewer and task.seat == viewer.id and task.guess is not None
        },
        challenges=tuple(challenge_view(state, each) for each in state.challenges_for(active.id)) if active else (),
        instructions=tuple(_instructions(state, seats, each) for each in own),
        orders={
            each.name: order_view(state, seats, each, each.order) for each in state.characters.values() if each.order
        },
        acted=frozenset(each.name for each in state.characters.values() if known.year.has_acted(each.id)),
        moved=frozenset(each.name for each in state.characters.values() if each.id in year.moved),
        rolled_against_age=frozenset(each.name for each in own if each.aging and each.aging.year == year.number),
        may_create=bool(viewer and viewer.id in state.players and state.has_room(viewer)),
        has_outcome_to_tell=bool(state.untold_stakes or (year.stake and year.actions_rolled)),
        growth_ahead=lambda: growth.grow_as_before(state, active.model_copy()) if active else (),
        find_remedy=lambda: remedy(state, seats, active) if active else None,
        may_remove=bool(viewer and not viewer.gm and viewer.id not in (*year.gm_dice_removed_by, *year.removals)),
        in_store=this_year | state.omens if is_gm else {},
        effects=state.prepared_effects if is_gm else {},
        difficulties={number: task.ruling.difficulty for number, task in state.tasks.items() if is_gm and task.ruling},
        secret_plans=tuple(hidden) if is_gm else (),
    )


def _names(facts: Callable[[], Collection[str]]) -> list[str]:
    return list(facts())


def challenge_view(state: State, challenge: Challenge) -> ChallengeView:
    called = tuple(each.name for each in state.characters.values() if each.id in challenge.characters)
    return ChallengeView(
        id=challenge.id, what=challenge.what, skills=challenge.skills, supported=challenge.supported, characters=called
    )


def _allowance(state: State, allowance: Allowance) -> AllowanceView:
    names = (pool_view(state, pool).name for pool in allowance.pools if pool in state.pools)
    return AllowanceView(cap=allowance.cap, pools=tuple(dict.fromkeys(names)), guess=allowance.guess)


def order_view(state: State, seats: Seats, character: Character, order: Order) -> OrderView:
    return OrderView(
        what=order.what,
        skill=order.skill,
        allowance=_allowance(state, order.allowance),
        until=order.until,
        hindrance=hindrance(state, seats, character, order),
    )


def _instructions(state: State, seats: Seats, character: Character) -> Instructions:
    order, defence = character.order, character.defence
    return Instructions(
        name=character.name,
        order=order and order_view(state, seats, character, order),
        defence=defence and (defence.skill, _allowance(state, defence.allowance)),
        growth=character.growth,
    )


def _statist(state: State, statist: Statist) -> StatistView:
    return StatistView(
        name=statist.name,
        nature=statist.nature,
        potency=state.potency(statist.id),
        descriptors=tuple(statist.descriptors),
        gaps=max(statist.descriptors_allowed - len(statist.descriptors), 0),
        supports=statist.supports,
        age=statist.age,
    )


def _project(state: State, project: Project) -> ProjectView:
    holder = "" if project.holder is None else state.characters[project.holder].name
    hands = tuple(project.hands)
    return ProjectView(name=project.name, holder=holder, begun=project.begun, years=project.years, hands=hands)


def pool_view(state: State, pool: PoolId) -> PoolView:
    if pool not in state.pools:
        return PoolView(name="a motivation now gone", emoji="🕯️", pool=Pool())
    emoji, name = pool_label(state, pool)
    return PoolView(name=name, emoji=emoji, pool=state.pools[pool], blueprint=str(state.blueprints.get(pool, "")))


def _player(state: State, seat: SeatId) -> PlayerView:
    return PlayerView(
        year=pool_view(state, year_pool(seat)),
        motivations=tuple(pool_view(state, each.pool) for each in state.motivations_of(seat)),
        retired=tuple(
            pool_view(state, each.pool) for each in state.motivations.values() if each.seat == seat and each.retired
        ),
        active=active.name if (active := state.character_of(seat)) else None,
        chips=state.players[seat].chips if state.settings.chips else None,
        shares_with=tuple(state.players[seat].shares_with),
    )


def sheet(state: State, character: Character, viewer: Seat | None = None) -> Sheet:
    """Return a sheet as the viewer may see it, or by default as everyone may."""
    is_own = viewer is not None and viewer.id == character.keeper
    motivations = (each for each in state.motivations.values() if each.character == character.id and not each.retired)
    score, ahead = aging_score(state, character), aging_ahead(state, character)
    return Sheet(
        name=character.name,
        seat=character.seat,
        age=character.age,
        heritage=character.heritage,
        parents=character.parents,
        king=character.king,
        place=place_name(state, character.place),
        schooling=character.schooling,
        school_years=character.school_years,
        affinities=character.affinities,
        skills=character.skills,
        affinity_points=character.affinity_points - abilities.spent(character.affinities),
        skill_points=character.skill_points - abilities.spent(character.skills),
        starting_dice=character.starting_dice,
        physical_decline=character.physical_decline,
        mental_decline=character.mental_decline,
        physical=tuple(filter(character.is_physical, character.abilities)),
        unsorted=tuple(character.unsorted),
        keeper=character.keeper,
        degeneration=state.degeneration(character),
        forfeit=character.forfeit,
        aging_total=character.aging.total if character.aging else None,
        aging_skill=score.skill,
        threats=tuple(aging.threats(*ahead).items()),
        aging_costs=aging.costs(score, *ahead),
        plans=tuple(plan for plan in character.plans if not plan.secret and (is_own or plan.room.admits(viewer))),
        routines=tuple((each.what, each.total) for each in character.routines),
        notes=character.notes,
        motivations=tuple(pool_view(state, each.pool) for each in motivations),
    )
