"""The buttons that lead on from a character's sheet. Any module may show them without importing their handlers."""

from discord import ButtonStyle

from timaeus_cogs.buttons import Button

ADD_MOTIVATION = Button("add-motivation", "Add a motivation", ButtonStyle.primary)
SPEND_POINTS = Button("spend-points", "Spend points")
