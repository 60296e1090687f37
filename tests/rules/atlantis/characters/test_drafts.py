"""Ready-made kings, levels left out, and suggested supports."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.harness.effort import EFFORT
from tests.harness.rules.atlantis import CLEO, Game
from timaeus_rules.atlantis.characters.abilities import (
    Ability,
    check_affinities,
    check_skills,
    read_abilities,
    spent,
    write_abilities,
)
from timaeus_rules.atlantis.characters.drafts import Allowance, read_affinities, read_draft
from timaeus_rules.atlantis.characters.kings import KINGS
from timaeus_rules.atlantis.characters.supports import complete
from timaeus_rules.atlantis.commands.characters.motivations import AddMotivation
from timaeus_rules.atlantis.commands.characters.sheets import CreateCharacter
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.parsing.text import fold

every_king = pytest.mark.parametrize("king", KINGS.values(), ids=KINGS)
INBORN = read_abilities("Dance 20, Alchemy 20, Physics 20")


def check(affinities, skills, allowance):
    assert len({each.name for each in affinities}) == 3
    check_affinities(affinities, allowance.affinity_points, allowance.no_affinities)
    check_skills(skills, affinities, allowance.skill_points, allowance.no_skills)


@every_king
def test_a_king_is_legal_as_written_and_spends_every_point(king):
    game = Game(Phase.SETUP)
    affinities, skills = king.abilities(Allowance.at(king.age, game.view()))
    assert skills == read_abilities(king.skills)
    game.play(CLEO, CreateCharacter(king.names[0], king.age, write_abilities(affinities), king.skills, king.line))
    for drive in king.drives:
        game.play(CLEO, AddMotivation(*drive, 5))
    sheet = game.view().sheet_of(CLEO)
    assert (sheet.affinity_points, sheet.skill_points) == (0, 0)
    assert king.free_name(game.view()) == king.names[1]


@every_king
def test_a_king_is_legal_at_any_age(king):
    view = Game().view()
    for age in range(1, 201):
        allowance = Allowance.at(age, view)
        check(*king.abilities(allowance), allowance)


@every_king
def test_a_king_is_legal_whatever_subjects_the_table_closes(king):
    subjects = [fold(name) for name in (*king.affinities, *(each.name for each in read_abilities(king.skills)))]
    for closed in map(frozenset, (subjects, *([each] for each in subjects))):
        for restriction in ((closed, frozenset()), (frozenset(), closed), (closed, closed)):
            allowance = Allowance(60, 90, *restriction)
            check(*king.abilities(allowance), allowance)


def test_a_leading_skill_that_must_be_inborn_becomes_an_affinity():
    affinities, _ = KINGS["physician"].abilities(Allowance(60, 90, no_skills=frozenset({"medicine"})))
    assert affinities[0].name == "Medicine"


@pytest.mark.parametrize(
    ("typed", "shared"),
    [
        ("Dance, Alchemy, Physics", "Dance 22, Alchemy 21, Physics 21"),
        ("Dance, Martial arts and Physics.", "Dance 22, Martial arts 21, Physics 21"),
        ("Dance, Alchemy, and Physics", "Dance 22, Alchemy 21, Physics 21"),
        ("Dance Alchemy Physics", "Dance 22, Alchemy 21, Physics 21"),
        ("Dance, Martial arts", "Dance 32, Martial arts 32"),
        ("Dance, Alchemy 24, Physics", "Dance 20, Alchemy 24, Physics 20"),
        ("Dance 9, Alchemy 9, Physics 9", "Dance 9, Alchemy 9, Physics 9"),
    ],
)
def test_affinities_with_no_levels_share_the_points(typed, shared):
    assert write_abilities(read_affinities(typed).as_affinities(64)) == shared


@pytest.mark.parametrize(
    ("typed", "points", "completed"),
    [
        ("Politics 20, Law 10, History 10", 90, "Politics 20 (History, Law), Law 10, History 10"),
        ("Engineering 30", 90, "Engineering 30 (Physics, Alchemy)"),
        ("Politics 20", 90, "Politics 20 (History, Philosophy), History 10, Philosophy 10"),
        ("Politics 20", 20, "Politics 20 (Dance, Alchemy)"),
        ("Politics 20 (Law, Dance), Law 4", 90, "Politics 20 (Law, Dance), Law 10"),
        ("Politics 15 (Law 8, Gossip)", 90, "Politics 15 (Law, Gossip), Law 8, Gossip 5"),
        ("Magic 20 (Alchemi, Dance)", 90, "Magic 20 (Alchemy, Dance)"),
        ("Engineering 50", 50, "Engineering 30 (Physics, Alchemy)"),
        ("Sailing, Law 3, Dance 5", 90, "Sailing 10, Law 3"),
        ("History, Sailing and Law", 24, "History 8, Sailing 8, Law 8"),
        ("Law 5 (Gossip)", 90, "Law 5"),
    ],
)
def test_skills_are_completed(typed, points, completed):
    skills = complete(read_draft(typed).as_skills(points), INBORN, Allowance(60, points))
    assert write_abilities(skills) == completed


NAMES = st.sampled_from(["Politics", "History", "Law", "Gossip", "Magic", "Dance", "Physics", "Sailing"])
SKILLS = st.builds(Ability, name=NAMES, level=st.integers(0, 45), supports=st.lists(NAMES, max_size=3).map(tuple))


@settings(max_examples=100 * EFFORT)
@given(st.lists(SKILLS, max_size=6, unique_by=lambda each: each.name), st.integers(0, 80), st.booleans())
def test_whatever_is_within_the_points_is_made_legal_and_then_left_alone(skills, spare, thrifty):
    allowance = Allowance(60, spent(skills) + spare, no_skills=frozenset({"philosophy"}))
    completed = complete(skills, INBORN, allowance, thrifty=thrifty)
    check(INBORN, completed, allowance)
    assert complete(read_abilities(write_abilities(completed)), INBORN, allowance) == completed
