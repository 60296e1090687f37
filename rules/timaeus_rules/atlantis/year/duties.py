"""What each person owes in a campaign of Atlantis, and what threatens them."""

from collections.abc import Iterator
from dataclasses import dataclass

from timaeus_rules.atlantis.actions import RESIST_AGE, SCHOOL
from timaeus_rules.atlantis.actions.lives import aging_ahead
from timaeus_rules.atlantis.characters import aging, heirs
from timaeus_rules.atlantis.characters.people import CITY, Character
from timaeus_rules.atlantis.dice.funds import shortfall
from timaeus_rules.atlantis.state import Chore, Motion, Phase, Proposal, State
from timaeus_rules.atlantis.tasks.difficulty.rulings import (
    assassinations,
    bystanders,
    defences,
    judges,
    may_judge,
    unruled,
)
from timaeus_rules.atlantis.tasks.effective_skill import aging_score
from timaeus_rules.atlantis.tasks.orders import absent_players
from timaeus_rules.atlantis.tasks.task import CharacterId, Task
from timaeus_rules.atlantis.world.arc import Fall
from timaeus_rules.atlantis.year import holds, proposals
from timaeus_rules.core.duties import Duty, Urgency
from timaeus_rules.core.seats import SeatId, Seats, gms, present, responsible, stand_ins
from timaeus_rules.parsing.text import fold


@dataclass(frozen=True, kw_only=True)
class CharacterDuty(Duty):
    """A duty that is about a particular character."""

    character: CharacterId
    name: str


class StartPlay(Duty):
    """The campaign is being set up, and waits for the GM to open its first year."""


class MakeCharacter(Duty):
    """The player has no character, and can make a new one now."""


@dataclass(frozen=True, kw_only=True)
class WriteSheet(Duty):
    """The player has introduced someone who has no sheet yet."""

    name: str
    age: int


@dataclass(frozen=True, kw_only=True)
class TakeUp(CharacterDuty):
    """The player has room for a character, and this one has no player."""

    guardian: SeatId | None
    """The other player who must agree, if there is one."""
    asked: bool


class SchoolChild(CharacterDuty):
    """Someone whom the player looks after could be at school, and has no standing order for that."""


@dataclass(frozen=True, kw_only=True)
class SaySkillsKind(CharacterDuty):
    """This year the player was asked whether a skill is physical or mental."""

    skill: str


@dataclass(frozen=True, kw_only=True)
class KeepOrChangeDice(Duty):
    number: int


@dataclass(frozen=True, kw_only=True)
class SitOut(Duty):
    until: int
    """The year whose actions must be rolled before the player can make a new character."""


class NameMotivation(Duty):
    """The player's active character has no motivation."""


class ComeBack(Duty):
    """The player has been silent for so long that they are no longer waited for or called."""


@dataclass(frozen=True, kw_only=True)
class Defend(CharacterDuty):
    """Someone would kill a character whom this seat answers for."""

    number: int
    defence: int | None
    """The number of the victim's roll to resist, if they have asked for one."""


@dataclass(frozen=True, kw_only=True)
class SettleAttempt(Duty):
    """An assassination's victim has not resisted, and play cannot go on without them or the GM's word."""

    number: int
    victim_seat: SeatId | None
    """The victim's player, or None if they have none at the table."""


@dataclass(frozen=True, kw_only=True)
class Flee(CharacterDuty):
    """A character is still in Atlantis, which has fallen."""

    fall: Fall
    colonies: tuple[tuple[int, str], ...]


@dataclass(frozen=True, kw_only=True)
class Forfeit(CharacterDuty):
    decides: bool
    """Whether the seat is one that chooses when death comes."""


class FaceOldAge(CharacterDuty):
    """This year's close will forfeit the character's life, and their player has yet to roll against age."""


@dataclass(frozen=True, kw_only=True)
class ChooseDice(Duty):
    number: int
    short: bool = False
    """Whether dice have been chosen, and are no longer all there."""
    out_of_reach: int | None = None
    """The difficulty, as the player knows or guesses it, that the chosen dice cannot succeed against."""


@dataclass(frozen=True, kw_only=True)
class HandIn(CharacterDuty):
    has_order: bool
    """Whether a standing order will serve if nothing is handed in."""


class KeepCover(CharacterDuty):
    """The character's action is a secret, so the table waits for their player as if they had handed nothing in."""


