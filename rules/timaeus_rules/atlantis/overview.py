"""The stable summary in an export, for people's own scripts and spreadsheets."""

from collections.abc import Sequence
from typing import Any

from timaeus_rules.atlantis.events import DifficultyRevealed, DifficultySet, TaskEnded
from timaeus_rules.atlantis.views import PoolView, Sheet, View
from timaeus_rules.core.events import Event
from timaeus_rules.core.seats import SeatId, Seats

_PLAIN_FACTS = {
    "heritage", "parents", "king", "place", "schooling", "degeneration", "forfeit", "aging_total", "physical_decline",
    "mental_decline",
}  # fmt: skip


def overview(view: View, seats: Seats, history: Sequence[Event], ids: dict[SeatId, str]) -> dict[str, Any]:
    difficulties = {event.number: event.difficulty for event in history if isinstance(event, DifficultySet)}
    revealed = {event.number: event.rulings[-1] for event in history if isinstance(event, DifficultyRevealed)}
    return {
        "year": view.year,
        "phase": view.phase.value,
        "engine": {each.name: each.level for each in view.readings if each.gauge.holder is None},
        "players": [
            {
                "id": ids[seat],
                "name": seats[seat].name,
                "gm": seats[seat].gm,
                "chips": player.chips,
                "year_dice": _dice(player.year),
                "motivations": [_motivation(each) for each in player.motivations],
            }
            for seat, player in view.players.items()
        ],
        "fall": view.arc.fall,
        "levels": {each.name: each.level for each in view.readings if each.gauge.holder is not None},
        "statists": [
            each.model_dump(mode="json", include={"name", "nature", "potency", "descriptors"}) for each in view.statists
        ],
        "characters": [_character(sheet, ids) for sheet in view.sheets],
        "rolls": [
            _roll(event, difficulties or revealed)
            for event in history
            if isinstance(event, TaskEnded) and event.result.verdict is not None
        ],
    }


def _dice(view: PoolView) -> dict[str, Any]:
    return {"counters": view.pool.counters, "pyramids": [str(pyramid) for pyramid in view.pool.pyramids]}


def _motivation(view: PoolView) -> dict[str, Any]:
    return {"name": view.name, "emoji": view.emoji, **_dice(view)}


def _character(sheet: Sheet, ids: dict[SeatId, str]) -> dict[str, Any]:
    return {
        "name": sheet.name,
        "player": None if sheet.seat is None else ids[sheet.seat],
        "age": sheet.age,
        "affinities": {affinity.name: affinity.level for affinity in sheet.affinities},
        "skills": {skill.name: skill.level for skill in sheet.skills},
        **sheet.model_dump(mode="json", include=_PLAIN_FACTS),
        "plans": {plan.name: plan.value for plan in sheet.plans},
        "starting_dice": sheet.starting_dice,
        "motivations": [_motivation(each) for each in sheet.motivations],
    }


def _roll(event: TaskEnded, difficulties: dict[int, int]) -> dict[str, Any]:
    card = event.card
    return {
        "task": card.number,
        "year": card.year,
        "character": card.who,
        "what": card.what,
        "action": card.is_action,
        "dice": [face._asdict() for face in event.faces],
        "plans": sum(plan.value for plan in event.plans),
        "total": event.result.total or 0,
        "difficulty": difficulties.get(card.number, card.difficulty),
        "effective_skill": card.reckoning.effective,
        "verdict": event.result.verdict,
        "against": card.against,
        "standing": event.result.standing,
    }
