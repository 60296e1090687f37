"""What people may see of a campaign. A view holds only what is named here."""

from dataclasses import dataclass
from enum import StrEnum

from timaeus_rules.atlantis import abilities
from timaeus_rules.atlantis.abilities import Ability
from timaeus_rules.atlantis.actions import KINDS, ruling_on
from timaeus_rules.atlantis.claims import reckoning
from timaeus_rules.atlantis.engine import EngineValue, Forecast
from timaeus_rules.atlantis.funds import shortfall
from timaeus_rules.atlantis.lookup import YEAR, own_pools, shared_pools
from timaeus_rules.atlantis.modifiers import Reckoning
from timaeus_rules.atlantis.pyramids import Pool
from timaeus_rules.atlantis.settings import AtlantisSettings
from timaeus_rules.atlantis.state import Character, Phase, State, year_pool
from timaeus_rules.atlantis.tasks import Offer, PoolId, Task
from timaeus_rules.dice import Die
from timaeus_rules.models import Value
from timaeus_rules.seats import GM, Seat, SeatId, Seats, audiences, present


class PoolView(Value):
    name: str
    emoji: str
    pool: Pool


class Sheet(Value):
    name: str
    seat: SeatId
    age: int
    affinities: tuple[Ability, ...]
    skills: tuple[Ability, ...]
    affinity_points: int
    skill_points: int
    starting_dice: int
    physical_decline: int
    mental_decline: int
    notes: str
    motivations: tuple[PoolView, ...]


class PlayerView(Value):
    year: PoolView
    motivations: tuple[PoolView, ...]
    retired: tuple[PoolView, ...]
    chips: int | None
    shares_with: tuple[SeatId, ...]


class OfferView(Value):
    seat: SeatId
    dice: tuple[Die, ...]
    pools: tuple[str, ...]


class Wait(StrEnum):
    """What stands between a task and its roll."""

    RULING = "ruling"
    DICE = "dice"
    OPPONENT = "opponent"
    PHASE = "phase"


class TaskCard(Value):
    """A task as the whole table may see it."""

    number: int
    revision: int
    year: int
    seat: SeatId
    who: str
    what: str
    scene: str
    is_action: bool
    aim: str
    skill: str
    reckoning: Reckoning
    offers: tuple[OfferView, ...]
    difficulty: int | None
    """None while it is secret or not yet set."""
    against: int | None
    waits: tuple[Wait, ...]
    shortfall: str | None


@dataclass(frozen=True)
class View:
    year: int
    phase: Phase
    vignette: str
    stake: str
    stake_outcome: str
    narrator: SeatId | None
    settings: AtlantisSettings
    engine: tuple[EngineValue, ...]
    atlantis: int
    forecast: tuple[Forecast, ...]
    """Empty once the Engine has turned this year."""
    players: dict[SeatId, PlayerView]
    sheets: tuple[Sheet, ...]
    tasks: tuple[TaskCard, ...]
    targets: dict[str, list[str]]
    """What each kind of action can be aimed at."""
    usable_pools: tuple[str, ...]
    """The names of the pools from which the viewer may roll."""
    difficulties: dict[int, int]
    """By task number. Empty for anyone but a GM."""

    def sheet_of(self, seat: SeatId) -> Sheet | None:
        return next((sheet for sheet in self.sheets if sheet.seat == seat), None)


