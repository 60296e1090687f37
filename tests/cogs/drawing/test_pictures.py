"""The pictures: what they say, and that they stay legible whatever they are given."""

import io
import random
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest
from PIL import Image

from tests.harness.rules.atlantis import Game
from timaeus_cogs.drawing.canvas import WIDTH, Canvas
from timaeus_cogs.drawing.lettering import legible
from timaeus_cogs.games.atlantis.pictures import engine, links, pyramids, roll
from timaeus_cogs.ui.text.markup import length
from timaeus_rules.atlantis.dice.pyramids import Pool, Pyramid
from timaeus_rules.atlantis.lookup import YEAR
from timaeus_rules.atlantis.tasks.verdicts import Verdict
from timaeus_rules.atlantis.views import PoolView, Reading, view
from timaeus_rules.atlantis.world.engine import (
    OF_THE_DAWN,
    OF_THE_FALL,
    Change,
    Dweller,
    Engine,
    EngineValue,
    Scope,
    World,
)
from timaeus_rules.parsing.dice import Face, read_dice

NAMES = ("Ἀτλαντὶς νῆσος", "Спасти город", "שלום עולם", "守护城墙", "❄️ Éowyn’s Việt", "W" * 80, "🔥🔥")
TALL = " ".join(f"{width}d10" for width in range(19, 0, -1))


def pool(name, counters=0, *shapes):
    return PoolView(name=name, emoji="❄️", pool=Pool.of(counters, map(Pyramid.written, shapes)))


def shapes(*written, labels=("Steady", "Bold", "Fine control", "Wide")):
    return pyramids.shapes(list(zip(labels, map(Pyramid.written, written), strict=False)))


def thrown(dice, total, skill, verdict=Verdict.SUCCESS, difficulty=None):
    chance = random.Random(5)
    faces = [die.roll(lambda sides: chance.randint(1, sides)) for die in read_dice(dice)]
    return roll.number_line(faces, total, skill, verdict, difficulty)


@cache
def any_view():
    game = Game()
    return view(game.state, None, game.seats)


def diagram(values, colonies=(), people=("Ione", "Theron"), highest=40):
    world = World(dict(enumerate(colonies, 1)), {n: Dweller(name, None, True) for n, name in enumerate(people, 100)})
    chance, gauges = random.Random(1), Engine(values=list(values)).gauges(world)
    readings = tuple(Reading(gauge=gauge, name=name, level=chance.randint(0, highest)) for _, gauge, name in gauges)
    return engine.diagram(replace(any_view(), engine=tuple(values), readings=readings))


def tangle(count, inducers):
    chance, ids = random.Random(2), [f"v{place}" for place in range(count)]
    return [
        EngineValue(
            id=each,
            name=(*NAMES, "Famine", "Plague", "Unrest")[place % 10],
            change=list(Change)[place % 4],
            scope=list(Scope)[place % 3],
            inducers=tuple(chance.sample(ids, inducers)),
        )
        for place, each in enumerate(ids)
    ]


def history(years, names=("Ice", "Assault", "Disintegration", "Decadence")):
    chance, levels, closes = random.Random(3), dict.fromkeys(names, 0) | {"Atlantis": 100}, []
    for year in range(1, years + 1):
        levels = {
            name: max(level + chance.randint(-1, 3) * (-1) ** (name == "Atlantis"), 0) for name, level in levels.items()
        }
        closes.append((year, levels))
    return closes


def comings_and_goings():
    lives = {NAMES[0]: range(8), NAMES[2]: range(10, 99), NAMES[5]: (3, 4, 5, 12, 13, 14), "Once": (9,)}
    closes = history(20, lives)
    return [(year, {n: v for n, v in levels.items() if year in lives.get(n, (year,))}) for year, levels in closes]


