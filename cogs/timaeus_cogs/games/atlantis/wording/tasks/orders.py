"""The wording of a player's standing order, saved defence and growth plan."""

from collections.abc import Iterable

from timaeus_cogs.games.atlantis.wording.tasks.dice import dice_count
from timaeus_cogs.ui.text.markup import bold, italic_phrase, plain
from timaeus_cogs.ui.widgets.cards import Card, lines, paragraphs
from timaeus_rules.atlantis.views import AllowanceView, Instructions, OrderView, View
from timaeus_rules.atlantis.world.headlines import headline
from timaeus_rules.parsing.text import listing

_BRIEF = 100


def _allowance(allowance: AllowanceView) -> str:
    return f"at most {dice_count(allowance.cap)} from {plain(listing(allowance.pools))}"


def order_line(order: OrderView) -> str:
    what = italic_phrase(order.what.rstrip("."), _BRIEF)
    trouble = f"\n⚠️ As things stand, {plain(headline(order.hindrance, {}))}" if order.hindrance else ""
    return f"{what}, with {_allowance(order.allowance)}, through year {order.until}.{trouble}"


def _instructions(each: Instructions) -> str:
    order, defence = each.order, each.defence
    return lines(
        bold(each.name),
        f"⚒️ In a year with no action handed in, I roll {plain(order.skill or 'no skill')}, and aim at "
        f"{order.allowance.guess} if the difficulty is secret: {order_line(order)}"
        if order
        else "⚒️ No standing order, so silence spends nothing. `/orders action` leaves one.",
        f"🛡️ Against an assassin: {plain(defence[0] or 'no skill')}, with {_allowance(defence[1])}."
        if defence
        else "🛡️ No saved defence, so an assassin waits for you or the GM. `/orders defence` saves one.",
        f"📖 As each year closes, points go toward {plain(', '.join(map(str, each.growth)))}."
        if each.growth
        else "📖 No growth plan, so points keep. `/orders growth` makes one.",
    )


def instructions(view: View, others: Iterable[str]) -> Card:
    """Show the viewer's own instructions, and the standing orders of these other characters."""
    orders = (f"{bold(name)}: {order_line(view.orders[name])}" for name in others)
    body = paragraphs(*map(_instructions, view.instructions), *orders)
    return Card(body or "You have no character, and there is no order to show.", title="If a player is silent")
