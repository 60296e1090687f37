"""Telling whether a text touches a subject that a table has ruled out.

People name a subject in their own words. Each word of theirs rules out the texts that have it, and if it belongs to
one of the families here, also those that have any other word of that family. This errs toward leaving out too much.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache

from timaeus_rules.parsing.search import stem_of
from timaeus_rules.parsing.text import fold

FAMILIES = {
    "slavery": "slav* enslav* bondage bondsm* servitude servant* captiv* trafficking chain* collar*",
    "caste": "caste* class classis* racis* race racial bigot* prejudic* discriminat* oppress* xenophob*",
    "eugenics": "eugenic* breed* bred steril* bloodline* purity",
    "genocide": "genocid* massacr* exterminat* atrocit* cleansing slaughter*",
    "children": "child* kid kids minor minors infant* baby babies newborn* boy boys girl girls pupil* orphan* toddler*",
    "pregnancy": "pregnan* birth* childbirth miscarr* stillb* abortion infertil* midwi* unborn",
    "animals": "animal* beast* pet pets dog dogs cat cats horse* mammoth* herd* cattle bull bulls wolf wolves whale*",
    "vermin": "spider* arachn* insect* bug bugs rat rats snake* locust* bee bees moth moths vermin",
    "torture": "tortur* flog* whip* interrogat* cruel* sadis*",
    "gore": "gore gory blood bloody mutilat* amputat* corpse* body bodies bodily dissect* cannibal* surgery",
    "violence": "violen* murder* kill* assassin* execut* war wars warfare battle* raid* fight* riot* hang hanged",
    "suicide": "suicid* self-harm selfharm euthanas*",
    "illness": "ill illness* sick* disease* plague* epidemic* pandemic* fever* cancer* infect* medical hospital*",
    "dementia": "dementia alzheimer* senil* madness mad insan* psychosis mental",
    "death": "death* dead die dies died dying grief griev* mourn* funeral* bereave* grave graves tomb* widow*",
    "hunger": "hunger hungry famine* starv* eating",
    "drowning": "drown* flood* tsunami* suffocat*",
    "confinement": "claustrophob* confine* imprison* prison* buried trapped",
    "fire": "fire fires burn* arson",
    "drugs": "drug* addict* alcohol* drunk* wine poison*",
    "romance": "romanc* romantic sex sexual* lover* marri* marry wedding* seduc* rape",
    "control": "brainwash* hypno* mind-control possess* gaslight* coerc* abus*",
    "religion": "religio* god gods priest* temple* cult cults sacrific* worship* pray*",
}
"""The words of each family, under the tag that stands for it. A star is any ending, and a hyphen may be a space."""

_PHRASES = {
    "rape": "sexual-assault* sexual-violen* sexual-harass* sexually-assault* sexually-violen* sexually-harass*",
}
"""Phrases that are read as one word, since their own would rule out too much, such as every raid and siege."""

_SAY_NOTHING = frozenset(
    """a about against all an and any anyone anything are at be being by can character characters depiction depictions
    description descriptions detail detailed details do dont especially etc explicit for from graphic harm harming have
    hurt i in including involving is it its keep kind leave like me mention much my no not of off on or other our out
    people please real really scene scenes screen stage stuff subject t than that the their them there they thing
    things this to too toward towards very want we what when where who with without would""".split()  # noqa: SIM905
)
_SHORTEST_STEM = 4
_WORD = re.compile(r"\w+(?:-\w+)*")


def _pattern(words: Iterable[str]) -> re.Pattern[str]:
    choices = "|".join(map(re.escape, words)).replace(r"\*", r"\w*").replace(r"\-", "[ -]")
    return re.compile(rf"\b(?:{choices})\b")


def _forms(word: str) -> list[str]:
    """Return patterns for a word with any common ending.

    The search's stem leads from "enemies" to "enemy", but only the bare cut leads from "zombies" to "zombie".
    """
    stems = (stem_of(word), re.sub(r"(?:ing|ed|es|s|e)$", "", word))
    return [word, f"{word}s", word.removesuffix("s"), *(f"{stem}*" for stem in stems if len(stem) >= _SHORTEST_STEM)]


def touches(subjects: Iterable[str]) -> Callable[[str], bool]:
    """Return a test of whether a text, or a tag, touches any of these subjects."""
    typed = ", ".join(map(fold, subjects))
    for meaning, phrases in _PHRASES.items():
        typed = _pattern(phrases.split()).sub(meaning, typed)
    words = [form for word in _WORD.findall(typed) if word not in _SAY_NOTHING for form in _forms(word) if form]
    if not words:
        return lambda text: False
    for tag, family in FAMILIES.items():
        if _pattern(members := [tag, *family.split()]).search(typed):
            words += members
    ruled_out = _pattern(words)
    return cache(lambda text: bool(ruled_out.search(fold(text))))
