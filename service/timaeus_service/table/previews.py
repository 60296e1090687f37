"""Showing someone what a command would do, by running it on a copy of the campaign."""

import asyncio
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Generic

from timaeus_rules.core.game import Command, Luck, V_co
from timaeus_service.core import readiness
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.state.document import Document
from timaeus_service.core.view import CampaignView, view_of
from timaeus_service.deadlines import waits


@dataclass(frozen=True)
class Preview(Generic[V_co]):
    now: CampaignView[V_co]
    outcomes: tuple[CampaignView[V_co], ...]
    """The campaign after the command, with its events: with good and bad luck, and the lowest and highest dice.

    What is in all of them is certain, and what is in only some depends on the dice.
    """


async def preview(campaign: LoadedCampaign[Any], command: Command[Any]) -> Preview[Any]:
    """Run the command on what the caller may know of the state. The campaign must not be recorded afterwards."""
    known, row = campaign.game.known_to(campaign.state, campaign.viewer), campaign.row
    counts, outcomes = (row.last_number, row.last_id), []
    for luck, roller in product(Luck, (lambda _: 1, lambda sides: sides)):
        document = Document(campaign.table.model_copy(deep=True), known)
        copy = replace(campaign, document=document, events=[], warnings=[], roller=roller, luck=luck)
        await asyncio.to_thread(_rehearse, copy, command)
        outcomes.append(await view_of(copy))
        row.last_number, row.last_id = counts
    return Preview(await view_of(campaign), tuple(outcomes))


def _rehearse(copy: LoadedCampaign[Any], command: Command[Any]) -> None:
    """Play the command, and then any wait that follows it and for which everyone is Ready already."""
    copy.play(command, copy.actor)
    readiness.lapse_for_those_touched(copy)
    waits.end_finished_waits(copy)
