"""Atlantis's checks of an imported campaign."""

from collections.abc import Sequence

from timaeus_rules.atlantis.dice.awards import given
from timaeus_rules.atlantis.state import State
from timaeus_rules.atlantis.validation import checks
from timaeus_rules.core.validation import Path, require
from timaeus_service.core.bulk.export_format import Award
from timaeus_service.core.game_interface import Checks
from timaeus_service.games.atlantis.awards.ledger import Detail


def _check_awards(state: State, awards: Sequence[tuple[Award, Detail]], at: Path) -> None:
    """Check that each award's detail adds up, since withdrawing an award takes back what the detail says."""
    for index, (award, detail) in enumerate(awards):
        adds_up = all(gift.dice > 0 for gift in detail.gifts) and given(detail.gifts) == award.dice
        require(adds_up, (*at, index), "has dice that do not add up")
        require(all(0 < each.mark.dice <= 3 for each in detail.reactions), (*at, index), "has no possible reaction")


CHECKS = Checks(checks.check_state, checks.check_part, checks.rehearse, Detail, _check_awards)
