"""The one reader of lists, as each game uses it."""

import pytest

from tests.rules.drives.company import ANA, Company
from timaeus_rules.atlantis.characters.abilities import Ability, read_abilities, write_abilities
from timaeus_rules.atlantis.characters.drafts import read_draft
from timaeus_rules.atlantis.commands.tasks.challenges import read_offers
from timaeus_rules.drives.commands.growth import RaiseTrait
from timaeus_rules.drives.model.characters import Rated
from timaeus_rules.drives.play import creation
from timaeus_rules.drives.play.attempts import named_ratings, read_shares
from timaeus_rules.parsing.dice import read_dice, write_dice
from timaeus_rules.parsing.lists import read_entries, read_items, read_names
from timaeus_rules.refusal import Refusal


def pairs(typed, **options):
    return [(each.name_with_note, each.number) for each in read_entries(typed, **options)]


@pytest.mark.parametrize(
    "typed",
    [
        *("- History 10\n- Martial arts 5", "- History 10 - Martial arts 5", "-History 10\n-Martial arts 5"),
        *("• History 10 • Martial arts 5", "* History: 10\n* Martial arts: 5", "– History – 10\n– Martial arts – 5"),
        *("1. History 10\n2. Martial arts 5", "1) History 10 2) Martial arts 5", "a) History 10\nb) Martial arts 5"),
        *("**History:** 10\n**Martial arts**: 5", "*History* 10, _Martial arts_ **5**", "`History 10, Martial arts 5`"),
        *("History (10), Martial arts (5)", "History [10] Martial arts [5]", "History (10 points); Martial arts 5 pts"),
        *("10 History 5 Martial arts", "10 in History and 5 in Martial arts.", "- 10 History\n- 5 Martial arts"),
        *("History=10;Martial arts=5", "History 10 Martial arts 5", "History: 10 Martial arts: 5"),
        *("History 10, and Martial arts 5", "History 10 / Martial arts 5", "History 10 | Martial arts 5"),
        *("Skills:\nHistory 10\n\nMartial arts 5\n", "**Skills:** History level 10, Martial arts at 5"),
        *("History ten, Martial arts five", "History x10 & Martial arts x5", "History-10. Martial arts-5."),
        *(
            "🔹 History 10\n⚔️ Martial arts 5",
            "History, 10, Martial arts, 5",
            "3. History... 10\n4. 'Martial arts' is 5",
        ),
        *("10x History, 5x Martial arts", "History:\n10\nMartial arts:\n5"),
        *("10. History\n5. Martial arts", "> History 10\n> Martial arts 5", "History10 Martial arts5"),
    ],
)
def test_every_way_of_writing_a_list_gives_the_same_skills(typed):
    draft = read_draft(typed)
    assert (write_abilities(draft.abilities), draft.blanks) == ("History 10, Martial arts 5", set())


@pytest.mark.parametrize(
    "typed",
    [
        "Politics (20) (History, Law)",
        "Politics (History and Law) 20",
        "- **Politics** 20 (*History*, *Law*)",
        "Politics 20 (supported by History and Law)",
        "Politics 20 (History,\nLaw)",
    ],
)
def test_supports(typed):
    assert write_abilities(read_abilities(typed)) == "Politics 20 (History, Law)"


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Sword 4 Shield 4 Bow 4", [("Sword", 4), ("Shield", 4), ("Bow", 4)]),
        ("AK 47 3, AK-74 2, 3D printing 1", [("AK 47", 3), ("AK-74", 2), ("3D printing", 1)]),
        ("Area 51 lore 3 Lore: dragons 2", [("Area 51 lore", 3), ("Lore: dragons", 2)]),
        (
            'Apollo 13: 2, "Top 10 hits" 1, 3 Musketeers (4)',
            [("Apollo 13", 2), ("Top 10 hits", 1), ("3 Musketeers", 4)],
        ),
        ("Sword and Shield 4 and Spells 2 (fire)", [("Sword and Shield", 4), ("Spells (fire)", 2)]),
        ("Sea level: 2, C++ 4, Mother’s wit 1", [("Sea level", 2), ("C++", 4), ("Mother’s wit", 1)]),
    ],
)
def test_names_with_digits_and_colons(typed, read):
    assert pairs(typed, highest=creation.HIGHEST_TYPED) == read


@pytest.mark.parametrize(
    ("typed", "question"),
    [
        ("History 10 please", "cannot place “please”"),
        ("History 10 12", 'as in "History 10" 12'),
        ("History 10 Law: 5", "Is 10 part of a name"),
        ("History 10.5", "cannot read “History 10.5”"),
        ("History 1O", "cannot read “History 1O”"),
        ("~~History 10~~ Law 5", "struck through"),
        ("History +2", "its new level"),
        ("History -> 12", "its new level"),
        ("Main:\nHistory 10", "cannot read “Main:”"),
        ("Politics 20 (History, Law", "Close its brackets"),
        ("Politics (20, History, Law)", "cannot read"),
    ],
)
def test_what_could_be_read_two_ways_is_asked_about(typed, question):
    with pytest.raises(Refusal) as refusal:
        read_draft(typed)
    assert question in str(refusal.value)


