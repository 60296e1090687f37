"""`/help about:`, which finds a command, a button on My turn or a rule by what people would call it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import discord

from timaeus_cogs.commands.more import run_menus
from timaeus_cogs.plugins.catalogue import Entry, catalogue
from timaeus_cogs.plugins.registry import guide_to
from timaeus_cogs.plugins.rulebook import Page, Rulebook, pages_about, pages_named_in
from timaeus_cogs.ui.autocomplete import CHOICE_LIMIT
from timaeus_cogs.ui.host import Host
from timaeus_cogs.ui.text.markup import clip, plain
from timaeus_cogs.ui.widgets.cards import Card, lines
from timaeus_cogs.ui.widgets.rows import control_id, in_messages
from timaeus_cogs.wording.posts import MORE
from timaeus_cogs.wording.search_words import SEARCH_WORDS
from timaeus_rules.parsing import search
from timaeus_rules.parsing.text import listing, quote
from timaeus_service.core.view import CampaignView

RULE = "Rules: "
"""What comes before a page's title in a suggestion."""

_BETWEEN = " · "
_MOST_COMMANDS, _MOST_BUTTONS, _MOST_PAGES = 3, 2, 2
_FILLER = re.compile(
    r"\b(?:i['’]?m|am|want|need|like|would|should|could|please|going|get|got|have|has|did|made|just|some|our|up)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Found:
    commands: Sequence[Entry]
    buttons: Sequence[discord.ui.Button[Any]]
    pages: Sequence[Page]

    def suggestions(self) -> list[str]:
        commands = (f"{'/' * (not each.on_message)}{each.name}{_BETWEEN}{each.about}" for each in self.commands)
        texts = (*commands, *(each.label or "" for each in self.buttons), *(RULE + each.title for each in self.pages))
        return [clip(text, CHOICE_LIMIT) for text in texts]

    def card(self, typed: str, campaign: CampaignView[Any] | None, rulebook: Rulebook[Any]) -> Card:
        more = (MORE(campaign.id),) if campaign and campaign.viewer else ()
        if not (self.commands or self.buttons or self.pages):
            way_on = "press **More** for all that you can do now" if more else "see `/rules`"
            return Card(f"I found nothing about {plain(quote(typed))}. Try another word, or {way_on}.", buttons=more)
        seated = campaign if more else None
        now = [each for each in self.commands if seated is None or each.is_usable(seated)]
        text = lines(
            *(f"- {each.line}" + " *(Not just now.)*" * (each not in now) for each in self.commands),
            *(f"- **{plain(each.label or '')}** is below." for each in self.buttons),
            f"- The rules speak of it under {listing(f'**{plain(each.title)}**' for each in self.pages)}."
            if self.pages
            else "",
        )
        menus = [*(run_menus(seated.id, now) if seated else ()), *rulebook.menu_of(self.pages)]
        return Card(text, buttons=next(iter(in_messages([*self.buttons, *more, *menus])), ()))


def find(typed: str, bot: Host, campaign: CampaignView[Any] | None, turn: Card, pages: Sequence[Page]) -> Found:
    """Search what belongs to this game and this seat. `turn` is the asker's My turn."""
    entries = [each for each in catalogue(bot) if each.is_for(campaign)]
    if campaign and campaign.viewer:  # This order settles ties.
        entries.sort(key=lambda each: (not each.is_usable(campaign), each.game is not None))
    name = typed.partition(_BETWEEN)[0].strip().removeprefix("/")
    if name != typed.strip() and (chosen := [each for each in entries if each.name == name]):
        return Found(chosen, (), ())
    words = SEARCH_WORDS | dict(guide_to(campaign.game).search_words if campaign else {})
    typed = _FILLER.sub("", typed).strip() or typed

    def names(key: str, *own: str) -> tuple[str, ...]:
        return *own, *filter(None, words.get(key, "").split(", "))

    # A command's description is in bold, so that it counts for more than what is said of its options.
    commands = {
        at: search.Entry(names(each.name, each.name), f"**{each.about}** {each.options}")
        for at, each in enumerate(entries)
    }
    offered = [each for each in (*turn.buttons, *turn.overflow) if isinstance(each, discord.ui.Button)]
    buttons = {
        len(entries) + at: search.Entry(names(_action(each), each.label or ""))
        for at, each in enumerate(offered)
        if _action(each) != MORE.action
    }
    best = _best(typed, commands | buttons)
    if best:  # A page that merely has one of the words is better than nothing, but only pads a real answer.
        pages = pages_named_in(typed, pages)
    return Found(
        [entries[at] for at in best if at in commands][:_MOST_COMMANDS],
        [offered[at - len(entries)] for at in best if at in buttons][:_MOST_BUTTONS],
        [each for each in pages_about(typed, pages) if each.listed][:_MOST_PAGES],
    )


def _best(typed: str, entries: Mapping[int, search.Entry]) -> list[int]:
    """Take in turn what is named by the words and what has most of them, after whatever is both."""
    named = search.search(typed, {at: search.Entry(each.names) for at, each in entries.items()})
    described = search.search(typed, entries)
    in_turn = (at for pair in zip_longest(named, described) for at in pair if at is not None)
    return list(dict.fromkeys((*(at for at in described if at in named), *in_turn)))


def _action(button: discord.ui.Button[Any]) -> str:
    return (control_id(button) or "").partition(":")[2].partition(":")[0]
