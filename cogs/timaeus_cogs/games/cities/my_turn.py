"""My turn: someone's duties, and then whatever else they may do now."""

from dataclasses import replace

from timaeus_cogs.games.cities import controls
from timaeus_cogs.games.cities.wording.duties import EXCERPT
from timaeus_cogs.games.cities.wording.endgame import SIDES
from timaeus_cogs.games.cities.wording.missions import COSTS, ready_buttons
from timaeus_cogs.games.cities.wording.rolls import REROLL_COST, meaning, move_name, sum_of
from timaeus_cogs.games.cities.wording.sheets import learned, secret_line, soldier_options, summary
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import advice, phrase, plain
from timaeus_cogs.ui.widgets.cards import Card, lines
from timaeus_cogs.wording.my_turn import BRIEFING, Agenda
from timaeus_rules.cities.commands.scenes import MOST_SCENES
from timaeus_rules.cities.game import CITIES
from timaeus_rules.cities.model.dossiers import HIGHEST, LOWEST
from timaeus_rules.cities.model.soldiers import Condition
from timaeus_rules.cities.state import IN_PRIVATE, OPEN_PLAY, STORY, CitiesCommand, Phase
from timaeus_rules.cities.views import Files, Own, View
from timaeus_rules.parsing.text import counted, shorten
from timaeus_rules.refusal import Unchanged
from timaeus_service.core.view import CampaignView

_WAY_TO_THE_END = f"🚩 The story ends with the EndGame, which a soldier can call at Loyalty {LOWEST} or {HIGHEST}."


async def show_turn(request: Request, campaign: CampaignView[View], said: str) -> None:
    await request.say(replace(my_turn(campaign).after(said), title="My turn"))


async def play(request: Request, command: CitiesCommand, said: str = "") -> None:
    """Play a command, and answer with what is left to do."""
    await request.answer_last()
    await show_turn(request, await request.play(CITIES, command), said)


async def play_form(request: Request, command: CitiesCommand, said: str) -> None:
    """Play a form's command as `play` does. A form that changes nothing gets a plain answer, and not a refusal."""
    try:
        await play(request, command, said)
    except Unchanged as unchanged:
        await request.say(advice(str(unchanged)))


def my_turn(campaign: CampaignView[View]) -> Card:
    view, agenda = campaign.view, Agenda(campaign)
    if view.phase is Phase.ENDED:
        return agenda.ending(secret_line(view))
    agenda.list_duties()
    if campaign.seat.does(STORY):
        _leader(agenda)
    if view.files:
        _commander(agenda, view.files)
    elif view.own and not view.endgame:
        _soldier(agenda, view.own)
    elif view.endgame and (side := view.endgame.sides.get(campaign.seat.id)):
        agenda.note(f"You stand for {SIDES[side]}.")
    elif view.endgame and not view.own:
        agenda.note("You have no soldier in the EndGame, and can only watch.")
    if campaign.seat.away or (view.own and view.phase in IN_PRIVATE):
        ready = ready_buttons(campaign.id, view.phase, campaign.window.key if campaign.window else None)
        agenda.list_attendance(ready, "That is all that the others see.")
    return agenda.card(lines(summary(view.own.soldier) if view.own else "", secret_line(view)))


def _leader(agenda: Agenda[View]) -> None:
    """Offer what a player can do in the GM's place. They may cut short only a wait that has no deadline."""
    campaign, view = agenda.campaign, agenda.campaign.view
    if view.phase not in (Phase.SETUP, Phase.MISSION, Phase.BASE) and (campaign.seat.gm or view.is_endless):
        _pace(agenda)
    if view.phase in OPEN_PLAY:
        _tools(agenda)


def _commander(agenda: Agenda[View], files: Files) -> None:
    view = agenda.campaign.view
    for each in (each for each in files.findings if each.mission == view.mission.number):
        agenda.note(f"🗂️ {plain(each.who)}'s profile: **{learned(each)}**.")
    if view.phase is Phase.BASE:
        agenda.note(f"{_WAY_TO_THE_END} Each downtime lets them move a point.")
    if files.moves_owed and not view.endgame:
        agenda.note(
            f"🎲 Misses in reviews have earned you {counted(files.moves_owed, 'move')}: a turn for the worse that you "
            "bring into the story when you like.",
            agenda.button(controls.MOVE_MADE, files.moves_owed),
        )
    if view.mission.despair_token_due and not view.endgame:
        line = "🌑 A Hope token has been made, so you may hand out a Despair token, which is −1 to every roll."
        agenda.note(line, agenda.menu(controls.TOKEN, soldier_options(view, view.soldiers)))
    agenda.offer(agenda.button(controls.FILES))