@dataclass(frozen=True, kw_only=True)
class MeetRoll(CharacterDuty):
    challenge: int
    what: str


class PlayScene(Duty):
    """The turning point is open, and the player has a character to play in it."""


class WriteVignette(Duty):
    """It is the seat's turn to tell the year's vignette."""


@dataclass(frozen=True, kw_only=True)
class WriteReport(Duty):
    may_be_quiet: bool


@dataclass(frozen=True, kw_only=True)
class GiveRuling(Duty):
    number: int
    barred: bool = False
    """Whether the seat has a secret part in the task. It cannot rule, but is awaited so that this does not show."""


@dataclass(frozen=True, kw_only=True)
class StandInToRule(Duty):
    """No stand-in for the GM may rule on a task, and this player could if they became one."""

    number: int


@dataclass(frozen=True, kw_only=True)
class DoWithoutRuling(Duty):
    """No stand-in for the GM may see a secret task, so its player reveals it or withdraws it."""

    number: int


@dataclass(frozen=True, kw_only=True)
class WriteOutcome(Duty):
    year: int
    stake: str


class Close(Duty):
    """Nothing keeps the year from being closed."""


@dataclass(frozen=True, kw_only=True)
class AnswerProposal(Duty):
    proposal: Proposal


@dataclass(frozen=True, kw_only=True)
class CarryProposal(Duty):
    """The GM has agreed to a proposal, and can carry it for those who are silent."""

    proposal: Proposal
    silent: tuple[SeatId, ...]


class WriteEulogy(Duty):
    """The game has ended, and the seat has not given a eulogy."""


def all_duties(state: State, seats: Seats) -> list[Duty]:
    if state.year.phase is Phase.ENDED:
        return [WriteEulogy(seat=seat, urgency=Urgency.OWED) for seat in present(seats) if seat not in state.eulogies]
    return [*_own_affairs(state, seats), *pressing(state, seats), *_doubtful_dice(state, seats), *_asked(state, seats)]


def pressing(state: State, seats: Seats) -> Iterator[Duty]:
    """Yield every duty that can make someone awaited. This runs after each command, so it leaves out the rest."""
    if state.year.phase is Phase.SETUP:
        yield from (StartPlay(seat=seat) for seat in gms(seats))
        return
    yield from _assassins(state, seats)
    yield from _fall(state, seats)
    for task in state.tasks.values():
        urgency = _awaited_if(not task.room.is_secret)
        if not task.has_dice:
            yield ChooseDice(seat=task.seat, urgency=urgency, number=task.number, lost_by_ready=True)
        elif short := shortfall(state, seats, task):
            yield ChooseDice(seat=short.seat, urgency=urgency, number=task.number, short=True, lost_by_ready=True)
        elif task.skill_was is not None:
            yield KeepOrChangeDice(seat=task.seat, urgency=urgency, number=task.number)
    yield from _characters_year(state, seats)
    yield from _chores(state, seats)


def _awaited_if(awaited: bool) -> Urgency:
    return Urgency.AWAITED if awaited else Urgency.OWED


def _player(character: Character, seats: Seats) -> SeatId | None:
    """Return the character's player, if they have one who is at the table."""
    return character.seat if character.seat is not None and seats[character.seat].present else None


def _victim_seat(state: State, seats: Seats, assassination: Task) -> SeatId | None:
    return _player(state.characters[assassination.victim], seats) if assassination.victim else None


def defenders(state: State, seats: Seats, assassination: Task) -> tuple[SeatId, ...]:
    """Return the victim's player, or else the GM."""
    seat = _victim_seat(state, seats, assassination)
    return gms(seats) if seat is None else (seat,)


def _assassins(state: State, seats: Seats) -> Iterator[Duty]:
    unanswered = holds.unanswered(state, seats)
    for task in assassinations(state):
        victim, is_open = _victim_seat(state, seats, task), task in unanswered
        if victim is not None and task.victim:
            yield Defend(
                seat=victim,
                urgency=Urgency.THREAT if is_open else Urgency.OWED,
                lost_by_ready=is_open,
                character=task.victim,
                name=state.characters[task.victim].name,
                number=task.number,
                defence=next((each.number for each in defences(state, task)), None),
            )
        for seat in (judges(state, seats, task) or gms(seats)) if is_open else ():
            if seat != victim:
                yield SettleAttempt(
                    seat=seat, urgency=_awaited_if(victim is None), number=task.number, victim_seat=victim
                )


