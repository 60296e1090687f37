"""Matching what a table has ruled out against a prompt."""

import pytest

from timaeus_rules.prompts.subjects import touches


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("Slavery", "The kitchen slaves are singing."),
        ("no harm to kids, please", "A baby has been left at the door."),
        ("animal cruelty", "The wolves want the pasture."),
        ("SPIDERS!", "A spider hangs there."),
        ("self harm", "suicide"),
        ("mind control", "control"),
        ("dentists", "The dentist calls."),
        ("eyes", "It opens one eye."),
        ("enemies", "An enemy is at the gate."),
        ("enemies", "Enemies are at the gate."),
        ("zombies", "A zombie is at the gate."),
        ("being buried", "The burial is at dawn."),
        ("bullies", "She is bullied at school."),
        ("racism", "caste"),
        ("Sexual assault", "He has seduced her."),
    ],
)
def test_a_subject_rules_out_its_own_words_and_its_family(typed, text):
    assert touches(["teeth", typed])(text)


def test_sexual_assault_leaves_the_tribes_their_war():
    assert not touches(["sexual assault", "sexual violence"])("The Assault is a war now.")


def test_two_subjects_are_not_read_as_one_phrase():
    assert touches(["anything sexual", "violence"])("The Assault is a war now.")


@pytest.mark.parametrize("subjects", [[], ["the"], ["no graphic details of war, please"], ["rats"], ["(.*)", "[", "🕷️"]])
def test_other_texts_stay(subjects):
    assert not touches(subjects)("The ration of warm bread is rather small, and no one is pleased.")
