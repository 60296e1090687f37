"""The buttons that Drives and Traits puts on its posts and answers."""

from discord import ButtonStyle

from timaeus_cogs.buttons import Button

NEW_CHARACTER = Button("drives-new", "Make a character", ButtonStyle.primary)
SHEET = Button("drives-sheet", "Sheet")
REWRITE = Button("drives-rewrite", "Edit the story")
REDO = Button("drives-redo", "Redo the sheet")
RETIRE = Button("drives-retire", "Retire", ButtonStyle.danger)
APPROVE = Button("drives-approve", "Approve (GM)", ButtonStyle.success)
TURN_DOWN = Button("drives-turn-down", "Turn down (GM)")
SPEND_POINT = Button("drives-spend", "Spend a trait point", ButtonStyle.primary)
TRAINED = Button("drives-trained", "Training is done (GM)")
NEW_CHECK = Button("drives-check", "Make a check")
ROLL_CHECK = Button("drives-roll", "Roll", ButtonStyle.success)
CHANGE_CHECK = Button("drives-change", "Change")
ANSWER = Button("drives-answer", "Roll", ButtonStyle.success)
ADD_TO_ANSWER = Button("drives-add", "Add traits or luck")
ROLL_ANSWER = Button("drives-roll-answer", "Roll", ButtonStyle.success)
CHANGE_ANSWER = Button("drives-change-answer", "Change")
NEW_CALL = Button("drives-call", "Call for a check", ButtonStyle.primary)
RESOLVE = Button("drives-resolve", "Roll the rest now")
NAME_EFFECT = Button("drives-effect", "Name the effect (GM)")
HOOKS = Button("drives-hooks", "Hooks")
USE_HOOK = Button("drives-use-hook", "Note a drive as brought in…")
NEW_CHAPTER = Button("drives-chapter", "New chapter")
RULES = Button("drives-rules", "Rules")
READ_TOPIC = Button("drives-topic", "Read about…")
