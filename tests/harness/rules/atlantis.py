"""Atlantis played as a library, with no database and no Discord."""

import random

from tests.harness.rules.driver import Driver, played_once
from timaeus_rules.atlantis import (
    ATLANTIS,
    AddMotivation,
    AddStatist,
    Attempt,
    CloseYear,
    CreateCharacter,
    Decide,
    DeclareAction,
    Ending,
    GiveDice,
    NextPhase,
    Phase,
    RequestTask,
    Rule,
    SetFact,
)
from timaeus_rules.atlantis.events import TaskEnded
from timaeus_rules.atlantis.lookup import named_character, named_pool

GM, ANA, BEN, CLEO = 1, 2, 3, 4

IONE = {
    "name": "Ione",
    "age": 32,
    "affinities": "Dance 20, Alchemy 20, Physics 17",
    "skills": "Engineering 24 (Physics, Alchemy), History 10, Philosophy 10",
}
THERON = {
    "name": "Theron",
    "age": 40,
    "affinities": "Martial arts 28, Divination 26, Music 26",
    "skills": "Politics 20 (History, Philosophy), History 10, Philosophy 10",
}


class Game(Driver):
    """Greta is the GM. Ana plays Ione and Ben plays Theron, each with 20 dice in a motivation and 10 year dice."""

    @played_once
    def __init__(self, phase=Phase.REFLEXIVE, ice=10, seed=0):
        self.faces, self._random = [], random.Random(seed)
        super().__init__(ATLANTIS, self._roll, ATLANTIS.new(ice))
        for name in ("Greta", "Ana", "Ben", "Cleo"):
            self.seat(name, gm=name == "Greta")
        for seat, sheet, name, emoji in ((ANA, IONE, "Stop the ice", "❄️"), (BEN, THERON, "Hold the wall", "🛡️")):
            self.play(seat, CreateCharacter(**sheet))
            self.play(seat, AddMotivation(name, emoji, 20))
            self.play(GM, GiveDice(seat, 10))
        if phase is not Phase.SETUP:
            self.play(GM, ATLANTIS.start)
            self.go_to(phase)

    def _roll(self, low, high):
        """The `faces` wait for whichever command rolls next."""
        return self.faces.pop(0) if self.faces else self._random.randint(low, high)

    def go_to(self, phase):
        for _ in Phase:
            if self.state.year.phase is not phase:
                self.play(GM, NextPhase())
        assert self.state.year.phase is phase

    def close_year(self):
        return self.play(GM, CloseYear(self.state.year.number))

    def task(self, seat=ANA, skill="Engineering", dice=None, against=None, **attempt):
        self.play(seat, RequestTask(Attempt("Mend the wall", dice, **attempt), skill, against))
        return str(self.last_number)

    def action(
        self,
        seat=ANA,
        skill="Engineering",
        dice=None,
        kind="other",
        target=None,
        routine=False,
        character=None,
        **attempt,
    ):
        self.play(
            seat,
            DeclareAction(
                kind, Attempt(attempt.pop("what", "Build a ship"), dice, **attempt), skill, target, routine, character
            ),
        )
        return str(self.last_number)

    def rule(self, number, difficulty, *faces, **options):
        self.faces += faces
        return self.play(GM, Rule(number, difficulty, **options))

    def ended(self, number):
        return next((event for event in self.told(TaskEnded) if str(event.card.number) == number), None)

    def card(self, number):
        return next(card for card in self.view().tasks if str(card.number) == number)

    def pool(self, seat, name="year"):
        return self.state.pools[named_pool(self.state, seat, name)]

    def character(self, name):
        return named_character(self.state, name)

    def level(self, value):
        return next(each.level for each in self.view().readings if each.name == value)

    def set(self, subject, fact, to):
        self.play(GM, SetFact(subject, fact, str(to)))

    def statist(self, name, nature="community", potency=30, **more):
        self.play(GM, AddStatist(name, nature, potency, **more))

    def potency(self, name):
        return next(each.potency for each in self.view().statists if each.name == name)

    def roll_actions(self, *faces):
        self.faces += faces
        self.go_to(Phase.AFTERMATH)
        assert not self.faces

    def next_year(self):
        """The reflexive phase of next year, with fresh year dice."""
        self.close_year()
        self.go_to(Phase.REFLEXIVE)
        for seat in (ANA, BEN):
            self.play(GM, GiveDice(seat, 10))

    def grant(self, number):
        self.play(GM, Decide(number, Ending.GRANTED))
