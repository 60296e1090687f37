"""The Future Bag, and all that fills and empties it."""

import pytest

from tests.rules.cities.squad import ANA, BEN, CLEO, FULL, GM, MISS, PARTIAL, Squad
from timaeus_rules.cities.commands.fates import Die, SetCondition
from timaeus_rules.cities.commands.gains import Grant, HandOutDespair, Spend
from timaeus_rules.cities.commands.missions import CallDowntime
from timaeus_rules.cities.commands.moments import AdmireMoment, RollMoment, TellMoment
from timaeus_rules.cities.commands.moves import Attempt, MakeMove
from timaeus_rules.cities.commands.reviews import OpenReview
from timaeus_rules.cities.commands.scenes import OfferScene, TakeScene
from timaeus_rules.cities.commands.sheets import SetFact
from timaeus_rules.cities.commands.ventures import JoinVenture
from timaeus_rules.cities.events import Rolled
from timaeus_rules.cities.model.soldiers import Condition, Gain, Token
from timaeus_rules.cities.model.uses import Use
from timaeus_rules.cities.play import bag
from timaeus_rules.cities.state import Cause, Mood, Outcome


def test_hope_is_spent_from_ones_own_then_the_tables_then_the_largest_holders():
    state, left = Squad().state, []
    for maker, points in ((ANA, 1), (BEN, 1), (CLEO, 2), (None, 1)):
        bag.put(state, Mood.HOPE, maker, points)
    for _ in range(3):
        bag.take(state, Mood.HOPE, ANA)
        left.append([state.private[seat].hope for seat in (ANA, BEN, CLEO)])
    assert (left, state.hope) == ([[0, 1, 2], [0, 1, 2], [0, 1, 1]], 2)


def test_a_player_sees_their_own_points_and_the_gm_the_totals():
    squad = Squad()
    squad.play(GM, Grant(Mood.DESPAIR, "Odile", 3))
    squad.play(GM, Grant(Mood.DESPAIR))
    assert (squad.view(ANA).own.despair, squad.view(BEN).own.despair, squad.view(GM).files.despair) == (3, 0, 4)
    assert (squad.view(ANA).files, squad.view(GM).own, squad.soldier().gains) == (None, None, [Gain.DESPAIR])


@pytest.mark.parametrize(
    ("mood", "use", "field", "after"),
    [
        (Mood.HOPE, Use.MEND, "wounds", 2),
        (Mood.HOPE, Use.STAGGER, "condition", Condition.STANDING),
        (Mood.DESPAIR, Use.ONGOING, "desperate", True),
        (Mood.DESPAIR, Use.RESOURCES, "resources", 2),
        (Mood.DESPAIR, Use.AMMO, "ammo", 4),
        (Mood.DESPAIR, Use.HEAL, "wounds", 1),
        (Mood.DESPAIR, Use.WAKE, "condition", Condition.STANDING),
    ],
)
def test_what_a_gain_buys_for_any_soldier(mood, use, field, after):
    squad = Squad()
    squad.soldier(BEN).wounds, squad.soldier(BEN).condition = 4, Condition.UNCONSCIOUS
    squad.play(GM, Grant(mood, "Odile"))
    squad.play(ANA, Spend(use, "Bastien"))
    assert (getattr(squad.soldier(BEN), field), squad.bag) == (after, (0, int(mood is Mood.DESPAIR)))
    assert "have spent it" in squad.refusal(ANA, Spend(use, "Bastien"))


def test_despairs_ongoing_does_not_stack_and_what_is_unspent_takes_its_default_with_the_next_mission():
    squad = Squad()
    for mood in (Mood.DESPAIR, Mood.DESPAIR, Mood.HOPE):
        squad.play(GM, Grant(mood, "Odile"))
    squad.play(ANA, Spend(Use.ONGOING))
    assert "does not stack" in squad.refusal(ANA, Spend(Use.ONGOING))
    squad.next_mission()
    assert (squad.soldier().desperate, squad.soldier().gains, squad.view(ANA).own.hope) == (False, [], 1)


def test_every_three_history_earned_bring_experience_or_a_token():
    squad = Squad()
    squad.play(ANA, SetFact("history earned", "2"))
    assert squad.soldier().gains == []
    squad.play(ANA, SetFact("history earned", "+7"))
    for use in (Use.EXPERIENCE, Use.LESSON_TOKEN, Use.LESSON_TOKEN):
        squad.play(ANA, Spend(use))
    soldier = squad.soldier()
    assert (soldier.experience, soldier.token, squad.bag, soldier.stats["History"]) == (1, Token.HOPE, (1, 0), 0)


def test_a_hope_token_earns_the_gm_a_despair_token_unless_one_is_held_and_opposites_cancel():
    squad = Squad()
    squad.play(ANA, SetFact("history earned", "6"))
    assert "when a player makes" in squad.refusal(GM, HandOutDespair("Odile"))
    squad.play(ANA, Spend(Use.LESSON_TOKEN))
    squad.play(GM, HandOutDespair("Odile"))
    assert squad.soldier().token is Token.NONE
    squad.soldier(BEN).token = Token.DESPAIR
    squad.play(ANA, Spend(Use.LESSON_TOKEN))
    assert not squad.state.mission.despair_token_due


