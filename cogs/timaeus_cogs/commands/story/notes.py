"""`/note`: the places, people and lore that a table keeps."""

from typing import Literal

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Choice
from discord.ext.commands import GroupCog

from timaeus_cogs.ui.access.channel_access import ask_discord_for
from timaeus_cogs.ui.autocomplete import CHOICE_LIMIT, MOST_CHOICES
from timaeus_cogs.ui.host import Cog, Interaction
from timaeus_cogs.ui.listing import WRITING, listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_cogs.ui.text.markup import as_typed, bold, clip, plain, prose
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, Colour, Page, lines, paragraphs, view_of
from timaeus_cogs.ui.widgets.forms import Field, Form, recover
from timaeus_cogs.wording.event_sentences import excerpt
from timaeus_rules.core.seats import Seat, SeatId, seats_in
from timaeus_rules.parsing.names import containing, find
from timaeus_rules.parsing.text import NAME_LIMIT, fold
from timaeus_rules.refusal import Refusal
from timaeus_rules.writing.markdown import plain_text, read
from timaeus_service.chronicle.entries import NoteSet, handle_of
from timaeus_service.chronicle.notes import Note, RemoveNote, RestoreNote, WouldReplace, WriteNote
from timaeus_service.core.view import CampaignView

_SECRET = "One that only you and the GM can read"
_LOCK = "🔒"
_FOR = "for"

NOTE = Form("note", "A note", (Field("name", "About", NAME_LIMIT), Field("text", "What is known?", long=True)))
SECRET_NOTE = Button("note-secret", "Write a secret note")
ADD = Button("note-add", "Add mine to it", ButtonStyle.primary)
REPLACE = Button("note-replace", "Replace it", ButtonStyle.danger)
VERSIONS = Button("note-versions", "Read an earlier version…")
BRING_BACK = Button("note-restore", "Bring this version back", ButtonStyle.success)


def _label(note: Note) -> str:
    return note.name + f" {_LOCK}" * note.secret + " (removed)" * note.removed


def _unmarked(name: str) -> str:
    """Strip a label's marks from a note's name, since some clients send a suggestion's label in place of its value."""
    return name.removesuffix(" (removed)").removesuffix(_LOCK).strip()


async def _names(interaction: Interaction, typed: str) -> list[Choice[str]]:
    request = Request(interaction)
    try:
        _, notes = await ask_discord_for(lambda: request.service.notes.all(request.caller))
    except Refusal:
        return []
    names = {_label(note): note.name for note in notes if not note.removed}
    labels = containing(typed, names)[:MOST_CHOICES]
    return [Choice(name=clip(label, CHOICE_LIMIT), value=names[label]) for label in labels]


def _readers(campaign: CampaignView[object], keeper: SeatId | None) -> str:
    """Say who reads a secret note, which is a player's if it has a `keeper`."""
    if keeper is None:
        return "GMs"
    is_own = campaign.viewer is not None and campaign.viewer.id == keeper
    return f"{'you' if is_own else plain(campaign.seats[keeper].name)} and the GM"


def _card(campaign: CampaignView[object], note: Note, text: str, remark: str = "") -> Card:
    secret = f"{_LOCK} **Only {_readers(campaign, note.keeper)} see this**" if note.secret else ""
    return Card(paragraphs(lines(secret, remark), prose(text)), plain(note.name), Colour.GOLD)


def _versions_menu(campaign: CampaignView[object], note: Note) -> list[discord.ui.Item[discord.ui.View]]:
    """Return a menu of the note's earlier versions, if it has any. The newest come first, since a menu is short."""
    earlier = [each for each in reversed(note.versions) if note.removed or each.text != note.text]
    options = {handle_of(each.text): clip(plain_text(read(excerpt(each.text))), CHOICE_LIMIT) for each in earlier}
    return [VERSIONS.menu(campaign.id, options, handle_of(note.key))] if options else []


