"""Where a task is shown, who may know of it, and the rolls that the GM calls for in a turning point."""

import pytest

from tests.harness.rules.atlantis import ANA, BEN, CLEO, GM, Game
from timaeus_rules.atlantis import Attempt, Decide, DeclareAction, NextPhase, Phase, RequestTask, Rule
from timaeus_rules.atlantis.commands.tasks.actions import LiftSeals
from timaeus_rules.atlantis.commands.tasks.challenges import MeetChallenge, OfferRoll
from timaeus_rules.atlantis.commands.tasks.orders import RepeatAction, Terms
from timaeus_rules.atlantis.commands.tasks.plans import MakePlan
from timaeus_rules.atlantis.commands.tasks.requests import SetDice
from timaeus_rules.atlantis.commands.year.phases import SetStake
from timaeus_rules.atlantis.events import ChallengeOffered, ResultsIn, TaskEnded, TaskShown, YearClosed
from timaeus_rules.atlantis.tasks.task import Ending
from timaeus_rules.core.rooms import OPEN, Room
from timaeus_rules.core.seats import with_gm
from timaeus_rules.refusal import Refusal

WALL = Room(scene="a" * 12)
CELLAR = Room(scene="c" * 12, audience=with_gm(GM, ANA))
SEAL = Room(audience=with_gm(ANA))


def declare(game, seat=ANA, kind="other", target=None, skill="History", room=OPEN, dice="1d10", **options):
    game.play(seat, DeclareAction(kind, Attempt("Dig", dice), skill, target, **options), room=room)
    return str(game.last_number)


def public(game):
    return str([each.model_dump() for each in game.events if not each.room.is_secret])


@pytest.mark.parametrize("room", [WALL, CELLAR])
def test_a_task_stays_in_its_scene_wherever_it_is_ruled_on(room):
    game = Game()
    game.task(BEN, "Music")
    (shown,) = [
        e for e in game.play(ANA, RequestTask(Attempt("Climb"), "Dance"), room=room) if isinstance(e, TaskShown)
    ]
    assert shown.calls == (GM,)
    told = game.rule("2", 5) + game.play(ANA, SetDice("2", "1d10"))
    posted = [each for each in told if each.is_posted]
    assert [(type(each), each.room) for each in posted] == [(TaskShown, room), (ResultsIn, room), (TaskEnded, room)]


@pytest.mark.parametrize(("asked_in", "kept_in"), [(WALL, OPEN), (CELLAR, CELLAR)])
def test_an_action_leaves_an_open_scene_but_not_a_private_one(asked_in, kept_in):
    game = Game()
    declare(game, room=asked_in)
    declare(game, dice="2d10")
    assert {each.room for each in game.told(TaskShown)} == {kept_in}


def test_a_private_roll_holds_nothing_up_but_a_secret_action_does():
    game = Game()
    game.play(ANA, RequestTask(Attempt("Climb", "1d10"), "Dance"), room=CELLAR)
    declare(game, sealed=True)
    game.play(GM, NextPhase())
    assert game.ended("1").reason == "The GM had not ruled on it in time."
    assert game.window.hold == "Something secret waits for the GM, who can settle it from My turn."


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"kind": "sink-atlantis", "sealed": True}, "touches everyone"),
        ({"kind": "influence-city", "target": "sink-atlantis", "sealed": True}, "touches everyone"),
        ({"kind": "destroy-atlantis", "room": CELLAR}, "in the channel"),
        ({"routine": True, "sealed": True}, "on your sheet"),
    ],
)
def test_what_everyone_must_see_cannot_be_secret(options, cause):
    with pytest.raises(Refusal, match=cause):
        declare(Game(), **options)


def test_everyone_is_called_when_a_sealed_action_is_refused():
    game = Game()
    told = game.play(GM, Decide(declare(game, sealed=True), Ending.REFUSED))
    assert [(each.calls, each.needs_answer) for each in told if each.room == OPEN] == [((ANA, BEN, CLEO), True)]


def test_a_secret_is_neither_a_routine_nor_a_standing_order():
    game = Game()
    declare(game, sealed=True)
    assert "for all to see" in game.refusal(GM, Rule("1", 5, minor=True))
    assert "everyone can see a standing order" in game.refusal(ANA, RepeatAction("1", Terms(2), 3))


