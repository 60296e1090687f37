"""Drawing a few prompts that fit a campaign. The same campaign at the same moment always draws the same ones."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import groupby
from typing import TypeVar
from zlib import crc32

from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.text import fold
from timaeus_rules.prompts.deck import Deck, Prompt

T = TypeVar("T")

OFFERED_AT_ONCE = _RECURRING_NAMES = 3


@dataclass(frozen=True, kw_only=True)
class Cue:
    """Something in a campaign that a prompt could be about, and the player on whom it would force a choice."""

    topic: str
    seat: SeatId
    slots: Mapping[str, str]
    facts: Mapping[str, int] = field(default_factory=dict)
    """What the prompts' conditions test. A fact that is left out is 0, or false."""
    why: str = ""
    """A few words that tell the GM where it comes from."""
    quotes: str = ""
    """The words of the table's own that it brings up, such as a motivation's. They may touch what is ruled out."""
    weight: float = 1
    """How likely its topic is to come up for that player, against their other topics."""
    detail: tuple[int, ...] = ()
    """Whatever tells it from that player's other cues on the topic. It is stored, so it holds no words."""

    @property
    def key(self) -> str:
        return "-".join(map(str, (self.seat, *self.detail)))


_Pair = tuple[Prompt, Cue]


@dataclass(frozen=True)
class Offer:
    prompt: Prompt
    cue: Cue
    parts: Mapping[str, str]
    """The prompt's parts, with their slots filled."""

    @property
    def text(self) -> str:
        return self.parts["text"]


@dataclass(frozen=True)
class Dealer:
    """A deck, and what there is to draw it for."""

    deck: Deck
    cues: Sequence[Cue]
    campaign: str
    year: int
    """`campaign` and `year` take the place of chance."""
    is_ruled_out: Callable[[str], bool] = lambda text: False
    taken_names: Collection[str] = ()
    """The names that the story has already, which no stranger is given."""

    def offer(self, prompt_id: str, cue_key: str) -> Offer | None:
        """Return an earlier offer, unless the campaign has changed so that it no longer fits."""
        prompt = self.deck.prompts.get(prompt_id)
        cues = (cue for cue in self.cues if cue.key == cue_key)
        return next((self._fill(*each) for each in self._fitting([prompt], cues)), None) if prompt else None

    def draw(self, kept: Sequence[Offer], barred: Collection[str], seats: Sequence[SeatId]) -> list[Offer]:
        """Fill up a hand, with other topics and other players where possible.

        The first of the `seats` go first. Any seat that is not among them, such as a GM's, gets only what is left.
        """
        hand = list(kept)
        while len(hand) < OFFERED_AT_ONCE and (pairs := self._candidates(hand, barred, seats)):
            hand.append(self._pick(pairs))
        return hand

    def has_more(self, barred: Collection[str]) -> bool:
        return any(self._fitting(self._prompts_but(barred), self.cues))

    def _prompts_but(self, barred: Collection[str]) -> list[Prompt]:
        return [each for each in self.deck.prompts.values() if each.id not in barred]

    def _candidates(self, hand: Sequence[Offer], barred: Collection[str], seats: Sequence[SeatId]) -> list[_Pair]:
        """Return the fitting pairs for the cues that would best vary the hand. Other cues are not even tried."""
        prompts = self._prompts_but({*barred, *(each.prompt.id for each in hand)})
        topics, called = [each.cue.topic for each in hand], [each.cue.seat for each in hand]
        rank = {seat: place for place, seat in enumerate(seats)}

        def priority(cue: Cue) -> tuple[int, ...]:
            return cue.seat not in rank, topics.count(cue.topic), called.count(cue.seat), rank.get(cue.seat, 0)

        for _, cues in groupby(sorted(self.cues, key=priority), key=priority):
            if pairs := list(self._fitting(prompts, cues)):
                return pairs
        return []

    def _fitting(self, prompts: Iterable[Prompt], cues: Iterable[Cue]) -> Iterator[_Pair]:
        by_topic = defaultdict(list)
        for cue in cues:
            if not self.is_ruled_out(f"{cue.why} {cue.quotes}"):
                by_topic[cue.topic].append(cue)
        for prompt in prompts:
            if by_topic[prompt.about] and not self.is_ruled_out(" ".join((*prompt.tags, *prompt.parts.values()))):
                needs = prompt.slots - self.deck.names.keys()
                for cue in by_topic[prompt.about]:
                    if needs <= cue.slots.keys() and all(each.holds(cue.facts) for each in prompt.when):
                        yield prompt, cue

    def _pick(self, pairs: Sequence[_Pair]) -> Offer:
        """Pick a topic by its weight, and then a prompt. One with conditions is likelier, as its time may pass."""
        topic = self._choose((cue for _, cue in pairs), lambda cue: (f"{cue.seat} {cue.topic}", cue.weight)).topic

        def lot(pair: _Pair) -> tuple[str, float]:
            prompt, cue = pair
            return f"{prompt.id} {cue.key}", cue.weight * (1 + len(prompt.when))

        return self._fill(*self._choose(((prompt, cue) for prompt, cue in pairs if cue.topic == topic), lot))

    def _choose(self, options: Iterable[T], lot: Callable[[T], tuple[str, float]]) -> T:
        """Choose by chance, given each option's label and weight. Options with one label count as their heaviest."""

        def score(option: T) -> float:
            label, weight = lot(option)
            return float(_chance(f"{self.campaign} {self.year} {label}") ** (1 / weight))

        return max(options, key=score)

    def _fill(self, prompt: Prompt, cue: Cue) -> Offer:
        names = {kind: self.name(kind, prompt.id) for kind in prompt.slots - cue.slots.keys()}
        return Offer(prompt, cue, prompt.filled({**cue.slots, **names}))

    def name(self, kind: str, purpose: str) -> str:
        """Return a name from one of the deck's lists, which the story does not have yet if that is possible."""
        taken, names = set(map(fold, self.taken_names)), self.deck.names[kind]
        free = [name for name in names if fold(name) not in taken] or list(names)
        if kind in self.deck.vocabulary.recurring:
            free = sorted(free, key=lambda name: _chance(f"{self.campaign} {name}"))[:_RECURRING_NAMES]
        return self._choose(free, lambda name: (f"{purpose} {name}", 1))


def _chance(label: str) -> float:
    """Return a number from 0 to 1 that is as good as random, and always the same for one label."""
    return int.from_bytes(blake2b(label.encode(), digest_size=6).digest()) / 2**48


def mark(words: str) -> int:
    """Return a number that stands for some words in a cue's `detail`."""
    return crc32(words.encode()) % 10_000
