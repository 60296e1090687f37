"""Rolls on offer, and what the GM has in store for later years."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from timaeus_rules.atlantis.characters.abilities import ABILITY_NAME_LIMIT
from timaeus_rules.atlantis.commands.tasks.requests import Attempt, open_task, played_character
from timaeus_rules.atlantis.events import ChallengeOffered
from timaeus_rules.atlantis.lookup import named_character, named_skill, require_started
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn, Challenge, Omen, Phase
from timaeus_rules.atlantis.tasks.effective_skill import city_support
from timaeus_rules.atlantis.tasks.modifiers import Kind
from timaeus_rules.atlantis.tasks.secrecy import act_in, record_difficulty
from timaeus_rules.atlantis.tasks.task import CharacterId, Claim, Ruling, Task
from timaeus_rules.atlantis.tasks.verdicts import HARDEST
from timaeus_rules.atlantis.views import challenge_view
from timaeus_rules.core.game import require_gm
from timaeus_rules.core.rooms import OPEN
from timaeus_rules.core.seats import available
from timaeus_rules.parsing.lists import read_entries, read_names
from timaeus_rules.parsing.text import check_range, fold, means_none, quote, read_line
from timaeus_rules.refusal import Refusal, Stale

CHALLENGE_LIMIT = 200
MOST_CHALLENGES = 5
MOST_FITTING = 10
FURTHEST_AHEAD = 20
_UNAIDED = {"unaided", "unsupported", "no support"}
_FOR = re.compile(r"(?:^|[,;]) *for +", re.IGNORECASE)


def omen_for(turn: AtlantisTurn, year: int) -> Omen:
    require_gm(turn.actor, turn.seats)
    now = turn.state.year.number
    return turn.state.omens.setdefault(check_range(year, "The year", now, now + FURTHEST_AHEAD), Omen(by=turn.actor.id))


@dataclass(frozen=True)
class OfferRoll(AtlantisCommand):
    """Offer a roll: a reflexive one, for this year or a later one, or one in the turning point that is being played.

    "none" takes back all of that year's.
    """

    what: str
    difficulty: int | None = None
    skills: str | None = None
    year: int | None = None
    supported: bool = True
    """Whether the cities support the roll. The word "unaided" among the skills turns that off too."""
    characters: str | None = None
    """Who is called on to roll. Left out, that is everyone, or in a private scene its cast."""
    for_the_stake: bool = False
    """Whether the roll is kept back until this year's turning point opens."""
    gm_only = True

    def run(self, turn: AtlantisTurn) -> None:
        year = turn.state.year
        require_started(year.phase)
        ahead = self.year is not None and self.year != year.number
        if not (ahead or self.for_the_stake) and year.phase in (Phase.ACTIONS, Phase.AFTERMATH):
            later = "in the turning point, or " * bool(year.stake and year.phase is Phase.ACTIONS)
            raise Refusal(f"This year's reflexive rolls are over. Offer it {later}for year {year.number + 1}.")
        offered = omen_for(turn, self.year or 0).challenges if ahead else year.challenges
        if means_none(self.what):
            offered.clear()
            return
        if self.difficulty is None:
            raise Refusal("Give its difficulty, so that it can be rolled without waiting for you.")
        held = {each.name for character in turn.state.characters.values() for each in character.abilities.values()}
        names = read_names(self.skills or "", held)
        skills = [read_line(name, "A skill's name", ABILITY_NAME_LIMIT) for name in names]
        in_turning_point = not ahead and year.phase is Phase.TURNING_POINT
        if in_turning_point:
            _make_room(turn)
        if len(offered) >= MOST_CHALLENGES or len(skills) > MOST_FITTING:
            raise Refusal(
                f"A year has at most {MOST_CHALLENGES} rolls on offer, each naming {MOST_FITTING} skills at most."
            )
        challenge = Challenge(
            # A gap in the ids would tell that something is in store.
            id=0 if ahead or self.for_the_stake else turn.context.next_id(),
            what=turn.sign(read_line(self.what, "A roll on offer", CHALLENGE_LIMIT)),
            difficulty=check_range(self.difficulty, "The difficulty of a roll on offer", 1, HARDEST),
            skills=tuple(name for name in skills if fold(name) not in _UNAIDED),
            supported=self.supported and _UNAIDED.isdisjoint(map(fold, skills)),
            phase=Phase.TURNING_POINT if in_turning_point or self.for_the_stake else Phase.REFLEXIVE,
            room=OPEN if ahead or self.for_the_stake else turn.context.room,
        )
        challenge.characters = self._called(turn, challenge)
        offered.append(challenge)
        act_in(turn, challenge.room)
        if not ahead and year.phase is challenge.phase:
            players = (each.seat for each in turn.state.characters.values() if each.seat and challenge.is_for(each))
            calls = available(turn.seats, dict.fromkeys(players))
            shown = ChallengeOffered(challenge=challenge_view(turn.state, challenge), calls=calls)
            turn.tell(shown.within(challenge.room))

    def _called(self, turn: AtlantisTurn, challenge: Challenge) -> tuple[CharacterId, ...]:
        names = read_names(self.characters or "", [each.name for each in turn.state.characters.values()])
        called = [named_character(turn.state, name) for name in names]
        for each in called:
            if each.seat is None:
                raise Refusal(f"{each.name} has no player to roll. Leave them out, or use /gm roll.")
            if not challenge.is_for(each):
                raise Refusal(
                    f"{each.name}'s player is not in this private scene. Leave them out, or offer it in the channel."
                )
        return tuple(dict.fromkeys(each.id for each in called))


