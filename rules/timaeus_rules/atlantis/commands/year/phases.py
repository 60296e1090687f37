"""Telling the year and moving it on."""

from dataclasses import dataclass, replace

from timaeus_rules.atlantis.characters.people import CITY
from timaeus_rules.atlantis.commands.tasks.challenges import OfferRoll, omen_for, read_offers
from timaeus_rules.atlantis.events import EngineSet, NarratorNamed
from timaeus_rules.atlantis.lookup import find_item, require_started
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn, Chore, Phase
from timaeus_rules.atlantis.world import facts, news
from timaeus_rules.atlantis.world.engine import DISINTEGRATION, HIGHEST_SET, STARTS
from timaeus_rules.atlantis.world.notices import notify
from timaeus_rules.atlantis.year import holds, phases
from timaeus_rules.atlantis.year.narration import narrate, tell_vignette
from timaeus_rules.core.game import Turn, require_gm
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.names import find
from timaeus_rules.parsing.text import check_range, listing, means_none, read_passage
from timaeus_rules.refusal import Refusal, Stale

STAKE_LIMIT = 1000


@dataclass(frozen=True)
class Start(AtlantisCommand):
    gm_only = True

    def run(self, turn: AtlantisTurn) -> None:
        if turn.state.year.phase is not Phase.SETUP:
            raise Refusal("The campaign has started already. See where it stands with /campaign status.")
        turn.state.year.phase = Phase.VIGNETTE


@dataclass(frozen=True)
class ChooseStart(AtlantisCommand):
    """Give the Engine the levels of another start, before play begins."""

    start: str

    gm_only = while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        if turn.state.year.phase is not Phase.SETUP:
            raise Refusal("Play has begun, so the start can no longer change. /engine set changes one value.")
        levels, turn.state.engine.levels = find(self.start, STARTS, "There is no start"), {}
        for value, level in levels.items():
            turn.state.engine.set(value, level)


@dataclass(frozen=True)
class NameNarrator(AtlantisCommand):
    """Give someone the next vignette that is still to be written."""

    seat: SeatId

    chore = Chore.REPORT

    def run(self, turn: AtlantisTurn) -> None:
        year = turn.state.year
        year.narrator, is_late = self.seat, year.vignette_by is not None or year.actions_rolled
        turn.tell(NarratorNamed(seat=self.seat, year=year.number + is_late, calls=(self.seat,)))


@dataclass(frozen=True)
class TellVignette(AtlantisCommand):
    """Tell the vignette that opens a year. Until the actions are rolled, its author can tell it again to rewrite it.

    Anyone else's, and any that comes later than that, is kept for next year.
    """

    text: str

    def run(self, turn: AtlantisTurn) -> None:
        require_started(turn.state.year.phase)
        year, actor = turn.state.year, turn.actor
        text = turn.rewrite(read_passage(self.text, "A vignette"), year.vignette_to_rewrite(actor.id), "your vignette")
        if not year.vignette_to_rewrite(actor.id) and year.narrator not in (None, actor.id) and not actor.gm:
            raise Refusal(f"It is {turn.seats[year.narrator or actor.id].name}'s turn. Ask the GM for the next one.")
        if year.takes_vignette_from(actor.id):
            tell_vignette(turn, text, actor.id)
        elif year.next_vignette_by in (None, actor.id):
            year.next_vignette_by, year.next_vignette = actor.id, text
        else:
            raise Refusal("Next year's vignette has been handed in already. Post yours in the channel.")


@dataclass(frozen=True)
class Report(AtlantisCommand):
    """Report the year's events. That opens the reflexive phase, if it has not opened without them."""

    text: str
    offers: str = ""
    stake: "SetStake | None" = None

    chore = Chore.REPORT

    def run(self, turn: AtlantisTurn) -> None:
        require_started(turn.state.year.phase)
        year = turn.state.year
        if year.reported:
            raise Refusal(f"Year {year.number} has had its report. Post any more news in the channel.")
        if not year.phase.is_before_the_actions:
            raise Refusal("The report belongs before the actions, and they have begun. Post it in the channel.")
        narrate(turn, "report", turn.sign(read_passage(self.text, "A report")), turn.actor.id)
        for offer in _offers(turn, self.offers):
            offer.run(turn)
        if self.stake:
            require_gm(turn.actor, turn.seats, Chore.STAKES)
            self.stake.run(turn)
        year.reported, year.phase = True, Phase.REFLEXIVE


