"""Routing button presses and submitted forms to their handlers."""

import re
from typing import Any, Self, cast

import discord

from timaeus_cogs.plugins.registry import routes
from timaeus_cogs.ui.host import Cog, Interaction
from timaeus_cogs.ui.request import GO_AHEAD, Request
from timaeus_cogs.ui.widgets import buttons, forms
from timaeus_rules.refusal import Refusal

_STALE = "That is from another version of the bot, and no longer works. See /help for the commands."


def _arguments(found: re.Match[str]) -> list[str]:
    return found["arguments"].split(",") if found["arguments"] else []


def _campaign(found: re.Match[str] | None) -> int | None:
    """Return the campaign id in a control's id, or None for the 0 of a control that is tied to no campaign."""
    return (int(found["campaign"]) or None) if found else None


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
        chosen = cast("dict[str, Any]", interaction.data).get("values", ())

        async def work(request: Request) -> None:
            handler = routes().buttons.get(self.found["action"])
            if handler is None:
                raise Refusal(_STALE)
            await handler(request, *_arguments(self.found), *chosen)

        await Request(interaction, _campaign(self.found)).carry_out(work)


@GO_AHEAD.pressed
async def _go_ahead(request: Request, interaction_id: str) -> None:
    await request.go_ahead(int(interaction_id))


@forms.REOPEN.pressed
async def reopen(request: Request, key: str, *arguments: str) -> None:
    form, message = routes().forms.get(key), request.interaction.message
    if form is None or message is None:
        raise Refusal(_STALE)
    await request.open(forms.recover(form, arguments, message.embeds))


class RoutingCog(Cog):
    async def cog_load(self) -> None:
        self.bot.add_dynamic_items(Press)

    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is not discord.InteractionType.modal_submit:
            return
        data = cast("dict[str, Any]", interaction.data)
        found = re.fullmatch(forms.TEMPLATE, data["custom_id"])

        async def work(request: Request) -> None:
            form = found and routes().forms.get(found["key"])
            if not found or not form:
                raise Refusal(_STALE)
            request.typed = forms.read_submission(form, _arguments(found), data["components"])
            request.typed = await request.take_post(request.typed, int(found["post"] or 0))
            await form.handler(request, *request.typed.arguments, **request.typed.values)

        await Request(interaction, _campaign(found)).carry_out(work)
