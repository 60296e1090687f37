"""Making characters, and how they are harmed and grow."""

import pytest

from tests.rules.drives.company import ANA, BEN, GM, WREN, Company
from timaeus_rules.drives.commands.calls import AnswerCall
from timaeus_rules.drives.commands.characters import (
    JudgeLevel,
    MakeCharacter,
    RetireCharacter,
    RewriteCharacter,
    SetNumber,
    SwitchCharacter,
)
from timaeus_rules.drives.commands.growth import EndTraining, GiveExperience, RaiseTrait, RewardDeed
from timaeus_rules.drives.commands.harm import DealHarm, Heal, NameEffect
from timaeus_rules.drives.commands.table import UseHook
from timaeus_rules.drives.game import DRIVES
from timaeus_rules.drives.play import creation
from timaeus_rules.drives.play.attempts import Attempt


def pip(**changes):
    return MakeCharacter(**(WREN | {"name": "Pip"} | changes))


VETERAN = {"level": 3, "traits": WREN["traits"] + ", Maps 2"}


@pytest.mark.parametrize(
    ("part", "text", "why"),
    [
        ("drives", "Belief: a; Goal: b", "exactly three"),
        ("drives", "Belief: a; Goal: b; Goal: c; History: d", "exactly three"),
        ("drives", "Goal: a; Goal: b; Goal: c", "of one kind"),
        ("drives", "Wish: a; Goal: b; Belief: c", "Begin each drive"),
        ("drives", "Belief: ; Goal: b; Goal: c", "cannot be empty"),
        ("attributes", "Body 3, Mind 3, Perception 3, Heart 2", "Take off 1 point"),
        ("attributes", "Body 2, Mind 2, Perception 2, Heart 2", "Add 2 points"),
        ("attributes", "Body 5, Mind 2, Perception 2, Heart 1", "from 1 to 4"),
        ("attributes", "Body 4, Mind 4, Perception 2, Heart 0", "from 1 to 4"),
        ("attributes", "Body 4, Mind 4, Heart 2", "Give Perception"),
        ("attributes", "Body 3, Mind 3, Percepton 2, Heart 2", "Did you mean Perception?"),
        ("traits", "A 4, B 4, C 4, D 4, E 3", "come to 19"),
        ("traits", "A 4, B 4, C 4, D 4, E 4, F 1", "come to 21"),
        ("traits", "A 5, B 4, C 4, D 4, E 3", "from 1 to 4"),
        ("traits", "A 4, B 4, C 4, D 4, E 4, F 1, G -1", "from 1 to 4"),
        ("traits", "A 4, a 4, C 4, D 4, E 4", "twice"),
        ("traits", "Body 4, B 4, C 4, D 4, E 4", "is an attribute"),
        ("traits", "A, B 4", "needs a name and a rating"),
        ("traits", f"{'long ' * 20} 4, B 4, C 4, D 4, E 4", "at most 80"),
        ("name", "wren", "Wren"),
        ("level", 0, "from 1 to 20"),
        ("level", 3, "must add up to 22"),
    ],
)
def test_every_budget_is_checked(part, text, why):
    assert why in Company().refusal(BEN, pip(**{part: text}))


def test_all_faults_are_told_at_once():
    refusal = Company().refusal(BEN, pip(drives="Goal: a", attributes="Body 1", traits="A 1"))
    assert len(refusal.splitlines()) == 3


def test_ways_of_typing():
    traits = creation.read_traits("C++ 4; Knives: 4\nRope (3), 3 Locks, Sword - 2, Spells (fire, ice) 2, AK-47 2.", 1)
    names = ["C++", "Knives", "Rope", "Locks", "Sword", "Spells (fire, ice)", "AK-47"]
    assert [each.name for each in traits] == names
    assert [each.rating for each in creation.read_attributes("heart 1 mind 2 body 3 perception 4")] == [3, 2, 4, 1]
    drives = creation.read_drives("- belief - History repeats; mostly\nGOAL: My goal is gold, Goal: Peace;")
    assert [each.text for each in drives] == ["History repeats; mostly", "My goal is gold", "Peace"]


def test_a_higher_level_brings_points_and_a_die_of_hit_points_each():
    company = Company(started=False)
    assert (company.wren.hp, company.wren.max_hp) == (5, 5)
    company.play(BEN, pip(**VETERAN), 1, 2, 6)
    assert (company.sheet("Pip").level, company.sheet("Pip").hp) == (3, 9)


def test_rewriting_before_the_start_rolls_nothing_again():
    company = Company(started=False)
    company.play(ANA, pip(name="Wren", **VETERAN), 1, 1)
    company.randint = None
    company.play(ANA, pip(replaces=company.wren.id))
    assert [(each.name, each.hp) for each in company.state.characters_of(ANA)] == [("Pip", 5)]
    company.play(GM, DRIVES.start)
    assert "numbers stand" in company.refusal(ANA, pip())


def test_after_the_start_a_level_needs_approval():
    company = Company()
    (asked,) = company.play(BEN, pip(**VETERAN))
    assert (asked.calls, len(company.state.characters)) == ((GM,), 2)
    assert "Only the GM" in company.refusal(BEN, JudgeLevel(asked.character.id, approved=True))
    again = company.play(BEN, pip(**VETERAN))[-1]
    assert "no longer waits" in company.refusal(GM, JudgeLevel(asked.character.id, approved=True))
    company.play(GM, JudgeLevel(again.character.id, approved=True), 2, 2, 2)
    assert company.sheet("Pip").hp == 6


