"""Nothing that anyone else sees depends on a player's secrets, until a rule reveals them."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.harness.effort import EFFORT
from tests.rules.cities.squad import ANA, BEN, CLEO, GM, NAMES, Squad
from timaeus_rules.cities.commands import endgame, fates, gains, missions, moments, moves, profiles, reviews, scenes
from timaeus_rules.cities.commands.sheets import Enlist
from timaeus_rules.cities.events import Found
from timaeus_rules.cities.game import CITIES
from timaeus_rules.cities.model.dossiers import Direction, Dossier, Side
from timaeus_rules.cities.model.soldiers import Condition
from timaeus_rules.cities.model.uses import Use
from timaeus_rules.cities.state import Mood, Outcome, Phase, State
from timaeus_rules.cities.validation.states import check
from timaeus_rules.core.rooms import OPEN, Room
from timaeus_rules.core.seats import audiences, only, with_gm
from timaeus_rules.refusal import Refusal

PLAYERS = (ANA, BEN, CLEO)
OTHERS = (GM, BEN, CLEO, None)
CELLAR, ATTIC = Room(scene="c" * 12, audience=with_gm(ANA)), Room(scene="a" * 12, audience=with_gm(BEN))


def in_private(chance, phase):
    name, direction = NAMES[chance.choice(PLAYERS)], chance.choice(list(Direction))
    answer = reviews.AnswerReview(direction, chance.choice((None, *Mood)))
    options = {
        Phase.REVIEW: [answer, answer, moves.Reroll(), moves.AcceptRoll()],
        Phase.BALLOT: [profiles.Vouch(name, chance.random() < 0.7)],
        Phase.PROFILING: [profiles.Disclose(chance.random() < 0.5), moves.Reroll(), moves.AcceptRoll()],
        Phase.DOWNTIME: [missions.Shift(direction)],
    }
    return chance.choice([*options.get(phase, ()), profiles.RequestProfile(name)])


def in_public(chance):
    player, name, mood = chance.choice(PLAYERS), NAMES[chance.choice(PLAYERS)], chance.choice(list(Mood))
    return chance.choice(
        [
            *[(None, CITIES.on_deadline)] * 5,
            *[(GM, reviews.OpenReview(chance.choice(list(Outcome))))] * 2,
            (GM, missions.CallDowntime()),
            (GM, missions.EndWait()),
            (GM, gains.Grant(mood, chance.choice((name, None)))),
            (GM, scenes.OfferScene("Dawn", "Dusk")),
            (GM, fates.SetCondition(name, chance.choice(list(Condition)))),
            (player, fates.RefuseDeath(name)),
            (player, fates.Die()),
            (player, moves.MakeMove(moves.Attempt("Heart"))),
            (player, gains.Spend(chance.choice((Use.BAG, *Use)), name)),
            (player, moments.TellMoment(mood, "A bird.")),
            (player, scenes.TakeScene(chance.choice(("hope", "banish", "despair")))),
        ]
    )


def attempt(squad, seat, command, seed, room=OPEN):
    """Two games throw the same dice for the same command, whatever else each has rolled."""
    squad.randint = random.Random(seed).randint
    try:
        return squad.play(seat, command, room=room)
    except Refusal as refusal:
        return str(refusal)


def outside(squad):
    """All that there is to see, for everyone but Ana."""
    state, seats = squad.state, squad.seats
    return (
        state.model_dump(exclude={"private"}),
        (squad.last_number, squad.last_id),
        squad.window,
        CITIES.board(state, seats),
        [squad.view(seat) for seat in OTHERS],
        [squad.duties(seat) for seat in OTHERS],
        [CITIES.known_to(state, seats.get(seat)) for seat in OTHERS],
        [[each for each in squad.events if each.audience in audiences(seats.get(seat))] for seat in OTHERS],
    )


def revealed(squad):
    """What the rules give away as a review or a profiling ends."""
    state = squad.state
    found = [each for each in squad.events if isinstance(each, Found)]
    return state.mission.subjects, state.moves_owed, squad.bag, found, [state.private[seat] for seat in (BEN, CLEO)]


def vouched_for(squad):
    """The profiled are told whether everyone vouched for them."""
    rolls = filter(None, (squad.state.private[seat].answer.roll for seat in (BEN, CLEO)))
    return [roll.seat for roll in rolls if ("vouched for", 1) in roll.modifiers]


@settings(max_examples=12 * EFFORT)
@given(
    loyalties=st.tuples(st.integers(1, 12), st.integers(1, 12)),
    activity=st.sampled_from((0.1, 0.5, 1)),
    chance=st.randoms(use_true_random=True),
)
def test_two_games_that_differ_only_in_anas_secrets_look_the_same(loyalties, activity, chance):
    twins = [
        Squad(loyalty, 9, 4, wishes=(wish, Side.REVOLUTION, Side.CITIZENSHIP))
        for loyalty, wish in zip(loyalties, Side, strict=True)
    ]
    for squad in twins:
        squad.soldier().rank = "Capitaine"
    for _ in range(40):
        phase, before = twins[0].state.phase, outside(twins[0])
        for squad in twins:
            if chance.random() < activity:
                events = attempt(squad, ANA, in_private(chance, phase), chance.random())
                for event in () if isinstance(events, str) else events:
                    assert (event.audience, event.is_posted, event.calls) == (only(ANA), False, ())
            assert outside(squad) == before
        seat, command = in_public(chance) if chance.random() < 0.8 else (BEN, in_private(chance, phase))
        seed, ends_wait = chance.random(), seat is None or isinstance(command, missions.EndWait)
        answers = [attempt(squad, seat, command, seed) for squad in twins]
        assert seat == ANA or isinstance(answers[0], str) or twins[0].warnings == twins[1].warnings
        if ends_wait and phase in (Phase.REVIEW, Phase.PROFILING) and revealed(twins[0]) != revealed(twins[1]):
            return
        if ends_wait and phase is Phase.BALLOT and vouched_for(twins[0]) != vouched_for(twins[1]):
            return
        assert outside(twins[0]) == outside(twins[1])
        assert seat == ANA or len({each if isinstance(each, str) else None for each in answers}) == 1


def about_moves(chance, squad, seat, *rooms):
    """A command about a soldier's moves. It goes by what that player can see, so twins are given the same one."""
    view, move = squad.view(seat), moves.Attempt(chance.choice(("Heart", "Calm")), chance.choice(("", "Sneak")))
    asked = view.own.soldier.called_to if view.own else []
    calls = [each.call for each in asked if each.room in rooms]
    number = chance.choice([None, *(each.number for each in view.open_rolls if each.move.room in rooms)])
    return chance.choice(
        [
            (GM, moves.CallForMove(NAMES[seat], move)),
            (GM, moves.WithdrawCall(seat, chance.choice([0, *calls]))),
            (seat, moves.MakeMove(move)),
            (seat, moves.MakeMove(call=chance.choice([0, *calls]))),
            (seat, moves.AcceptRoll(number)),
        ]
    )


