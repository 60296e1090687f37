"""Completing a list of skills: the supports that it lacks, found on the sheet or bought with the points left."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from timaeus_rules.atlantis.characters.abilities import (
    MOST_SKILLS,
    UNSUPPORTED,
    Ability,
    possible_supports,
    rests_on,
    spent,
)
from timaeus_rules.atlantis.characters.drafts import Allowance, read_draft
from timaeus_rules.atlantis.characters.skill_kinds import akin
from timaeus_rules.parsing.names import misspelling_of
from timaeus_rules.parsing.text import fold, listing
from timaeus_rules.refusal import Refusal

_SCHOOLROOM = ("Philosophy", "History", "Mathematics", "Athletics")

_Sheet = Mapping[str, Ability]
"""Affinities and skills together, by folded name."""


def complete(
    skills: Sequence[Ability], affinities: Sequence[Ability], allowance: Allowance, *, thrifty: bool = False
) -> tuple[Ability, ...]:
    """Return the skills, each with legal supports or lowered until it can have them. Legal ones are left alone.

    A fitting support is bought in preference to a far-fetched one that is there already, unless `thrifty`.
    """
    inborn = {fold(each.name): each for each in affinities}
    sheet: _Sheet = {fold(each.name): each for each in skills} | inborn
    tutor = _Tutor(frozenset(inborn), allowance, thrifty)
    # Lowering one skill can unseat another. Only the first round buys, so the later ones must come to rest.
    may_buy = True
    while faulty := [key for key in sheet if key not in inborn and not _stands(sheet, key)]:
        for key in sorted(faulty, key=lambda key: -sheet[key].level):
            sheet = sheet if _stands(sheet, key) else tutor.mend(sheet, key, may_buy=may_buy)
        may_buy = False
    return tuple(each for key, each in sheet.items() if key not in inborn)


def why_capped(skill: Ability, others: Sequence[Ability]) -> str:
    """Explain why a skill cannot reach the level that was asked for, and name the best supports on the sheet."""
    sheet, need = {fold(each.name): each for each in (*others, skill)}, skill.level - UNSUPPORTED
    best = sorted(possible_supports(sheet, skill.name), key=lambda each: -each.level)[:2]
    offer = listing(f"{each.name} {each.level}" for each in best)
    short = listing(each.name for each in best if each.level < need)
    return (
        f"{skill.name} cannot rise to {skill.level} yet. A skill above {UNSUPPORTED} rests on two others, its "
        f"supports, and for {skill.level} both must be at {need} or more."
        + (f" The best on the sheet: {offer}." if offer else "")
        + (f" Raise {short} to {need} first." if short else "")
    )


def _stands(sheet: _Sheet, key: str) -> bool:
    """Say whether a skill has legal supports, or needs none."""
    skill, keys = sheet[key], set(map(fold, sheet[key].supports))
    if not keys:
        return skill.level <= UNSUPPORTED
    return len(keys) == len(skill.supports) == 2 and all(
        each in sheet and sheet[each].level + UNSUPPORTED >= skill.level and not rests_on(sheet, each, key)
        for each in keys
    )


def _named(sheet: _Sheet, skill: Ability) -> Iterator[Ability]:
    """Yield the supports that were meant, with any level beside them, as in Politics 20 (History 10, Law 10)."""
    for typed in skill.supports:
        try:
            meant = (Ability(name=typed, level=0),) if fold(typed) in sheet else read_draft(typed).abilities
        except Refusal:
            continue
        for each in meant:
            slip_for = fold(each.name) not in sheet and misspelling_of(each.name, (one.name for one in sheet.values()))
            yield Ability(name=slip_for or each.name, level=each.level)


@dataclass(frozen=True)
class _Tutor:
    inborn: frozenset[str]
    allowance: Allowance
    thrifty: bool

    def mend(self, sheet: _Sheet, key: str, *, may_buy: bool) -> _Sheet:
        """Return the sheet with one skill at the highest level, up to its own, for which supports can be had."""
        skill = sheet[key]
        reach = max((each.level for other, each in sheet.items() if other != key), default=0) + 2 * UNSUPPORTED
        for level in range(min(skill.level, reach), UNSUPPORTED, -1):
            if mended := self._supported({**sheet, key: skill.but(level=level)}, key, may_buy=may_buy):
                return mended
        return {**sheet, key: skill.but(level=min(skill.level, UNSUPPORTED), supports=())}

    def _supported(self, sheet: _Sheet, key: str, *, may_buy: bool) -> _Sheet | None:
        skill, chosen = sheet[key], list[str]()
        need = skill.level - UNSUPPORTED
        for candidate in self._candidates(sheet, skill, need):
            other = fold(candidate.name)
            if other in map(fold, chosen) or rests_on(sheet, other, key):
                continue
            names = [*chosen, sheet.get(other, candidate).name]
            trial: _Sheet = {**sheet, key: skill.but(supports=tuple(names))}
            if other not in sheet or sheet[other].level < need:
                bought = may_buy and self._bought(trial, candidate.name, max(need, candidate.level))
                if not bought:
                    continue
                trial = bought
            sheet, chosen = trial, names
            if len(chosen) == 2:
                return sheet
        return None

    def _candidates(self, sheet: _Sheet, skill: Ability, need: int) -> list[Ability]:
        """Return the possible supports for a skill, best first."""
        kin = akin(skill.name)
        ranked = sorted(sheet.values(), key=lambda each: -each.level)
        high = [each.name for each in ranked if each.level >= need]
        buys_kin = need <= UNSUPPORTED and not self.thrifty
        names = (
            *(name for name in kin if fold(name) in sheet and sheet[fold(name)].level >= need),
            *(sorted(kin, key=lambda name: fold(name) not in sheet) if buys_kin else ()),
            *high,
            *(each.name for each in ranked),
            *kin,
            *_SCHOOLROOM,
        )
        return [*_named(sheet, skill), *(Ability(name=name, level=0) for name in dict.fromkeys(names))]

    def _bought(self, sheet: _Sheet, name: str, level: int) -> _Sheet | None:
        """Return the sheet with a skill added or raised, or None. It buys no more supports, or it might never end."""
        key = fold(name)
        if key in self.inborn or key in self.allowance.no_skills:
            return None
        sheet = {**sheet, key: sheet.get(key, Ability(name=name, level=0)).but(level=level)}
        skills = [each for other, each in sheet.items() if other not in self.inborn]
        if len(skills) > MOST_SKILLS or spent(skills) > self.allowance.skill_points:
            return None
        if _stands(sheet, key):
            return sheet
        if level <= UNSUPPORTED:
            return {**sheet, key: sheet[key].but(supports=())}
        return self._supported(sheet, key, may_buy=False)
