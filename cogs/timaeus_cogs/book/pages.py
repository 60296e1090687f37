"""A book as data, ready for either form. Each `text` and a deed's heading are markdown, and the rest is plain."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from timaeus_cogs.book.edition import Edition, Profile, Telling
from timaeus_cogs.ui.text.markup import excerpt
from timaeus_rules.core.passages import Role

_QUOTED = 300


class Face(NamedTuple):
    """A character's link, name and portrait, which are shown wherever the character appears."""

    anchor: str
    name: str
    portrait: str | None


@dataclass(frozen=True)
class Piece:
    """One entry of the chronicle, as the book shows it."""

    anchor: str
    chapter: int
    role: Role
    heading: str
    text: str
    outcome: str
    by: str
    cast: Sequence[Face]
    telling: Telling
    praise: str
    continues: bool = False
    """Whether the piece before is in the same voice, so that this one needs no name."""
    closes: bool = False
    """Whether the piece ends a scene."""

    @property
    def is_spoken(self) -> bool:
        """Say whether the piece is in a named voice, and not narration."""
        return self.role in (Role.SPEECH, Role.POST) and bool(self.heading)

    @property
    def slight(self) -> bool:
        return self.telling.slight and not (self.text or self.praise)


def excerpt_of(piece: Piece) -> str:
    """Return the first lines of a piece, which are quoted among the best loved."""
    return excerpt(piece.text, _QUOTED)


class Loved(NamedTuple):
    chapter: int
    by: str
    praise: str
    piece: Piece | None
    """The post's entry, or None if the post was not kept in the chronicle."""
    link: str


@dataclass(frozen=True)
class Chapter:
    number: int
    title: str
    pieces: Sequence[Piece]
    asides: Sequence[Piece]
    summaries: Sequence[Piece]
    unkept: Sequence[Loved]
    is_run: bool = False
    """Whether it stands for several chapters in which nothing was told."""


@dataclass(frozen=True)
class Division:
    """A part's chapters. A book with no parts has one division, with no title."""

    title: str
    gloss: str
    span: str
    chapters: Sequence[Chapter]
    landmarks: Sequence[Piece]


@dataclass(frozen=True)
class Person:
    face: Face
    profile: Profile
    text: str
    life: Sequence[Piece]
    heard_in: Sequence[int]


@dataclass(frozen=True)
class Book:
    title: str
    tellers: Sequence[str]
    users: Mapping[str, str]
    edition: Edition
    divisions: Sequence[Division]
    closing: Sequence[Piece]
    loved: Sequence[Loved]
    people: Sequence[Person]
    notes: Sequence[Piece]
