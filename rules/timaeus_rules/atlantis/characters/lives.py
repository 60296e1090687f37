"""Growing older, and leaving the story."""

from timaeus_rules.atlantis.actions.lives import aging_ahead, default_potency
from timaeus_rules.atlantis.characters import aging
from timaeus_rules.atlantis.characters.aging import Cost
from timaeus_rules.atlantis.characters.heirs import guardian
from timaeus_rules.atlantis.characters.people import CITY, Character, Nature, Statist
from timaeus_rules.atlantis.events import Aged, Departed
from timaeus_rules.atlantis.lookup import forebear
from timaeus_rules.atlantis.state import AtlantisTurn, State
from timaeus_rules.atlantis.tasks import rolling
from timaeus_rules.atlantis.tasks.effective_skill import aging_score
from timaeus_rules.atlantis.tasks.task import StatistId
from timaeus_rules.atlantis.views import sheet
from timaeus_rules.atlantis.world import news
from timaeus_rules.atlantis.world.arc import Fall
from timaeus_rules.atlantis.world.notices import Notice, notify
from timaeus_rules.core.events import Event

MOST_FOREBEARS = 30
NOTICE_OF_FAILURE = 2
NOTICE_OF_DEATH = 5
"""How many years' warning a player gets of a failing aging total, and of death."""
_FATES = {
    Fall.SUNK: "drowns with Atlantis",
    Fall.DESTROYED: "dies with Atlantis",
    Fall.PRESERVED: "is sealed under the ice",
}


def grow_older(turn: AtlantisTurn) -> None:
    state = turn.state
    for character in state.characters.values():
        character.age += 1
        character.earn(1)
        state.year.degeneration[character.id] = state.degeneration(character)
    for newcomer in state.newcomers:
        newcomer.age += 1
    for statist in state.statists.values():
        statist.age = None if statist.age is None else statist.age + 1
    for character in state.characters.values():
        if character.seat and turn.seats[character.seat].present:
            failing, lacks_heir = _failing_total(state, character), _wants_an_heir(state, character)
            if failing or lacks_heir:
                warning = news.GrowingOld(who=character.name, failing=failing, lacks_heir=lacks_heir)
                notify(turn, warning, calls=(character.seat,))


def _failing_total(state: State, character: Character) -> news.FailingTotal | None:
    """Return what the kept aging total will newly cost this year, or else at the end of the notice period."""
    if (kept := character.aging) is None:
        return None
    (age, degeneration), score = aging_ahead(state, character), aging_score(state, character)
    years = range(-1, NOTICE_OF_FAILURE + 1)
    last, now, *later = (set(aging.costs(score, age + ahead, degeneration)) for ahead in years)
    new, in_years = (now - last, 0) if now - last else (later[-1] - later[0], NOTICE_OF_FAILURE)
    costs = tuple(cost for cost in Cost if cost in new)
    return news.FailingTotal(total=kept.total, in_years=in_years, costs=costs) if costs else None


def _wants_an_heir(state: State, character: Character) -> bool:
    """Say whether it is time to warn that an old character has no heir, and if so, note the warning as given."""
    age, degeneration = aging_ahead(state, character)
    near_death = character.forfeit or age + degeneration + NOTICE_OF_DEATH > aging.ONSET[Cost.LIFE]
    due = character.warned_of_heir is None or state.year.number >= character.warned_of_heir + NOTICE_OF_DEATH
    others = [each.keeper for each in state.characters.values() if each is not character]
    if near_death and due and character.seat not in (*others, *(each.seat for each in state.newcomers)):
        character.warned_of_heir = state.year.number
        return True
    return False


def judge_age(turn: AtlantisTurn, character: Character, age: int, degeneration: int) -> Aged | None:
    """Judge the kept total, or else the local medicine. Nothing is rolled."""
    state = turn.state
    if not aging.threats(age, degeneration):
        return None
    score = aging_score(state, character)
    costs = tuple(
        cost for cost in aging.costs(score, age, degeneration) if not (cost is Cost.LIFE and character.forfeit)
    )
    character.physical_decline += state.settings.decline * (Cost.PHYSICAL in costs)
    character.mental_decline += state.settings.decline * (Cost.MENTAL in costs)
    character.forfeit |= Cost.LIFE in costs
    kept = character.aging is not None
    return Aged(name=character.name, age=age, total=score.total, skill=score.skill, kept=kept, costs=costs)


