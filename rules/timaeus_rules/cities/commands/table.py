"""Keeping the game in step with its table: seats and settings."""

from dataclasses import dataclass

from timaeus_rules.cities.model.dossiers import Dossier
from timaeus_rules.cities.state import CitiesCommand, CitiesTurn


class TableChanged(CitiesCommand):
    """Give every seat a dossier, the GM's too, so that having one reveals nothing."""

    while_paused = True

    def run(self, turn: CitiesTurn) -> None:
        for seat in turn.seats:
            turn.state.private.setdefault(seat, Dossier())


@dataclass(frozen=True)
class Configure(CitiesCommand):
    """Change a setting. A soldier whose rank is taken off the ladder gets the rank at the same height."""

    name: str
    value: str

    gm_only = True
    while_paused = True

    def run(self, turn: CitiesTurn) -> None:
        state, old = turn.state, turn.state.settings.ranks
        state.settings = state.settings.changed(self.name, self.value)
        new = state.settings.ranks
        for soldier in state.soldiers.values():
            if soldier.rank not in new:
                soldier.rank = new[min(old.index(soldier.rank), len(new) - 1)]
                turn.warn(f"{soldier.name}'s rank is not on the new ladder, so they become a {soldier.rank}.")
