"""What the players who stand in for a GM can and cannot do, in each game."""

from tests.harness.rules import ANA, BEN, CLEO, GM, Game
from tests.rules.cities.squad import Squad
from tests.rules.drives.company import Company
from timaeus_rules.atlantis import Attempt, DeclareAction
from timaeus_rules.atlantis.commands.world import Answer, Propose
from timaeus_rules.atlantis.commands.year import CloseYear
from timaeus_rules.atlantis.events import TaskShown
from timaeus_rules.atlantis.state import Motion, Phase
from timaeus_rules.atlantis.tasks.task import Ending
from timaeus_rules.atlantis.year import duties
from timaeus_rules.cities import OpenReview, Outcome
from timaeus_rules.cities import duties as of_cities
from timaeus_rules.cities.commands.fates import SetCondition
from timaeus_rules.cities.commands.missions import EndWait
from timaeus_rules.cities.commands.reviews import MakeOwedMove
from timaeus_rules.cities.soldiers import Condition
from timaeus_rules.core.rooms import Room
from timaeus_rules.core.seats import with_gm
from timaeus_rules.drives import attempts
from timaeus_rules.drives.commands.calls import CallForCheck, ResolveCall, WithdrawCall
from timaeus_rules.drives.commands.growth import GiveExperience
from timaeus_rules.drives.commands.table import EndStory, UseHook


def kinds(table, seat):
    return {type(duty) for duty in table.duties(seat)}


def test_each_stand_in_is_called_for_the_others_task_and_the_gm_for_none():
    game = Game()
    game.stand_in(ANA, BEN)
    game.task(ANA)
    game.task(BEN, "Politics")
    assert [each.calls for each in game.told(TaskShown)] == [(BEN,), (ANA,)]
    assert GM not in game.window.awaited


def test_a_task_that_no_stand_in_may_judge_is_moderate_in_the_open():
    game = Game()
    game.stand_in(ANA)
    assert game.card(game.task(ANA)).difficulty == 10
    assert game.card(game.task(BEN, "Politics")).difficulty is None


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
