"""Keeping the game in step with its table: seats and settings."""

from dataclasses import dataclass

from timaeus_rules.atlantis.commands.characters.motivations import check_not_reserved
from timaeus_rules.atlantis.dice.awards import refill_chips
from timaeus_rules.atlantis.dice.pyramids import Pool
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn, Player, year_pool
from timaeus_rules.atlantis.tasks import rolling
from timaeus_rules.atlantis.tasks.modifiers import Kind
from timaeus_rules.atlantis.tasks.task import Task
from timaeus_rules.atlantis.year.narration import follow_rota
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.emojis import identity
from timaeus_rules.refusal import Refusal


def _is_in(turn: AtlantisTurn, seat: SeatId, task: Task) -> bool:
    """Say whether a seat is at the table and may know of the task, which a former GM may not."""
    return turn.seats[seat].present and task.room.admits(turn.seats[seat])


@dataclass(frozen=True)
class TableChanged(AtlantisCommand):
    """Give newcomers a year pool. Whoever leaves keeps their character and dice, but not their open tasks."""

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        state = turn.state
        for seat in turn.seats:
            state.players.setdefault(seat, Player())
            state.pools.setdefault(year_pool(seat), Pool())
        for task in list(state.tasks.values()):
            for offer in task.offers:
                if not _is_in(turn, offer.seat, task):
                    task.take_out(offer.seat)
            if turn.seats[task.seat].gm:
                task.claims = [claim for claim in task.claims if claim.kind is not Kind.DRAMA]
            if not _is_in(turn, task.seat, task):
                rolling.withdraw(turn, task)
        if state.year.narrator is not None and not turn.seats[state.year.narrator].present:
            state.year.narrator = None
        follow_rota(turn)
        refill_chips(turn)


@dataclass(frozen=True)
class Configure(AtlantisCommand):
    name: str
    value: str

    gm_only = True
    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        state = turn.state
        state.settings = state.settings.changed(self.name, self.value)
        in_use = {identity(each.emoji) for each in state.motivations.values() if not each.retired}
        for emoji in state.settings.award_emojis:
            check_not_reserved(emoji)
            if identity(emoji) in in_use:
                raise Refusal(f"{emoji} already means something at this table. Choose another emoji.")
            in_use.add(identity(emoji))
        follow_rota(turn)
        refill_chips(turn)


@dataclass(frozen=True)
class ComeBack(AtlantisCommand):
    """A player who had fallen silent asks to be waited for and called again."""

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        turn.state.players[turn.actor.id].silent_years = 0
