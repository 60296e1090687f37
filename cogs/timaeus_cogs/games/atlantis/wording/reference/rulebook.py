"""The rules in brief, each topic within a phone's screen."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from timaeus_cogs.plugins.rulebook import Page
from timaeus_cogs.ui.widgets.cards import lines, paragraphs
from timaeus_rules.atlantis.actions import KINDS
from timaeus_rules.atlantis.actions.fate import DESTRUCTION, Preserve, Sink
from timaeus_rules.atlantis.actions.kind import ActionKind
from timaeus_rules.atlantis.characters.abilities import UNSUPPORTED
from timaeus_rules.atlantis.characters.aging import ONSET, Cost
from timaeus_rules.atlantis.characters.people import ADULT, COURSES, MOST_AFFINITIES, Schooling
from timaeus_rules.atlantis.settings import AtlantisSettings
from timaeus_rules.atlantis.state import CHIPS
from timaeus_rules.atlantis.tasks.modifiers import EDGES_AND_FLAWS
from timaeus_rules.atlantis.tasks.verdicts import AUTOMATIC, CULTURAL_SCALE, HARDEST, NATURAL_SCALE
from timaeus_rules.atlantis.world.engine import OF_THE_FALL, Change, Scope
from timaeus_rules.parsing.text import listing


@dataclass(frozen=True)
class Topic:
    title: str
    write: Callable[[AtlantisSettings], str]
    commands: str
    synonyms: str = ""

    def page(self, settings: AtlantisSettings) -> Page:
        commands = " · ".join(f"`{command}`" for command in self.commands.split(", ") if command)
        return Page(self.title, paragraphs(self.write(settings), commands), [*filter(None, self.synonyms.split(", "))])


def _overview(settings: AtlantisSettings) -> str:
    return paragraphs(
        "You are the philosopher kings of Atlantis, and the ice that you caused is coming. Play goes a **year** at a "
        "time: the GM reports what happens, you react, and each character takes one **action**. Then the **Engine** "
        "wears the world down a little more.",
        f"Your dice are **awards** from the others, who react with {settings.year_emoji} to posts that they like. "
        "Stack them in **pyramids** to get smaller, steadier ones.",
        "For a **roll** you choose how many to spend. The total must reach the difficulty without passing your skill.",
        "Start with **The world** in the menu, or give `/rules` any word that puzzles you.",
    )


def _glossary(_: AtlantisSettings) -> str:
    meanings = {
        "Year dice": "serve any roll, and are lost when the year closes",
        "A motivation": "is a goal whose dice keep, and serve only that goal",
        "Counters": "are loose dice, which roll as d10s",
        "A pyramid": "is a stack of dice, with smaller and steadier ones on top",
        "Effective skill": "is a skill with its bonuses and penalties. A total above it fails",
        "A vignette": "is a short scene that opens a year",
        "A reflexive roll": "is a quick response to the year's events",
        "An action": "is a character's one big deed of the year",
        "A standing order": "is an action that is handed in for you",
        "A sealed action": "is known only to its player and the GM, until one of them reveals it",
        "A stake": "is a year's great question, which the scene called the **turning point** decides",
        "The aftermath": "ends the year, with aging and new points",
        "A statist": "is any person, group or city without a sheet. Its one number is its **potency**",
        "The Engine": "is the world's troubles, which drive each other up every year",
        "The board": "is the post that shows how things stand",
    }
    return lines(*(f"**{term}** {meaning}." for term, meaning in meanings.items()))


def _rolls(_: AtlantisSettings) -> str:
    return paragraphs(
        "Choose any dice that you can take, or none, each as plus or minus. Once rolled they are gone. The total is:",
        lines(
            "- a **success** from the difficulty up to your effective skill, and the higher the better",
            "- a **marginal** success exactly on the difficulty, whatever your skill",
            "- **too low** under the difficulty",
            "- **too high** otherwise",
        ),
        "With skill 20 against difficulty 10, you want 10 to 20.",
        "In an **opposed** roll the higher successful total wins, and both sides may fail. Of two equal totals, one "
        "within its skill beats one over it. Otherwise they draw.",
    )


def _scale(scale: Mapping[int, str]) -> str:
    return " · ".join(f"**{number}** {word}" for number, word in scale.items())


def _difficulty(_: AtlantisSettings) -> str:
    return paragraphs(
        "The least that a total must reach. Unless the rules give it, the GM sets it, and may keep it secret: "
        "then you choose your dice on a guess.",
        lines("__Projects__", _scale(CULTURAL_SCALE)),
        lines("__Bodily feats__", _scale(NATURAL_SCALE)),
        f"Difficulty {AUTOMATIC} succeeds with no roll and no dice spent, unless the task is opposed. In a turning "
        "point the GM may split a task into two, at nine tenths each.",
    )


def _modifiers(_: AtlantisSettings) -> str:
    edges = ", ".join(f"{kind} {worth:+}" for kind, worth in EDGES_AND_FLAWS.items()).replace("-", "−")
    return paragraphs(
        "Your **effective skill** is the highest total that succeeds: the base skill, plus bonuses up to that base, "
        "less penalties, and at least 0.",
        lines(
            "- another relevant skill, a helper's skill, the most potent statist, or anything else on the scale: "
            "a tenth of each, rounded down",
            "- preparation: +1 a unit, such as each year that has been given to a **project**",
            f"- {edges}",
            "- a marginally relevant skill: −half the base",
            "- **decline** from age, physical or mental as the skill is: −that much, without being named",
            "- **drama**, the GM's gift: the base again, on top of the bonuses",
        ),
        "You name your own in the open, and the GM may strike any. Edges, flaws, preparation and numbers of your own "
        "always wait for the GM's **nod**. If a ruling changes your effective skill, the roll waits until you keep or "
        "change your dice, or the phase ends.",
    )


def _awards(settings: AtlantisSettings) -> str:
    year, two, three = settings.award_emojis
    late = " Those given after the actions were rolled carry over." if settings.carry_late_dice else ""
    return paragraphs(
        "Anyone may give dice to another player at any moment, once for each contribution. React to a post with:",
        lines(
            f"- {year} for a **year die**, which serves any roll but is lost when the year closes.{late}",
            "- the emoji of one of its author's **motivations**, for a die that lasts, and serves only where that "
            "motivation is relevant.",
            f"- {two} or {three} as well, to make it two or three dice.",
        ),
        "They arrive as **counters**, which roll as d10s. Until the year closes, taking your reaction off withdraws "
        "the award, as far as its pool still holds counters. A **recount** reads a post's reactions afresh.",
        f"Each die costs one of your {CHIPS} **chips**. When at most one player has any left, all go back to {CHIPS}."
        if settings.chips
        else "Giving costs you nothing.",
    )


def _pyramids(settings: AtlantisSettings) -> str:
    ladder = settings.ladder
    example = " ".join(f"{width}d{sides}" for width, sides in zip((4, 3, 2, 1), (ladder[0], *ladder), strict=False))
    return paragraphs(
        f"Stacking counters turns them into smaller, steadier dice: {', '.join(f'd{sides}' for sides in ladder)}. "
        f"A pyramid is written from the bottom, as in `{example}`. Each die that you place may:",
        lines(
            f"- start a new pyramid, if it is a d{ladder[0]}",
            "- join the top row, if that stays shorter than the row under it",
            "- start a new row, of the same size or the next smaller, on a row of two or more",
        ),
        "A **blueprint** has the bot build a shape for you as dice arrive. Dice are taken only from the **top and "
        "bottom** rows, and are gone once rolled.",
        "A motivation's pyramids last. Year pyramids may be shared, and are emptied when the year closes. The GM gets "
        "back what they roll, but in each aftermath every other player may remove one of the GM's dice.",
    )


def _characters(_: AtlantisSettings) -> str:
    course = COURSES[Schooling.ATLANTEAN]
    lesser = (
        f"{name} {each.affinity_points} and {each.skill_points}" for name, each in COURSES.items() if each != course
    )
    return paragraphs(
        f"A pure Atlantean has {MOST_AFFINITIES} **affinities**, and gets {course.affinity_points} affinity points and "
        f"{course.skill_points} skill points for each year of age.",
        lines(
            "- Philosophy is never an affinity, and the highest exceeds the lowest by at most half the lowest.",
            f"- A **skill** above {UNSUPPORTED} names two supports, and is at most {UNSUPPORTED} above the lower. "
            "Supports may be affinities, and form no circles.",
            "- Points can be spent at any time. Once play has begun, only the GM can give them back.",
            f"- You start with as many dice as years, and need the GM's leave to be under {ADULT}.",
        ),
        "Later generations go by **heritage**: 80% gives three affinities, over 50% two, and 20% one. Lesser "
        f"**schooling** gives fewer points a year: {', '.join(lesser)}.",
    )


def _year(_: AtlantisSettings) -> str:
    return paragraphs(
        lines(
            "1. **Vignette.** A few sentences by one volunteer.",
            "2. **Reflexive rolls.** The GM reports the year's events, and characters react.",
            "3. **Actions.** One for each character, rolled from the lowest difficulty up.",
            "4. **Turning point**, if the GM has announced a stake, which must then be honoured.",
            "5. **Aftermath.** Everyone is a year older, the Engine turns, and the year closes.",
        ),
        "A task that lacks dice when its phase ends lapses, with none spent. An action with no dice chosen is rolled "
        "with none. Closing the year empties the year dice.",
    )


def _actions(_: AtlantisSettings) -> str:
    major, minor = (
        ", ".join(f"`{key}`" for key, kind in KINDS.items() if kind.minor is wanted) for wanted in (False, True)
    )
    return paragraphs(
        "Each character takes one action a year. It takes no helpers and no other player's dice: others help only "
        "with an action of `support`.",
        f"A **major** action is rolled afresh each year: {major}.",
        "A **minor** one can be **routine**. Its total is kept, and serves in later years at no cost for as long as "
        f"it succeeds: {minor}, and any `other` that the GM rules minor.",
        "Anyone may **resist** an action for free, at its difficulty. A higher successful total strips it of its "
        "effect, and on a draw it stands.",
    )


def _plans(settings: AtlantisSettings) -> str:
    return paragraphs(
        "A plan is a kept total that is added to a later roll, or taken from it if **destructive**. Several add up. "
        "Using one is free, and uses it up. It comes from:",
        lines(
            f"- a **planning roll** against difficulty {AUTOMATIC}, which in the actions phase takes the "
            "`preparations` action",
            "- a **roll-over**, where the GM carries one task's total into the next",
            "- **instinct**: one planning roll in a task, with one of its skill's two supports",
        ),
        "Plans can be passed on if the GM allows, or forced on someone, and the GM can hold one in secret.",
        "When the plans alone exceed your effective skill, there is no marginal success."
        if settings.no_banking
        else "",
    )


def _statists(_: AtlantisSettings) -> str:
    return paragraphs(
        "Everyone and everything without a sheet is a statist, with a **potency** and one **descriptor** for each "
        "started ten of it.",
        "You can **delegate** a task for free, if no character tries it this year. The statist rolls at its potency "
        "if the task is routine for it (name a descriptor), and otherwise at a tenth. It gets no modifiers and no "
        "plans, and rolls the dice of willing players. A person takes one task a year.",
        "**Atlantis** has potency 100 less Disintegration, and a **colony** its own less its Decrement. They do every "
        "delegated task at a tenth, and add a tenth to any philosopher king's skill, until the GM says that they no "
        "longer can. Only the most potent statist counts in a roll.",
        "**People and places** has a page for each statist, colony and **ancestor**.",
    )


def _aging(settings: AtlantisSettings) -> str:
    costs = {cost: f"{cost} +{settings.decline}" for cost in Cost}
    costs[Cost.LIFE] = "your life is forfeit, and the GM chooses when death comes"
    return paragraphs(
        "At each year's close, one total is judged three times. Failing against:",
        lines(*(f"- age − {onset} + Degeneration: {costs[cost]}" for cost, onset in reversed(ONSET.items()))),
        "A difficulty of 0 or less is passed. Decline comes off every skill of its kind, except in the roll against "
        "age. Your sheet says which skills are physical.",
        "Your total is **kept**, and judged against each year's effective skill. You can roll it anew once a year, and "
        "in the aftermath that is not your action. With no total, nothing is rolled: the local medicine counts as a "
        "total of a tenth of the city's potency.",
        "When your character dies, you take up an **heir** who has been introduced, or else sit out a year. For "
        "another player's heir you need their consent, which you ask for by a **proposal**. Until then an heir is the "
        "**ward** of whoever introduced them.",
    )


def _engine(settings: AtlantisSettings) -> str:
    names = {value.id: value.name for value in OF_THE_FALL}
    values = (
        f"- **{value.name}**{'' if value.scope is Scope.WORLD else f' (each {value.scope})'}: "
        + ("+1 a year" if value.change is Change.STEADY else f"{value.change}, from ")
        + listing(names[each] for each in value.inducers)
        for value in OF_THE_FALL
    )
    return paragraphs(
        "In each aftermath these change in order, unless the GM has rebuilt the Engine:",
        lines(*values),
        "A **conditional** value rises by 1 a year, unless actions resist all of its inducers that are above 0, each "
        "at a difficulty of that inducer."
        if settings.single_rise
        else "A **conditional** value rises by 1 for each inducer above 0, unless an action resists that rise, at a "
        "difficulty of the inducer.",
        "An **immanent** value is rolled for. If the roll and the inducer lie on the same side of it, the roll is the "
        "new value. Otherwise it moves one step toward the roll.",
        "Disintegration weakens Atlantis, Decrement a colony, and Degeneration makes aging harder.",
    )


def _fall(_: AtlantisSettings) -> str:
    return paragraphs(
        f"Atlantis falls when it is **sunk** ({Sink.usual_difficulty}), **preserved** under the ice "
        f"({Preserve.usual_difficulty}) or **destroyed** ({DESTRUCTION}, in any shares), when its potency reaches 0, "
        "or when the GM says so. It then supports nobody, takes no tasks, and neither heals nor schools.",
        "Those inside have until the year closes to reach a **colony**. If it was sunk, preserved or destroyed, the "
        "rest share its fate. Otherwise they drift away. From then on, magic and high technology are learned only in "
        "a colony, and never above its potency. A subject counts by the words in its name, or by the GM's mark.",
        f"A **paradigm shift** ({HARDEST}) breaks one of the world's assumptions, even that Atlantis will fall.",
        "After the transition comes the **Dawn**, with a new Engine or none. The game ends when all are content, "
        "with a **eulogy** for the world from whoever wishes.",
    )


def _projects(_: AtlantisSettings) -> str:
    return paragraphs(
        "A **project** is a work of many years, such as a sea wall or a fleet. Giving it a year takes your action, and "
        "no dice. Anyone can work on any project.",
        "Each year adds 1 to the effective skill of the roll that it prepares, and is never used up. Its **holder** "
        "claims that by right, and others with the GM's nod. It can be handed on, and otherwise passes to an heir.",
    )


def _orders(_: AtlantisSettings) -> str:
    return paragraphs(
        "A **standing order** is your action in any year in which you hand in none. It spends no more dice than you "
        "allow, and **Repeat yearly** makes one of this year's action. A saved **defence** resists an assassin for "
        "you, and a **growth plan** spends your points as each year closes.",
        "If you are here but would rather not think about numbers, My turn has one tap for each:",
        lines(
            "- **Grow as before** spends your points on what you last raised, or else on what you are best at.",
            "- **Stay healthy** hands in a roll against age, whenever one is likely to help.",
            "- **Likeliest dice** and **Roll for me** choose the best of your free dice, for a guess at the "
            "difficulty.",
        ),
    )


def _secrets(_: AtlantisSettings) -> str:
    return paragraphs(
        "A **sealed** action or roll is known only to you and the GM. The table learns that something was handed in, "
        "and later only what the world would see. A victim is told that someone strikes, and may resist.",
        "You or the GM can **reveal** it, and the story's end breaks every seal. What touches everyone, such as "
        "sinking Atlantis, cannot be sealed, and nor can a routine or a standing order.",
    )


OVERVIEW = Topic("The rules", _overview, "/rules, /help")
ACTIONS = Topic(
    "Actions",
    _actions,
    "/action declare, /dice set, /withdraw, /task",
    "major, minor, routines, resisting, resist, kinds",
)
TOPICS = (
    Topic("Glossary", _glossary, "/help, /me", "words, terms, jargon"),
    Topic(
        "Rolls",
        _rolls,
        "/task, /dice set, /odds",
        "rolling, dice, tasks, checks, success, marginal success, too high, too low, opposed rolls, minus dice, odds",
    ),
    Topic("Difficulty", _difficulty, "/gm queue, /gm rule, /gm split", "difficulties, DC, target number, scales"),
    Topic(
        "Modifiers",
        _modifiers,
        "/task, /gm amend, /gm allow",
        "effective skill, bonuses, bonus, penalties, penalty, drama, edges, flaws, helpers, helping, preparation, nod",
    ),
    Topic(
        "Awards",
        _awards,
        "/award, /motivation add, /pyramid show",
        "rewards, reactions, emoji, counters, chips, motivations, year dice, giving dice",
    ),
    Topic(
        "Pyramids",
        _pyramids,
        "/pyramid build, /pyramid place, /pyramid show, /pyramid share, /pyramid remove",
        "pools, stacking, small dice, blueprints",
    ),
    Topic(
        "Characters",
        _characters,
        "/character create, /character edit, /character sheet",
        "character creation, sheets, skills, affinities, affinity, points, XP, heritage, children",
    ),
    Topic(
        "The year",
        _year,
        "/campaign status, /vignette, /report, /ready, /phase next, /year advance",
        "phases, turns, rounds, vignette, reflexive rolls, turning point, stakes, aftermath",
    ),
    ACTIONS,
    Topic(
        "Plans",
        _plans,
        "/plan make, /plan use, /plan instinct, /plan pass, /plan grant",
        "planning, instinct, roll-over, banking",
    ),
    Topic("Projects", _projects, "/action declare kind:project, /world show", "great works"),
    Topic(
        "Standing orders",
        _orders,
        "/orders action, /orders defence, /orders growth, /orders show",
        "orders, defence, growth plan, grow as before, stay healthy, likeliest dice",
    ),
    Topic(
        "Secrets", _secrets, "/action declare sealed:True, /task sealed:True", "seals, sealed actions, act in secret"
    ),
    Topic(
        "Statists",
        _statists,
        "/statist delegate, /statist add, /world show",
        "NPCs, potency, descriptors, delegating, delegate, colonies, colony",
    ),
    Topic(
        "Aging",
        _aging,
        "/character aging, /character sheet, /character play",
        "ageing, age, old age, death, dying, decline, heirs, medicine",
    ),
    Topic(
        "The Engine",
        _engine,
        "/engine show, /action declare, /engine turn",
        ", ".join((*(value.name for value in OF_THE_FALL), Change.IMMANENT, Change.CONDITIONAL, "inducers")),
    ),
    Topic(
        "The Fall",
        _fall,
        "/world show, /character move, /engine dawn, /world eulogy",
        "arc, Dawn, Egypt, Isolation, flee, transition, ending, eulogy, assumptions, magic",
    ),
)

_BY_THE_GM = "set by the GM"
_WITH_MEANS = "once the GM finds that the means are there"
_DIFFICULTIES = {
    "resist-engine": f"the inducer's value when the action is rolled, at most {HARDEST}",
    "support": "that of each action supported",
    "preparations": str(AUTOMATIC),
    "project": f"{AUTOMATIC}, so it needs no dice",
    "expand-colony": "the colony's potency",
    "influence-city": "the task's own",
    "resist-age": "those of the aging table",
    "heal": "your own Degeneration",
    "introduce": "their potency, by default half their age less a tenth of it",
    "schooling": "which year of your schooling this is",
    "sink-atlantis": f"{Sink.usual_difficulty}, {_WITH_MEANS}",
    "preserve-atlantis": f"{Preserve.usual_difficulty}, {_WITH_MEANS}",
    "destroy-atlantis": f"your share of the {DESTRUCTION}",
    "paradigm-shift": str(HARDEST),
    "raise-value": "the value, and a tenth of what hampers it",
}
_NOTES = {
    "other": "A success does what the GM says. The GM may rule it minor, and it is then routine.",
    "resist-engine": "Each inducer of a conditional value makes its own rise, and a success stops one.",
    "support": "It is judged just before the first action that it serves. As a routine it serves the same characters "
    "in the same kind of action, but never one that is aimed at you.",
    "preparations": "Each plan is added to a later roll, or taken from it if destructive.",
    "project": "Anyone can work on any project, and its years are never used up. Its holder claims them by right, and "
    "others with the GM's nod. It can be handed on, and otherwise passes to an heir. `/world show` leads to them all.",
    "found-colony": "A colony supports whoever lives in it, and is a refuge from the Fall.",
    "expand-colony": "The colony cannot support this roll.",
    "influence-city": "A character in a colony influences that colony. The **roused** city rolls last, on the "
    "players' dice.",
    "modify-conditions": "They last through the next year, or as long as their routine.",
    "resist-age": "It succeeds if the total escapes any cost.",
    "heal": "It works only until the Fall.",
    "introduce": "They may be of any age, even newborn. You can school them, take them up when your character dies, "
    "or let another player do so.",
    "schooling": f"It must be done in a city. Incomplete schooling takes {COURSES[Schooling.INCOMPLETE].years} years, "
    f"and Atlantean takes {COURSES[Schooling.ATLANTEAN].years} and {MOST_AFFINITIES} affinities.",
    "assassinate": "It waits until the victim has resisted, or the GM has rolled for them or waived it.",
    "sink-atlantis": "Those who are not in a colony when the year closes drown.",
    "preserve-atlantis": "Those who are not in a colony when the year closes are sealed in with it.",
    "destroy-atlantis": "Each share is one character's action, and the shares add up over the years.",
    "paradigm-shift": "Any rule that rests on that assumption stops applying.",
    "raise-value": "Egypt and Isolation rise only in this way.",
}


def _kind(kind: ActionKind) -> Topic:
    routine = "is always" if kind.always_routine else "can be"
    text = paragraphs(
        f"{kind.about}. {_NOTES.get(kind.key, '')}".strip(),
        f"**Difficulty:** {_DIFFICULTIES.get(kind.key, _BY_THE_GM)}.",
        f"A **minor** action, which {routine} routine: its total is kept, and serves for as long as it succeeds."
        if kind.minor
        else "A **major** action, rolled afresh each year.",
    )
    return Topic(kind.key, lambda _: text, f"/action declare kind:{kind.key}, /dice set")


KIND_TOPICS = tuple(map(_kind, KINDS.values()))
