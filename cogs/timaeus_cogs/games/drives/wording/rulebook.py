"""The rules as `/rules` gives them, a screen at a time and as this table plays them."""

from timaeus_cogs.ui.widgets.cards import paragraphs
from timaeus_rules.drives.settings import DrivesSettings, Growth, Harm
from timaeus_rules.parsing.durations import write_duration

OVERVIEW = "Overview"
OTHER_NAMES = {
    "The world": ("setting", "premise", "background", "lore", "genre"),
    "The GM's craft": ("GM", "game master", "running the game", "hooks", "chapters"),
    "Characters": ("character", "drives", "traits", "attributes", "creation", "sheet"),
    "Checks": ("check", "dice", "rolls", "odds", "modifiers", "criticals"),
    "Luck": ("opposing traits", "against"),
    "Calls": ("call", "deadline", "silence", "secret rolls"),
    "Harm": ("hit points", "hp", "saves", "healing"),
    "Growth": ("levels", "experience", "xp", "deeds", "training"),
}

_HARM = {
    Harm.HIT_POINTS: "**This table keeps hit points.** You have a d6 of them for each level. The GM deals and heals "
    "them, between 0 and your maximum. At 0 you are down, and the GM says what follows.",
    Harm.SAVE: "**This table meets harm with a save:** a check on the one attribute that the harm calls for. Luck "
    "can help, and traits cannot. If it fails, the GM names the effect.",
    Harm.STORY: "**This table keeps harm in the story**, with no numbers. The GM says what happens to you.",
}
_GROWTH = {
    Growth.LEVELS: "**The GM gives experience.** Level 2 takes 50, and each level 20 more than the last. What is left "
    "over carries on. Each level gives a trait point, to spend at once unless the GM asks for training first. "
    "With hit points it gives a d6 of those too.",
    Growth.DEEDS: "**The GM grants trait points for deeds.** There is no experience to count.",
}


def topics(settings: DrivesSettings) -> dict[str, str]:
    wait = f"After {write_duration(settings.call_length)}" if settings.call_length else "If the GM stops waiting,"
    return {
        OVERVIEW: paragraphs(
            "You play someone with three **drives**, which the GM brings into the story. Write what they do.",
            "When it could go wrong, make a **check**: a d6 for each attribute or trait that helps, each to come "
            "at or under its rating. More hits than misses succeed.",
            "**My turn** has a button for whatever you owe or can do.",
        ),
        "The world": paragraphs(
            "This game brings no world of its own. It will carry a ghost story, a heist or a voyage between stars, so "
            "agree on one before anyone makes a character. **Our world** has questions to start you off.",
            "Then let the characters fill it in. Every History names a person, a place or a group that now exists, and "
            "every Goal says what is worth having there.",
        ),
        "The GM's craft": paragraphs(
            "Your job is to **bring the drives into the story**. Make a Belief costly to keep, let a History knock at "
            "the door, and put a Goal just out of reach. **Hooks** lists the drives, and notes which you have used.",
            "Call for a check only when it could go wrong. A modifier of 1 moves each die's chance by a sixth, which "
            "is a lot. A partial success gets what was wanted and a complication, and even a success may pay for a "
            "missed die. Where no character's skill is in it, **toss** a coin or a d20.",
            "Start a new **chapter** when the story turns. When you have no idea, press **Briefing**.",
        ),
        "Characters": paragraphs(
            "A character has a name and a **class**: their calling, and their people if that matters. You can "
            "**retire** one to make another.",
            "**Three drives**, not all of one kind: a **Belief** is a moral stance, a **History** a tie to a person, "
            "place, group or thing, and a **Goal** a long-term aim.",
            "**Attributes** share 10 points, 1 to 4 each: Body for exertion, Mind for logic and quick thought, "
            "Perception for noticing things and lies, Heart for presence and persuasion.",
            "**Traits** share 20 points, 1 to 4 each, and one more for each level above the first. They are whatever "
            "you like: skills, gear, spells, wealth, flaws.",
        ),
        "Checks": paragraphs(
            "Roll **a d6 for each attribute or trait** that takes part. Its target is its rating plus modifiers, and "
            "a die at or under its target succeeds. A modifier moves every target, unless it names one.",
            "More successes than failures **succeed**, though a missed die may cost you. Equal numbers are a "
            "**partial** success, with a complication. Fewer **fail**.\n"
            "With Climbing 3 and Body 2: dice 3, 2 succeed; 3, 5 are partial; 4, 6 fail.",
            "A 1 is a critical success and a 6 a critical failure: they colour the story, and count as one die. "
            "A target of 0 cannot be met, and one of 6 cannot be missed. `/drives odds` gives your chances first.",
        ),
        "Luck": paragraphs(
            "" if settings.luck else "**This table plays without luck.**",
            "Name a trait that **works against** what you want, and it is rolled too, unmodified. If its die "
            "succeeds, that is a failure for your action. Otherwise it is ignored.",
            "Either way you **earn half its rating**, rounded up, in luck. The GM can strike out a claim that does "
            "not fit.",
            "**Spend luck** before a later check: each point adds 1 to one target.",
        ),
        "Calls": paragraphs(
            "The GM can **call for a check**. Press **Roll** to take it as it is, or add your own traits and luck.",
            f"{wait} it is rolled as called, which spends no luck. Nobody who is `/away` is waited for.",
            "The GM may also roll for you, in the open or in secret. A secret roll neither earns nor spends luck.",
        ),
        "Harm": paragraphs(_HARM[settings.harm], "An effect that the GM names stays on your sheet until it is healed."),
        "Growth": paragraphs(
            _GROWTH[settings.growth],
            "**A trait point** raises a trait by 1 or starts a new one, with `/drives raise`. It never raises an "
            "attribute, and 4 stays the ceiling.",
        ),
    }
