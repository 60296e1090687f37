"""`/rules` for any game: finding a topic by any of its words, and showing it with a menu of the others."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import discord

from timaeus_cogs.plugins.table_pages import TABLE_PAGES, Page
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, paragraphs
from timaeus_rules.core.game import Game
from timaeus_rules.parsing.names import containing, meant
from timaeus_rules.parsing.search import Entry, mentioned, search
from timaeus_rules.parsing.text import fold, listing, quote
from timaeus_rules.refusal import Refusal

__all__ = ["Page", "Rulebook"]

V = TypeVar("V")

_WHEREVER_PRESSED = 0
_MOST_ALSO = 4


@dataclass(frozen=True)
class Rulebook(Generic[V]):
    game: Game[Any, V]
    pages: Callable[[V | None], Sequence[Page]]
    """Returns the pages, overview first. It gets the reader's view, or None where there is no campaign of this game."""
    menu: Button
    """The menu of topics. It needs no handler of its own, since it is routed to `show`."""

    async def show(self, request: Request, *arguments: str) -> None:
        """Show the page that the last argument means. One before it only tells a submenu's id from the menu's."""
        await request.acknowledge()
        pages, typed = await self._pages(request), arguments[-1]
        page, *others = find_pages(typed, pages) if fold(typed) else pages[:1]
        also = f"-# See also {listing(each.title for each in others[:_MOST_ALSO])}." if others else ""
        await request.say(Card(paragraphs(page.body, also), page.heading or page.title), *self._menus(page, pages))

    def _menus(self, page: Page, pages: Sequence[Page]) -> Iterator[discord.ui.Select[Any]]:
        """Yield the menu of topics, and one of the pages under this page or beside it, if there are any."""
        yield self.menu.menu(_WHEREVER_PRESSED, _titles(pages))
        if titles := _titles(pages, parent := page.under or page.title):
            submenu = self.menu.menu(_WHEREVER_PRESSED, titles, "under")
            submenu.placeholder = f"{parent}: more…"
            yield submenu

    async def suggestions(self, request: Request, typed: str) -> list[str]:
        pages = [page for page in await self._pages(request) if page.listed]
        titles = containing(typed, (page.title for page in pages))
        return [*titles, *(page.title for page in pages_about(typed, pages) if page.title not in titles)]

    def menu_of(self, pages: Sequence[Page]) -> list[discord.ui.Select[Any]]:
        """Return a menu that opens these pages, or nothing if there are none."""
        return [self.menu.menu(_WHEREVER_PRESSED, {each.title: each.title for each in pages})] if pages else []

    async def _pages(self, request: Request) -> Sequence[Page]:
        try:
            campaign = request.campaign or await request.glance(self.game)
        except Refusal:
            return self.all_pages(None)
        return self.all_pages(campaign.view if campaign.game == self.game.key else None)

    def all_pages(self, view: V | None) -> list[Page]:
        return [*self.pages(view), *TABLE_PAGES]


def find_pages(typed: str, pages: Sequence[Page]) -> list[Page]:
    """Return the page with this name, or else those that speak of it, the best first."""
    if page := meant(typed, {name: page for page in reversed(pages) for name in _names(page)}):
        return [page]
    if found := pages_about(typed, pages):
        return found
    raise Refusal(f"The rules say nothing of {quote(typed)}. Choose {listing(_titles(pages), 'or')}.")


def _titles(pages: Sequence[Page], under: str = "") -> dict[str, str]:
    return {page.title: page.title for page in pages if page.listed and page.under == under}


def _names(page: Page) -> tuple[str, ...]:
    return page.title, page.title.removeprefix("The "), *page.other_names


def _entries(pages: Sequence[Page]) -> dict[int, Entry]:
    return {at: Entry(_names(page), page.body) for at, page in enumerate(pages)}


def pages_about(typed: str, pages: Sequence[Page]) -> list[Page]:
    """Return the pages that have the most of the typed words, the best first."""
    return [pages[at] for at in search(typed, _entries(pages))]


def pages_named_in(typed: str, pages: Sequence[Page]) -> list[Page]:
    return [pages[at] for at in mentioned(typed, _entries(pages))]