def close_year(turn: AtlantisTurn) -> None:
    """Settle the fate of those left in a fallen Atlantis, and of those who are to be statists again."""
    state = turn.state
    for character in state.characters.values():
        if character.place == CITY and state.arc.fall:
            character.place, character.fate = None, _FATES.get(state.arc.fall)
        if character.id in state.year.reduced and not character.fate:
            character.fate = "steps back among the statists"
            statist = Statist(
                id=StatistId(turn.context.next_id()),
                name=character.name,
                nature=Nature.PERSON,
                potency=default_potency(character.age),
                age=character.age,
            )
            state.statists[statist.id] = statist
    clear_away(turn)
    turn.events[:] = map(_a_year_on, turn.events)


def _a_year_on(event: Event) -> Event:
    """Keep a warning about a kept total true, when the command that gave it has also closed its year."""
    if not (isinstance(event, Notice) and isinstance(item := event.news, news.GrowingOld) and item.failing):
        return event
    if item.failing.in_years:
        return event.but(news=item.but(failing=item.failing.but(in_years=item.failing.in_years - 1)))
    return event.but(news=item.but(failing=None)) if item.lacks_heir else event.but(hushed=True, calls=())


def warn_of_departures(turn: AtlantisTurn) -> None:
    """Say who is about to leave the story. A departure can free a roll, after which it would be too late to say so."""
    for each in (each for each in turn.state.characters.values() if each.fate):
        turn.warn(f"{each.name} {each.fate}, and their motivations, dice and plans go with them.")


def clear_away(turn: AtlantisTurn) -> None:
    """Take the departed out of the state, with all that was theirs."""
    state = turn.state
    warn_of_departures(turn)
    rolling.lapse_impossible(turn)
    for character in [each for each in state.characters.values() if each.fate]:
        _depart(turn, character)
    for statist in [each for each in state.statists.values() if each.gone]:
        for character in state.characters.values():
            character.place = None if character.place == statist.id else character.place
        _drop_holder(state, statist.id)
        del state.statists[statist.id]
    for character in state.characters.values():
        if character.aging and character.aging.doctor is not None and not state.stands(character.aging.doctor):
            character.aging = None
            notify(turn, news.AgingTotalLost(who=character.name))


def _depart(turn: AtlantisTurn, character: Character) -> None:
    state, seat, fate = turn.state, character.seat, character.fate or ""
    last_sheet = sheet(state, character)
    state.forebears = [*state.forebears, forebear(state, character)][-MOST_FOREBEARS:]
    _drop_holder(state, character.id)
    del state.characters[character.id]
    heirs, sits_out = tuple[str, ...](), None
    if seat is not None and not state.characters_of(seat) and not turn.seats[seat].gm:
        free = (each for each in state.characters.values() if each.seat is None and not each.fate)
        heirs += tuple(each.name for each in free if guardian(each, turn.seats) in (None, seat))
        heirs += tuple(each.name for each in state.newcomers if each.seat == seat)
        if character.id not in state.year.reduced:
            state.players[seat].sits_out = state.year.number + 1
        sits_out = state.players[seat].sits_out
    state.year.news.append(news.Gone(who=character.name, fate=fate, age=character.age))
    calls = (seat,) if seat is not None and turn.seats[seat].present else ()
    turn.tell(Departed(sheet=last_sheet, fate=fate, heirs=heirs, sits_out=sits_out, calls=calls))
    _bequeath_projects(turn, character)


def _bequeath_projects(turn: AtlantisTurn, departed: Character) -> None:
    """Leave a character's projects to another of their player's, a child first, or else to any child, or to nobody."""

    def claim(each: Character) -> tuple[bool, bool]:
        return each.keeper == departed.keeper, departed.name in each.parents

    kin = (each for each in turn.state.characters.values() if not each.fate and any(claim(each)))
    heir = max(kin, key=claim, default=None)
    for project in (each for each in turn.state.projects if each.holder == departed.id):
        project.holder = heir.id if heir else None
        who = heir.name if heir else ""
        passed = news.ProjectChanged(change="passed", name=project.name, who=who, years=project.years)
        notify(turn, passed, historic=True)


def _drop_holder(state: State, holder: int) -> None:
    """Remove the pools, help and Engine levels of a character or a statist. Their ids come from one count."""
    for motivation in [each for each in state.motivations.values() if holder in (each.character, each.statist)]:
        del state.motivations[motivation.pool], state.pools[motivation.pool]
        state.blueprints.pop(motivation.pool, None)
    for task in state.tasks.values():
        task.claims = [claim for claim in task.claims if holder not in (claim.helper, claim.statist)]
    state.engine.forget(holder)
