"""Ready-made philosopher kings, fitted to any age and any table."""

from dataclasses import dataclass
from itertools import chain, count
from typing import NamedTuple

from timaeus_rules.atlantis.characters.abilities import UNSUPPORTED, Ability, read_abilities, spent
from timaeus_rules.atlantis.characters.drafts import Allowance, shares
from timaeus_rules.atlantis.characters.supports import complete
from timaeus_rules.atlantis.views import View
from timaeus_rules.parsing.text import fold

_SPARES = (
    *("Mathematics", "Music", "Athletics", "Poetry", "Geography", "Dance", "Languages", "Sculpture"),
    *("Botany", "Riding", "Theatre", "Archery", "Weaving", "Falconry", "Painting", "Storytelling"),
)
"""Subjects that stand in for those that a table has closed."""


class Drive(NamedTuple):
    """A suggested motivation."""

    name: str
    emoji: str


@dataclass(frozen=True)
class King:
    key: str
    """The king's id. It is in buttons that have been sent, and so can never change."""
    emoji: str
    title: str
    forte: str
    line: str
    """A description. It becomes the sheet's notes, so it must fit any name, age and gender."""
    names: tuple[str, ...]
    age: int
    affinities: tuple[str, str, str]
    skills: str
    """The king's skills at `age`, with the leading one first."""
    drives: tuple[Drive, Drive]

    def free_name(self, view: View) -> str:
        taken = taken_names(view)
        numbered = (f"{self.names[0]} {number}" for number in count(2))
        return next(name for name in chain(self.names, numbered) if fold(name) not in taken)

    def abilities(self, allowance: Allowance) -> tuple[tuple[Ability, ...], tuple[Ability, ...]]:
        """Return affinities that use all their points, and skills shrunk to fit. Extra skill points are left over."""
        skills = read_abilities(self.skills)
        names = self._subjects([each.name for each in skills], allowance)
        levels = shares(allowance.affinity_points, len(self.affinities))
        affinities = tuple(
            Ability(name=names[name], level=level) for name, level in zip(self.affinities, levels, strict=True)
        )
        scaled = []
        for each in skills:
            level = min(each.level, each.level * allowance.skill_points // spent(skills))
            supports = tuple(names[name] for name in each.supports if level > UNSUPPORTED)
            scaled += [Ability(name=names[each.name], level=level, supports=supports)] if level else []
        return affinities, complete(scaled, affinities, allowance, thrifty=True)

    def _subjects(self, skills: list[str], allowance: Allowance) -> dict[str, str]:
        """Map each subject to one that this table allows. A leading skill that is closed swaps with an affinity."""
        names = {name: name for name in (*self.affinities, *skills)}
        if fold(skills[0]) in allowance.no_skills:
            names |= {skills[0]: self.affinities[0], self.affinities[0]: skills[0]}
        for name, subject in names.items():
            closed = allowance.no_affinities if name in self.affinities else allowance.no_skills
            if fold(subject) in closed:
                spares = (each for each in _SPARES if fold(each) not in closed and each not in names.values())
                names[name] = next(spares, subject)
        return names


def taken_names(view: View) -> set[str]:
    names = (each.name for group in (view.sheets, view.statists, view.newcomers, view.engine) for each in group)
    return set(map(fold, (*names, *view.forebears)))


KINGS = {
    king.key: king
    for king in (
        King(
            key="icebreaker",
            emoji="🔥",
            title="Icebreaker",
            forte="holds back the Ice",
            line="Keeps the furnaces under the northern wall, and has measured how long they can last.",
            names=("Thaleia", "Brontes", "Kallirhoe", "Pyrrhos"),
            age=32,
            affinities=("Physics", "Alchemy", "Weather"),
            skills="Engineering 31 (Physics, Alchemy), Architecture 20 (Mathematics, Physics), "
            "Metallurgy 15 (Alchemy, Physics), Mathematics 10, Leadership 10, Philosophy 10",
            drives=(Drive("Turn back the ice", "❄️"), Drive("No hearth goes cold", "🔥")),
        ),
        King(
            key="warden",
            emoji="🛡️",
            title="Warden",
            forte="holds back the Assault",
            line="Has never lost a gate to the human tribes, and has begun learning their songs.",
            names=("Lysandra", "Hektorion", "Alkmene", "Straton"),
            age=30,
            affinities=("Martial arts", "Tactics", "Music"),
            skills="Strategy 30 (Tactics, Martial arts), Leadership 20 (Tactics, History), "
            "Athletics 10, History 10, Languages 10, Philosophy 10",
            drives=(Drive("The gates shall hold", "🛡️"), Drive("Make peace with the humans", "🕊️")),
        ),
        King(
            key="voyager",
            emoji="⛵",
            title="Voyager",
            forte="founds colonies",
            line="Came home with a map of warm rivers and a hold full of seed, and cannot sleep on land.",
            names=("Nausithoe", "Pelagon", "Halia", "Euryalos"),
            age=27,
            affinities=("Navigation", "Astronomy", "Biology"),
            skills="Colonisation 28 (Navigation, Biology), Sailing 18 (Navigation, Astronomy), "
            "Agriculture 15 (Biology, Survival), Survival 10, Leadership 10",
            drives=(Drive("Found a second Atlantis", "🌱"), Drive("Leave nobody behind", "⛵")),
        ),
        King(
            key="orator",
            emoji="🏛️",
            title="Orator",
            forte="sways the city",
            line="Can turn the assembly with a pause, and owes a favour to every house in it.",
            names=("Demarete", "Kleomenes", "Peitho", "Isandros"),
            age=36,
            affinities=("Rhetoric", "Empathy", "Theatre"),
            skills="Politics 34 (Rhetoric, Empathy), Law 20 (History, Philosophy), "
            "Diplomacy 20 (Empathy, Rhetoric), Intrigue 14 (Theatre, Empathy), History 10, Philosophy 10",
            drives=(Drive("Keep the city whole", "🏛️"), Drive("My house shall outlast it", "👑")),
        ),
        King(
            key="physician",
            emoji="🌿",
            title="Physician",
            forte="keeps age at bay",
            line="Lost one patient, long ago, and has treated death as a personal enemy ever since.",
            names=("Iaso", "Machaon", "Melitta", "Podarkes"),
            age=34,
            affinities=("Biology", "Alchemy", "Empathy"),
            skills="Medicine 32 (Biology, Alchemy), Genetics 20 (Biology, Mathematics), "
            "Herbalism 20 (Biology, Alchemy), Mathematics 10, Teaching 10, Philosophy 10",
            drives=(Drive("Outwit death", "⏳"), Drive("Turn no sufferer away", "🌿")),
        ),
        King(
            key="seer",
            emoji="🔮",
            title="Seer",
            forte="plans ahead, and teaches heirs",
            line="Dreamed the last night of Atlantis as a child, and is writing down all that must survive it.",
            names=("Mantho", "Oneiros", "Phemonoe", "Teiresion"),
            age=24,
            affinities=("Divination", "Astronomy", "Poetry"),
            skills="Prophecy 26 (Divination, Astronomy), Teaching 16 (Philosophy, Poetry), "
            "History 10, Philosophy 10, Ritual 10",
            drives=(Drive("Save what we know", "📜"), Drive("Prove the dream wrong", "🌙")),
        ),
    )
}
