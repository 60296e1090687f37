"""My turn: what someone owes now, and what else they may do, with a button for each."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from timaeus_cogs.games.atlantis import controls
from timaeus_cogs.games.atlantis.lookups import (
    BEFORE_THE_ROLL,
    action_of,
    colonies_of,
    dice_in,
    has_open_proposal,
    pools_of,
)
from timaeus_cogs.games.atlantis.wording.tasks.cards import deed_line, in_brief, needs_no_dice, waiting_for
from timaeus_cogs.games.atlantis.wording.tasks.dice import pool_summary
from timaeus_cogs.games.atlantis.wording.tasks.queue import assassinations, endings, life_at_stake, progress
from timaeus_cogs.games.atlantis.wording.year.duties import action_menu, against_age, ask_for_roll
from timaeus_cogs.games.atlantis.wording.year.previews import Foresight, foresee
from timaeus_cogs.ui.autocomplete import CHOICE_LIMIT
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import bold, clip, plain
from timaeus_cogs.ui.widgets.cards import Card, lines
from timaeus_cogs.ui.widgets.rows import Control
from timaeus_cogs.wording.my_turn import BRIEFING, Agenda, others_awaited
from timaeus_cogs.wording.posts import READY_FOR_YEAR
from timaeus_rules.atlantis.actions import KINDS, RESIST_AGE
from timaeus_rules.atlantis.characters.aging import Cost
from timaeus_rules.atlantis.characters.people import CITY_NAME
from timaeus_rules.atlantis.commands.year.phases import CloseYear
from timaeus_rules.atlantis.events import PhaseOpened
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.lookup import ELSEWHERE
from timaeus_rules.atlantis.state import AtlantisCommand, Chore, Phase
from timaeus_rules.atlantis.tasks.cards import TaskCard
from timaeus_rules.atlantis.tasks.task import Deed
from timaeus_rules.atlantis.views import Sheet, View
from timaeus_rules.atlantis.year import duties
from timaeus_rules.core.duties import Urgency
from timaeus_rules.core.seats import gms
from timaeus_rules.parsing.dice import write_dice
from timaeus_rules.parsing.text import counted, listing
from timaeus_rules.refusal import Refusal
from timaeus_service.core.view import CampaignView

_MOST_POOLS = 5
_MOST_SEALED = 5
_MOST_COLONIES = 3
_FEWEST_TO_STACK = 3
_TOLLS = {
    Cost.LIFE: "**forfeit their life** (the GM then chooses when they die)",
    Cost.MENTAL: "suffer mental decline",
    Cost.PHYSICAL: "suffer physical decline",
}


async def go_on(request: Request, campaign: CampaignView[View], said: str = "") -> None:
    """Answer a command with what came of it, and what is left to do. If that is the close, its preview comes too."""
    close = None
    if _owes_the_close(campaign):
        with suppress(Refusal):  # The command itself has succeeded. Preview the close then says what is wrong.
            close = foresee(await request.preview(ATLANTIS, CloseYear(campaign.view.year)))
    await request.say(replace(my_turn(campaign, close).after(said), title="My turn"))


def _owes_the_close(campaign: CampaignView[View]) -> bool:
    kinds = {type(duty) for duty in campaign.duties if duty.urgency is not Urgency.OWED}
    return kinds == {duties.Close}


async def play_and_say(request: Request, command: AtlantisCommand, said: str) -> None:
    """Play a command, and answer with `said`, with whatever the command has set off, and with My turn."""
    campaign = await request.play(ATLANTIS, command)
    await go_on(request, campaign, lines(said, endings(campaign)))


async def play_and_report(request: Request, command: AtlantisCommand) -> None:
    """Play a command, and say how the tasks that it touched now stand. If it rolled the actions, go on to the close."""
    campaign = await request.play(ATLANTIS, command)
    card = progress(campaign)
    if campaign.told(PhaseOpened) and campaign.view.phase.is_after_the_actions:
        await go_on(request, campaign, card.body)
    else:
        await request.say(card)


def my_turn(campaign: CampaignView[View], close: Foresight | None = None) -> Card:
    """Return My turn. Given what the close would do, it shows that, and its button closes the year."""
    view, agenda = campaign.view, Agenda(campaign)
    agenda.list_duties(duty for duty in campaign.duties if not (close and isinstance(duty, duties.Close)))
    if close:
        button = agenda.button(controls.CLOSE_YEAR, view.year, close.mark)
        agenda.owe(lines("🍂 **Close the year.** This is what that will do:", close.body), button)
    if view.phase is Phase.ENDED:
        return agenda.ending()
    sheet = view.sheet_of(campaign.seat.id)
    _open_tasks(agenda)
    _sealed(agenda)
    if sheet and view.phase is not Phase.SETUP:
        _rolls(agenda, sheet)
        _aging(agenda, sheet)
        _shelter(agenda, sheet)
    if sheet:
        _housekeeping(agenda, sheet)
    _vignette(agenda)
    if view.phase is not Phase.SETUP:
        _chores(agenda)
    agenda.list_attendance(_ready(agenda), "Once a year is enough.")
    pools = pools_of(view, campaign.seat.id)[:_MOST_POOLS] if sheet else ()
    return agenda.card(lines(*map(pool_summary, pools)))


def _open_tasks(agenda: Agenda[View]) -> None:
    """List the viewer's tasks that want nothing more from them."""
    campaign = agenda.campaign
    owed = {duty.number for duty in campaign.duties if isinstance(duty, duties.ChooseDice | duties.KeepOrChangeDice)}
    for card in (card for card in campaign.view.tasks if card.seat == campaign.seat.id and card.number not in owed):
        line = f"{'🔒' if card.secret else '📝'} #{card.number} {in_brief(card.what)}"
        if needs_no_dice(card) and not any(each.resists == card.number for each in campaign.view.tasks):
            agenda.note(f"{line} · *{waiting_for(card)}*")
            continue
        dice = write_dice(dice_in(card))
        label = f"Change dice of #{card.number}"
        change = agenda.button(controls.SUGGEST_DICE, card.number, label=label, highlighted=False)
        agenda.note(f"{line} · {dice} · *{waiting_for(card)}*", change)