@pytest.mark.parametrize(
    "name", ["- History", "*Law*", "AK 47", "Area 51 lore", "Sea level", "Lore: Mu", "and so", "⚔️ Sword", "'Law'"]
)
def test_what_a_form_is_filled_with_is_read_back_unchanged(name):
    skills = (Ability(name="Art", level=12, supports=(name, "Law")), Ability(name=name, level=4))
    assert read_abilities(write_abilities(skills)) == skills
    traits = (*(Rated(name=each, rating=4) for each in "ABCD"), Rated(name=name, rating=4))
    assert creation.read_traits(creation.write_rated(traits), 1) == traits


KNOWN = ("Ione", "Theron", "Love, lost", "Sword and Shield", "- odd")


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ione and Theron", ["Ione", "Theron"]),
        ("1. ione\n2. **Theron**.", ["Ione", "Theron"]),
        ("Ione Theron", ["Ione", "Theron"]),
        ("Ione + love,lost & sword and shield", ["Ione", "Love, lost", "Sword and Shield"]),
        ("- odd, Ione the Bold", ["- odd", "Ione the Bold"]),
    ],
)
def test_known_names_stay_whole(typed, names):
    assert read_names(typed, KNOWN) == names


def test_only_the_last_and_parts_names_that_are_new():
    assert read_names("Soldat, Master and Commander, Major and Colonel") == [
        *("Soldat", "Master and Commander", "Major", "Colonel")
    ]
    assert read_items("- Rich and proud\n- Old") == ["Rich and proud", "Old"]


@pytest.mark.parametrize("typed", ["none", "None.", "n/a", "N/A", "-", "—", "nothing", "no", "(none)", "none yet"])
def test_none_is_an_empty_list(typed):
    assert read_names(typed, KNOWN) == read_items(typed) == read_entries(typed) == read_offers(typed) == []
    assert read_dice(typed) == read_abilities(typed) == ()


@pytest.mark.parametrize(
    "typed",
    [
        "Belief: All is well\nHistory: I fled\nGoal: Rewrite my family history: the true one",
        "belief: All is well; history: I fled; goal: Rewrite my family history: the true one",
        "Belief: All is well History: I fled Goal: Rewrite my family history: the true one",
        "1. **Belief:** All is well\n2. **History**: I fled\n3. **Goal: Rewrite my family history: the true one**",
        "Drives:\n• Belief – All is well\n• History I fled\n• Goal = Rewrite my family history: the true one",
        "- Belief: All is well - History: I fled - Goal: Rewrite my family history: the true one",
    ],
)
def test_a_drive_may_hold_the_name_of_a_kind(typed):
    assert [(each.kind, each.text) for each in creation.read_drives(typed)] == [
        ("Belief", "All is well"),
        ("History", "I fled"),
        ("Goal", "Rewrite my family history: the true one"),
    ]


def test_a_kind_inside_a_drive_does_not_make_up_the_number():
    with pytest.raises(Refusal, match="I count 2"):
        creation.read_drives("Belief: All is well; Goal: Rewrite my family history: the true one")


def test_a_new_trait_may_end_in_a_number_and_is_then_known_by_it():
    company = Company()
    company.state.keep(company.wren.but(points=2))
    for typed in ("AK 47", "ak 47"):
        company.play(ANA, RaiseTrait(typed))
    ratings = company.wren.ratings
    assert ratings["AK 47"].rating == 2
    assert named_ratings("- body\n- AK 47 2", ratings, "No") == named_ratings("Body AK 47", ratings, "No")
    assert read_shares("- 1, AK 47 +2 Body (-3)", ["AK 47", "Body"], "it") == {"": -1, "AK 47": 2, "Body": -3}


@pytest.mark.parametrize(
    "typed",
    [
        "1. Run, or hide: 10 (Dance)\n2. Cross gate 3: 12",
        "Run, or hide: 10 (Dance); Cross gate 3: 12",
        "- **Run, or hide** (Dance): difficulty 10\n- Cross gate 3 (12)",
        "Run, or hide 10 (Dance), Cross gate 3 at 12",
    ],
)
def test_rolls_on_offer(typed):
    offers = [(each.what, each.difficulty, each.skills) for each in read_offers(typed)]
    assert offers == [("Run, or hide", 10, "Dance"), ("Cross gate 3", 12, "")]


@pytest.mark.parametrize(
    "typed",
    [
        *("d10x3 d8x2", "d10 x3 d8 x2", "d10 x 3 d8 x 2", "d10×3d8×2", "d10*3 d8*2", "3×d10 2×d8", "3 d10 2 d8"),
        *("3 * d10, 2 * d8", "d10: 3, d8: 2", "d10 (3) d8 (x2)", "- 3d10\n- 2d8", "1. **3d10**\n2. **2d8**"),
        *("three ten-sided dice and two 8-sided dice", "d10x3 2d8", "d10x3 d8 d8"),
    ],
)
def test_dice(typed):
    assert write_dice(read_dice(typed)) == "3d10 2d8"
