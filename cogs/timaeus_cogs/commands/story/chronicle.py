"""The `/chronicle` commands, and the message menu that keeps a post in the chronicle."""

import io
from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import replace
from typing import Any, Literal

import discord
from discord import ButtonStyle, app_commands
from discord.ext.commands import GroupCog

from timaeus_cogs.commands.listeners.proxies import words_of
from timaeus_cogs.commands.story.book_writer import BookWriter, Volume
from timaeus_cogs.commands.story.voices import is_open_to_the_table
from timaeus_cogs.plugins.registry import guide_to
from timaeus_cogs.ui.autocomplete import suggest
from timaeus_cogs.ui.files import UPLOAD_LIMIT, slug
from timaeus_cogs.ui.host import Cog, Host
from timaeus_cogs.ui.listing import HISTORY, listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_cogs.ui.text.markup import as_typed, bold, bold_phrase, clip, phrase, plain, prose
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, Colour, Page, lines, paragraphs
from timaeus_cogs.ui.widgets.forms import Field, Form
from timaeus_cogs.wording.posts import BOOK
from timaeus_rules.core.game import require_gm
from timaeus_rules.core.passages import Role
from timaeus_rules.parsing.text import counted, shorten
from timaeus_rules.refusal import Refusal
from timaeus_rules.writing.signed import UNKNOWN, writers_of
from timaeus_service.chronicle.amending import AmendEntry, KeepPost
from timaeus_service.chronicle.entries import Entry, PostKept
from timaeus_service.chronicle.reading import MOST_FOUND, Bookmark, Found, entry_handle
from timaeus_service.chronicle.withdrawal import WithdrawEntry, WithdrawPost
from timaeus_service.core.caller import Person
from timaeus_service.core.gate import Barred
from timaeus_service.core.view import CampaignView

PAGE = 8
_EXCERPT = 120
_SIGNS = {
    Role.NARRATION: "📜",
    Role.SPEECH: "💬",
    Role.DEED: "🎲",
    Role.MILESTONE: "⭐",
    Role.SUMMARY: "📖",
    Role.POST: "🔖",
    Role.SCENE: "🎬",
    Role.NOTE: "🗒️",
    Role.MATTER: "🧵",
}

TURN_PAGE = Button("chronicle-year", "More")
READ = Button("chronicle-read", "Read one in full…")
EDIT = Button("chronicle-edit", "Edit (GM)")
STRIKE = Button("chronicle-strike", "Take it out", ButtonStyle.danger)
BRING_BACK = Button("chronicle-restore", "Bring it back", ButtonStyle.success)
ENTRY = Form("entry", "Edit the chronicle", (Field("text", "Its text", required=False, long=True),))


def _line(entry: Entry, found: Found, around: str | None) -> str:
    passage, link = entry.passage, found.links.get(entry.passage.key)
    heading = passage.heading if passage.role is Role.DEED else as_typed(passage.heading)
    facts = [
        f"{_SIGNS[passage.role]} {bold_phrase(heading, _EXCERPT)}",
        "" if around is None else f"{guide_to(found.campaign.game).chapter} {entry.year}",
        "" if entry.stands else "*taken out*",
        f"[post]({link})" if link else "",
    ]
    words = lines(prose(passage.text), as_typed(passage.outcome))
    return lines(" · ".join(filter(None, facts)), phrase(words, _EXCERPT, "".join((around or "").split()[:1])))


def _listing(found: Found, shown: Sequence[Entry], title: str, foot: str, around: str | None = None) -> Card:
    options = {f"{each.year}.{entry_handle(each.passage.key)}": clip(each.passage.heading, 100) for each in shown}
    menus = (READ.menu(found.campaign.id, options),) if options else ()
    return Card(paragraphs(*(_line(each, found, around) for each in shown), foot), title, Colour.GOLD, menus)


