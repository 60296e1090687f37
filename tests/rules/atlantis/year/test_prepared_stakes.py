"""The rolls and effects that a GM prepares for a stake."""

from dataclasses import replace

from tests.harness.rules.atlantis import ANA, GM, Game
from timaeus_rules.atlantis import ATLANTIS, Phase
from timaeus_rules.atlantis.commands.year.phases import SetStake, TellOutcome
from timaeus_rules.atlantis.state import Chore
from timaeus_rules.atlantis.validation.checks import check_state
from timaeus_rules.core.validation import Counts

PREPARED = SetStake("The bar", offers="Swim: 131\nBail: 4", effects=("Ice: -1", "Ione: life dead"))


def test_a_player_with_every_chore_knows_nothing_of_them():
    bare, prepared = Game(), Game()
    bare.play(GM, SetStake("The bar"))
    prepared.play(GM, PREPARED)
    deputy = replace(bare.seats[ANA], chores=frozenset(Chore))
    for _ in range(2):
        check_state(prepared.state, prepared.seats, Counts(number=0, id=1000), ())
        assert ATLANTIS.known_to(prepared.state, deputy) == ATLANTIS.known_to(bare.state, deputy)
        assert ATLANTIS.view(prepared.state, deputy, prepared.seats).effects == {}
        assert prepared.view(GM).effects == {1: PREPARED.effects}
        bare.close_year(), prepared.close_year()
    prepared.play(GM, TellOutcome("It holds."))
    assert prepared.view(GM).effects == {}


def test_the_rolls_get_their_ids_when_the_turning_point_opens():
    game = Game()
    game.play(GM, PREPARED)
    assert [each.id for each in game.state.year.challenges] == [0, 0]
    game.go_to(Phase.TURNING_POINT)
    assert len({each.id for each in game.view(ANA).challenges} - {0}) == 2
