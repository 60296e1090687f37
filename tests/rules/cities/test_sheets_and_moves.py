"""Soldiers, their sheets, and moves."""

import pytest

from tests.rules.cities.squad import ANA, BEN, FULL, GM, MISS, Squad
from timaeus_rules.cities.commands.fates import Die, Exit, RefuseDeath, SetCondition
from timaeus_rules.cities.commands.gains import Grant, Spend
from timaeus_rules.cities.commands.moves import AcceptRoll, Attempt, CallForMove, MakeMove, Reroll
from timaeus_rules.cities.commands.sheets import EditSheet, Enlist, Honour, SetFact
from timaeus_rules.cities.events import Rolled
from timaeus_rules.cities.model.dossiers import Dossier, Side
from timaeus_rules.cities.model.rolls import Grade
from timaeus_rules.cities.model.soldiers import Condition, Gain
from timaeus_rules.cities.model.uses import Use
from timaeus_rules.cities.state import Mood
from timaeus_rules.core.seats import only

HEART = MakeMove(Attempt("heart"))


def test_a_soldier_starts_as_a_soldat_with_an_envelope_that_cannot_be_changed():
    squad = Squad(start=False)
    assert (squad.soldier().rank, set(squad.soldier().stats.values()), Dossier().loyalty) == ("Soldat", {0}, 9)
    assert "cannot be changed" in squad.refusal(ANA, Enlist("Odile", Side.CITIZENSHIP))
    assert "Commander" in squad.refusal(GM, Enlist("Boss", Side.CITIZENSHIP))
    assert "not begun" in squad.refusal(ANA, HEART)


def test_a_new_holder_seals_a_new_envelope_and_nobody_is_told():
    squad = Squad(3, 9)
    squad.state.private[ANA] = Dossier()
    (event,) = squad.play(ANA, Enlist("Someone else", Side.CITIZENSHIP))
    assert (event.audience, squad.soldier().name, squad.view(ANA).own.wish) == (only(ANA), "Odile", Side.CITIZENSHIP)


def test_stats_and_notes():
    squad = Squad()
    squad.play(ANA, EditSheet("heart +2, Face: −1; Guts 3", "Owes Luc a coat"))
    assert [squad.soldier().stats[each] for each in ("Heart", "Face", "Guts")] == [2, -1, 3]
    assert "from -3 to 3" in squad.refusal(ANA, EditSheet("Heart 4"))
    assert "Did you mean Heart" in squad.refusal(ANA, EditSheet("Haert 1"))
    assert "not a stat" in squad.refusal(ANA, EditSheet("Ammo 3"))
    assert "cannot read" in squad.refusal(ANA, EditSheet("Heart"))
    assert "Only the GM" in squad.refusal(BEN, EditSheet("Heart 1", soldier="Odile"))


def test_counts_are_set_or_moved_and_rank_is_the_gms():
    squad = Squad()
    for to in ("5", "+2", "-3"):
        squad.play(ANA, SetFact("Ammo", to))
    assert squad.soldier().ammo == 4
    assert "from 0" in squad.refusal(ANA, SetFact("ammo", "-5"))
    assert "Only the GM" in squad.refusal(ANA, SetFact("rank", "Major"))
    assert "already" in squad.refusal(ANA, SetFact("name", "bastien"))


def test_the_ladder_can_be_edited_but_keeps_soldat_and_capitaine():
    squad = Squad()
    squad.play(GM, Honour("Odile"))
    squad.configure("ranks", "soldat, Chef, capitaine")
    assert squad.soldier().rank == "Chef"
    squad.play(GM, Honour("Odile"))
    assert "nothing higher" in squad.refusal(GM, Honour("Odile"))
    with pytest.raises(Exception, match="include Capitaine"):
        squad.configure("ranks", "Soldat, Chef")


@pytest.mark.parametrize(
    ("total", "grade"), [(6, Grade.MISS), (7, Grade.PARTIAL), (9, Grade.PARTIAL), (10, Grade.FULL)]
)
def test_a_move_is_two_dice_a_stat_and_modifiers(total, grade):
    squad = Squad()
    squad.play(ANA, EditSheet("Heart 2"))
    (event,) = squad.play(ANA, MakeMove(Attempt("Heart", modifier=1)), [1, total - 4])
    assert (event.roll.total, event.roll.grade) == (total, grade)