@dataclass(frozen=True)
class SetStake(AtlantisCommand):
    """Set the stake that gives a year a turning point. Until that opens, it can be reworded or withdrawn by "none"."""

    text: str
    year: int | None = None
    offers: str = ""
    """The rolls that are on offer once the turning point opens."""
    effects: tuple[str, str] | None = None
    """What the GM means to apply if the stake is won, and if it is lost. Nothing is applied until the outcome."""

    chore = Chore.STAKES

    def run(self, turn: AtlantisTurn) -> None:
        require_started(turn.state.year.phase)
        year = turn.state.year
        stake = "" if means_none(self.text) else read_passage(self.text, "A stake", STAKE_LIMIT)
        if self.year is not None and self.year != year.number:
            omen = omen_for(turn, self.year)
            omen.stake = turn.rewrite(stake, omen.stake, f"the stake of year {self.year}")
            return
        if year.phase is Phase.TURNING_POINT:
            raise Refusal("The turning point has opened, and its stake must be honoured. Use /gm outcome.")
        if year.phase is Phase.AFTERMATH:
            raise Refusal("A stake is set before the actions are rolled. Give this one next year as its year.")
        if not (stake or year.stake):
            raise Refusal("There is no stake to withdraw. Say what is at stake.")
        year.stake = turn.rewrite(stake, year.stake, "the stake")
        narrate(turn, "stake", year.stake or "*Withdrawn: there is no turning point this year.*", turn.actor.id)
        if not stake:
            year.if_won = year.if_lost = ""
            year.challenges = [each for each in year.challenges if each.phase is not Phase.TURNING_POINT]
            return
        for offer in _offers(turn, self.offers):
            replace(offer, for_the_stake=True).run(turn)
        if self.effects and (turn.actor.gm or any(self.effects)):
            require_gm(turn.actor, turn.seats)
            year.if_won, year.if_lost = (_checked(turn, each) for each in self.effects)


def _offers(turn: AtlantisTurn, text: str) -> list[OfferRoll]:
    """Read the rolls on offer, which are not for someone who only has a GM's chore to give."""
    if offers := read_offers(text, [each.name for each in turn.state.characters.values()]):
        require_gm(turn.actor, turn.seats)
    return offers


def _checked(turn: AtlantisTurn, effects: str) -> str:
    """Return effects that are kept for later, having refused any that could not be applied now."""
    if not effects.strip() or means_none(effects):
        return ""
    text = read_passage(effects, "A stake's effects", STAKE_LIMIT)
    facts.change_all(Turn(turn.state.model_copy(deep=True), replace(turn.context, next_id=int, next_number=int)), text)
    return turn.sign(text)


@dataclass(frozen=True)
class TellOutcome(AtlantisCommand):
    """Tell how a turning point came out, and apply its effects, such as "Ice: +5; Ione: life dead".

    Unless a year is given, it is this year's turning point, or else the latest that has no outcome yet.
    """

    text: str
    effects: str = ""
    year: int | None = None

    chore = Chore.STAKES

    def run(self, turn: AtlantisTurn) -> None:
        state, year = turn.state, turn.state.year
        require_started(year.phase)
        text = read_passage(self.text, "An outcome", STAKE_LIMIT)
        years = [*state.untold_stakes, *([year.number] if year.stake and year.actions_rolled else [])]
        if not years:
            raise Refusal("No turning point has opened this year. Set one up with /gm stake, before the actions end.")
        if (number := years[-1] if self.year is None else self.year) not in years:
            open_years = listing(map(str, years), "or")
            raise Refusal(f"Year {number} has no outcome to tell. You can tell that of year {open_years}.")
        if number != year.number:
            del state.untold_stakes[number]
            state.untold_effects.pop(number, None)
            narrate(turn, "outcome", turn.sign(text), turn.actor.id, number)
        elif year.stake_settled and self.effects.strip():
            raise Refusal("The stake's effects have been applied. Leave them out to reword it, or use /gm set.")
        else:
            year.stake_outcome = turn.rewrite(text, year.stake_outcome, "the outcome")
            narrate(turn, "outcome", year.stake_outcome, turn.actor.id)
        if changes := facts.change_all(turn, self.effects):
            year.stake_settled |= number == year.number
            notify(turn, news.StakeSettled(corrections=tuple(changes)), historic=True)


