"""The book of a wordy table's 100 years: its size, and its time beside that of parsing the export."""

import json
from base64 import b64encode
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from itertools import count
from random import Random
from statistics import median
from time import process_time
from typing import Any

from PIL import Image

from benchmarks.figures import Figure, show
from timaeus_cogs.book import write_book
from timaeus_rules import Event, SeatId, Table
from timaeus_rules.atlantis import (
    ATLANTIS,
    Attempt,
    CloseYear,
    CreateCharacter,
    GiveDice,
    Report,
    RequestTask,
    Rule,
    TellVignette,
)
from timaeus_rules.atlantis.events import CharacterShown
from timaeus_rules.atlantis.state import AtlantisCommand
from timaeus_service.chronicle.entries import PortraitSet, Spoke
from timaeus_service.core.bulk.export_format import FORMAT

SEED = 1
RUNS = 5
YEARS = 100
SPEECHES, SPEECH_WORDS = 30, 150
SCENE_WORDS, NARRATION_WORDS = 150, 400
YEARS_TO_A_BIRTH = 3

KINGS = {"Ana": "Ione", "Ben": "Theron", "Cleo": "Melanthe", "Dov": "Kritias"}
WORDS = "the ice came over harbour wall and nobody in council would say whose engines had failed that winter".split()  # noqa: SIM905
STYLES = ("{}.", "{}.", "“{},” she said.", "{} & so on.", "{}?\n\n", "*{}.*", "**{}!**", "{}, ||or not||.")


class Campaign:
    """Played through the rules, with speeches, births and portraits written straight into its history."""

    def __init__(self) -> None:
        self.random, self.speeches = Random(SEED), count(1)
        self.table = Table(ATLANTIS, self.random.randint, ATLANTIS.new(0))
        self.gm = self.table.seat("Greta", gm=True)
        self.kings = {self.table.seat(player): king for player, king in KINGS.items()}
        self.history: list[tuple[int, Event]] = [(self.table.state.year.number, each) for each in self.table.events]

    def play(self, seat: SeatId, command: AtlantisCommand) -> None:
        year = self.table.state.year.number
        self.history += [(each.filed_under or year, each) for each in self.table.play(seat, command)]

    def tell(self, *events: Event) -> None:
        self.history += [(self.table.state.year.number, each) for each in events]

    def prose(self, words: int) -> str:
        sentences = (" ".join(self.random.choices(WORDS, k=10)).capitalize() for _ in range(words // 10))
        return " ".join(self.random.choice(STYLES).format(each) for each in sentences)

    def portrait(self, name: str) -> PortraitSet:
        picture = BytesIO()
        Image.frombytes("RGB", (48, 48), self.random.randbytes(48 * 48 * 3)).resize((256, 256)).save(picture, "JPEG")
        return PortraitSet(character=name, image=b64encode(picture.getvalue()).decode())

    def birth(self, name: str) -> None:
        shown = [each for _, each in self.history if isinstance(each, CharacterShown)]
        parents = tuple(each.sheet.name for each in self.random.sample(shown[-8:], 2))
        sheet = shown[0].sheet.but(name=name, parents=parents, notes=self.prose(50))
        self.tell(CharacterShown(topic=f"character:{name}", sheet=sheet), self.portrait(name))

    def year(self, number: int) -> None:
        self.play(self.gm, Report(self.prose(NARRATION_WORDS)))
        self.play(min(self.kings), TellVignette(self.prose(NARRATION_WORDS)))
        for seat in [*self.kings] * 2:
            self.play(self.gm, GiveDice(seat, 3))
            self.play(seat, RequestTask(Attempt("Mend the wall", "3d10", scene=self.prose(SCENE_WORDS)), "Physics"))
            self.play(self.gm, Rule(str(self.table.last_number), 10))
        for seat, name in self.random.choices(list(self.kings.items()), k=SPEECHES):
            self.tell(
                Spoke(topic=f"speech:{next(self.speeches)}", author=seat, character=name, text=self.prose(SPEECH_WORDS))
            )
        if number % YEARS_TO_A_BIRTH == 0:
            self.birth(f"Heir of {number}")
        self.play(self.gm, CloseYear(number))


def wordy_export(years: int = YEARS) -> dict[str, Any]:
    campaign = Campaign()
    for seat, name in campaign.kings.items():
        campaign.play(seat, CreateCharacter(name, 30, "Dance 20, Alchemy 20, Physics 20", "History 10"))
        campaign.tell(campaign.portrait(name))
    campaign.play(campaign.gm, ATLANTIS.start)
    for number in range(1, years + 1):
        campaign.year(number)
    state, seats = campaign.table.state, campaign.table.seats
    ids = {seat: str(seat) for seat in seats}
    view = ATLANTIS.view(state, seats[campaign.gm], seats)
    overview = ATLANTIS.overview(view, seats, [each for _, each in campaign.history], ids)
    return {
        "format": FORMAT,
        "overview": {"game": ATLANTIS.key, "name": "A wordy century", **overview},
        "seats": [{"seat": seat.id, "id": ids[seat.id], "name": seat.name} for seat in seats.values()],
        "history": [
            {"year": year, "kind": each.kind, "event": each.model_dump(mode="json")} for year, each in campaign.history
        ],
    }


def seconds(work: Callable[[], object]) -> str:
    times = []
    for _ in range(RUNS):
        start = process_time()
        work()
        times.append(process_time() - start)
    return f"{median(times):.2f} s, worst {max(times):.2f} s"


def figures() -> Iterator[Figure]:
    document = json.dumps(wordy_export(), ensure_ascii=False, indent=1).encode()
    export, parsing = json.loads(document), seconds(partial(json.loads, document))
    for form in ("html", "markdown"):
        write = partial(write_book, export, form)
        yield Figure(f"{form}: size", f"{len(write()) / 1e6:.1f} MB", f"the export, {len(document) / 1e6:.1f} MB")
        yield Figure(f"{form}: CPU time, median of {RUNS}", seconds(write), f"json.loads of the export, {parsing}")


def main() -> None:
    words = YEARS * (SPEECHES * SPEECH_WORDS + 2 * len(KINGS) * SCENE_WORDS + 2 * NARRATION_WORDS)
    show(f"The book of {YEARS} years and {words:,} words", figures())


if __name__ == "__main__":
    main()
