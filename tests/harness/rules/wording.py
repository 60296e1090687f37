"""Putting an event of the rules into the bot's words, with no database and no Discord."""

from datetime import UTC, datetime

from timaeus_cogs.plugins.registry import routes
from timaeus_cogs.ui.widgets.cards import pages
from timaeus_cogs.wording import posts
from timaeus_cogs.wording.event_sentences import briefs_of
from timaeus_service.posts.outbox import Dispatch


def check_worded(event, seats):
    """The event's post fits into messages, and its sentences for `/catchup` can be made."""
    routes()  # This imports every game's wording.
    users = {seat: seat for seat in seats}
    post = Dispatch(1, 1, 1, datetime.now(UTC), event, 1, False, {}, None, seats, users, {}, (), "", None)
    assert not event.venues or pages(posts.word(event, post))
    briefs_of(event, seats)
