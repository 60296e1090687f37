"""What closing a year, or letting quiet ones pass, will do."""

from timaeus_cogs.atlantis.controls import CLOSE_YEAR, RUN_QUIET
from timaeus_cogs.atlantis.wording.engine import forecast, unstopped
from timaeus_cogs.atlantis.wording.orders import order_line
from timaeus_cogs.atlantis.wording.tasks import open_task
from timaeus_cogs.cards import Card, lines, paragraphs
from timaeus_cogs.markup import bold, plain
from timaeus_rules.atlantis.cards import TaskCard, Wait
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.atlantis.verdicts import judge
from timaeus_rules.atlantis.views import Sheet, View
from timaeus_rules.text import counted, listing
from timaeus_service.sight import Sight


def _will_lapse(card: TaskCard) -> bool:
    return bool(card.shortfall) or (not card.is_action and Wait.DICE in card.waits)


def _aging_ahead(sheet: Sheet) -> str:
    if sheet.forfeit:
        return f"⌛ {plain(sheet.name)}'s life is forfeit. When it is time, set their life to dead with `/gm set`."
    if sheet.aging_total is None:
        return ""
    lost = listing(
        cost for cost, each in sheet.threats if not judge(sheet.aging_total, each, sheet.aging_skill).succeeds
    )
    return lost and f"⌛ {plain(sheet.name)}'s kept {sheet.aging_total} will fail, at the cost of {lost}."


def preview(sight: Sight[View]) -> Card:
    """What closing the year will do. It rolls nothing, so it gives ranges."""
    view = sight.view
    missing = listing(f"#{card.number}" for card in view.tasks if Wait.RULING in card.waits)
    victims = listing(f"#{card.number}" for card in view.tasks if Wait.VICTIM in card.waits)
    rolled = [open_task(card) for card in view.tasks if not _will_lapse(card)]
    lapsing = [open_task(card) for card in view.tasks if _will_lapse(card)]
    acting = {card.who for card in view.tasks if card.is_action}
    early = view.phase in (Phase.VIGNETTE, Phase.REFLEXIVE)
    orders = {name: order for name, order in view.orders.items() if early and name not in acting}
    acting |= set(orders)
    before_actions = view.phase not in (Phase.TURNING_POINT, Phase.AFTERMATH)
    idle = listing(plain(sheet.name) for sheet in view.sheets if sheet.seat is not None and sheet.name not in acting)
    ages = listing(f"{plain(sheet.name)} {sheet.age + 1}" for sheet in view.sheets)
    unspent = listing(
        f"{plain(sight.seats[seat].name)} {player.year.pool.size}"
        for seat, player in view.players.items()
        if player.year.pool.size
    )
    untreated = listing(
        f"{plain(sheet.name)} (skill {sheet.aging_skill})"
        for sheet in view.sheets
        if sheet.threats and sheet.aging_total is None and not sheet.forfeit
    )
    engine = [f"{plain(each.name)} {each.level} → {forecast(each)}" for each in view.forecast]
    body = paragraphs(
        missing and f"🚫 **A ruling is missing for {missing}.** Give it from `/gm queue` before you close.",
        victims and f"🚫 **The victim of {victims} has not resisted.** Wait, or use `/gm roll` or `/gm decide`.",
        lines("**To be rolled**", *rolled) if rolled else "",
        lines("**To lapse, with no dice spent**", *lapsing) if lapsing else "",
        lines(*(f"{bold(name)} follows a standing order: {order_line(order)}" for name, order in orders.items())),
        f"No action is waiting for {idle}." if idle and before_actions else "",
        "The turning point will pass with no rolls." if view.stake and before_actions else "",
        f"🎂 Birthdays: {ages}." if ages and view.phase is not Phase.AFTERMATH else "",
        lines("⚙️ **The Engine turns**", *engine) if engine else "",
        "⚙️ The Engine has turned already." if view.turned else unstopped(view),
        lines(untreated and f"⌛ Left to the local medicine: {untreated}.", *map(_aging_ahead, view.sheets)),
        unspent and f"Year dice that are not rolled by then are lost. Held now: {unspent}.",
    )
    return Card(body, title=f"Closing year {view.year}", buttons=(CLOSE_YEAR(sight.campaign_id, view.year),))


def quiet_preview(sight: Sight[View], years: int) -> Card:
    view = sight.view
    acting = {card.who for card in view.tasks if card.is_action}
    fates = (
        f"{bold(sheet.name)}: "
        + ("this year, the action handed in. After that, " if sheet.name in acting else "")
        + (order_line(order) if (order := view.orders.get(sheet.name)) else "no standing order, and so no actions.")
        for sheet in view.sheets
        if sheet.seat is not None
    )
    body = paragraphs(
        f"Years {view.year} to {view.year + years - 1} pass at once, with one summary." if years > 1 else "",
        lines(*fates),
        "Everyone ages, and the Engine turns each year. It stops early at a death, the Fall, a stake, a roll on "
        "offer, an order with no dice left, or one that you have not ruled on yet.",
    )
    return Card(body, title=counted(years, "quiet year"), buttons=(RUN_QUIET(sight.campaign_id, years, view.year),))
