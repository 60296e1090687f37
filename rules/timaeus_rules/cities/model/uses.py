"""What each gain can buy."""

from enum import StrEnum

from timaeus_rules.cities.model.soldiers import Gain


class Use(StrEnum):
    BAG = "bag"
    MEND = "mend"
    STAGGER = "stagger"
    ONGOING = "ongoing"
    RESOURCES = "resources"
    AMMO = "ammo"
    HEAL = "heal"
    WAKE = "wake"
    NOTHING = "nothing"
    SPOILS = "spoils"
    MIND = "mind"
    CALM = "calm"
    BONUS = "bonus"
    FEAT_TOKEN = "feat-token"
    EXPERIENCE = "experience"
    LESSON_TOKEN = "lesson-token"


USES = {
    Gain.HOPE: (Use.BAG, Use.MEND, Use.STAGGER),
    Gain.DESPAIR: (Use.NOTHING, Use.ONGOING, Use.RESOURCES, Use.AMMO, Use.HEAL, Use.WAKE),
    Gain.EDGE: (Use.SPOILS, Use.MIND, Use.CALM),
    Gain.FEAT: (Use.BONUS, Use.FEAT_TOKEN),
    Gain.LESSON: (Use.EXPERIENCE, Use.LESSON_TOKEN),
}
"""What each gain can buy. The first use is the default for a player who does not choose."""

PAID_WITH = {use: gain for gain, uses in USES.items() for use in uses}
FOR_ANYONE = (Use.MEND, Use.STAGGER, Use.ONGOING, Use.RESOURCES, Use.AMMO, Use.HEAL, Use.WAKE)
