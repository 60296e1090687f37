"""The mission review. Nothing that anyone does in it shows before it is over."""

from dataclasses import dataclass

from timaeus_rules.cities.commands import moments, profiles
from timaeus_rules.cities.events import Chose, MissesCounted, MoveMade
from timaeus_rules.cities.model.dossiers import HIGHEST, LOWEST, SOLID, Direction, Dossier
from timaeus_rules.cities.model.rolls import Grade, Modifier, Purpose
from timaeus_rules.cities.model.soldiers import HEART
from timaeus_rules.cities.play import bag, rolling
from timaeus_rules.cities.play.lookup import own_soldier, require_open_play, require_phase, require_wait
from timaeus_rules.cities.play.waiting import enter_phase, require_may_cut_short
from timaeus_rules.cities.state import STORY, CitiesCommand, CitiesTurn, Mood, Outcome, Phase
from timaeus_rules.core.seats import only
from timaeus_rules.parsing.text import listing
from timaeus_rules.refusal import Refusal, Stale

_FREE = ((Outcome.SUCCESS, Direction.UP), (Outcome.FAILURE, Direction.DOWN))
_HARDENED = 3


def needs_roll(outcome: Outcome | None, direction: Direction) -> bool:
    """Say whether moving this way in the review takes a roll. Up is free after a success, and down after a failure."""
    return direction != Direction.STAY and (outcome, direction) not in _FREE


def has_room(loyalty: int, direction: Direction) -> bool:
    return LOWEST <= loyalty + direction.step <= HIGHEST


def require_room(dossier: Dossier, direction: Direction) -> None:
    if not has_room(dossier.loyalty, direction):
        raise Refusal(f"Your Loyalty is {dossier.loyalty}, and goes no further {direction}.")


@dataclass(frozen=True)
class OpenReview(CitiesCommand):
    outcome: Outcome
    wait: int | None = None

    chore = STORY

    def run(self, turn: CitiesTurn) -> None:
        state = turn.state
        require_wait(state, self.wait)
        require_open_play(state)
        if state.mission.outcome:
            raise Refusal("This mission has had its review. Go on to the next with /commander next.")
        if state.phase is Phase.DOWNTIME:
            require_may_cut_short(turn)
            turn.warn("The downtime ends now, and whoever has not moved their Loyalty stays put.")
        soldiers = (each.known_to(turn.actor) for each in state.roster)
        if called := listing(each.name for each in soldiers if each.called_to):
            turn.warn(f"The moves that you called for from {called} have not been rolled, and they lapse.")
        moments.roll_all(turn)
        state.mission.outcome = self.outcome
        state.close_rolls()
        for soldier in state.soldiers.values():
            soldier.called_to = []
        enter_phase(turn, Phase.REVIEW)


@dataclass(frozen=True)
class AnswerReview(CitiesCommand):
    """Choose which way one's Loyalty moves in the review. The answer can be changed until dice have been thrown."""

    direction: Direction
    push: Mood | None = None
    wait: int | None = None

    def run(self, turn: CitiesTurn) -> None:
        state = turn.state
        require_phase(state, Phase.REVIEW, self.wait, "No review is open.")
        soldier = own_soldier(turn)
        dossier, answer = state.private[soldier.seat], state.answer(soldier.seat)
        if answer.roll:
            raise Stale("You have rolled in this review, and that is your answer. /me shows it.")
        require_room(dossier, self.direction)
        answer.direction = self.direction
        turn.tell(Chose(audience=only(soldier.seat), choice=self.direction))
        if not needs_roll(state.mission.outcome, self.direction):
            return
        if self.push is Mood.HOPE and not state.hope:
            raise Refusal("There is no Hope in the bag to burn. Make a Despair instead, or roll without.")
        dossier.hope_owed += self.push is Mood.HOPE
        dossier.despair_owed += self.push is Mood.DESPAIR
        hardened = Modifier("Loyalty", 0 if _HARDENED < dossier.loyalty < SOLID else -1)
        pushed = [Modifier(self.push.title(), 1)] if self.push else []
        rolling.keep_private(turn, rolling.roll(turn, soldier, Purpose.REVIEW, HEART, hardened, *pushed))


def close_review(turn: CitiesTurn) -> None:
    """Apply the review's answers. Everyone's forward is spent, since otherwise the sheets would show who rolled."""
    state, grades = turn.state, {}
    for seat in state.squad(turn.seats):
        answer = state.answer(seat)
        grades[seat] = answer.roll.grade if answer.roll else Grade.FULL
        if answer.direction and answer.direction.step and grades[seat] is not Grade.MISS:
            rolling.shift_loyalty(turn, seat, answer.direction.step)
        state.soldiers[seat].forward = 0
    bag.settle_debts(state)
    misses = sum(grade is Grade.MISS for grade in grades.values())
    state.moves_owed += misses
    turn.tell(MissesCounted(misses=misses))
    profiles.open_ballot(turn, [seat for seat, grade in grades.items() if grade is Grade.PARTIAL])


@dataclass(frozen=True)
class MakeOwedMove(CitiesCommand):
    owed: int | None = None
    """How many moves were owed when the button was made, so that pressing it twice strikes off only one."""

    gm_only = True

    def run(self, turn: CitiesTurn) -> None:
        if not turn.state.moves_owed:
            raise Stale("You are owed no move. Each miss in a review brings one.")
        if self.owed not in (None, turn.state.moves_owed):
            raise Stale("The number of moves that you are owed has changed since. /me shows it.")
        turn.state.moves_owed -= 1
        turn.tell(MoveMade())