PICTURES = {
    "pools": lambda: pyramids.pools(
        [
            pool(YEAR, 3, "3d10 2d8"),
            pool("Stop the ice", 12, "4d10 3d8 2d6 1d4", "2d10 1d10", "3d4 2d2 1d1"),
            pool("Love"),
        ]
    ),
    "pools odd": lambda: pyramids.pools([pool(NAMES[5], 1000), pool(NAMES[2], 0, "200d10 9d9 4d7 3d5 2d3", TALL)]),
    "pools 40": lambda: pyramids.pools([pool(YEAR, 1, *["3d10 2d8", TALL, "1d10", "200d10 99d8 50d6 20d4"] * 10)]),
    "pools named": lambda: pyramids.pools([pool(name, 5, "4d10 3d8 1d6", "2d10") for name in NAMES]),
    "pools 25": lambda: pyramids.pools(
        [pool(NAMES[n % 7], n * 50, *["2d10"] * (n * 2)) for n in range(21)] + [pool("x")] * 4
    ),
    "shapes": lambda: shapes("4d10 3d8 2d6 1d4", "5d10 4d10 1d8", "4d10 3d10 2d8 1d6"),
    "shapes odd": lambda: shapes("200d10 9d8 8d6 7d4 6d2 5d1", TALL, "1d10", "7d10 3d8", labels=NAMES[2:]),
    "roll": lambda: thrown("3d10 2d8 1d6", 27, 34),
    "roll public": lambda: thrown("2d10 1d4 1d2 1d1 -1d10 -1d8 -1d6 -1d4", 12, 34, Verdict.TOO_LOW, 20),
    "roll level": lambda: thrown("14d10 -6d10", 30, 30, Verdict.MARGINAL, 30),
    "roll negative": lambda: thrown("-3d10", -14, 0, Verdict.TOO_LOW, 5),
    "roll huge": lambda: thrown("150d10 30d8 -20d6", 890, 12, Verdict.TOO_HIGH, 10),
    "roll mixed": lambda: thrown(" ".join(f"9d{n} -9d{n}" for n in range(10, 0, -1)), -300, 150, Verdict.TOO_LOW, 149),
    "roll nothing": lambda: thrown("none", 0, 0, Verdict.TOO_LOW),
    "diagram": lambda: diagram(OF_THE_FALL),
    "diagram colonies": lambda: diagram(OF_THE_FALL, ("Gades", "Thule"), NAMES, highest=999),
    "diagram dawn": lambda: diagram((*OF_THE_FALL, *OF_THE_DAWN["egypt"]), ("Gades",)),
    "diagram cycles": lambda: diagram(tangle(7, 2), ("Gades",)),
    "diagram 30": lambda: diagram(tangle(30, 1), NAMES, highest=999),
    "diagram dense": lambda: diagram(tangle(30, 29), NAMES),
    "chart": lambda: engine.chart(history(14)),
    "chart flat": lambda: engine.chart([(year, dict.fromkeys("ABCDEFGH", 0)) for year in (1, 2)]),
    "chart gaps": lambda: engine.chart(comings_and_goings()),
    "chart 500": lambda: engine.chart(history(500)),
    "chart crowd": lambda: engine.chart(history(500, [f"Value {n}" for n in range(40)])),
}


@pytest.fixture
def labels(monkeypatch):
    """Those of the picture drawn last."""
    written, png = [], Canvas.png

    def spy(canvas, height):
        written[:] = canvas.labels
        return png(canvas, height)

    monkeypatch.setattr(Canvas, "png", spy)
    return written


def overlap(one, other):
    return one.left < other.right and other.left < one.right and one.top < other.bottom and other.top < one.bottom


@pytest.mark.parametrize("name", PICTURES)
def test_every_picture_is_bounded_and_no_words_collide_or_overflow(name, labels):
    picture = PICTURES[name]()
    png = picture.draw()
    image = Image.open(io.BytesIO(png))
    height = image.height * WIDTH / image.width
    tallest = {"pools": pyramids.TALLEST, "shapes": 420, "roll": 165, "diagram": 1550, "chart": 620}[name.split()[0]]

    assert (image.format, image.width) == ("PNG", 800)
    assert height <= tallest
    assert len(png) < 250_000
    assert 0 < length(picture.alt) <= 1000
    for text, box, _, style in labels:
        assert style.size >= 12
        assert 0 <= box.left <= box.right <= WIDTH, text
        assert 0 <= box.top <= box.bottom <= height, text
    assert not [(one.text, other.text) for one, other in combinations(labels, 2) if overlap(one.box, other.box)]


