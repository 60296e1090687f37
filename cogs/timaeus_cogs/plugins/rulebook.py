"""`/rules` for any game: finding a topic by any of its words, and showing it with a menu of the others."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

import discord

from timaeus_cogs.ui.buttons import Button
from timaeus_cogs.ui.cards import Card, paragraphs
from timaeus_cogs.ui.request import Request
from timaeus_rules.core.game import Game
from timaeus_rules.parsing.names import containing, meant
from timaeus_rules.parsing.search import Entry, search
from timaeus_rules.parsing.text import fold, listing, quote
from timaeus_rules.refusal import Refusal

V = TypeVar("V")

_WHEREVER_PRESSED = 0
_MOST_ALSO = 4


class Page(NamedTuple):
    title: str
    body: str
    """The page's text, as markdown that is already escaped."""
    other_names: Sequence[str] = ()
    heading: str = ""
    """The heading above the page, if that is not its title."""
    listed: bool = True
    under: str = ""
    """The title of the page from whose submenu it is reached, if it is not in the main menu."""


@dataclass(frozen=True)
class Rulebook(Generic[V]):
    game: Game[Any, V]
    pages: Callable[[V | None], Sequence[Page]]
    """Returns the pages, overview first. It gets the reader's view, or None where there is no campaign of this game."""
    menu: Button
    submenu: Button | None = None
    """`menu` and `submenu` need no handlers of their own, since both are routed to `show`."""

    async def show(self, request: Request, typed: str) -> None:
        await request.acknowledge()
        pages = await self._pages(request)
        page, *others = self._find(typed, pages) if fold(typed) else pages[:1]
        also = f"-# See also {listing(each.title for each in others[:_MOST_ALSO])}." if others else ""
        menus = (
            menu.menu(_WHEREVER_PRESSED, titles)
            for menu, parent in ((self.menu, ""), (self.submenu, page.under or page.title))
            if menu and (titles := {each.title: each.title for each in pages if each.listed and each.under == parent})
        )
        await request.say(Card(paragraphs(page.body, also), page.heading or page.title), *menus)

    async def suggestions(self, request: Request, typed: str) -> list[str]:
        pages = [page for page in await self._pages(request) if page.listed]
        titles = containing(typed, (page.title for page in pages))
        return [*titles, *(page.title for page in having(typed, pages) if page.title not in titles)]

    def menu_of(self, pages: Sequence[Page]) -> list[discord.ui.Select[Any]]:
        """Return a menu that opens these pages, or nothing if there are none."""
        return [self.menu.menu(_WHEREVER_PRESSED, {each.title: each.title for each in pages})] if pages else []

    async def _pages(self, request: Request) -> Sequence[Page]:
        try:
            return self.pages((await request.glance(self.game)).view)
        except Refusal:
            return self.pages(None)

    def _find(self, typed: str, pages: Sequence[Page]) -> list[Page]:
        """Return the page with this name, or else those that speak of it, the best first."""
        if page := meant(typed, {name: page for page in pages for name in _names(page)}):
            return [page]
        if found := having(typed, pages):
            return found
        titles = [page.title for page in pages if page.listed and not page.under]
        titles += [self.submenu.label.rstrip("…").lower()] if self.submenu else []
        raise Refusal(f"The rules say nothing of {quote(typed)}. Choose {listing(titles, 'or')}.")


def _names(page: Page) -> tuple[str, ...]:
    return page.title, page.title.removeprefix("The "), *page.other_names


def having(typed: str, pages: Sequence[Page]) -> list[Page]:
    return [pages[at] for at in search(typed, {at: Entry(_names(page), page.body) for at, page in enumerate(pages)})]
