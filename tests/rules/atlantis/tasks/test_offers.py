"""Rolls on offer, the vignette rota, and shapes."""

import pytest

from tests.harness.rules.atlantis import ANA, BEN, CLEO, GM, Game
from timaeus_rules.atlantis.commands.awards import GiveDice
from timaeus_rules.atlantis.commands.pyramids import KeepToBlueprint
from timaeus_rules.atlantis.commands.tasks.challenges import MeetChallenge, OfferRoll, read_offers
from timaeus_rules.atlantis.commands.year.phases import Report, SetStake, TellVignette
from timaeus_rules.atlantis.dice import blueprints
from timaeus_rules.atlantis.dice.pyramids import LADDER, Pyramid
from timaeus_rules.atlantis.events import Narrated
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.atlantis.tasks.verdicts import Verdict
from timaeus_rules.parsing.lists import read_names


@pytest.mark.parametrize(
    "line",
    [
        "Cross gate 3: 10 (Dance, Music)",
        "- Cross gate 3 (Dance or Music) 10",
        "Cross gate 3 – difficulty 10 (Dance/Music).",
        "  Cross gate 3, 10（Dance, Music）",
    ],
)
def test_offers_as_they_are_typed(line):
    (offer,) = read_offers(f"\n{line}\n")
    assert (offer.what, offer.difficulty, read_names(offer.skills)) == ("Cross gate 3", 10, ["Dance", "Music"])


def test_an_offer_is_rolled_on_the_spot_once_and_an_unfitting_skill_counts_half():
    game = Game(Phase.VIGNETTE)
    assert "no difficulty" in game.refusal(GM, Report("Ice.", "Keep your footing"))
    game.play(GM, Report("Ice.", "Keep your footing: 9 (dance, unaided)"))
    (offer,) = game.view(ANA).challenges
    game.faces += [6, 6, 6, 6]
    game.play(ANA, MeetChallenge(offer.id, "Dance", "2d10"))
    game.play(BEN, MeetChallenge(offer.id, "Politics", "2d10"))
    assert [game.ended(number).result.verdict for number in "12"] == [Verdict.SUCCESS, Verdict.TOO_HIGH]
    assert game.ended("1").card.difficulty is None
    assert "has made it" in game.refusal(ANA, MeetChallenge(offer.id, "Dance", "2d10"))


def test_what_is_in_store_is_secret_until_its_year():
    game, untouched = Game(), Game()
    assert game.play(GM, SetStake("The harbour", 2)) + game.play(GM, OfferRoll("Swim", 10, year=2)) == []
    assert (game.view(ANA).in_store, game.view(ANA).challenges) == ({}, ())
    assert ATLANTIS.board(game.state, game.seats) == ATLANTIS.board(untouched.state, game.seats)
    game.next_year()
    assert (game.view().stake, [each.what for each in game.view(ANA).challenges]) == ("The harbour", ["Swim"])


def test_the_rota_goes_round_skips_the_away_and_takes_a_vignette_early():
    game = Game(Phase.VIGNETTE)
    game.configure("vignette-rota", "on")
    game.play(ANA, TellVignette("One."))
    assert "Ben's turn" in game.refusal(CLEO, TellVignette("Me!"))
    game.play(BEN, TellVignette("Two."))
    game.close_year()
    assert [(each.year, each.author, each.text) for each in game.told(Narrated)] == [(1, ANA, "One."), (2, BEN, "Two.")]
    game.close_year()
    assert game.view().narrator == CLEO
    game.change_seat(ANA, away=True)
    game.close_year()
    assert game.view().narrator == BEN


@pytest.mark.parametrize("ladder", [LADDER, (10, 6), (10,)])
def test_every_suggested_shape_is_legal_and_affordable(ladder):
    for counters in (*range(40), 200, 1000):
        shapes = [shape.pyramid for shape in blueprints.suggest(counters, ladder)]
        assert bool(shapes) == (counters >= 3 and len(ladder) > 1)
        assert all(Pyramid.build(str(each), ladder) == each and len(each) <= counters for each in shapes)


def test_a_blueprint_leaves_alone_the_counters_that_a_draft_needs():
    game = Game()
    game.play(ANA, KeepToBlueprint("❄️", "3d10 2d8 1d6"))
    assert [str(each) for each in game.pool(ANA, "❄️").pyramids] == ["3d10 2d8 1d6"] * 3 + ["2d10"]
    game.play(BEN, GiveDice(ANA, 3, "❄️"))
    game.rule(game.action(dice="1d10", pools="❄️"), 5)
    game.go_to(Phase.ACTIONS)
    assert game.pool(ANA, "❄️").counters == 3
    game.close_year()
    assert (game.pool(ANA, "❄️").counters, str(game.pool(ANA, "❄️").pyramids[-1])) == (0, "3d10 1d8")
