"""The sources of Hope that take the whole squad: a funeral, a charity and a device."""

from dataclasses import dataclass

from timaeus_rules.cities.events import StoryTold, VentureDone, VentureShown
from timaeus_rules.cities.play import bag
from timaeus_rules.cities.play.lookup import names_of, own_soldier
from timaeus_rules.cities.play.venture_costs import require_possible, shares_of, supply_for, unmourned
from timaeus_rules.cities.state import Cause, CitiesCommand, CitiesTurn, Mood, Venture
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.text import listing, read_passage
from timaeus_rules.refusal import Refusal, Stale

STORY_LIMIT = 2000


@dataclass(frozen=True)
class JoinVenture(CitiesCommand):
    """Agree to a venture. The first to agree proposes it, and the last carries it out. Nobody pays before that."""

    cause: Cause
    story: str = ""
    venture: int | None = None

    def run(self, turn: CitiesTurn) -> None:
        state, soldier, mission = turn.state, own_soldier(turn), turn.state.mission
        require_possible(state, self.cause)
        venture = next((each for each in mission.ventures if each.cause is self.cause), None)
        if self.venture not in (None, venture and venture.id):
            raise Stale(f"That {self.cause} is over, or has lapsed. Propose another with /cities venture.")
        venture = venture or Venture(id=turn.context.next_id(), cause=self.cause)
        missing = [seat for seat in state.on_hand(turn.seats) if seat not in (*venture.agreed, soldier.seat)]
        if soldier.seat in venture.agreed and missing:
            raise Refusal(f"You have agreed already. It waits for {names_of(state, missing)[0]}.")
        shares = shares_of(state, self.cause, sorted({*venture.agreed, *missing, soldier.seat}))
        if self.cause is Cause.FUNERAL and soldier.seat not in venture.agreed:
            story = turn.sign(read_passage(self.story, "Your story of the dead", STORY_LIMIT))
            turn.tell(StoryTold(author=soldier.seat, who=soldier.name, text=story, venture=venture.id))
        venture = venture.but(agreed=tuple(sorted({*venture.agreed, soldier.seat})))
        mission.ventures = [each for each in mission.ventures if each.id != venture.id]
        dead = tuple(each.name for each in unmourned(state))
        turn.tell(
            VentureShown(topic=f"venture:{venture.id}", venture=venture, dead=dead, missing=names_of(state, missing))
        )
        if missing:
            mission.ventures.append(venture)
        else:
            _carry_out(turn, venture, shares)


def _carry_out(turn: CitiesTurn, venture: Venture, shares: dict[SeatId, int]) -> None:
    state, cause = turn.state, venture.cause
    for seat, share in shares.items():
        state.soldiers[seat].add(supply_for(cause), -share)
    if cause is Cause.FUNERAL:
        for dead in unmourned(state):
            dead.mourned = True
    bag.put(state, Mood.HOPE, None)
    paid = tuple(zip(names_of(state, shares), shares.values(), strict=True))
    bill = listing(f"{share} from {who}" for who, share in paid if share)
    turn.warn(f"The {cause} goes ahead, and adds a Hope to the bag. It spends {supply_for(cause).title()}: {bill}.")
    turn.tell(VentureDone(cause=cause, paid=paid, venture=venture.id))
