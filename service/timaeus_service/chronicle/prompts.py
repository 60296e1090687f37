"""Which prompts a campaign's GM has been offered and has used. Only the GM knows, and an undo changes neither."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from timaeus_rules.core.events import Event
from timaeus_rules.core.game import Command
from timaeus_rules.core.seats import GM, Audience, SeatId
from timaeus_service.chronicle.voices import Speak
from timaeus_service.core.caller import Caller
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.table_command import TableCommand

YEARS_OF_REST = 10
"""How many years, chapters or missions go by before a prompt that was passed over can come back."""


class PromptsOffered(Event):
    kind = "table.prompts-offered"
    venues = ()
    audience: Audience = GM
    hand: tuple[tuple[str, str], ...]
    """The id of each prompt, and the key of its cue."""


class PromptUsed(Event):
    kind = "table.prompt-used"
    venues = ()
    audience: Audience = GM
    prompt: str


@dataclass(frozen=True)
class PromptMemory:
    year: int
    hand: tuple[tuple[str, str], ...]
    """The prompts that are on offer this year, each with the key of its cue."""
    offered_in: Mapping[str, int]
    used: frozenset[str]

    @property
    def barred(self) -> frozenset[str]:
        return self.used | {prompt for prompt, year in self.offered_in.items() if self.year - year <= YEARS_OF_REST}


async def recall(campaign: LoadedCampaign[Any]) -> PromptMemory:
    history = campaign.store.history
    offered_in: dict[str, int] = {}
    hand: tuple[tuple[str, str], ...] = ()
    for record in await history.of_kind(campaign.row.id, PromptsOffered.kind, campaign.year - YEARS_OF_REST):
        offered = PromptsOffered.model_validate_json(record.body).hand
        offered_in |= {prompt: record.year for prompt, _ in offered}
        hand = offered if record.year == campaign.year else hand
    uses = await history.of_kind(campaign.row.id, PromptUsed.kind)
    used = frozenset(PromptUsed.model_validate_json(each.body).prompt for each in uses)
    return PromptMemory(campaign.year, hand, offered_in, used)


def note_use(campaign: LoadedCampaign[Any], caller: Caller) -> None:
    if caller.uses_prompt:
        campaign.tell(PromptUsed(prompt=caller.uses_prompt))


@dataclass(frozen=True)
class OfferPrompts(TableCommand):
    hand: tuple[tuple[str, str], ...]

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        campaign.tell(PromptsOffered(hand=self.hand))


@dataclass(frozen=True)
class Narrate(TableCommand):
    """Tell the table something in the GM's own voice, and call the player whom it concerns."""

    text: str
    concerns: SeatId
    also: Command[Any] | None = None
    """A command by which the game notes what has been brought into the story."""

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        seat = campaign.seats.get(self.concerns)
        calls = (seat.id,) if seat and seat.present and not seat.away and campaign.room.admits(seat) else ()
        await Speak("The GM", self.text, calls, to_the_table=True).run(campaign, caller)
        if self.also:
            campaign.play(self.also, campaign.actor)
