"""What everyone owes in Fallen Cities, what is asked first, and what the book keeps."""

import pytest

from tests.cogs.book.exports import bare, both
from tests.rules.cities.squad import ANA, BEN, CLEO, FULL, GM, PARTIAL, Squad
from timaeus_rules.cities.commands.endgame import CallEndGame, Persuade, PressHome, TakeTurn
from timaeus_rules.cities.commands.fates import Die, Exit, RefuseDeath, SetCondition, Wake
from timaeus_rules.cities.commands.finale import CrossOver, WriteEnding
from timaeus_rules.cities.commands.gains import Grant, Spend
from timaeus_rules.cities.commands.missions import CallDowntime, EndWait, Shift
from timaeus_rules.cities.commands.moments import TellMoment
from timaeus_rules.cities.commands.moves import Attempt, CallForMove, MakeMove, WithdrawCall
from timaeus_rules.cities.commands.profiles import Vouch
from timaeus_rules.cities.commands.reviews import AnswerReview, MakeOwedMove, OpenReview
from timaeus_rules.cities.commands.sheets import EditSheet, Honour
from timaeus_rules.cities.events import ConditionChanged, EnvelopesOpened, FutureTold, MoveCalled, Rolled
from timaeus_rules.cities.model.dossiers import Direction, Side
from timaeus_rules.cities.model.soldiers import Condition
from timaeus_rules.cities.model.uses import Use
from timaeus_rules.cities.play import bag, duties
from timaeus_rules.cities.state import Mood, Outcome, Phase, State
from timaeus_rules.cities.validation.upgrade import upgrade_state
from timaeus_rules.core.duties import Urgency
from timaeus_rules.writing.attribution import Attribution

R, C = Side


def kinds(squad, seat):
    return [type(duty) for duty in squad.duties(seat)]


def test_the_gm_owes_whatever_play_waits_for():
    squad = Squad(start=False)
    assert kinds(squad, GM) == [duties.Starting]
    squad = Squad()
    assert (kinds(squad, GM), squad.window.awaited) == ([duties.Leading, duties.Offering], (GM,))
    squad.play(GM, OpenReview(Outcome.SUCCESS))
    assert (kinds(squad, GM), squad.window.awaited) == ([], (ANA, BEN, CLEO))
    while squad.state.phase is not Phase.BASE:
        squad.deadline()
    assert (kinds(squad, GM), squad.window.awaited) == ([duties.Regrouping], (GM,))


def test_ready_would_lose_a_private_answer_until_it_is_given_and_everyone_is_awaited_regardless():
    squad = Squad()
    for opening, answer in (
        ((GM, CallDowntime()), Shift(Direction.STAY)),
        ((GM, OpenReview(Outcome.SUCCESS)), AnswerReview(Direction.STAY)),
        ((None, None), Vouch("Bastien")),
    ):
        squad.play(*opening) if opening[0] else squad.deadline([2])
        assert [duty.lost_by_ready for duty in squad.duties(ANA)] == [True]
        squad.play(ANA, answer)
        assert ([duty.lost_by_ready for duty in squad.duties(ANA)], squad.window.awaited) == ([False], (ANA, BEN, CLEO))


def test_staying_put_in_a_downtime_can_be_taken_back():
    squad = Squad()
    squad.play(GM, CallDowntime())
    squad.play(ANA, Shift(Direction.STAY))
    squad.play(ANA, Shift(Direction.DOWN))
    assert squad.loyalty() == 8


def test_each_of_two_calls_rolls_its_own_move_once():
    squad = Squad()
    first, second, third = (
        squad.play(GM, CallForMove("Odile", attempt))[0].move.call
        for attempt in (Attempt("Calm", "Hold still", -1), Attempt("Heart", "Run"), Attempt("Mind", "Think", 2))
    )
    assert squad.window.awaited == (GM, ANA)
    squad.play(ANA, MakeMove(call=first), [3, 3])
    assert (squad.last(Rolled).move.what, squad.last(Rolled).roll.total) == ("Hold still", 5)
    assert (squad.last(MoveCalled).topic, squad.last(MoveCalled).closed) == (f"call:{first}", "rolled")
    assert "That call is over" in squad.refusal(ANA, MakeMove(call=first))
    squad.play(ANA, MakeMove(Attempt("Heart", "Something of my own")))
    assert [duty.move.call for duty in squad.duties(ANA)] == [second, third]
    assert squad.play(ANA, MakeMove(Attempt("Mind")), [3, 3])[0].roll.total == 8
    assert squad.play(GM, WithdrawCall(ANA, second))[0].closed == "dropped"
    assert squad.window.awaited == (GM,)