def _command(
    name: str, text: str, readers: str, seen: str = "", how: Literal["edit", "add", "replace"] = "replace"
) -> WriteNote:
    """Return the command for a note. A control's id has its `readers`: 0 if open, 1 if secret, or `_FOR` and a seat."""
    keeper = SeatId(int(readers.removeprefix(_FOR))) if readers.startswith(_FOR) else None
    return WriteNote(name, text, readers != "0", seen, how, keeper)


def _readers_in_id(*, secret: bool, keeper: SeatId | None) -> str:
    return str(int(secret)) if keeper is None else f"{_FOR}{keeper}"


def _continued(seat: Seat, namesakes: list[Note], secret: bool | None) -> tuple[Note | None, bool]:
    """Return the note that a writer goes on with, if any, and whether it is to be secret.

    Unless they say otherwise, what has been secret stays so, and a GM answers a player's secret note within it.
    """
    own = next((each for each in namesakes if each.is_kept_by(seat)), None)
    public = next((each for each in namesakes if not each.secret), None)
    if secret is not None:
        return (own or (public if seat.gm else None)) if secret else public, secret
    if len(namesakes) > 1 and not (own or public):
        raise Refusal(
            "Several players have a secret note of that name. Say whether yours is one, with the option secret."
        )
    note = own or public or next(iter(namesakes), None)
    return note, note is not None and note.secret


async def _write(request: Request, command: WriteNote) -> None:
    try:
        campaign = await request.manage(command)
    except WouldReplace as clash:
        await _ask_before_replacing(request, command, clash)
        return
    _, notes = await request.service.notes.all(request.caller)
    name, audience = (told := campaign.told(NoteSet)[0]).name, told.audience
    readers = _readers(campaign, next(iter(seats_in(audience)), None))
    has_past = any(len(each.versions) > 1 for each in notes if each.name == name and each.latest.audience == audience)
    twins = any(fold(each.name) == fold(name) and not each.removed and each.secret != command.secret for each in notes)
    await request.say(
        lines(
            f"{bold(name)} is noted"
            + (f", and only {readers} can see it." if command.secret else ", for all to read."),
            "`/note show` can bring back what it said before." * has_past,
            f"There is {'an open' if command.secret else 'a secret'} note with the same name too." * twins,
        )
    )


async def _ask_before_replacing(request: Request, command: WriteNote, clash: WouldReplace) -> None:
    """Ask whether to add to the note or replace it. The question holds the typed text, so a restart cannot lose it."""
    note, typed = clash.note, NOTE(name=command.name, text=command.text).keepsake()
    if typed is None:
        raise clash
    campaign: CampaignView[object] = await request.look()
    await request.say(_card(campaign, note, note.text, "**Someone else has written this note already:**"))
    secrecy = " Either way, the note becomes secret." * (command.secret and not note.secret)
    question = f"Nothing has changed yet. Add your text to that note, or replace it?{secrecy}"
    buttons = (
        button(campaign.id, _readers_in_id(secret=command.secret, keeper=command.keeper), handle_of(note.text))
        for button in (ADD, REPLACE)
    )
    await request.send(Page(content=question, embeds=typed, view=view_of(*buttons)))


@NOTE.submitted
async def _submitted(request: Request, secret: str, seen: str = "", *, name: str, text: str) -> None:
    await _write(request, _command(name, text, secret, seen, "edit"))


@SECRET_NOTE.pressed
async def _ask_for_secret(request: Request) -> None:
    campaign: CampaignView[object] = await request.glance()
    readers = _readers(campaign, None if campaign.seat.gm else campaign.seat.id)
    await request.open(NOTE(1), f"Only {readers} will see this.")


async def _answer(request: Request, secret: str, seen: str, how: Literal["add", "replace"]) -> None:
    assert request.interaction.message is not None
    request.typed = typed = recover(NOTE, (secret, seen), request.interaction.message.embeds)
    name, text = typed.values.get("name", ""), typed.values.get("text", "")
    await _write(request, _command(name, text, secret, seen, how))


