"""What an event gives to the chronicle."""

from enum import StrEnum
from typing import NamedTuple


class Role(StrEnum):
    NARRATION = "narration"
    SPEECH = "speech"
    DEED = "deed"
    """A task or a check, with any scene."""
    MILESTONE = "milestone"
    SUMMARY = "summary"
    POST = "post"
    NOTE = "note"


class Passage(NamedTuple):
    key: str
    """A later passage with the same key takes its place."""
    role: Role
    heading: str
    """Plain text."""
    text: str = ""
    """People's writing, in Discord's markdown."""
    characters: tuple[str, ...] = ()
    outcome: str = ""
    """Plain text: how a deed came out."""
    gone: bool = False
