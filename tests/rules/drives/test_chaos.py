"""Random people give random commands, and the state stays sound. An unsound one is refused."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from tests.harness.effort import EFFORT
from tests.rules.drives.company import ANA, BEN, GM, OSRIC, WREN, Company
from timaeus_rules.core.events import read_event
from timaeus_rules.drives.commands import calls, characters, checks, growth, harm, table
from timaeus_rules.drives.game import DRIVES
from timaeus_rules.drives.play.attempts import Attempt
from timaeus_rules.drives.state import State
from timaeus_rules.drives.validation import states as soundness
from timaeus_rules.refusal import Refusal
from timaeus_rules.writing.prose import Shelf

SETTINGS = {"harm": ("hp", "save", "story"), "growth": ("levels", "deeds"), "luck": ("on", "on", "off")}


def any_command(company, pick):
    state = company.state
    who, number = pick(["Wren", "Osric", "Pip", "Ana"]), pick([-1, 0, 1, 1, 2, 3, 60, 200])
    name = pick(["Body", "Rope", "Greed", "Pride", "Maps", "luck", "hp", "", "(", "-"])
    uses = pick(["Body", "Body", "Mind, Rope", "Heart, Sword", name])
    attempt = Attempt(uses, "Try", pick(["", "-4", "+1"]), pick(["", "", "Greed", "Pride"]), pick(["", "", "1"]))
    sheet, setting = pick([WREN, OSRIC]) | {"name": who}, pick(list(SETTINGS))
    return pick(
        [
            characters.MakeCharacter(**sheet),
            characters.MakeCharacter(**sheet | {"level": 2, "traits": sheet["traits"] + ", Maps 1"}),
            characters.JudgeLevel(pick([0, *state.applicants]), pick([True, False])),
            characters.RewriteCharacter(name=who),
            characters.SetNumber(who, name, number),
            characters.SwitchCharacter(who),
            pick([characters.RetireCharacter(who), *[DRIVES.start] * 3]),
            checks.RollCheck(attempt, pick([None, who])),
            checks.RollInSecret(attempt, who),
            checks.StrikeClaim(str(pick([0, *(each.number for each in state.checks[-2:])])), name),
            calls.CallForCheck(attempt, pick(["", who])),
            calls.AnswerCall(attempt=pick([Attempt(), attempt])),
            pick([calls.ResolveCall, calls.WithdrawCall])(pick([0, *state.calls])),
            pick([harm.DealHarm(who, number), harm.DealHarm(who, None, "Body"), harm.DealHarm(who, what=name)]),
            harm.NameEffect(who, name),
            harm.Heal(who, pick([None, number])),
            growth.GiveExperience(pick([ANA, BEN]), number, training=pick([True, False])),
            growth.RewardDeed(who),
            growth.EndTraining(who),
            growth.RaiseTrait(name),
            pick([table.EndStory(name), *[table.BeginChapter(name)] * 9]),
            table.UseHook(pick([0, *state.characters]), pick([0, 1, 2])),
            DRIVES.configure(setting, pick(SETTINGS[setting])),
        ]
    )


@pytest.mark.parametrize("seed", range(EFFORT))
def test_random_commands(seed, monkeypatch):
    sound, faults = soundness.check, []

    def note_fault(state, seats):
        try:
            sound(state, seats)
        except Refusal as fault:
            faults.append(fault)

    monkeypatch.setattr(soundness, "check", note_fault)
    company, pick = Company(started=False, seed=seed), random.Random(seed).choice
    for _ in range(1200):
        before, saved = company.state, company.state.model_dump()
        if pick(range(25)):
            with suppress(Refusal):
                company.play(pick([GM, GM, ANA, BEN]), any_command(company, pick))
        else:
            company.paused = not pick(range(6))
            company.change_seat(pick([ANA, BEN]), away=not pick(range(4)), present=bool(pick(range(8))))
        assert (faults, before.model_dump()) == ([], saved)
        if company.window and not company.paused and not pick(range(30)):
            key = company.window.key
            company.play(None, DRIVES.on_deadline)
            assert (company.window.key != key, company.state.calls) == (True, {})
    shelf = Shelf()
    assert State.model_validate(company.state.model_dump(mode="json", context=shelf), context=shelf) == company.state
    assert all(read_event(each.kind, each.model_dump_json()) == each for each in company.events)
    numbers = [each.check.number for each in company.events if each.kind == "drives.check"]
    assert numbers == list(range(1, len(numbers) + 1))
    assert len(Counter(each.kind for each in company.events)) > 14


@pytest.mark.parametrize(
    "changes",
    [
        {"level": 0},
        {"xp": 50},
        {"luck": -1},
        {"damage": 6},
        {"damage": -1},
        {"hit_dice": ()},
        {"hit_dice": (7,)},
        {"drives": ()},
        {"attributes": ()},
        {"seat": 99},
        {"seat": BEN},
        {"name": "osric"},
    ],
)
def test_an_unsound_sheet(changes):
    company = Company()
    company.state.keep(company.wren.but(**changes))
    with pytest.raises(Refusal):
        soundness.check(company.state, company.seats)


@pytest.mark.parametrize("left", [calls.CallForCheck(Attempt("Body", "Run")), checks.RollCheck(Attempt("Body"), "Ana")])
def test_a_reference_that_dangles(left):
    company = Company()
    company.play(GM, left)
    del company.state.characters[company.state.active.pop(ANA)]
    with pytest.raises(Refusal, match="not there"):
        soundness.check(company.state, company.seats)
