"""Who has lacked the spotlight lately, as far as the campaign's records can tell."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any

from timaeus_rules.core.events import BOARD_TOPIC, Event
from timaeus_rules.core.passages import Role
from timaeus_rules.core.seats import SeatId, audiences, available, gms
from timaeus_rules.parsing.text import fold
from timaeus_service.chronicle.entries import Spoke
from timaeus_service.chronicle.records import latest_posts
from timaeus_service.core.caller import Caller
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.state.scenes import SceneOpened
from timaeus_service.core.unit_of_work import UnitOfWork

LATELY = 3
"""How many years count, this one included. Each counts half as much as the one after it."""
_MOST_RECORDS = 400
_MOST_POSTS = 100
_SHORTEST_NAME = 4
_TITLES = re.compile(
    r"(?:(?:the|old|young|king|queen|prince|princess|lord|lady|sir|dame|master|brother|sister|father|mother|doctor|dr"
    r"|captain|sergeant|sgt|corporal|private|lieutenant)\.? )*"
)


class Light(Enum):
    """A way of being in the spotlight."""

    NAMED = "named"
    SCENE = "scene"
    ROLL = "roll"
    POST = "post"
    AWARD = "award"


_WEIGHTS = {Light.NAMED: 3, Light.SCENE: 2, Light.ROLL: 2, Light.POST: 1, Light.AWARD: 1}
"""Each light is shared out among the players, so that a hundred posts cannot outweigh being left out of the story."""


@dataclass(frozen=True)
class Standing:
    seat: SeatId
    character: str
    share: float
    """The player's part of the spotlight, where 1 is an even share."""
    lacks: Mapping[Light, int]
    """The lights of which the player has had less than the average, with how many times they had each."""


def _has(text: str, name: str) -> bool:
    """Say whether a text has a name as whole words. An empty name is in no text."""
    return bool(name and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))


def _short_name(name: str) -> str:
    """Return what a character is called in folded text: the first word after any title, as "ione" for "Queen Ione"."""
    whole = _TITLES.sub("", fold(name), count=1)
    first = whole.partition(" ")[0]
    return first if len(first) >= _SHORTEST_NAME else whole


def _lights(event: Event, names: Mapping[SeatId, str]) -> Iterator[tuple[Light, SeatId]]:
    passage = event.passage
    if isinstance(event, SceneOpened):
        yield from ((Light.SCENE, seat) for seat in event.cast if not event.of_the_game)
    elif isinstance(event, Spoke) and event.author in names:
        yield from ((Light.POST, seat) for seat in names if seat == event.author and event.text)
    elif rolled := event.dice_rolled:
        yield from ((Light.ROLL, seat) for seat, name in names.items() if _has(rolled, name))
    elif passage and passage.role in (Role.NARRATION, Role.SPEECH):
        yield from ((Light.NAMED, seat) for seat in _named(fold(passage.text), names) if seat != event.author)


def _named(words: str, names: Mapping[SeatId, str]) -> list[SeatId]:
    return [seat for seat, name in names.items() if _has(words, _short_name(name))]


async def _lately(campaign: LoadedCampaign[Any], names: Mapping[SeatId, str]) -> list[tuple[Light, int | None, int]]:
    """Return each light with its seat and its year. No more than a fixed number of records is read."""
    store, campaign_id, visible = campaign.store, campaign.row.id, audiences(campaign.viewer)
    first = campaign.year - LATELY + 1
    found: list[tuple[Light, int | None, int]] = []
    seen: set[str] = set()
    for record in await store.history.latest(campaign_id, visible, 0, _MOST_RECORDS):
        key = record.entry or record.topic
        if key and key not in seen and record.year >= first and not key.startswith(BOARD_TOPIC):
            lights = list(_lights(record.read_event(), names))
            if lights:  # A roll's later records, such as its acceptance, may show no dice.
                seen.add(key)
            found += [(light, seat, record.year) for light, seat in lights]
    narrators = gms(campaign.seats)
    for post in await latest_posts(campaign, _MOST_POSTS):
        if post.words and post.year >= first:
            named = _named(post.words, names) if post.author in narrators else []
            found += [(Light.POST, post.author, post.year), *((Light.NAMED, seat, post.year) for seat in named)]
    awards = await store.awards.from_year(campaign_id, first)
    return found + [(Light.AWARD, each.receiver, each.year) for each in awards if each.dice > 0]


async def standings(campaign: LoadedCampaign[Any]) -> list[Standing]:
    """Return how each player who is here stands, beginning with the most neglected. Ties take turns by the year."""
    players = [seat for seat in available(campaign.seats) if not campaign.seats[seat].gm]
    names = {seat: campaign.game.voice_of(campaign.state, seat) for seat in players}
    times: Counter[tuple[Light, SeatId]] = Counter()
    amounts: defaultdict[Light, dict[SeatId, float]] = defaultdict(lambda: dict.fromkeys(players, 0))
    for light, seat, year in await _lately(campaign, names):
        if seat is not None and seat in names:
            times[light, SeatId(seat)] += 1
            amounts[light][SeatId(seat)] += 0.5 ** max(campaign.year - year, 0)

    def standing(seat: SeatId) -> Standing:
        shares = {light: len(players) * each[seat] / sum(each.values()) for light, each in amounts.items()}
        weight = sum(_WEIGHTS[light] for light in shares)
        share = sum(_WEIGHTS[light] * part for light, part in shares.items()) / weight if weight else 1
        lacks = {light: times[light, seat] for light in Light if round(shares.get(light, 1), 6) < 1}
        return Standing(seat, names[seat], round(share, 6), lacks)

    turn = campaign.year % max(len(players), 1)
    return sorted(map(standing, players[turn:] + players[:turn]), key=lambda each: each.share)


class Spotlight:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work

    async def standings(self, caller: Caller) -> list[Standing]:
        async with self._unit_of_work.reading() as transaction:
            return await standings(await transaction.find(caller))
