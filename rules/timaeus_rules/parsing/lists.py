"""The one reader of typed lists, for every game.

`read_items` cuts a text into items and takes off their bullets, numbering and emphasis. `read_names` also parts
"a and b". `read_entries` finds each name's number. `read_labelled` is for sentences that each begin with a label.
No reader skips a word: each word ends up in an item, is one of the few that the patterns here know, or is refused.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from timaeus_rules.parsing.names import meant
from timaeus_rules.parsing.numerals import in_digits
from timaeus_rules.parsing.text import means_none, quote, tidy
from timaeus_rules.refusal import Refusal

ANY_NUMBER = 999_999

_FULL_WIDTH = str.maketrans("，；、（）：＋＝。−－", ",;,():+=.--")
_DASHES = r"\-‐‑‒–—"
_DOTS = "•·◦▪▫●○■□►▸‣⁃→✓✔"
_BULLET = re.compile(rf"(?:[{_DOTS}]\ufe0f? ?|(?:-#|#{{1,3}}|>+|\*) |[{_DASHES}+] |[{_DASHES}*](?=[^\W\d]|[*_]))+")
_SIGNED_NUMBER = re.compile(rf"[{_DASHES}+] ?(?:\d|[dw]\d)", re.IGNORECASE)
_PICTURE = re.compile("^[\u2190-\u2bff\U0001f000-\U0001faff\ufe0f\u200d]+ ?(?=[^\\W\\d])")
"""Matches an emoji that serves as a bullet."""
_NUMBERING = re.compile(r"\(?(\d{1,2}|[a-z](?=\)))[.)](?!\d) ?")
_EMPHASIS = re.compile(r"(\*{1,3}|`{1,3})(?! )(.+?)(?<! )\1|(?<!\w)(_{1,3})(?! )(.{1,200}?)(?<! )\3(?!\w)")
_QUOTED = re.compile(r'["“„«][^"“”„«»\n]+["”“»]')
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_CONJUNCTION = re.compile(r" (?:and/or|and|or|&) | ?/ ?|(?<!\+) ?\+ ?(?=[^\d +])", re.IGNORECASE)
_AND = re.compile(r" (?:and|&) ", re.IGNORECASE)
_LEADING_AND = re.compile(r"(?:and|or|&) ")
_PLAIN_NAME = re.compile(r"[^\W\d_]+(?: (?!and |or )[^\W\d_]+)*", re.IGNORECASE)

_POINTS = r"(?: ?(?:points?|pts?)\b)?"
_BRACKETED_NUMBER = re.compile(rf"[(\[] ?(?:(?:level|lvl|difficulty):? )?([{_DASHES}+]?\d+){_POINTS} ?[)\]]", re.I)
_NUMBER = re.compile(
    rf"(?:(?<=[^\W\d_]{{3}})|(?<=\b[x×])|(?<![\w.#])(?<!\d[/:])(?<!\b\w[{_DASHES}])(?<!\b\w\w[{_DASHES}]))"
    rf"(\d{{1,6}}){_POINTS}(?:[x×](?= ))?(?![\w%']|[.:/]\d|[{_DASHES}][^\W\d])",
    re.IGNORECASE,
)
"""Matches an entry's number. Digits that are joined to one or two letters, as in AK-47 or 3D, belong to a name."""
_LAST_DIGITS = re.compile(rf"(?:(?<=[^\W\d_])|(?<=[^\W\d_][{_DASHES}]))(\d{{1,6}})(?=\.?$)")
_GAP = re.compile(
    rf"(?:(?P<mark> ?[:=]| ?(?:\.{{2,20}}|…)| ?[{_DASHES}](?= ?[{_DASHES}+a-z]))|,)?"
    r"(?: (?:at )?(?:at|is|level|lvl\.?|lv\.?|(?P<named>difficulty|dc):?|x|×|@))?"
    rf"(?: ?(?P<sign>[{_DASHES}]|(?<!\+)\+(?! )|(?<!\S)\+))? ?$",
    re.IGNORECASE,
)
"""Matches what stands between a name and the number after it."""
_AFTER_LEADING_NUMBER = re.compile(rf"[.):=]? ?(?:[{_DASHES}x×] |(?:to|on|in|for) )?")
_BETWEEN_ENTRIES = re.compile(rf"(?:[ .,;/!]|[{_DASHES}+&] |and )*", re.IGNORECASE)
_BEFORE_NEXT_NUMBER = re.compile(r"(?:[ ./!&]| and\b)+$", re.IGNORECASE)