def _sealed(agenda: Agenda[View]) -> None:
    """Give the results of this and last year's sealed tasks, which no post shows, and a way to reveal one."""
    view = agenda.campaign.view
    for deed in [*view.past_seals.get(view.year - 1, ()), *view.sealed_deeds][-_MOST_SEALED:]:
        agenda.note(deed_line(deed, f"🔒 #{deed.number} {bold(deed.who)}: "))
    agenda.offer(agenda.menu(controls.UNSEAL, _as_options(_revealable(view))))


def _revealable(view: View) -> tuple[TaskCard | Deed, ...]:
    """Return the recent sealed tasks that the viewer could reveal."""
    return (
        *(card for card in view.tasks if card.sealed),
        *(deed for deed in view.sealed_deeds if deed.result.ending.was_tried),
        *(deed for deeds in reversed(list(view.past_seals.values())) for deed in deeds),
    )


def _as_options(tasks: Iterable[TaskCard | Deed]) -> dict[str, str]:
    """Return a menu's label for each task, by its number."""
    return {str(each.number): clip(f"#{each.number} {each.who}: {each.what}", CHOICE_LIMIT) for each in tasks}


def _rolls(agenda: Agenda[View], sheet: Sheet) -> None:
    campaign, view = agenda.campaign, agenda.campaign.view
    if view.phase in (Phase.REFLEXIVE, Phase.TURNING_POINT):
        agenda.offer(ask_for_roll(agenda))
    if view.phase is not Phase.AFTERMATH:
        agenda.offer(agenda.button(controls.ACT_IN_SECRET))
    if view.phase not in BEFORE_THE_ROLL:
        return
    if mine := action_of(view, sheet.name):
        agenda.offer(action_menu(agenda, sheet, "Change your action…"))
        if KINDS[mine.kind].repeatable and not (mine.by_order or mine.secret):
            agenda.offer(agenda.button(controls.REPEAT, mine.number))
    resisted = {card.resists for card in view.tasks if card.seat == campaign.seat.id}
    others = (card for card in view.tasks if card.is_action and card.seat != campaign.seat.id)
    agenda.offer(agenda.menu(controls.RESIST, _as_options(card for card in others if card.number not in resisted)))


def _aging(agenda: Agenda[View], sheet: Sheet) -> None:
    rolling = any(card.kind == RESIST_AGE.key and card.who == sheet.name for card in agenda.campaign.view.tasks)
    is_owed = any(isinstance(duty, duties.FaceOldAge) and duty.name == sheet.name for duty in agenda.campaign.duties)
    if (lost := sheet.aging_costs) and not (rolling or is_owed or sheet.forfeit):
        toll = listing(_TOLLS[cost] for cost in lost)
        line = f"⌛ When this year closes {plain(sheet.name)} will {toll}"
        if sheet.name in agenda.campaign.view.rolled_against_age:
            agenda.note(f"{line}. You can roll against age again next year.")
        else:
            easiest, *by_form = against_age(agenda)
            agenda.note(f"{line}, unless a roll against age prevents it.", easiest)
            agenda.put_under_more(*by_form)


