"""Saying what a subject is: physical or mental, and magic or not."""

from dataclasses import dataclass

from timaeus_rules.atlantis.characters.abilities import ABILITY_NAME_LIMIT
from timaeus_rules.atlantis.characters.decline import sorting
from timaeus_rules.atlantis.characters.skill_kinds import Mark, fades
from timaeus_rules.atlantis.lookup import named_skill, own_character
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn, Chore
from timaeus_rules.atlantis.world import news
from timaeus_rules.atlantis.world.notices import notify
from timaeus_rules.parsing.names import find, known
from timaeus_rules.parsing.text import fold, read_line
from timaeus_rules.refusal import Refusal


@dataclass(frozen=True)
class SortSkill(AtlantisCommand):
    """A player says once whether a skill that the bot does not know is physical or mental."""

    character: str
    skill: str
    physical: bool

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        who = own_character(turn.state, turn.actor.id, self.character)
        skill = named_skill(who, self.skill)
        if skill not in who.unsorted:
            kind = Mark.PHYSICAL if who.is_physical(skill) else Mark.MENTAL
            raise Refusal(f"{who.name}'s {skill} is {kind} already. The GM can change that with /gm mark.")
        who.physical[fold(skill)] = self.physical
        turn.tell(sorting(who, skill))


@dataclass(frozen=True)
class MarkSubject(AtlantisCommand):
    """Rule that a subject is physical or mental for all who have it now, or magic or not for everyone."""

    subject: str
    mark: Mark

    chore = Chore.CORRECTIONS
    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        mark = self._sort if self.mark in (Mark.PHYSICAL, Mark.MENTAL) else self._list
        notify(turn, news.SubjectMarked(by=turn.actor.id, subject=mark(turn), mark=self.mark))

    def _sort(self, turn: AtlantisTurn) -> str:
        everyone = turn.state.characters.values()
        names = {name: name for who in everyone for name in who.abilities}
        subject = find(self.subject, names, "Nobody has a skill or affinity")
        for who in everyone:
            if ability := known(subject, who.abilities):
                is_asked = ability.name in who.unsorted and fold(subject) in who.asked_about
                who.physical[fold(subject)] = self.mark is Mark.PHYSICAL
                if is_asked:
                    turn.tell(sorting(who, ability.name))
        return subject

    def _list(self, turn: AtlantisTurn) -> str:
        """Take the subject off the list that says otherwise, and put it on the other if that is not enough."""
        settings, subject = turn.state.settings, read_line(self.subject, "A subject", ABILITY_NAME_LIMIT)
        is_magic = self.mark is Mark.MAGIC
        wanted, other = ("magic", "mundane") if is_magic else ("mundane", "magic")
        settings = settings.but(**{other: tuple(n for n in getattr(settings, other) if fold(n) != fold(subject))})
        if fades(subject, settings) != is_magic:
            settings = settings.changed(wanted, ", ".join((*getattr(settings, wanted), subject)))
        turn.state.settings = settings
        return subject
