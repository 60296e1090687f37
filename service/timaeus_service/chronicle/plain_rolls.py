"""A plain roll of any dice, which belongs to no game and spends nothing."""

from dataclasses import dataclass
from typing import Any

from timaeus_rules.core.events import Event
from timaeus_rules.core.passages import Passage, Role
from timaeus_rules.parsing.dice import Die, Face, read_roll, total, write_dice
from timaeus_rules.parsing.text import read_line, tidy
from timaeus_rules.writing.prose import Prose
from timaeus_rules.writing.signed import joined
from timaeus_service.core.caller import Caller
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.gate import WiderAudience, play_channel
from timaeus_service.core.table_command import TableCommand

NOTE_LIMIT = 300


class DiceRolled(Event):
    kind = "table.rolled"
    name: Prose
    """The name of the person who rolled."""
    faces: tuple[Face, ...]
    bonus: int
    note: Prose
    channel_id: int

    @property
    def dice(self) -> str:
        """What was rolled, as in "2d6+1d4-1"."""
        terms = write_dice(Die(each.sides, each.sign) for each in self.faces).replace(" -", "-").replace(" ", "+")
        return terms + f"{self.bonus:+}" * bool(self.bonus)

    @property
    def total(self) -> int:
        return total(self.faces) + self.bonus

    @property
    def passage(self) -> Passage:
        heading = joined(self.name, f" rolls {self.dice}", ": " * bool(self.note), self.note)
        return Passage(self.topic or "", Role.DEED, heading, outcome=f"It comes to {self.total}.")


@dataclass(frozen=True)
class RollDice(TableCommand):
    dice: str
    note: str = ""
    gm_only = False

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        actor, room = campaign.actor, campaign.room
        dice, bonus = read_roll(self.dice)
        note = campaign.sign(read_line(self.note, "A roll's note", NOTE_LIMIT)) if tidy(self.note) else ""
        may_widen = caller.may_widen or room.is_secret
        if (
            caller.access
            and not may_widen
            and caller.access.is_narrower(caller.place.channel_id, await play_channel(campaign))
        ):
            raise WiderAudience(
                "Not everyone at the table can read this place. The roll would be posted here, but would also go in "
                "the chronicle, which they all read."
            )
        rolled = DiceRolled(
            topic=f"dice:{caller.id}",
            name=actor.signed_name,
            faces=tuple(die.roll(campaign.roller) for die in dice),
            bonus=bonus,
            note=note,
            channel_id=caller.place.channel_id,
        )
        campaign.tell(rolled.within(room))
