"""Atlantis's pages of `/rules`."""

from timaeus_cogs.games.atlantis.wording.reference.rulebook import ACTIONS, KIND_TOPICS, OVERVIEW, TOPICS
from timaeus_cogs.games.atlantis.wording.reference.setting import WORLD_PAGES
from timaeus_cogs.plugins.rulebook import Page, Rulebook
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.settings import AtlantisSettings
from timaeus_rules.atlantis.views import View

READ_TOPIC = Button("rules", "Read about…")
READ_KIND = Button("rules-kind", "A kind of action…")
"""Only older answers have this menu."""


def _pages(view: View | None) -> list[Page]:
    settings = view.settings if view else AtlantisSettings()
    return [
        OVERVIEW.page(settings)._replace(listed=False),
        *WORLD_PAGES,
        *(topic.page(settings) for topic in TOPICS),
        *(topic.page(settings)._replace(under=ACTIONS.title) for topic in KIND_TOPICS),
    ]


RULEBOOK = Rulebook(ATLANTIS, _pages, READ_TOPIC)


@READ_KIND.pressed
async def _read_kind(request: Request, key: str) -> None:
    await RULEBOOK.show(request, key)