def view(state: State, viewer: Seat | None, seats: Seats) -> View:
    contested = [task.action.rise for task in state.tasks.values() if task.action and task.action.rise]
    turned = state.year.engine_steps is not None
    rulings = {number: task.ruling for number, task in state.tasks.items() if GM in audiences(viewer)}
    return View(
        year=state.year.number,
        phase=state.year.phase,
        vignette=state.year.vignette,
        stake=state.year.stake,
        stake_outcome=state.year.stake_outcome,
        narrator=state.year.narrator,
        settings=state.settings,
        engine=tuple(state.engine.values),
        atlantis=state.engine.atlantis,
        forecast=() if turned else state.engine.forecast(state.year.resisted, contested, state.settings.ladder),
        players={seat: _player(state, seat) for seat in present(seats)},
        sheets=tuple(sheet(state, character) for character in state.characters.values()),
        tasks=tuple(card(state, task, seats) for task in state.tasks.values()),
        targets={key: kind.targets(state) for key, kind in KINDS.items()},
        usable_pools=(*own_pools(state, viewer.id), *shared_pools(state, viewer.id, seats)) if viewer else (),
        difficulties={number: ruling.difficulty for number, ruling in rulings.items() if ruling},
    )


def pool_view(state: State, pool: PoolId) -> PoolView:
    motivation = state.motivations.get(pool)
    name, emoji = (motivation.name, motivation.emoji) if motivation else (YEAR, state.settings.year_emoji)
    return PoolView(name=name, emoji=emoji, pool=state.pools[pool])


def _player(state: State, seat: SeatId) -> PlayerView:
    return PlayerView(
        year=pool_view(state, year_pool(seat)),
        motivations=tuple(pool_view(state, each.pool) for each in state.motivations_of(seat)),
        retired=tuple(
            pool_view(state, each.pool) for each in state.motivations.values() if each.seat == seat and each.retired
        ),
        chips=state.players[seat].chips if state.settings.chips else None,
        shares_with=tuple(state.players[seat].shares_with),
    )


def sheet(state: State, character: Character) -> Sheet:
    motivations = (each for each in state.motivations_of(character.seat) if each.character == character.id)
    return Sheet(
        name=character.name,
        seat=character.seat,
        age=character.age,
        affinities=character.affinities,
        skills=character.skills,
        affinity_points=character.age * abilities.AFFINITY_POINTS_A_YEAR - abilities.spent(character.affinities),
        skill_points=character.age * abilities.SKILL_POINTS_A_YEAR - abilities.spent(character.skills),
        starting_dice=character.starting_dice,
        physical_decline=character.physical_decline,
        mental_decline=character.mental_decline,
        notes=character.notes,
        motivations=tuple(pool_view(state, each.pool) for each in motivations),
    )


def waits(state: State, task: Task, seats: Seats) -> tuple[Wait, ...]:
    others = state.sides(task)[1:]
    reasons = {
        Wait.RULING: ruling_on(state, task) is None,
        Wait.DICE: not task.has_dice,
        Wait.OPPONENT: any(not other.has_dice or shortfall(state, seats, other) for other in others),
        Wait.PHASE: not state.is_due(task),
    }
    return tuple(wait for wait, applies in reasons.items() if applies)


def card(state: State, task: Task, seats: Seats) -> TaskCard:
    ruling = ruling_on(state, task)
    return TaskCard(
        number=task.number,
        revision=task.revision,
        year=state.year.number,
        seat=task.seat,
        who=state.doer(task).name,
        what=task.what,
        scene=task.scene,
        is_action=task.action is not None,
        aim=KINDS[task.action.kind].aim(state, task.action) if task.action else "",
        skill=task.skill,
        reckoning=reckoning(state, task),
        offers=tuple(_offer(state, offer, seats) for offer in task.offers),
        difficulty=ruling.difficulty if ruling and not ruling.secret else None,
        against=task.against,
        waits=waits(state, task, seats),
        shortfall=short.reason if (short := shortfall(state, seats, task)) else None,
    )


def _offer(state: State, offer: Offer, seats: Seats) -> OfferView:
    lent = {year_pool(seat.id): f"{seat.name}'s {YEAR}" for seat in seats.values() if seat.id != offer.seat}
    names = (lent.get(pool) or pool_view(state, pool).name for pool in offer.pools)
    return OfferView(seat=offer.seat, dice=offer.dice, pools=tuple(names))
