"""The EndGame, from the poll to the future."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.harness.effort import EFFORT
from tests.rules.cities.squad import ANA, BEN, CLEO, DION, FULL, GM, MISS, NAMES, PARTIAL, Squad
from timaeus_rules.cities.commands.endgame import AnswerPersuader, CallEndGame, Persuade, PressHome, TakeTurn
from timaeus_rules.cities.commands.finale import CrossOver, WriteEnding
from timaeus_rules.cities.events import Allocated, FutureTold, Polled
from timaeus_rules.cities.model.dossiers import Dossier, Side
from timaeus_rules.cities.model.endings import ENDINGS
from timaeus_rules.cities.model.futures import ENDING_KEYS, Future, future_of
from timaeus_rules.cities.model.soldiers import Token
from timaeus_rules.cities.play import bag
from timaeus_rules.cities.state import Mood, Phase
from timaeus_rules.refusal import Refusal

R, C = Side


def called(*loyalties, wishes=(), hope=()):
    squad = Squad(*loyalties, wishes=wishes)
    for maker, points in hope:
        bag.put(squad.state, Mood.HOPE, maker, points)
    squad.play(ANA, CallEndGame())
    return squad


def in_silence(squad):
    """Gives those who had a turn, in order."""
    speakers = []
    while squad.state.phase is not Phase.ENDED:
        speakers += squad.window.awaited if squad.state.phase is Phase.PERSUASION else ()
        squad.deadline()
    return speakers


def test_it_is_called_only_from_either_end():
    assert "yours is 2" in Squad(2, 9).refusal(ANA, CallEndGame())


def test_unopposed_everyone_joins_the_glorious_leader():
    squad = called(12, 7, 5, wishes=(C, C, R))
    assert (squad.last(Polled).unopposed, set(squad.state.endgame.sides.values())) == (True, {C})
    assert (squad.last(FutureTold).winner, squad.last(FutureTold).hope, len(squad.state.soldiers)) == (C, 2, 3)


def test_the_caller_goes_first_and_the_sides_alternate_until_one_runs_out():
    squad = Squad(4, 3, 10, 1, 5)
    squad.play(DION, CallEndGame())
    assert "not for you" in squad.refusal(ANA, TakeTurn(True))
    assert in_silence(squad) == [DION, CLEO, ANA, BEN]


def test_two_at_an_end_stop_it_even_before_the_first_turn():
    assert called(1, 12, 6).last(Allocated).cut_short
    squad = called(1, 11, 4)
    squad.play(ANA, TakeTurn(True))
    squad.play(BEN, TakeTurn(True))
    assert (squad.loyalty(), squad.loyalty(BEN), squad.last(Allocated).cut_short) == (1, 12, True)


def test_who_is_swayed_far_enough_declares_and_gets_a_turn():
    squad = called(1, 10, 5)
    assert "uncommitted" in squad.refusal(ANA, Persuade("Bastien"))
    squad.play(ANA, Persuade("Mirabel"), FULL)
    squad.play(ANA, PressHome(False))
    assert (squad.loyalty(CLEO), in_silence(squad)) == (4, [BEN, CLEO])


def test_a_purge_costs_a_despair_and_leaves_their_hope_to_the_table():
    squad = called(1, 10, 8, wishes=(C, R, C), hope=[(CLEO, 2)])
    squad.play(ANA, Persuade("Mirabel"), FULL)
    squad.play(ANA, PressHome(True))
    in_silence(squad)
    assert (CLEO in squad.state.soldiers, squad.last(FutureTold).hope, squad.last(FutureTold).despair) == (False, 2, 1)


def test_a_partial_does_nothing_and_after_a_miss_the_target_may_move_away():
    squad = called(1, 10, 7)
    squad.play(ANA, Persuade("Mirabel"), PARTIAL)
    squad.play(BEN, Persuade("Mirabel"), MISS)
    assert (squad.loyalty(CLEO), squad.window.awaited) == (7, (CLEO,))
    squad.play(CLEO, AnswerPersuader(True))
    assert (squad.loyalty(CLEO), squad.state.endgame.winner) == (6, R)


def test_moving_away_staying_and_silence_look_alike():
    seen = []
    for recoils in (True, False, None):
        squad = called(1, 10, 7)
        squad.play(ANA, Persuade("Mirabel"), MISS)
        events = squad.deadline() if recoils is None else squad.play(CLEO, AnswerPersuader(recoils))
        seen.append(([each for each in events if each.audience == "table"], squad.view(GM)))
    assert seen[0] == seen[1] == seen[2]


def test_who_is_away_is_not_waited_for():
    squad = called(1, 10, 4)
    squad.change_seat(BEN, away=True)
    squad.play(ANA, TakeTurn(False))
    assert squad.window.awaited == (CLEO,)


@pytest.mark.parametrize(("loyalty", "winner", "despair"), [(5, R, 0), (6, R, 0), (7, None, 1), (8, C, 0), (9, C, 0)])
def test_allocation(loyalty, winner, despair):
    squad = called(1, 12, loyalty)
    assert (squad.last(Allocated).winner, squad.state.despair) == (winner, despair)


@pytest.mark.parametrize(("crosses", "hope", "despair"), [(True, 9, 1), (False, 5, 0), (None, 5, 0)])
def test_the_winners_the_tables_and_a_double_agents_hope_count(crosses, hope, despair):
    squad = called(1, 12, 5, wishes=(R, R, R), hope=[(ANA, 1), (None, 2), (BEN, 4)])
    squad.soldier().token = Token.HOPE
    assert "Only a loser" in squad.refusal(ANA, CrossOver(True))
    squad.deadline() if crosses is None else squad.play(BEN, CrossOver(crosses))
    assert (squad.last(FutureTold).hope, squad.last(FutureTold).despair) == (hope, despair)


def test_under_the_status_quo_everyones_hope_counts_and_the_gm_can_rewrite_the_ending():
    squad = Squad(1, 12, wishes=(R, C))
    squad.play(GM, WriteEnding("renaissance status-quo", "Cake."))
    squad.play(ANA, CallEndGame())
    assert (squad.last(FutureTold).hope, squad.last(FutureTold).text) == (2, "Cake.")


@pytest.mark.parametrize(
    ("future", "bags"),
    [
        (Future.UNDISCOVERED, [(0, 0), (3, 3)]),
        (Future.RENAISSANCE, [(1, 0), (6, 3)]),
        (Future.LONG_CLIMB, [(5, 3), (4, 3)]),
        (Future.DEAD_EARTH, [(0, 1), (2, 8)]),
        (Future.EXTINCTION, [(2, 7), (2, 6)]),
        (Future.HUNTED, [(2, 5), (2, 4)]),
        (Future.TRIBES, [(2, 3), (3, 5)]),
    ],
)
def test_the_futures(future, bags):
    assert {future_of(*each) for each in bags} == {future}


def test_there_are_21_endings():
    assert (set(ENDINGS), len(set(ENDINGS.values()))) == (set(ENDING_KEYS), 21)


@settings(max_examples=50 * EFFORT)
@given(
    caller=st.sampled_from((1, 12)),
    others=st.lists(st.integers(1, 12), max_size=7),
    wishes=st.lists(st.sampled_from(Side), min_size=8, max_size=8),
    silence=st.sampled_from((0, 0.3, 1)),
    chance=st.randoms(use_true_random=True),
)
def test_every_endgame_ends_with_exactly_one_future(caller, others, wishes, silence, chance):
    squad = called(caller, *others, wishes=wishes, hope=[(ANA, 2), (None, 1)])
    squad.randint = chance.randint
    for _ in range(3 * (len(others) + 1)):
        if squad.state.phase is Phase.ENDED:
            break
        assert squad.window.length
        assert not squad.window.hold
        if chance.random() < 0.1:
            squad.state.private[chance.choice(list(squad.seats))] = Dossier(loyalty=chance.randint(1, 12), hope=5)
        yes = chance.random() < 0.5
        options = [TakeTurn(yes), PressHome(yes), AnswerPersuader(yes), CrossOver(yes), *map(Persuade, NAMES.values())]
        chance.shuffle(options)
        if chance.random() < silence or not any(_plays(squad, each) for each in options):
            squad.deadline()
    assert squad.state.phase is Phase.ENDED
    squad.deadline()
    (told,) = (each for each in squad.events if isinstance(each, FutureTold))
    assert told.future is future_of(told.hope, told.despair) is squad.state.endgame.future
    assert 0 <= told.hope <= squad.state.hope


def _plays(squad, command):
    try:
        return squad.play(squad.window.awaited[0], command)
    except Refusal:
        return None


def test_it_cannot_be_called_while_a_soldiers_secrets_are_sealed():
    squad = Squad(1, 9)
    squad.state.private[BEN].sealed = "from an import"
    assert "still sealed" in squad.refusal(ANA, CallEndGame())
    squad.change_seat(BEN, present=False)
    squad.play(ANA, CallEndGame())
    assert squad.state.endgame
