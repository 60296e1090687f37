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
TAKE_AND_ROLL = Button("take-and-roll", "Roll these", ButtonStyle.success)
DECLARE = Button("declare", "Hand in your action…")
ASK_FOR_ROLL = Button("ask", "Ask for a roll")
MEET = Button("meet", "Roll", ButtonStyle.primary)
RESIST = Button("resist", "Resist an action…", ButtonStyle.danger)
AGING = Button("aging", "Roll against age")
REPEAT = Button("repeat", "Repeat yearly")
REMOVE_DIE = Button("remove-die", "Take a GM's die")
STACK = Button("stack", "Build a pyramid")
BUILD = Button("build", "Build", ButtonStyle.success)
BLUEPRINT = Button("blueprint", "Keep to a shape from now on…")
TELL_VIGNETTE = Button("vignette", "Vignette")
TELL_REPORT = Button("report", "Report", ButtonStyle.primary)
SET_STAKE = Button("stake", "Set a stake")
TELL_OUTCOME = Button("outcome", "Tell the outcome", ButtonStyle.primary)
END_PHASE = Button("end-phase", "End the phase")
PREVIEW = Button("preview", "Preview the close", ButtonStyle.primary)
RUN_QUIET = Button("quiet", "Let them pass", ButtonStyle.danger)
