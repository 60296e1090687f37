"""What to do next in Atlantis, and where a campaign of it stands."""

from timaeus_cogs.atlantis.controls import NEW_CHARACTER
from timaeus_cogs.atlantis.wording.dice import pool_summary
from timaeus_cogs.atlantis.wording.tasks import open_task
from timaeus_cogs.cards import Card, lines, paragraphs
from timaeus_cogs.guides import Guide
from timaeus_cogs.markup import bold, plain, quoted
from timaeus_rules.atlantis.game import ATLANTIS, Atlantis
from timaeus_rules.atlantis.state import Phase, State
from timaeus_rules.atlantis.views import View
from timaeus_rules.seats import SeatId
from timaeus_rules.text import counted, listing
from timaeus_service.sight import Sight

_FOR_THE_GM = {
    Phase.SETUP: "Players join and make characters. Look over `/campaign settings` for the time zone and the "
    "lengths of the phases, and begin with `/campaign start`.",
    Phase.VIGNETTE: "Write the `/vignette`, or hand it to a player with `/gm narrator`. Then `/report` the "
    "year's events, which opens the reflexive rolls.",
    Phase.REFLEXIVE: "Give tasks and actions their difficulties from `/gm queue`. For a turning point this "
    "year, set a `/gm stake`. `/phase next` moves on before the deadline.",
    Phase.ACTIONS: "Give the actions their difficulties from `/gm queue`, and set a `/gm stake` if there is to "
    "be a turning point. They are rolled at the deadline, or on `/phase next`.",
    Phase.TURNING_POINT: "Rule on the rolls from `/gm queue`, then tell how the stake came out with "
    "`/gm outcome`, and move on with `/phase next`.",
    Phase.AFTERMATH: "`/year advance` shows what closing the year will do, and then closes it.",
}
_FOR_A_PLAYER = {
    Phase.SETUP: "You are ready. Stack your dice with `/pyramid build` while the GM gets the campaign going.",
    Phase.VIGNETTE: "The GM is opening the year. You can offer a `/vignette`, or hand in your action early "
    "with `/action declare`.",
    Phase.REFLEXIVE: "React to the GM's report with `/task`, hand in the year's action with "
    "`/action declare`, and then say `/ready`.",
    Phase.ACTIONS: "`/action declare` hands in or changes your action, and `/dice set` changes its dice.",
    Phase.TURNING_POINT: "Play the scene, and roll with `/task`.",
    Phase.AFTERMATH: "Roll `/character aging` if your sheet has no good total, spend your points with "
    "`/character edit`, and take one of the GM's dice with `/pyramid remove`.",
}


def new_game(ice: int | None, start: str) -> tuple[Atlantis, State]:
    return ATLANTIS, ATLANTIS.new(ice, start)


def _next_steps(sight: Sight[View]) -> Card:
    assert sight.viewer is not None
    view, sheet = sight.view, sight.view.sheet_of(sight.viewer.id)
    if view.phase is Phase.ENDED:
        return Card("The story has ended. Give the world your `/world eulogy`, if you wish.")
    if newcomer := next((each for each in view.newcomers if each.seat == sight.seat.id), None):
        return Card(
            f"{plain(newcomer.name)}, aged {newcomer.age}, awaits a sheet: use `/character create` with that name."
        )
    if sheet is None and not sight.viewer.gm and (free := [each.name for each in view.sheets if each.seat is None]):
        advice = f"Take up {plain(listing(free, 'or'))} with `/character play`, or make someone new."
        return Card(advice, buttons=(NEW_CHARACTER(sight.campaign_id),))
    if sight.viewer.gm:
        return Card(_FOR_THE_GM[view.phase])
    if sheet is None:
        return Card("First, make your philosopher king.", buttons=(NEW_CHARACTER(sight.campaign_id),))
    if not sheet.motivations:
        return Card(
            f"Now say what drives {plain(sheet.name)}, with `/motivation add`. Each motivation has an emoji "
            f"that others react with to give it dice, and you have {sheet.starting_dice} starting dice to "
            "share among them."
        )
    return Card(_FOR_A_PLAYER[view.phase])


def _commands(sight: Sight[View]) -> str:
    year, two, three = sight.view.settings.award_emojis
    return paragraphs(
        f"**Dice come from the others.** React to a post with {year} to give its author a year die, or with the "
        f"emoji of one of their motivations to give a die to that. Add {two} or {three} for more.",
        "**A roll succeeds** when its total reaches the GM's secret difficulty without passing your effective "
        "skill. Counters roll as d10s, and pyramids give you smaller, safer dice.",
        lines(
            "`/campaign status` · `/character sheet` · `/pyramid show` · `/engine show` · `/world show` · `/odds`",
            "`/task` · `/action declare` · `/dice set` · `/withdraw` · `/award` · `/plan make` · `/statist delegate`",
        ),
    )


def _player(sight: Sight[View], seat: SeatId) -> str:
    player, sheets = sight.view.players[seat], [each for each in sight.view.sheets if each.seat == seat]
    facts = [
        bold(sight.seats[seat].name)
        + (" (GM)" if sight.seats[seat].gm else " (away)" if sight.seats[seat].away else ""),
        *(f"{plain(sheet.name)}, {sheet.age}" for sheet in sheets),
        f"chores: {listing(sight.seats[seat].chores)}" if sight.seats[seat].chores else "",
        counted(player.chips, "chip") if player.chips is not None else "",
    ]
    return lines(" · ".join(filter(None, facts)), *map(pool_summary, (player.year, *player.motivations)))


def _status(sight: Sight[View]) -> str:
    view = sight.view
    return paragraphs(
        " · ".join(f"{plain(each.name)} {each.level}" for each in view.readings if each.gauge.holder is None),
        view.stake and lines("**At stake**", quoted(view.stake)),
        *(_player(sight, seat) for seat in view.players),
        lines("**Open tasks**", *map(open_task, view.tasks)) if view.tasks else "",
    )


GUIDE = Guide(key=ATLANTIS.key, status=_status, next_steps=_next_steps, commands=_commands)
