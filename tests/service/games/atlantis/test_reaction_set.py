"""What a recount makes of the difference between the books and Discord."""

import pytest

from timaeus_service.games.atlantis.awards.reaction_set import SeatReaction, adding, clearing, recounting, removing

DIE, TWO, OTHERS = SeatReaction(1, "🎲", False), SeatReaction(1, "2️⃣", False), SeatReaction(2, "🎲", False)
THUMB, TONED = SeatReaction(1, "👍", False), SeatReaction(1, "👍🏽", False)


def recounted(known, shown, closed):
    kept, new = recounting(known, shown, closed, may_be_withdrawn=lambda _: True, invitation_gone=False)
    return kept + new


@pytest.mark.parametrize(
    ("known", "shown", "stands"),
    [
        ((DIE,), (OTHERS,), (OTHERS,)),
        ((DIE, OTHERS), (OTHERS,), (OTHERS,)),
        ((DIE, TWO, OTHERS), (DIE,), (DIE,)),
        ((DIE, OTHERS), (), clearing((DIE, OTHERS), None)),
        (clearing((DIE,), "🎲"), (), clearing((DIE,), "🎲")),
        (clearing((DIE,), "🎲"), (DIE,), (DIE,)),
        ((TWO,), (SeatReaction(1, "2\u20e3", False),), (TWO,)),
        ((THUMB, TONED), (TONED,), (TONED,)),
    ],
)
def test_a_recount(known, shown, stands):
    assert recounted(known, shown, ()) == stands
    assert recounted(stands, shown, ()) == stands


def test_a_closed_givers_reactions_neither_change_nor_show_a_clearing():
    assert recounted((DIE, OTHERS), (TWO,), {1}) == (DIE,)


def test_a_cleared_reaction_can_be_put_back_and_then_withdrawn():
    assert removing(adding(clearing((DIE,), None), DIE), DIE) == ()
