"""The whole Engine, the Fall, the Dawn, the ending, and the GM's powers."""

import pytest

from tests.harness.rules.atlantis import ANA, BEN, CLEO, GM, Game
from timaeus_rules.atlantis.characters.origins import Origin
from timaeus_rules.atlantis.commands.characters.cast import Move
from timaeus_rules.atlantis.commands.characters.motivations import AddMotivation
from timaeus_rules.atlantis.commands.characters.sheets import CreateCharacter
from timaeus_rules.atlantis.commands.engine import AddValue, BeginDawn, ChangeValue, RetireValue
from timaeus_rules.atlantis.commands.pyramids import RemoveGmDie
from timaeus_rules.atlantis.commands.tasks.actions import DeclareAction
from timaeus_rules.atlantis.commands.tasks.requests import Attempt
from timaeus_rules.atlantis.commands.tasks.rulings import Rule
from timaeus_rules.atlantis.commands.tasks.statists import Delegate
from timaeus_rules.atlantis.commands.world import Answer, Assume, Propose, SetFact, TellEulogy
from timaeus_rules.atlantis.commands.year.phases import NextPhase, Report, SetEngineValue, TurnEngine
from timaeus_rules.atlantis.events import Departed, EngineTurned, Narrated
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import Motion, Phase
from timaeus_rules.atlantis.world.headlines import headline
from timaeus_rules.atlantis.world.notices import Notice


def with_a_colony():
    game = Game()
    game.statist("Kemet", "colony", 40)
    return game


def test_a_colony_decays_and_those_in_it_degenerate_but_not_in_atlantis_or_humans():
    game = with_a_colony()
    game.play(ANA, Move("Kemet"))
    game.play(CLEO, CreateCharacter("Neith", 20, "", "", origin=Origin(heritage=0, place="Kemet")))
    game.close_year()
    assert (game.level("Decrement of Kemet"), game.potency("Kemet"), game.level("Nature of Kemet") > 0) == (2, 38, True)
    assert [game.level(f"Degeneration of {name}") for name in ("Ione", "Theron", "Neith")] == [2, 0, 0]


def test_each_local_rise_is_resisted_by_itself_and_the_rest_are_previewed():
    game = with_a_colony()
    game.play(ANA, Move("Kemet"))
    game.play(BEN, Move("elsewhere"))
    game.grant(game.action(kind="resist-engine", target="Nature in Degeneration of Ione"))
    number = game.action(BEN, "Politics", kind="resist-engine", target="exile")
    assert "ruling" in game.card(number).waits
    assert game.view().unstopped == (
        *(("Ice", "Disintegration"), ("Assault", "Disintegration")),
        *(("Disintegration", "Decrement of Kemet"), ("Decadence", "Decrement of Kemet")),
        ("Decrement", "Degeneration of Ione"),
    )
    game.grant(number)
    game.close_year()
    game.close_year()
    assert [game.level(f"Degeneration of {name}") for name in ("Ione", "Theron")] == [3, 1]


def test_the_gm_chooses_the_order_and_the_dice():
    game = Game(Phase.AFTERMATH)
    game.play(GM, ChangeValue("Disintegration", position=1))
    game.play(GM, ChangeValue("Assault", dice="3d1"))
    game.play(GM, TurnEngine())
    steps = game.told(EngineTurned)[0].steps
    assert [(step.name, step.after) for step in steps[:3]] == [("Disintegration", 1), ("Ice", 11), ("Assault", 3)]


