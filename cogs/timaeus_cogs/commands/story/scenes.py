"""The `/scene` commands, and the posts with which a scene begins and ends."""

import re
from typing import Any

import discord
from discord import ButtonStyle, app_commands
from discord.ext.commands import GroupCog

from timaeus_cogs.commands.table.threads import find_channel
from timaeus_cogs.plugins.registry import guide_to
from timaeus_cogs.ui.access import permissions
from timaeus_cogs.ui.autocomplete import suggest
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.listing import WRITING, listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_cogs.ui.text.markup import bold, phrase, prose
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, Colour, paragraphs
from timaeus_cogs.ui.widgets.forms import Field, Form
from timaeus_cogs.wording.posts import BOOK, MY_TURN, seat_names, word
from timaeus_rules.core.seats import TABLE, SeatId, present
from timaeus_rules.parsing.lists import read_names
from timaeus_rules.parsing.names import find
from timaeus_rules.parsing.text import listing
from timaeus_rules.refusal import Refusal, Stale
from timaeus_service.core.caller import Place
from timaeus_service.core.state.scenes import SceneClosed, SceneOpened, ScenesRevealed
from timaeus_service.core.state.table import MOST_SEATS
from timaeus_service.core.view import CampaignView
from timaeus_service.posts.outbox import Dispatch
from timaeus_service.scenes.commands import CLOSED_ALREADY, NOT_IN_THE_CAST, TITLE_LIMIT, CloseScene, OpenScene
from timaeus_service.scenes.revealing import AgreeToReveal

OPEN = Button("scene-open", "Open a scene", ButtonStyle.primary)
OPENING = Form(
    "scene-open",
    "Open a scene",
    (
        Field("title", "What is it called?", TITLE_LIMIT, example="On the wall"),
        Field("cast", "Who is in it with you?", required=False, most=MOST_SEATS),
    ),
)
CLOSE = Button("scene-close", "Close the scene")
AGREE = Button("scene-reveal", "Show it when the story ends", ButtonStyle.primary)
KEEP_PRIVATE = Button("scene-keep-private", "Keep it private")
CLOSING = Form(
    "scene-close",
    "Close the scene",
    (Field("summary", "What came of it?", about="A line or two for the book, if you like", required=False, long=True),),
)
_MENTION = re.compile(r"<@!?(\d+)>")


def _players(campaign: CampaignView[Any]) -> dict[str, SeatId]:
    """Return the seats by every name that a cast can have: their characters', and then their holders'."""
    seated = present(campaign.seats)
    characters = {who: seat for who, seat in guide_to(campaign.game).cast(campaign).items() if seat in seated}
    holders = {campaign.seats[seat].name: seat for seat in seated}
    return characters | {who: seat for who, seat in holders.items() if who not in characters}


def _read_cast(campaign: CampaignView[Any], typed: str) -> tuple[SeatId, ...]:
    mentioned = [campaign.users.get(int(each)) for each in _MENTION.findall(typed)]
    if not set(mentioned) <= set(present(campaign.seats)):
        raise Refusal("Someone whom you have mentioned has no seat here. They can take one with /campaign join.")
    players = _players(campaign)
    # Each run of mentions, with the commas and any "and" around it, becomes one comma.
    rest = re.sub(r"(?:\s*,)*\s*\0(?:[\s,\0]|\band\b)*", ",", _MENTION.sub("\0", typed)).strip(", ")
    named = (find(each, players, "Nobody at the table is or plays someone") for each in read_names(rest, players))
    return *filter(None, mentioned), *named


async def bar_to_privacy(request: Request, campaign: CampaignView[Any]) -> str:
    """Return why there can be no private scene, or nothing if there can."""
    channel = await find_channel(request.interaction.client, campaign.play_channel)
    return permissions.bar_to_threads(channel, private=True)


async def _open(request: Request, title: str, cast: str, *, private: bool) -> None:
    campaign: CampaignView[object] = await request.look()
    seats = _read_cast(campaign, cast) or None
    if private and (bar := await bar_to_privacy(request, campaign)):
        raise Refusal(f"A private scene needs a private thread, and I cannot open one. {bar}")
    (opened,) = (await request.manage(OpenScene(title, seats, private))).told(SceneOpened)
    await request.interaction.client.posts_sent(campaign.id)
    scene = next((each for each in (await request.look()).scenes if each.id == opened.in_scene), None)
    if scene is None:
        raise Refusal("Discord would not let me open a private thread, so there is no such scene. Tell the GM.")
    await request.say(f"{bold(scene.title)} is open" + (f", in <#{scene.thread_id}>." if scene.thread_id else "."))


@OPEN.pressed
async def _ask_for_title(request: Request, private: str) -> None:
    campaign: CampaignView[object] = await request.glance()
    others = [campaign.seats[seat].name for seat in present(campaign.seats) if seat != campaign.seat.id]
    intro = (
        "🔒 Only you, whoever you choose and the GM will know of this scene."
        if int(private)
        else "Everyone can read this scene. If you choose nobody, everyone is in it."
    )
    await request.open(OPENING(private), intro, {"cast": others})


@OPENING.submitted
async def _opening_submitted(request: Request, private: str, title: str, cast: str) -> None:
    await _open(request, title, cast, private=bool(int(private)))


