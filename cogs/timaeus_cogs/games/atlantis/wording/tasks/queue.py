"""The private views of open tasks: the GM's queue, and the answer to a command about one."""

from collections.abc import Iterator, Mapping
from typing import Any

import discord

from timaeus_cogs.games.atlantis.controls import ALLOW, RULE, RULING_FORM, SUGGEST_DICE, WRITE_SCENE
from timaeus_cogs.games.atlantis.wording.tasks.cards import facts, open_task, outcome, plan_list, title, waiting_for
from timaeus_cogs.games.atlantis.wording.world.notices import proposed
from timaeus_cogs.ui.text.markup import as_typed, bold, phrase, plain
from timaeus_cogs.ui.widgets.cards import Card, lines, paragraphs
from timaeus_rules.atlantis import events
from timaeus_rules.atlantis.actions import ASSASSINATE
from timaeus_rules.atlantis.state import Omen, Phase
from timaeus_rules.atlantis.tasks.cards import TaskCard, Wait
from timaeus_rules.atlantis.tasks.verdicts import CULTURAL_SCALE, NATURAL_SCALE
from timaeus_rules.atlantis.views import View
from timaeus_rules.atlantis.world.notices import AtlantisFell
from timaeus_rules.atlantis.year.duties import GiveRuling
from timaeus_rules.core.seats import SeatId, Seats
from timaeus_rules.parsing.text import listing
from timaeus_service.core.view import CampaignView

_MOST_BUTTONS = 25


def to_be_ruled(card: TaskCard, seats: Seats) -> str:
    nod = "It needs no difficulty from you, but its modifiers do need your nod." if Wait.NOD in card.waits else ""
    return lines(f"**{title(card)}**", phrase(card.what), facts(card, seats), nod)


def ruling_buttons(campaign_id: int, card: TaskCard) -> list[discord.ui.Button[Any]]:
    """Return the ways to deal with a task that waits for the GM."""
    number = card.number
    if Wait.NOD not in card.waits:
        return [RULE(campaign_id, number, label=f"Rule #{number}")]
    allow = ALLOW(campaign_id, number, card.revision, label=f"Allow #{number}")
    return [allow, RULING_FORM(campaign_id, number, label=f"Amend #{number}")]


def _in_store(year: int, omen: Omen) -> Iterator[str]:
    if omen.stake:
        yield f"At stake in year {year}: {phrase(omen.stake, 100)}"
    for each in omen.challenges:
        unaided = "" if each.supported else " · with no help from a city"
        kept = "Kept for the turning point of" if each.phase is Phase.TURNING_POINT and not each.id else "On offer in"
        offered = f"{'🔒 ' * each.room.is_secret}{kept} year {year}"
        yield f"{offered}: {phrase(each.what)} · difficulty **{each.difficulty}**{unaided}"


def rulings_owed(campaign: CampaignView[View]) -> list[int]:
    """Return the numbers of the tasks on which the viewer owes a ruling and is allowed to give it."""
    return [duty.number for duty in campaign.duties if isinstance(duty, GiveRuling) and not duty.barred]


def _open_to_viewer(campaign: CampaignView[View]) -> list[TaskCard]:
    """Return the tasks that wait for a ruling which the viewer may give."""
    owed = rulings_owed(campaign)
    return [card for card in campaign.view.tasks if card.awaits_gm and (campaign.seat.gm or card.number in owed)]


def _with_difficulty(view: View, card: TaskCard) -> str:
    difficulty = view.difficulties.get(card.number, card.difficulty)
    return open_task(card) + ("" if difficulty is None else f" · difficulty **{difficulty}**")


def queue(campaign: CampaignView[View]) -> Card:
    view = campaign.view
    unruled = [card for card in view.tasks if card.awaits_gm]
    ruled = [_with_difficulty(view, card) for card in view.tasks if not card.awaits_gm]
    body = paragraphs(
        *(to_be_ruled(card, campaign.seats) for card in unruled),
        "" if unruled else "Nothing waits for your ruling.",
        lines("**Ruled, and still open**", *ruled) if ruled else "",
        lines(*(f"{bold(holder)} has {plan_list([plan])}." for holder, plan in view.secret_plans)),
        lines(*(line for year, omen in sorted(view.in_store.items()) for line in _in_store(year, omen))),
    )
    buttons = (button for card in _open_to_viewer(campaign) for button in ruling_buttons(campaign.id, card))
    return Card(body, title="Your queue", buttons=tuple(buttons)[:_MOST_BUTTONS])


