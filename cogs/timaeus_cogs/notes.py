"""`/note`: the places, people and lore that a table keeps."""

from discord import app_commands
from discord.app_commands import Choice
from discord.ext.commands import GroupCog

from timaeus_cogs.asks import Ask, answered
from timaeus_cogs.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.forms import Field, Form
from timaeus_cogs.host import Cog, Interaction
from timaeus_cogs.markup import bold, plain, prose
from timaeus_cogs.suggestions import choices
from timaeus_rules.game import require_gm
from timaeus_rules.names import containing, find
from timaeus_rules.refusal import Refusal
from timaeus_rules.seats import GM
from timaeus_rules.text import NAME_LIMIT, fold
from timaeus_service.chronicle.entries import Entry
from timaeus_service.chronicle.orders import RemoveNote, WriteNote

_SECRET = "GM: one that only GMs can see"

NOTE = Form("note", "A note", (Field("name", "About", NAME_LIMIT), Field("text", "What is known?", long=True)))


def _is_secret(note: Entry) -> bool:
    return note.event.audience == GM


async def _names(interaction: Interaction, typed: str) -> list[Choice[str]]:
    ask = Ask(interaction)
    try:
        notes = (await ask.service.chronicle.notes(ask.call)).entries
    except Refusal:
        return []
    return choices(containing(typed, (note.passage.heading for note in notes)))


@NOTE.submitted
async def _write(ask: Ask, secret: str, name: str, text: str) -> None:
    await ask.manage(WriteNote(name, text, bool(int(secret))))
    await ask.say(f"{bold(name)} is noted" + (", and only GMs can see it." if int(secret) else ", for all to read."))


class NoteCog(Cog, GroupCog, group_name="note", group_description="Places, people and lore"):
    @app_commands.command()
    @app_commands.describe(
        name="What it is about", text="Leave out to get a form, with what it says now", secret=_SECRET
    )
    @app_commands.autocomplete(name=_names)
    @answered
    async def write(self, ask: Ask, name: str, text: str | None = None, secret: bool | None = None) -> None:
        """Write a note, or change one."""
        found = await ask.service.chronicle.notes(ask.call)
        ask.sight = found.sight
        namesakes = {_is_secret(each): each for each in found.entries if fold(each.passage.heading) == fold(name)}
        # Unless the GM says otherwise, what has been secret stays so.
        secret = True in namesakes if secret is None else secret
        if text is not None:
            ask.typed = NOTE(int(secret), name=name, text=text)
            await _write(ask, str(int(secret)), name, text)
            return
        if secret:
            require_gm(found.sight.viewer, found.sight.seats)
        old = namesakes.get(secret)
        intro = (
            "Only GMs will see this."
            if secret
            else f"The whole table will see this, as {plain(found.sight.seat.name)}'s."
        )
        await ask.open(NOTE(int(secret), name=name, text=old.passage.text if old else None), intro)

    @app_commands.command()
    @app_commands.describe(name="Which; all their names if left out")
    @app_commands.autocomplete(name=_names)
    @answered
    async def show(self, ask: Ask, name: str | None = None) -> None:
        """Read a note."""
        await ask.acknowledge()
        notes = (await ask.service.chronicle.notes(ask.call)).entries
        if name is None:
            names = sorted((plain(each.passage.heading) + " 🔒" * _is_secret(each) for each in notes), key=fold)
            await ask.say(Card(" · ".join(names) or "There are none yet. Use `/note write`.", "Notes", Colour.GOLD))
            return
        heading = find(name, {each.passage.heading: each.passage.heading for each in notes}, "There is no note")
        texts = (
            lines("🔒 **Only GMs see this**" if _is_secret(each) else "", prose(each.passage.text))
            for each in notes
            if fold(each.passage.heading) == fold(heading)
        )
        await ask.say(Card(paragraphs(*texts), plain(heading), Colour.GOLD))

    @app_commands.command()
    @app_commands.describe(name="Which", secret=_SECRET)
    @app_commands.autocomplete(name=_names)
    @answered
    async def remove(self, ask: Ask, name: str, secret: bool = False) -> None:
        """Remove a note that you wrote. The GM can remove any."""
        await ask.manage(RemoveNote(name, secret))
        await ask.say("Removed.")