@TURN_PAGE.pressed
async def _year(request: Request, year: str, start: str = "0", after: str = "") -> None:
    await request.acknowledge()
    bookmark = Bookmark(int(start), after)
    found = await request.service.chronicle.year(request.caller, int(year) if year else None, bookmark, PAGE)
    title = f"The chronicle: {guide_to(found.campaign.game).chapter} {found.year}"
    card = _listing(found, found.entries, title, "" if found.entries else "Nothing has been told yet.")
    ways = {found.next_stretch: "Skip ahead", found.next_page: TURN_PAGE.label}
    turns = [TURN_PAGE(found.campaign.id, found.year, *to, label=label) for to, label in ways.items() if to]
    await request.say(card, *reversed(turns))


async def _find(request: Request, reference: str) -> Found:
    year, handle = reference.split(".")
    return await request.service.chronicle.entry(request.caller, handle, int(year))


@READ.pressed
async def _read(request: Request, reference: str) -> None:
    await request.acknowledge()
    found = await _find(request, reference)
    (entry,), campaign, viewer = found.entries, found.campaign, found.campaign.viewer
    facts = [
        "" if entry.author is None else f"— {plain(campaign.seats[entry.author].name)}",
        "edited by the GM" if entry.edited else "",
        "withdrawn by its author" if entry.withdrawn else "struck by the GM" if entry.struck else "",
        *(f"[post]({link})" for link in found.links.values()),
    ]
    buttons: list[discord.ui.Item[Any]] = []
    gm = viewer is not None and viewer.gm
    if entry.passage.role is not Role.NOTE and (gm or entry.is_by(request.caller.person.user_id)):
        offered = (*[EDIT] * gm, STRIKE if entry.stands else BRING_BACK)
        buttons += [button(campaign.id, reference) for button in offered]
    body = paragraphs(prose(entry.passage.text), as_typed(entry.passage.outcome), " · ".join(filter(None, facts)))
    await request.say(Card(body, plain(shorten(entry.passage.heading, _EXCERPT)), Colour.GOLD), *buttons)


async def _amend(request: Request, reference: str, text: str | None = None, *, struck: bool | None = None) -> None:
    year, handle = reference.split(".")
    await request.manage(AmendEntry(handle, int(year), text, struck))
    await _read(request, reference)


@EDIT.pressed
async def _ask_for_text(request: Request, reference: str) -> None:
    found = await _find(request, reference)
    request.campaign = found.campaign
    require_gm(found.campaign.viewer, found.campaign.seats)
    await request.open(ENTRY(reference, text=found.entries[0].passage.text))


ENTRY.submitted(_amend)


@STRIKE.pressed
async def _strike(request: Request, reference: str) -> None:
    try:
        await _amend(request, reference, struck=True)
    except Barred as barred:
        year, handle = reference.split(".")
        await request.withdraw(WithdrawEntry(handle, int(year)), barred)
        await request.say("Withdrawn.")


@BRING_BACK.pressed
async def _bring_back(request: Request, reference: str) -> None:
    await _amend(request, reference, struck=False)


def _text_of(message: discord.Message) -> str:
    """Return a message's text, with that of its embeds and of any message that it forwards."""
    forwarded = (discord.utils.escape_mentions(each.content) for each in message.message_snapshots)
    embeds = [*message.embeds, *(embed for each in message.message_snapshots for embed in each.embeds)]
    return paragraphs(words_of(message), *forwarded, *(each.description for each in embeds if each.type == "rich"))


def _volume_message(volume: Volume, name: str, suffix: str) -> tuple[Page, list[discord.File]]:
    filename, said = slug(name) or "book", f"the book of {bold(name)}"
    if volume.number:
        filename, said = f"{filename}-{volume.number}", f"volume {volume.number} of {said}, with {plain(volume.span)}"
    advice = "Download it, and open it anywhere." if volume.number <= 1 else ""
    more = "" if not volume.number else "It is the last." if volume.is_last else "Another follows."
    page = Page(content=" ".join(filter(None, (f"Here is {said}.", advice, more))), embeds=[])
    return page, [discord.File(io.BytesIO(volume.content), filename + suffix)]


