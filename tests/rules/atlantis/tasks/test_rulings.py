"""The GM's nod, a changed effective skill, a city's support, routines, and the single rise."""

import pytest

from tests.harness.rules.atlantis import ANA, BEN, CLEO, GM, Game
from timaeus_rules.atlantis.characters.skill_kinds import Mark
from timaeus_rules.atlantis.commands.characters.cast import Move, RollAging
from timaeus_rules.atlantis.commands.characters.sheets import Edit, EditCharacter
from timaeus_rules.atlantis.commands.characters.skill_kinds import MarkSubject
from timaeus_rules.atlantis.commands.tasks.challenges import MeetChallenge, OfferRoll, read_offers
from timaeus_rules.atlantis.commands.tasks.orders import SetOrder, Terms
from timaeus_rules.atlantis.commands.tasks.requests import KeepDice, SetDice
from timaeus_rules.atlantis.commands.tasks.rulings import Amend, Nod, Rule
from timaeus_rules.atlantis.commands.year.phases import DeadlinePassed, NextPhase
from timaeus_rules.atlantis.events import TaskShown, YearClosed
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.atlantis.tasks.cards import Wait
from timaeus_rules.atlantis.tasks.questions import SkillChanged
from timaeus_rules.atlantis.year.duties import GiveRuling


def window(game):
    return ATLANTIS.window(game.state, game.seats)


def resist_the_ice(game, modifiers):
    return game.action(kind="resist-engine", target="Ice", dice="3d10", modifiers=modifiers)


def test_a_modifier_that_is_read_off_nothing_waits_for_the_nod_though_the_rules_fix_the_difficulty():
    game = Game(Phase.ACTIONS)
    number = resist_the_ice(game, "Library 300")
    assert game.told(TaskShown)[0].calls == (GM,)
    assert (game.card(number).waits, game.card(number).difficulty) == ((Wait.NOD, Wait.PHASE), 10)
    assert f"#{number}" in game.refusal(GM, NextPhase())
    assert "Only the GM" in game.refusal(ANA, Nod(number))
    game.play(GM, Nod(number))
    game.roll_actions(10, 10, 10)
    assert (game.ended(number).card.reckoning.effective, game.ended(number).card.difficulty) == (48, 10)


@pytest.mark.parametrize(
    ("modifiers", "waits"),
    [("Atlantis, Physics, marginal, mental", False), ("3 preparation", True), ("major edge", True)],
)
def test_what_a_sheet_or_a_statist_gives_needs_no_nod(modifiers, waits):
    game = Game()
    assert (Wait.NOD in game.card(resist_the_ice(game, modifiers)).waits) == waits


def test_a_nod_holds_through_new_dice_but_not_through_new_modifiers():
    game = Game()
    number = resist_the_ice(game, "Library 30")
    game.play(GM, Nod(number))
    resist_the_ice(game, None)
    assert Wait.NOD not in game.card(number).waits
    resist_the_ice(game, "Library 300")
    assert "has changed" in game.refusal(GM, Nod(number, revision=0))
    assert Wait.NOD in game.card(number).waits


def test_resistance_and_the_roll_against_age_wait_for_the_nod_too():
    game = Game(Phase.ACTIONS)
    resistance = game.task(BEN, "Politics", "1d10", against=resist_the_ice(game, None), modifiers="major edge")
    assert f"#{resistance}" in window(game).hold
    game.play(GM, Nod(resistance))
    game.go_to(Phase.AFTERMATH)
    game.play(ANA, RollAging("Dance", "1d10", modifiers="9 preparation"))
    assert game.character("Ione").aging is None
    game.play(GM, Nod("3"))
    assert game.view().sheet_of(ANA).aging_skill == 29