def test_a_dying_soldier_calls_their_player_and_their_card_cannot_act_on_the_next():
    squad = Squad()
    (card,) = squad.play(GM, SetCondition("Odile", Condition.DYING))
    assert (card.calls, card.can_refuse, squad.window.awaited) == ((ANA,), False, (GM, ANA))
    assert [duty.urgency for seat in (ANA, BEN) for duty in squad.duties(seat)] == [Urgency.THREAT, Urgency.OWED]
    squad.play(GM, SetCondition("Odile", Condition.STANDING))
    (again,) = squad.play(GM, SetCondition("Odile", Condition.DYING))
    assert "not dying" in squad.refusal(GM, Die(ANA, card.id))
    squad.play(GM, Die(ANA, again.id))
    assert squad.warning == "Odile dies, and is out of the game for good."


@pytest.mark.parametrize("waking", [lambda peril: CallDowntime(), lambda peril: Wake(ANA, peril)])
def test_the_unconscious_wake_when_the_scene_is_over(waking):
    squad = Squad()
    squad.state.hope = 1
    squad.play(GM, SetCondition("Odile", Condition.DYING))
    squad.play(BEN, RefuseDeath("Odile"))
    assert duties.Waking in kinds(squad, GM)
    squad.play(GM, waking(squad.soldier().peril))
    assert squad.soldier().condition is squad.last(ConditionChanged).condition is Condition.STANDING


@pytest.mark.parametrize("waits", [1, 2])
def test_nobody_waits_for_the_profile_of_a_soldier_who_has_died(waits):
    squad = Squad()
    squad.play(GM, SetCondition("Odile", Condition.DYING))
    squad.play(GM, OpenReview(Outcome.SUCCESS))
    for _ in range(waits):
        squad.deadline([1])
    assert squad.state.mission.subjects == [ANA]
    squad.play(ANA, Die())
    assert squad.state.phase is Phase.BASE


def test_an_empty_squad_has_no_review_and_no_downtime():
    squad = Squad(9)
    squad.play(ANA, Exit("She goes."))
    assert "Odile leaves the game for good" in squad.warning
    assert "for nobody" in squad.refusal(GM, CallDowntime())
    assert squad.play(GM, OpenReview(Outcome.FAILURE))[-1].passage.heading == "Mission 1 is a failure"
    assert squad.state.phase is Phase.BASE


def test_moving_on_warns_of_all_that_lapses_or_is_rolled_and_otherwise_of_nothing():
    squad = Squad()
    squad.play(ANA, TellMoment(Mood.DESPAIR, "Ash."), PARTIAL)
    squad.play(BEN, TellMoment(Mood.HOPE, "A bird."))
    squad.play(GM, CallForMove("Mirabel", Attempt("Calm")))
    squad.play(GM, OpenReview(Outcome.SUCCESS), [1, 1])
    assert ("from Mirabel have not been rolled" in squad.warning, "Bastien's Moment" in squad.warning) == (True, True)
    squad.play(GM, EndWait(awaited=(BEN,)))
    assert "review” ends now, without waiting for Seat 3. Whoever has not answered stays put." in squad.warning
    squad.deadline()
    squad.deadline()
    squad.play(GM, EndWait(squad.state.wait))
    assert squad.warning.startswith("The unspent gains of Odile are chosen for them")
    for wait in (lambda: squad.state.wait, lambda: None):
        squad.play(GM, OpenReview(Outcome.SUCCESS))
        assert not squad.warning
        while squad.state.phase is not Phase.BASE:
            squad.deadline()
        squad.play(GM, EndWait(wait()))
        assert squad.warning == ("" if wait() else "Mission 4 begins, with no downtime before it.")


@pytest.mark.parametrize("hidden", [6, 7, 8])
def test_the_endgame_names_who_may_die_without_saying_who_stands_at_7(hidden):
    squad = Squad(12, 3, hidden)
    squad.play(ANA, CallEndGame())
    assert "That could be Bastien or Mirabel." in squad.warning
    assert (kinds(squad, CLEO), squad.window.awaited) == ([duties.Wavering], (ANA,))
    squad.play(ANA, TakeTurn(steels=False))
    assert not squad.warning
    squad.play(GM, EndWait())
    assert squad.warning.endswith("at Loyalty 7 is killed. It could be Mirabel.")