def _ending(event: events.TaskEnded, reader: SeatId) -> str:
    sign, short, why = outcome(event.result, event.card)
    whose = f"{bold(event.card.who)}, " * (event.card.seat != reader)
    return f"{sign} {whose}#{event.card.number}: {short.lower()}. {why} {as_typed(event.result.effect)}".rstrip()


def _proposal(event: events.ProposalShown, seats: Seats) -> str:
    awaited = plain(listing(seats[seat].name for seat in event.awaited))
    standing = {
        "open": f"It waits for {awaited} to agree, on its card in the channel.",
        "carried": "That is agreed.",
        "opposed": "That is not agreed, and the proposal is over.",
        "dropped": "Events have overtaken that, and it is dropped.",
    }
    return f"🗳️ Proposed: {as_typed(proposed(event, seats))} {standing[event.standing]}"


def endings(campaign: CampaignView[View]) -> str:
    """Say what the viewer's command has set off, and where the game stands if it has moved on."""
    view, proposals = campaign.view, {event.id: event for event in campaign.told(events.ProposalShown)}
    return lines(
        *(_ending(event, campaign.seat.id) for event in campaign.told(events.TaskEnded)),
        *(_proposal(event, campaign.seats) for event in proposals.values()),
        *(f"🌊 Atlantis has fallen: it {event.how.told}." for event in campaign.told(AtlantisFell)),
        *(f"🕯️ {plain(event.sheet.name)} {plain(event.fate)}." for event in campaign.told(events.Departed)),
        *(f"📖 Year {event.year} is closed." for event in campaign.told(events.YearClosed)),
        f"Play is now at **Year {view.year}, {view.phase.label}**." if campaign.told(events.PhaseOpened) else "",
        "The story has ended. You may give the world a eulogy." if campaign.told(events.GameEnded) else "",
    )


def rulings_made(campaign: CampaignView[View]) -> str:
    made = campaign.told(events.DifficultySet)[:1]
    return lines(*(f"Difficulty {event.difficulty} is on record for #{event.number}." for event in made))


def progress(campaign: CampaignView[View], *news: str) -> Card:
    """Return a command's private answer: what came of it, and where each task that it touched now stands."""
    said, buttons = [*news, rulings_made(campaign), endings(campaign)], []
    touched = {event.card.number for event in campaign.told(events.TaskShown)}
    for card in (card for card in campaign.view.tasks if card.number in touched):
        said.append(f"#{card.number} is {waiting_for(card)}, at effective skill {card.reckoning.effective}.")
        if card.sealed:  # It has no card in the channel.
            said.append(lines(f"🔒 **{title(card)}**", phrase(card.what), facts(card, campaign.seats)))
            buttons += [WRITE_SCENE(campaign.id, card.number)] if card.seat == campaign.seat.id else []
        if card.seat == campaign.seat.id and (Wait.DICE in card.waits or card.shortfall):
            said.append("If you choose none, it is rolled with none." if card.is_action and not card.shortfall else "")
            buttons.append(SUGGEST_DICE(campaign.id, card.number, label=f"Choose dice for #{card.number}"))
    buttons += [button for card in _open_to_viewer(campaign)[:4] for button in ruling_buttons(campaign.id, card)]
    return Card(lines(*said) or "Done.", buttons=() if campaign.paused else tuple(buttons[:_MOST_BUTTONS]))


def _scale(scale: Mapping[int, str]) -> str:
    return ", ".join(f"{difficulty} {name}" for difficulty, name in scale.items())


SCALES = lines(f"**Projects**: {_scale(CULTURAL_SCALE)}.", f"**Bodily feats**: {_scale(NATURAL_SCALE)}.")


def assassinations(view: View) -> list[TaskCard]:
    return [card for card in view.tasks if card.kind == ASSASSINATE.key]


def life_at_stake(attempt: TaskCard) -> str:
    return f"🗡️ {plain(attempt.aim)} may die by #{attempt.number}"
