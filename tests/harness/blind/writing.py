"""How a person fills in a form: with its defaults and hints, and with their own words where it asks for those."""

import re

MARK = re.compile(r"The heron of \w+ counts \d+ stones\.")
"""Every sentence that a person makes up is different and looks like this, so that it can be found again."""

_SYLLABLES = ("ka", "lo", "mi", "ra", "the", "no", "sy", "du", "pe", "xa", "vo", "li")
_EXAMPLE = re.compile(r"such as:? ([^:]+?)\.?$")
_NUMBER = re.compile(r"how (many|much|hard)", re.IGNORECASE)
_NAME = re.compile(r"\bname\b", re.IGNORECASE)
_ASKS_FOR_WORDS = re.compile(r"^what (is|do|must|happens)", re.IGNORECASE)
_ASKS_FOR_A_LIST = re.compile(r"\b(line|commas|level)\b")
_PROSE = re.compile(r"[^\d:]+\.|(\w+ ){3,}\w+")

_USES_AN_OPTIONAL_BOX = 0.35
_OVERRULES_A_MENU = 0.2


class Pen:
    def __init__(self, name, random, *, fussy=True):
        """Someone who is not `fussy` leaves defaults and optional boxes alone, and takes a menu's first option."""
        self._name, self._random, self._sentences, self._fussy = name, random, 0, fussy

    def sentence(self):
        self._sentences += 1
        return f"The heron of {self._name} counts {self._sentences} stones."

    def fill_in(self, form):
        """Return a value for each box, by its id. Nobody picks the same thing in two menus."""
        values = {}
        for box in form.boxes:
            picked = [option for each in values.values() if isinstance(each, list) for option in each]
            values[box.id] = self._choose(box, picked) if box.options else self._type(box)
        return values

    def correct(self, form, taken):
        """Return the values for a form that has come back, with the name that was taken made unique."""
        return {box.id: self._unique(taken) if box.default == taken else box.default for box in form.boxes}

    def _choose(self, box, picked):
        overrules = self._now_and_then(_OVERRULES_A_MENU) if box.default else self._bothers_with(box)
        options = [each for each in box.options if each not in picked] or box.options * box.required
        if not (overrules and options):
            return box.default
        return [self._random.choice(options)] if self._fussy else options[:1]

    def _type(self, box):
        if box.default or not self._bothers_with(box):
            return box.default
        if _PROSE.fullmatch(box.hint) and (box.roomy or _ASKS_FOR_WORDS.search(box.label)):
            return self._random.choice([box.hint, self.sentence()])
        if box.hint:
            return self._unique(box.hint) if _NAME.search(box.label) else box.hint
        if _NUMBER.search(box.label):
            return self._random.choice(re.findall(r"\d+", box.about) or ["1", "2", "3"])
        if (box.roomy and not _ASKS_FOR_A_LIST.search(box.about)) or _ASKS_FOR_WORDS.search(box.label):
            return " ".join(self.sentence() for _ in range(self._random.randint(1, 1 + box.roomy)))
        if example := _EXAMPLE.search(box.about):
            return example[1]
        return self._unique("") if box.required else ""

    def _bothers_with(self, box):
        return box.required or self._now_and_then(_USES_AN_OPTIONAL_BOX)

    def _now_and_then(self, share):
        return self._fussy and self._random.random() < share

    def _unique(self, name):
        """Add a made-up word to a name, before any comma."""
        word = self._name[0] + "".join(self._random.choices(_SYLLABLES, k=4))
        first, comma, rest = name.partition(",")
        return f"{first} {word}{comma}{rest}".strip()


def taken_name(form, values, refusal):
    """Return the words that were copied from a hint, if the refusal says that they are in use already."""
    complaint = refusal.partition("\n")[0]
    copied = (box.hint for box in form.boxes if box.hint[:1].isalpha() and values[box.id] == box.hint != box.default)
    if re.search(r"\b(already|taken)\b", complaint):
        return next((each for each in copied if each.partition(",")[0] in complaint), None)
    return None
