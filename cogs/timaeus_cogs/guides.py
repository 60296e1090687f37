"""What a game tells the commands that are common to all games."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from timaeus_cogs.cards import Card
from timaeus_service.sight import Sight


@dataclass(frozen=True)
class Guide:
    key: str
    status: Callable[[Sight[Any]], str]
    """The game's part of `/campaign status`."""
    next_steps: Callable[[Sight[Any]], Card]
    """What the viewer can do now."""
    welcome: Callable[[Sight[Any]], str]
    """The game in a few sentences."""
    commands: Callable[[Sight[Any]], str]
