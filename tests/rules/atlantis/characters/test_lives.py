"""Aging, death, children, schooling, and who plays whom."""

import pytest

from tests.harness.rules.atlantis import ANA, BEN, CLEO, GM, Game
from timaeus_rules.atlantis.characters import aging
from timaeus_rules.atlantis.characters.origins import Origin
from timaeus_rules.atlantis.characters.people import affinities_allowed
from timaeus_rules.atlantis.commands.characters.cast import (
    GiveCharacter,
    JudgePastAging,
    Move,
    PlayCharacter,
    RollAging,
)
from timaeus_rules.atlantis.commands.characters.motivations import AddMotivation
from timaeus_rules.atlantis.commands.characters.sheets import CreateCharacter, Edit, EditCharacter
from timaeus_rules.atlantis.commands.tasks.actions import DeclareAction
from timaeus_rules.atlantis.commands.tasks.plans import GrantPlan
from timaeus_rules.atlantis.commands.tasks.requests import Attempt, RequestTask
from timaeus_rules.atlantis.commands.world import Answer, Propose
from timaeus_rules.atlantis.commands.year.phases import TurnEngine
from timaeus_rules.atlantis.events import PastAgingJudged, YearClosed
from timaeus_rules.atlantis.state import Motion, Phase
from timaeus_rules.atlantis.tasks.verdicts import Side
from timaeus_rules.atlantis.world.headlines import headline
from timaeus_rules.atlantis.world.notices import Notice


def create(name="Neith", age=20, affinities="A 5, B 5, C 5", skills="", **origin):
    return CreateCharacter(name, age, affinities, skills, origin=Origin(**origin))


def declines(game, name="Ione"):
    return game.character(name).physical_decline, game.character(name).mental_decline


def warnings(game):
    return [headline(event.news, game.seats) for event in game.told(Notice) if event.news.type == "growing-old"]


def agree(game):
    (proposal,) = game.state.proposals
    for seat in (GM, ANA, BEN, CLEO):
        if proposal in game.state.proposals:
            game.play(seat, Answer(proposal, "agree"))


@pytest.mark.parametrize(
    ("total", "costs"),
    [(18, ["physical decline"]), (27, ["mental decline", "physical decline"]), (29, ["mental decline"])],
)
def test_age_47_with_degeneration_2_and_skill_25(total, costs):
    assert list(aging.threats(47, 2).values()) == [9, 29]
    assert list(aging.costs(Side(total, 25), 47, 2)) == costs


def test_the_aftermaths_roll_is_kept_and_judged_each_year_against_that_years_skill():
    game = Game()
    game.rule(game.action(dice="none"), 5)
    game.go_to(Phase.AFTERMATH)
    game.faces += [10, 10, 9]
    game.play(ANA, RollAging("Dance", "3d10", modifiers="Atlantis"))
    assert "this year" in game.refusal(ANA, RollAging("Dance", "1d10"))
    game.close_year()
    assert declines(game) == (0, 0)
    game.set("Disintegration", "level", 40)
    game.configure("decline", "2")
    game.close_year()
    assert declines(game) == (2, 0)
    game.go_to(Phase.AFTERMATH)
    game.faces += [10, 9]
    game.play(ANA, RollAging("Dance", "2d10", "❄️"))
    assert game.character("Ione").aging.total == 19


def test_resisting_age_as_an_action_keeps_only_a_success():
    for faces, kept in (((9, 9), 18), ((1, 1), None)):
        game = Game()
        game.action(kind="resist-age", dice="2d10")
        game.roll_actions(*faces)
        assert game.view().sheet_of(ANA).aging_total == kept


def test_medicine_can_be_delegated():
    game = Game(Phase.AFTERMATH)
    game.statist("Physicians", potency=30, descriptors="Medicine")
    game.faces += [10, 10]
    game.play(ANA, RollAging("physicians", "2d10"))
    game.play(BEN, RollAging("Atlantis", "none"))
    assert [(sheet.aging_total, sheet.aging_skill) for sheet in game.view().sheets] == [(20, 30), (0, 10)]


