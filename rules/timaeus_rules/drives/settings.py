"""What a table of Drives and Traits can change."""

from datetime import timedelta
from enum import StrEnum
from typing import Annotated

from timaeus_rules.core.settings import Setting, Settings, length, switch
from timaeus_rules.parsing.names import find


class Harm(StrEnum):
    HIT_POINTS = "hit-points"
    SAVE = "save"
    STORY = "story"


class Growth(StrEnum):
    LEVELS = "levels"
    DEEDS = "deeds"


def _read_harm(text: str) -> Harm:
    return find(text, {each.value: each for each in Harm} | {"hp": Harm.HIT_POINTS}, "There is no kind of harm")


def _read_growth(text: str) -> Growth:
    return find(text, {each.value: each for each in Growth}, "There is no kind of growth")


class DrivesSettings(Settings):
    call_length: Annotated[timedelta | None, length("How long a called check waits for its player")] = timedelta(days=2)
    luck: Annotated[bool, switch("A trait that works against a character earns luck")] = True
    harm: Annotated[Harm, Setting("How harm is kept: hit-points, save or story", _read_harm)] = Harm.HIT_POINTS
    growth: Annotated[Growth, Setting("Where trait points come from: levels or deeds", _read_growth)] = Growth.LEVELS
    training: Annotated[bool, switch("A level's trait point waits until the GM says that it is trained")] = False

    @property
    def keeps_hit_points(self) -> bool:
        return self.harm is Harm.HIT_POINTS
