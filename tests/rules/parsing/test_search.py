"""Finding an entry by any of its words."""

import pytest

from timaeus_rules.parsing.search import Entry, search, stems

ENTRIES = {
    "year": Entry(("The year",), "Everything is rolled in order. A colony is still standing, or it is not."),
    "words": Entry(("Glossary",), "A **standing order** is an action. A **colony** is a city. Mu is gone."),
    "colonies": Entry(("Colonies", "settlements"), "Much music is made there."),
}


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("colony", ["colonies", "words", "year"]),
        ("What are standing orders?", ["words", "year"]),
        ("MU", ["words"]),
        ("setlement", ["colonies"]),
        ("gloss", ["words"]),
        ("rolling dragons", ["year"]),
        ("dragons", []),
        ("the", []),
        ("", []),
    ],
)
def test_what_is_found_and_in_which_order(typed, found):
    assert search(typed, ENTRIES) == found


def test_endings_are_ignored():
    assert stems("kings ageing aging planned bonuses cities seeds") == stems("king age age plan bonus city seed")
    assert len({*stems("king kin thing the ice")}) == 4
