"""Sheets, their limits, and motivations."""

import pytest

from tests.harness.rules.atlantis import ANA, BEN, CLEO, GM, Game
from timaeus_rules.atlantis.commands.characters.motivations import AddMotivation, EditMotivation, RetireMotivation
from timaeus_rules.atlantis.commands.characters.sheets import (
    AllowYoungCharacter,
    CorrectCharacter,
    CreateCharacter,
    Edit,
    EditCharacter,
)
from timaeus_rules.atlantis.events import SheetChanged
from timaeus_rules.atlantis.state import Phase

MASTER = "A 30 (B, C), B 20 (D, E), C 20 (D, E), D 10, E 10"


def create(**changes):
    sheet = {"name": "Melanthe", "age": 30, "affinities": "Dance 20, Alchemy 20, Physics 20", "skills": ""}
    return CreateCharacter(**sheet | changes)


@pytest.mark.parametrize(
    ("changes", "points_left"),
    [
        ({"affinities": "Dance 24, Alchemy 20, Physics 16"}, (0, 90)),
        ({"skills": MASTER}, (0, 0)),
        ({"skills": "Engineering 30 (Physics, Alchemy)"}, (0, 60)),
        ({"affinities": "Dance 0, Alchemy 0, Physics 0", "skills": "none"}, (60, 90)),
    ],
)
def test_legal_sheets(changes, points_left):
    game = Game()
    game.play(CLEO, create(**changes))
    sheet = game.view().sheet_of(CLEO)
    assert (sheet.affinity_points, sheet.skill_points, sheet.starting_dice) == (*points_left, 30)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"affinities": "Dance 25, Alchemy 19, Physics 16"}, "at most 24, not 25"),
        ({"affinities": "Dance 21, Alchemy 20, Physics 20"}, "61 affinity points"),
        ({"affinities": "Dance 20, Alchemy 20"}, "three affinities"),
        ({"affinities": "Dance 20, Alchemy 20, philosophy 20"}, "cannot be an affinity"),
        ({"affinities": "Dance 20, dance 20, Physics 20"}, "twice"),
        ({"affinities": "Dance, Alchemy, Physics"}, "cannot read"),
        ({"skills": MASTER + ", F 1"}, "91 skill points"),
        ({"skills": "Politics 11"}, "two different supports"),
        ({"skills": "Politics 11 (Dance, dance)"}, "two different supports"),
        ({"skills": "Politics 11 (Dance, Politics)"}, "two different supports"),
        ({"skills": "Politics 21 (History, Dance), History 10"}, "at most 20"),
        ({"skills": "Politics 20 (Histroy, Dance), History 10"}, "Did you mean History?"),
        ({"skills": "A 15 (B, Dance), B 15 (A, Dance)"}, "in a circle"),
        ({"skills": "A 15 (B, Dance), B 15"}, "two different supports"),
        ({"skills": "Dance 5"}, "an affinity already"),
        ({"skills": "History -5"}, "below 0"),
        ({"age": 19, "affinities": "A 9, B 9, C 9"}, "GM's leave"),
        ({"age": 0}, "from 1 to 200"),
        ({"name": " IONE "}, "already a character"),
        ({"name": "\u200b"}, "cannot be empty"),
        ({"name": "x" * 61}, "at most 60"),
    ],
)
def test_illegal_sheets(changes, cause):
    assert cause in Game().refusal(CLEO, create(**changes))


def test_the_gm_can_allow_a_young_character():
    game = Game()
    game.play(GM, AllowYoungCharacter(CLEO))
    game.play(CLEO, create(age=15, affinities="A 10, B 10, C 10"))
    assert game.character("Melanthe").age == 15


def test_the_gm_can_restrict_subjects_without_spoiling_old_sheets():
    game = Game()
    game.configure("skill-only", "Dance")
    game.configure("affinity-only", "Summoning, History")
    assert "cannot be an affinity" in game.refusal(CLEO, create())
    assert "only be an affinity" in game.refusal(ANA, EditCharacter(Edit(skills="summoning 1")))
    game.play(ANA, EditCharacter(Edit(skills="Survival 1")))
    assert game.character("Ione").level("Survival") == 1


