"""Checks, luck, odds and calls."""

import random
from fractions import Fraction

import icepool
import pytest

from tests.rules.drives.company import ANA, BEN, GM, Company
from timaeus_rules.drives.commands.calls import AnswerCall, CallForCheck, ResolveCall, WithdrawCall
from timaeus_rules.drives.commands.characters import RetireCharacter, SetNumber
from timaeus_rules.drives.commands.checks import RollCheck, RollInSecret, StrikeClaim, Toss
from timaeus_rules.drives.events import CheckRolled
from timaeus_rules.drives.game import DRIVES
from timaeus_rules.drives.model.checks import CheckDie, odds
from timaeus_rules.drives.play.attempts import Attempt

HOLD_ON = CallForCheck(Attempt("Body, Climbing", "Hold on", "-1"))


def targets(check):
    return [die.target for die in check.dice]


def rolled(events):
    return [each.check for each in events if isinstance(each, CheckRolled)]


def lucky(points=3):
    company = Company()
    company.play(GM, SetNumber("Wren", "luck", points))
    return company


@pytest.mark.parametrize(("faces", "verdict"), [((3, 2), "success"), ((3, 5), "partial"), ((4, 6), "failure")])
def test_the_worked_example(faces, verdict):
    assert Company().check("Climbing, Body", *faces).verdict == verdict


@pytest.mark.parametrize("uses", ["climbing and body", "Climbing + Body", "Climbing 3; Body 2", "Climbing\nBody."])
def test_ways_of_typing(uses):
    assert targets(Company().check(uses)) == [3, 2]


def test_a_modifier_moves_every_target_unless_one_is_named():
    company = Company()
    check = company.check("Climbing, Body", 3, 2, modifier="−1")
    assert (targets(check), [die.face for die in check.dice]) == ([2, 1], [3, 2])
    assert targets(company.check("Climbing, Body", modifier="-1, Body +2")) == [2, 3]


@pytest.mark.parametrize(
    ("modifier", "face", "succeeds", "critical"),
    [("0", 1, True, True), ("0", 6, False, True), ("-3", 1, False, False), ("+3", 6, True, False)],
)
def test_criticals(modifier, face, succeeds, critical):
    (die,) = Company().check("Climbing", face, modifier=modifier).dice
    assert (die.succeeds, die.critical) == (succeeds, critical)


def test_a_critical_counts_as_one_die():
    assert Company().check("Climbing, Body", 1, 4).verdict == "partial"


@pytest.mark.parametrize(("face", "verdict"), [(3, "partial"), (4, "success")])
def test_an_opposing_trait_is_unmodified_and_earns_luck_either_way(face, verdict):
    company = Company()
    check = company.check("Climbing", 1, face, against="Vertigo", modifier="+2")
    assert (targets(check), check.verdict, company.wren.luck) == ([5, 3], verdict, 2)


@pytest.mark.parametrize(("trait", "luck"), [("Limp", 1), ("Rope", 1), ("Vertigo", 2), ("Greed", 2)])
def test_luck_is_half_the_rating_rounded_up(trait, luck):
    assert Company().check("Body", against=trait).luck_earned == luck


@pytest.mark.parametrize(("luck", "expected"), [("Climbing 2, Body 1", [5, 3]), ("3", [4, 4])])
def test_luck_is_shared_at_will(luck, expected):
    company = lucky()
    assert (targets(company.check("Climbing, Body", luck=luck)), company.wren.luck) == (expected, 0)


@pytest.mark.parametrize(
    ("attempt", "why"),
    [
        (Attempt("Climbng"), "Did you mean Climbing?"),
        (Attempt("Body, body"), "twice"),
        (Attempt("Climbing +3"), "any modifier apart"),
        (Attempt("", against="Greed"), "that helps"),
        (Attempt("Greed", against="Greed"), "both help and hinder"),
        (Attempt("Rope", against="Body"), "Only a trait"),
        (Attempt("Body", modifier="Greed -1", against="Greed"), "No die that helps"),
        (Attempt("Body", modifier="11"), "from -10 to 10"),
        (Attempt("Body", luck="4", against="Greed"), "has 3 luck"),
        (Attempt("Body", luck="-1"), "only raises"),
        (Attempt("Locks", luck="3"), "cannot miss"),
    ],
)
def test_refusals(attempt, why):
    assert why in lucky().refusal(ANA, RollCheck(attempt))


def test_without_luck():
    assert "without luck" in Company(luck="off").refusal(ANA, RollCheck(Attempt("Body", against="Greed")))