def test_degeneration_counts_as_it_was_on_entering_the_aftermath():
    game = Game(Phase.AFTERMATH)
    game.set("Ione", "aging-total", "13 Dance")
    game.set("Degeneration of Ione", "level", 5)
    game.close_year()
    assert declines(game) == (0, 0)


@pytest.mark.parametrize("turned_early", [False, True])
@pytest.mark.parametrize(
    ("turning", "costs"),
    [(27, []), (30, []), (31, ["physical"]), (70, ["mental", "physical"]), (71, ["life", "mental", "physical"])],
)
def test_with_no_total_atlantis_keeps_everyone_well_until_30_and_alive_until_70(turning, costs, turned_early):
    game = Game()
    game.set("Theron", "age", turning - 1)
    game.play(BEN, GiveCharacter("Theron"))
    game.go_to(Phase.AFTERMATH)
    if turned_early:
        game.play(GM, TurnEngine())
    foretold = game.view().sheets[1].aging_costs
    game.close_year()
    aged = game.told(YearClosed)[0].lives[1].aged
    assert (aged.total, aged.skill, aged.faces, aged.costs) == (10, 10, (), foretold)
    assert [cost.split()[0] for cost in aged.costs] == costs


def test_a_total_that_was_safe_when_it_was_rolled_is_safe_at_that_years_close():
    game = Game(Phase.AFTERMATH)
    game.faces += [10, 10, 10]
    game.play(ANA, RollAging("Dance", "3d10", modifiers="Atlantis"))
    game.close_year()
    assert (game.potency("Atlantis") < 100, declines(game)) == (True, (0, 0))


@pytest.mark.parametrize(("no_banking", "lost"), [("on", (1, 1)), ("off", (0, 1))])
def test_plans_cannot_bank_a_marginal_success_against_age(no_banking, lost):
    game = Game()
    game.configure("no-banking", no_banking)
    game.set("Ione", "age", 54)
    game.go_to(Phase.AFTERMATH)
    game.play(GM, GrantPlan("Ione", "Elixir", 35, forced=False))
    game.play(ANA, RollAging("History", "none", plans="Elixir"))
    assert game.ended("1").result.succeeded == (no_banking == "off")
    game.close_year()
    assert declines(game) == lost


def test_a_forfeit_life_ends_only_when_the_gm_says():
    game = Game()
    game.set("Ione", "age", 70)
    game.set("Ione", "aging-total", "5 Dance")
    game.close_year()
    game.close_year()
    assert (game.character("Ione").forfeit, declines(game)) == (True, (2, 2))
    number = game.task()
    game.set("Ione", "life", "dead")
    assert (game.view().sheet_of(ANA), game.ended(number).result.ending) == (None, "lapsed")


def test_the_gm_may_ask_for_an_old_newcomers_past_rolls():
    game = Game()
    game.play(CLEO, create(age=62))
    assert "over 60" in game.refusal(GM, JudgePastAging("Ione"))
    game.play(GM, JudgePastAging("Neith"))
    assert [each.age for each in game.told(PastAgingJudged)[0].years] == list(range(50, 63))
    assert declines(game, "Neith")[0] == 13


def test_a_player_is_warned_in_good_time():
    game = Game()
    game.set("Ione", "aging-total", "15 Dance")
    game.set("Theron", "age", 53)
    for year, expected in enumerate(
        [[], ["kept aging total of 15 is set to fail in 2 years"], ["no heir"], ["fail this year"]]
    ):
        game.events.clear()
        game.go_to(Phase.AFTERMATH)
        game.close_year()
        assert len(warnings(game)) == len(expected), year
        assert all(part in text for part, text in zip(expected, warnings(game), strict=True))


def test_with_no_heir_a_player_sits_out_a_year_and_can_then_make_a_descendant():
    game = Game()
    game.set("Ione", "life", "dead")
    child = create(affinities="Dance 5, Music 5, C 5", parents="Ione, Theron")
    assert "sit out" in game.refusal(ANA, child)
    game.next_year()
    assert "sit out" in game.refusal(ANA, child)
    game.go_to(Phase.AFTERMATH)
    game.play(ANA, child)
    assert game.view().sheet_of(ANA).parents == ("Ione", "Theron")


