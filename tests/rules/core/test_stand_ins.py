"""What the players who stand in for a GM can and cannot do, in each game."""

from tests.harness.rules.atlantis import ANA, BEN, CLEO, GM, Game
from tests.rules.cities.squad import Squad
from tests.rules.drives.company import Company
from timaeus_rules.atlantis import (
    Attempt,
    CorrectCharacter,
    DeclareAction,
    Edit,
    NextPhase,
    SetFact,
    SetStake,
    TellOutcome,
)
from timaeus_rules.atlantis.commands.world import Answer, Propose
from timaeus_rules.atlantis.commands.year.phases import CloseYear
from timaeus_rules.atlantis.events import TaskShown
from timaeus_rules.atlantis.state import Motion, Phase
from timaeus_rules.atlantis.tasks.task import Ending
from timaeus_rules.atlantis.year import duties
from timaeus_rules.cities import OpenReview, Outcome
from timaeus_rules.cities.commands import moves
from timaeus_rules.cities.commands.fates import SetCondition
from timaeus_rules.cities.commands.missions import CallDowntime, EndWait
from timaeus_rules.cities.commands.reviews import MakeOwedMove
from timaeus_rules.cities.model.soldiers import Condition
from timaeus_rules.cities.play import duties as of_cities
from timaeus_rules.core.rooms import Room
from timaeus_rules.core.seats import with_gm
from timaeus_rules.drives.commands.calls import CallForCheck, ResolveCall, WithdrawCall
from timaeus_rules.drives.commands.growth import GiveExperience
from timaeus_rules.drives.commands.harm import DealHarm
from timaeus_rules.drives.commands.table import EndStory, UseHook
from timaeus_rules.drives.play import attempts


def kinds(table, seat):
    return {type(duty) for duty in table.duties(seat)}


def test_each_stand_in_is_called_for_the_others_task_and_the_gm_for_none():
    game = Game()
    game.stand_in(ANA, BEN)
    game.task(ANA)
    game.task(BEN, "Politics")
    assert [each.calls for each in game.told(TaskShown)] == [(BEN,), (ANA,)]
    assert GM not in game.window.awaited


def test_the_other_players_are_asked_to_rule_on_a_task_that_no_stand_in_may_judge():
    game = Game()
    game.stand_in(ANA)
    number = game.task(ANA)
    assert (game.card(number).difficulty, game.told(TaskShown)[-1].calls) == (None, (BEN, CLEO))
    assert duties.StandInToRule in kinds(game, BEN)
    assert (game.window.holders, GM in game.window.awaited) == ((BEN, CLEO), False)
    game.stand_in(BEN)
    assert (duties.GiveRuling in kinds(game, BEN), duties.StandInToRule in kinds(game, CLEO)) == (True, False)


def test_a_task_that_nobody_here_could_judge_is_moderate_once_play_waits_for_it():
    game = Game()
    game.stand_in(ANA)
    for seat in (BEN, CLEO):
        game.change_seat(seat, away=True)
    action = game.action(ANA)
    assert (game.card(game.task(ANA)).difficulty, game.card(action).difficulty) == (10, None)
    game.play(ANA, NextPhase())
    assert game.card(action).difficulty == 10


def test_neglect_leaves_alone_what_holds_nothing_up():
    game = Game()
    game.stand_in(CLEO)
    early = game.action(ANA)
    game.play(BEN, DeclareAction("other", Attempt("Plot", "3d10"), "Politics", sealed=True))
    secret, roll = str(game.last_number), game.task(ANA)
    game.play(None, game.game.on_neglect)
    assert (game.card(roll).difficulty, game.card(early).difficulty, game.ended(secret)) == (10, None, None)


def test_a_stand_in_corrects_nothing_of_their_own_except_to_move_or_die():
    game = Game()
    game.play(GM, SetStake("The harbour"))
    game.go_to(Phase.TURNING_POINT)
    game.stand_in(ANA)
    for command in (
        SetFact("Ione", "skill-points", "+50"),
        SetFact("Ione", "life", "safe"),
        SetFact("Ana's year", "counters", "90"),
        SetFact("player Ana", "characters", "5"),
        CorrectCharacter("Ione", Edit(age=25)),
        TellOutcome("It is saved.", "Ice: -1; Ione: age 20"),
    ):
        assert "your own" in game.refusal(ANA, command)
    for subject, fact, to in (("Theron", "age", "41"), ("Ione", "place", "elsewhere"), ("Ione", "life", "dead")):
        game.play(ANA, SetFact(subject, fact, to))
    assert [(each.name, each.age) for each in game.view().sheets] == [("Theron", 41)]


