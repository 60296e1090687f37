"""Open threads: listing the story's unfinished matters, noting one, and settling one."""

from dataclasses import replace
from typing import Any

from timaeus_cogs.plugins.registry import guide_to
from timaeus_cogs.ui.autocomplete import CHOICE_LIMIT
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import clip, phrase
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.ui.widgets.forms import Field, Form
from timaeus_cogs.wording.my_turn import Agenda
from timaeus_cogs.wording.open_threads import OPEN_THREADS, thread_line
from timaeus_cogs.wording.posts import name, word
from timaeus_rules.writing.markdown import plain_text, read
from timaeus_rules.writing.spoilers import veil
from timaeus_service.chronicle.open_threads import (
    LINE_LIMIT,
    MatterNoted,
    NoteMatter,
    OpenThread,
    SettleMatter,
    has_room,
)
from timaeus_service.core.view import CampaignView
from timaeus_service.posts.outbox import Dispatch

NOTE = Button("matter-note", "Note a thread")
SETTLE = Button("matter-settle", "Settle a thread…")
REOPEN = Button("matter-reopen", "Leave it open after all")
MATTER = Form(
    "matter",
    "An open thread",
    (Field("text", "What is left unfinished?", LINE_LIMIT, example="Who sent the unsigned letter?"),),
)

_IN_THE_BRIEFING = 3
_ABOUT = "An open thread is something that the story has left unfinished, such as a debt, a promise or a mystery."


def _lines(campaign: CampaignView[Any], threads: list[OpenThread]) -> str:
    return lines(*(thread_line(each, guide_to(campaign.game).chapter) for each in threads))


def _label(thread: OpenThread) -> str:
    return clip(plain_text(read(veil(thread.text))).strip() or "A thread", CHOICE_LIMIT)


def _offer_changes(agenda: Agenda[Any], threads: list[OpenThread]) -> None:
    for secret in (False, True) if agenda.campaign.seat.gm else (False,):
        if has_room(threads, secret=secret):
            agenda.offer(agenda.button(NOTE, int(secret), label="Note a secret thread" * secret))
        options = {each.id: _label(each) for each in threads if each.id and each.secret == secret}
        menu = replace(SETTLE, label="Settle a secret thread…") if secret else SETTLE
        agenda.offer(agenda.menu(menu, options, int(secret)))


async def _list(request: Request, said: str = "", reopens: str = "") -> None:
    await request.acknowledge()
    campaign, threads = await request.service.open_threads.all(request.caller)
    agenda = Agenda(campaign)
    if reopens:
        agenda.last.append(agenda.button(REOPEN, reopens))
    if campaign.viewer and not campaign.archived:
        _offer_changes(agenda, threads)
    body = paragraphs(
        said,
        _lines(campaign, threads) or "No thread is open.",
        f"-# {_ABOUT} The GM's briefing brings back those that have lain longest.",
    )
    await request.say(Card(body, OPEN_THREADS.label, Colour.GOLD, agenda.controls()))


def threads_part(campaign: CampaignView[Any], threads: list[OpenThread]) -> Card:
    """Return the part of the GM's briefing that brings back the threads that have lain longest."""
    more = len(threads[_IN_THE_BRIEFING:])
    said = _lines(campaign, threads[:_IN_THE_BRIEFING])
    body = lines("**Still open**" + f" (and {more} more)" * bool(more), said) if threads else ""
    return Card(body, buttons=(OPEN_THREADS(campaign.id, label="Settle or note a thread" * bool(threads)),))


@OPEN_THREADS.pressed
async def _show(request: Request) -> None:
    await _list(request)


@NOTE.pressed
async def _ask(request: Request, secret: str) -> None:
    readers = "Only GMs will see this one." if secret == "1" else "The whole table will see it."
    await request.open(MATTER(secret), f"{_ABOUT} {readers}")


@MATTER.submitted
async def _note(request: Request, secret: str, *, text: str) -> None:
    await request.manage(NoteMatter(text, secret == "1"))
    await _list(request, "It is noted, and only GMs can see it." if secret == "1" else "It is noted.")


@SETTLE.pressed
async def _settle(request: Request, _secret: str, matter: str) -> None:
    await request.manage(SettleMatter(matter))
    await _list(request, "That thread is settled.", reopens=matter)


@REOPEN.pressed
async def _reopen(request: Request, matter: str) -> None:
    await request.manage(SettleMatter(matter, settled=False))
    await _list(request, "That thread is open again.")


@word.register
def _noted(event: MatterNoted, post: Dispatch) -> Card:
    if not event.text:
        return Card("")
    who = "Someone" if event.author is None else name(post, event.author)
    settled = "" if event.settled_by is None else f"-# {name(post, event.settled_by)} has since marked it as settled."
    return Card(lines(f"🧵 {who} notes an open thread: {phrase(event.text)}", settled))
