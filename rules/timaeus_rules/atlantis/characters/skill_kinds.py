"""What the bot knows of a skill or affinity from its name, such as whether it is physical and whether it fades."""

import re
from enum import StrEnum

from timaeus_rules.atlantis.settings import AtlantisSettings
from timaeus_rules.parsing.text import fold

_PHYSICAL = (
    "agriculture, archery, athletics, climbing, dance, dancing, falconry, fishing, hunting, martial arts, "
    "modern warfare, primitive warfare, riding, running, sailing, sculpture, shipbuilding, stealth, surgery, survival, "
    "swimming, swordplay, warfare, weaving, wrestling"
)
_MENTAL = (
    "alchemy, anatomy, architecture, astronomy, biology, botany, colonisation, conjuration, debate, diplomacy, "
    "divination, dreams, empathy, engineering, genetics, geography, geology, healing, herbalism, history, intrigue, "
    "languages, law, leadership, literature, magic, mathematics, medicine, metallurgy, music, navigation, necromancy, "
    "oratory, painting, philosophy, physics, poetry, politics, prophecy, religion, rhetoric, ritual, "
    "social engineering, storytelling, strategy, summoning, tactics, teaching, theatre, trade, weather"
)
IS_PHYSICAL = dict.fromkeys(_PHYSICAL.split(", "), True) | dict.fromkeys(_MENTAL.split(", "), False)
"""Whether each subject that the game or the bot suggests is physical, by its folded name."""

_FAMILIES = tuple(
    family.split(", ")
    for family in (
        "History, Philosophy, Rhetoric, Law, Politics, Diplomacy, Oratory, Intrigue, Empathy, Teaching, Languages",
        "Mathematics, Physics, Engineering, Architecture, Alchemy, Metallurgy, Geology, Astronomy, Shipbuilding",
        "Biology, Herbalism, Medicine, Anatomy, Surgery, Genetics, Alchemy, Healing, Botany, Agriculture, Empathy",
        "Athletics, Tactics, Martial arts, Strategy, Warfare, Archery, Swordplay, Leadership, Dance, Riding",
        "Astronomy, Geography, Navigation, Sailing, Survival, Colonisation, Weather, Trade, Agriculture, Leadership",
        "Ritual, Philosophy, Divination, Summoning, Conjuration, Necromancy, Alchemy, Magic, Dreams, Astronomy",
        "Poetry, History, Music, Dance, Painting, Sculpture, Theatre, Storytelling, Rhetoric, Ritual",
    )
)
"""Subjects that bear on each other, the most basic first. They only guide suggestions: any support is legal."""

KEEPS_AGE_OFF = (
    "alchemy", "anatomy", "athletics", "biology", "dance", "genetics", "healing", "herbalism", "magic", "martial arts",
    "medicine", "necromancy", "surgery", "survival",
)  # fmt: skip
"""The subjects that plainly fit a roll against age, by their folded names. Any other may, if the GM lets it."""

_SHORTEST_ROOT = 5


class Mark(StrEnum):
    """What the GM can say that a subject is."""

    MAGIC = "magic or high technology"
    MUNDANE = "neither magic nor high technology"
    PHYSICAL = "physical"
    MENTAL = "mental"


def akin(subject: str) -> list[str]:
    return [name for family in _FAMILIES if fold(subject) in map(fold, family) for name in family]


def fades(subject: str, settings: AtlantisSettings) -> bool:
    """Say whether a subject is magic or high technology: whether its name holds one of the table's words for those."""
    name = fold(subject)
    return name not in map(fold, settings.mundane) and any(_holds(name, fold(word)) for word in settings.magic)


def _holds(name: str, word: str) -> bool:
    """Say whether a name holds a word. Only a long word counts inside another: Art would be in too many."""
    if len(word) >= _SHORTEST_ROOT:
        return word in name
    return re.search(rf"(?<!\w){re.escape(word)}s?(?!\w)", name) is not None
