"""Exports to make books of."""

import json
import re
from base64 import b64encode
from functools import cache
from io import BytesIO

from PIL import Image

from tests.harness.rules.atlantis import ANA, BEN, GM, Game
from timaeus_cogs.book import write_book
from timaeus_rules.atlantis.characters.origins import Origin
from timaeus_rules.atlantis.commands.characters.sheets import CorrectCharacter, CreateCharacter, Edit
from timaeus_rules.atlantis.commands.engine import BeginDawn
from timaeus_rules.atlantis.commands.year.phases import Report, SetStake, TellVignette
from timaeus_rules.atlantis.events import BestLoved, Narrated, YearClosed
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import Phase
from timaeus_service.chronicle.entries import NoteSet, PortraitSet, PostKept, Spoke
from timaeus_service.core.bulk.export_format import FORMAT

LINK = "https://discord.com/channels/1/2/3"
HOSTILE = (
    "\"'></title></style></svg><script>window.ran=1</script><img src=x onerror=window.ran=1>{{7*7}}"
    f"[x](javascript:window.ran=1) ![x](x.png) www.x.test<b> \u202eمرحبا بالعالم {'W' * 120} | "
)
_HOSTILE_BLOCKS = f"\n# {HOSTILE}\n> {HOSTILE}\n- `{HOSTILE}`\n```\n{HOSTILE}\n```\n===\n[y]: javascript:1\n\n<h1>"
_TYPED = re.compile(
    r"\b(Poseidonis|Greta|Ana|Ben|Cleo|Ione|Theron|Kleito|Kemet|Ice|Engineering|Dance|Stop|Mend|Build|Teach|Lore|Guest)\b"
)


def item(event, year=1, **more):
    return {"year": year, "kind": event.kind, "event": event.model_dump(mode="json"), **more}


def speech(text, who="Ione", key="speech:1", **more):
    return Spoke(topic=key, author=ANA, character=who, text=text, **more)


def picture(form="JPEG", colour="teal"):
    drawn = BytesIO()
    Image.new("RGB", (40, 60), colour).save(drawn, form)
    return b64encode(drawn.getvalue()).decode()


def bare(*events):
    """Of a game that adds nothing to its book."""
    return {
        "format": FORMAT,
        "overview": {"game": "other", "name": "Mu"},
        "seats": [{"seat": ANA, "id": "22", "name": "Ana"}],
        "history": [item(each) for each in events],
    }


def story(*more):
    """Four years of Atlantis with one of everything, and then more events."""
    export = json.loads(_story())
    export["history"] += [item(each, 4) for each in more]
    return export


def hostile_story():
    """The same, with hostile text in all that people can type."""
    typed = _TYPED.sub(lambda found: json.dumps(HOSTILE)[1:-1] + found[0], _story())
    return json.loads(typed.replace("Lo!", json.dumps(_HOSTILE_BLOCKS)[1:-1]))


def both(export):
    return [write_book(export, form).decode() for form in ("html", "markdown")]


def _played():
    game = Game(Phase.SETUP)
    game.play(GM, CorrectCharacter("Ione", Edit(notes="She sleeps badly. Lo!")))
    game.play(GM, ATLANTIS.start)
    game.play(GM, Report("The harbour freezes. Lo!"))
    game.play(ANA, TellVignette("Gulls walk on the sea. Lo!"))
    game.play(GM, SetStake("The wall may give. Lo!"))
    game.rule(game.task(dice="2d10", scene="With bare hands. Lo!"), 13, 9, 8)
    game.grant(game.action(kind="found-colony", target="Kemet"))
    game.grant(game.action(BEN, "Politics", kind="introduce", target="Kleito, 20"))
    game.go_to(Phase.AFTERMATH)
    sheet = ("Kleito", 21, "Dance 12, Music 11, Hunting 11", "History 10")
    game.play(BEN, CreateCharacter(*sheet, origin=Origin(parents="Ione, Theron")))
    game.next_year()
    game.rule(game.action(dice="2d10", kind="modify-conditions", target="Barns", routine=True, what="Teach farming"), 5)
    game.roll_actions(5, 5)
    game.set("Theron", "life", "dead")
    game.set("world", "fall", "abandoned")
    game.next_year()
    game.next_year()
    game.play(GM, BeginDawn("egypt"))
    return game


@cache
def _story():
    game, history, year = _played(), [], 1
    loved = {1: "vignette:1", 2: "message:8"}
    for event in game.events:
        closes = isinstance(event, YearClosed)
        if closes and year in loved:
            event = event.but(best_loved=BestLoved(author=ANA, dice=5, givers=2, contribution=loved[year], link=LINK))
        history.append(item(event, year))
        year += closes
    last = (
        speech("It was ||the butler||. Lo!"),
        PortraitSet(character="Ione", image=picture()),
        PostKept(guild_id=1, by=1, message_id=9, channel_id=2, writer="Guest", in_person=True, text="A fine game. Lo!"),
        NoteSet(name="Lore", text="The tides keep time. Lo!"),
        Narrated(topic="eulogy:2", author=ANA, part="eulogy", year=year, text="It was warm once. Lo!"),
    )
    ids = {seat: str(seat * 11) for seat in game.seats}
    overview = ATLANTIS.overview(game.view(GM), game.seats, game.events, ids)
    export = {
        "format": FORMAT,
        "overview": {"game": "atlantis", "name": "Poseidonis", **overview},
        "seats": [{"seat": seat.id, "id": ids[seat.id], "name": seat.name} for seat in game.seats.values()],
        "history": history + [item(each, year) for each in last],
    }
    return json.dumps(export)
