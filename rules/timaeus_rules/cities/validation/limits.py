"""Limits on the parts of a state that can grow. They apply to play and to an imported state alike."""

from collections.abc import Iterator

from timaeus_rules.cities.state import State
from timaeus_rules.refusal import AtLimit

MOST_POINTS = 10_000
MOST_ITEMS = 1_000


def check_growth(before: State, after: State) -> None:
    """Refuse a command that takes something past its bound, so that whatever play leads to can be imported."""
    for what, most in sorted(set(_exceeded(after)) - set(_exceeded(before))):
        raise AtLimit(f"That would take {what} past {most:,}, which is the most that a campaign can have.")


def _exceeded(state: State) -> Iterator[tuple[str, int]]:
    """Yield the name and bound of everything that is past its bound. Living soldiers count, as any may fall."""
    amounts = (
        ("the mission's number", state.mission.number, MOST_POINTS),
        ("the bag's Hope", state.hope, MOST_POINTS),
        ("the bag's Despair", state.despair, MOST_POINTS),
        ("the moves that the GM is owed", state.moves_owed, MOST_POINTS),
        ("the number of soldiers, living and fallen,", len(state.soldiers) + len(state.gone), MOST_ITEMS),
        *((f"{each.name}'s unspent gains", len(each.gains), MOST_ITEMS) for each in state.soldiers.values()),
        *((f"{each.name}'s edges", len(each.edges), MOST_ITEMS) for each in state.soldiers.values()),
    )
    return ((what, most) for what, amount, most in amounts if amount > most)
