"""The wording of the year: its narration, its phases, the preview of its close, and its summary."""

from collections.abc import Iterable

from timaeus_cogs.atlantis.controls import CLOSE_YEAR
from timaeus_cogs.atlantis.wording.dice import dice_count
from timaeus_cogs.atlantis.wording.engine import forecast, movement, unstopped
from timaeus_cogs.atlantis.wording.sheets import toll
from timaeus_cogs.atlantis.wording.tasks import deed_line, open_task
from timaeus_cogs.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.markup import bold, plain, prose, quoted, when
from timaeus_cogs.wording import READY, READY_FOR_YEAR, name, word
from timaeus_rules.atlantis import events
from timaeus_rules.atlantis.cards import TaskCard, Wait
from timaeus_rules.atlantis.commands.tasks import WHAT_LIMIT
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.atlantis.verdicts import judge
from timaeus_rules.atlantis.views import Sheet, View
from timaeus_rules.text import counted, listing
from timaeus_service.outbox import Dispatch
from timaeus_service.sight import Sight

_OPENINGS = {
    Phase.VIGNETTE: (
        "🌅",
        "Someone opens the year with a `/vignette`, and the GM follows with the `/report`.",
    ),
    Phase.REFLEXIVE: ("⚡", "React to the year's events with `/task`, and hand in your `/action declare`."),
    Phase.ACTIONS: ("⚒️", "Last call for `/action declare`, awards and changes of dice. Then all are rolled."),
    Phase.TURNING_POINT: ("⚖️", "Play the scene, and roll with `/task`. At stake:"),
    Phase.AFTERMATH: (
        "🍂",
        "Time for `/character aging`, `/character edit` and `/pyramid remove`. Year dice go at the close.",
    ),
}


@word.register
def _phase(event: events.PhaseOpened, post: Dispatch) -> Card:
    sign, advice = _OPENINGS[event.phase]
    heading = f"{sign} **Year {event.year}, {event.phase.label}**"
    ages = listing(f"{plain(birthday.name)} is {birthday.age}" for birthday in event.birthdays)
    return Card(
        lines(
            f"{heading} · until {when(event.due_at)}" if event.due_at else heading,
            ages and f"🎂 {ages}.",
            advice,
            quoted(event.stake),
        ),
        buttons=tuple(button(post.campaign_id, event.ready_for) for button in (READY, READY_FOR_YEAR))
        if event.ready_for
        else (),
    )


@word.register
def _narrated(event: events.Narrated, post: Dispatch) -> Card:
    titles = {
        "vignette": f"A vignette for year {event.year}",
        "report": f"The events of year {event.year}",
        "stake": f"At stake in year {event.year}",
        "outcome": f"The turning point of year {event.year}",
        "eulogy": "A eulogy for the world",
    }
    assert event.author is not None
    return Card(paragraphs(prose(event.text), f"— {name(post, event.author)}"), titles[event.part], Colour.GOLD)


@word.register
def _narrator(event: events.NarratorNamed, post: Dispatch) -> Card:
    return Card(f"🖋️ The `/vignette` for year {event.year} is {name(post, event.seat)}'s to write.")


def _life(life: events.Life) -> str:
    heading = bold(life.name) + (f", now {life.age}" if life.age is not None else "")
    action = [deed_line(deed, "**Action**: ", WHAT_LIMIT) for deed in life.deeds if deed.is_action]
    others = [deed_line(deed) for deed in life.deeds if not deed.is_action]
    return lines(heading, *action, *others, toll(life.aged) if life.aged else "")


def _quiet(lives: Iterable[events.Life]) -> str:
    """Those who tried nothing, in a line each."""
    return lines(
        *(f"{bold(life.name)} turns {life.age}. {toll(life.aged) if life.aged else ''}".strip() for life in lives)
    )


def _praise(event: events.YearClosed, post: Dispatch) -> str:
    best = event.best_loved
    awarded = ", ".join(f"{name(post, seat)} {dice}" for seat, dice in event.awarded)
    return lines(
        f"💛 **Best loved**: [a post]({best.link}) by {name(post, best.author)}, with {dice_count(best.dice)} "
        f"from {counted(best.givers, 'player')}."
        if best
        else "",
        awarded and f"Dice awarded: {awarded}.",
        f"{dice_count(event.carried)} given late will carry over." if event.carried else "",
    )


@word.register
def _summary(event: events.YearClosed, post: Dispatch) -> Card:
    outcome = event.stake_outcome and lines("And so it came out:", quoted(event.stake_outcome))
    body = paragraphs(
        *(_life(life) for life in event.lives if life.deeds),
        _quiet(life for life in event.lives if not life.deeds),
        event.stake and lines("⚖️ **The turning point**", quoted(event.stake), outcome),
        lines("🌍 **Also this year**", *map(plain, event.news)) if event.news else "",
        lines("⚙️ **The Engine**", movement(event.steps, event.cities)) if event.steps else movement((), event.cities),
        _praise(event, post),
    )
    return Card(body, title=f"Year {event.year} in summary", colour=Colour.GOLD)


def _will_lapse(card: TaskCard) -> bool:
    return bool(card.shortfall) or (not card.is_action and Wait.DICE in card.waits)


def _aging_ahead(sheet: Sheet) -> str:
    if sheet.forfeit:
        return f"⌛ {plain(sheet.name)}'s life is forfeit. When it is time, set their life to dead with `/gm set`."
    if sheet.aging_total is None:
        return (
            f"⌛ {plain(sheet.name)} is left to the local medicine, at skill {sheet.aging_skill}."
            if sheet.threats
            else ""
        )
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
    before_actions = view.phase not in (Phase.TURNING_POINT, Phase.AFTERMATH)
    idle = listing(plain(sheet.name) for sheet in view.sheets if sheet.seat is not None and sheet.name not in acting)
    ages = listing(f"{plain(sheet.name)} {sheet.age + 1}" for sheet in view.sheets)
    unspent = listing(
        f"{plain(sight.seats[seat].name)} {player.year.pool.size}"
        for seat, player in view.players.items()
        if player.year.pool.size
    )
    engine = [f"{plain(each.name)} {each.level} → {forecast(each)}" for each in view.forecast]
    body = paragraphs(
        missing and f"🚫 **A ruling is missing for {missing}.** Give it from `/gm queue` before you close.",
        victims and f"🚫 **The victim of {victims} has not resisted.** Wait, or use `/gm roll` or `/gm decide`.",
        lines("**To be rolled**", *rolled) if rolled else "",
        lines("**To lapse, with no dice spent**", *lapsing) if lapsing else "",
        f"No action is waiting for {idle}." if idle and before_actions else "",
        "The turning point will pass with no rolls." if view.stake and before_actions else "",
        f"🎂 Birthdays: {ages}." if ages and view.phase is not Phase.AFTERMATH else "",
        lines("⚙️ **The Engine turns**", *engine) if engine else "",
        "⚙️ The Engine has turned already." if view.turned else unstopped(view),
        lines(*map(_aging_ahead, view.sheets)),
        unspent and f"Year dice that are not rolled by then are lost. Held now: {unspent}.",
    )
    return Card(body, title=f"Closing year {view.year}", buttons=(CLOSE_YEAR(sight.campaign_id, view.year),))