_FIRST_STAND_IN, _MOST_STAND_INS = 0xD800, 0x800
_STAND_IN = re.compile("[\ud800-\udfff]")


class ListItem(NamedTuple):
    """One name of a list with its number. Either may be missing."""

    name: str
    number: int | None
    note: str
    """What stood in brackets after the name or the number."""
    typed: str
    signed: bool = False
    """Whether the number was typed with a plus or a minus."""

    @property
    def name_with_note(self) -> str:
        return f"{self.name} ({self.note})" if self.note else self.name


class _Text:
    """A typed text in which each part that must stay whole is replaced by one character, until it is restored.

    The characters are lone surrogates, which `tidy` has taken out of whatever was typed.
    """

    def __init__(self, typed: str, known: Iterable[str], title: str = "") -> None:
        self._parts: list[str] = []
        self._pairs_of_brackets: set[str] = set()
        text = "\n".join(filter(None, map(tidy, typed.splitlines())))
        for name in sorted((name for name in known if name and not _PLAIN_NAME.fullmatch(name)), key=len, reverse=True):
            pattern = r" ?[,;] ?".join(re.escape(piece.strip()) for piece in re.split("[,;]", name))
            if re.search(pattern := rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE):
                text = re.sub(pattern, self._stand_in(name), text, flags=re.IGNORECASE)
        text = _QUOTED.sub(lambda found: self._stand_in(found[0]), text).translate(_FULL_WIDTH)
        if title:
            text = re.sub(rf"^[#*_ ]*(?:my )?(?:{title})(?:[*_]*:[*_]*\s*|[*_]*\n)", "", text, flags=re.IGNORECASE)
        self.text = _BRACKETED.sub(self._set_brackets_aside, text)

    def _stand_in(self, part: str) -> str:
        if len(self._parts) == _MOST_STAND_INS:
            raise Refusal("That list is too long to read. Shorten it.")
        self._parts.append(self.restored(part))
        return chr(_FIRST_STAND_IN + len(self._parts) - 1)

    def _set_brackets_aside(self, found: re.Match[str]) -> str:
        inside = _without_emphasis(" ".join(found[0][1:-1].replace("\n", ", ").replace(",,", ",").split()))
        whole = found[0][0] + inside.strip(", ") + found[0][-1]
        if _BRACKETED_NUMBER.fullmatch(whole):
            return whole
        self._pairs_of_brackets.add(stand_in := self._stand_in(whole))
        return stand_in

    def restored(self, text: str) -> str:
        return _STAND_IN.sub(lambda found: self._parts[ord(found[0]) - _FIRST_STAND_IN], text)

    def name(self, text: str) -> str:
        """Restore a name, without the quotes that held it together."""
        name = self.restored(text.strip())
        return name[1:-1].strip() if _QUOTED.fullmatch(name) or re.fullmatch("['‘][^'‘’]+['’]", name) else name

    def note(self, text: str) -> str | None:
        """Return what is inside the brackets, if this one character stands for a pair."""
        return self.restored(text)[1:-1] if text in self._pairs_of_brackets else None

    def items(self, separators: str = ",;", *, signed: bool = False) -> list[str]:
        items: list[str] = []
        count = 0
        for line in self.text.splitlines():
            for piece in re.split(rf"[{separators}\n]| \| ", _with_line_breaks(line)):
                item = _without_emphasis(piece.strip())
                if (bullet := _BULLET.match(item)) and not (signed and _SIGNED_NUMBER.match(item)):
                    item = item[bullet.end() :]
                in_order = ("1", str(count + 1), chr(ord("a") + count))
                # "10. History" is a level and its name, unless the list has counted up to it or another level follows.
                if (number := _NUMBERING.match(item)) and (number[1] in in_order or re.search(r"\d\)?$", item[3:])):
                    item, count = item[number.end() :], count + 1
                if item.strip(f" .*`{_DASHES}"):
                    items.append(item)
        return items


def _without_emphasis(text: str) -> str:
    for _ in range(2):
        text = _EMPHASIS.sub(lambda found: found[2] or found[4], text)
    return text


