"""Speaking as a character: `/say`, `/portrait`, and the menu that changes what was said."""

import asyncio
from base64 import b64decode
from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from timaeus_cogs.commands.listeners import reposting
from timaeus_cogs.drawing.portraits import read_portrait
from timaeus_cogs.plugins.registry import guide_to
from timaeus_cogs.ui.access import permissions
from timaeus_cogs.ui.autocomplete import suggest
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.listing import WRITING, listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_cogs.ui.text.markup import bold, plain, prose
from timaeus_cogs.ui.widgets.cards import Card, Colour, Picture, Voice
from timaeus_cogs.ui.widgets.forms import Field, Form
from timaeus_cogs.wording.posts import word
from timaeus_rules.core.events import Venue
from timaeus_rules.parsing.names import find, meant
from timaeus_rules.refusal import Refusal
from timaeus_service.chronicle.entries import PortraitSet, Spoke
from timaeus_service.chronicle.voices import VOICE_LIMIT, LeftStanding, Reword, SetPortrait, Speak
from timaeus_service.core.gate import Barred
from timaeus_service.core.view import CampaignView
from timaeus_service.posts.outbox import Dispatch

MENU = "Edit or delete"
SPEECH = Form(
    "say", "Speak as a character", (Field("character", "Who speaks?", VOICE_LIMIT), Field("text", "What?", long=True))
)
REWORDING = Form(
    "reword", MENU, (Field("text", "What is said", about="Empty it to delete it", required=False, long=True),)
)


def voices_of(campaign: CampaignView[Any]) -> list[str]:
    """Return the characters as whom the viewer can speak, with the viewer's own first."""
    cast, viewer = guide_to(campaign.game).cast(campaign), campaign.seat
    return sorted(
        (name for name in cast if viewer.gm or cast[name] == viewer.id), key=lambda name: cast[name] != viewer.id
    )


def _active(campaign: CampaignView[Any]) -> str | None:
    cast = guide_to(campaign.game).cast(campaign)
    return next((name for name, seat in cast.items() if seat == campaign.seat.id), None)


def _speaker(campaign: CampaignView[Any], typed: str | None) -> str:
    names = {name: name for name in voices_of(campaign)}
    if campaign.seat.gm and typed:
        return meant(typed, names) or typed
    if typed and names:
        return find(typed, names, "You play nobody")
    if active := _active(campaign):
        return active
    raise Refusal(
        "Say who it is, with the character option." if campaign.seat.gm else "You have no character yet. See /help."
    )


def is_open_to_the_table(request: Request, campaign: CampaignView[Any]) -> bool:
    """Say whether the request's channel is open to the table: it is not the GM's, nor an unbound private thread."""
    channel, place = request.interaction.channel, request.caller.place
    hidden = isinstance(channel, discord.Thread) and channel.is_private() and channel.id not in campaign.channels
    venue = campaign.channels.get(place.channel_id, campaign.channels.get(place.parent_id or 0))
    return not hidden and venue is not Venue.GM


def _check_place(request: Request, campaign: CampaignView[Any]) -> None:
    """Refuse where a webhook would get round the channel's permissions, or the chronicle would expose what is said."""
    if not (is_open_to_the_table(request, campaign) or (campaign.scene and campaign.scene.private)):
        raise Refusal("What is said goes in the chronicle, which the whole table reads. Say it where they can too.")
    check_can_post(request)


def check_can_post(request: Request) -> None:
    """Refuse to post for someone in a channel in which they, or the bot, may not write."""
    interaction, place = request.interaction, request.caller.place
    own = interaction.permissions
    if not (own.send_messages_in_threads if place.parent_id else own.send_messages):
        raise Refusal("You may not write in this channel, and so I may not post here for you.")
    if lacking := permissions.missing(interaction.app_permissions, interaction.channel):
        raise Refusal(f"I lack {lacking} here. Use another of the campaign's channels, or tell the GM.")


