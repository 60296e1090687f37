"""Whose turn the vignette is, and the telling of a year's parts."""

from typing import Literal

from timaeus_rules.atlantis.events import Narrated
from timaeus_rules.atlantis.state import AtlantisTurn, Year, players_here
from timaeus_rules.core.seats import SeatId

Part = Literal["vignette", "report", "stake", "outcome"]


def topic_of(part: Part, year: int) -> str:
    return f"{part}:{year}"


def narrate(turn: AtlantisTurn, part: Part, text: str, by: SeatId, earlier_year: int | None = None) -> None:
    year = earlier_year or turn.state.year.number
    turn.tell(
        Narrated(topic=topic_of(part, year), author=by, part=part, year=year, text=text, filed_under=earlier_year)
    )


def tell_vignette(turn: AtlantisTurn, text: str, by: SeatId) -> None:
    """Tell this year's vignette. On a rota, a GM who tells it in someone's stead leaves them the next one."""
    state, year = turn.state, turn.state.year
    if year.vignette_by is None and (year.narrator == by or not state.settings.vignette_rota):
        year.narrator, state.last_narrator = None, by
    year.vignette_by, year.vignette = by, text
    narrate(turn, "vignette", text, by)
    follow_rota(turn)


def follow_rota(turn: AtlantisTurn) -> None:
    """Give the next untold vignette to the next player who is here, if the table keeps a rota."""
    state, year = turn.state, turn.state.year
    if not state.settings.vignette_rota or year.next_vignette_by is not None:
        return
    players = players_here(turn.seats)
    if year.narrator is None or turn.seats[year.narrator].away:
        year.narrator = min(players, key=lambda seat: (seat <= (state.last_narrator or 0), seat), default=None)


def open_year(turn: AtlantisTurn, last: Year) -> None:
    """Tell what was handed in early or kept in store. Whoever let their vignette go by has had their turn."""
    state, year = turn.state, turn.state.year
    if last.vignette_by is not None:
        year.narrator = last.narrator
    elif last.narrator is not None:
        state.last_narrator = last.narrator
    if last.next_vignette_by is not None:
        tell_vignette(turn, last.next_vignette, last.next_vignette_by)
    follow_rota(turn)
    if omen := state.omens.pop(year.number, None):
        year.challenges, year.stake = omen.challenges, omen.stake
        for challenge in year.challenges:
            challenge.id = turn.context.next_id()
        if year.stake:
            narrate(turn, "stake", year.stake, omen.by)