def _pace(agenda: Agenda[View]) -> None:
    """Offer the GM the end of this wait. It is owed if nobody is left to answer, or if there is no deadline."""
    campaign = agenda.campaign
    end = agenda.button(controls.END_WAIT, campaign.view.wait)
    if not (campaign.awaited or campaign.not_ready):
        agenda.owe("📣 No player who is here has anything left to answer, so you can end this wait.", end)
    elif campaign.due_at is None:
        agenda.owe("📣 This wait has no deadline. It ends when the players are done, or when you end it.", end)
    else:
        agenda.note("This wait ends by itself, at its deadline or when the players are done.", end)


def _tools(agenda: Agenda[View]) -> None:
    """List the moves that are called for, and offer whichever of the GM's tools would work now."""
    view, seat, calls = agenda.campaign.view, agenda.campaign.seat, {}
    for soldier in view.soldiers.values():
        for move in soldier.called_to:
            what = f": {phrase(move.what, EXCERPT)}" if move.what else "."
            sign = "🔒" if move.room.is_secret else "⏳"
            agenda.note(f"{sign} {plain(soldier.name)} has yet to roll {plain(move_name(move))}{what}")
            if seat.gm or soldier.seat != seat.id:
                calls[f"{soldier.seat}-{move.call}"] = shorten(f"{soldier.name}: {move.what or move_name(move)}", 50)
    offered = (
        (BRIEFING, view.files),
        (controls.CALL, any(each.can_be_called for each in view.soldiers.values())),
        (controls.OFFER_SCENE, len(view.mission.scenes) < MOST_SCENES),
        (controls.SET_FACT, view.files and view.soldiers),
        (controls.CONDITION, len(view.soldiers) > bool(view.own)),
        (controls.GRANT, view.files and view.soldiers),
    )
    agenda.offer(*(agenda.button(button) for button, works in offered if works), agenda.menu(controls.WITHDRAW, calls))
    if view.phase is Phase.MISSION and view.squad:
        agenda.offer(agenda.button(controls.DOWNTIME, view.wait))


def _soldier(agenda: Agenda[View], own: Own) -> None:
    view = agenda.campaign.view
    if view.phase is Phase.SETUP:
        agenda.note("Play begins when the Commander starts the first mission.")
    if view.phase in OPEN_PLAY:
        _moves(agenda, own)
        _stories(agenda, own)
    if own.may_call:
        line = "🚩 You have gone far enough to call the EndGame, in which the squad takes sides and the story ends."
        agenda.note(line, agenda.button(controls.CALL_ENDGAME))
    elif view.phase in (Phase.REVIEW, Phase.DOWNTIME):
        agenda.note(_WAY_TO_THE_END)
    if own.may_request:
        line = "🗂️ Your rank lets you have one soldier profiled in this mission, and nobody is told who asked."
        agenda.note(line, agenda.menu(controls.REQUEST, soldier_options(view, view.squad)))
    if not any(own.soldier.stats.values()) and view.phase in (Phase.SETUP, Phase.MISSION):
        line = "✏️ Your stats, which are added to your rolls, are all 0. Set them as your table has agreed."
        agenda.note(line, agenda.button(controls.EDIT_SHEET))
    agenda.offer(agenda.button(controls.SHEET))


def _moves(agenda: Agenda[View], own: Own) -> None:
    view, soldier = agenda.campaign.view, own.soldier
    for last in (each for each in view.open_rolls if each.roll.seat == soldier.seat):
        lock = "🔒 " * last.move.room.is_secret
        choices = (agenda.button(b, last.number, label=lock + b.label) for b in (controls.ACCEPT, controls.REROLL))
        agenda.note(lines(lock + sum_of(last.roll), f"{meaning(last.roll)} {REROLL_COST}"), *choices)
    if soldier.condition is Condition.UNCONSCIOUS:
        agenda.note("💫 You are unconscious, and make no moves until the scene is over.")
    elif soldier.condition is Condition.STANDING:
        agenda.offer(agenda.button(controls.MOVE))
        if view.phase is Phase.MISSION:
            agenda.note("Write what you do. When it could go wrong, make a move: roll 2d6 and a stat.")


def _stories(agenda: Agenda[View], own: Own) -> None:
    if not own.soldier.had_moment:
        line = "🖋️ Once in a mission you may tell a Moment: a short scene that you roll for, to gain Hope or Despair."
        agenda.note(line, agenda.button(controls.MOMENT))
    for moment in (each for each in agenda.campaign.view.mission.moments if each.seat == own.soldier.seat):
        line = "🖋️ Your Moment is rolled with +1 once everyone finds it better than the last. Or roll it now, without."
        agenda.note(line, agenda.button(controls.ROLL_MOMENT, moment.id, label="Roll my Moment"))
    for cause in own.causes:
        proposal = agenda.button(controls.VENTURE, cause, label=f"Propose a {cause}")
        agenda.note(f"🤝 A {cause} adds a Hope if everyone agrees. {COSTS[cause]}", proposal)
