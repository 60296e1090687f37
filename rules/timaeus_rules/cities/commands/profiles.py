"""Profiling: the secret ballot, the private roll, and what the GM learns."""

from collections.abc import Collection
from dataclasses import dataclass

from timaeus_rules.cities.events import Chose, Found, ProfilesClosed, Summoned
from timaeus_rules.cities.model.dossiers import SOLID, Answer, Side
from timaeus_rules.cities.model.rolls import Grade, Modifier, Purpose
from timaeus_rules.cities.model.soldiers import FACE, Soldier
from timaeus_rules.cities.play import bag, rolling
from timaeus_rules.cities.play.lookup import named_soldier, names_of, own_soldier, require_before_endgame, require_phase
from timaeus_rules.cities.play.waiting import enter_phase
from timaeus_rules.cities.settings import CAPITAINE, SOLDAT
from timaeus_rules.cities.state import CitiesCommand, CitiesTurn, Finding, Outcome, Phase, State
from timaeus_rules.core.seats import SeatId, only
from timaeus_rules.refusal import Refusal

RE_EDUCATION = 3
MOST_FINDINGS = 30
"""How many findings the state keeps. Older ones are still in the log."""


def may_request(state: State, soldier: Soldier) -> bool:
    ranks = state.settings.ranks
    return ranks.index(soldier.rank) >= ranks.index(CAPITAINE)


def _routine_picks(turn: CitiesTurn) -> list[SeatId]:
    """Draw who is profiled anyway: the ranking soldier after a failure, two after a stalemate, and otherwise one."""
    state, squad = turn.state, turn.state.squad(turn.seats)
    if state.mission.outcome is Outcome.FAILURE:
        heights = {seat: state.settings.ranks.index(state.soldiers[seat].rank) for seat in squad}
        return rolling.draw_lots(turn, [seat for seat in squad if heights[seat] == max(heights.values())])
    return rolling.draw_lots(turn, squad, 2 if state.mission.outcome is Outcome.STALEMATE else 1)


def _requested(turn: CitiesTurn) -> list[SeatId]:
    """Draw one of the requested profiles. Requests are private, so a second one cannot be refused."""
    state, squad = turn.state, turn.state.squad(turn.seats)
    requests = filter(None, (state.private[seat].request for seat in squad))
    return rolling.draw_lots(
        turn, [seat for mission, seat in requests if mission == state.mission.number and seat in squad]
    )


def open_ballot(turn: CitiesTurn, suspects: Collection[SeatId]) -> None:
    """Choose who is profiled, and open the ballot. They are listed by seat, which hides why each was chosen."""
    state = turn.state
    state.mission.subjects = sorted({*_routine_picks(turn), *_requested(turn), *suspects})
    enter_phase(turn, Phase.BALLOT if state.mission.subjects else Phase.BASE)


def close_ballot(turn: CitiesTurn) -> None:
    state = turn.state
    ballots = {seat: state.answer(seat).vouches for seat in state.squad(turn.seats)}
    enter_phase(turn, Phase.PROFILING)
    for seat in state.mission.subjects:
        voters = [each for each in ballots if each != seat and (seat in ballots[each] or not turn.seats[each].away)]
        vouched = bool(voters) and all(ballots[each].get(seat) for each in voters)
        bonuses = Modifier("vouched for", int(vouched)), Modifier("Loyalty", int(state.private[seat].loyalty >= SOLID))
        rolling.keep_private(turn, rolling.roll(turn, state.soldiers[seat], Purpose.PROFILE, FACE, *bonuses))
        state.soldiers[seat].forward = 0
    turn.tell(Summoned(calls=tuple(state.mission.subjects)))


def finding_on(state: State, seat: SeatId, answer: Answer) -> Finding:
    dossier = state.private[seat]
    nothing = Finding(who=state.soldiers[seat].name, mission=state.mission.number)
    if answer.roll is None or (answer.roll.grade is Grade.FULL and not answer.discloses):
        return nothing
    return nothing.but(leaning=dossier.declares, number=None if answer.roll.grade is Grade.PARTIAL else dossier.loyalty)


def close_profiling(turn: CitiesTurn) -> None:
    state = turn.state
    bag.settle_debts(state)
    found = {seat: finding_on(state, seat, state.answer(seat)) for seat in state.mission.subjects}
    for seat, finding in found.items():
        turn.tell(Found(finding=finding))
        soldier = state.soldiers[seat]
        if finding.leaning is Side.REVOLUTION:
            soldier.rank, soldier.awards, soldier.honour_due = SOLDAT, [], False
            rolling.shift_loyalty(turn, seat, RE_EDUCATION)
        elif finding.leaning is Side.CITIZENSHIP:
            soldier.honour_due = True
    risks, solid = (tuple(each.who for each in found.values() if each.leaning is side) for side in Side)
    subjects = names_of(state, found)
    turn.tell(ProfilesClosed(subjects=subjects, re_educated=risks, commended=solid, mission=state.mission.number))
    state.findings, state.mission.subjects = [*state.findings, *found.values()][-MOST_FINDINGS:], []
    enter_phase(turn, Phase.BASE)


@dataclass(frozen=True)
class RequestProfile(CitiesCommand):
    soldier: str

    def run(self, turn: CitiesTurn) -> None:
        state, asker = turn.state, own_soldier(turn)
        require_before_endgame(state)
        if not may_request(state, asker):
            raise Refusal(f"That takes a Capitaine, and {asker.name} is a {asker.rank}.")
        if state.mission.outcome and state.phase is not Phase.REVIEW:
            raise Refusal("This mission's profiles have been chosen. Ask in the next.")
        subject, dossier = named_soldier(state, self.soldier), state.private[asker.seat]
        if dossier.has_requested_in(state.mission.number):
            raise Refusal("You have asked for a profile in this mission already. Ask again in the next.")
        dossier.request = state.mission.number, subject.seat
        turn.tell(Chose(audience=only(asker.seat), choice="request", about=subject.name))


@dataclass(frozen=True)
class Vouch(CitiesCommand):
    soldier: str | SeatId
    vouches: bool = True
    wait: int | None = None

    def run(self, turn: CitiesTurn) -> None:
        state = turn.state
        require_phase(state, Phase.BALLOT, self.wait, "No ballot is open.")
        voter = own_soldier(turn).seat
        seat = named_soldier(state, self.soldier).seat if isinstance(self.soldier, str) else self.soldier
        if seat not in state.mission.subjects or seat == voter:
            raise Refusal("You can vouch only for a teammate who is being profiled. /me lists them.")
        state.answer(voter).vouches[seat] = self.vouches
        choice = "vouch" if self.vouches else "doubt"
        turn.tell(Chose(audience=only(voter), choice=choice, about=state.soldiers[seat].name))


@dataclass(frozen=True)
class Disclose(CitiesCommand):
    discloses: bool
    wait: int | None = None

    def run(self, turn: CitiesTurn) -> None:
        require_phase(turn.state, Phase.PROFILING, self.wait, "Nobody is being profiled.")
        answer = turn.state.answer(own_soldier(turn).seat)
        if answer.roll is None or answer.roll.grade is not Grade.FULL:
            raise Refusal("Only a full hit on your own profile gives you that choice.")
        answer.discloses, answer.accepted = self.discloses, True
        turn.tell(Chose(audience=only(turn.actor.id), choice="disclose" if self.discloses else "withhold"))
