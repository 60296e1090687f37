"""Which subjects count as magic or high technology after the Fall."""

import pytest

from tests.harness.rules.atlantis import ANA, Game
from timaeus_rules.atlantis.commands.characters.cast import Move
from timaeus_rules.atlantis.commands.characters.sheets import Edit, EditCharacter


def learn(subject, level=6):
    return EditCharacter(Edit(skills=f"{subject} {level}"))


@pytest.fixture
def game():
    """Atlantis has fallen, and Ione lives in a colony of potency 5."""
    game = Game()
    game.statist("Kemet", "colony", 5)
    game.set("world", "fall", "abandoned")
    game.play(ANA, Move("Kemet"))
    return game


@pytest.mark.parametrize("subject", ["Theoretical physics", "Sorcery", "Astrophysics", "Blood MAGIC"])
def test_a_subject_whose_name_holds_a_listed_word_stops_at_the_colonys_potency(game, subject):
    assert "that is 5" in game.refusal(ANA, learn(subject))
    game.play(ANA, learn(subject, 5))


@pytest.mark.parametrize("subject", ["Social engineering", "Metaphysics", "Cartography"])
def test_other_subjects_are_learned_freely(game, subject):
    game.configure("magic", "Engineering, Physics, Art")
    game.play(ANA, learn(subject))
    assert "that is 5" in game.refusal(ANA, learn("Dark arts"))
