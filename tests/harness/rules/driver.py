"""What the tests of every game's rules add to the library's table."""

import pytest

from timaeus_rules import Refusal, Table

GM = 1


class Driver(Table):
    """The GM has the first seat."""

    def refusal(self, seat, command):
        before = self.state.model_dump()
        with pytest.raises(Refusal) as refusal:
            self.play(seat, command)
        assert self.state.model_dump() == before
        return str(refusal.value)

    def configure(self, name, value):
        self.play(GM, self.game.configure(name, value))

    def stand_in(self, *seats):
        for seat in seats:
            self.change_seat(seat, stands_in=True, chores=self.game.chores)

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def warning(self):
        return " ".join(self.warnings)
