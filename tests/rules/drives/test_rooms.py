"""Calls and checks in scenes. Nothing that anyone else sees depends on a private one."""

import random

import pytest

from tests.harness.effort import EFFORT
from tests.rules.drives.company import ANA, BEN, GM, Company
from timaeus_rules import Refusal, Room, audiences, with_gm
from timaeus_rules.core.rooms import OPEN
from timaeus_rules.drives import (
    DRIVES,
    AnswerCall,
    Attempt,
    CallForCheck,
    DealHarm,
    Heal,
    NameEffect,
    ResolveCall,
    RollCheck,
    StrikeClaim,
    Toss,
    WithdrawCall,
)

WALL = Room(scene="b" * 12)
CELLAR, ATTIC = Room(scene="c" * 12, audience=with_gm(ANA)), Room(scene="a" * 12, audience=with_gm(BEN))


def rooms_of(events):
    return {Room(scene=each.in_scene, audience=each.audience) for each in events if each.is_posted}


@pytest.mark.parametrize("room", [WALL, CELLAR])
def test_a_save_stays_in_its_room_from_its_call_to_its_effect(room):
    company = Company(harm="save")
    told = company.play(GM, DealHarm("Wren", attribute="Body"), room=room)
    told += company.play(ANA, AnswerCall(), 6)
    told += company.play(GM, NameEffect("Wren", "A cough", company.state.failed_saves[0].number))
    assert company.wren.effects == ("A cough",)
    assert ("can read “A cough”" in company.warning) == room.is_secret
    assert rooms_of([*told, *company.play(GM, Heal("Wren"), room=room)]) == {room}


def test_a_private_scene_calls_only_its_cast_and_is_answered_first_there_oldest_first():
    company = Company()
    company.play(GM, CallForCheck(Attempt("Body", "Run")))
    for what in "ABCDE":
        (shown,) = company.play(GM, CallForCheck(Attempt("Mind", what)), room=CELLAR)
        assert [each.who for each in shown.call.asked] == ["Wren"]
    assert [company.play(ANA, AnswerCall(), room=CELLAR)[0].check.what for _ in range(4)] == list("ABCD")
    company.play(None, DRIVES.on_deadline)
    assert [call.what for call in company.state.open_calls] == ["E"]
    for command in (
        CallForCheck(Attempt("Body", "Hide"), "Osric"),
        DealHarm("Osric", 1),
        RollCheck(Attempt("Body"), "Ben"),
    ):
        with pytest.raises(Refusal, match="Osric's player is not in this private scene"):
            company.play(GM, command, room=CELLAR)
    with pytest.raises(ValueError, match="Ben is not in that room"):
        company.play(BEN, AnswerCall(), room=CELLAR)


def test_private_luck_is_warned_of_and_a_private_check_is_struck_by_its_rollers_name():
    company = Company()
    company.play(ANA, RollCheck(Attempt("Body", against="Greed")), 1, 1, room=CELLAR)
    assert (company.wren.luck, "luck is on the board" in company.warning) == (2, True)
    assert rooms_of(company.play(GM, StrikeClaim("Wren", "Greed"), room=CELLAR)) == {CELLAR}
    assert company.wren.luck == 0


def some_command(pick, company, seat, who):
    """A command about one character's checks. It goes by what their player can see."""
    calls = [call.id for call in company.view(seat).open_calls if seat == BEN or call.room == CELLAR]
    attempt = Attempt("Body, Mind", pick(["Climb", "Hide"]))
    return pick(
        [
            *[(GM, CallForCheck(attempt, who)), (GM, DealHarm(who, attribute="Body"))] * (len(calls) < 3),
            (GM, pick([ResolveCall, WithdrawCall])(pick([0, *calls]))),
            (GM, Toss("coin", "Rain")),
            *[(seat, RollCheck(attempt))] * 3,
            (seat, AnswerCall(pick([0, *calls]))),
            *[(seat, AnswerCall(pick([None, "Hide", "Hid", "Nonsense"])))] * (seat == BEN),
        ]
    )


def tried(company, seat, command, room, seed):
    company.randint = random.Random(seed).randint
    try:
        company.play(seat, command, room=room)
    except Refusal as refusal:
        return str(refusal)
    return company.warnings


def outside_the_cellar(company):
    state, seats, seen = company.state, company.seats, []
    for seat in (BEN, None):
        history = [each for each in company.events if each.audience in audiences(seats.get(seat))]
        seen += [history, company.view(seat), company.duties(seat), DRIVES.known_to(state, seats.get(seat))]
    return seen, company.last_number, company.last_id, company.window, DRIVES.board(state, seats)


@pytest.mark.parametrize("seed", range(EFFORT))
def test_two_games_that_differ_only_in_a_private_scene_look_the_same(seed):
    busy, idle = twins = Company(harm="save"), Company(harm="save")
    pick = random.Random(seed).choice
    for step in range(120):
        busy.commands_played = -1 - step
        tried(busy, *some_command(pick, busy, ANA, "Wren"), CELLAR, step)
        (seat, command), room = some_command(pick, idle, BEN, "Osric"), pick([OPEN, WALL, ATTIC])
        if not pick(range(15)):
            seat, command, room = None, DRIVES.on_deadline, OPEN
        busy.commands_played = idle.commands_played = step
        answers = [tried(each, seat, command, room, step) for each in twins]
        assert seat == GM or answers[0] == answers[1]
        assert outside_the_cellar(busy) == outside_the_cellar(idle)
    assert sum(each.kind == "drives.check" and each.in_scene == CELLAR.scene for each in busy.events) > 30
