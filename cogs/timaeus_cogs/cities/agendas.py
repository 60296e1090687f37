"""My turn as it is put together: lines, and the controls that fit under them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import discord

from timaeus_cogs.buttons import Button
from timaeus_cogs.cities import controls
from timaeus_cogs.markup import bold, clip
from timaeus_rules.cities.soldiers import Condition
from timaeus_rules.cities.views import View
from timaeus_service.sight import Sight

_ROW_WIDTH = _ROWS = 5


@dataclass
class Agenda:
    sight: Sight[View]
    owed: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    buttons: list[discord.ui.Item[Any]] = field(default_factory=list)
    menus: list[discord.ui.Item[Any]] = field(default_factory=list)

    def offer(self, button: Button, *arguments: int | str, label: str = "") -> None:
        self.buttons.append(button(self.sight.campaign_id, *arguments, label=clip(label, 40)))

    def menu(self, button: Button, options: Mapping[str, str], *arguments: int | str) -> None:
        if options:
            self.menus.append(button.menu(self.sight.campaign_id, options, *arguments))

    def controls(self) -> tuple[discord.ui.Item[Any], ...]:
        """The most pressing were offered first, and what does not fit is still a command."""
        return *self.buttons[: _ROW_WIDTH * (_ROWS - len(self.menus))], *self.menus


def soldier_options(view: View) -> dict[str, str]:
    return {str(seat): clip(each.name, 100) for seat, each in view.soldiers.items()}


def list_the_dying(agenda: Agenda) -> None:
    seat = agenda.sight.seat
    for each in (each for each in agenda.sight.view.soldiers.values() if each.condition is Condition.DYING):
        agenda.owed.append(f"🩸 {bold(each.name)} is dying, unless a Hope from the bag refuses it.")
        if not seat.gm:
            agenda.offer(controls.REFUSE_DEATH, each.seat, label="" if each.seat == seat.id else f"Save {each.name}")
        if seat.gm or each.seat == seat.id:
            agenda.offer(controls.DIE, each.seat, label=f"Let {each.name} die")
