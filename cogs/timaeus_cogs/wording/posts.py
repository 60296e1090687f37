"""The wording of a post, and of what happens at any table."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import singledispatch
from typing import Any

import discord

from timaeus_cogs.ui.text.markup import advice, bold, link, plain, when
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_rules.core.events import Board, Event, OpenScene, PlainBoard, Venue
from timaeus_rules.core.seats import SeatId, Seats
from timaeus_rules.parsing.text import listing
from timaeus_service.core import events
from timaeus_service.core.state.table import RuledOut
from timaeus_service.posts.outbox import Dispatch
from timaeus_service.upkeep.withdrawn_games import GameWithdrawn

JOIN = Button("join", "Join", discord.ButtonStyle.primary)
START = Button("start", "Start play", discord.ButtonStyle.success)
SET_UP = Button("setup", "Set up", discord.ButtonStyle.primary)
OUR_WORLD = Button("our-world", "Our world")
MY_TURN = Button("my-turn", "My turn", discord.ButtonStyle.primary)
CATCH_UP = Button("catch-up", "Catch up")
STORY_SO_FAR = Button("story-so-far", "The story so far")
READY = Button("ready", "Ready", discord.ButtonStyle.success)
READY_FOR_YEAR = Button("ready-for-year", "Ready", discord.ButtonStyle.success)
NOT_READY = Button("not-ready", "Not Ready after all")
BACK = Button("back", "I am back", discord.ButtonStyle.success)
BOOK = Button("book", "Get the book", discord.ButtonStyle.primary)
MORE = Button("more", "More")
WRITING = Button("writing", "Scenes and posts")
LEAVE_MINE_OUT = Button("posts-leave-out", "Leave my posts out")
KEEP_MINE = Button("posts-keep", "Keep my posts")
ARCHIVE = Button("archive", "Archive the campaign")
LIMITS = Button("limits", "Limits and pause")
RESUME = Button("resume", "Resume play", discord.ButtonStyle.success)
STAND_IN = Button("stand-in", "Share the GM's chores", discord.ButtonStyle.primary)
KEEP_WAITING = Button("keep-waiting", "Wait for the GM")
GM_IS_BACK = Button("gm-is-back", "I am back", discord.ButtonStyle.success)

_SCENES_SHOWN = 10

VENUES = {
    Venue.PLAY: "play",
    Venue.CHRONICLE: "the chronicle",
    Venue.TALK: "table talk",
    Venue.GM: "the GM's notices",
}


@singledispatch
def word(event: Event, post: Dispatch) -> Card:
    """Return the card for an event's post. Each kind of event that is posted registers its wording here."""
    raise NotImplementedError(f"{event.kind} has no wording")


def called(post: Dispatch) -> list[int]:
    """Return the only users whom a post may ping. An erased person's seat has no user."""
    return [post.users[seat] for seat in post.event.calls if post.users[seat] > 0]


def name(post: Dispatch, seat: SeatId) -> str:
    """Return a seat's name, not a mention, which a phone shows as a number if it has not loaded that person."""
    return plain(post.seats[seat].name)


def seat_names(seats: Seats, chosen: Iterable[SeatId]) -> str:
    """List the names of some seats, as in "Ana, Ben and Cleo"."""
    return listing(plain(seats[seat].name) for seat in chosen)


def subject_lists(ruled_out: Sequence[RuledOut]) -> str:
    """Return a line for the subjects that are left out, and one for those that are kept off stage, if there are any."""

    def line(heading: str, *, off_stage: bool) -> str:
        subjects = " · ".join(plain(each.subject) for each in ruled_out if each.off_stage == off_stage)
        return subjects and f"{heading} {subjects}"

    return lines(line("🚷 **Left out of the story:**", off_stage=False), line("🎭 **Off stage:**", off_stage=True))


def with_notice(card: Card, post: Dispatch, *, briefly: bool = False) -> Card:
    """Add to a card that the players' posts are kept, if they are, with the button that leaves one's own out."""
    if not post.keeps_posts:
        return card
    notice = (
        "✍️ Just write. What people with a seat post in the play channel and its threads is kept, for the chronicle "
        "and the book. Asides are not: put them in `((` and `))`, or start the line with `//`."
    )
    if briefly:
        notice = "-# Your posts in the play channel and its threads are kept for the book, except for ((asides))."
    return replace(card, body=paragraphs(card.body, notice), buttons=(*card.buttons, LEAVE_MINE_OUT(post.campaign_id)))