@SPEECH.submitted
async def _speak(request: Request, character: str | None, text: str) -> None:
    request.typed = SPEECH(character=character, text=text)
    campaign: CampaignView[object] = await request.look()
    name = _speaker(campaign, character)
    _check_place(request, campaign)
    await request.manage(Speak(name, text))
    await request.say(f"Said, as {bold(name)}. To change it, open the post's menu and choose **Apps > {MENU}**.")


@REWORDING.submitted
async def _reword(request: Request, message_id: str, text: str) -> None:
    try:
        await request.manage(Reword(int(message_id), text))
    except Barred as barred:
        if text.strip():
            raise Barred(f"{barred} You can still delete what you said, by emptying it.") from None
        await request.withdraw(Reword(int(message_id), ""), barred)
    await request.say("Changed." if text.strip() else "Deleted. Any dice that it earned are kept.")


@word.register
def _spoke(event: Spoke, post: Dispatch) -> Card:
    text = prose(event.text)
    return Card(text, plain(event.character), voice=Voice(event.character, text, text)) if text else Card("")


@word.register
def _portrait(event: PortraitSet, post: Dispatch) -> Card:
    if not event.image:
        return Card("")
    picture = Picture(f"A portrait of {event.character}", lambda: b64decode(event.image), "portrait.jpg")
    return Card("A portrait.", plain(event.character), Colour.GOLD, picture=picture)


@word.register
def _left_standing(event: LeftStanding, post: Dispatch) -> Card:
    return Card(
        f"⚠️ I can no longer change [this post](<{event.link}>). It is out of date, and may show words that their "
        "writer has changed or deleted. Someone with Manage Messages can remove it."
    )


_CHARACTERS = suggest(None, lambda campaign, _: voices_of(campaign))


@listed(subject=WRITING)
class VoiceCog(Cog):
    async def cog_load(self) -> None:
        self._shrinking = asyncio.Lock()
        self.bot.tree.add_command(app_commands.ContextMenu(name=MENU, callback=self.reword))

    @app_commands.command()
    @app_commands.describe(
        text="Leave it out for a form with more room",
        character="Your active one if left out",
        auto="From now on, post what you type after “Name:” under that character's name and portrait",
    )
    @app_commands.autocomplete(character=_CHARACTERS)
    @answered
    async def say(
        self, request: Request, text: str | None = None, character: str | None = None, auto: bool | None = None
    ) -> None:
        """Post here under a character's name and portrait."""
        if auto is not None:
            if text is not None:
                request.typed = SPEECH(character=character, text=text)
                raise Refusal("The auto option is a switch for your later posts. Use it by itself, without a text.")
            await reposting.choose(request, on=auto)
            return
        if text is not None:
            await _speak(request, character, text)
            return
        campaign: CampaignView[object] = await request.glance()
        name = _active(campaign) if campaign.seat.gm and not character else _speaker(campaign, character)
        _check_place(request, campaign)
        await request.open(SPEECH(character=name))

    @answered
    async def reword(self, request: Request, message: discord.Message) -> None:
        """Correct or delete words of yours that I have posted."""
        # This skips the gate, since it shows only the caller's own words, which they can always delete.
        text = await request.service.outbox.speech(replace(request.caller, access=None), message.id)
        await request.open(REWORDING(message.id, text=text), campaign_id=0)

    @app_commands.command()
    @app_commands.describe(
        image="It is cropped to a square", character="Your active one if left out", remove="Take the portrait down"
    )
    @app_commands.autocomplete(character=_CHARACTERS)
    @listed(needs_options=True)
    @answered
    async def portrait(
        self,
        request: Request,
        image: discord.Attachment | None = None,
        character: str | None = None,
        remove: bool = False,
    ) -> None:
        """Give a character a portrait, or take it down."""
        name = _speaker(await request.look(), character)
        if remove == (image is not None):
            raise Refusal("Either attach an image, or choose remove to take the portrait down.")
        await request.manage(SetPortrait(name, await read_portrait(image, self._shrinking) if image else b""))
        await request.say(f"{bold(name)} has {'that' if image else 'no'} portrait from their next post on.")
