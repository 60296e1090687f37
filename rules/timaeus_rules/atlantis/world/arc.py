"""The campaign's arc, as data: the Fall, the Dawn, and the assumptions of the paradigm."""

from enum import StrEnum

from timaeus_rules.core.models import Model, Value


class Fall(StrEnum):
    SUNK = "sunk"
    PRESERVED = "preserved"
    DESTROYED = "destroyed"
    CRUMBLED = "crumbled"
    ABANDONED = "abandoned"

    @property
    def told(self) -> str:
        """The words that follow "Atlantis" to tell of this fall."""
        return "has crumbled" if self is Fall.CRUMBLED else f"is {self}"

    @property
    def is_deadly(self) -> bool:
        """Whether those who are still in the city when the year closes leave the story."""
        return self in (Fall.SUNK, Fall.PRESERVED, Fall.DESTROYED)


class Law(StrEnum):
    """The assumptions on which a rule rests. Breaking one switches that rule off."""

    FALL = "Atlantis will fall"
    ENGINE = "The Engine cannot be changed"
    WAR = "Humans and Atlantis cannot be at peace"
    CROSSBREEDING = "After the Fall only crossbreeding lowers Degeneration"
    DEGENERATION = "Whoever has affinities degenerates"
    FADING = "Without colonies magic and high technology fade"


class Condition(Value):
    """The means for some other task."""

    name: str
    until: int
    """The last year in which the condition holds, unless a routine keeps it up."""


class Arc(Model):
    fall: Fall | None = None
    fell_in: int | None = None
    dawn: bool = False
    destruction: int = 0
    """How much of the 100 that destroys Atlantis has been done."""
    assumptions: dict[str, bool] = {law.value: True for law in Law}
    """Whether each assumption still holds."""
    conditions: list[Condition] = []

    def holds(self, law: Law) -> bool:
        return self.assumptions[law]

    @property
    def part(self) -> str:
        return "the Dawn" if self.dawn else "the transition" if self.fall else "the Fall"