def _with_line_breaks(line: str) -> str:
    """Put back the line breaks that a list with bullets or numbers loses when it is pasted into a command."""
    if whole := _EMPHASIS.match(line):
        line = (whole[2] or whole[4]) + line[whole.end() :]
    if bullet := re.match(rf"[{_DASHES}*+] (?!\d)", line):
        line = re.sub(rf" (?={re.escape(bullet[0])}[^\d{_DASHES}+])", "\n", line)
    if line.startswith(("1.", "1)")):
        for number in range(2, 100):
            line, found = re.subn(rf" (?={number}{re.escape(line[1])} ?[^\d ])", "\n", line, count=1)
            if not found:
                break
    return re.sub(r"(?<=.) ?[•◦▪●]|(?<= )· ", "\n", line)


def _options(known: Iterable[str]) -> dict[str, str]:
    return {name: name for name in known}


def _is_empty(typed: str, known: Iterable[str]) -> bool:
    return means_none(typed) and not meant(typed, _options(known))


def _without_last_and(items: list[str]) -> list[str]:
    """Drop the "and" of "a, b, and c"."""
    found = _LEADING_AND.match(items[-1]) if len(items) > 1 else None
    return [*items[:-1], items[-1][found.end() :]] if found else items


def _without_full_stop(item: str) -> str:
    return item[:-1] if re.search(r"[^\W\d_]{3}\.$|[\d\ud800-\udfff]\.$", item) else item


def read_items(
    typed: str, known: Collection[str] = (), *, separators: str = ",;", signed: bool = False, title: str = ""
) -> list[str]:
    """Return the items of a list of phrases, in which "and" belongs to its phrase. "none" is an empty list.

    A `known` name stays whole, whatever it holds. `title` is a pattern for a heading, such as "skills?".
    If the items are `signed`, a dash before a number is a minus and no bullet.
    """
    if _is_empty(typed, known):
        return []
    text = _Text(typed, known, title)
    return [text.name(_without_full_stop(item)) for item in _without_last_and(text.items(separators, signed=signed))]


def read_names(typed: str, known: Collection[str] = ()) -> list[str]:
    """Return the names in a list, as they were typed. The caller looks them up, and so refuses any that is unknown.

    If no names are known, only the last "and" of a one-line list parts two names.
    """
    if _is_empty(typed, known):
        return []
    text, options, names = _Text(typed, known), _options(known), []
    items = text.items()
    ends_in_and = "\n" not in text.text and items == _without_last_and(items)
    for place, item in enumerate(map(_without_full_stop, _without_last_and(items)), 1):
        parted = not meant(text.name(item), options) if known else ends_in_and and place == len(items)
        for piece in filter(str.strip, _CONJUNCTION.split(item) if parted else [item]):
            names += _run_together(text, piece.split(), options) or [text.name(piece)]
    return names


def _run_together(text: _Text, words: list[str], options: dict[str, str]) -> list[str]:
    """Return the known names that these words make up with none left over, or else nothing."""
    longest = max((len(name.split()) for name in options), default=0)
    readings: dict[int, list[str]] = {0: []}
    for end in range(1, len(words) + 1):
        for start in range(max(end - longest, 0), end):
            if start in readings and (name := meant(text.name(" ".join(words[start:end])), options)):
                readings[end] = [*readings[start], name]
                break
    return readings.get(len(words), [])


class _Number(NamedTuple):
    start: int
    """Where the gap before the number starts, which is where the preceding name ends."""
    end: int
    value: int
    signed: bool
    marked: bool
    """Whether a colon, an equals sign or brackets show that the number is no part of a name."""


def _numbers(item: str, *, signed: bool) -> Iterator[_Number]:
    done = 0
    for found in list(_NUMBER.finditer(item)) or _LAST_DIGITS.finditer(item):
        around = next((each for each in _BRACKETED_NUMBER.finditer(item, done) if each.end() > found.start()), None)
        if around and around.start() < found.start():
            start, done, sign, marked = len(item[: around.start()].rstrip(" :=")), around.end(), around[1][0], True
        else:
            gap = _GAP.search(item, max(done, found.start() - 30), found.start())
            assert gap is not None
            start, done, sign, marked = gap.start(), found.end(), gap["sign"] or "", bool(gap["mark"] or gap["named"])
            touches_only_the_number = gap[0].endswith(sign) and not item[: gap.start("sign")][-1:].isalpha()
            if sign != "+" and not signed and not touches_only_the_number:
                sign = ""
        minus = bool(sign) and sign in _DASHES
        yield _Number(start, done, -int(found[1]) if minus else int(found[1]), minus or sign == "+", marked)


