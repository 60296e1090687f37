"""Changes to the world that the table is told of in a line: deaths, the Fall, corrections."""

from enum import StrEnum

from timaeus_rules.atlantis.arc import Fall
from timaeus_rules.atlantis.people import CITY
from timaeus_rules.atlantis.state import AtlantisTurn
from timaeus_rules.events import Event, Venue
from timaeus_rules.passages import Passage, Role
from timaeus_rules.refusal import Refusal
from timaeus_rules.seats import SeatId


class Matter(StrEnum):
    LIFE = "life"
    WORLD = "world"
    PLAN = "plan"
    CORRECTION = "correction"
    DICE = "dice"
    WARNING = "warning"


class Notice(Event):
    kind = "atlantis.notice"
    matter: Matter
    text: str


class AtlantisFell(Event):
    kind = "atlantis.fell"
    venues = (Venue.PLAY, Venue.CHRONICLE)
    how: Fall
    year: int
    stranded: tuple[str, ...]

    @property
    def passage(self) -> Passage:
        return Passage("fall", Role.MILESTONE, f"The Fall: Atlantis is {self.how}", characters=self.stranded)


def notify(
    turn: AtlantisTurn,
    matter: Matter,
    text: str,
    *,
    historic: bool = False,
    calls: tuple[SeatId, ...] = (),
    needs_answer: bool = False,
) -> None:
    """What is `historic` is in the year's summary too."""
    turn.tell(Notice(matter=matter, text=text, calls=calls, needs_answer=needs_answer))
    if historic:
        turn.state.year.news.append(text)


def fall(turn: AtlantisTurn, how: Fall) -> None:
    """Those who are still in the city have until the year closes to leave it."""
    state = turn.state
    if state.arc.fall:
        raise Refusal(f"Atlantis fell in year {state.arc.fell_in} already.")
    state.arc.fall, state.arc.fell_in = how, state.year.number
    stranded = [each for each in state.characters.values() if each.place == CITY and not each.fate]
    calls = tuple(dict.fromkeys(each.seat for each in stranded if each.seat and turn.seats[each.seat].present))
    turn.tell(
        AtlantisFell(how=how, year=state.year.number, stranded=tuple(each.name for each in stranded), calls=calls)
    )
    state.year.news.append(f"Atlantis has fallen: it is {how}.")