def test_values_and_links_are_added_changed_and_retired():
    game = with_a_colony()
    game.play(GM, AddValue("Famine", "conditional", "Ice, Assault", "colony", 5))
    game.play(GM, ChangeValue("Famine", name="Hunger"))
    number = game.action(kind="resist-engine", target="Assault")
    game.play(GM, RetireValue("Assault"))
    assert game.ended(number).result.ending == "lapsed"
    game.close_year()
    assert (game.level("Hunger of Kemet"), game.level("Disintegration")) == (6, 1)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (AddValue("ice", "steady"), "already"),
        (AddValue("Famine", "conditional", "Locusts"), "no value called"),
        (AddValue("Famine", "immanent", "Ice, Assault"), "immanent one has one"),
        (ChangeValue("Assault", inducers="Assault"), "None is its own"),
        (ChangeValue("Assault", name="Decadence"), "already"),
        (ChangeValue("Ice", dice="1d10"), "Only an immanent"),
        (BeginDawn("egypt"), "still stands"),
    ],
)
def test_illegal_engines(command, cause):
    assert cause in Game().refusal(GM, command)


@pytest.mark.parametrize(
    ("start", "levels"), [("long", [0, 0, 0, 0]), ("frantic", [50, 0, 0, 0]), ("last-days", [50, 50, 80, 50])]
)
def test_starts(start, levels):
    assert [each.level for each in ATLANTIS.view(ATLANTIS.new(start=start), None, {}).readings] == levels


@pytest.mark.parametrize(
    ("kind", "fate"),
    [
        ("sink-atlantis", "drowns with Atlantis"),
        ("preserve-atlantis", "is sealed under the ice"),
        ("destroy-atlantis", "dies with Atlantis"),
    ],
)
def test_those_not_moved_to_a_colony_share_the_citys_fate(kind, fate):
    game = with_a_colony()
    game.grant(game.action(kind=kind))
    assert "Only a colony" in game.refusal(ANA, Move("elsewhere"))
    game.play(BEN, Move("Kemet"))
    game.close_year()
    assert [(event.sheet.name, event.fate) for event in game.told(Departed)] == [("Ione", fate)]


def test_atlantis_falls_at_potency_0_and_that_switches_it_off():
    game = Game()
    game.play(GM, SetEngineValue("Disintegration", 98))
    game.rule(game.action(kind="influence-city", dice="1d10"), 1)
    game.next_year()
    assert (game.state.arc.fall, game.state.arc.part, game.view().tasks) == ("crumbled", "the transition", ())
    assert [sheet.place for sheet in game.view().sheets] == ["elsewhere"] * 2
    for command in (
        Delegate("Atlantis", Attempt("Help")),
        Move("Atlantis"),
        *(DeclareAction(kind, Attempt("Try"), "Dance") for kind in ("influence-city", "sink-atlantis")),
    ):
        assert any(word in game.refusal(ANA, command) for word in ("fallen", "Nobody can live"))


def test_a_paradigm_shift_switches_off_the_rule_that_rests_on_the_assumption():
    game = Game()
    game.play(ANA, Move("elsewhere"))
    assert "Only the GM" in game.refusal(ANA, AddValue("Hope", "steady"))
    game.grant(game.action(kind="paradigm-shift", target="atlantis will fall"))
    game.grant(game.action(BEN, "Politics", kind="paradigm-shift", target="The Engine cannot be changed"))
    game.set("Humans and Atlantis cannot be at peace", "holds", "no")
    game.set("Whoever has affinities degenerates", "holds", "no")
    game.play(ANA, AddValue("Hope", "steady"))
    game.close_year()
    names = ("Ice", "Assault", "Disintegration", "Degeneration of Ione", "Hope")
    assert [game.level(name) for name in names] == [10, 0, 0, 0, 1]


def test_the_gm_adds_an_assumption_that_can_be_broken():
    game = Game()
    game.play(GM, Assume("The dead stay dead"))
    game.grant(game.action(kind="paradigm-shift", target="The dead stay dead"))
    assert game.state.arc.assumptions["The dead stay dead"] is False