def test_a_nod_given_to_a_standing_order_lasts_until_the_order_changes():
    def order(modifiers):
        return SetOrder("resist-engine", "Hold the ice", "Engineering", Terms(3, "❄️"), 5, "Ice", modifiers)

    game = Game()
    game.play(ANA, order("Library 30"))
    game.go_to(Phase.ACTIONS)
    assert window(game).hold
    game.play(GM, Nod("1"))
    game.next_year()
    game.play(ANA, order("Library 30"))
    game.go_to(Phase.ACTIONS)
    assert (window(game).hold, game.card("2").difficulty) == (None, 11)
    game.play(ANA, order("Library 300"))
    assert window(game).hold


def test_the_nod_is_owed_by_whoever_has_the_rulings_unless_they_have_a_part():
    game = Game()
    for seat in (ANA, CLEO):
        game.change_seat(seat, chores=frozenset({"rulings"}))
    number = resist_the_ice(game, "Library 30")
    assert [each.seat for each in ATLANTIS.duties(game.state, game.seats) if isinstance(each, GiveRuling)] == [GM, CLEO]
    assert "stake" in game.refusal(ANA, Nod(number))


@pytest.mark.parametrize(
    ("seat", "answer", "rolled"),
    [(ANA, KeepDice("1", 24), 5), (ANA, SetDice("1", "3d10"), 3), (None, DeadlinePassed(), 5)],
)
def test_a_changed_skill_makes_the_roll_wait_for_its_player_or_the_deadline(seat, answer, rolled):
    game = Game()
    number = game.task(dice="5d10", modifiers="Atlantis, 3 preparation")
    game.rule(number, 10, strike="Atlantis, preparation")
    (changed,) = game.told(SkillChanged)
    assert (changed.before, changed.after, changed.calls, changed.needs_answer) == (37, 24, (ANA,), True)
    assert (game.card(number).waits, game.pool(ANA).size) == ((Wait.KEEP_OR_CHANGE,), 10)
    assert "Ana's to keep" in game.refusal(BEN, KeepDice(number))
    assert "24 by now" in game.refusal(ANA, KeepDice(number, 37))
    game.play(seat, answer)
    assert len(game.ended(number).faces) == rolled


def test_drama_makes_an_action_wait_too_and_taking_it_back_ends_the_wait():
    game = Game(Phase.ACTIONS)
    number = game.action(dice="3d10")
    game.rule(number, 10)
    assert ANA not in window(game).awaited
    game.play(GM, Amend(number, add="drama"))
    assert ANA in window(game).awaited
    game.play(GM, Amend(number, strike="drama"))
    assert ANA not in window(game).awaited
    game.play(GM, Amend(number, add="drama"))
    game.play(None, DeadlinePassed())
    assert game.ended(number).card.reckoning.effective == 48


def test_the_gms_correction_of_a_sheet_or_a_city_is_a_ruling_too():
    game = Game(Phase.ACTIONS)
    number = resist_the_ice(game, "Atlantis")
    game.set("Ione", "mental-decline", 4)
    game.set("Atlantis", "supports", "no")
    assert [(each.before, each.after) for each in game.told(SkillChanged)] == [(34, 30), (34, 20)]
    assert Wait.KEEP_OR_CHANGE in game.card(number).waits


def test_what_is_handed_in_early_and_lacks_the_nod_holds_up_no_earlier_phase():
    game = Game()
    game.play(ANA, RollAging("Dance", "1d10", modifiers="9 preparation"))
    game.go_to(Phase.AFTERMATH)
    assert "#1" in game.refusal(GM, NextPhase())


def test_a_ruling_that_leaves_the_effective_skill_alone_rolls_at_once():
    game = Game()
    number = game.task(dice="3d10")
    game.rule(number, 10, add="minor edge, minor flaw")
    assert game.ended(number)


