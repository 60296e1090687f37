"""Fallen Cities played as a library, with no database and no Discord."""

import random

from tests.harness.rules.driver import Driver, played_once
from timaeus_rules import Refusal
from timaeus_rules.cities import CITIES, Enlist, OpenReview, Outcome, Side
from timaeus_rules.cities.validation.states import check
from timaeus_rules.core.rooms import OPEN

GM, ANA, BEN, CLEO, DION = 1, 2, 3, 4, 5
NAMES = dict(enumerate(("Odile", "Bastien", "Mirabel", "Luc", "Iris", "Noel", "Perrine", "Remy"), ANA))
FULL, PARTIAL, MISS = [6, 5], [4, 4], [1, 2]
"""Each holds with a modifier of 1 either way."""


class Squad(Driver):
    """A GM and a soldier for each Loyalty, in the first mission. Every state on the way is checked to be sound."""

    @played_once
    def __init__(self, *loyalties, wishes=(), start=True):
        players = dict(enumerate(loyalties or (9, 9, 9), ANA))
        super().__init__(CITIES, random.Random(0).randint)
        for seat in (GM, *players):
            assert self.seat(f"Seat {seat}", gm=seat == GM) == seat
        for seat, loyalty in players.items():
            self.play(seat, Enlist(NAMES[seat], wishes[seat - ANA] if wishes else Side.REVOLUTION))
            self.state.private[seat].loyalty = loyalty
        if start:
            self.play(GM, CITIES.start)

    def play(self, seat, command, faces=(), room=OPEN):
        events = super().play(seat, command, faces, room)
        try:
            check(self.state, self.seats)
        except Refusal as refusal:
            raise AssertionError(f"{command} left an unsound state") from refusal
        return events

    def deadline(self, faces=()):
        return self.play(None, CITIES.on_deadline, faces)

    def next_mission(self):
        number = self.state.mission.number
        if not self.state.mission.outcome:
            self.play(GM, OpenReview(Outcome.SUCCESS))
        while self.state.mission.number == number:
            self.deadline()

    def last(self, kind):
        return self.told(kind)[-1]

    def soldier(self, seat=ANA):
        return self.state.soldiers[seat]

    def loyalty(self, seat=ANA):
        return self.state.private[seat].loyalty

    @property
    def bag(self):
        return self.state.hope, self.state.despair
