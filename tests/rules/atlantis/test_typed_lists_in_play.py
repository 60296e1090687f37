"""Lists as they are typed into the commands of Atlantis."""

import pytest

from tests.harness.rules.atlantis import ANA, BEN, GM, Game
from tests.rules.atlantis.test_actions import turning_point
from timaeus_rules.atlantis.commands.year.phases import TellOutcome
from timaeus_rules.atlantis.lookup import named_pools, numbered_task
from timaeus_rules.refusal import Refusal


def claims(typed):
    game = Game()
    number = game.task(modifiers=typed)
    return [(each.kind.value, each.name, each.amount) for each in game.state.tasks[int(number)].claims]


@pytest.mark.parametrize(
    "typed",
    [
        "- Physics\n- Theron: History\n- Library (30)\n- minor edge: wind and rain",
        "Physics and Theron's History and 30 Library and a minor edge (wind and rain)",
        "1. **Physics** 2. Theron History 3. Library=30 4. minor edge - wind and rain",
        "Physics 17 + Theron (History), Library: 30 minor edge: wind and rain",
    ],
)
def test_modifiers(typed):
    assert claims(typed) == claims("Physics, Theron: History, Library 30, minor edge: wind and rain")
    assert [name for _, name, _ in claims(typed)] == ["Physics", "History", "Library", "wind and rain"]


def test_modifiers_that_run_on_or_are_none():
    assert claims("Library 30 Temple 20") == claims("Library 30, Temple 20")
    assert claims("minor edge and Physics Alchemy") == claims("minor edge, Physics, Alchemy")
    assert claims("none") == claims("N/A") == []


@pytest.mark.parametrize(
    "typed",
    ["Ice: +5, Theron: life dead", "- **Ice:** + 5\n- **Theron:** life: dead", "Ice +5 and Theron: life dead."],
)
def test_effects(typed):
    game = turning_point()
    game.play(GM, TellOutcome("So.", typed))
    assert (game.level("Ice"), game.view().sheet_of(BEN)) == (15, None)


def test_pools():
    game = Game()
    both = named_pools(game.state, ANA, game.seats, "year, Stop the ice")
    for typed in ("Year and stop the ice", "- year\n- ❄️ Stop the ice", "year + ❄️"):
        assert named_pools(game.state, ANA, game.seats, typed) == both


def test_a_second_task_is_not_dropped():
    game = Game()
    game.task()
    with pytest.raises(Refusal, match="more than one task"):
        numbered_task(game.state, "1 and 2")
