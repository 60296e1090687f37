"""Laying out buttons and menus in the rows that a message has room for."""

from collections.abc import Sequence
from typing import Any

import discord

MOST_ROWS = _ROW_WIDTH = 5

Control = discord.ui.Item[Any]


def control_id(control: Control) -> str | None:
    return getattr(control, "custom_id", None)


def is_menu(control: Control) -> bool:
    return isinstance(control, discord.ui.Select)


def in_rows(controls: Sequence[Control]) -> list[list[Control]]:
    """Put the buttons in rows, and then each menu in a row of its own."""
    buttons = [each for each in controls if not is_menu(each)]
    rows = [buttons[start : start + _ROW_WIDTH] for start in range(0, len(buttons), _ROW_WIDTH)]
    return rows + [[each] for each in controls if is_menu(each)]


def numbered(rows: Sequence[Sequence[Control]]) -> tuple[Control, ...]:
    """Give each control the number of its row, and return them all."""
    for number, row in enumerate(rows):
        for control in row:
            control.row = number
    return tuple(control for row in rows for control in row)


def in_messages(controls: Sequence[Control]) -> list[tuple[Control, ...]]:
    """Lay out any number of controls, in as many messages as they need."""
    rows = in_rows(controls)
    return [numbered(rows[start : start + MOST_ROWS]) for start in range(0, len(rows), MOST_ROWS)]
