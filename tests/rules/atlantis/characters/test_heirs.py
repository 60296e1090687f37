"""Newborns, a child's schooling, and who may take a child up."""

import pytest

from tests.harness.rules.atlantis import ANA, BEN, CLEO, GM, Game
from timaeus_rules.atlantis.commands.characters.cast import GiveCharacter, Move, PlayCharacter
from timaeus_rules.atlantis.commands.characters.sheets import CreateCharacter
from timaeus_rules.atlantis.commands.tasks.orders import SetOrder, Terms
from timaeus_rules.atlantis.commands.world import Answer
from timaeus_rules.atlantis.events import ProposalShown
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.atlantis.world.notices import AtlantisFell, Notice
from timaeus_rules.atlantis.year import duties

WAYS_IN = (duties.TakeUp, duties.WriteSheet, duties.MakeCharacter, duties.SitOut)


def ways_in(game, seat):
    owed = (each for each in ATLANTIS.duties(game.state, game.seats) if each.seat == seat)
    return [(type(each), getattr(each, "name", "")) for each in owed if isinstance(each, WAYS_IN)]


@pytest.fixture
def game():
    """Ana has introduced Neith, who is 4 and has a sheet."""
    game = Game()
    game.grant(game.action(kind="introduce", target="Neith, 4"))
    game.play(ANA, CreateCharacter("Neith", 4, "Dance 1, Music 1, Poetry 1", ""))
    return game


@pytest.mark.parametrize("target", ["Neith, 0", "Neith, a newborn", "Neith (aged 0)"])
def test_a_newborn_can_be_introduced(target):
    game = Game()
    game.action(kind="introduce", target=target)
    game.go_to(Phase.AFTERMATH)
    assert [(each.name, each.age) for each in game.state.newcomers] == [("Neith", 1)]


def test_whoever_introduced_a_child_schools_them_by_standing_order_with_their_own_dice(game):
    order = SetOrder("schooling", "Go to school", "none", Terms(2, "❄️"), 5, character="Neith")
    assert "not yours" in game.refusal(BEN, order)
    assert "no player" in game.refusal(ANA, SetOrder("other", "Dig", "Dance", Terms(2), 5, character="Neith"))
    game.play(ANA, order)
    for _ in range(2):
        game.roll_actions(4)
        game.close_year()
    assert (game.character("Neith").school_years, game.pool(ANA, "❄️").size) == (2, 18)


def test_a_childs_order_leaves_their_guardians_action_its_dice(game):
    game.next_year()
    game.play(ANA, SetOrder("schooling", "Go to school", "none", Terms(2, "❄️"), 5, character="Neith"))
    number = game.action(dice="20d10", pools="❄️")
    game.rule(number, 5)
    game.go_to(Phase.AFTERMATH)
    assert len(game.ended(number).faces) == 20


def test_a_bereaved_player_is_offered_each_heir_and_no_new_character_until_the_year_out_is_over(game):
    game.next_year()
    game.grant(game.action(kind="introduce", target="Ptah, 18"))
    game.set("Ione", "life", "dead")
    assert ways_in(game, ANA) == [(duties.WriteSheet, "Ptah"), (duties.TakeUp, "Neith")]
    assert ways_in(game, BEN) == []
    game.set("Theron", "life", "dead")
    assert ways_in(game, BEN) == [(duties.TakeUp, "Neith"), (duties.SitOut, "")]
    game.play(ANA, PlayCharacter("Neith"))
    game.next_year()
    game.go_to(Phase.AFTERMATH)
    assert ways_in(game, BEN) == [(duties.MakeCharacter, "")]


@pytest.mark.parametrize(("answer", "player"), [("agree", BEN), ("object", None)])
def test_another_players_child_is_taken_up_only_if_they_agree(game, answer, player):
    game.set("Theron", "life", "dead")
    game.play(BEN, PlayCharacter("Neith"))
    asked = game.told(ProposalShown)[0]
    assert (game.character("Neith").seat, asked.calls) == (None, (ANA,))
    assert "for Ana to answer" in game.refusal(CLEO, Answer(asked.id, answer))
    game.play(ANA, Answer(asked.id, answer))
    assert (game.character("Neith").seat, game.told(Notice)[-1].calls, game.state.proposals) == (player, (BEN,), {})


def test_a_request_is_dropped_when_the_child_finds_another_player(game):
    game.play(CLEO, PlayCharacter("Neith"))
    game.set("Ione", "life", "dead")
    game.play(ANA, PlayCharacter("Neith"))
    assert (game.character("Neith").seat, game.told(ProposalShown)[-1].standing) == (ANA, "dropped")


def test_nobody_is_asked_for_a_character_who_was_given_up_or_whose_guardian_has_left(game):
    game.play(BEN, GiveCharacter("Theron"))
    game.play(CLEO, PlayCharacter("Theron"))
    game.change_seat(ANA, present=False)
    game.play(BEN, PlayCharacter("Neith"))
    assert [game.character(name).seat for name in ("Theron", "Neith")] == [CLEO, BEN]


def test_a_child_whose_sheet_the_gm_writes_is_still_their_introducers():
    game = Game()
    game.grant(game.action(kind="introduce", target="Neith, 4"))
    game.play(GM, CreateCharacter("Neith", 4, "Dance 1, Music 1, Poetry 1", ""))
    assert game.character("Neith").keeper == ANA


def test_a_guardian_who_is_safe_is_called_to_take_their_child_out_of_a_sinking_city(game):
    game.statist("Kemet", "colony")
    game.play(ANA, Move("Kemet"))
    game.set("world", "fall", "sunk")
    assert set(game.told(AtlantisFell)[0].calls) == {ANA, BEN}
    fleeing = [(each.seat, each.name) for each in ATLANTIS.duties(game.state, game.seats) if type(each) is duties.Flee]
    assert fleeing == [(BEN, "Theron"), (ANA, "Neith"), (GM, "Neith")]
    game.play(ANA, Move("Kemet", "Neith"))
    game.close_year()
    assert [each.name for each in game.state.characters.values()] == ["Ione", "Neith"]
