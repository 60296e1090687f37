"""The GM's forecast of the Fall, and what it means for the campaign's planned length."""

import asyncio
from dataclasses import dataclass, replace
from random import Random

from timaeus_rules.atlantis.events import YearClosed
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import State
from timaeus_rules.atlantis.year import pacing
from timaeus_rules.core.game import require_gm
from timaeus_rules.core.schedule import YEARS_TIMED, Schedule
from timaeus_rules.core.seats import Seats, audiences
from timaeus_rules.parsing.dice import Roller
from timaeus_service.core.caller import Caller
from timaeus_service.core.unit_of_work import UnitOfWork


@dataclass(frozen=True)
class Fit:
    """How the campaign would be set up to last as long as its table wants, and how it would then go."""

    start: str | None
    """The name of the start, if play has not begun and the Engine would stand at one."""
    is_new_start: bool
    single_rise: bool
    outlook: pacing.Outlook


def _roller(state: State) -> Roller:
    """Return dice that fall the same way all year, so that asking twice gives one answer. Play never uses them."""
    random = Random(state.year.number).random
    return lambda sides: int(random() * sides) + 1


class Outlooks:
    """Each answer turns the Engine some thousands of times, in a thread and after its transaction has ended."""

    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work

    async def outlook(self, caller: Caller) -> pacing.Outlook:
        state, seats, closed, schedule = await self._read(caller)
        return await asyncio.to_thread(pacing.outlook, state, seats, closed, schedule, _roller(state))

    async def fit(self, caller: Caller, wish: Schedule) -> Fit:
        """Work out the set-up for the months and the posting that are wished for. Nothing changes."""
        state, seats, closed, present = await self._read(caller)
        schedule, roller = replace(present, months=wish.months, posting=wish.posting), _roller(state)

        def work() -> Fit:
            fitted = pacing.fitted(state, closed, schedule, roller, is_first=present.posting is None)
            start, outlook = pacing.start_of(fitted), pacing.outlook(fitted, seats, closed, schedule, roller)
            return Fit(start, start != pacing.start_of(state), fitted.settings.single_rise, outlook)

        return await asyncio.to_thread(work)

    async def _read(self, caller: Caller) -> tuple[State, Seats, list[YearClosed], Schedule]:
        async with self._unit_of_work.reading() as transaction:
            campaign = await transaction.find(caller, ATLANTIS)
            require_gm(campaign.viewer, campaign.seats)
            records = await campaign.store.chronicle.latest(
                campaign.row.id, audiences(None), YearClosed.kind, YEARS_TIMED
            )
            closed = [YearClosed.model_validate_json(record.body) for record in reversed(records)]
            return campaign.state, campaign.seats, closed, campaign.table.schedule(campaign.now)
