"""Checking that an imported state or event is one that play could have led to, and can go on from."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from timaeus_rules.atlantis import events
from timaeus_rules.atlantis.actions import KINDS, LOCAL_SHIFT, PREPARE, RESIST_AGE, kind_of
from timaeus_rules.atlantis.actions.lives import Introduce
from timaeus_rules.atlantis.actions.world import (
    ExpandColony,
    FoundColony,
    InfluenceCity,
    ModifyConditions,
    Raise,
    ResistEngine,
)
from timaeus_rules.atlantis.characters.people import CITY, Character, Nature
from timaeus_rules.atlantis.commands.characters.motivations import is_reserved
from timaeus_rules.atlantis.commands.tasks.rulings import Nod, Rule, WaiveResistance
from timaeus_rules.atlantis.commands.year.phases import CloseYear, Start
from timaeus_rules.atlantis.dice.pyramids import D10, MOST_IN_POOL, Pool, Pyramid
from timaeus_rules.atlantis.state import AtlantisCommand, Phase, State, year_pool
from timaeus_rules.atlantis.tasks.cards import TaskCard
from timaeus_rules.atlantis.tasks.difficulty.rulings import assassinations, follows, unruled
from timaeus_rules.atlantis.tasks.task import Action, Agent, CharacterId, Deed, Ending, Result, StatistId, Task
from timaeus_rules.atlantis.validation import limits
from timaeus_rules.atlantis.views import PoolView
from timaeus_rules.atlantis.world.arc import Law
from timaeus_rules.atlantis.world.engine import DEGENERATION, Scope
from timaeus_rules.core.events import Event
from timaeus_rules.core.seats import TABLE, Seats, seats_in, with_gm
from timaeus_rules.core.validation import Counts, Part, Path, parts, require
from timaeus_rules.parsing.dice import MOST_DICE, Die, Face
from timaeus_rules.parsing.emojis import identity
from timaeus_rules.parsing.text import fold
from timaeus_rules.refusal import Refusal

_NEEDS = {
    ResistEngine.key: ("rise",),
    Raise.key: ("gauge",),
    ExpandColony.key: ("statist",),
    InfluenceCity.key: ("statist", "inner"),
    RESIST_AGE.key: ("character",),
}
_KNOWN_KINDS = {*KINDS, LOCAL_SHIFT.key}
_COUNTED = re.compile(r"(?:motivation:|statist:|value-)([1-9]\d{0,8})")
_SHAPE = re.compile(r"(?:\d{1,4}d\d{1,2} ?)*")
_GONE = "refers to something that is not in the campaign"


def check_state(state: State, seats: Seats, counts: Counts, at: Path) -> None:
    for part in parts(state, at):
        _check_bounds(part)
        check_part(part, counts)
    _check_ids(state, seats, counts, at)
    _check_pools(state, seats, at)
    _check_engine(state, (*at, "engine"))
    _check_world(state, at)
    for character in state.characters.values():
        _check_character(state, character, (*at, "characters", str(character.id)))
    for number, task in state.tasks.items():
        here = (*at, "tasks", str(number))
        require(0 < number == task.number <= counts.number, here, "has a number that is wrong, or above last_number")
        _check_task(state, task, here)
    for index, task in enumerate(state.year.roused):
        alone = task.against is None and task.resists is None and not task.offers and task.purpose is None
        sound = isinstance(task.doer, Agent) and alone and task.action and kind_of(task.action).delegable
        require(sound, (*at, "year", "roused", index), "is not a city's task")


def _check_bounds(part: Part) -> None:
    field, value = (part.owner, part.field), part.value
    if isinstance(value, str):
        if field in limits.NAMES:
            part.is_name()
        part.at_most(limits.NAMES.get(field) or limits.LENGTHS.get(field, len(value)))
    elif isinstance(value, int) and field in limits.RANGES:
        part.within(*limits.RANGES[field])
    elif type(value) in (tuple, list, dict):
        part.at_most(limits.SIZES.get(field, limits.MOST_ITEMS))


def check_part(part: Part, counts: Counts) -> None:
    """Check a value by the rules that hold wherever it is found, in the state or in an event."""
    match value := part.value:
        case int() if CharacterId in part.types or StatistId in part.types:
            part.require(0 <= value <= counts.id, "is an id above last_id")
        case Event():
            _check_event(value, counts, part)
        case Die() | Face():
            part.require(0 < getattr(value, "face", 1) <= value.sides, "is no possible die")
        case Pyramid():
            rows = all(0 < row.width <= MOST_IN_POOL and 0 < row.sides <= D10 for row in value.rows)
            part.require(rows and 0 < len(value) <= MOST_IN_POOL, "is no possible pyramid")
        case Pool():
            # A pyramid is checked after its pool, and `len` fails on one of a huge or negative size.
            dice = value.counters + sum(row.width for pyramid in value.pyramids for row in pyramid.rows)
            part.require(dice <= MOST_IN_POOL, f"can hold at most {MOST_IN_POOL:,} dice")
        case PoolView():
            part.require(_SHAPE.fullmatch(value.blueprint), "has a blueprint that is no pyramid")
        case Action():
            _check_action(value, part)
        case Result():
            part.require(value.ending is not Ending.ROLLED or value.verdict, "is a roll with no verdict")
        case TaskCard() | Deed():
            part.require(0 < value.number <= counts.number, "has a number above last_number")
            part.require(getattr(value, "kind", "") in ("", *_KNOWN_KINDS), "is of no known kind of action")


def _check_event(event: Event, counts: Counts, part: Part) -> None:
    match event:
        case events.Narrated():
            part.require(event.author is not None, "has no author")
        case events.PhaseOpened():
            part.require(event.phase not in (Phase.SETUP, Phase.ENDED), "opens a phase that has no opening")
        case events.QuietYearsPassed():
            part.require(event.years, "has no years")
        case events.Unsealed():
            part.require(event.versions, "reveals nothing")
        case events.ResultsIn():
            part.require(event.deeds, "has no results")
        case events.LevelsNoted():
            part.require(event.levels and min(event.levels.values()) >= 0, "has no levels, or one below 0")
            part.require(0 < event.year <= limits.LAST_YEAR, "is of no possible year")
        case events.ProposalShown():
            part.require(0 < event.id <= counts.id, "has an id above last_id")
        case events.DifficultySet():
            part.require(0 < event.number <= counts.number, "has a number above last_number")


def _check_action(action: Action, part: Part) -> None:
    part.require(action.kind in _KNOWN_KINDS, "is of no known kind of action")
    for field in _NEEDS.get(action.kind, ()):
        part.require(getattr(action, field) is not None, f"has no {field}, which its kind needs")
    inner = action.inner and KINDS.get(action.inner.kind)
    part.require(action.inner is None or (inner and inner.delegable), "gives a city what no city can do")
    if action.kind in (Introduce.key, FoundColony.key, ModifyConditions.key):
        name = part._replace(path=(*part.path, "aim"), value=action.aim)
        name.is_name()
        name.at_most(limits.NAMES[Character, "name"])
    part.require(action.kind == PREPARE.key or action.amount >= 0, "has an amount below 0")
    part.require(action.kind != PREPARE.key or abs(action.amount) == 1, "must have an amount of 1 or -1")


def _repeated(values: Iterable[object]) -> bool:
    return any(times > 1 for times in Counter(values).values())


def _check_ids(state: State, seats: Seats, counts: Counts, at: Path) -> None:
    """Check that no id is used twice or is above `last_id`. Seats, characters and the rest share one count."""
    for field in ("characters", "statists", "proposals"):
        for key, each in getattr(state, field).items():
            require(key == each.id, (*at, field, str(key)), "is filed under another id than its own")
    # Those in store get their ids when their year comes, or their turning point.
    challenges = [each for each in state.year.challenges if each.id or each.phase is state.year.phase]
    named = (_COUNTED.fullmatch(name) for name in (*state.motivations, *(each.id for each in state.engine.values)))
    ids = [*seats, *state.characters, *state.statists, *state.proposals, *(each.id for each in challenges)]
    ids += [int(found[1]) for found in named if found]
    require(not _repeated(ids), at, "gives one id to two things")
    require(all(0 <= each <= counts.id for each in ids), at, "has an id above last_id")


def _check_pools(state: State, seats: Seats, at: Path) -> None:
    require(state.players.keys() == seats.keys(), (*at, "players"), "must have one player for each seat")
    wanted = {*map(year_pool, seats), *state.motivations}
    require(state.pools.keys() == wanted, (*at, "pools"), "must have one pool for each seat and motivation")
    require(state.blueprints.keys() <= wanted, (*at, "blueprints"), _GONE)
    for pool, each in state.motivations.items():
        here = (*at, "motivations", pool)
        require(pool == each.pool and _COUNTED.fullmatch(pool), here, "is filed under the wrong pool")
        require(each.character in (None, *state.characters) and each.statist in (None, *state.statists), here, _GONE)
    emojis = state.settings.award_emojis
    require(not _repeated(map(identity, emojis)), (*at, "settings"), "gives one emoji two meanings")
    reserved = any(map(is_reserved, (*emojis, *(each.emoji for each in state.motivations.values()))))
    require(not reserved, at, "uses an emoji that PluralKit or Tupperbox takes as a command")


def _check_engine(state: State, at: Path) -> None:
    values = state.engine.values
    ids = [value.id for value in values]
    require(not _repeated(ids) and not _repeated(fold(each.name) for each in values), at, "has one value twice")
    for key in state.engine.levels:
        value_id, _, holder = key.partition("@")
        require(value_id in ids and re.fullmatch(r"\d{0,9}", holder), (*at, "levels", key), _GONE)
    for index, value in enumerate(values):
        here = (*at, "values", index)
        require(re.fullmatch(r"[a-z]{1,20}(?:-\d{1,9})?", value.id), here, "has no possible id")
        require(set(value.inducers) <= set(ids), here, _GONE)
        require(value.id != DEGENERATION or value.scope is Scope.CHARACTER, here, "must be each character's")


def _check_world(state: State, at: Path) -> None:
    city = state.statists.get(CITY)
    require(city and city.nature is Nature.CITY, (*at, "statists"), "must have Atlantis, as a city")
    require(not any(each.gone for each in state.statists.values()), (*at, "statists"), "has one who is gone")
    require(all(law in state.arc.assumptions for law in Law), (*at, "arc"), "lacks one of the game's assumptions")
    names = (fold(each.name) for group in (state.characters, state.statists) for each in group.values())
    require(not _repeated(names), at, "gives one name to two characters or statists")
    require(not _repeated(fold(each.name) for each in state.projects), (*at, "projects"), "has one name twice")
    require(all(each.holder in (None, *state.characters) for each in state.projects), (*at, "projects"), _GONE)
    earlier = all(0 < year < state.year.number for year in state.untold_stakes)
    require(earlier, (*at, "untold_stakes"), "must have only years that have closed")
    require(
        state.untold_effects.keys() <= state.untold_stakes.keys(), (*at, "untold_effects"), "has a year with no stake"
    )
    for number, proposal in state.proposals.items():
        named = {proposal.character, proposal.to} - {None}
        require(named <= state.characters.keys(), (*at, "proposals", str(number)), _GONE)


def _check_character(state: State, character: Character, at: Path) -> None:
    require(character.fate is None, at, "has left the story")
    require(character.place in (None, *state.statists), (*at, "place"), _GONE)
    abilities = (*character.affinities, *character.skills)
    require(not _repeated(fold(each.name) for each in abilities), at, "has one skill or affinity twice")
    names = {fold(each.name) for each in abilities}
    require(all(fold(name) in names for each in abilities for name in each.supports), (*at, "skills"), _GONE)
    kept = [*character.routines, *filter(None, [character.aging])]
    require(all(each.doctor in (None, *state.statists) for each in kept), at, _GONE)
    require(all(each.doctor is None for each in character.routines), (*at, "routines"), "has one that is not theirs")
    for action in [each.action for each in kept] + ([character.order.action] if character.order else []):
        require(action.kind != RESIST_AGE.key or action.character == character.id, at, "resists another's age")


def _check_task(state: State, task: Task, at: Path) -> None:
    doer, goal = task.doer, task.goal
    require(not isinstance(doer, int) or doer in state.characters, (*at, "doer"), _GONE)
    require(task.statist in (None, *state.statists), (*at, "doer"), _GONE)
    require(task.room.audience in (TABLE, with_gm(*seats_in(task.room.audience))), at, "is a secret from the GM")
    require(task.room.is_secret or not task.sealed, at, "is sealed, and yet in the open")
    require(task.action is None or task.purpose is None, at, "has both an action and a purpose")
    require(not _repeated(offer.seat for offer in task.offers), (*at, "offers"), "has two from one seat")
    require(len(task.dice) <= MOST_DICE, (*at, "offers"), "has too many dice")
    if task.against is not None:
        other = state.tasks.get(task.against)
        require(other and other is not task and other.against == task.number, (*at, "against"), _GONE)
        require(other and other.room.audience == task.room.audience, at, "has another audience than its opponent")
    if task.resists is not None:
        other = state.tasks.get(task.resists)
        require(other and other.action and other.resists is None, (*at, "resists"), _GONE)
    if goal and goal.kind == RESIST_AGE.key:
        require(goal.character in state.characters, at, _GONE)
    elif goal:
        require(isinstance(doer, int) or kind_of(goal).delegable, at, "is of a kind that only a character can do")


def rehearse(state: State, play: Callable[[AtlantisCommand], State]) -> None:
    """Play the year out as a GM could, so that what no check foresaw goes wrong here and not at the table."""
    if state.year.phase is Phase.SETUP:
        state = play(Start())
    year = state.year.number
    for _ in range(3):  # A standing order may want a ruling, and the Fall stops the close once.
        for command in _chores(state, year):
            with suppress(Refusal):
                state = play(command)


def _chores(state: State, year: int) -> Iterator[AtlantisCommand]:
    if state.year.number == year:
        yield from (Nod(str(task.number)) if follows(task) else Rule(str(task.number), 5) for task in unruled(state))
        yield from (WaiveResistance(str(task.number)) for task in assassinations(state))
        yield CloseYear(year)