def _shelter(agenda: Agenda[View], sheet: Sheet) -> None:
    """Warn whoever lives in a city that may fall this year, or in none, and offer the way to each colony."""
    view, who = agenda.campaign.view, plain(sheet.name)
    colonies = [] if sheet.name in view.moved else colonies_of(view)[:_MOST_COLONIES]
    ways = [agenda.button(controls.MOVE_TO, controls.name_mark(name), label=f"Move to {name}") for name in colonies]
    if sheet.place == CITY_NAME and view.may_fall:
        agenda.note(f"🌊 **Atlantis may fall when this year closes**, and {who} would be left in the wilds.", *ways)
    elif sheet.place == ELSEWHERE and view.arc.fall and ways:
        agenda.note(f"🧭 {who} lives in the wilds, with no city's support or medicine.", *ways)


def growth_ahead(view: View) -> str:
    return listing(f"{each.name} {each.before} → {each.after}" for each in view.growth_ahead())


def _housekeeping(agenda: Agenda[View], sheet: Sheet) -> None:
    """Offer what can be done at any time. While a roll is on offer, it all waits under More."""
    campaign, view = agenda.campaign, agenda.campaign.view
    is_busy = any(isinstance(duty, duties.MeetRoll) for duty in campaign.duties)
    offer = agenda.put_under_more if is_busy else agenda.offer
    if points := sheet.affinity_points + sheet.skill_points:
        if view.phase is not Phase.SETUP and not is_busy and (rises := growth_ahead(view)):
            line = f"📖 **Grow as before** would spend your points for good: {plain(rises)}."
            agenda.note(line, agenda.button(controls.GROW, controls.name_mark(rises)))
        offer(agenda.button(controls.SPEND_POINTS, label=f"Spend {counted(points, 'point')}"))
    pools = pools_of(view, campaign.seat.id)
    if any(each.pool.counters >= _FEWEST_TO_STACK and not each.blueprint for each in pools):
        agenda.put_under_more(agenda.button(controls.STACK))
    if sheet.motivations and sheet.starting_dice:
        offer(agenda.button(controls.ADD_MOTIVATION, highlighted=False))
    held = (each.pool.size for seat in gms(campaign.seats) for each in view.players[seat].motivations)
    if view.phase is not Phase.SETUP and view.may_remove and any(held):
        offer(agenda.button(controls.REMOVE_DIE))


def _vignette(agenda: Agenda[View]) -> None:
    view, seat = agenda.campaign.view, agenda.campaign.seat
    if view.phase is Phase.SETUP or view.next_vignette_by is not None:
        return
    button = agenda.button(controls.TELL_VIGNETTE)
    if view.narrator == seat.id and (view.vignette_by is not None or view.phase not in BEFORE_THE_ROLL):
        agenda.note(f"🖋️ The vignette that opens year {view.year + 1} is yours to write.", button)
    elif view.vignette_by is None and view.narrator is None and view.phase.is_before_the_actions:
        agenda.note("🖋️ Anyone may set the scene with a short vignette.", button)


def _chores(agenda: Agenda[View]) -> None:
    campaign, view, seat = agenda.campaign, agenda.campaign.view, agenda.campaign.seat
    if seat.gm:
        agenda.offer(agenda.button(BRIEFING))
        unsettled = {duty.number for duty in campaign.duties if isinstance(duty, duties.SettleAttempt)}
        unplayed = {sheet.name for sheet in view.sheets if sheet.seat is None}
        for card in (each for each in assassinations(view) if each.aim in unplayed and each.number not in unsettled):
            agenda.note(f"{life_at_stake(card)}, and has no player.")
    if seat.does(Chore.STAKES) and view.phase in BEFORE_THE_ROLL and not view.stake:
        agenda.offer(agenda.button(controls.SET_STAKE))
    if seat.gm and view.phase is Phase.TURNING_POINT:
        agenda.note(
            "🎯 You can call for a roll, from everyone or from some. It is made on the spot.",
            agenda.button(controls.CALL_FOR_ROLL),
        )
    could_end = view.phase is Phase.AFTERMATH or view.arc.fall
    if (seat.gm or seat.stands_in) and could_end and not has_open_proposal(campaign):
        agenda.offer(agenda.button(controls.PROPOSE_ENDING))
    window = campaign.window
    if seat.does(Chore.PHASES) and window and window.ends_early and not window.hold:
        end = agenda.button(controls.END_PHASE, view.year, view.phase)
        if late := others_awaited(campaign):
            agenda.note(f"⏭️ You can end this phase now, without waiting for {late}.")
        else:
            agenda.owe("⏭️ No player is waited for, so end this phase when you wish.")
        agenda.last.append(end)


def _ready(agenda: Agenda[View]) -> list[Control]:
    campaign = agenda.campaign
    if campaign.window is None or campaign.seat.gm or campaign.view.phase is Phase.AFTERMATH:
        return []
    return [agenda.button(READY_FOR_YEAR, campaign.window.key)]
