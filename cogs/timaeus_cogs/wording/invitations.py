"""The invitation on a roll's card to tell what happened."""

from dataclasses import replace

from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, lines
from timaeus_service.core.events import Voided
from timaeus_service.posts.outbox import Dispatch

TELL = Button("what-happened", "Tell what happened")


def with_invitation(card: Card, post: Dispatch) -> Card:
    """Add the invitation to a roll's card: a line where typed posts are kept, and otherwise a button for a form."""
    if isinstance(post.event, Voided):
        return card
    if post.keeps_posts:
        return replace(card, body=lines(card.body, "-# ✍️ What happened? The player or the GM can just write it here."))
    return replace(card, buttons=(*card.buttons, TELL(post.campaign_id)))