def _make_room(turn: AtlantisTurn) -> None:
    """Let the oldest roll on offer give way if there are too many, since a turning point can call for any number."""
    state, offered = turn.state, turn.state.year.challenges
    if len(offered) >= MOST_CHALLENGES:
        unmet = [each for who in state.characters.values() if who.seat for each in state.challenges_for(who.id)]
        oldest = min(offered, key=unmet.__contains__)
        if oldest in unmet:
            turn.warn(f"At most {MOST_CHALLENGES} rolls are on offer at once, so this takes back {quote(oldest.what)}")
        offered.remove(oldest)


def read_offers(text: str, characters: Collection[str] = ()) -> list[OfferRoll]:
    """Read the rolls on offer, one to a line, as in "Keep your footing: 10 (Dance, Athletics, for Ione)".

    The names of the `characters` stay whole, whatever they hold.
    """
    offers = []
    for entry in read_entries(text, characters, sentences=True, title="(?:reflexive )?rolls(?: on offer)?"):
        if entry.number is None or not entry.name:
            raise Refusal(
                f"I find no difficulty at the end of {quote(entry.typed)}. Write it like Keep your footing: 10 (Dance)."
            )
        skills, *called = _FOR.split(entry.note or "", maxsplit=1)
        offers.append(OfferRoll(entry.name, entry.number, skills, characters="".join(called) or None))
    return offers


@dataclass(frozen=True)
class MeetChallenge(AtlantisCommand):
    """Take a roll on offer. It is rolled on the spot, so its player names no modifiers.

    The character's city supports it, if the GM allows that, and a skill that does not fit counts as marginal.
    """

    challenge: int
    skill: str
    dice: str | None = None
    pools: str | None = None

    def run(self, turn: AtlantisTurn) -> None:
        character = played_character(turn, None)
        challenge = next((each for each in turn.state.challenges_for(character.id) if each.id == self.challenge), None)
        if challenge is None:
            raise Stale(f"That roll is no longer on offer, or {character.name} has made it. /me shows what is left.")
        skill = named_skill(character, self.skill)
        fits = not challenge.skills or fold(skill) in map(fold, challenge.skills)
        support = city_support(turn.state, character) if challenge.supported else []
        task = Task(
            number=0,
            seat=turn.actor.id,
            doer=character.id,
            what=challenge.what,
            skill=skill,
            claims=support if fits else [*support, Claim(kind=Kind.MARGINAL)],
            ruling=Ruling(difficulty=challenge.difficulty),
            room=challenge.room if challenge.room.scene else turn.context.room.if_open,
        )
        open_task(turn, task, Attempt(task.what, self.dice, self.pools))
        challenge.tasks[character.id] = task.number
        record_difficulty(turn, task, challenge.difficulty)