def test_points_are_spent_later_and_do_not_come_back():
    game = Game()
    game.play(ANA, EditCharacter(Edit(skills="engineering 27, Survival 4", affinities="Physics 19")))
    assert game.told(SheetChanged)[-1].changes == ("Physics 17 → 19", "Engineering 24 → 27", "Survival 0 → 4")
    assert "do not come back" in game.refusal(ANA, EditCharacter(Edit(skills="Survival 3")))
    assert "inborn" in game.refusal(ANA, EditCharacter(Edit(affinities="Music 20, Alchemy 20, Physics 20")))
    assert "age comes only" in game.refusal(ANA, EditCharacter(Edit(age=50)))
    game.play(GM, CorrectCharacter("ione", Edit(skills="Survival 0")))
    assert "Survival" not in game.character("Ione").abilities


def test_the_spread_of_affinities_is_judged_on_the_whole_edit():
    game = Game()
    game.play(CLEO, create(affinities="A 15, B 10, C 10"))
    assert "at most 15" in game.refusal(CLEO, EditCharacter(Edit(affinities="A 18")))
    game.play(CLEO, EditCharacter(Edit(affinities="A 18, B 12, C 12")))
    assert game.character("Melanthe").level("A") == 18


def test_before_the_start_a_sheet_can_be_rewritten():
    game = Game(Phase.SETUP)
    game.play(ANA, EditCharacter(Edit(age=35, skills="History 0", name="Iole")))
    assert (game.character("Iole").starting_dice, game.character("Iole").level("History")) == (15, 0)


def test_starting_dice_keep_until_they_are_used():
    game = Game()
    game.close_year()
    assert "12 starting dice left, not 13" in game.refusal(ANA, AddMotivation("Be funny", "😄", 13))
    game.play(ANA, AddMotivation("Be funny", ":smile:", 5))
    game.play(ANA, EditMotivation("😄", name="Be wry", dice=7))
    assert (game.pool(ANA, "be wry").counters, game.character("Ione").starting_dice) == (12, 0)


@pytest.mark.parametrize(
    ("name", "emoji", "cause"),
    [
        ("Year", "😄", "already have a pool"),
        ("stop the ICE", "😄", "already have a pool"),
        ("Be cold", "❄", "already stands for"),
        ("Gamble", "🎲", "award emoji"),
        ("Twins", "2⃣", "award emoji"),
        ("Deny", "❌", "PluralKit"),
        ("Be funny", "haha", "not a single emoji"),
        ("Be funny", "😄😄", "not a single emoji"),
    ],
)
def test_illegal_motivations(name, emoji, cause):
    assert cause in Game().refusal(ANA, AddMotivation(name, emoji))


def test_two_players_may_use_one_emoji():
    game = Game()
    game.play(BEN, AddMotivation("Keep warm", "❄️", 2))
    assert (game.pool(BEN, "❄️").size, game.pool(ANA, "❄️").size) == (2, 20)


def test_a_retired_motivation_keeps_its_dice_for_its_return():
    game = Game()
    game.play(ANA, RetireMotivation("Stop the ice"))
    assert game.view().sheet_of(ANA).motivations == ()
    game.play(ANA, AddMotivation("stop the ice", "🧊"))
    assert game.pool(ANA, "🧊").counters == 20


def test_the_gm_starts_with_no_dice():
    assert "starts with no dice" in Game().refusal(GM, AddMotivation("Barbarians", "🔥", 3))


@pytest.mark.parametrize(
    ("typed", "cause"), [("History +2", "new level"), ("Survival to 5", "new level"), ("Histroy 3", "mean History")]
)
def test_a_slip_spends_no_points(typed, cause):
    assert cause in Game().refusal(ANA, EditCharacter(Edit(skills=typed)))


def test_no_rename_can_hide_a_retired_motivations_dice():
    game = Game()
    game.play(ANA, RetireMotivation("Stop the ice"))
    game.play(ANA, AddMotivation("Love", "💛"))
    assert "retired" in game.refusal(ANA, EditMotivation("Love", name="Stop the ice"))