@ADD.pressed
async def _add(request: Request, secret: str, seen: str) -> None:
    await _answer(request, secret, seen, "add")


@REPLACE.pressed
async def _replace(request: Request, secret: str, seen: str) -> None:
    await _answer(request, secret, seen, "replace")


@VERSIONS.pressed
async def _show_version(request: Request, handle: str, version: str) -> None:
    await request.acknowledge()
    campaign, note = await request.service.notes.one(request.caller, handle)
    card = _card(campaign, note, note.version(version).text, "*This is an earlier version.*")
    await request.say(card, *[BRING_BACK(campaign.id, handle, version)] * bool(campaign.viewer))


@BRING_BACK.pressed
async def _bring_back(request: Request, handle: str, version: str) -> None:
    (note,) = (await request.manage(RestoreNote(handle, version))).told(NoteSet)
    await request.say(f"{bold(note.name)} says that again. `/note show` still has its other versions.")


async def edit_note(request: Request, name: str, text: str | None = None, *, secret: bool | None = None) -> None:
    """Write a note, or with no text open its form."""
    request.campaign, notes = await request.service.notes.all(request.caller)
    seat = request.campaign.seat
    namesakes = [each for each in notes if fold(each.name) == fold(name) and not each.removed]
    old, secret = _continued(seat, namesakes, secret)
    keeper = old.keeper if old and not old.is_kept_by(seat) else None
    readers = _readers_in_id(secret=secret, keeper=keeper)
    if text is not None:
        request.typed = NOTE(readers, name=name, text=text)
        await _write(request, _command(name, text, readers))
        return
    whose = old.keeper if old and old.secret else None if seat.gm else seat.id
    intro = (
        f"Only {_readers(request.campaign, whose)} will see this."
        if secret
        else f"The whole table will see this, as {plain(seat.name)}'s."
    )
    await request.open(NOTE(readers, handle_of(old.text) if old else "", name=name, text=old and old.text), intro)


@listed(subject=WRITING)
class NoteCog(Cog, GroupCog, group_name="note", group_description="Places, people and lore"):
    @app_commands.command()
    @app_commands.describe(
        name="What it is about", text="Leave out to get a form, with what it says now", secret=_SECRET
    )
    @app_commands.autocomplete(name=_names)
    @answered
    async def write(self, request: Request, name: str, text: str | None = None, secret: bool | None = None) -> None:
        """Write a note, or change one."""
        await edit_note(request, _unmarked(name), text, secret=secret)

    @app_commands.command()
    @app_commands.describe(name="Which; all their names if left out")
    @app_commands.autocomplete(name=_names)
    @answered
    async def show(self, request: Request, name: str | None = None) -> None:
        """Read a note, or an earlier version of it."""
        await request.acknowledge()
        campaign, notes = await request.service.notes.all(request.caller)
        if name is None:
            names = sorted((as_typed(_label(each)) for each in notes), key=fold)
            await request.say(Card(" · ".join(names) or "There are none yet. Use `/note write`.", "Notes", Colour.GOLD))
            return
        found = find(_unmarked(name), {each.name: each.name for each in notes}, "There is no note")
        for note in (each for each in notes if fold(each.name) == fold(found)):
            text, remark = ("", "*This note has been removed.*") if note.removed else (note.text, "")
            await request.say(_card(campaign, note, text, remark), *_versions_menu(campaign, note))

    @app_commands.command()
    @app_commands.describe(name="Which", secret="Which one, if an open note and a secret one share the name")
    @app_commands.autocomplete(name=_names)
    @answered
    async def remove(self, request: Request, name: str, secret: bool | None = None) -> None:
        """Delete your words from a note, for good. The GM can remove any note."""
        campaign = await request.manage(RemoveNote(_unmarked(name), secret))
        await request.say(
            "Removed, and any words of yours in it are deleted. `/note show` can bring back what others wrote."
            if campaign.told(NoteSet)
            else "Your words are deleted from that note. It is gone, unless someone else has written in it too."
        )