def test_the_gm_strikes_out_a_claim():
    company = Company()
    company.check("Climbing", 2, 1, against="Greed")
    amended, _ = company.play(GM, StrikeClaim("#1", "greed"))
    assert (amended.check.verdict, company.wren.luck) == ("success", 0)
    assert "last die" in company.refusal(GM, StrikeClaim("1", "Climbing"))


def test_struck_luck_goes_back_only_as_far_as_it_remains():
    company = Company()
    company.check("Climbing", against="Greed")
    company.check("Body, Rope", luck="Rope 1")
    company.play(GM, StrikeClaim("1", "Greed"))
    assert company.wren.luck == 0
    company.play(GM, StrikeClaim("2", "Rope"))
    assert company.wren.luck == 1


@pytest.mark.parametrize("seed", range(20))
def test_odds_agree_with_icepool(seed):
    draw = random.Random(seed).randint
    helping, opposing = [draw(-1, 7) for _ in range(draw(1, 8))], [draw(1, 4) for _ in range(draw(0, 3))]
    net = sum((icepool.d6 <= target).if_else(1, -1) for target in helping)
    net += sum((icepool.d6 <= target).if_else(-1, 0) for target in opposing)
    dice = [CheckDie(name="", rating=1, modifier=target - 1) for target in helping]
    dice += [CheckDie(name="", rating=target, opposing=True) for target in opposing]
    assert list(odds(dice).values()) == [Fraction(net.probability(sign, 0)) for sign in (">", "==", "<")]


def test_the_gm_rolls_in_the_open_but_spends_nobodys_luck():
    company = lucky()
    assert rolled(company.play(GM, RollCheck(Attempt("Body"), "Wren")))[0].by == GM
    assert "Only Wren's player" in company.refusal(GM, RollCheck(Attempt("Body", luck="1"), "Wren"))
    assert "is Ana's" in company.refusal(BEN, RollCheck(Attempt("Body"), "Wren"))


def test_a_secret_roll_changes_nothing_and_takes_no_number_or_id():
    company = Company()
    before, last_id = company.state, company.last_id
    events = company.play(GM, RollInSecret(Attempt("Mind", against="Greed"), "Wren"))
    events += company.play(GM, Toss("d20", secret=True))
    assert {(each.audience, each.is_posted) for each in events} == {("gm", False)}
    assert (company.state, company.last_number, company.last_id) == (before, 0, last_id)


def test_each_rolls_what_they_have_of_a_call_and_may_add_to_it():
    company = lucky()
    company.play(GM, HOLD_ON)
    assert company.window.awaited == (ANA, BEN)
    (check,) = rolled(company.play(ANA, AnswerCall(attempt=Attempt("Rope", against="Vertigo", luck="Body 1"))))
    assert targets(check) == [2, 2, 1, 3]
    assert "Nothing is asked" in company.refusal(ANA, AnswerCall())
    last = company.play(BEN, AnswerCall())[0]
    assert (targets(last.check), last.calls, company.window.length) == ([3], (GM,), None)


def test_calls_share_one_wait_and_silence_spends_no_luck():
    company = lucky()
    keys = [company.window.key]
    for _ in range(2):
        assert company.play(GM, HOLD_ON)[0].needs_answer
        keys.append(company.window.key)
    assert company.window.last_call
    assert len(rolled(company.play(None, DRIVES.on_deadline))) == 4
    assert (keys[1], company.wren.luck) == (keys[2], 3)
    assert company.window.key not in keys


def test_nobody_is_waited_for_who_cannot_answer():
    company = Company()
    company.play(GM, HOLD_ON)
    assert not rolled(company.change_seat(BEN, away=True))
    assert [each.who for each in rolled(company.play(ANA, AnswerCall()))] == ["Wren", "Osric"]
    company.play(GM, HOLD_ON)
    assert company.window.awaited == (ANA,)
    assert not rolled(company.play(ANA, RetireCharacter("Wren")))
    company.change_seat(BEN, away=False)
    company.play(GM, CallForCheck(Attempt("Body", "Run")))
    assert not rolled(company.change_seat(BEN, present=False))
    assert not company.state.calls


def test_the_gm_ends_a_call():
    company = Company()
    for _ in range(2):
        company.play(GM, HOLD_ON)
    assert not rolled(company.play(GM, WithdrawCall("Hold on (2)")))
    assert len(rolled(company.play(GM, ResolveCall()))) == 2
    assert not company.state.calls