def test_there_is_no_picture_of_nothing():
    assert pyramids.pools([]) is pyramids.pools([pool(YEAR)]) is None
    assert engine.chart([]) is engine.chart(history(1)) is engine.chart([(1, {}), (2, {})]) is None
    assert diagram(()) is None


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Ἀτλαντὶς Спасти Việt", "Ἀτλαντὶς Спасти Việt"),
        ("E\u0301owyn", "Éowyn"),
        ("❄️ Stop the ice 🛡️", "Stop the ice"),
        *((name, "?") for name in ("I ❤️ Ione", "🔥", "שלום", "سلام", "守护", "नमस्ते", "a\u202eb", "x\u0336\u0336")),
    ],
)
def test_a_name_is_drawn_faithfully_or_not_at_all(name, drawn):
    assert legible(name, "?") == drawn


def test_a_pool_that_cannot_be_named_is_numbered_and_the_alt_text_has_its_name(labels):
    picture = pyramids.pools([pool(YEAR, 1), pool("守护城墙", 2, "3d10 2d8", "1d10")])
    picture.draw()
    assert {"Year dice", "Pool 2", "2 counters", "1", "2"} <= {label.text for label in labels}
    assert picture.alt == (
        "Pool 1, Year dice: 1 counter. Pool 2, 守护城墙: 2 counters, pyramid 1 of 3d10 2d8 and pyramid 2 of 1d10."
    )


@pytest.mark.parametrize("verdicts", [(Verdict.SUCCESS, Verdict.MARGINAL), (Verdict.TOO_LOW, Verdict.TOO_HIGH)])
def test_a_secret_difficulty_cannot_be_read_from_the_verdict(verdicts):
    one, other = (thrown("3d10", 17, 20, verdict) for verdict in verdicts)
    assert (one.alt, one.draw()) == (other.alt, other.draw())
    assert "ifficulty" not in one.alt


def test_a_roll_shows_its_faces_and_a_public_difficulty(labels):
    picture = roll.number_line([Face(10, 7), Face(10, 3), Face(8, 2, -1)], 8, 20, Verdict.TOO_LOW, 10)
    picture.draw()
    assert {label.text for label in labels} == {"7", "3", "−2", "0", "Total 8", "Difficulty 10", "Skill 20"}
    assert picture.alt == (
        "A total of 8 fails, with an effective skill of 20. The difficulty is 10. The dice are d10: 7, 3; minus d8: 2."
    )


def test_the_default_engine_is_told_in_full_and_no_name_is_cut(labels):
    picture = engine.diagram(any_view())
    picture.draw()
    assert {value.name for value in OF_THE_FALL} | {"Ione", "Theron"} <= {label.text for label in labels}
    assert "1. Ice 10: rises by 1 a year. 2. Assault 0: rolled, following Ice." in picture.alt
    assert picture.alt.endswith("(Ione 0 and Theron 0): rises by 1 a year from Decrement and Nature.")


@pytest.mark.parametrize("values", [OF_THE_FALL, tangle(7, 2), tangle(30, 3)])
def test_no_link_is_lost_and_no_two_inducers_meet_in_a_lane(values):
    wires = links.wiring(values, two_columns=True)
    assert sorted([*wires.direct, *wires.lanes, *wires.unrouted]) == sorted(links.links_of(values))
    for (one, lane), (other, other_lane) in combinations(wires.lanes.items(), 2):
        assert lane != other_lane or one.inducer == other.inducer or max(one) < min(other) or max(other) < min(one)


def test_the_chart_says_when_values_came_and_went():
    closes = [(1, {"Ice": 1, "Atlantis": 100}), (2, {"Ice": 2, "Egypt": 9, "Atlantis": 99}), (3, {"Egypt": 4})]
    assert engine.chart(closes).alt == (
        "Levels from year 1 to year 3. Line 1, Atlantis: from 100 to 99 in year 2. "
        "Line 2, Egypt: from 9 in year 2 to 4. Line 3, Ice: from 1 to 2 in year 2."
    )