def test_an_introduced_heir_ages_and_learns_unplayed_and_is_taken_up_at_once():
    game = Game()
    game.grant(game.action(kind="introduce", target="Neith, 10"))
    game.next_year()
    assert "11 years old" in game.refusal(ANA, create(age=10))
    game.play(ANA, create(age=11, affinities="A 3, B 3, C 3"))
    game.play(ANA, EditCharacter(Edit(skills="History 4"), "Neith"))
    assert "no player" in game.refusal(ANA, RequestTask(Attempt("Run"), "A", character="Neith"))
    assert "already plays" in game.refusal(ANA, PlayCharacter("Neith"))
    game.set("Ione", "life", "dead")
    game.play(ANA, PlayCharacter("Neith"))
    assert game.view().sheet_of(ANA).name == "Neith"


@pytest.mark.parametrize(
    ("heritage", "allowed"),
    [
        (100, [3]),
        (85, [3]),
        (75, [2, 3]),
        (60, [2]),
        (55, [1, 2]),
        (46, [1, 2]),
        (30, [1]),
        (24, [0, 1]),
        (5, [0, 1]),
        (0, [0]),
    ],
)
def test_heritage_gives_affinities(heritage, allowed):
    assert affinities_allowed(heritage) == allowed


def test_a_child_has_the_mean_of_their_parents():
    game = Game()
    game.set("Degeneration of Ione", "level", 7)
    game.play(CLEO, create(affinities="Dance 5, X 5", parents="Ione and human"))
    assert (game.character("Neith").heritage, game.level("Degeneration of Neith"), game.character("Neith").king) == (
        50,
        3,
        False,
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"affinities": "Dance 5, Physics 5, C 5", "parents": "Ione, Theron"}, "one from each parent"),
        ({"affinities": "A 5, B 5", "parents": "Ione, human"}, "one from each parent"),
        ({"parents": "Ione"}, "two parents"),
        ({"heritage": 30}, "gives one"),
        ({"heritage": 30, "affinities": "A 5", "schooling": "atlantean"}, "cannot be atlantean"),
        ({"schooling": "human"}, "cannot be human"),
    ],
)
def test_illegal_origins(options, cause):
    assert cause in Game().refusal(CLEO, create(**options))


def test_the_first_characters_are_pure_kings():
    assert "pure blood" in Game(Phase.SETUP).refusal(CLEO, create(heritage=0, affinities=""))


@pytest.mark.parametrize(
    ("options", "points"),
    [
        ({"affinities": "A 0, B 0, C 0"}, (42, 63)),
        ({"affinities": "A 0, B 0, C 0", "schooling": "incomplete"}, (21, 42)),
        ({"affinities": "A 0", "heritage": 30}, (21, 21)),
        ({"affinities": "", "heritage": 0, "schooling": "incomplete"}, (0, 42)),
    ],
)
def test_points_by_schooling_at_21(options, points):
    game = Game()
    game.play(CLEO, create(**options))
    game.close_year()
    assert (game.view().sheet_of(CLEO).affinity_points, game.view().sheet_of(CLEO).skill_points) == points


@pytest.mark.parametrize(("age", "points"), [(15, 32), (30, 32)])
def test_schooling_finished_before_20_counts_for_every_year_and_later_from_then_on(age, points):
    game = Game()
    game.play(GM, create(age=age, affinities="", heritage=0))
    game.play(GM, GiveCharacter("Neith", CLEO))
    game.set("Neith", "school-years", 4)
    game.set("Cleo's year", "counters", 1)
    number = game.action(CLEO, "none", "1d10", kind="schooling")
    assert (game.card(number).difficulty, game.card(number).reckoning.effective) == (5, age)
    game.roll_actions(7)
    assert (game.character("Neith").schooling, game.character("Neith").skill_points) == ("incomplete", points)


