"""What a player leaves in writing for when they are silent, as data."""

from timaeus_rules.atlantis.tasks.task import Action, Claim, PoolId, Ruling
from timaeus_rules.core.models import Value
from timaeus_rules.writing.prose import Prose

HIGHEST_CAP = 30
LONGEST_ORDER = 50


class Allowance(Value):
    """The dice that the bot may pick for one roll."""

    cap: int
    pools: tuple[PoolId, ...]
    guess: int


class Order(Value):
    """A standing order: the action of any year in which none is handed in."""

    action: Action
    what: Prose
    skill: str
    claims: tuple[Claim, ...]
    allowance: Allowance
    until: int
    """The last year in which the order holds."""
    ruling: Ruling | None = None
    """The GM's ruling on the order, which serves until they rule again."""
    nodded: bool = False
    """Whether the GM has let the order's modifiers stand, which also lasts from year to year."""


class Defence(Value):
    """A saved roll against being killed."""

    skill: str
    allowance: Allowance
