"""What each person owes in Atlantis, and which actions are open to them."""

from tests.harness.rules.atlantis import ANA, BEN, CLEO, GM, Game
from timaeus_rules.atlantis.commands.tasks.challenges import OfferRoll
from timaeus_rules.atlantis.commands.year.phases import Report
from timaeus_rules.atlantis.commands.year.quiet import RunQuietYears
from timaeus_rules.atlantis.events import PhaseOpened, QuietYearsPassed, TaskShown, YearClosed
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.atlantis.world.notices import AtlantisFell, Notice
from timaeus_rules.atlantis.year import duties


def owed(game, seat):
    return [type(duty) for duty in ATLANTIS.duties(game.state, game.seats) if duty.seat == seat]


def window(game):
    return ATLANTIS.window(game.state, game.seats)


def test_those_awaited_are_those_who_owe_something_that_holds_the_table_up():
    game = Game(Phase.VIGNETTE)
    assert (window(game).awaited, owed(game, GM), owed(game, ANA)) == ((GM,), [duties.WriteReport], [duties.HandIn])
    assert owed(game, CLEO) == [duties.MakeCharacter]
    game.go_to(Phase.ACTIONS)
    number = game.action()
    assert (window(game).awaited, owed(game, GM)) == ((GM, ANA, BEN), [duties.GiveRuling])
    game.rule(number, 5)
    assert (window(game).awaited, owed(game, ANA)) == ((ANA, BEN), [duties.ChooseDice])


def test_a_threat_calls_even_a_player_who_has_long_been_silent():
    game = Game()
    game.next_year()
    game.next_year()
    assert BEN in window(game).absent
    game.action(kind="assassinate", target="Theron", dice="1d10")
    assert (BEN in window(game).absent, BEN in window(game).awaited) == (False, True)


def test_the_gm_and_those_who_are_away_or_sitting_out_do_not_fall_silent():
    game = Game()
    game.change_seat(BEN, away=True)
    game.set("Ione", "life", "dead")
    game.next_year()
    game.next_year()
    assert window(game).absent == (CLEO,)


def test_quiet_years_are_offered_only_when_they_can_pass():
    def offered(game):
        (report,) = (each for each in ATLANTIS.duties(game.state, game.seats) if each.seat == GM)
        return report.may_be_quiet

    game = Game(Phase.VIGNETTE)
    assert offered(game)
    game.state.year.stake = "The harbour."
    assert not offered(game)


def test_only_the_actions_that_would_be_accepted_are_open():
    game = Game()
    before = game.view().open_actions("Ione")
    assert (before["assassinate"], {"sink-atlantis", "found-colony"} <= set(before)) == (["Theron"], True)
    assert not {"schooling", "heal", "support", "expand-colony", "raise-value"} & set(before)
    game.set("world", "fall", "crumbled")
    assert not {"sink-atlantis", "destroy-atlantis", "influence-city"} & set(game.view().open_actions("Ione"))


def test_a_player_who_only_rolls_has_not_fallen_silent():
    game = Game()
    game.next_year()
    game.rule(game.task(dice="1d10"), 5)
    game.next_year()
    assert window(game).absent == (BEN, CLEO)


def test_ready_would_throw_away_a_roll_on_offer():
    game = Game()
    game.play(GM, OfferRoll("Keep your footing", 10))
    offers = [each for each in ATLANTIS.duties(game.state, game.seats) if isinstance(each, duties.MeetRoll)]
    assert [(each.seat, each.lost_by_ready) for each in offers] == [(ANA, True), (BEN, True)]


def test_a_report_calls_back_those_who_are_ready_only_if_it_offers_a_roll():
    for offers in ("", "Keep your footing: 10"):
        game = Game(Phase.VIGNETTE)
        game.play(GM, Report("The ice cracks.", offers))
        assert game.told(PhaseOpened)[-1].needs_answer == bool(offers)


def test_the_gm_is_called_for_a_roll_at_once_but_for_actions_only_when_the_hand_ins_are_done():
    game = Game()
    game.action(dice="1d10")
    assert game.told(TaskShown)[-1].calls == ()
    number = game.task(dice="1d10")
    assert game.told(TaskShown)[-1].calls == (GM,)
    game.rule(number, 5)
    game.play(None, ATLANTIS.on_deadline)
    assert GM in game.told(PhaseOpened)[-1].calls


def test_ready_would_throw_away_a_last_roll_against_age():
    game = Game()
    assert duties.FaceOldAge not in owed(game, BEN)
    game.set("Theron", "age", 80)
    last = [each for each in ATLANTIS.duties(game.state, game.seats) if isinstance(each, duties.FaceOldAge)]
    assert [(each.seat, each.lost_by_ready) for each in last] == [(BEN, True)]


def test_a_city_that_crumbles_at_the_close_offers_no_escape_that_has_gone():
    game = Game()
    game.set("Disintegration", "level", 99)
    game.close_year()
    assert [(each.at_close, each.stranded) for each in game.told(AtlantisFell)] == [(True, ("Ione", "Theron"))]
    assert duties.Flee not in owed(game, ANA)


def test_warnings_of_age_are_true_after_quiet_years_and_a_life_is_forfeit_once():
    game = Game()
    game.set("Ione", "aging-total", "15 Dance")  # It first fails at 36, in year 4.
    game.play(GM, RunQuietYears(3, 1))
    (run,) = game.told(QuietYearsPassed)
    assert [each.failing.in_years for each in run.warnings if each.type == "growing-old"] == [0]
    assert run.stopped_by == ""
    game.set("Theron", "age", 80)
    for _ in range(2):
        game.close_year()
    assert ["life" in year.lives[1].aged.costs for year in game.told(YearClosed)[-2:]] == [True, False]
    assert sum(each.news.type == "life-forfeit" for each in game.told(Notice)) == 1
