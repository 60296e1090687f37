"""Downtimes, mission reviews and profiling."""

import pytest

from tests.rules.cities.squad import ANA, BEN, CLEO, FULL, GM, MISS, PARTIAL, Squad
from timaeus_rules.cities.commands.missions import CallDowntime, EndWait, Shift
from timaeus_rules.cities.commands.moves import AcceptRoll, Reroll
from timaeus_rules.cities.commands.profiles import Disclose, RequestProfile, Vouch
from timaeus_rules.cities.commands.reviews import AnswerReview, MakeOwedMove, OpenReview
from timaeus_rules.cities.commands.sheets import Honour
from timaeus_rules.cities.events import Found, MissesCounted, RolledInPrivate
from timaeus_rules.cities.model.dossiers import Direction, Side
from timaeus_rules.cities.state import Mood, Outcome, Phase

UP, DOWN, STAY = Direction
SUCCESS, STALEMATE, FAILURE = Outcome


def reviewing(outcome, *loyalties):
    squad = Squad(*loyalties)
    squad.play(GM, OpenReview(outcome))
    return squad


def balloting(*loyalties):
    """Odile is a decorated Sergent, and the only one profiled."""
    squad = reviewing(FAILURE, *loyalties)
    squad.soldier().rank, squad.soldier().awards = "Sergent", ["The Rivet"]
    squad.deadline()
    return squad


def test_one_shift_in_each_downtime_within_the_range():
    squad = Squad(9, 12)
    assert "only in a downtime" in squad.refusal(ANA, Shift(DOWN))
    for _ in range(2):
        squad.play(GM, CallDowntime())
        squad.play(ANA, Shift(DOWN))
        assert "already" in squad.refusal(ANA, Shift(UP))
    assert "no further up" in squad.refusal(BEN, Shift(UP))
    squad.deadline()
    assert (squad.loyalty(), squad.loyalty(BEN), squad.window.title) == (7, 12, "Mission 1")


def test_a_downtime_after_the_review_leads_to_the_next_mission():
    squad = balloting(9, 9)
    assert "must wait" in squad.refusal(GM, CallDowntime())
    squad.deadline()
    squad.deadline()
    assert "has had its review" in squad.refusal(GM, OpenReview(SUCCESS))
    squad.play(GM, CallDowntime())
    squad.deadline()
    assert (squad.window.title, squad.window.length) == ("Mission 2", None)
    assert "ends with its review" in squad.refusal(GM, EndWait())


@pytest.mark.parametrize("outcome", Outcome)
@pytest.mark.parametrize("direction", [UP, DOWN])
def test_which_way_is_free(outcome, direction):
    squad, free = reviewing(outcome), (outcome, direction) in ((SUCCESS, UP), (FAILURE, DOWN))
    squad.play(ANA, AnswerReview(direction), () if free else MISS)
    assert squad.loyalty() == 9
    squad.deadline()
    assert (squad.loyalty(), squad.loyalty(BEN), squad.state.moves_owed) == (9 + free * direction.step, 9, not free)


@pytest.mark.parametrize(("loyalty", "total"), [(3, 5), (4, 6), (9, 6), (10, 5)])
def test_the_hardened_roll_at_minus_one(loyalty, total):
    squad = reviewing(STALEMATE, loyalty)
    squad.play(ANA, AnswerReview(UP), [3, 3])
    assert squad.last(RolledInPrivate).roll.total == total


@pytest.mark.parametrize(
    ("faces", "loyalty", "subjects", "misses"),
    [(FULL, 8, [CLEO], 0), (PARTIAL, 8, [ANA, CLEO], 0), (MISS, 9, [CLEO], 1)],
)
def test_the_reviews_roll(faces, loyalty, subjects, misses):
    squad = reviewing(SUCCESS)
    squad.play(ANA, AnswerReview(DOWN), faces)
    assert "that is your answer" in squad.refusal(ANA, AnswerReview(STAY))
    squad.deadline([3])
    assert (squad.loyalty(), squad.state.mission.subjects, squad.last(MissesCounted).misses) == (
        loyalty,
        subjects,
        misses,
    )
    for _ in range(misses):
        squad.play(GM, MakeOwedMove())
    assert "owed no move" in squad.refusal(GM, MakeOwedMove())


def test_the_bag_pays_only_when_the_review_is_over_and_an_overdraft_is_despair():
    squad = reviewing(STALEMATE)
    assert "no Hope" in squad.refusal(ANA, AnswerReview(UP, Mood.HOPE))
    squad.state.hope = 1
    for seat, push in ((ANA, Mood.HOPE), (BEN, Mood.HOPE), (CLEO, Mood.DESPAIR)):
        squad.play(seat, AnswerReview(UP, push), [3, 3])
        assert squad.last(RolledInPrivate).roll.total == 7
    assert squad.bag == (1, 0)
    squad.deadline()
    assert (squad.bag, [each.gains for each in squad.state.soldiers.values()]) == ((0, 2), [[], [], []])