@word.register
def _created(event: events.CampaignCreated, post: Dispatch) -> Card:
    body = paragraphs(
        f"{name(post, event.gm)} is the GM of a new campaign of *{event.title}*.",
        "Press **Join** to take a seat. From then on, **My turn** always shows what you can do next, and it is where "
        "the GM starts play.",
    )
    buttons = JOIN(post.campaign_id), MY_TURN(post.campaign_id)
    return with_notice(Card(body, title=plain(event.name), colour=Colour.GOLD, buttons=buttons), post)


@word.register
def _seat(event: events.SeatChanged, post: Dispatch) -> Card:
    who = bold(post.seats[event.seat].name)
    by = name(post, event.by) if event.by is not None else ""
    card = Card(
        {
            "joined": f"👋 {by} gives {who} a seat." if by else f"👋 {who} joins the table.",
            "left": f"{who} leaves the table. Their character is kept.",
            "removed": f"{by} removes {who} from the table. Their character is kept.",
            "away": f"{who} is away, and is not waited for.",
            "back": f"👋 {who} is back.",
            "made-gm": f"{who} is now a GM.",
            "made-player": f"{who} is a player again.",
        }[event.change]
    )
    return with_notice(card, post, briefly=True) if event.change in ("joined", "made-gm") else card


@word.register
def _status(event: events.StatusChanged, post: Dispatch) -> Card:
    by = name(post, event.by)
    deadline = f" The deadline is now {when(event.due_at)}." if event.due_at else ""
    return Card(
        {
            "paused": f"⏸️ {by} pauses the campaign. The clock has stopped.",
            "resumed": f"▶️ {by} resumes the campaign.{deadline}",
            "archived": f"📦 {by} archives the campaign. It can still be read, exported and resumed.",
        }[event.change]
    )


@word.register
def _setting(event: events.SettingChanged, post: Dispatch) -> Card:
    card = Card(f"⚙️ {name(post, event.by)} sets `{event.name}` to {setting_value(event.name, event.value)}.")
    return with_notice(card, post) if event.name == "story" else card


def setting_value(name: str, value: str) -> str:
    """Return a setting's value as markdown. An emoji is already validated, and escaping would spoil a server's own."""
    return value if name.endswith("emoji") else bold(value)


@word.register
def _channel(event: events.ChannelChanged, post: Dispatch) -> Card:
    if event.venue is None:
        return Card(f"⚙️ <#{event.channel_id}> is no longer part of this campaign.")
    card = Card(f"⚙️ <#{event.channel_id}> is now this campaign's channel for {VENUES[event.venue]}.")
    return with_notice(card, post) if event.venue is Venue.PLAY else card


@word.register
def _deadline(event: events.DeadlineSet, post: Dispatch) -> Card:
    ends = f"ends {when(event.due_at)}" if event.due_at else "has no deadline, and waits for the GM"
    why = {
        "gm": "",
        "answer": "So that there is time to answer, ",
        "newcomer": "To give the newcomer time, ",
        "scene": "Since the scene is still being played, ",
        "downtime": "I was offline, and that time is given back: ",
    }
    return Card(f"⏳ {why[event.why]}{bold(event.title)} now {ends}.")


@word.register
def _handed_over(event: events.SeatHandedOver, post: Dispatch) -> Card:
    heir = post.seats[event.seat]
    body = (
        f"👋 {bold(heir.name)} takes over {plain(event.giver)}'s seat, {'as GM' if heir.gm else 'with its character'}."
    )
    return with_notice(Card(body, buttons=(CATCH_UP(post.campaign_id), MY_TURN(post.campaign_id))), post)


def _until(title: str, due_at: datetime | None) -> str:
    return bold(title) + (f", until {when(due_at)}" if due_at else "")


@word.register
def _summoned(event: events.Summoned, post: Dispatch) -> Card:
    return Card(f"🔔 You are wanted in {_until(event.title, event.due_at)}.", buttons=(MY_TURN(post.campaign_id),))


