"""Looking things up in the chronicle."""

import re
from collections.abc import Collection, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

from timaeus_rules.core.passages import Role
from timaeus_rules.core.seats import audiences
from timaeus_rules.parsing.text import fold, read_line
from timaeus_rules.refusal import Refusal
from timaeus_service.chronicle.entries import (
    Entry,
    EntryAmended,
    PostKept,
    PostTaken,
    handle_of,
    in_order,
    message_of,
    post_key,
)
from timaeus_service.chronicle.records import History, entries_in, find_entries, history_of
from timaeus_service.chronicle.typed_posts import taken_posts
from timaeus_service.core.caller import Caller
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.journal import contribution_of
from timaeus_service.core.unit_of_work import UnitOfWork
from timaeus_service.core.view import CampaignView, view_of

MOST_FOUND = 50
MOST_WORDS = 10
SEARCH_LIMIT = 200
STRETCH = 200
"""A year is read in stretches of this many entries, and of a stretch's posts only those of one page are loaded."""
_POST_HANDLES = "m"
_REACH_OF_DIGESTS = 2000
"""Earlier versions named a kept post by a digest too, and listed this many of a year's entries."""
_GONE = "That is no longer in the chronicle. /chronicle year shows what is."


class Bookmark(NamedTuple):
    """A place in a year. It goes into buttons, and so holds no record's id, which would count others' secrets."""

    start: int = 0
    """How many entries come before the place, from the beginning of its stretch."""
    after: str = ""
    """The handle of the entry that ends the stretch before, if there is one."""


@dataclass(frozen=True)
class Found:
    campaign: CampaignView[Any]
    year: int
    entries: list[Entry]
    links: dict[str, str]
    """The link to each entry's post, by the entry's key."""
    next_page: Bookmark | None = None
    next_stretch: Bookmark | None = None


async def look_up(campaign: LoadedCampaign[Any], keys: Collection[str]) -> tuple[list[Entry], dict[str, str]]:
    """Return the entries that have these keys, oldest first, and the links to their posts."""
    history = await history_of(campaign, keys)
    return entries_in(history), await _links(campaign, history)


async def _links(campaign: LoadedCampaign[Any], history: History) -> dict[str, str]:
    posts = {record.entry or "": contribution_of(event, record) for record, event in history if event.is_posted}
    posted = await campaign.links(posts.values())
    links = {key: posted[contribution] for key, contribution in posts.items() if contribution in posted}
    return links | {each.passage.key: each.link for _, each in history if isinstance(each, PostKept) and each.link}


class Chronicle:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work

    async def year(self, caller: Caller, year: int | None, bookmark: Bookmark, most: int) -> Found:
        """Return a page of a year's entries, oldest first. A struck entry is shown only to its writers and the GMs."""
        async with self._unit_of_work.reading() as transaction:
            campaign = await transaction.find(caller)
            year = campaign.year if year is None else year
            if not 0 <= year <= campaign.year:
                raise Refusal(f"The chronicle runs to {campaign.year}, and has nothing under {year}.")
            return await _page(campaign, year, bookmark, most)

    async def search(self, caller: Caller, typed: str, character: str = "") -> Found:
        """Return the entries that have every word, newest first. A word may match part of one, but a name may not."""
        text = fold(read_line(f"{typed} {character}", "What you search for", SEARCH_LIMIT))
        words = [word for each in text.split()[:MOST_WORDS] if (word := each.strip("\"'.,;:!?"))] or text.split()
        async with self._unit_of_work.reading() as transaction:
            campaign = await transaction.find(caller)
            hits, links = await _search(campaign, words, fold(character), MOST_FOUND) if words else ([], {})
            return Found(await view_of(campaign), campaign.year, hits, links)

    async def post_on_offer(self, caller: Caller, message_id: int | None = None) -> PostKept | None:
        """Return the caller's latest post, or the one with this id, if a form may take its words."""
        async with self._unit_of_work.reading() as transaction:
            return await taken_posts.on_offer(await transaction.find(caller), message_id)

    async def entry(self, caller: Caller, handle: str, year: int) -> Found:
        """Return the entry that a button's handle names."""
        async with self._unit_of_work.reading() as transaction:
            campaign = await transaction.find(caller)
            found, links = await look_up(campaign, await _keys_at(campaign, handle, year))
            if not (found and found[0].shown_to(campaign.viewer, campaign.user_id)):
                raise Refusal(_GONE)
            return Found(await view_of(campaign), year, found[:1], links)