def _fall(state: State, seats: Seats) -> Iterator[Duty]:
    """Yield a duty to flee for each stranded character's guardian, and for the GM if they lack a player or a colony."""
    if (fall := state.arc.fall) is None:
        return
    colonies = tuple((each.id, each.name) for each in state.colonies)
    for each in (each for each in state.characters.values() if each.place == CITY):
        helpless = fall.is_deadly and (_player(each, seats) is None or not colonies)
        rescuers = (stand_ins(seats) or gms(seats)) if helpless else ()
        for seat in dict.fromkeys(filter(None, (heirs.guardian(each, seats), *rescuers))):
            yield Flee(
                seat=seat,
                urgency=Urgency.THREAT if fall.is_deadly else Urgency.OWED,
                lost_by_ready=fall.is_deadly and bool(colonies),
                character=each.id,
                name=each.name,
                fall=fall,
                colonies=colonies,
            )


def _characters_year(state: State, seats: Seats) -> Iterator[Duty]:
    year, public = state.year, state.known_by(None)
    for each in state.characters.values():
        if (seat := _player(each, seats)) is None:
            continue
        is_player = not seats[seat].gm
        for offer in state.challenges_for(each.id):
            yield MeetRoll(
                seat=seat,
                urgency=_awaited_if(is_player and not offer.room.is_secret),
                lost_by_ready=True,
                character=each.id,
                name=each.name,
                challenge=offer.id,
                what=offer.what,
            )
        if year.actions_rolled or public.actions_of(each.id) or public.year.has_acted(each.id):
            continue
        urgency = _awaited_if(is_player and year.phase is not Phase.VIGNETTE)
        if state.actions_of(each.id) or year.has_acted(each.id):
            yield KeepCover(seat=seat, urgency=urgency, character=each.id, name=each.name)
        else:
            has_order = year.phase is not Phase.ACTIONS and absent_players.will_run(state, seats, each) is not None
            yield HandIn(
                seat=seat,
                urgency=urgency,
                lost_by_ready=not has_order,
                character=each.id,
                name=each.name,
                has_order=has_order,
            )
    if year.phase is Phase.TURNING_POINT:
        playing = {_player(each, seats) for each in state.characters.values()}
        yield from (PlayScene(seat=seat) for seat in present(seats) if seat in playing and not seats[seat].gm)


def _chores(state: State, seats: Seats) -> Iterator[Duty]:
    year = state.year
    if year.narrator is not None and year.vignette_by is None and not year.actions_rolled:
        yield WriteVignette(seat=year.narrator, urgency=_awaited_if(year.phase is Phase.VIGNETTE))
    for task in unruled(state):
        if task.room.is_secret and stand_ins(seats):
            yield DoWithoutRuling(seat=task.seat, urgency=Urgency.OWED, lost_by_ready=True, number=task.number)
            continue
        urgency, others = _awaited_if(holds.holds_phase(state, task)), bystanders(state, seats, task)
        yield from (StandInToRule(seat=seat, urgency=urgency, number=task.number) for seat in others)
        for seat in judges(state, seats, task) or (() if stand_ins(seats) else gms(seats)):
            barred = not may_judge(state, task, seats[seat])
            yield GiveRuling(seat=seat, urgency=urgency, number=task.number, barred=barred)
    if not year.reported and year.phase.is_before_the_actions:
        quiet = holds.may_be_quiet(state, seats)
        for seat in responsible(seats, Chore.REPORT):
            may_be_quiet = quiet and seat in responsible(seats, Chore.PHASES)
            yield WriteReport(seat=seat, urgency=_awaited_if(year.phase is Phase.VIGNETTE), may_be_quiet=may_be_quiet)
    for number, stake in state.stakes_without_outcome.items():
        urgency = _awaited_if(number == year.number and year.phase is Phase.AFTERMATH)
        for seat in responsible(seats, Chore.STAKES):
            yield WriteOutcome(seat=seat, urgency=urgency, year=number, stake=stake)
    if year.phase is Phase.AFTERMATH and not holds.hold_on_closing(state, seats):
        yield from (Close(seat=seat) for seat in responsible(seats, Chore.PHASES))