class _EntryReader(NamedTuple):
    text: _Text
    highest: int
    signed: bool
    sentences: bool

    def read(self, item: str) -> list[ListItem]:
        if not re.search(r"\d", item) and re.search(r"\D \d+\.?$", in_digits(item)) and not self.sentences:
            item = in_digits(item)
        if "~~" in item:
            raise Refusal(f"{self._quote(item)} is partly struck through. Delete what you do not want.")
        item = item if self.sentences else _PICTURE.sub("", item)
        if item.count("(") != item.count(")") or item.count("[") != item.count("]"):
            raise Refusal(f"{self._quote(item)} has a bracket without its partner. Close its brackets.")
        numbers = [
            each for each in _numbers(item, signed=self.signed) if each.marked or abs(each.value) <= self.highest
        ]
        if not numbers:
            return [self._without_number(item)]
        if numbers[0].start == 0 and not self.sentences and (len(numbers) == 1 or self._tail(item, numbers[-1])):
            return self._numbers_first(item, numbers)
        return self._numbers_last(item, numbers)

    def _quote(self, text: str) -> str:
        return quote(self.text.restored(text))

    def _entry(self, name: str, number: _Number | None, typed: str, note: str | None = None) -> ListItem:
        name = name.strip()
        if note is None and len(name) > 1 and (note := self.text.note(name[-1])) is not None:
            name = name[:-1]
        value, signed = (number.value, number.signed) if number else (None, False)
        return ListItem(self.text.name(name), value, note or "", self.text.restored(typed.strip()), signed)

    def _without_number(self, item: str) -> ListItem:
        return self._entry(_without_full_stop(item).rstrip("!"), None, item)

    def _end(self, item: str, number: _Number) -> tuple[str | None, int, str]:
        """Return the note after a number, where the next entry starts, and what stands between the two."""
        end = number.end + item.startswith(" ", number.end)
        note = self.text.note(item[end : end + 1])
        between = _BETWEEN_ENTRIES.match(item, number.end if note is None else end + 1)
        assert between is not None
        return note, between.end(), between[0].strip()

    def _tail(self, item: str, number: _Number) -> str:
        return item[self._end(item, number)[1] :]

    def _numbers_first(self, item: str, numbers: list[_Number]) -> list[ListItem]:
        entries = []
        for number, end in zip(numbers, [*(each.start for each in numbers[1:]), len(item)], strict=True):
            gap = _AFTER_LEADING_NUMBER.match(item, number.end, end)
            assert gap is not None
            name = _BEFORE_NEXT_NUMBER.sub("", item[gap.end() : end])
            entries.append(self._entry(name, number, item[number.start : end]))
        return entries

    def _numbers_last(self, item: str, numbers: list[_Number]) -> list[ListItem]:
        entries, start, between = [], 0, ""
        for number, following in zip(numbers, [*numbers[1:], None], strict=True):
            note, end, parting = self._end(item, number)
            is_bare = not (number.marked or number.signed)
            if following and is_bare and not self._ends_an_entry(item, start, number, following):
                continue
            entries.append(self._entry(item[start : number.start], number, item[start:end].strip(" ,;"), note))
            start, between = end, parting
        if tail := item[start:]:
            if self.sentences:
                return [*entries[:-1], self._without_number(entries[-1].typed + " " + tail)]
            if not between:
                raise Refusal(
                    f"I cannot place {self._quote(tail)} in {self._quote(item)}. If it is another name, put a comma "
                    "before it. If it is part of the name, put the number last. Otherwise leave it out."
                )
            entries.append(self._without_number(tail))
        return entries

    def _ends_an_entry(self, item: str, start: int, number: _Number, following: _Number) -> bool:
        """Say whether a bare number ends its entry or is part of a name, and ask if it could be either."""
        note, end, parting = self._end(item, number)
        inside = number.start > start and end < following.start
        if self.sentences:
            return inside and not following.marked and bool(parting or note)
        if inside and (parting or note is not None or not following.marked):
            return True
        if (following.marked or following.signed) and not inside:
            return False
        name = self.text.restored(item[start : following.start].strip())
        raise Refusal(
            f"Is {number.value} part of a name in {self._quote(item[start : following.end])}? If it is, put the name "
            f'in quotes, as in "{name[:80]}" {following.value}. If not, give each name one number, with commas between.'
        )


