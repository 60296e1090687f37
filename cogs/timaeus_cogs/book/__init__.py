"""A campaign as a book that the whole table may read."""

from collections.abc import Mapping
from typing import Any, Literal

from timaeus_cogs.book import html, markdown
from timaeus_cogs.book.edition import Edition
from timaeus_cogs.book.outline import lay_out
from timaeus_cogs.book.record import Record, read_record
from timaeus_cogs.plugins.registry import installed

Format = Literal["html", "markdown"]


def edition_of(record: Record) -> Edition:
    if (plugin := installed().get(record.game)) is None:
        return Edition()
    return plugin.edition(record) if plugin.edition else Edition(chapter=plugin.guide.chapter.capitalize())


def render(record: Record, edition: Edition, form: Format) -> bytes:
    write = html.write if form == "html" else markdown.write
    return write(lay_out(record, edition)).encode()


def write_book(export: Mapping[str, Any], form: Format) -> bytes:
    """Return the book, which is the same from anyone's export. This can take seconds, so keep it off the event loop."""
    record = read_record(export)
    return render(record, edition_of(record), form)
