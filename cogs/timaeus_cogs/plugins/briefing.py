"""What a game hands to the GM's briefing: its prompts, what they can be about, and the forms that they fill."""

import tomllib
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import resources
from typing import Any, Generic, TypeVar

from discord import ButtonStyle

from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card
from timaeus_rules.core.game import Command
from timaeus_rules.prompts.deck import Deck, Vocabulary
from timaeus_rules.prompts.drawing import Cue, Offer
from timaeus_service.core.view import CampaignView
from timaeus_service.history.briefings import Background

V = TypeVar("V")

TELL_PROMPT = Button("tell-prompt", "Tell", ButtonStyle.primary)
"""The use of a prompt that any game can offer: the GM tells it to the table."""

Part = Callable[[Request, CampaignView[V]], Awaitable[Card]]
"""A few lines of the briefing, with any controls. One with nothing to say has an empty body."""


@dataclass(frozen=True, kw_only=True)
class Briefing(Generic[V]):
    package: str
    """The package whose folder `prompts` holds the game's own files of prompts."""
    vocabulary: Vocabulary
    cues: Callable[[Background[V]], Iterable[Cue]]
    """Returns all that a prompt could be about now."""
    uses: Callable[[CampaignView[V], Offer, bool], Sequence[Button]]
    """Returns the buttons that fill a form from a prompt and would work now, given whether it has been used already.

    Each button's handler gets the prompt's id.
    """
    advice: Callable[[CampaignView[V]], str]
    """Returns a sentence on what those buttons do."""
    opening: Callable[[Background[V]], str] = lambda background: ""
    """Returns what stands above the prompts."""
    on_telling: Callable[[Offer], Command[Any] | None] = lambda offer: None
    """Returns the command, if any, by which the game notes that a prompt has been told with `TELL_PROMPT`."""
    looks_back_on: str = ""
    """The kind of event of which the `Background` holds the latest."""
    parts: Sequence[Part[V]] = ()
    """What follows the prompts, after the parts that every game has."""

    @cached_property
    def deck(self) -> Deck:
        files = sorted((resources.files(self.package) / "prompts").iterdir(), key=lambda file: file.name)
        contents = {each.name: tomllib.loads(each.read_text("utf-8")) for each in files if each.name.endswith(".toml")}
        return Deck(self.vocabulary).with_files(contents)