def test_steeling_oneself_to_the_end_warns_and_so_does_a_purge():
    squad = Squad(12, 2, 7, 11)
    squad.play(ANA, CallEndGame())
    squad.deadline()
    squad.play(BEN, TakeTurn(steels=True))
    assert ("could be Mirabel" in squad.warning, squad.state.gone[0].name) == (True, "Mirabel")
    squad = Squad(12, 2, 7)
    squad.play(ANA, CallEndGame())
    assert squad.play(ANA, Persuade("Mirabel"), FULL)[0].calls == (CLEO,)
    squad.play(ANA, PressHome(purges=True))
    assert squad.warning.startswith("Mirabel is purged, and is out of the game for good.")


def test_writing_is_not_replaced_unasked():
    squad = Squad()
    squad.play(ANA, EditSheet(notes="Owes Remy a coat"))
    squad.play(GM, EditSheet(notes="A spy", soldier="Odile"))
    assert "Owes Remy a coat" in squad.warning
    squad.play(GM, WriteEnding("tribes revolution", "Cake."))
    squad.play(GM, WriteEnding("tribes revolution", ""))
    assert "thrown away" in squad.warning


def test_a_button_pressed_twice_acts_once():
    squad = Squad()
    squad.play(GM, Grant(Mood.HOPE, "Odile", 2))
    squad.state.moves_owed, squad.soldier().honour_due = 2, True
    for seat, command in ((ANA, Spend(Use.BAG, held=2)), (GM, MakeOwedMove(2)), (GM, Honour("Odile", if_due=True))):
        squad.play(seat, command)
        squad.refusal(seat, command)
    assert (squad.state.hope, squad.state.moves_owed, squad.soldier().rank) == (1, 1, "Caporal")


def test_only_the_uses_that_would_work_are_open():
    squad = Squad()
    squad.soldier(BEN).wounds = 1
    squad.play(GM, Grant(Mood.HOPE, "Odile"))
    assert squad.view(ANA).own.uses == {Use.BAG: [ANA], Use.MEND: [BEN]}


def test_an_envelope_earns_its_hope_by_loyalty_and_not_by_side():
    squad = Squad(12, 5, 8, 7, wishes=(C, R, R, C))
    squad.play(ANA, CallEndGame())
    assert (squad.last(EnvelopesOpened).fulfilled, squad.last(FutureTold).hope) == (("Odile", "Bastien"), 2)


def test_the_book_has_all_that_the_table_was_told():
    squad = Squad(12, 1, 11, 2, 10, wishes=(C, C, C, R, C))
    bag.put(squad.state, Mood.HOPE, None)
    squad.play(GM, SetCondition("Mirabel", Condition.DYING))
    squad.play(BEN, RefuseDeath("Mirabel"))
    squad.next_mission()
    for seat, loyalty in enumerate((12, 1, 11, 2, 10), ANA):
        squad.state.private[seat].loyalty = loyalty
    squad.play(ANA, CallEndGame())
    squad.play(BEN, CrossOver(crosses=True))
    assert (squad.last(FutureTold).hope, squad.last(FutureTold).lost, squad.bag) == (3, 1, (4, 1))
    for book in both(bare(*squad.events)):
        for told in (
            "Mirabel is dying",
            "Bastien saves Mirabel",
            "Bastien was a double agent all along",
            "The renaissance",
            "Children ride the great lifts down to the grass",
        ):
            assert told in book
    assert both(bare(*squad.events))[1].count("Mission 1 is a success") == 1


def test_a_call_that_the_first_version_stored_is_rolled_by_its_old_button():
    squad = Squad()
    stored = squad.state.model_dump(mode="json")
    for soldier in stored["soldiers"].values():
        soldier["called_to"] = {"stat": "Calm", "what": "Lie still"} if soldier["seat"] == ANA else None
    upgrade_state(stored, Attribution({}, {}))
    squad.state = State.model_validate(stored)
    squad.play(GM, CallForMove("Odile", Attempt("Heart")))
    assert squad.play(ANA, MakeMove(call=0))[0].move.what == "Lie still"