@word.register
def _summoned_directly(event: events.SummonedDirectly, post: Dispatch) -> Card:
    wait = f": {_until(event.title, event.due_at)}" if event.title else ""
    return Card(f"🔔 You are wanted in {link(event.campaign, post.home)}{wait}.")


def board_heading(board: Board, post: Dispatch) -> str:
    """Return the lines with which any game's board begins: the phase, the deadline and who is awaited."""
    if board.paused:
        return lines(bold(board.title), "⏸️ Paused.")
    if board.due_at:
        clock = f"⏳ Ends {when(board.due_at)}."
    else:
        clock = f"⏰ Time is up. {advice(board.hold)}" if board.hold else ""
    awaited = seat_names(post.seats, board.awaited)
    scenes = [scene_line(scene, post.seats) for scene in board.scenes[-_SCENES_SHOWN:]]
    return lines(bold(board.title), clock, awaited and f"Waiting for {awaited}.", *scenes)


def scene_line(scene: OpenScene, seats: Seats, reader: SeatId | None = None) -> str:
    """Say where a scene is and whom it waits for. There is no line if neither is worth saying."""
    waiting = listing("you" if seat == reader else plain(seats[seat].name) for seat in scene.waiting)
    where = f", in <#{scene.thread_id}>," if scene.thread_id else ""
    if waiting:
        return f"{'🔒' if scene.private else '🎬'} {bold(scene.title)}{where} waits for {waiting}."
    return where and f"🎬 {bold(scene.title)} is played in <#{scene.thread_id}>."


@word.register
def _plain_board(board: PlainBoard, post: Dispatch) -> Card:
    title = f"📌 {plain(board.campaign)}"
    if board.closed:
        return Card("This board is closed.", title, Colour.STONE)
    signs = dict.fromkeys(board.ready, " ✅") | dict.fromkeys(board.awaited, " ⏳") | dict.fromkeys(board.away, " 💤")
    seats = (
        bold(each.name) + " (GM)" * each.gm + signs.get(each.id, "") for each in post.seats.values() if each.present
    )
    buttons = *turn_buttons(post.campaign_id, board.ready_for), CATCH_UP(post.campaign_id)
    return Card(paragraphs(board_heading(board, post), lines(*seats)), title, buttons=buttons)


@word.register
def _withdrawn(event: GameWithdrawn, post: Dispatch) -> Card:
    return Card(
        "⏸️ This bot's host no longer offers this game, so the campaign is paused. Nothing of it is lost. The GM can "
        "take it to another bot with `/campaign export`, or use `/campaign resume` once the game is offered again."
    )


def turn_buttons(campaign_id: int, ready_for: str | None) -> tuple[discord.ui.Item[Any], ...]:
    return (MY_TURN(campaign_id), *([READY_FOR_YEAR(campaign_id, ready_for)] if ready_for else []))


@word.register
def _reminder(event: events.Reminder, post: Dispatch) -> Card:
    return Card(
        f"⏰ {bold(event.title)} ends {when(event.due_at)}. Still awaited:", buttons=(MY_TURN(post.campaign_id),)
    )


@word.register
def _held(event: events.DeadlineHeld, post: Dispatch) -> Card:
    why = "✅ Everyone is Ready in" if event.all_ready else "⏰ Time is up for"
    return Card(
        f"{why} {bold(event.title)}, and the table is waiting. {advice(event.hold)}",
        buttons=(MY_TURN(post.campaign_id),),
    )


@word.register
def _stuck(event: events.PostsStuck, post: Dispatch) -> Card:
    if event.dropped:
        return Card(f"⚠️ A post for <#{event.channel_id}> was left out, but is in the export. {event.trouble}")
    return Card(f"⚠️ Posts for <#{event.channel_id}> are waiting to go out, and none is lost. {event.trouble}")


@word.register
def _chore(event: events.ChoreHanded, post: Dispatch) -> Card:
    verb = "takes on" if event.handed else "hands back"
    return Card(f"{name(post, event.seat)} {verb} the GM's chore of **{event.chore}**.")


@word.register
def _few(event: events.FewAreHere, post: Dispatch) -> Card:
    return Card(
        f"Everyone who is here is Ready in {bold(event.title)}, but most of the table is away. "
        "Go on from **My turn**, stop with `/campaign pause`, or leave it to the deadline.",
        buttons=(MY_TURN(post.campaign_id),),
    )
