"""The games that add something to their books."""

from timaeus_cogs.atlantis import book as atlantis
from timaeus_cogs.book.edition import Edition
from timaeus_cogs.book.record import Record

_CHAPTERS = {"cities": "Mission"}


def edition_of(record: Record) -> Edition:
    # The games import this package, so they can be looked into only once both have loaded.
    editors = {"atlantis": atlantis.edition}
    return (
        editors[record.game](record)
        if record.game in editors
        else Edition(chapter=_CHAPTERS.get(record.game, "Chapter"))
    )