async def _close(request: Request, scene: str | None, summary: str) -> None:
    (closed,) = (await request.manage(CloseScene(scene, summary))).told(SceneClosed)
    await request.say(f"{bold(closed.title)} is closed.")


@CLOSE.pressed
async def _ask_for_summary(request: Request, scene_id: str) -> None:
    campaign: CampaignView[object] = await request.glance()
    if all(scene.id != scene_id for scene in campaign.scenes):
        raise Stale(CLOSED_ALREADY)
    if scene_id not in campaign.closable_scenes:
        raise Refusal(NOT_IN_THE_CAST)
    await request.open(CLOSING(scene_id))


@CLOSING.submitted
async def _submitted(request: Request, scene_id: str, summary: str) -> None:
    await _close(request, f"#{scene_id}", summary)


async def _answer(request: Request, scene: str, *, agrees: bool) -> None:
    campaign = await request.manage(AgreeToReveal(scene, agrees))
    if campaign.told(ScenesRevealed):
        await request.say("Everyone has agreed, so the scene is now in the chronicle and the book.")
    elif agrees:
        await request.say("When the story has ended and the whole cast has agreed, the table can read that scene.")
    else:
        await request.say("That scene stays private.")


@AGREE.pressed
async def _agree(request: Request, scene_id: str) -> None:
    await _answer(request, scene_id, agrees=True)


@KEEP_PRIVATE.pressed
async def _keep_private(request: Request, scene_id: str) -> None:
    await _answer(request, scene_id, agrees=False)


@listed(subject=WRITING)
class SceneCog(Cog, GroupCog, group_name="scene", group_description="Scenes, each in a thread of its own"):
    @app_commands.command()
    @app_commands.describe(
        title="What the scene is called",
        cast="Who is in it with you: characters or players. Everyone if left out, or if private, the GM",
        private="Only its cast and the GM know of it",
    )
    @app_commands.autocomplete(cast=suggest(None, lambda campaign, _: _players(campaign), several=True))
    @listed(when=lambda campaign: campaign.may_open_scene)
    @answered
    async def open(self, request: Request, title: str, cast: str | None = None, private: bool = False) -> None:
        """Begin a scene. What is written and rolled in it stays together."""
        await _open(request, title, cast or "", private=private)

    @app_commands.command()
    @app_commands.describe(summary="What came of it, for the book", scene="Which; the one that you are in if left out")
    @app_commands.autocomplete(scene=suggest(None, lambda campaign, _: (each.title for each in campaign.scenes)))
    @listed(when=lambda campaign: campaign.closable_scenes)
    @answered
    async def close(self, request: Request, summary: str = "", scene: str | None = None) -> None:
        """End a scene."""
        await _close(request, scene, summary)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        if self.bot.service.typed_posts.listening.wants_posts_in(Place(event.guild_id, event.parent_id)):
            await self.bot.service.outbox.scene_threads.lost(event.parent_id, event.thread_id)


@word.register
def _opened(event: SceneOpened, post: Dispatch) -> Card:
    thread = f"<#{post.thread_id}>" if post.thread_id and not post.in_year_thread else ""
    if event.of_the_game:
        if not (thread or post.opens_scene):
            return Card("")
        return Card(f"🎬 {bold(event.title)} is played in {thread or 'a thread of its own'}. Write and roll there.")
    cast, buttons = seat_names(post.seats, event.cast), (CLOSE(post.campaign_id, event.in_scene or ""),)
    unread = "" if post.keeps_posts else "Plain posts are not kept in this campaign, so write with `/say`."
    if post.members:
        body = paragraphs(
            f"This is a private scene, with {cast}. Only they and the GM know of it, and of what is rolled here.",
            "This server's moderators can read any private thread, and so this one. Nobody else can be invited.",
            "What the chronicle keeps of it is for the cast and the GM. The table can read that only after the story "
            "has ended, and only if the whole cast agrees.",
            unread,
        )
        return Card(body, f"🔒 {phrase(event.title)}", Colour.STONE, (MY_TURN(post.campaign_id), *buttons))
    where = f"in {thread}" if thread else "in its thread" if post.opens_scene else "in this channel"
    return Card(
        f"A scene begins, with {cast}. Write and roll {where}. {unread}".strip(),
        f"🎬 {phrase(event.title)}",
        buttons=buttons,
    )


@word.register
def _closed(event: SceneClosed, post: Dispatch) -> Card:
    body = paragraphs(f"🎬 {bold(event.title)} is over.", prose(event.summary))
    if event.audience == TABLE:
        onward = f"Play goes on in {post.home}. What is written here now is outside the scene."
        return Card(paragraphs(body, onward) if post.placed else body)
    question = "Nothing more is kept here. May the table read this scene once the story has ended? It takes all of you."
    buttons = tuple(button(post.campaign_id, event.in_scene or "") for button in (AGREE, KEEP_PRIVATE))
    return Card(paragraphs(body, question), buttons=buttons)


@word.register
def _revealed(event: ScenesRevealed, post: Dispatch) -> Card:
    titles = listing(map(bold, event.titles))
    return Card(
        f"🔓 What was played in private can now be read by all, in the book: {titles}.",
        buttons=(BOOK(post.campaign_id),),
    )
