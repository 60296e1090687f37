"""My turn: someone's duties, and then whatever else they may do now."""

from timaeus_cogs.games.drives import controls
from timaeus_cogs.games.drives.forms.harm import can_be_harmed, is_hurt
from timaeus_cogs.games.drives.lookups import can_call, in_charge_of
from timaeus_cogs.games.drives.wording.board import call_line
from timaeus_cogs.games.drives.wording.sheets import condition
from timaeus_cogs.ui.text.markup import bold, plain
from timaeus_cogs.ui.widgets.cards import Card, lines
from timaeus_cogs.wording.my_turn import BRIEFING, Agenda
from timaeus_rules.core.seats import present
from timaeus_rules.drives.settings import Growth
from timaeus_rules.drives.state import STORY
from timaeus_rules.drives.views import View
from timaeus_rules.parsing.text import listing
from timaeus_service.core.view import CampaignView


def my_turn(campaign: CampaignView[View]) -> Card:
    agenda = Agenda(campaign)
    if campaign.view.ended:
        if campaign.seat.does(STORY):
            agenda.offer(agenda.button(controls.NEW_CHAPTER, label="Go on with a new chapter"))
        return agenda.ending()
    agenda.list_duties()
    _characters(agenda)
    if campaign.seat.does(STORY):
        _gm(agenda)
    agenda.offer(agenda.button(controls.RULES))
    if campaign.seat.away or (campaign.is_ready and campaign.view.table_calls):
        agenda.list_attendance(ready=())
    return agenda.card()


def _characters(agenda: Agenda[View]) -> None:
    view, seat = agenda.campaign.view, agenda.campaign.seat
    own = view.characters_of(seat.id)
    for applicant in view.applicants_of(seat.id):
        agenda.note(f"👤 {plain(applicant.name)} waits for the GM's approval.")
    for character in own:
        agenda.note(lines(bold(character.name), condition(character, view.settings)))
    if own:
        act = agenda.button(controls.NEW_CHECK) if view.started else agenda.button(controls.REDO, own[0].id)
        agenda.offer(act, agenda.button(controls.SHEET, own[0].id))
    if own and not seat.gm:
        agenda.note(
            "Write what you do. When it could go wrong, make a check: a d6 for each attribute or trait that helps."
            if view.started
            else "Play begins when the GM starts the campaign."
        )


def _gm(agenda: Agenda[View]) -> None:
    campaign, view = agenda.campaign, agenda.campaign.view
    lacking = (campaign.seats[seat] for seat in present(campaign.seats) if seat not in view.active)
    if names := listing(plain(seat.name) for seat in lacking if not seat.gm):
        agenda.note(f"Still without a character: {names}.")
    if view.calls:
        _open_calls(agenda)
    cast = in_charge_of(campaign)
    if view.started:
        offered = (
            (controls.NEW_CALL, can_call(campaign)),
            (controls.HARM, any(can_be_harmed(view, each) for each in cast)),
            (controls.HEAL, any(is_hurt(view, each) for each in cast)),
            (controls.EXPERIENCE if view.settings.growth is Growth.LEVELS else controls.DEED, cast),
            (controls.NEW_CHAPTER, True),
            (controls.END_STORY, True),
        )
        agenda.offer(*(agenda.button(button) for button, works in offered if works))
    if cast and campaign.seat.gm and view.started:
        line = "💡 Your job is to bring the characters' drives into the story, and your **Briefing** has three ways."
        agenda.note(line, agenda.button(BRIEFING))
    elif cast and campaign.seat.gm:
        agenda.note("**Hooks** lists everyone's drives, which it is your job to bring into the story.")
        agenda.offer(agenda.button(controls.HOOKS))


def _open_calls(agenda: Agenda[View]) -> None:
    """List the open calls, which the deadline rolls. With no deadline, or nobody left to answer, the GM owes that."""
    campaign, calls = agenda.campaign, agenda.campaign.view.open_calls
    rolls = (agenda.button(controls.RESOLVE, call.id, label=f"Roll for them: {call.what}") for call in calls)
    put = agenda.note if (campaign.due_at and campaign.not_ready) or not campaign.view.table_calls else agenda.owe
    put(lines("**Called for**, and not yet rolled:", *map(call_line, calls)), *rolls)
