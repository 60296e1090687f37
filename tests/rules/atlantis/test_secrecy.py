"""Two campaigns that differ only in private scenes and sealed actions look the same to everyone else.

What the manual lists as inferable is kept equal: secrets take their numbers from a range of their own, use no
player's dice, and get their rulings at once.
"""

import copy
import random
from contextlib import suppress
from dataclasses import fields

import pytest

from tests.harness.effort import EFFORT
from tests.harness.rules.atlantis import ANA, BEN, CLEO, GM, THERON, Game
from tests.harness.rules.chaos import random_command
from timaeus_rules.atlantis import ATLANTIS, Attempt, CloseYear, CreateCharacter, DeclareAction, NextPhase, RequestTask
from timaeus_rules.atlantis.commands import table
from timaeus_rules.atlantis.commands.tasks import challenges, plans, requests, rulings
from timaeus_rules.atlantis.state import State
from timaeus_rules.atlantis.tasks.difficulty.rulings import unruled
from timaeus_rules.atlantis.tasks.task import Ending, Task
from timaeus_rules.atlantis.world.news import SealedHandedIn, SealedRefused
from timaeus_rules.core.events import Event
from timaeus_rules.core.rooms import OPEN, Room
from timaeus_rules.core.seats import audiences, with_gm
from timaeus_rules.refusal import Refusal

CELLAR = Room(scene="ce11a7ce11a7", audience=with_gm(GM, CLEO))
STEPS = 100


def new_game():
    """Cleo plays Kassia. Ana has all the chores, and so is shown as much as any player can be."""
    game = Game()
    game.randint = lambda low, high: (low + high) // 2
    game.play(CLEO, CreateCharacter(**THERON | {"name": "Kassia"}))
    game.change_seat(ANA, chores=ATLANTIS.chores)
    game.secret_count = 1000
    return game


def outcome(game, seat, command, viewer):
    """What a viewer learns from a command: the events, and for their own command its warnings or its refusal."""
    try:
        events = game.play(seat, command)
    except Refusal as refusal:
        return str(refusal) if seat == viewer else "refused"
    shown = [each.model_dump() for each in events if each.audience in audiences(game.seats[viewer])]
    return shown, game.warnings if seat == viewer else None


def looks(game, viewer):
    view, seat = game.view(viewer), game.seats[viewer]
    preview = copy.copy(game)
    preview.state, preview.events = ATLANTIS.known_to(game.state, seat), []
    return {
        **{each.name: value for each in fields(view) if not callable(value := getattr(view, each.name))},
        "facts": list(view.facts),
        "targets": view.targets,
        "forecast": view.forecast,
        "board": ATLANTIS.board(game.state, game.seats).but(has_sealed=False),
        "window": game.window,
        "duties": game.duties(viewer),
        "preview": outcome(preview, ANA, CloseYear(view.year), viewer),
    }


def plot(game, chance):
    """Have Cleo or the GM do something secret, and return what that told the table."""
    view, first = game.view(CLEO), len(game.events)
    own = chance.choice([str(card.number) for card in view.tasks if card.secret] or ["0"])
    attempt = Attempt(chance.choice(["Poison", "Bribe Ione"]), chance.choice(["none", None]), modifiers="minor edge")
    kind = chance.choice(["other", "preparations"])
    seat, command, room = chance.choice(
        [
            (CLEO, DeclareAction(kind, attempt, "Music", sealed=True), OPEN),
            (CLEO, DeclareAction(kind, attempt, "Music"), CELLAR),
            (CLEO, RequestTask(attempt, "Music", sealed=True), OPEN),
            (CLEO, RequestTask(attempt, "Music"), CELLAR),
            (CLEO, plans.MakePlan(attempt, "Music"), CELLAR),
            (CLEO, plans.RollInstinct(own, "History", attempt), OPEN),
            (CLEO, requests.SetDice(own, "none"), OPEN),
            (CLEO, requests.WriteScene(own, chance.choice(["In the dark.", ""])), OPEN),
            (CLEO, requests.Withdraw(own), OPEN),
            (CLEO, challenges.MeetChallenge(game.secret_count, "Music", "none"), OPEN),
            (GM, challenges.OfferRoll("Hide", 5), CELLAR),
            (GM, requests.RequestGmTask(Attempt("Listen", "none"), "A guard", 20, own), OPEN),
            (GM, rulings.Rule(own, chance.choice([0, 5]), add="major flaw"), OPEN),
            (GM, rulings.Decide(own, chance.choice([Ending.GRANTED, Ending.REFUSED])), OPEN),
            (GM, plans.GrantPlan("Kassia", "A key", 3, task=own), OPEN),
        ]
    )
    counts, game.last_number, game.last_id = (game.last_number, game.last_id), game.secret_count, game.secret_count
    with suppress(Refusal):
        game.play(seat, command, room=room)
    for task in unruled(game.state):
        if task.number in game.state.tasks and (task.sealed or (task.room.is_secret and task.action)):
            game.play(GM, rulings.Rule(str(task.number), 5))
    game.secret_count = max(game.last_number, game.last_id)
    game.last_number, game.last_id = counts
    told = (each for each in game.events[first:] if not each.room.is_secret)
    return [each for each in told if not isinstance(getattr(each, "news", None), SealedHandedIn | SealedRefused)]