def test_declaring_again_in_another_room_withdraws_and_carries_nothing_over():
    game = Game()
    game.action(scene="In the open.")
    game.play(ANA, DeclareAction("other", Attempt("Poison", scene="Hemlock."), "History", sealed=True))
    assert "may guess" in game.warning
    assert (game.ended("1").result.ending, game.ended("1").room) == (Ending.WITHDRAWN, OPEN)
    declare(game, sealed=False)
    assert "for the whole table to see" in game.warning
    assert ([card.number for card in game.view().tasks], game.ended("2").room) == ([3], SEAL)
    assert "Poison" not in public(game)
    assert "Hemlock" not in public(game)


def test_the_world_sees_an_effect_and_not_its_doer():
    game = Game()
    game.rule(declare(game, kind="found-colony", target="Mu", sealed=True), 5)
    game.roll_actions(8)
    game.close_year()
    (summary,) = game.told(YearClosed)
    assert [each.effect for each in summary.news] == ["Mu is founded, at potency 8."]
    assert [life.deeds for life in summary.lives] == [(), ()]


def test_sealed_support_and_resistance_count_and_go_unnamed():
    game = Game()
    game.rule(declare(game, BEN), 5)
    declare(game, kind="support", target="1", skill="Engineering", sealed=True)
    game.play(ANA, RequestTask(Attempt("Trip", "1d10"), "Dance", "1", sealed=True))
    game.roll_actions(6, 7, 9)
    ended = game.ended("1")
    assert (ended.card.reckoning.effective, ended.result.opponent) == (12, "someone unseen")
    assert "Ione" not in str(ended.model_dump())


def test_a_contest_has_one_audience():
    game = Game()
    game.task(BEN, "Music")
    assert "in the open" in game.refusal(ANA, RequestTask(Attempt("Trip"), "Dance", "1", sealed=True))


def test_a_plan_made_in_secret_keeps_its_name_to_itself():
    game = Game()
    game.play(ANA, MakePlan(Attempt("Tunnel", "1d10"), "Dance"), room=CELLAR)
    game.rule("1", 0, 4)
    assert [len(game.view(seat).sheets[0].plans) for seat in (GM, ANA, BEN)] == [1, 1, 0]
    game.rule(game.task(dice="1d10", plans="Tunnel"), 5, 3)
    assert game.ended("2").result.total == 7
    assert "Tunnel" not in public(game)


def test_a_roused_city_keeps_the_secret():
    game = Game()
    game.grant(declare(game, kind="influence-city", sealed=True))
    game.close_year()
    assert ([card.who for card in game.view(ANA).tasks], game.view(BEN).tasks) == (["Atlantis"], ())


def test_only_the_revision_that_was_revealed_is_shown():
    game = Game()
    declare(game, sealed=True)
    game.play(None, LiftSeals(((1, 1),)))
    assert not game.view(BEN).tasks
    game.play(None, LiftSeals(((1, 0),)))
    assert game.told(TaskShown)[-1].room == OPEN


def test_a_former_gms_private_task_is_withdrawn():
    game = Game()
    game.change_seat(BEN, gm=True)
    game.play(BEN, RequestTask(Attempt("Listen"), "Music"), room=CELLAR)
    game.change_seat(BEN, gm=False)
    assert not game.state.tasks


def test_the_gm_calls_on_some_to_roll_in_a_turning_point():
    game = Game()
    game.play(GM, OfferRoll("Swim", 5))
    game.play(GM, SetStake("The gate"))
    game.go_to(Phase.TURNING_POINT)
    game.play(GM, OfferRoll("Hold the gate", 5, characters="Theron"), room=WALL)
    offered = game.told(ChallengeOffered)[-1]
    assert (offered.calls, offered.room) == ((BEN,), WALL)
    assert [[each.what for each in game.view(seat).challenges] for seat in (ANA, BEN, CLEO)] == [
        [],
        ["Hold the gate"],
        [],
    ]
    assert "no longer on offer" in game.refusal(ANA, MeetChallenge(offered.challenge.id, "Dance", "1d10"))
    game.play(BEN, MeetChallenge(offered.challenge.id, "Music", "1d10"), faces=[6])
    assert (game.ended("1").result.succeeded, game.ended("1").room) == (True, WALL)
    for number in range(6):
        game.play(GM, OfferRoll(f"Wave {number}", 5))
    assert "takes back “Wave 0”" in game.warning


def test_a_roll_offered_in_a_private_scene_is_for_its_cast():
    game = Game()
    with pytest.raises(Refusal, match="not in this private scene"):
        game.play(GM, OfferRoll("Hide", 5, characters="Theron"), room=CELLAR)
    game.play(GM, OfferRoll("Hide", 5), room=CELLAR)
    assert [len(game.view(seat).challenges) for seat in (ANA, BEN)] == [1, 0]