def outside_the_cellar(squad):
    state, seats, others = squad.state, squad.seats, (BEN, CLEO, None)
    history = [[each for each in squad.events if each.audience in audiences(seats.get(seat))] for seat in others]
    return (
        (squad.last_number, squad.last_id, squad.window, CITIES.board(state, seats), history),
        [(squad.view(seat), squad.duties(seat), CITIES.known_to(state, seats.get(seat))) for seat in others],
    )


@pytest.mark.parametrize("seed", range(EFFORT))
def test_two_games_that_differ_only_in_a_private_scene_look_the_same(seed):
    busy, idle = twins = Squad(), Squad()
    chance = random.Random(seed)
    for step in range(150):
        if ANA in busy.state.soldiers and not busy.soldier(ANA).forward:  # Spending a forward shows on the sheet.
            busy.commands_played = -1 - step
            attempt(busy, *about_moves(chance, busy, ANA, CELLAR), step, CELLAR)
        room = chance.choice((OPEN, ATTIC))
        seat, command = about_moves(chance, idle, BEN, OPEN, ATTIC) if chance.random() < 0.7 else in_public(chance)
        answers = []
        for squad in twins:
            squad.commands_played = step
            answer = attempt(squad, seat, command, step, room if seat in (GM, BEN) else OPEN)
            answers.append((answer if isinstance(answer, str) else squad.warnings) if seat in (BEN, CLEO) else None)
        assert answers[0] == answers[1]
        assert outside_the_cellar(busy) == outside_the_cellar(idle)
    assert {each.kind for each in busy.events if each.in_scene == CELLAR.scene} >= {"cities.called", "cities.rolled"}


@settings(max_examples=8 * EFFORT)
@given(chance=st.randoms(use_true_random=True))
def test_a_secret_can_be_wiped_or_brought_back_at_any_time_and_the_state_still_stores(chance):
    squad, kept = Squad(2, 11, 7), {}
    for _ in range(60):
        seat = chance.choice(PLAYERS)
        if chance.random() < 0.3:
            squad.state.private[seat], kept[seat] = kept.get(seat, Dossier()), squad.state.private[seat]
        options = [in_public(chance), (seat, in_private(chance, squad.state.phase))] * 8
        who, command = chance.choice(
            [*options, (seat, endgame.CallEndGame()), (seat, Enlist(NAMES[seat], Side.REVOLUTION))]
        )
        attempt(squad, who, command, chance.random())
        check(squad.state, squad.seats)
        assert all(squad.view(each) for each in squad.seats)
    assert State.model_validate_json(squad.state.model_dump_json()) == squad.state


@pytest.mark.parametrize(
    "spoil",
    [
        lambda state: setattr(state.private[ANA], "loyalty", 13),
        lambda state: state.private.pop(BEN),
        lambda state: setattr(state, "hope", -1),
        lambda state: setattr(state, "phase", Phase.PERSUASION),
        lambda state: setattr(state, "phase", Phase.REVIEW),
        lambda state: state.mission.subjects.append(99),
        lambda state: setattr(state.soldiers[ANA], "rank", "King"),
        lambda state: state.soldiers[ANA].stats.update(Heart=4),
        lambda state: state.soldiers.update({99: state.soldiers.pop(ANA).model_copy(update={"seat": 99})}),
        lambda state: state.endings.update(happy="Cake."),
    ],
)
def test_an_unsound_state_is_refused_without_giving_a_value(spoil):
    squad = Squad()
    spoil(squad.state)
    with pytest.raises(Refusal, match=r"^\D*cannot be played\D*$"):
        check(squad.state, squad.seats)
