"""The buttons and posts by which a table goes on without its GM, and has them back."""

from discord.utils import format_dt

from timaeus_cogs.commands.help import catch_up, show_my_turn
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import plain
from timaeus_cogs.ui.widgets.cards import Card, Colour, paragraphs
from timaeus_cogs.wording.event_sentences import Brief, Weight, brief
from timaeus_cogs.wording.posts import CATCH_UP, GM_IS_BACK, KEEP_WAITING, MY_TURN, STAND_IN, name, seat_names, word
from timaeus_rules.core.seats import Seats, gms
from timaeus_rules.parsing.text import listing
from timaeus_service.posts.outbox import Dispatch
from timaeus_service.table.silent_gm import NoVote, ReturnAsGm, SilenceChanged, StandIn


async def _answer(request: Request, *, willing: bool) -> None:
    """Take a player's answer. Anyone can press the button on an old post, so whoever has no vote is shown My turn."""
    await request.answer_last()
    try:
        campaign = await request.manage(StandIn(willing))
    except NoVote as reason:
        await show_my_turn(request, await request.look(), plain(str(reason)))
    else:
        await show_my_turn(request, campaign)


@STAND_IN.pressed
async def _stand_in(request: Request) -> None:
    await _answer(request, willing=True)


@KEEP_WAITING.pressed
async def _keep_waiting(request: Request) -> None:
    await _answer(request, willing=False)


@GM_IS_BACK.pressed
async def _come_back(request: Request) -> None:
    campaign = await request.manage(ReturnAsGm())
    await catch_up(request)
    await show_my_turn(request, campaign, "Welcome back. The chores are yours.")


@word.register
def _silence(event: SilenceChanged, post: Dispatch) -> Card:
    who, turn = seat_names(post.seats, event.seats), MY_TURN(post.campaign_id)
    day = format_dt(event.since, "D") if event.since else ""
    match event.change:
        case "asked":
            heads = listing((name(post, seat) for seat in gms(post.seats)), "or") or "the GM"
            body = paragraphs(
                f"I have not heard from {heads} since {day}, and play is waiting. Life happens."
                if event.since
                else "The table has no GM now, and play is waiting.",
                "If most of the players agree, those who do will share the GM's chores until a GM is back. They see "
                "none of the GM's secrets. After two days, only those who have answered are counted.",
                "A GM who is still here can say so on **My turn**." if event.since else "",
            )
            return Card(body, "🪑 Go on without the GM?", Colour.GOLD, (STAND_IN(post.campaign_id), turn))
        case "shared":
            body = paragraphs(
                f"Standing in until a GM is back: {who}. The chores are on their **My turn**, for whoever comes first, "
                "and any other player can take a share there.",
                "Nobody rules on what is their own. If something secret of yours needs the GM, **My turn** says what "
                "you can do.",
            )
            return Card(body, "🪑 The story goes on", Colour.GOLD, (turn,))
        case "joined":
            return Card(f"🪑 {who} takes a share of the GM's chores.")
        case "left":
            return Card(f"🪑 {who} no longer stands in for the GM.")
        case "stalled":
            body = "🪑 Play is waiting, and nobody is doing the GM's chores. Any player can take a share and carry on."
            return Card(body, buttons=(STAND_IN(post.campaign_id), turn))
    gm = name(post, event.gm) if event.gm else "The GM"
    if not who:
        return Card(f"👋 {gm} is here as GM, so nobody need stand in.", buttons=(turn,))
    return Card(
        f"👋 {gm} is here, and has the GM's chores again. The players were asked on {day} whether to go on, "
        f"and {who} stood in, seeing none of the GM's secrets. **Catch up** tells what has happened.",
        buttons=(CATCH_UP(post.campaign_id), turn),
    )


@brief.register
def _silence_in_brief(event: SilenceChanged, seats: Seats) -> Brief:
    who = listing(seats[seat].name for seat in event.seats)
    said = {
        "asked": "The players were asked whether to go on without the GM",
        "shared": f"The players shared out the GM's chores, to {who}",
        "joined": f"{who} took a share of the GM's chores",
        "left": f"{who} stopped standing in for the GM",
        "stalled": "Nobody was doing the GM's chores",
        "over": "The GM took up the chores again",
    }[event.change]
    if event.change == "shared":
        return Brief(Weight.MILESTONE, "🪑", said, about=gms(seats))
    return Brief(Weight.MINOR, "🪑", said)