@pytest.mark.parametrize(
    ("model", "keep", "values"),
    [("egypt", False, ["Egypt", "Culture", "Religion"]), ("isolation", False, ["Isolation"]), ("none", False, [])],
)
def test_the_dawns_engine_in_place_of_the_old(model, keep, values):
    game = Game()
    game.set("world", "fall", "abandoned")
    game.play(GM, BeginDawn(model, keep))
    game.close_year()
    assert ([value.name for value in game.view().engine], game.state.arc.part) == (values, "the Dawn")


def test_egypt_is_raised_by_actions_hampered_by_decrement_and_has_offshoots():
    game = with_a_colony()
    game.set("world", "fall", "abandoned")
    game.play(GM, BeginDawn("egypt"))
    game.set("Egypt", "level", 4)
    game.set("Decrement of Kemet", "level", 35)
    assert game.card(game.action(kind="raise-value", target="Egypt", dice="1d10")).difficulty == 7
    game.roll_actions(8)
    game.close_year()
    assert (game.level("Egypt"), game.level("Culture") > 0, game.level("Ice")) == (5, True, 11)


def test_the_game_ends_when_all_are_content_and_then_come_the_eulogies():
    game = Game()
    game.task(dice="1d10")
    assert "when the game has ended" in game.refusal(ANA, TellEulogy("It was cold."))
    game.play(ANA, Propose(Motion.END))
    (proposal,) = game.state.proposals
    for seat in (GM, BEN):
        game.play(seat, Answer(proposal, "agree"))
    assert "Only the GM" in game.refusal(ANA, Answer(proposal, "carry"))
    game.change_seat(CLEO, present=False)
    game.play(ANA, TellEulogy("It was cold."))
    assert (game.state.year.phase, ATLANTIS.window(game.state, game.seats)) == ("ended", None)
    assert (game.told(Narrated)[-1].part, game.pool(ANA).size) == ("eulogy", 10)
    assert "has ended" in game.refusal(GM, NextPhase())


def test_each_other_player_removes_one_gm_die_in_each_aftermath():
    game = Game()
    game.play(GM, AddMotivation("Barbarians", "🔥"))
    game.set("Greta's Barbarians", "pyramids", "3d10 2d8 1d6")
    game.set("Greta's Barbarians", "counters", 1)
    assert "other players" in game.refusal(GM, RemoveGmDie("Barbarians"))
    game.go_to(Phase.AFTERMATH)
    assert "top or bottom" in game.refusal(ANA, RemoveGmDie("Barbarians", "d8"))
    for seat, die in ((ANA, "d6"), (BEN, "d10"), (CLEO, "counter")):
        game.play(seat, RemoveGmDie("Barbarians", die))
    assert "this year" in game.refusal(ANA, RemoveGmDie("Barbarians", "d8"))
    assert str(game.pool(GM, "Barbarians")) == "a pyramid of 2d10 2d8"


def test_a_correction_is_in_the_open_and_cannot_make_a_sheet_illegal():
    game = Game()
    game.set("ione", "Physical decline", "+2")
    assert headline(game.told(Notice)[-1].news, game.seats) == "Greta sets Ione, physical-decline: 0 → 2."
    for fact, to, cause in (
        ("skill-points", "1000", "from 0 to 999"),
        ("heritage", "10", "does not go with"),
        ("hat", "1", "no fact"),
    ):
        assert cause in game.refusal(GM, SetFact("Ione", fact, to))
    assert "Only the GM" in game.refusal(ANA, SetFact("Ione", "age", "20"))


def test_a_chore_is_handed_over_without_the_secrets_or_the_rest():
    game = Game(Phase.VIGNETTE)
    game.change_seat(BEN, chores=("report", "rulings"))
    game.play(BEN, Report("Snow."))
    anas, own = game.task(), game.task(BEN, "Politics")
    game.play(BEN, Rule(anas, 12))
    assert "the GM must rule" in game.refusal(BEN, Rule(own, 1))
    assert "Only the GM" in game.refusal(BEN, NextPhase())
    assert (game.view(BEN).difficulties, game.view(GM).difficulties) == ({}, {1: 12})
