"""What an event gives to the chronicle."""

from enum import StrEnum
from typing import NamedTuple

from timaeus_rules.parsing.text import fold
from timaeus_rules.writing.spoilers import veil


class Role(StrEnum):
    NARRATION = "narration"
    SPEECH = "speech"
    DEED = "deed"
    """A task or a check, with any scene."""
    MILESTONE = "milestone"
    SUMMARY = "summary"
    POST = "post"
    SCENE = "scene"
    """The opening or the closing of a scene."""
    NOTE = "note"
    MATTER = "matter"
    """Something that was noted as unfinished."""


def summary_key(year: int) -> str:
    return f"summary:{year}"


class Passage(NamedTuple):
    key: str
    """A later passage with the same key takes its place."""
    role: Role
    heading: str
    """The heading, in plain text. A deed's has its player's words in it, and is read as markdown."""
    text: str = ""
    """People's writing, in Discord's markdown."""
    characters: tuple[str, ...] = ()
    outcome: str = ""
    """How a deed came out, in plain text."""
    gone: bool = False

    @property
    def words(self) -> str:
        """Return what a search reads. Spoilers are left out, since a hit would give them away."""
        return fold(" ".join(map(veil, (self.heading, self.text, self.outcome, *self.characters))))
