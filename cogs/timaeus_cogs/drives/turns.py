"""My turn: what someone owes or may do now, with a button for each."""

from dataclasses import dataclass, field
from typing import Any

import discord

from timaeus_cogs.buttons import Button
from timaeus_cogs.cards import Card, lines, paragraphs
from timaeus_cogs.drives import controls
from timaeus_cogs.drives.wording.board import BRIEF, call_line
from timaeus_cogs.drives.wording.checks import odds_line, target
from timaeus_cogs.drives.wording.sheets import condition
from timaeus_cogs.markup import bold, clip, plain, when
from timaeus_cogs.wording import BACK, NOT_READY, READY
from timaeus_rules.drives.attempts import as_called
from timaeus_rules.drives.lookup import playing
from timaeus_rules.drives.settings import Growth, Harm
from timaeus_rules.drives.views import View
from timaeus_rules.seats import present
from timaeus_rules.text import counted, listing, shorten
from timaeus_service.sight import Sight

_MOST_OWED = 15
"""Buttons, which leaves room for those that are always there. The rest come up as these are dealt with."""


@dataclass
class _Agenda:
    sight: Sight[View]
    owed: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    first: list[discord.ui.Item[Any]] = field(default_factory=list)
    others: list[discord.ui.Item[Any]] = field(default_factory=list)

    def owe(self, button: Button, *arguments: int | str, label: str = "") -> None:
        self.first.append(button(self.sight.campaign_id, *arguments, label=clip(label, 40)))

    def offer(self, button: Button, *arguments: int | str) -> None:
        self.others.append(button(self.sight.campaign_id, *arguments))


def my_turn(sight: Sight[View]) -> Card:
    agenda = _Agenda(sight)
    _calls(agenda)
    _characters(agenda)
    if sight.seat.gm:
        _gm_owes(agenda)
        _gm_may(agenda)
    if sight.seat.away:
        agenda.notes.append("💤 You are away, and not waited for.")
        agenda.offer(BACK)
    elif sight.is_ready:
        agenda.notes.append("✅ You are Ready.")
        agenda.offer(NOT_READY)
    elif sight.window and sight.seat.id in sight.not_ready:
        agenda.offer(READY, sight.window.key)
    agenda.offer(controls.RULES)
    clock = f"{bold(sight.window.title)} ends {when(sight.due_at)}." if sight.window and sight.due_at else ""
    body = paragraphs(clock, lines(*agenda.owed) or "✅ Nothing waits for you.", *agenda.notes)
    return Card(body, buttons=(*agenda.first[:_MOST_OWED], *agenda.others))


def _calls(agenda: _Agenda) -> None:
    view, seat = agenda.sight.view, agenda.sight.seat
    owed = [(call, asked) for call in view.open_calls for asked in call.waiting if asked.seat == seat.id]
    for place, (call, asked) in enumerate(owed, 1):
        dice, tag = as_called(view, call, asked).dice, f" ({place})" if len(owed) > 1 else ""
        agenda.owed.append(
            lines(
                f"🎲{tag} {bold(shorten(call.what, BRIEF))}",
                f"{plain(asked.who)}: {' · '.join(map(target, dice))} · *{odds_line(dice)}*",
            )
        )
        add = "Spend luck" if call.save else controls.ADD_TO_ANSWER.label
        agenda.owe(controls.ANSWER, call.id, asked.character, label=f"Roll{tag}")
        agenda.owe(controls.ADD_TO_ANSWER, call.id, asked.character, label=f"{add}{tag}")


def _characters(agenda: _Agenda) -> None:
    view, seat = agenda.sight.view, agenda.sight.seat
    own = view.characters_of(seat.id)
    if applicant := next((each for each in view.applicants.values() if each.seat == seat.id), None):
        agenda.notes.append(f"👤 {plain(applicant.name)} waits for the GM's approval.")
    elif not own and not seat.gm:
        agenda.owed.append("👤 First, make your character: three drives, four attributes, and traits of your own.")
        agenda.owe(controls.NEW_CHARACTER)
    for character in own:
        agenda.notes.append(lines(bold(character.name), condition(character, view.settings)))
        if character.points:
            agenda.owed.append(f"⭐ {plain(character.name)} has {counted(character.points, 'trait point')} to spend.")
            agenda.owe(controls.SPEND_POINT, character.id, label=f"Spend {character.name}'s point" * (len(own) > 1))
    if own:
        if view.started:
            agenda.offer(controls.NEW_CHECK)
        else:
            agenda.offer(controls.REDO, own[0].id)
        agenda.offer(controls.SHEET, own[0].id)
    if own and not seat.gm:
        agenda.notes.append(
            "Write in the channel what you do, and make a check when it could go wrong."
            if view.started
            else "Play begins when the GM starts the campaign."
        )


def _gm_owes(agenda: _Agenda) -> None:
    sight, view = agenda.sight, agenda.sight.view
    if not view.started:
        agenda.owed.append(
            "Players join and make characters. Choose `harm`, `growth` and `luck` with `/campaign set`, "
            "and begin with `/campaign start`."
        )
    for each in view.applicants.values():
        agenda.owed.append(f"👤 {plain(each.name)} asks to join at level {each.level}.")
        agenda.owe(controls.APPROVE, each.id, label=f"Approve {each.name}")
        agenda.owe(controls.TURN_DOWN, each.id, label=f"Turn down {each.name}")
    for save in view.failed_saves:
        agenda.owed.append(f"🩹 {plain(save.who)} failed save #{save.number}: {plain(shorten(save.what, BRIEF))}")
        agenda.owe(controls.NAME_EFFECT, save.character, save.number, label=f"Name the effect of #{save.number}")
    for each in playing(view, sight.seats):
        if each.untrained:
            agenda.owed.append(f"⭐ {plain(each.name)} is in training. Say when that is done.")
            agenda.owe(controls.TRAINED, each.id, label=f"{each.name} has trained")
        if view.settings.harm is Harm.HIT_POINTS and not each.hp:
            agenda.notes.append(f"💥 {plain(each.name)} is down, and you say what follows.")


def _gm_may(agenda: _Agenda) -> None:
    sight, view = agenda.sight, agenda.sight.view
    lacking = (sight.seats[seat] for seat in present(sight.seats) if seat not in view.active)
    if names := listing(plain(seat.name) for seat in lacking if not seat.gm):
        agenda.notes.append(f"No character yet: {names}.")
    if view.calls:
        agenda.notes.append(lines("**Called for**", *map(call_line, view.open_calls)))
    for call in view.open_calls:
        agenda.owe(controls.RESOLVE, call.id, label=f"Roll for them: {call.what}")
    if view.started:
        reward = "/drives xp" if view.settings.growth is Growth.LEVELS else "/drives deed"
        agenda.notes.append(
            f"Tell the story in the channel. `/drives harm` and `{reward}` keep the books, "
            "and `/drives secret` rolls unseen."
        )
        agenda.offer(controls.NEW_CALL)
        agenda.offer(controls.NEW_CHAPTER)
    agenda.offer(controls.HOOKS)