def test_forward_counts_once_and_ongoing_and_tokens_always():
    squad = Squad()
    for what, to in (("forward", "+2"), ("ongoing", "-1"), ("token", "despair")):
        squad.play(GM, SetFact(what, to, "Odile"))
    assert [squad.play(ANA, HEART, [3, 3])[0].roll.total for _ in range(2)] == [6, 4]


def test_a_called_move_is_rolled_once():
    squad = Squad()
    squad.play(GM, CallForMove("Odile", Attempt("Calm", "Hold still", -1)))
    assert squad.play(ANA, MakeMove(), [3, 3])[0].roll.total == 5
    assert "No roll is asked" in squad.refusal(ANA, MakeMove())


@pytest.mark.parametrize(("hope", "bag"), [(1, (0, 0)), (0, (0, 1))])
def test_anyone_can_reroll_once_for_a_hope_or_else_a_despair_and_the_new_roll_stands(hope, bag):
    squad = Squad()
    squad.state.hope = hope
    squad.play(ANA, HEART, FULL)
    squad.play(BEN, Reroll(), MISS)
    assert (squad.last(Rolled).roll.total, squad.bag, squad.soldier(BEN).gains) == (3, bag, [])
    assert "stands" in squad.refusal(ANA, Reroll())


def test_only_the_last_roll_can_be_rerolled_and_only_until_its_roller_accepts():
    squad = Squad()
    squad.play(ANA, HEART)
    squad.play(BEN, HEART)
    assert "stands" in squad.refusal(ANA, Reroll(1))
    assert "only their player" in squad.refusal(ANA, AcceptRoll())
    squad.play(BEN, AcceptRoll())
    assert "stands" in squad.refusal(ANA, Reroll(2))


def test_a_feat_goes_with_its_roll():
    squad, heroic = Squad(), MakeMove(Attempt("Heart", modifier=2, heroic=True))
    squad.play(ANA, heroic, FULL)
    assert squad.soldier().gains == [Gain.FEAT]
    squad.play(BEN, Reroll(), [5, 5])
    assert squad.soldier().gains == []
    squad.play(ANA, heroic, FULL)
    squad.play(ANA, Spend(Use.FEAT_TOKEN))
    assert (squad.soldier().token, squad.state.last_roll) == (1, None)


def test_death_is_refused_only_with_a_hope():
    squad = Squad()
    squad.play(GM, SetCondition("Odile", Condition.DYING))
    assert "no Hope" in squad.refusal(ANA, RefuseDeath())
    squad.play(GM, Grant(Mood.HOPE))
    squad.play(BEN, RefuseDeath("Odile"))
    assert (squad.soldier().condition, squad.bag) == (Condition.UNCONSCIOUS, (0, 0))
    assert "unconscious" in squad.refusal(ANA, HEART)
    squad.next_mission()
    assert squad.soldier().condition is Condition.STANDING


def test_the_dead_leave_their_hope_to_the_table_and_their_player_starts_afresh():
    squad = Squad(2, 9)
    squad.play(GM, Grant(Mood.HOPE, "Odile", 2))
    squad.play(ANA, Spend(Use.BAG))
    assert "not dying" in squad.refusal(GM, Die("Odile"))
    squad.play(GM, SetCondition("Odile", Condition.DYING))
    assert "Only Odile's player" in squad.refusal(BEN, Die("Odile"))
    squad.play(ANA, Die())
    assert (squad.bag, squad.state.private[ANA].hope) == ((2, 0), 0)
    squad.play(ANA, Enlist("Odile II", Side.CITIZENSHIP))
    assert squad.loyalty() == 9


@pytest.mark.parametrize(("setting", "hope"), [("on", 1), ("off", 0)])
def test_a_chosen_exit(setting, hope):
    squad = Squad()
    squad.configure("more-hope", setting)
    squad.play(ANA, Exit("She walks east."))
    assert (ANA in squad.state.soldiers, squad.state.hope) == (False, hope)