def read_entries(
    typed: str,
    known: Collection[str] = (),
    *,
    highest: int = ANY_NUMBER,
    signed: bool = False,
    sentences: bool = False,
    title: str = "",
) -> list[ListItem]:
    """Return the names and numbers of a list such as "History 10 (Law, Dance), Sword: 4 Bow (3), 2 Rope".

    A bare number above `highest` is part of a name. If the numbers are `signed`, any dash before one is a minus.
    If the names are `sentences`, they may hold commas and numbers, and their own number comes last.
    """
    if _is_empty(typed, known):
        return []
    text = _Text(typed, known, title)
    reader = _EntryReader(text, highest, signed, sentences)
    written = text.items("" if sentences else ",;", signed=signed)
    items = _without_last_and(written)
    if items and items == written and not sentences and "\n" not in text.text and not re.search(r"\d", items[-1]):
        items = [*items[:-1], *_AND.split(items[-1])]
    for place in reversed(range(1, 0 if signed else len(items))):
        if items[place].isdecimal() and not re.search(r"\d", items[place - 1]):  # As in "History, 10".
            items = [*items[: place - 1], " ".join(items[place - 1 : place + 1]), *items[place + 1 :]]
    return [entry for item in items for entry in reader.read(item)]


@lru_cache(maxsize=4096)
def write_name(name: str, highest: int = ANY_NUMBER) -> str:
    """Return a name as it must be typed before its number: in quotes, if it would otherwise be read as another."""
    try:
        plain = [(each.name_with_note, each.number) for each in read_entries(f"{name} 1, {name} 1", highest=highest)]
    except Refusal:
        plain = []
    return name if plain == [(name, 1)] * 2 or not _QUOTED.fullmatch(f'"{name}"') else f'"{name}"'


def read_labelled(typed: str, labels: Collection[str], *, title: str = "") -> list[tuple[str, str]]:
    """Return each label with its sentence, from a list such as "Belief: All is well; Goal: Go home".

    A sentence may hold anything, even a label. So a label begins an item only at the start of a line or after
    punctuation, unless that finds just one. Whatever comes before the first label is returned with no label.
    """
    text = re.sub(rf"^[#*_ ]*(?:my )?(?:{title or '$^'})[*_]*[:\n][*_]*\s*", "", typed.strip(), flags=re.IGNORECASE)
    names = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
    bullet = rf"(?:[{_DOTS}{_DASHES}>#+]|\* |\(?\d\d?[.)]| ){{0,8}}"
    label = rf"(?P<open>[*_]{{0,3}})(?:[Mm]y )?[(\[]?\b(?P<label>(?i:{names}))(?: ?#?\d(?=[*_]* ?[:：]))?[)\]]?"
    colon = rf"(?P<shut>[*_]{{0,3}} ?(?:[:：=]|[{_DASHES}](?= ))(?:[*_]{{1,3}}(?!\S))?)"
    no_colon = r"(?P<shut>[*_]{0,3})(?![\w'’])"
    line, clause = r"(?:^|(?<=\n))", r"(?:^|(?<=[\n;；,.!?|/]))(?: ?and )?"

    def marks(start: str, end: str) -> list[re.Match[str]]:
        return list(re.finditer(start + bullet + label + end, text))

    found = marks(clause, colon)
    if len(found) == 1:
        lower = found[0]["label"].islower()
        found = [each for each in marks(r"(?:^| and |(?<=\s))", colon) if lower or not each["label"].islower()]
    loose = marks(line if found else r"(?:^|(?<=[\n;；]))", no_colon)
    taken = {each.start("label") for each in found}
    found += [each for each in loose if each.start("label") not in taken and not (taken and each["label"].islower())]
    found.sort(key=lambda each: each.start())
    before = tidy(text[: found[0].start()] if found else text)
    items = [("", before)] if before.strip("\"'`") else []
    for mark, end in zip(found, [*(each.start() for each in found[1:]), len(text)], strict=False):
        said = tidy(text[mark.end() : end]).rstrip(" ;；,/")
        said = said.removesuffix(" |").removesuffix("" if mark["open"] in mark["shut"] else mark["open"])
        items.append((meant(mark["label"], _options(labels)) or mark["label"], said))
    return items
