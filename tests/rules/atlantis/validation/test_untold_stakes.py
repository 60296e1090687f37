"""An imported stake that has no outcome must be of a year that has closed."""

import pytest

from tests.harness.rules.atlantis import GM, Game
from timaeus_rules.atlantis.commands.year.phases import SetStake
from timaeus_rules.atlantis.validation.checks import check_state
from timaeus_rules.core.validation import Counts, Unsound


@pytest.mark.parametrize("year", [-4, 0, 2])
def test_a_stake_of_a_year_that_has_not_closed_is_refused(year):
    game, counts = Game(), Counts(number=0, id=1000)
    game.play(GM, SetStake("The harbour."))
    game.close_year()
    check_state(game.state, game.seats, counts, ())
    game.state.untold_stakes[year] = game.state.untold_stakes.pop(1)
    with pytest.raises(Unsound, match="years that have closed"):
        check_state(game.state, game.seats, counts, ())