def test_a_private_roll_can_be_rerolled_once_until_accepted():
    squad = reviewing(STALEMATE)
    for seat in (ANA, BEN):
        squad.play(seat, AnswerReview(DOWN), MISS)
    squad.play(ANA, Reroll(), FULL)
    squad.play(BEN, AcceptRoll())
    assert ["stands" in squad.refusal(seat, Reroll()) for seat in (ANA, BEN)] == [True, True]
    assert squad.bag == (0, 0)
    squad.deadline()
    assert (squad.loyalty(), squad.bag) == (8, (0, 1))


def test_forward_counts_in_the_review_and_then_everyones_is_gone():
    squad = reviewing(STALEMATE)
    squad.soldier().forward = squad.soldier(BEN).forward = 1
    squad.play(ANA, AnswerReview(UP), [3, 3])
    assert (squad.last(RolledInPrivate).roll.total, squad.soldier().forward) == (7, 1)
    squad.deadline()
    assert (squad.soldier().forward, squad.soldier(BEN).forward) == (0, 0)


@pytest.mark.parametrize(
    ("outcome", "lots", "subjects"), [(FAILURE, [2], [CLEO]), (SUCCESS, [1], [ANA]), (STALEMATE, [3, 1], [ANA, CLEO])]
)
def test_who_is_profiled(outcome, lots, subjects):
    squad = reviewing(outcome)
    squad.soldier(BEN).rank = squad.soldier(CLEO).rank = "Caporal"
    squad.deadline(lots)
    assert squad.state.mission.subjects == subjects


def test_one_capitaines_request_a_mission_and_nobody_is_profiled_twice():
    squad = reviewing(SUCCESS)
    assert "takes a Capitaine" in squad.refusal(ANA, RequestProfile("Mirabel"))
    squad.soldier().rank, squad.soldier(BEN).rank = "Capitaine", "Major"
    squad.play(ANA, RequestProfile("Mirabel"))
    squad.play(BEN, RequestProfile("Odile"))
    assert "already" in squad.refusal(ANA, RequestProfile("Bastien"))
    squad.play(CLEO, AnswerReview(DOWN), PARTIAL)
    squad.deadline([2, 1])
    assert squad.state.mission.subjects == [BEN, CLEO]


@pytest.mark.parametrize(
    ("loyalty", "cleo", "total"), [(9, True, 3), (9, False, 2), (9, "silent", 2), (9, "away", 3), (10, True, 4)]
)
def test_a_profiles_bonuses(loyalty, cleo, total):
    squad = balloting(loyalty, 9, 9)
    assert "only for a teammate" in squad.refusal(ANA, Vouch("Odile"))
    squad.play(BEN, Vouch("Odile"))
    if cleo == "away":
        squad.change_seat(CLEO, away=True)
    elif cleo != "silent":
        squad.play(CLEO, Vouch("Odile", cleo))
    squad.deadline([1, 1])
    assert squad.last(RolledInPrivate).roll.total == total


@pytest.mark.parametrize(
    ("loyalty", "faces", "discloses", "number", "leaning"),
    [
        (4, FULL, False, None, None),
        (4, FULL, True, 4, Side.REVOLUTION),
        (4, PARTIAL, False, None, Side.REVOLUTION),
        (5, PARTIAL, False, None, None),
        (10, PARTIAL, False, None, Side.CITIZENSHIP),
        (9, MISS, False, 9, None),
        (11, MISS, False, 11, Side.CITIZENSHIP),
    ],
)
def test_what_the_gm_learns_and_what_follows(loyalty, faces, discloses, number, leaning):
    squad = balloting(loyalty, 9)
    squad.deadline(faces)
    if discloses:
        squad.play(ANA, Disclose(True))
    squad.deadline()
    finding, soldier = squad.last(Found).finding, squad.soldier()
    assert (finding.number, finding.leaning, soldier.honour_due) == (number, leaning, leaning is Side.CITIZENSHIP)
    re_educated = (loyalty + 3, "Soldat", []) if leaning is Side.REVOLUTION else (loyalty, "Sergent", ["The Rivet"])
    assert (squad.loyalty(), soldier.rank, soldier.awards) == re_educated
    squad.play(GM, Honour("Odile", "The Bolt"))
    assert not squad.soldier().honour_due


def test_nothing_looks_the_same_however_it_came_about():
    seen = []
    for loyalty, faces in ((2, FULL), (7, PARTIAL)):
        squad = balloting(loyalty, 9)
        squad.deadline(faces)
        seen.append((squad.deadline(), squad.view(GM)))
    assert seen[0] == seen[1]


def test_profiles_come_after_the_shifts_and_a_lone_soldier_has_no_ballot():
    squad = reviewing(FAILURE, 5)
    squad.play(ANA, AnswerReview(DOWN))
    squad.deadline([1, *MISS])
    assert squad.state.phase is Phase.PROFILING
    squad.deadline()
    assert squad.last(Found).finding.number == 4