@dataclass(frozen=True)
class NextPhase(AtlantisCommand):
    seen: tuple[int, Phase] | None = None
    """The year and phase that the GM was looking at, where that is known."""

    chore = Chore.PHASES
    previewed = True

    def run(self, turn: AtlantisTurn) -> None:
        require_started(turn.state.year.phase)
        if self.seen not in (None, (turn.state.year.number, turn.state.year.phase)):
            raise Stale("That phase has ended already. /me shows where the year stands.")
        phases.advance(turn)


@dataclass(frozen=True)
class DeadlinePassed(AtlantisCommand):
    def run(self, turn: AtlantisTurn) -> None:
        phases.advance(turn)


@dataclass(frozen=True)
class CloseYear(AtlantisCommand):
    """Play out what is left of the year that the GM was looking at."""

    year: int

    chore = Chore.PHASES
    previewed = True

    def run(self, turn: AtlantisTurn) -> None:
        state = turn.state
        require_started(state.year.phase)
        if state.year.number != self.year:
            raise Stale(f"Year {self.year} is closed already. For year {state.year.number}, use /year advance.")
        holds.check_may_close(state, turn.seats)
        stood = state.stands(CITY)
        while state.year.number == self.year:
            # Lives are not decided in the press that first puts them at risk: the table must get its say.
            trapped = stood and state.arc.fall and any(each.place == CITY for each in state.characters.values())
            if trapped or holds.hold_on_closing(state, turn.seats):
                return
            phases.advance(turn)


@dataclass(frozen=True)
class SetEngineValue(AtlantisCommand):
    value: str
    to: int

    chore = Chore.ENGINE
    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        engine = turn.state.engine
        gauges = {name: gauge for _, gauge, name in engine.gauges(turn.state.world)}
        name, gauge = find_item(self.value, gauges, "The Engine has no value")
        turn.tell(EngineSet(by=turn.actor.id, name=name, before=engine.level(*gauge), after=self.to))
        engine.set(gauge.value, check_range(self.to, name, 0, HIGHEST_SET), gauge.holder)


@dataclass(frozen=True)
class TurnEngine(AtlantisCommand):
    chore = Chore.ENGINE

    def run(self, turn: AtlantisTurn) -> None:
        state = turn.state
        if state.year.phase is not Phase.AFTERMATH:
            raise Refusal("The Engine turns in the aftermath. Get there with /phase next, or use /year advance.")
        if state.year.engine_steps is not None:
            raise Refusal("The Engine has turned this year already. Change a value with /engine set.")
        holds.check_may_close(state, turn.seats)
        for task in (task for task in state.known_by(turn.actor).tasks.values() if task.action):
            fate = "would lapse" if task.skill_was is None else "would be rolled with the dice that it has"
            turn.warn(f"{state.doer(task).name}'s action #{task.number} is still held, and {fate}.")
        worst = {each.name: each.high for each in state.engine.forecast(state.year.resisted, (), state.world)}
        if state.stands(CITY) and worst.get(state.engine.name_of(DISINTEGRATION), 0) >= state.statists[CITY].potency:
            turn.warn("This turn can take the potency of Atlantis to 0, and then the city falls.")
        turn.tell(phases.turn_engine(turn))
