"""The Commander's part of My turn."""

from timaeus_cogs.cities import controls
from timaeus_cogs.cities.agendas import Agenda, list_the_dying, soldier_options
from timaeus_cogs.cities.wording.sheets import learned
from timaeus_cogs.markup import plain
from timaeus_rules.cities.state import OPEN_PLAY, Outcome, Phase
from timaeus_rules.cities.views import Files
from timaeus_rules.text import counted


def list_duties(agenda: Agenda, files: Files) -> None:
    view = agenda.sight.view
    if view.phase is Phase.SETUP:
        agenda.owed.append("Players join and enlist. When they have, begin the first mission with `/campaign start`.")
        return
    _pace(agenda)
    found = (each for each in files.findings if each.mission == view.mission.number)
    agenda.notes += (f"🗂️ {plain(each.who)}'s profile: **{learned(each)}**." for each in found)
    if view.endgame is None:
        _dues(agenda, files)
    if view.phase in OPEN_PLAY:
        agenda.offer(controls.OFFER_SCENE)
        for button in (controls.CALL, controls.SET_FACT, controls.CONDITION, controls.GRANT) if view.soldiers else ():
            agenda.offer(button)
    agenda.offer(controls.FILES)


def _pace(agenda: Agenda) -> None:
    view = agenda.sight.view
    if view.phase is Phase.MISSION:
        agenda.owed.append("📣 Run the mission in the channel. When it is over, say how it went.")
        agenda.owed += ["🖋️ Offer this mission's paired scenes."] * (not view.mission.scenes)
        agenda.menu(controls.REVIEW, {each.value: f"It was a {each}" for each in Outcome}, view.wait)
    elif view.phase is Phase.BASE:
        agenda.owed.append("📣 Call a downtime, or go straight on to the next mission.")
        agenda.offer(controls.END_WAIT, view.wait, label="Next mission")
    else:
        agenda.notes.append("This wait ends by itself, at its deadline or when the players are done.")
        agenda.offer(controls.END_WAIT, view.wait)
    if view.phase in (Phase.MISSION, Phase.BASE):
        agenda.offer(controls.DOWNTIME, view.wait)


def _dues(agenda: Agenda, files: Files) -> None:
    view = agenda.sight.view
    list_the_dying(agenda)
    for each in (each for each in view.soldiers.values() if each.honour_due):
        agenda.owed.append(f"🎖️ {plain(each.name)} is due a promotion or an award.")
        agenda.offer(controls.HONOUR, each.seat, label=f"Honour {each.name}")
    if files.moves_owed:
        agenda.notes.append(f"🎲 Misses in reviews leave you {counted(files.moves_owed, 'move')} to make.")
        agenda.offer(controls.MOVE_MADE)
    if view.mission.despair_token_due:
        agenda.notes.append("🌑 A Hope token has been made, so you may hand out a Despair token.")
        agenda.menu(controls.TOKEN, soldier_options(view))