def play_both(seed):
    plain, plotted, chance = new_game(), new_game(), random.Random(seed)
    for step in range(STEPS):
        assert plot(plotted, chance) == []
        seat, command = random_command(plain, chance)
        if step % 8 == 0:
            seat, command = GM, NextPhase()
        elif step % 8 == 1:
            seat, command = ANA, requests.SetDice(str(plotted.secret_count), "none")
        # A plan that Kassia uses up in secret would leave her sheet, and the GM's limit on offers counts secret ones.
        if seat != CLEO and "Kassia" not in repr(command) and not isinstance(command, challenges.OfferRoll):
            viewer = BEN if seat == BEN else ANA
            assert outcome(plotted, seat, command, viewer) == outcome(plain, seat, command, viewer)
        for game in (plain, plotted):
            game.play(CLEO, table.ComeBack())
        if step % 4 == 0:
            assert looks(plotted, ANA) == looks(plain, ANA)
    return plotted


@pytest.mark.parametrize("seed", range(2, 2 + EFFORT))
def test_whatever_is_plotted_the_others_see_the_same(seed):
    plotted = play_both(seed)
    rooms = [each.room for each in plotted.events if getattr(each, "result", None)]
    assert rooms.count(CELLAR) > 2
    assert rooms.count(Room(audience=with_gm(CLEO))) > 2


def murder(killer, what, skill, faces):
    """Everything that Ana is shown while someone kills Ione."""
    game, seen = new_game(), []
    for seat, command in (
        (killer, DeclareAction("assassinate", Attempt(what, "none"), skill, "Ione", sealed=True)),
        (ANA, requests.SetDice("1", "none")),
        (ANA, rulings.Rule("1", 100)),
        (ANA, NextPhase()),
        (ANA, NextPhase()),
        (GM, plans.GrantPlan({BEN: "Theron", CLEO: "Kassia"}[killer], "Luck", faces, secret=True)),
        (GM, rulings.Rule("1", 5)),
        (ANA, RequestTask(Attempt("Dodge", "2d10"), "Dance", "1")),
        (GM, NextPhase()),
        (GM, CloseYear(1)),
    ):
        seen += [outcome(game, seat, command, ANA)]
        game.play(BEN, table.ComeBack())
        game.play(CLEO, table.ComeBack())
        seen += [looks(game, ANA)]
    assert "Ione" not in [each.name for each in game.view().sheets]
    return seen


def test_a_victim_cannot_tell_who_strikes():
    assert murder(BEN, "Stab", "Martial arts", 20) == murder(CLEO, "Poison", "Music", 25)


@pytest.mark.parametrize(
    ("owner", "name", "leak"),
    [(State, "known_by", lambda state, viewer: state), (Event, "within", lambda event, room: event)],
)
def test_a_planted_leak_is_found(monkeypatch, owner, name, leak):
    monkeypatch.setattr(owner, name, leak)
    with pytest.raises(AssertionError):
        play_both(0)


def test_a_killers_name_in_the_open_is_found(monkeypatch):
    monkeypatch.setattr(Task, "name_in", lambda task, room, name: name)
    assert murder(BEN, "Stab", "Music", 20) != murder(CLEO, "Stab", "Music", 20)
