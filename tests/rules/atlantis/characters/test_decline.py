"""Decline applies by itself, by whether a skill is physical or mental."""

import pytest

from tests.harness.rules.atlantis import ANA, BEN, GM, Game
from timaeus_rules.atlantis.characters.abilities import read_abilities
from timaeus_rules.atlantis.characters.kings import KINGS
from timaeus_rules.atlantis.characters.skill_kinds import IS_PHYSICAL, Mark
from timaeus_rules.atlantis.commands.characters.cast import RollAging
from timaeus_rules.atlantis.commands.characters.sheets import Edit, EditCharacter
from timaeus_rules.atlantis.commands.characters.skill_kinds import MarkSubject, SortSkill
from timaeus_rules.atlantis.commands.tasks.orders import SetOrder, Terms
from timaeus_rules.atlantis.commands.tasks.requests import Attempt, RequestTask
from timaeus_rules.atlantis.commands.tasks.rulings import Amend
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.atlantis.tasks.questions import SkillSorted
from timaeus_rules.atlantis.year import duties


@pytest.fixture
def game():
    """Ione has Dance 20, Engineering 24 and Juggling 10, with physical decline 7 and mental decline 2."""
    game = Game()
    game.play(ANA, EditCharacter(Edit(skills="Juggling 10")))
    game.set("Ione", "physical-decline", 7)
    game.set("Ione", "mental-decline", 2)
    return game


def effective(game, number):
    return game.card(number).reckoning.effective


@pytest.mark.parametrize(
    ("skill", "modifiers", "expected"),
    [
        ("Dance", None, 13),
        ("Engineering", None, 22),
        ("Juggling", None, 8),
        ("Dance", "physical decline", 13),
        ("Dance", "decline", 13),
        ("Dance", "mental", 18),
        ("Engineering", "physical, physical", 17),
    ],
)
def test_the_decline_of_the_skills_kind_or_of_the_kind_named_counts_once(game, skill, modifiers, expected):
    assert effective(game, game.task(skill=skill, modifiers=modifiers)) == expected


def test_a_player_names_one_kind_and_cannot_waive_it(game):
    assert "one of them" in game.refusal(ANA, RequestTask(Attempt("Leap", modifiers="physical, mental"), "Dance"))
    assert "only the GM" in game.refusal(ANA, RequestTask(Attempt("Leap", modifiers="no decline"), "Dance"))


@pytest.mark.parametrize(("change", "expected"), [({"add": "mental"}, 18), ({"strike": "decline"}, 20)])
def test_the_gm_changes_or_waives_it_for_one_roll_even_of_a_standing_order(game, change, expected):
    game.play(ANA, SetOrder("resist-engine", "Dance the ice away", "Dance", Terms(3, "❄️"), 5, "Ice"))
    game.go_to(Phase.ACTIONS)
    game.play(GM, Amend("1", **change))
    assert effective(game, "1") == expected
    game.close_year()
    game.set("Ione", "physical-decline", 7)
    game.go_to(Phase.ACTIONS)
    assert effective(game, "2") == 13


def test_it_does_not_touch_the_roll_against_age(game):
    game.play(ANA, RollAging("Dance", "1d10", modifiers="physical"))
    assert effective(game, "1") == 20


def questions(game):
    owed = ATLANTIS.duties(game.state, game.seats)
    return [(each.seat, each.skill) for each in owed if isinstance(each, duties.SaySkillsKind)]


def test_the_player_is_asked_once_when_it_first_matters_and_nothing_waits(game):
    game.task(skill="Dance")
    assert not game.told(SkillSorted)
    number = game.task(skill="Juggling", dice="1d10")
    assert questions(game) == [(ANA, "Juggling")]
    game.rule(number, 5)
    assert game.ended(number).card.reckoning.effective == 8
    number = game.task(skill="Juggling")
    assert len(game.told(SkillSorted)) == 1
    assert "not yours" in game.refusal(BEN, SortSkill("Ione", "Juggling", physical=True))
    game.play(ANA, SortSkill("Ione", "Juggling", physical=True))
    assert (effective(game, number), questions(game)) == (3, [])
    assert game.view().sheet_of(ANA).physical == ("Dance", "Juggling")
    assert "physical already" in game.refusal(ANA, SortSkill("Ione", "Juggling", physical=False))
    game.play(GM, MarkSubject("juggling", Mark.MENTAL))
    assert effective(game, number) == 8


def test_nobody_is_asked_while_both_declines_are_the_same(game):
    game.set("Ione", "physical-decline", 2)
    game.task(skill="Juggling")
    assert not game.told(SkillSorted)


def test_the_bot_knows_every_subject_of_its_ready_made_kings():
    for king in KINGS.values():
        names = (*king.affinities, *(each.name for each in read_abilities(king.skills)))
        assert [name for name in names if name.lower() not in IS_PHYSICAL] == []
