"""What someone typed into a command or a form: whether it is writing, and how to hand it back to them."""

import io
from collections.abc import Iterable, Sequence
from typing import Any

import discord

from timaeus_cogs.ui.host import Interaction
from timaeus_cogs.ui.text.markup import code_block, length
from timaeus_cogs.ui.widgets.cards import Page, lines, view_of
from timaeus_cogs.ui.widgets.forms import REOPEN, Filled

_LONGEST_ECHO = 550
_SELECTORS = {
    *("call", "campaign", "character", "check", "chore", "fact", "motivation", "plan", "pool", "pools", "setting"),
    *("soldier", "stat", "statist", "subject", "task", "by", "dice", "difficulty", "secret", "when"),
}
"""The options and fields that only pick out something which exists, or give an amount. Any other may hold writing."""


def has_writing(interaction: Interaction, form: Filled | None) -> bool:
    """Say whether the command or the form holds words or a picture of the person's own."""
    command = interaction.command
    parameters = command.parameters if isinstance(command, discord.app_commands.Command) else []
    fixed = {each.display_name for each in parameters if each.choices}
    values = [*_options(interaction), *(form.values.items() if form else ())]
    return any(
        isinstance(value, discord.Attachment) or (isinstance(value, str) and any(map(str.isalpha, value)))
        for name, value in values
        if name not in _SELECTORS and name not in fixed
    )


def handed_back(
    message: str,
    interaction: Interaction,
    form: Filled | None,
    campaign_id: int,
    buttons: Sequence[discord.ui.Item[Any]] = (),
) -> tuple[Page, list[discord.File]]:
    """Return the message along with what was typed: in its form, as a command to copy, or else as a file."""
    page, files = Page(content=message, embeds=[]), []
    form = form if form and form.form.comes_back else None
    text = _as_command(interaction) or ("\n\n".join(form.values.values()) if form else "")
    if form and (embeds := form.keepsake()):
        page["embeds"], buttons = embeds, (*buttons, REOPEN(campaign_id, form.form.key, *form.arguments))
    elif text and length(code_block(text)) <= _LONGEST_ECHO:
        page["content"] = lines(message, code_block(text))
    elif text:
        files.append(discord.File(io.BytesIO(text.encode(errors="replace")), "what-you-typed.txt"))
    if buttons:
        page["view"] = view_of(*buttons)
    return page, files


def _options(interaction: Interaction) -> Iterable[tuple[str, Any]]:
    return interaction.namespace if interaction.command else ()


def _as_command(interaction: Interaction) -> str:
    """Return a slash command as it can be pasted back, if it had any text in it."""
    options = list(_options(interaction))
    if interaction.command is None or not any(isinstance(value, str) for _, value in options):
        return ""
    words = (f"{name}:{getattr(value, 'name', value)}" for name, value in options)
    return " ".join((f"/{interaction.command.qualified_name}", *words))