def test_neglect_drops_a_secret_and_an_unanswered_murder_and_rules_on_the_rest():
    game = Game(Phase.ACTIONS)
    game.stand_in(CLEO)
    murder = game.action(ANA, dice="3d10", kind="assassinate", target="Theron")
    game.play(None, game.game.on_neglect)
    assert game.ended(murder).result.ending is Ending.LAPSED
    ship = game.action(ANA, dice="3d10")
    game.play(BEN, DeclareAction("other", Attempt("Plot", "3d10"), "Politics", sealed=True))
    secret = str(game.last_number)
    assert duties.DoWithoutRuling in kinds(game, BEN)
    assert duties.GiveRuling in kinds(game, CLEO)
    game.play(None, game.game.on_neglect)
    assert (game.card(ship).difficulty, game.ended(secret).result.ending) == (10, Ending.WITHDRAWN)
    assert game.ended(secret).audience == with_gm(BEN)
    assert game.window.hold is None


def test_stand_ins_can_save_the_stranded_and_end_the_story_with_no_gm_at_all():
    game = Game()
    game.set("world", "fall", "sunk")
    game.stand_in(ANA)
    game.change_seat(GM, present=False, gm=False)
    assert {each.name for each in game.duties(ANA) if isinstance(each, duties.Flee)} == {"Ione", "Theron"}
    game.play(ANA, CloseYear(1))
    game.play(ANA, Propose(Motion.END))
    (proposal,) = game.state.proposals
    assert "cannot carry that alone" in game.refusal(ANA, Answer(proposal, "carry"))
    game.play(BEN, Answer(proposal, "agree"))
    game.play(ANA, Answer(proposal, "carry"))
    assert game.state.year.phase is Phase.ENDED


def test_a_year_closes_on_a_roused_city_with_neither_a_gm_nor_a_stand_in():
    game = Game()
    game.grant(game.action(kind="influence-city"))
    game.go_to(Phase.AFTERMATH)
    for seat in (GM, ANA):
        game.change_seat(seat, present=False, gm=False)
    game.play(None, game.game.on_deadline)
    assert [card.who for card in game.view(BEN).tasks] == ["Atlantis"]


def test_a_proposal_does_not_wait_for_the_silent_gm():
    game = Game()
    game.stand_in(ANA)
    game.play(ANA, Propose(Motion.END))
    (proposal,) = game.state.proposals
    for seat in (BEN, CLEO):
        game.play(seat, Answer(proposal, "agree"))
    assert game.state.year.phase is Phase.ENDED


def test_a_soldier_leads_the_missions_without_the_files_or_a_say_in_their_own_fate():
    squad = Squad()
    squad.stand_in(ANA)
    assert squad.window.awaited == (ANA,)
    assert of_cities.Leading in kinds(squad, ANA)
    assert squad.view(ANA).files is None
    assert "Only the GM" in squad.refusal(ANA, MakeOwedMove())
    assert "your own" in squad.refusal(ANA, SetCondition("Odile", Condition.UNCONSCIOUS))
    squad.play(ANA, OpenReview(Outcome.SUCCESS))
    assert "leave it to its deadline" in squad.refusal(ANA, EndWait())
    while squad.window.length:
        squad.deadline()
    squad.play(ANA, EndWait())
    assert squad.state.mission.number == 2


def test_a_soldier_who_leads_cannot_run_downtimes_back_to_back_or_dodge_a_move():
    squad = Squad()
    squad.stand_in(ANA)
    squad.play(GM, moves.CallForMove("Odile", moves.Attempt("Heart", "Hold the door")))
    (called,) = squad.state.soldiers[ANA].called_to
    assert "your own" in squad.refusal(ANA, moves.WithdrawCall(ANA, called.call))
    squad.play(ANA, CallDowntime())
    for command in (CallDowntime(), OpenReview(Outcome.SUCCESS), EndWait()):
        assert "leave it to its deadline" in squad.refusal(ANA, command)


def test_a_stand_in_cannot_take_back_a_save_of_their_own():
    company = Company()
    company.configure("harm", "save")
    company.stand_in(ANA, BEN)
    company.play(BEN, DealHarm("Ana", attribute="Body", what="The roof falls"))
    assert "your own" in company.refusal(ANA, WithdrawCall("The roof falls"))
    company.play(BEN, WithdrawCall("The roof falls"))
    assert not company.state.open_calls


def test_a_stand_in_tells_a_story_of_drives_to_its_end_and_learns_of_no_private_call():
    company = Company()
    company.play(
        GM, CallForCheck(attempts.Attempt("Body", "Hide the letter"), "Osric"), room=Room(audience=with_gm(BEN))
    )
    company.stand_in(ANA)
    assert "Hide" not in company.refusal(ANA, ResolveCall("Hid the"))
    assert "no open check" in company.refusal(ANA, WithdrawCall("Hide the letter"))
    assert "your own" in company.refusal(ANA, GiveExperience(ANA, 50))
    assert "Only the GM" in company.refusal(ANA, UseHook(1, 0))
    company.play(ANA, GiveExperience(BEN, 10))
    company.play(ANA, EndStory())
    assert "Osric" not in company.warning
    assert company.state.ended
