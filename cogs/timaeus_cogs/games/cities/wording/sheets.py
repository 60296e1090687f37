"""The wording of soldiers: their sheets, their secrets, and what befalls them."""

from collections.abc import Iterable

from timaeus_cogs.games.cities import controls
from timaeus_cogs.games.cities.wording.rolls import signed
from timaeus_cogs.ui.text.markup import bold, clip, plain, quoted
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.wording.posts import MY_TURN, name, word
from timaeus_rules.cities import events
from timaeus_rules.cities.model.dossiers import Side
from timaeus_rules.cities.model.endings import ENDING_NAMES
from timaeus_rules.cities.model.soldiers import Condition, Fate, Soldier, Token
from timaeus_rules.cities.state import Finding, Phase
from timaeus_rules.cities.views import Files, Own, View
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.text import counted, listing
from timaeus_service.posts.outbox import Dispatch

FATES = {
    Fate.DEAD: "is dead",
    Fate.EXITED: "has left the war",
    Fate.PURGED: "is purged",
    Fate.KILLED: "is killed",
}
_TOKENS = {Token.HOPE: "🕯️ Hope token", Token.DESPAIR: "🌑 Despair token"}


def soldier_options(view: View, seats: Iterable[SeatId]) -> dict[str, str]:
    return {str(seat): clip(view.soldiers[seat].name, 100) for seat in seats}


def health(wounds: int, condition: Condition, token: Token) -> list[str]:
    marks = (
        counted(wounds, "wound") if wounds else "",
        "" if condition is Condition.STANDING else f"**{condition}**",
        _TOKENS.get(token, ""),
    )
    return list(filter(None, marks))


def summary(soldier: Soldier) -> str:
    ongoing = soldier.ongoing + soldier.desperate
    marks = (
        *health(soldier.wounds, soldier.condition, soldier.token),
        f"{signed(soldier.forward)} forward, to the next roll" if soldier.forward else "",
        f"{signed(ongoing)} ongoing, to every roll" if ongoing else "",
        *(f"+1 {plain(stat)} until downtime" for stat in soldier.edges),
    )
    return lines(
        " · ".join(filter(None, (bold(f"{soldier.rank} {soldier.name}"), *marks))),
        " · ".join(f"{plain(stat)} {signed(value) if value else 0}" for stat, value in soldier.stats.items()),
        f"Resources {soldier.resources} · Ammo {soldier.ammo} · Salvage {soldier.salvage}",
    )


def _secrets(view: View, own: Own) -> str:
    wish = f"your envelope says {own.wish.title()}" if own.wish else "no envelope yet"
    have = "had" if view.phase is Phase.ENDED else "have"
    share = f"you {have} {own.hope} Hope and {own.despair} Despair in the Future Bag"
    return f"🔒 **Loyalty {own.loyalty}** (1 is revolution, 12 the City) · {wish} · {share}"


def sheet(soldier: Soldier, view: View) -> Card:
    body = paragraphs(
        lines(summary(soldier), f"Experience {soldier.experience} · History earned {soldier.history_earned}"),
        f"🎖️ {plain(listing(soldier.awards))}" if soldier.awards else "",
        quoted(soldier.notes),
        _secrets(view, view.own) if view.own and view.own.soldier.seat == soldier.seat else "",
    )
    return Card(body, title=plain(soldier.name))


def learned(finding: Finding) -> str:
    """Return what a profile has found, in plain text."""
    if finding.number is not None:
        return f"Loyalty {finding.number}"
    return "nothing" if finding.leaning is None else "a risk" if finding.leaning is Side.REVOLUTION else "solid"


def _bag_totals(view: View, files: Files) -> str:
    totals = f"**{files.hope} Hope** and **{files.despair} Despair**"
    if view.phase is Phase.ENDED:
        return f"The Future Bag has been emptied. It held {totals}."
    return f"🔒 The Future Bag holds {totals}."


def secret_line(view: View) -> str:
    """Return the line that only this viewer may read: a player's own secrets, or the GM's totals of the bag."""
    return _secrets(view, view.own) if view.own else _bag_totals(view, view.files) if view.files else ""


def files_card(view: View, files: Files) -> Card:
    findings = (f"Mission {each.mission} · {plain(each.who)}: **{learned(each)}**" for each in reversed(files.findings))
    body = paragraphs(
        lines(_bag_totals(view, files), f"You are owed {counted(files.moves_owed, 'move')}."),
        lines("**Profiles**, newest first", *findings) if files.findings else "Nobody has been profiled yet.",
        "The story has 21 possible endings. You can read any of them, and put your own in its place."
        if view.phase is not Phase.ENDED
        else "",
        f"You have rewritten: {'; '.join(ENDING_NAMES[key] for key in files.endings)}." if files.endings else "",
    )
    return Card(body, title="The Commander's files")


@word.register
def _enlisted(event: events.Enlisted, post: Dispatch) -> Card:
    return Card(f"✉️ {name(post, event.seat)} enlists as Soldat {bold(event.who)}, and seals an envelope.")


def changes(event: events.SheetChanged) -> str:
    """List the changes to a sheet, in plain text."""
    return ", ".join(
        f"{what} {before} → {after}" if before else f"{what} {after}" for what, before, after in event.changes
    )


@word.register
def _changed(event: events.SheetChanged, post: Dispatch) -> Card:
    return Card(f"✏️ {bold(event.who)}: {plain(changes(event))} ({name(post, event.by)})")


@word.register
def _honoured(event: events.Honoured, post: Dispatch) -> Card:
    honour = f"promoted to {bold(event.rank)}" if event.rank else f"awarded {bold(event.award)}"
    return Card(f"🎖️ Before the whole company, {bold(event.who)} is {honour}.")


@word.register
def _condition(event: events.ConditionChanged, post: Dispatch) -> Card:
    who = bold(event.who)
    if event.saved_by:
        deed = "refuses death" if event.saved_by == event.who else f"will not let {who} die"
        after = f"A Hope leaves the bag, and {plain(event.who)} is unconscious for the scene."
        return Card(f"🕯️ {bold(event.saved_by)} {deed}. {after}")
    if event.condition is Condition.DYING:
        offered = (controls.REFUSE_DEATH, controls.DIE) if event.can_refuse else (controls.DIE,)
        buttons = (
            *(button(post.campaign_id, event.seat, max(event.id, 0)) for button in offered),
            MY_TURN(post.campaign_id),
        )
        lacking = "" if event.can_refuse else " It has none now, so someone must first gain one and put it in."
        body = f"🩸 {who} is dying. Any soldier can refuse it, for a Hope from the Future Bag.{lacking}"
        return Card(body, buttons=buttons)
    return Card(
        f"{who} is up again." if event.condition is Condition.STANDING else f"💫 {who} is unconscious for the scene."
    )


@word.register
def _departed(event: events.Departed, post: Dispatch) -> Card:
    after = "A Despair goes into the bag." if event.fate is Fate.PURGED else "Their player may enlist someone new."
    notes = ("Their going adds a Hope to the bag." * event.hope, "Their Hope passes to the table.", after)
    body = paragraphs(quoted(event.words), " ".join(filter(None, notes)))
    return Card(body, f"{plain(event.who)} {FATES[event.fate]}", Colour.STONE, (MY_TURN(post.campaign_id),))
