"""Offering completed skills in place of a refusal. The message holds both versions, and outlives restarts."""

from dataclasses import replace

import discord

from timaeus_cogs.plugins.registry import routes
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Colour, Page, view_of
from timaeus_cogs.ui.widgets.forms import REOPEN, Field, Filled, Form, recover
from timaeus_rules.refusal import Refusal

ACCEPT = Button("accept-skills", "Accept", discord.ButtonStyle.success)
CHANGE = Button("change-skills", "Change it")

_SUGGESTED = Field("suggested", "Suggested skills", 3500)


def _with_suggestion(form: Form) -> Form:
    return replace(form, fields=(*form.fields, _SUGGESTED))


async def offer(request: Request, campaign_id: int, typed: Filled, skills: str, explanation: str) -> bool:
    """Offer suggested skills for `typed`, any form with a skills field. Return False if both won't fit in a message."""
    embeds = _with_suggestion(typed.form)(**typed.values, suggested=skills).keepsake()
    if not embeds:
        return False
    embeds[-1].colour = Colour.GOLD
    about = (typed.form.key, *typed.arguments)
    mine = REOPEN(campaign_id, *about, label="Back to mine", highlighted=False)
    view = view_of(ACCEPT(campaign_id, *about), CHANGE(campaign_id, *about), mine)
    await request.send(Page(content=explanation, embeds=embeds, view=view))
    return True


def _suggested(request: Request, key: str, arguments: tuple[str, ...]) -> Filled:
    form, message = routes().forms.get(key), request.origin.message
    if form is None or message is None:
        raise Refusal("That suggestion no longer works. Use /character create or /character edit.")
    values = recover(_with_suggestion(form), arguments, message.embeds).values
    texts = {each.name: values.get(each.name, "") for each in form.fields}
    return form(*arguments, **texts | {"skills": values.get(_SUGGESTED.name, "")})


@ACCEPT.pressed
async def _accept(request: Request, key: str, *arguments: str) -> None:
    request.typed = filled = _suggested(request, key, arguments)
    await filled.form.handler(request, *arguments, **filled.values)


@CHANGE.pressed
async def _change(request: Request, key: str, *arguments: str) -> None:
    await request.open(_suggested(request, key, arguments))
