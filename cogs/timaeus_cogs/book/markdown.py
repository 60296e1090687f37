"""The book as Markdown: the same pages, with tables for pictures.

Markdown cannot hide text, so each spoiler gets a number in its place and is printed at the very end.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from timaeus_cogs.book.commonmark import line, plain, quoted, table, written
from timaeus_cogs.book.edition import Score
from timaeus_cogs.book.pages import Book, Chapter, Loved, Person, Piece, excerpt_of
from timaeus_cogs.book.prose import read_phrase, read_prose
from timaeus_rules.core.passages import Role
from timaeus_rules.parsing.text import listing
from timaeus_rules.writing.nodes import Node
from timaeus_rules.writing.spoilers import rewritten


@dataclass(frozen=True)
class _Draft(Book):
    """A book that is being written, with the number of each spoiler that has been met so far."""

    spoilers: dict[str, int] = field(default_factory=dict)

    def set_aside(self, text: str) -> str:
        return rewritten(text, lambda hidden: f"(spoiler {self.spoilers.setdefault(hidden, len(self.spoilers) + 1)})")


def write(original: Book) -> str:
    book = _Draft(**vars(original))
    sections = [(title, list(body)) for title, body in _sections(book)]
    sections = [(title, body) for title, body in sections if body]
    blocks = [
        f"# {plain(book.title)}",
        _italic(book.edition.subtitle),
        plain(f"Told by {listing(book.tellers)}") if book.tellers else "",
        "## Contents",
        "\n".join(f"- [{plain(title)}](#{_slug(title)})" for title, _ in sections),
        *(block for title, body in sections for block in (f"## {plain(title)}", *body)),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _slug(title: str) -> str:
    """Return the anchor that most Markdown readers give a heading."""
    return "".join(letter for letter in title.lower().replace(" ", "-") if letter.isalnum() or letter == "-")


def _sections(book: _Draft) -> Iterator[tuple[str, Iterable[str]]]:
    for part in book.divisions:
        chapters = (block for chapter in part.chapters for block in _chapter(book, chapter))
        yield part.title or "The story", (_italic(part.gloss), *chapters)
    yield book.edition.closing_title, (block for piece in book.closing for block in _piece(book, piece))
    yield "The best-loved posts", (block for loved in book.loved for block in _loved(book, loved))
    for plate in book.edition.plates:
        yield plate.title, (plain(plate.caption), table(plate.table))
    yield "The characters", (block for person in book.people for block in _person(book, person))
    yield "Notes", (block for note in book.notes for block in _note(book, note))
    yield "Spoilers", (f"**{at}**\n\n{written(read_prose(text, book.users))}" for text, at in book.spoilers.items())


def _italic(text: str) -> str:
    return plain(text) and f"*{plain(text)}*"


def _bold(text: str) -> str:
    return plain(text) and f"**{plain(text)}**"


def _prose(book: _Draft, text: str) -> str:
    return written(read_prose(book.set_aside(text), book.users))


def _phrase(book: _Draft, text: str, role: Role | None = None) -> list[Node]:
    return read_phrase(book.set_aside(text), book.users, role)


def _scores(scores: Iterable[Score]) -> str:
    return " · ".join(f"{name} {level}" for name, level in scores)


def _chapter(book: _Draft, chapter: Chapter) -> Iterator[str]:
    yield f"### {plain(chapter.title)}"
    for before, piece in zip([None, *chapter.pieces], chapter.pieces, strict=False):
        # Words with no name above them would be taken for the last speaker's.
        if before and before.is_spoken and piece.text and not piece.heading:
            yield _bold("Narrator")
        yield from _piece(book, piece)
        yield piece.praise and _italic(f"♥ Best loved: {piece.praise}")
    yield from (f"♥ Best loved: {_unkept(loved)}" for loved in chapter.unkept)
    for piece in chapter.summaries:
        yield from _piece(book, piece)
    yield "\n".join(f"- {_deed(book, piece)}" for piece in chapter.asides)
    yield from (_italic(_scores(piece.telling.scores)) for piece in chapter.summaries)


def _deed(book: _Draft, piece: Piece) -> str:
    parts = (_phrase(book, piece.heading, piece.role), _phrase(book, piece.outcome))
    return " — ".join(filter(None, map(line, parts)))


def _piece(book: _Draft, piece: Piece) -> Iterator[str]:
    telling, text, heading = piece.telling, _prose(book, piece.text), _phrase(book, piece.heading, piece.role)
    if piece.role is Role.SCENE:
        yield from (quoted(text), "* * *") if piece.closes else (f"#### {line(heading)}",)
    elif piece.role is Role.DEED:
        dice = " ".join(f"{'−' if each.sign < 0 else ''}{each.face}" for each in telling.dice)
        numbers = "; ".join(filter(None, (dice and f"dice {dice}", telling.odds)))
        yield from (_bold(piece.cast[0].name) if text and piece.cast else "", text)
        yield quoted(_deed(book, piece) + (numbers and f" {plain(f'({numbers})')}"))
    else:
        yield from ("" if piece.continues else line([Node("bold", children=heading)]), text)
        yield plain(f"— {piece.by}") if piece.role is Role.NARRATION and telling.signed and piece.by else ""
        yield line(_phrase(book, piece.outcome))


def _note(book: _Draft, note: Piece) -> Iterator[str]:
    yield f"### {line(_phrase(book, note.heading))}"
    yield _prose(book, note.text)


def _unkept(loved: Loved) -> str:
    return plain(f"a post by {loved.by}, with {loved.praise}.") + (f" <{loved.link}>" if loved.link else "")


def _loved(book: _Draft, loved: Loved) -> Iterator[str]:
    when = _bold(f"{book.edition.chapter} {loved.chapter}")
    if loved.piece:
        yield f"{when}: {plain(f'by {loved.by}, with {loved.praise}.')}"
        yield quoted(_prose(book, excerpt_of(loved.piece)) or _deed(book, loved.piece))
    else:
        yield f"{when}: {_unkept(loved)}"


def _person(book: _Draft, person: Person) -> Iterator[str]:
    profile, word = person.profile, book.edition.chapter
    facts = [*profile.facts, *((name, _scores(scores)) for name, scores in profile.scores.items() if scores)]
    yield f"### {plain(person.face.name)}"
    yield _italic(profile.epithet)
    yield quoted(_prose(book, person.text))
    yield "  \n".join(f"{_bold(name)}: {line(_phrase(book, fact))}" for name, fact in facts)
    own = f"{plain(person.face.name)}: "
    yield "\n".join(f"- {plain(word)} {each.chapter}: {_deed(book, each).removeprefix(own)}" for each in person.life)
    yield plain(f"Heard in {word.lower()} {listing(map(str, person.heard_in))}.") if person.heard_in else ""
