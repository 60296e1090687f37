"""An open thread in a line, wherever one is listed."""

from timaeus_cogs.ui.text.markup import phrase
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_service.chronicle.open_threads import OpenThread

OPEN_THREADS = Button("matters", "Open threads")


def thread_line(thread: OpenThread, chapter: str) -> str:
    """Return a thread with its age. `chapter` is what the game calls one of its years."""
    since = f"{chapter} {thread.year}"
    when = f"since {since}" if thread.id else f"at stake in {since}, with no outcome told"
    return f"{'🔒' if thread.secret else '🧵'} {phrase(thread.text)} · *{when}*"
