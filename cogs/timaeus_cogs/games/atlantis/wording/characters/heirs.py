"""The lines on My turn about heirs: writing their sheets, schooling them, and taking them up."""

from timaeus_cogs.games.atlantis import controls
from timaeus_cogs.games.atlantis.controls import name_mark
from timaeus_cogs.games.atlantis.lookups import active_sheet, sheet_named
from timaeus_cogs.ui.text.markup import plain
from timaeus_cogs.wording.my_turn import Agenda, list_duty
from timaeus_rules.atlantis.views import View
from timaeus_rules.atlantis.year import duties


def _is_bereaved(agenda: Agenda[View]) -> bool:
    return not agenda.campaign.seat.gm and active_sheet(agenda.campaign) is None


@list_duty.register
def _write_sheet(duty: duties.WriteSheet, agenda: Agenda[View]) -> None:
    then = " Once it is written, you play them." if _is_bereaved(agenda) else ""
    agenda.owe(
        f"👤 {plain(duty.name)}, aged {duty.age}, has entered the story and needs a sheet.{then}",
        agenda.button(controls.NEW_CHARACTER, name_mark(duty.name), label=f"Write {duty.name}'s sheet"),
    )


@list_duty.register
def _take_up(duty: duties.TakeUp, agenda: Agenda[View]) -> None:
    campaign = agenda.campaign
    who = f"{plain(duty.name)}, aged {sheet_named(campaign.view, duty.name).age}"
    if duty.guardian is None:
        offer = agenda.owe if _is_bereaved(agenda) else agenda.note
        offer(f"👤 You can take up {who}.", agenda.button(controls.TAKE_UP, duty.character, label=f"Play {duty.name}"))
        return
    guardian = plain(campaign.seats[duty.guardian].name)
    if duty.asked:
        agenda.note(f"👤 You have asked {guardian} whether you may take up {who}.")
    else:
        request = agenda.button(controls.TAKE_UP, duty.character, label=f"Ask to play {duty.name}")
        agenda.note(f"👤 You can take up {who}, if {guardian} agrees.", request)


@list_duty.register
def _school_child(duty: duties.SchoolChild, agenda: Agenda[View]) -> None:
    agenda.note(
        f"🎓 {plain(duty.name)} has not finished school, which would bring more points for each year of their age.",
        agenda.button(controls.SCHOOL_CHILD, duty.character, label=f"Send {duty.name} to school"),
    )
