"""What the tests of every game's rules add to the library's table."""

from copy import deepcopy
from enum import Enum
from functools import wraps

import pytest

from tests.harness.rules.wording import check_worded
from timaeus_rules import Refusal, Table

GM = 1

_worded = set()


def played_once(set_up):
    """Have a table's `__init__` run once for the same arguments. Each table is then a copy of what it left."""
    originals = {}

    @wraps(set_up)
    def copy(table, *arguments, **options):
        if (key := repr((arguments, options))) not in originals:
            set_up(original := object.__new__(type(table)), *arguments, **options)
            originals[key] = original
        original = originals[key]
        vars(table).update(deepcopy(vars(original), {id(original): table, id(original.game): original.game}))

    return copy


class Driver(Table):
    """The GM has the first seat."""

    def play(self, *arguments, **options):
        """The rules' tests cause events that no flow test does, so each shape of event is also put into words once."""
        events = super().play(*arguments, **options)
        for event in events:
            shape = (event.kind, *(value if isinstance(value, Enum) else bool(value) for _, value in event))
            if shape not in _worded:
                check_worded(event, self.seats)
                _worded.add(shape)
        return events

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
