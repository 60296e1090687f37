"""The buttons that Atlantis puts on its posts and answers."""

from collections.abc import Iterable
from zlib import crc32

from discord import ButtonStyle

from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_rules.refusal import Stale

NEW_CHARACTER = Button("new-character", "Make a character", ButtonStyle.primary)
CHOOSE_DICE = Button("dice", "Dice")
"""Only older cards have `CHOOSE_DICE` beside `SUGGEST_DICE`. The two have the same handler."""
SUGGEST_DICE = Button("suggest", "Choose dice", ButtonStyle.primary)
TAKE_DICE = Button("take", "Take these", ButtonStyle.success)
WRITE_SCENE = Button("scene", "Scene")
RULE = Button("rule", "Rule (GM)")
RUNG = Button("rung", "A difficulty")
RULING_FORM = Button("ruling-form", "Modifiers, or another number")
ALLOW = Button("allow", "Allow (GM)", ButtonStyle.success)
KEEP_DICE = Button("keep-dice", "Keep the dice", ButtonStyle.success)
SORT_SKILL = Button("sort-skill", "Say that a skill is physical…")
TAKE_UP = Button("take-up", "Take up", ButtonStyle.primary)
SCHOOL_CHILD = Button("school", "Send to school")
CLOSE_YEAR = Button("close-year", "Close the year", ButtonStyle.danger)
AGREE = Button("agree", "Agree", ButtonStyle.success)
OBJECT = Button("object", "Object")
CARRY = Button("carry", "Carry it (GM)")
TAKE_AND_ROLL = Button("take-and-roll", "Roll these", ButtonStyle.success)
RECONSIDER = Button("reconsider", "Other guess, pools or dice")
DECLARE = Button("declare", "Hand in your action…")
ASK_FOR_ROLL = Button("ask", "Ask for a roll")
ACT_IN_SECRET = Button("in-secret", "Act in secret")
DECLARE_SEALED = Button("declare-sealed", "Hand in a sealed action…")
ASK_FOR_SEALED_ROLL = Button("ask-sealed", "Ask for a sealed roll")
UNSEAL = Button("unseal", "Reveal a sealed action…", ButtonStyle.danger)
WITHDRAW = Button("withdraw", "Withdraw")
CALL_FOR_ROLL = Button("call-for-roll", "Call for a roll", ButtonStyle.primary)
MEET = Button("meet", "Roll", ButtonStyle.primary)
RESIST = Button("resist", "Resist an action…", ButtonStyle.danger)
AGING = Button("aging", "Roll against age")
STAY_HEALTHY = Button("stay-healthy", "Stay healthy", ButtonStyle.success)
GROW = Button("grow", "Grow as before")
LIKELIEST_DICE = Button("likeliest", "Likeliest dice", ButtonStyle.success)
JUST_ROLL = Button("just-roll", "Roll it for me", ButtonStyle.success)
REPEAT = Button("repeat", "Repeat yearly")
SET_ASIDE = Button("set-aside", "Set a standing order aside…")
REMOVE_DIE = Button("remove-die", "Take a GM's die")
STACK = Button("stack", "Build a pyramid")
BUILD = Button("build", "Build", ButtonStyle.success)
BLUEPRINT = Button("blueprint", "Keep to a shape from now on…")
TELL_VIGNETTE = Button("vignette", "Vignette")
TELL_REPORT = Button("report", "Report", ButtonStyle.primary)
SET_STAKE = Button("stake", "Set a stake")
TELL_OUTCOME = Button("outcome", "Tell the outcome", ButtonStyle.primary)
TELL_RESULT = Button("result", "Tell the outcome", ButtonStyle.primary)
END_PHASE = Button("end-phase", "End the phase")
PREVIEW = Button("preview", "Preview the close", ButtonStyle.primary)
RUN_QUIET = Button("quiet", "Let them pass", ButtonStyle.danger)
PREVIEW_QUIET = Button("preview-quiet", "Let quiet years pass…")
FLEE = Button("flee", "Flee", ButtonStyle.danger)
MOVE_TO = Button("move-to", "Move")
SPARE = Button("spare", "Let them escape")
END_LIFE = Button("end-life", "Let them die")
WAIVE = Button("waive", "Let it go ahead")
SWITCH = Button("switch-character", "Switch character", ButtonStyle.primary)
COME_BACK = Button("come-back", "Count me in", ButtonStyle.success)
PROPOSE_ENDING = Button("propose-ending", "Propose the ending")
EULOGY = Button("eulogy", "Give a eulogy", ButtonStyle.primary)
ADD_MOTIVATION = Button("add-motivation", "Add a motivation", ButtonStyle.primary)
THE_WORLD = Button("world", "People and places")
PROJECTS = Button("projects", "Projects")
WORK_ON_PROJECT = Button("project-work", "Give this year to it", ButtonStyle.primary)
TRY_PROJECT = Button("project-try", "Try it, as this year's action…")
SPEND_POINTS = Button("spend-points", "Spend points")


def name_mark(name: str) -> str:
    """Return a short stand-in for a name, which may itself not fit in a button's or a form's id."""
    return f"{crc32(name.encode()):x}"


def marked_name(mark: str, names: Iterable[str], if_gone: str) -> str:
    """Return the name for which a mark stands. If none of these has that mark, refuse with the message `if_gone`."""
    for name in names:
        if name_mark(name) == mark:
            return name
    raise Stale(if_gone)
