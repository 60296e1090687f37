"""A table that plays the rules directly, with loaded dice."""

import random

from tests.harness.rules.driver import Driver, played_once
from timaeus_rules.core.rooms import OPEN
from timaeus_rules.drives import DRIVES, Attempt, MakeCharacter, RollCheck
from timaeus_rules.drives.validation import states

GM, ANA, BEN = 1, 2, 3
WREN = {
    "name": "Wren",
    "calling": "Halfling burglar",
    "drives": "Belief: Nobody is left behind; History: Raised by tanners; Goal: Find my brother",
    "attributes": "Body 2, Mind 3, Perception 3, Heart 2",
    "traits": "Climbing 3, Locks 4, Knives 3, Rope 2, Vertigo 3, Greed 4, Limp 1",
}
OSRIC = WREN | {
    "name": "Osric",
    "attributes": "Body 4, Mind 2, Perception 1, Heart 3",
    "traits": "Sword 4, Plate 4, Rowing 4, Heraldry 4, Pride 4",
}


class Company(Driver):
    @played_once
    def __init__(self, *, started=True, seed=0, **settings):
        super().__init__(DRIVES, random.Random(seed).randint)
        for name in ("Greta", "Ana", "Ben"):
            self.seat(name, gm=name == "Greta")
        for name, value in settings.items():
            self.configure(name, value)
        for seat, sheet, hit_die in ((ANA, WREN, 5), (BEN, OSRIC, 3)):
            self.play(seat, MakeCharacter(**sheet), *[hit_die] * (self.state.settings.harm == "hit-points"))
        if started:
            self.play(GM, DRIVES.start)

    def play(self, seat, command, *faces, room=OPEN):
        events = super().play(seat, command, faces, room)
        states.check(self.state, self.seats)
        return events

    def check(self, uses, *faces, **more):
        """Wren's."""
        return self.play(ANA, RollCheck(Attempt(uses, **more)), *faces)[0].check

    def sheet(self, name):
        return next(each for each in self.state.characters.values() if each.name == name)

    @property
    def wren(self):
        return self.sheet("Wren")
