"""Rolling hit points: a d6 for each level."""

from timaeus_rules.drives.events import HitDiceRolled
from timaeus_rules.drives.model.characters import Character
from timaeus_rules.drives.model.checks import SIDES
from timaeus_rules.drives.state import DrivesTurn


def with_hit_dice(turn: DrivesTurn, character: Character, *, hushed: bool = True) -> Character:
    """Return the character with any missing hit dice rolled, if the table keeps hit points."""
    missing = character.level - len(character.hit_dice)
    if not turn.state.settings.keeps_hit_points or missing <= 0:
        return character
    faces = tuple(turn.context.roller(SIDES) for _ in range(missing))
    turn.tell(HitDiceRolled(who=character.name, seat=character.seat, faces=faces, hushed=hushed))
    return character.but(hit_dice=(*character.hit_dice, *faces))