@listed(subject=HISTORY)
class ChronicleCog(Cog, GroupCog, group_name="chronicle", group_description="The story so far"):
    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        self._writer = BookWriter()

    async def cog_load(self) -> None:
        self.bot.tree.add_command(app_commands.ContextMenu(name="Keep in the chronicle", callback=self.keep))

    @answered
    async def keep(self, request: Request, message: discord.Message) -> None:
        """Put a post in the chronicle and the book, or take it out."""
        try:
            campaign: CampaignView[object] = await request.look()
        except Barred as barred:
            await request.withdraw(WithdrawPost(message.id), barred)
            await request.say("Withdrawn.")
            return
        if message.flags.ephemeral or not is_open_to_the_table(request, campaign):
            raise Refusal("The whole table reads the chronicle, and cannot read that post. Post it where they can.")
        caller, is_own = request.caller, message.author == request.interaction.user
        if not is_own and caller.access and caller.access.is_narrower(caller.place.channel_id, campaign.play_channel):
            raise Refusal(
                "The whole table reads the chronicle, and not all of it can read here. Only its writer can keep that."
            )
        writer = Person(message.author.id, message.author.display_name)
        command = KeepPost(message.id, writer, not message.author.bot, _text_of(message))
        caller = replace(caller, has_writing=campaign.viewer is not None)
        campaign = await request.wait_for(lambda _: request.service.campaigns.manage(caller, command))
        if kept := campaign.told(PostKept):
            known = writers_of(kept[0].writer) - {UNKNOWN}
            who = "its writer can" if known else "since I cannot tell who wrote it, only the GM can"
            await request.say(f"Kept. `/chronicle year` shows it, and {who} take it out.")
        else:
            await request.say("Withdrawn.")

    @app_commands.command()
    @app_commands.describe(year="Or chapter, or mission. The present one if left out")
    @answered
    async def year(self, request: Request, year: int | None = None) -> None:
        """One year's story, with links to its posts."""
        await _year(request, "" if year is None else str(year))

    @app_commands.command()
    @app_commands.describe(words="All of them must be there", character="Someone who is named, living or dead")
    @app_commands.autocomplete(character=suggest(None, lambda campaign, _: guide_to(campaign.game).cast(campaign)))
    @listed(needs_options=True)
    @answered
    async def search(self, request: Request, words: str = "", character: str = "") -> None:
        """Find scenes, rolls, posts and notes."""
        if not (words.strip() or character.strip()):
            raise Refusal("Give some words or a character to search for.")
        await request.acknowledge()
        found = await request.service.chronicle.search(request.caller, words, character)
        number = len(found.entries)
        title = f"{MOST_FOUND} or more entries" if number >= MOST_FOUND else counted(number, "entry", "entries")
        foot = "These are the newest. More words narrow it down." if number > 2 * PAGE else ""
        await request.say(
            _listing(found, found.entries[: 2 * PAGE], title, foot if number else "Try fewer words.", words)
        )

    @app_commands.command()
    @app_commands.describe(form="html is for reading and printing")
    @answered
    async def book(self, request: Request, form: Literal["html", "markdown"] = "html") -> None:
        """The whole story as a book, with only what the whole table may see."""
        await self.send_book(request, form)

    async def send_book(self, request: Request, form: Literal["html", "markdown"]) -> None:
        await request.acknowledge()
        async with (
            request.service.exports.for_caller(request.caller, terse=True) as export,
            aclosing(self._writer.volumes(export.file, form, UPLOAD_LIMIT)) as volumes,
        ):
            async for volume in volumes:
                await request.send(*_volume_message(volume, export.name, ".html" if form == "html" else ".md"))


@BOOK.pressed
async def _get_book(request: Request) -> None:
    cog = request.interaction.client.get_cog(ChronicleCog.__cog_name__)
    assert isinstance(cog, ChronicleCog)
    await cog.send_book(request, "html")
