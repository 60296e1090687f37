"""Routing button presses and submitted forms to their handlers."""

import re
from typing import Any, Self, cast

import discord

from timaeus_cogs import buttons, forms
from timaeus_cogs.asks import Ask
from timaeus_cogs.host import Cog, Interaction
from timaeus_rules.refusal import Refusal

_STALE = "That is from another version of the bot, and no longer works. See /help for the commands."


def _arguments(found: re.Match[str]) -> list[str]:
    return found["arguments"].split(",") if found["arguments"] else []


class Press(discord.ui.DynamicItem[discord.ui.Button[Any]], template=buttons.TEMPLATE):
    def __init__(self, found: re.Match[str]) -> None:
        super().__init__(discord.ui.Button(custom_id=found[0]))
        self.found = found

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction[Any], item: discord.ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(match)

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        ask = Ask(interaction, int(self.found["campaign"]) or None)
        async with ask.answering():
            handler = buttons.handler_for(self.found["action"])
            if handler is None:
                raise Refusal(_STALE)
            chosen = cast("dict[str, Any]", interaction.data).get("values", ())
            await handler(ask, *_arguments(self.found), *chosen)


@forms.REOPEN.pressed
async def reopen(ask: Ask, key: str, *arguments: str) -> None:
    form, message = forms.registered(key), ask.interaction.message
    if form is None or message is None:
        raise Refusal(_STALE)
    await ask.open(forms.recover(form, arguments, message.embeds))


class SwitchboardCog(Cog):
    async def cog_load(self) -> None:
        self.bot.add_dynamic_items(Press)

    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is not discord.InteractionType.modal_submit:
            return
        data = cast("dict[str, Any]", interaction.data)
        found = re.fullmatch(forms.TEMPLATE, data["custom_id"])
        ask = Ask(interaction, int(found["campaign"]) if found else None)
        async with ask.answering():
            form = found and forms.registered(found["key"])
            if not found or not form:
                raise Refusal(_STALE)
            ask.typed = forms.read_submission(form, _arguments(found), data["components"])
            await form.handler(ask, *ask.typed.arguments, **ask.typed.values)
