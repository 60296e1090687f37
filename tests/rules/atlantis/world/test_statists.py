"""Statists, delegation, and the cities."""

import pytest

from tests.harness.rules.atlantis import ANA, BEN, CLEO, GM, Game
from timaeus_rules.atlantis.commands.awards import GiveDice
from timaeus_rules.atlantis.commands.characters.motivations import KeepForStatist
from timaeus_rules.atlantis.commands.pyramids import BuildPyramid
from timaeus_rules.atlantis.commands.tasks.requests import Attempt, RequestTask, SetDice
from timaeus_rules.atlantis.commands.tasks.rulings import Amend
from timaeus_rules.atlantis.commands.tasks.statists import AddStatist, Delegate


def delegate(statist, what="Dig a canal", dice=None, pools=None, **options):
    return Delegate(statist, Attempt(what, dice, pools), **options)


def test_one_descriptor_for_each_started_ten_and_any_player_fills_a_gap():
    game = Game()
    assert "room for 2" in game.refusal(GM, AddStatist("Guild", "community", 20, "a, b, c"))
    game.statist("Guild", potency=21, descriptors="boats, trade")
    game.play(ANA, delegate("Guild", descriptor="digging"))
    assert "room for 3" in game.refusal(BEN, delegate("Guild", descriptor="war"))
    assert "already" in game.refusal(GM, AddStatist("ione", "person", 5))


@pytest.mark.parametrize(
    ("statist", "descriptor", "skill"),
    [("Guild", "boats", 37), ("Guild", None, 3), ("Atlantis", "troops", 10), ("Kemet", "x", 4)],
)
def test_a_statists_skill(statist, descriptor, skill):
    game = Game()
    game.statist("Guild", potency=37, descriptors="boats")
    game.statist("Kemet", "colony", 45)
    game.play(ANA, delegate(statist, descriptor=descriptor))
    assert game.card("1").reckoning.effective == skill


def test_a_statist_gets_no_modifiers_or_plans_and_the_gm_says_what_is_routine():
    game = Game()
    game.statist("Guild", descriptors="boats")
    assert "plans" in game.refusal(ANA, Delegate("Guild", Attempt("Sail", plans="Charts")))
    game.play(ANA, delegate("Guild", descriptor="boats"))
    assert "no modifiers" in game.refusal(GM, Amend("1", add="minor edge"))
    game.play(GM, Amend("1", skill="not routine"))
    assert game.card("1").reckoning.effective == 3


def test_its_dice_come_from_any_willing_player_and_their_one_pyramid_for_it():
    game = Game()
    game.statist("Guild")
    game.play(CLEO, KeepForStatist("Guild", "⛵"))
    game.play(ANA, KeepForStatist("Guild", "⛵"))
    assert "one is the most" in game.refusal(CLEO, KeepForStatist("Guild", "🚣"))
    game.play(GM, GiveDice(CLEO, 5, "Guild"))
    game.play(CLEO, BuildPyramid("Guild", "2d10 1d8"))
    assert "only one pyramid" in game.refusal(CLEO, BuildPyramid("Guild", "1d10"))
    assert "another character or statist" in game.refusal(ANA, RequestTask(Attempt("Row", "1d10", "Guild"), "Dance"))
    game.play(ANA, delegate("Guild", dice="1d10", pools="Stop the ice"))
    game.play(CLEO, SetDice("1", "1d8", "Guild"))
    game.play(BEN, SetDice("1", "1d10"))
    game.rule("1", 5)
    assert (len(game.ended("1").faces), game.pool(CLEO, "Guild").size) == (3, 4)


def test_a_person_takes_one_task_a_year_and_a_community_many():
    game = Game()
    game.statist("Guild")
    game.statist("Solon", "person")
    for statist, what in (("Guild", "One"), ("Guild", "Two"), ("Solon", "Three")):
        game.play(ANA, delegate(statist, what))
    assert "one task a year" in game.refusal(BEN, delegate("Solon", "Four"))


def test_delegating_is_free_but_only_for_what_no_character_tries():
    game = Game()
    game.statist("Guild", descriptors="walls")
    resist = {"kind": "resist-engine", "descriptor": "walls", "dice": "2d10"}
    game.play(ANA, delegate("Guild", target="Ice", **resist))
    game.play(ANA, delegate("Guild", target="Assault", **resist))
    assert "delegated already" in game.refusal(BEN, delegate("Atlantis", kind="resist-engine", target="Ice"))
    game.action(kind="resist-engine", target="Assault")
    assert game.ended("2").result.ending == "lapsed"
    assert "A character tries that" in game.refusal(BEN, delegate("Guild", target="Assault", **resist))
    assert "characters alone" in game.refusal(BEN, delegate("Guild", kind="heal"))
    game.roll_actions(6, 6)
    game.close_year()
    assert game.level("Disintegration") == 0


def test_only_the_most_potent_supporter_counts():
    game = Game()
    game.statist("Guild", potency=45)
    assert game.card(game.task(modifiers="Guild, Atlantis")).reckoning.effective == 34


@pytest.mark.parametrize(
    ("subject", "fact", "to"), [("Ione", "king", "no"), ("Atlantis", "supports", "no"), ("world", "fall", "abandoned")]
)
def test_atlantis_supports_only_kings_and_only_while_it_can(subject, fact, to):
    game = Game()
    number = game.task(modifiers="Atlantis")
    game.set(subject, fact, to)
    assert game.card(number).reckoning.effective == 24
    assert "does not support" in game.refusal(ANA, RequestTask(Attempt("Try", modifiers="Atlantis"), "Dance"))


def test_a_colony_serves_the_same_way_at_its_potency_less_its_decrement():
    game = Game()
    game.statist("Kemet", "colony", 45)
    game.set("Decrement of Kemet", "level", 12)
    game.set("Ione", "king", "no")
    game.set("Ione", "place", "Kemet")
    assert game.card(game.task(modifiers="Kemet")).reckoning.effective == 27
    game.set("Decrement of Kemet", "level", "+50")
    assert game.potency("Kemet") == 0