@pytest.mark.parametrize(
    ("offer", "place", "expected"),
    [
        (OfferRoll("Keep your footing", 10), None, 30),
        (OfferRoll("Keep your footing", 10), "Kemet", 24),
        (OfferRoll("Keep your footing", 10), "elsewhere", 20),
        (OfferRoll("Keep your footing", 10, supported=False), None, 20),
        (*read_offers("Keep your footing: 10 (unaided)"), None, 20),
        (*read_offers("Keep your footing: 10 (Dance, no support)"), None, 20),
    ],
)
def test_a_roll_on_offer_has_the_support_of_the_kings_city_unless_the_gm_turns_that_off(offer, place, expected):
    game = Game()
    game.statist("Kemet", "colony", 40)
    if place:
        game.play(ANA, Move(place))
    game.play(GM, offer)
    game.play(ANA, MeetChallenge(game.view(ANA).challenges[0].id, "Dance", "1d10"))
    assert game.ended("1").card.reckoning.effective == expected


@pytest.mark.parametrize(
    ("first", "later", "helped"),
    [
        ({}, {"what": "Build another"}, True),
        ({}, {"kind": "modify-conditions", "target": "A fleet"}, False),
        ({}, {"kind": "assassinate", "target": "Ione"}, False),
        ({"kind": "assassinate", "target": "Guard"}, {"kind": "assassinate", "target": "Ione"}, False),
    ],
)
def test_routine_support_serves_only_its_first_kind_of_action_and_none_against_the_supporter(first, later, helped):
    def act(**options):
        number = game.action(BEN, "Politics", "1d10", **options)
        game.rule(number, 5)
        game.state.tasks[int(number)].unresisted = True
        return number

    game = Game()
    game.statist("Guard", "person")
    game.action(kind="support", target=act(**first), dice="1d10", routine=True)
    game.roll_actions(9, 1)
    game.next_year()
    number = act(**later)
    game.roll_actions(1)
    assert game.ended(number).card.reckoning.effective == 20 + 2 * helped


@pytest.mark.parametrize(("asked", "minor"), [(True, True), (False, True), (True, None)])
def test_an_other_action_is_routine_if_the_gm_rules_it_minor(asked, minor):
    game = Game()
    game.rule(game.action(dice="1d10", routine=asked, what="Tend the lighthouse"), 5, minor=minor)
    game.roll_actions(9)
    game.next_year()
    game.rule(game.action(dice="1d10", what="Feed the gulls"), 5, minor=True)
    game.roll_actions(8)
    game.close_year()
    assert game.view().sheet_of(ANA).routines == (("Tend the lighthouse", 9),) * bool(minor) + (("Feed the gulls", 8),)
    assert [each.effect for each in game.told(YearClosed)[-1].news] == ["It succeeds again."] * bool(minor)


def test_only_an_other_action_can_be_ruled_minor():
    game = Game()
    assert "kind other" in game.refusal(GM, Rule(resist_the_ice(game, None), 5, minor=True))


def test_the_gm_marks_any_subject_as_magic_or_as_none():
    game = Game()
    game.set("world", "fall", "abandoned")
    game.play(GM, MarkSubject("Runes", Mark.MAGIC))
    game.play(GM, MarkSubject("Stage magic", Mark.MUNDANE))
    assert "only in a colony" in game.refusal(ANA, EditCharacter(Edit(skills="Runes 1")))
    game.play(ANA, EditCharacter(Edit(skills="Stage magic 1")))


@pytest.mark.parametrize(
    ("setting", "resisted", "rise"),
    [("off", [], 2), ("on", [], 1), ("on", ["Ice"], 1), ("on", ["Ice", "Assault"], 0)],
)
def test_with_single_rise_a_value_gains_1_unless_every_inducer_is_resisted(setting, resisted, rise):
    game = Game(ice=50)
    game.configure("single-rise", setting)
    game.set("Assault", "level", 40)
    for seat, skill, inducer in zip((ANA, BEN), ("Dance", "Music"), resisted, strict=False):
        game.grant(game.action(seat, skill, kind="resist-engine", target=inducer))
    foretold = next(each for each in game.view().forecast if each.name == "Disintegration")
    game.close_year()
    assert (game.level("Disintegration"), foretold.low, foretold.high) == (rise, rise, rise)