def _own_affairs(state: State, seats: Seats) -> Iterator[Duty]:
    owed = Urgency.OWED
    for seat in present(seats):
        active, is_gm = state.character_of(seat), seats[seat].gm
        if not is_gm and not seats[seat].away and state.players[seat].has_drifted_off:
            yield ComeBack(seat=seat, urgency=owed)
        yield from _heirs(state, seats, seat)
        for who in (each for each in state.characters.values() if each.keeper == seat and each.asked_about):
            for skill in (name for name in who.unsorted if who.asked_about.get(fold(name)) == state.year.number):
                yield SaySkillsKind(seat=seat, urgency=owed, character=who.id, name=who.name, skill=skill)
        if active and not any(each.character == active.id for each in state.motivations_of(seat)):
            yield NameMotivation(seat=seat, urgency=owed)
    yield from _old_age(state, seats)
    for each in (each for each in state.characters.values() if each.forfeit):
        deciders = responsible(seats, Chore.CORRECTIONS)
        for seat in dict.fromkeys(filter(None, (_player(each, seats), *deciders))):
            yield Forfeit(seat=seat, urgency=owed, character=each.id, name=each.name, decides=seat in deciders)


def _old_age(state: State, seats: Seats) -> Iterator[Duty]:
    """Yield a duty that Ready warns of, since the GM may close the year as soon as its aftermath opens."""
    rolling = [task.doer for task in state.tasks.values() if task.kind == RESIST_AGE.key]
    for each in state.characters.values() if state.year.phase is not Phase.SETUP else ():
        has_rolled = each.id in rolling or (each.aging and each.aging.year == state.year.number)
        if (seat := _player(each, seats)) is None or each.forfeit or has_rolled:
            continue
        if aging.Cost.LIFE in aging.costs(aging_score(state, each), *aging_ahead(state, each)):
            yield FaceOldAge(seat=seat, urgency=Urgency.OWED, lost_by_ready=True, character=each.id, name=each.name)


def _heirs(state: State, seats: Seats, seat: SeatId) -> Iterator[Duty]:
    """Yield the ways in which the player can come by a character, and what those whom they look after need."""
    owed, is_gm = Urgency.OWED, seats[seat].gm
    newcomers = [each for each in state.newcomers if each.seat == seat]
    yield from (WriteSheet(seat=seat, urgency=owed, name=each.name, age=each.age) for each in newcomers)
    asked = {each.character for each in state.proposals.values() if (each.motion, each.by) == (Motion.TAKE_UP, seat)}
    for heir in () if is_gm else heirs.may_take_up(state, seats, seat):
        guardian = heirs.guardian(heir, seats)
        yield TakeUp(
            seat=seat,
            urgency=owed,
            character=heir.id,
            name=heir.name,
            guardian=None if guardian == seat else guardian,
            asked=heir.id in asked,
        )
    if not (is_gm or newcomers or state.characters_of(seat)):
        if heirs.why_not_new(state, seats, seat):
            yield SitOut(seat=seat, urgency=owed, until=state.players[seat].sits_out or 0)
        else:
            yield MakeCharacter(seat=seat, urgency=owed)
    for child in (each for each in state.characters.values() if each.seat is None and each.keeper == seat):
        if not (child.given_up or child.order or SCHOOL.bars(state, child)):
            yield SchoolChild(seat=seat, urgency=owed, character=child.id, name=child.name)


def _doubtful_dice(state: State, seats: Seats) -> Iterator[Duty]:
    for task in state.tasks.values():
        if not shortfall(state, seats, task) and (aim := absent_players.out_of_reach(state, task)) is not None:
            yield ChooseDice(
                seat=task.seat, urgency=Urgency.OWED, lost_by_ready=True, number=task.number, out_of_reach=aim
            )


def _asked(state: State, seats: Seats) -> Iterator[Duty]:
    for proposal in state.proposals.values():
        silent = proposals.awaited(seats, proposal)
        yield from (AnswerProposal(seat=seat, urgency=Urgency.OWED, proposal=proposal) for seat in silent)
        for seat in (
            seat for seat in present(seats) if seat not in silent and proposals.may_carry(state, seats, proposal, seat)
        ):
            yield CarryProposal(seat=seat, urgency=Urgency.OWED, proposal=proposal, silent=silent)