def test_there_is_no_schooling_in_the_wilds():
    game = Game()
    game.play(CLEO, create(affinities="", heritage=0, place="elsewhere"))
    assert "only in Atlantis or a colony" in game.refusal(CLEO, DeclareAction("schooling", Attempt("Learn"), "none"))


def test_a_human_learns_only_what_they_rolled_or_helped_with_this_year():
    game = Game()
    game.play(CLEO, create(affinities="", skills="Hunting 5, Music 0", heritage=0))
    assert "rolled or helped" in game.refusal(CLEO, EditCharacter(Edit(skills="Hunting 6")))
    game.rule(game.task(CLEO, "Music", "none"), 5)
    game.rule(game.task(skill="History", dice="none", modifiers="Neith: Hunting"), 5)
    game.play(CLEO, EditCharacter(Edit(skills="Hunting 6, Music 1, History 1")))
    game.next_year()
    assert "rolled or helped" in game.refusal(CLEO, EditCharacter(Edit(skills="Music 2")))


def test_after_the_fall_magic_is_learned_only_in_a_colony_and_up_to_its_potency():
    game = Game()
    game.statist("Kemet", "colony", 25)
    game.set("world", "fall", "abandoned")
    assert "that is 0" in game.refusal(ANA, EditCharacter(Edit(skills="Engineering 25")))
    game.play(ANA, Move("Kemet"))
    game.play(ANA, EditCharacter(Edit(skills="Engineering 25, Survival 3")))
    assert "that is 25" in game.refusal(ANA, EditCharacter(Edit(skills="Engineering 26")))
    game.set("Without colonies magic and high technology fade", "holds", "no")
    game.play(ANA, EditCharacter(Edit(skills="Engineering 26")))


def test_a_second_character_takes_everyones_consent_and_has_dice_of_their_own():
    game = Game()
    assert "already plays" in game.refusal(ANA, create())
    game.play(ANA, Propose(Motion.ANOTHER_CHARACTER))
    game.play(BEN, Answer(*game.state.proposals, "object"))
    assert "already plays" in game.refusal(ANA, create())
    game.play(ANA, Propose(Motion.ANOTHER_CHARACTER))
    agree(game)
    game.play(ANA, create())
    assert "another character" in game.refusal(ANA, RequestTask(Attempt("Run", "1d10", "❄️"), "A"))
    assert (game.action(skill="A"), game.action(character="Ione")) == ("1", "2")


def test_a_character_changes_hands_with_their_motivations():
    game = Game()
    assert "not yours" in game.refusal(BEN, GiveCharacter("Ione", CLEO))
    game.play(GM, AddMotivation("Winter", "❄️"))
    assert "one name or emoji" in game.refusal(ANA, GiveCharacter("Ione", GM))
    game.play(ANA, GiveCharacter("Ione", CLEO))
    assert (game.pool(CLEO, "❄️").size, game.view().players[ANA].motivations) == (20, ())


def test_by_everyones_consent_a_character_is_a_statist_again_in_the_aftermath():
    game = Game()
    game.play(ANA, Propose(Motion.REDUCE, "Theron"))
    agree(game)
    assert game.view().sheet_of(BEN)
    game.close_year()
    assert (game.view().sheet_of(BEN), game.potency("Theron")) == (None, 16)
    game.play(BEN, create())


def test_giving_a_character_away_is_no_short_cut_to_a_new_one():
    game = Game()
    game.play(ANA, GiveCharacter("Ione"))
    assert "sit out" in game.refusal(ANA, create())


def test_a_character_moves_once_a_year():
    game = Game()
    game.play(ANA, Move("elsewhere"))
    assert "once this year" in game.refusal(ANA, Move("Atlantis"))


def test_a_total_from_atlantis_medicine_ends_with_the_city():
    game = Game(Phase.AFTERMATH)
    game.play(ANA, RollAging("Atlantis", "1d10"))
    game.set("world", "fall", "abandoned")
    assert game.view().sheet_of(ANA).aging_total is None
