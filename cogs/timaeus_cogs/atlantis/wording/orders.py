"""The wording of what players leave in writing."""

from timaeus_cogs.atlantis.wording.dice import dice_count
from timaeus_cogs.cards import Card, lines, paragraphs
from timaeus_cogs.markup import bold, plain
from timaeus_rules.atlantis.views import AllowanceView, Instructions, OrderView, View
from timaeus_rules.text import listing, shorten

_BRIEF = 100


def _allowance(allowance: AllowanceView) -> str:
    return f"at most {dice_count(allowance.cap)} from {plain(listing(allowance.pools))}"


def order_line(order: OrderView) -> str:
    what = plain(shorten(order.what, _BRIEF).rstrip("."))
    return f"*{what}*, with {_allowance(order.allowance)}, through year {order.until}."


def _instructions(each: Instructions) -> str:
    order, defence = each.order, each.defence
    return lines(
        bold(each.name),
        f"⚒️ In a year with no action handed in: {order_line(order)} "
        f"It uses {plain(order.skill or 'no skill')}, and aims at {order.allowance.guess} if the difficulty is secret."
        if order
        else "⚒️ No standing order, so silence spends nothing. `/orders action` leaves one.",
        f"🛡️ Against an assassin: {plain(defence[0] or 'no skill')}, with {_allowance(defence[1])}."
        if defence
        else "🛡️ No saved defence, so an assassin waits for you or the GM. `/orders defence` saves one.",
        f"📖 As each year closes, points go toward {plain(', '.join(map(str, each.growth)))}."
        if each.growth
        else "📖 No growth plan, so points keep. `/orders growth` makes one.",
    )


def instructions(view: View) -> Card:
    return Card(
        paragraphs(*map(_instructions, view.instructions)) or "You have no character.", title="If you are silent"
    )