def test_several_characters():
    company = Company()
    company.play(ANA, pip())
    assert company.check("Body").who == "Pip"
    company.play(ANA, SwitchCharacter("wren"))
    assert company.check("Body").who == "Wren"
    assert "is Ana's" in company.refusal(BEN, RetireCharacter("Wren"))
    company.play(ANA, RetireCharacter("Wren"))
    assert company.check("Body").who == "Pip"


def test_hooks_are_the_gms_and_follow_their_drives():
    company = Company()
    for drive in (0, 2):
        company.play(GM, UseHook(company.wren.id, drive))
    company.play(ANA, RewriteCharacter(drives="Goal: Find my brother; Belief: New; Belief: Newer"))
    seen = {seat: DRIVES.view(company.state, company.seats[seat], company.seats).hooks for seat in (GM, ANA)}
    assert ([hook.drive for hook in seen[GM]], seen[ANA]) == ([0], [])


def test_the_gm_sets_numbers():
    company = Company()
    for what, to in (("Rope", 0), ("Magic sword", 3), ("body", 4), ("luck", 2), ("Maximum HP", 3)):
        company.play(GM, SetNumber("Ana", what, to))
    wren = company.wren
    assert ("Rope" in wren.ratings, wren.ratings["Magic sword"].rating, wren.luck, wren.hp) == (False, 3, 2, 3)
    assert "from 1 to 4" in company.refusal(GM, SetNumber("Wren", "Body", 0))


def test_hit_points_stay_between_nothing_and_the_maximum():
    company = Company()
    (down,) = company.play(GM, DealHarm("Wren", 9))
    assert (down.change, down.hp, down.calls) == (-5, 0, (ANA,))
    assert "down already" in company.refusal(GM, DealHarm("Wren", 1))
    company.play(GM, Heal("Wren", 99))
    assert company.wren.hp == 5
    assert "keeps hit points" in company.refusal(GM, DealHarm("Wren", attribute="Body"))


def test_a_failed_save_has_the_gm_name_the_effect():
    company = Company(harm="save")
    assert company.wren.hit_dice == ()
    for face in (2, 3):
        company.play(GM, DealHarm("Wren", attribute="body", what="Poison"))
        assert "attribute alone" in company.refusal(ANA, AnswerCall(attempt=Attempt("Rope")))
        company.play(ANA, AnswerCall(), face)
    assert [each.number for each in company.state.failed_saves] == [2]
    company.play(GM, NameEffect("Wren", "Fever"))
    assert (company.wren.effects, company.state.failed_saves) == (("Fever",), [])


def test_story_harm_has_no_numbers_until_the_table_changes_its_mind():
    company = Company(harm="story")
    assert "no numbers" in company.refusal(GM, DealHarm("Wren", 2))
    company.play(GM, DealHarm("Wren", what="A cut"))
    assert company.wren.effects == ("A cut",)
    company.play(GM, Heal("Wren"))
    company.play(GM, DRIVES.configure("harm", "hit points"), 4, 1)
    assert (company.wren.effects, company.wren.hp) == ((), 4)


def test_one_award_may_bring_several_levels():
    company = Company()
    company.play(GM, DealHarm("Wren", 2))
    company.play(GM, GiveExperience(ANA, 40))
    company.play(GM, GiveExperience(ANA, 85), 4, 2)
    wren = company.wren
    assert (wren.level, wren.xp, wren.points, wren.hp, wren.max_hp) == (3, 5, 2, 9, 11)
    company.play(GM, GiveExperience(ANA, 84))
    assert company.wren.level == 3
    company.play(GM, GiveExperience(ANA, 1))
    assert (company.wren.level, company.wren.xp) == (4, 0)


def test_a_point_raises_or_starts_a_trait():
    company = Company()
    company.play(GM, GiveExperience(ANA, 120))
    for typed, why in (("Body", "attribute"), ("Locks", "the most"), ("Climbng", "Did you mean"), ("Rope 4", "to 3")):
        assert why in company.refusal(ANA, RaiseTrait(typed))
    company.play(ANA, RaiseTrait("climbing"))
    company.play(ANA, RaiseTrait("Swimming"))
    assert [company.wren.ratings[name].rating for name in ("Climbing", "Swimming")] == [4, 1]
    assert "no trait point" in company.refusal(ANA, RaiseTrait("Rope"))


@pytest.mark.parametrize(("setting", "asked"), [("on", None), ("off", True)])
def test_the_gm_may_ask_for_training_first(setting, asked):
    company = Company(training=setting)
    company.play(GM, GiveExperience(ANA, 50, training=asked))
    assert "train first" in company.refusal(ANA, RaiseTrait("Rope"))
    company.play(GM, EndTraining("Wren"))
    company.play(ANA, RaiseTrait("Rope"))


def test_growth_by_deeds():
    assert "grows by levels" in Company().refusal(GM, RewardDeed("Wren"))
    company = Company(growth="deeds")
    assert "grows by deeds" in company.refusal(GM, GiveExperience(ANA, 50))
    company.play(GM, RewardDeed("Wren", "Saved the town", 2))
    assert (company.wren.points, company.wren.level) == (2, 1)