async def _page(campaign: LoadedCampaign[Any], year: int, bookmark: Bookmark, most: int) -> Found:
    """Read on from a bookmark until one entry more than a page holds has been found, or the year is over."""
    start, handle = bookmark
    after = await _first_record(campaign, handle, year) if handle else 0
    shown: list[tuple[Bookmark, Entry]] = []
    read: History = []
    while True:
        begun = await _begun(campaign, year, after, STRETCH + 1)
        keys = [key for _, key in begun[:STRETCH]]
        play = await history_of(campaign, [key for key in keys if not message_of(key)])
        keys = in_order(keys, entries_in(play))
        while len(shown) <= most and (some := keys[start : start + most + 1]):
            history = await _with_posts(campaign, play, [key for key in some if message_of(key)])
            listed = {each.passage.key: each for each in entries_in(history) if _is_listed(campaign, each)}
            shown += [(Bookmark(at, handle), listed[key]) for at, key in enumerate(some, start) if key in listed]
            read += [(record, event) for record, event in history if record.entry in some]
            start += len(some)
        further = Bookmark(0, entry_handle(begun[STRETCH - 1][1])) if len(begun) > STRETCH else None
        if further is None or len(shown) > most:
            break
        start, handle, after = start - STRETCH, further.after, begun[STRETCH - 1][0]
    page = [entry for _, entry in shown[:most]]
    following = shown[most][0] if len(shown) > most else None
    return Found(await view_of(campaign), year, page, await _links(campaign, read), following, further)


async def _first_record(campaign: LoadedCampaign[Any], handle: str, year: int) -> int:
    for record, event in await history_of(campaign, await _keys_at(campaign, handle, year)):
        if not isinstance(event, EntryAmended):
            return record.id
    raise Refusal("The chronicle has changed since that page. /chronicle year starts again.")


async def _with_posts(campaign: LoadedCampaign[Any], play: History, keys: Collection[str]) -> History:
    """Add some posts to a history, and any entry that took their words into a form and so is shown in their place."""
    posts = await history_of(campaign, keys)
    takers = {event.by for _, event in posts if isinstance(event, PostTaken)} - {record.entry for record, _ in play}
    return sorted([*play, *posts, *await history_of(campaign, takers)], key=lambda each: each[0].id)


def _is_listed(campaign: LoadedCampaign[Any], entry: Entry) -> bool:
    return entry.passage.role is not Role.NOTE and entry.shown_to(campaign.viewer, campaign.user_id)


async def _begun(campaign: LoadedCampaign[Any], year: int, after: int, most: int) -> Sequence[tuple[int, str]]:
    """Return the entries that begin in a year. An amendment begins none, though it can outlive an undone entry."""
    return await campaign.store.chronicle.begun_in(
        campaign.row.id, audiences(campaign.viewer), year, EntryAmended.kind, after=after, most=most
    )


async def naming(campaign: LoadedCampaign[Any], name: str, most: int) -> tuple[list[Entry], dict[str, str]]:
    """Return the newest entries that have a name in them, newest first, and their links."""
    return await _search(campaign, fold(name).split()[:MOST_WORDS], fold(name), most)


async def _search(
    campaign: LoadedCampaign[Any], words: list[str], name: str, most: int
) -> tuple[list[Entry], dict[str, str]]:
    """Return the newest entries that have the words and the name as they stand now, and their links."""
    queries = campaign.store.chronicle
    named = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)" if name else "")

    def is_hit(entry: Entry) -> bool:
        text = entry.passage.words if entry.stands else ""
        return all(word in text for word in words) and bool(named.search(text))

    async def add(hits: dict[str, History], keys: Sequence[str]) -> None:
        done = 0
        while some := keys[done : done + most - len(hits)]:
            history = await history_of(campaign, some)
            done += len(some)
            for key in (each.passage.key for each in entries_in(history) if is_hit(each)):
                hits[key] = [(record, event) for record, event in history if record.entry == key]

    written: dict[str, History] = {}
    async with aclosing(queries.containing(campaign.row.id, audiences(campaign.viewer), words, name)) as pages:
        async for page in pages:
            await add(written, [key for key, text in page if key not in written and named.search(text)])
            if len(written) == most:
                break
    # No one record need have all the words of an entry that the GM has edited, since its heading is not in the edit.
    edited: dict[str, History] = {}
    await add(edited, await queries.keys_with_any(campaign.row.id, EntryAmended.kind, words))
    history = sorted(chain(*(written | edited).values()), key=lambda each: each[0].id)
    return entries_in(history)[::-1][:most], await _links(campaign, history)


def entry_handle(key: str) -> str:
    """Return what names an entry in a button. A post's key follows from it, as a year may have too many to look at."""
    return f"{_POST_HANDLES}{message_id}" if (message_id := message_of(key)) else handle_of(key)


async def entry_at(campaign: LoadedCampaign[Any], handle: str, year: int) -> Entry:
    """Return the entry with this handle, or refuse. An amendment's key can outlive an undone entry."""
    found = await find_entries(campaign, await _keys_at(campaign, handle, year))
    if not found:
        raise Refusal(_GONE)
    return found[0]


async def _keys_at(campaign: LoadedCampaign[Any], handle: str, year: int) -> set[str]:
    if handle.startswith(_POST_HANDLES):
        return {post_key(handle.removeprefix(_POST_HANDLES))}
    keys = await campaign.store.chronicle.keys_of_play(campaign.row.id, year)
    return {key for key in set(keys) if handle_of(key) == handle} or {
        key for _, key in await _begun(campaign, year, 0, _REACH_OF_DIGESTS) if handle_of(key) == handle
    }
