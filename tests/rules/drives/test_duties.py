"""What everyone owes in Drives and Traits, what is asked first, and what the book keeps."""

import json

import pytest

from tests.cogs.book.exports import bare, both
from tests.fixtures.make import FOLDERS
from tests.rules.drives.company import ANA, BEN, GM, WREN, Company
from timaeus_cogs.book import write_book
from timaeus_rules.core.duties import Urgency
from timaeus_rules.drives.commands.calls import AnswerCall, CallForCheck, ResolveCall
from timaeus_rules.drives.commands.characters import MakeCharacter, RetireCharacter, RewriteCharacter, SetNumber
from timaeus_rules.drives.commands.checks import RollCheck, Toss
from timaeus_rules.drives.commands.growth import GiveExperience, RaiseTrait
from timaeus_rules.drives.commands.harm import DealHarm, NameEffect
from timaeus_rules.drives.commands.table import BeginChapter, EndStory
from timaeus_rules.drives.play import duties
from timaeus_rules.drives.play.attempts import Attempt


def kinds(company, seat):
    return [type(duty) for duty in company.duties(seat)]


def test_the_gm_owes_the_start_and_then_the_story():
    assert kinds(Company(started=False), GM) == [duties.Starting]
    company = Company()
    assert (kinds(company, GM), company.window.awaited) == ([duties.Narrating], (GM,))
    company.play(GM, GiveExperience(BEN, 50))
    company.play(GM, CallForCheck(Attempt("Body", "Run"), "Wren"))
    assert (kinds(company, BEN), company.window.awaited) == ([duties.Spending], (ANA,))
    assert [duty.lost_by_ready for duty in company.duties(ANA)] == [True]


def test_a_save_is_a_threat_and_its_failure_is_the_gms_to_see_to():
    company = Company(harm="save")
    assert company.play(GM, DealHarm("Wren", attribute="Body"))[0].calls == (ANA,)
    assert [(duty.urgency, duty.lost_by_ready) for duty in company.duties(ANA)] == [(Urgency.THREAT, False)]
    company.play(ANA, AnswerCall(), 6)
    assert kinds(company, GM) == [duties.Naming, duties.Narrating]


@pytest.mark.parametrize(
    ("seat", "command", "warning"),
    [
        (ANA, RaiseTrait("Rope"), "Wren raises Rope from 2 to 3. That spends a trait point for good, and leaves 0."),
        (ANA, RaiseTrait("Maps"), "starts Maps as a new trait"),
        (ANA, RetireCharacter("Wren"), "Wren leaves the story for good"),
        (ANA, RewriteCharacter(drives=WREN["drives"].replace("Find my brother", "Get rich")), "Find my brother"),
        (GM, SetNumber("Wren", "Limp", 0), "takes Limp off"),
        (GM, ResolveCall(), "rolled now for Wren and Osric"),
        (GM, EndStory(), "from Wren and Osric have not been rolled"),
    ],
)
def test_what_is_final_is_asked_first(seat, command, warning):
    company = Company()
    company.play(GM, GiveExperience(ANA, 50))
    company.play(GM, CallForCheck(Attempt("Body", "Run")))
    assert not company.warning
    company.play(seat, command)
    assert warning in company.warning


def test_a_sheet_is_replaced_unasked_only_from_its_own_form():
    company = Company(started=False)
    company.play(ANA, MakeCharacter(**WREN, replaces=company.wren.id))
    assert not company.warning
    company.play(ANA, MakeCharacter(**WREN))
    assert "this sheet replaces theirs" in company.warning


def test_the_story_ends_until_a_new_chapter():
    company = Company()
    company.play(GM, CallForCheck(Attempt("Body", "Run")))
    company.play(GM, EndStory())
    assert (company.window.title, company.window.awaited, company.state.calls) == ("The end", (), {})
    assert "has ended" in company.refusal(ANA, RollCheck(Attempt("Body")))
    company.play(GM, BeginChapter())
    assert company.check("Body").chapter == 2


def test_the_book_has_all_that_the_table_was_told():
    company = Company()
    for seat, command in (
        (GM, DealHarm("Wren", 4, what="a falling beam")),
        (GM, DealHarm("Wren", 32, what="the bell")),
        (GM, NameEffect("Wren", "A limp")),
        (GM, GiveExperience(ANA, 50, "ringing it")),
        (ANA, RaiseTrait("Maps")),
        (ANA, RewriteCharacter(drives=WREN["drives"].replace("Find my brother", "Get rich"))),
        (GM, SetNumber("Wren", "luck", 3)),
        (GM, Toss("coin", "the tide turns")),
        (GM, Toss("coin", "the spy hears", secret=True)),
        (GM, EndStory("They row home.")),
    ):
        company.play(seat, command)
    for book in both(bare(*company.events)):
        for told in (
            "Find my brother",
            "Wren takes 4 damage: a falling beam",
            "Wren takes 32 damage, and is down: the bell",
            "Wren suffers: A limp",
            "Wren reaches level 2: ringing it",
            "Wren takes up Maps",
            "Goal: Get rich",
            "the tide turns",
            "They row home",
        ):
            assert told in book
        assert ("spy" in book, "Luck points" in book) == (False, False)


def test_the_book_of_an_old_export_keeps_each_blow_apart():
    export = json.loads((FOLDERS[0] / "drives/export.json").read_bytes())
    (blow,) = (each for each in export["history"] if each["kind"] == "drives.hit-points")
    export["history"].append(blow | {"event": blow["event"] | {"what": "A second wound"}})
    book = write_book(export, "markdown").decode()
    assert [told in book for told in ("A wound by", "A second wound")] == [True, True]