def test_each_player_takes_one_scene_a_mission():
    squad = Squad()
    assert "on offer" in squad.refusal(ANA, TakeScene("hope"))
    squad.play(GM, OfferScene("Dawn", "Dusk"))
    assert "no Despair" in squad.refusal(CLEO, TakeScene("banish"))
    squad.play(ANA, TakeScene("hope"))
    squad.play(BEN, TakeScene("despair"))
    assert (squad.soldier().gains, squad.soldier(BEN).gains, squad.bag) == ([Gain.HOPE], [Gain.DESPAIR], (0, 1))
    squad.play(CLEO, TakeScene("banish"))
    assert squad.bag == (0, 0)
    assert "has taken" in squad.refusal(ANA, TakeScene("despair"))


@pytest.mark.parametrize(
    ("mood", "faces", "gains", "forward", "despair"),
    [
        (Mood.HOPE, FULL, [Gain.HOPE], 1, 0),
        (Mood.HOPE, PARTIAL, [Gain.HOPE], -1, 0),
        (Mood.HOPE, MISS, [], 0, 0),
        (Mood.DESPAIR, FULL, [Gain.DESPAIR, Gain.EDGE], 0, 1),
        (Mood.DESPAIR, PARTIAL, [Gain.DESPAIR], 1, 1),
        (Mood.DESPAIR, MISS, [Gain.DESPAIR], 0, 2),
    ],
)
def test_one_moment_a_mission(mood, faces, gains, forward, despair):
    squad = Squad()
    squad.play(ANA, TellMoment(mood, "A bird."), faces)
    assert (squad.soldier().gains, squad.soldier().forward, squad.state.despair) == (gains, forward, despair)
    assert "has had a Moment" in squad.refusal(ANA, TellMoment(Mood.HOPE, "Another."))


def test_a_moments_bonuses():
    squad = Squad()
    assert "no Resource" in squad.refusal(ANA, TellMoment(Mood.HOPE, "One", burn=True))
    squad.soldier().resources = 1
    squad.play(ANA, TellMoment(Mood.HOPE, "One", burn=True), [1, 1])
    assert (squad.last(Rolled).roll.total, squad.soldier().resources) == (4, 0)
    second = squad.play(BEN, TellMoment(Mood.HOPE, "Two"))[0].moment.id
    assert "for the others" in squad.refusal(BEN, AdmireMoment(second))
    squad.play(ANA, AdmireMoment(second))
    squad.play(CLEO, AdmireMoment(second), [1, 1])
    assert (squad.last(Rolled).roll.who, squad.last(Rolled).roll.total) == ("Bastien", 3)
    third = squad.play(CLEO, TellMoment(Mood.HOPE, "Three"))[0].moment.id
    squad.play(ANA, AdmireMoment(third))
    squad.play(CLEO, RollMoment(third), [1, 1])
    assert squad.last(Rolled).roll.total == 2


def test_the_review_rolls_a_moment_that_still_waits():
    squad = Squad()
    for seat in (ANA, BEN):
        squad.play(seat, TellMoment(Mood.HOPE, "A bird."))
    squad.play(GM, OpenReview(Outcome.SUCCESS))
    assert (squad.last(Rolled).roll.who, squad.state.mission.moments) == ("Bastien", [])


def test_an_edge_is_for_one_stat_until_downtime():
    squad = Squad()
    squad.play(ANA, TellMoment(Mood.DESPAIR, "Ash."), FULL)
    squad.play(ANA, Spend(Use.MIND))
    squad.next_mission()
    assert [squad.play(ANA, MakeMove(Attempt(stat)), [1, 1])[0].roll.total for stat in ("Mind", "Calm")] == [3, 2]
    squad.play(GM, CallDowntime())
    assert squad.soldier().edges == []


@pytest.mark.parametrize(
    ("cause", "supply", "left"), [(Cause.CHARITY, "resources", [0, 6, 6]), (Cause.DEVICE, "salvage", [0, 1, 1])]
)
def test_a_charity_or_device_needs_everyone_and_is_shared_evenly(cause, supply, left):
    squad = Squad()
    assert "more-hope" in squad.refusal(ANA, JoinVenture(cause))
    squad.configure("more-hope", "on")
    assert "workshop" in squad.refusal(ANA, JoinVenture(Cause.DEVICE))
    squad.configure("workshop", "on")
    assert "the squad has 0" in squad.refusal(ANA, JoinVenture(cause))
    for seat, stock in ((ANA, 2), (BEN, 10), (CLEO, 10)):
        setattr(squad.soldier(seat), supply, stock)
    for seat in (ANA, BEN, CLEO):
        assert squad.bag == (0, 0)
        squad.play(seat, JoinVenture(cause))
    assert ([getattr(each, supply) for each in squad.state.soldiers.values()], squad.bag) == (left, (1, 0))


def test_a_funeral_takes_a_story_and_a_resource_for_each_of_the_dead():
    squad = Squad(9, 9, 9, 9)
    squad.configure("more-hope", "on")
    for name in ("Mirabel", "Luc"):
        squad.play(GM, SetCondition(name, Condition.DYING))
        squad.play(GM, Die(name))
    squad.soldier().resources = 3
    assert "Bastien has too few" in squad.refusal(ANA, JoinVenture(Cause.FUNERAL, "They sang."))
    squad.soldier(BEN).resources = 2
    assert "cannot be empty" in squad.refusal(ANA, JoinVenture(Cause.FUNERAL))
    for seat in (ANA, BEN):
        squad.play(seat, JoinVenture(Cause.FUNERAL, "They sang."))
    assert (squad.soldier().resources, squad.soldier(BEN).resources, squad.bag) == (1, 0, (1, 0))
    assert "Nobody has died" in squad.refusal(ANA, JoinVenture(Cause.FUNERAL, "Again."))
