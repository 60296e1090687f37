"""The buttons that Atlantis puts on its posts and answers."""

from discord import ButtonStyle

from timaeus_cogs.buttons import Button

NEW_CHARACTER = Button("new-character", "Make a character", ButtonStyle.primary)
CHOOSE_DICE = Button("dice", "Dice")
SUGGEST_DICE = Button("suggest", "Suggest dice", ButtonStyle.primary)
TAKE_DICE = Button("take", "Take these", ButtonStyle.success)
WRITE_SCENE = Button("scene", "Scene")
RULE = Button("rule", "Rule (GM)")
CLOSE_YEAR = Button("close-year", "Close the year", ButtonStyle.danger)
AGREE = Button("agree", "Agree", ButtonStyle.success)
OBJECT = Button("object", "Object")
CARRY = Button("carry", "Carry it (GM)")
