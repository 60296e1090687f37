"""The wording of making a character and spending their points."""

from collections.abc import Iterator, Sequence

from timaeus_cogs.games.atlantis.wording.tasks.dice import starting_dice
from timaeus_cogs.ui.text.markup import bold, plain
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_rules.atlantis.characters.abilities import UNSUPPORTED, Ability, write_abilities
from timaeus_rules.atlantis.characters.drafts import Draft
from timaeus_rules.atlantis.characters.kings import KINGS, King
from timaeus_rules.atlantis.characters.people import Newcomer
from timaeus_rules.atlantis.views import Sheet
from timaeus_rules.parsing.names import known
from timaeus_rules.parsing.text import counted, listing, shorten

_LONGEST_LIST = 500
"""The longest list of changes, counted before escaping, which can double its length."""
_HOW_TO_READ = (
    "-# Affinities are inborn and skills are learned. You roll with either, and the higher its level, the more a "
    "roll can achieve. In brackets are a skill's supports: the two subjects that it rests on."
)


def king_label(king: King) -> str:
    return f"{king.emoji} {king.title}"


def king_choice(king: King) -> str:
    return f"{king_label(king)}: {king.forte}"


def gallery(newcomer: Newcomer | None) -> Card:
    kings = (lines(f"{king.emoji} **{king.title}** · {king.forte}", king.line) for king in KINGS.values())
    lineage = "To give them parents or human blood, use `/character create` with those options." if newcomer else ""
    body = paragraphs("Pick one to start from. You can change the name and all the rest.", *kings, lineage)
    title = f"Who is {plain(newcomer.name)}, aged {newcomer.age}?" if newcomer else "Who will you be?"
    return Card(body, title, Colour.GOLD)


def points_left(affinity_points: int, skill_points: int) -> str:
    left = [counted(n, f"{what} point") for what, n in (("affinity", affinity_points), ("skill", skill_points)) if n]
    return f"Left to spend: **{listing(left)}**." if left else "No points are left to spend."


def entrance(sheet: Sheet, remark: str) -> str:
    keep = " You can spend them later." if sheet.affinity_points or sheet.skill_points else ""
    return paragraphs(
        lines(f"{bold(sheet.name)} enters the story, aged {sheet.age}.", remark),
        lines(
            f"**Affinities**: {plain(write_abilities(sheet.affinities))}" if sheet.affinities else "",
            f"**Skills**: {plain(write_abilities(sheet.skills)) or 'none yet'}",
            points_left(sheet.affinity_points, sheet.skill_points) + keep,
            _HOW_TO_READ if sheet.king else "",
        ),
    )


def call_for_motivation(sheet: Sheet) -> str:
    dice = starting_dice(sheet.starting_dice)
    return (
        f"Last, what drives {plain(sheet.name)}? A **motivation** is a goal or a passion with dice of its own, which "
        f"you spend on rolls that serve it. You have {dice} to share among a motivation or two."
    )


def _changes(typed: Draft, proposed: Sequence[Ability]) -> Iterator[str]:
    for skill in proposed:
        before = known(skill.name, {each.name: each for each in typed.abilities})
        if before is None:
            yield f"{skill.name} is added at {skill.level}, as a support."
        elif before.name in typed.blanks:
            yield f"{skill.name} had no level, and gets {skill.level}."
        elif skill.level > before.level:
            yield f"{skill.name} rises from {before.level} to {skill.level}, as a support."
        elif skill.level < before.level:
            yield f"{skill.name} drops from {before.level} to {skill.level}, the most that I can find supports for."
        if skill.supports != (before.supports if before else ()):
            yield f"{skill.name} " + (
                f"rests on {listing(skill.supports)}." if skill.supports else "needs no supports."
            )
    for each in typed.abilities:
        if all(each.name != skill.name for skill in proposed):
            yield f"{each.name} leaves the skills, since it is an affinity and rolls like one."


def proposal(typed: Draft, proposed: Sequence[Ability], affinities: Sequence[Ability], left: str) -> str:
    rule = f"A skill above {UNSUPPORTED} needs two supports, each at most {UNSUPPORTED} below it. "
    applies = any(each.level > UNSUPPORTED for each in typed.abilities)
    changes = shorten(lines(*_changes(typed, proposed)), _LONGEST_LIST)
    return paragraphs(
        lines(
            f"**Nearly there.** {rule if applies else ''}I suggest:",
            *(f"- {plain(change)}" for change in changes.splitlines()),
        ),
        lines(
            f"Affinities: {plain(write_abilities(affinities))}." if affinities else "",
            f"{left} Nothing is saved until you accept.",
        ),
    )
