"""The wording of pools, pyramids, thrown dice and awards."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from timaeus_cogs.games.atlantis.lookups import pools_of
from timaeus_cogs.games.atlantis.pictures.pyramids import pool_title, pools, shapes
from timaeus_cogs.ui.text.markup import bold, plain
from timaeus_cogs.ui.widgets.cards import Card, lines, paragraphs
from timaeus_cogs.wording.posts import name, word
from timaeus_rules.atlantis import events
from timaeus_rules.atlantis.dice.blueprints import Shape
from timaeus_rules.atlantis.lookup import YEAR
from timaeus_rules.atlantis.state import CHIPS
from timaeus_rules.atlantis.views import PoolView, View
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.dice import Face
from timaeus_rules.parsing.text import counted, listing
from timaeus_service.core.view import CampaignView
from timaeus_service.games.atlantis.awards.giving import Account, AwardOnPost
from timaeus_service.posts.outbox import Dispatch


def dice_count(number: int) -> str:
    return counted(number, "die", "dice")


def starting_dice(number: int) -> str:
    return counted(number, "starting die", "starting dice")


def pool_name(view: PoolView) -> str:
    return f"{view.emoji} {'the year' if view.name == YEAR else plain(view.name)}"


def _counters(number: int) -> str:
    return counted(number, "counter") + (f" (loose {'d10' if number == 1 else 'd10s'})" if number else "")


def pool_summary(view: PoolView) -> str:
    pool = view.pool
    parts = [_counters(pool.counters)] if pool.counters else []
    parts += [f"`{pyramid}`" for pyramid in pool.pyramids]
    return f"{view.emoji} {plain(pool_title(view))}: {', '.join(parts) or 'none'}"


def pool_detail(view: PoolView) -> str:
    return lines(
        f"{view.emoji} {bold(pool_title(view))} · {_counters(view.pool.counters)}",
        *(f"Pyramid {number}: `{pyramid}`" for number, pyramid in enumerate(view.pool.pyramids, 1)),
        view.blueprint and f"Between phases, counters are built into `{view.blueprint}`.",
    )


def holdings(campaign: CampaignView[View], seat: SeatId) -> Card:
    player, held = campaign.view.players[seat], pools_of(campaign.view, seat)
    borrowers = listing(plain(campaign.seats[other].name) for other in player.shares_with)
    body = paragraphs(
        *map(pool_detail, held),
        lines("**Retired**", *map(pool_summary, player.retired)) if player.retired else "",
        borrowers and f"The year dice are shared with {borrowers}.",
        f"{counted(player.chips, 'chip')} left to give." if player.chips is not None else "",
        "Counters are dice that are not yet in a pyramid. A pyramid gives dice from its top and bottom rows.",
    )
    return Card(body, title=f"{plain(campaign.seats[seat].name)}'s dice", picture=pools(held))


def shapes_card(pool: PoolView, options: Sequence[Shape]) -> Card:
    body = paragraphs(
        f"{pool.emoji} {bold(pool_title(pool))} · {counted(pool.pool.counters, 'counter')}",
        "Each counter, or loose die, becomes one die of a pyramid, for good. Small dice make a total easier to "
        "aim, and d10s reach high ones with fewer dice. Dice come only off the top and bottom.",
        lines(*(f"**{merit.capitalize()}**: `{pyramid}`" for merit, pyramid in options)),
    )
    return Card(body, title="Shapes to build", picture=shapes([(merit.capitalize(), each) for merit, each in options]))


def thrown(faces: Iterable[Face]) -> str:
    """Write rolled dice by kind, as in "d10: 7, 3 · minus d8: 2"."""
    runs = groupby(faces, key=lambda face: (face.sign, face.sides))
    return " · ".join(
        f"{'minus ' if sign < 0 else ''}d{sides}: {', '.join(str(face.face) for face in run)}"
        for (sign, sides), run in runs
    )


def _award_line(award: AwardOnPost, account: Account) -> str:
    seats = account.campaign.seats
    stays = "" if award.receiver == account.receiver else f" That stays with {plain(seats[award.receiver].name)}."
    return f"{plain(seats[award.giver].name)} gave {dice_count(award.dice)} for {pool_name(award.pool)}.{stays}"


def account_of(account: Account) -> Card:
    """Return a card that lists the awards on a post, and says why a reaction may not be among them."""
    campaign, viewer = account.campaign, account.campaign.viewer
    _, two, three = campaign.view.settings.award_emojis
    own = [line for line in account.lines if viewer and line.giver == viewer.id]
    reasons = {
        "The campaign is archived, and no reaction counts.": campaign.archived,
        "You have no seat here, so your reactions do not count.": viewer is None,
        "This post is your own, so your reactions do not count.": viewer and viewer.id == account.receiver,
        "You have no chips left, and each die costs one.": viewer and campaign.view.players[viewer.id].chips == 0,
        "Your award is from a year that has closed, and is final.": any(line.final for line in own),
        "You gave yours through the menu, and only the menu changes it.": any(line.in_words for line in own),
    }
    body = paragraphs(
        account.by_name and f"Whose post this is goes by its name, {bold(account.by_name)}. The GM can correct that.",
        lines(*(_award_line(line, account) for line in account.lines)) or "No awards yet.",
        lines(*(reason for reason, applies in reasons.items() if applies)),
        lines("**What counts here**", *map(pool_name, pools_of(campaign.view, account.receiver))),
        f"Each giver makes one award, and a motivation wins over the year. {two} or {three} makes it two or "
        "three dice, and means nothing alone. Taking a reaction off takes back only dice that are still counters.",
    )
    return Card(body, title=f"Awards on {plain(campaign.seats[account.receiver].name)}'s post")


@word.register
def _awarded(event: events.DiceAwarded, post: Dispatch) -> Card:
    giver, receiver = name(post, event.giver), bold(post.seats[event.receiver].name)
    if not event.dice:
        return Card(f"{giver} takes back an award to {receiver}.")
    return Card(f"{giver} gives {receiver} {dice_count(event.dice)} for {pool_name(event.pool)}.")


@word.register
def _refilled(event: events.ChipsRefilled, post: Dispatch) -> Card:
    return Card(f"🪙 The chips have run out, and everyone is back to {CHIPS}.")


@word.register
def _moved(event: events.DiceMoved, post: Dispatch) -> Card:
    route = f"from {bold(event.source)} to {bold(event.destination)}"
    return Card(f"{name(post, event.by)} moves {dice_count(event.dice)} {route}.")


@word.register
def _sharing(event: events.SharingChanged, post: Dispatch) -> Card:
    lender, borrower = name(post, event.lender), name(post, event.borrower)
    if not event.shared:
        return Card(f"{lender} no longer shares their year dice with {borrower}.")
    return Card(f"🤝 {borrower} may roll {lender}'s year dice, by naming the pool **{lender}'s {YEAR}**.")
