"""Random people give random commands for years, and what must always hold is checked after each."""

import copy
import random
from dataclasses import replace

import pytest

from tests.harness.effort import EFFORT
from tests.harness.rules.atlantis import ANA, CLEO, GM, Game
from tests.harness.rules.chaos import random_command
from tests.harness.rules.wording import check_worded
from timaeus_rules.atlantis.characters.abilities import check_affinities, check_skills
from timaeus_rules.atlantis.characters.origins import check_heritage
from timaeus_rules.atlantis.commands.characters.sheets import CreateCharacter
from timaeus_rules.atlantis.commands.tasks.rulings import Rule, WaiveResistance
from timaeus_rules.atlantis.events import AwardSettled, TaskEnded, TaskShown, YearClosed
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import State
from timaeus_rules.atlantis.tasks.cards import card
from timaeus_rules.atlantis.tasks.difficulty.rulings import assassinations, unruled
from timaeus_rules.atlantis.year.duties import Defend
from timaeus_rules.core.events import read_event
from timaeus_rules.core.models import Model, Value
from timaeus_rules.core.rooms import OPEN, Room
from timaeus_rules.core.seats import with_gm
from timaeus_rules.refusal import Refusal
from timaeus_rules.writing.prose import Shelf

STEPS = 500 if EFFORT > 1 else 250
CELLAR = Room(scene="c" * 12, audience=with_gm(GM, ANA))


def holdings(state):
    return {pool: each.size for pool, each in state.pools.items()} | {
        each.id: each.starting_dice for each in state.characters.values()
    }


def check_dice(game, before, command, events):
    """Dice come only from awards and new characters, and go only to rolls, removals, the year's end and the grave."""
    was, now = holdings(before), holdings(game.state)
    gained = sum(gift.dice for event in events if isinstance(event, AwardSettled) for gift in event.gifts)
    gained += command.age if isinstance(command, CreateCharacter) else 0
    offers = [offer for event in events if isinstance(event, TaskEnded) and event.faces for offer in event.card.offers]
    spent = sum(len(offer.dice) for offer in offers if offer.seat != GM)
    removed = len(game.state.year.gm_dice_removed_by) - len(before.year.gm_dice_removed_by)
    borrowed = sum(len(offer.dice) for offer in offers if offer.seat == GM and any("'s year" in p for p in offer.pools))
    closed = any(isinstance(event, YearClosed) for event in events)
    spent += 0 if closed else removed
    unseen = len(before.year.removals) if closed else 0
    emptied = [key for key in was if key not in now or (closed and str(key).startswith("year"))]
    missing = sum(was.values()) + gained - spent - sum(now.values())
    assert (
        max(sum(was[key] for key in emptied) - spent - borrowed, 0)
        <= missing
        <= sum(was[key] for key in emptied) + borrowed + unseen
    )
    assert not any(now.get(key) for key in emptied)


def check_sheets(state):
    for each in state.characters.values():
        check_heritage(each)
        check_affinities(each.affinities, each.affinity_points)
        check_skills(each.skills, each.affinities, each.skill_points)


def check_stored_and_worded(game, events):
    shelf = Shelf()
    assert State.model_validate(game.state.model_dump(mode="json", context=shelf), context=shelf) == game.state
    for event in (*events, ATLANTIS.board(game.state, game.seats)):
        assert read_event(event.kind, event.model_dump_json()) == event
        check_worded(event, game.seats)


def check_changed_cards_are_shown(game, before, events):
    shown = {event.card.number for event in events if isinstance(event, TaskShown)}
    for number, task in game.state.tasks.items():
        old = before.tasks.get(number)
        assert number in shown or card(before, old, game.seats) == card(game.state, task, game.seats)


def changeable_parts(thing):
    """The id of everything in it that could be changed in place."""
    if isinstance(thing, Model):
        inside = vars(thing).values()
    elif isinstance(thing, dict | list | tuple):
        inside = thing.values() if isinstance(thing, dict) else thing
    else:
        hash(thing)
        return []
    own = [] if isinstance(thing, Value | tuple) else [id(thing)]
    return own + [part for each in inside for part in changeable_parts(each)]


def check_a_copy_stands_alone(state):
    twin = state.model_copy(deep=True)
    assert twin == state
    assert set(changeable_parts(twin)).isdisjoint(changeable_parts(state))


def check_the_gm_can_close_the_year(game):
    game, year = copy.copy(game), game.state.year.number
    game.events = []
    for _ in range(3):  # A standing order may want a ruling, and the Fall stops the close once.
        while waiting := unruled(game.state):
            game.play(GM, Rule(str(waiting[0].number), 5))
        for attempt in assassinations(game.state):
            if attempt.number in game.state.tasks:
                game.play(GM, WaiveResistance(str(attempt.number)))
        if game.state.year.number == year:
            game.close_year()
    assert game.state.year.number == year + 1


def check_duties_are_about_known_tasks(game):
    for duty in ATLANTIS.duties(game.state, game.seats):
        if hasattr(duty, "number") and not isinstance(duty, Defend):
            assert game.state.tasks[duty.number].room.admits(game.seats[duty.seat])


def in_secret(seat, command, chance):
    """The command, sealed at times, and the room in which it is given."""
    if hasattr(command, "sealed") and chance.random() < 0.3:
        command = replace(command, sealed=True)
    return command, CELLAR if seat in (GM, ANA) and chance.random() < 0.3 else OPEN


@pytest.mark.parametrize("seed", range(2 * EFFORT))
async def test_whatever_people_do(seed):
    game, chance, accepted = Game(seed=seed), random.Random(seed), 0
    for step in range(STEPS):
        if chance.random() < 0.01:
            game.change_seat(CLEO, present=not game.seats[CLEO].present)
        (seat, command), before = random_command(game, chance), game.state
        if not game.seats[seat].present:
            continue
        command, room = in_secret(seat, command, chance) if seed % 2 else (command, OPEN)
        untouched = before.model_dump()
        try:
            events = game.play(seat, command, room=room)
        except Refusal:
            events = None
        assert before.model_dump() == untouched
        if events is not None:
            accepted += 1
            check_dice(game, before, command, events)
            check_sheets(game.state)
            check_stored_and_worded(game, events)
            check_changed_cards_are_shown(game, before, events)
            check_duties_are_about_known_tasks(game)
            ATLANTIS.window(game.state, game.seats)
        if step % 20 == 0:
            check_a_copy_stands_alone(game.state)
            check_the_gm_can_close_the_year(game)
    assert accepted > STEPS / 8
    assert game.state.year.number > 1
