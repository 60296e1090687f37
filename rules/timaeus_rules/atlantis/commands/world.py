"""The GM's last word, the paradigm, matters of consent, and the eulogy."""

from dataclasses import dataclass
from typing import Literal

from timaeus_rules.atlantis.events import Narrated
from timaeus_rules.atlantis.lookup import named_character, require_started
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn, Chore, Motion, Phase
from timaeus_rules.atlantis.world import facts, news
from timaeus_rules.atlantis.world.notices import notify
from timaeus_rules.atlantis.year import proposals
from timaeus_rules.core.game import require_gm
from timaeus_rules.parsing.names import known
from timaeus_rules.parsing.text import read_line, read_passage
from timaeus_rules.refusal import Refusal

MOST_ASSUMPTIONS = 30
ASSUMPTION_LIMIT = 90


@dataclass(frozen=True)
class SetFact(AtlantisCommand):
    subject: str
    fact: str
    to: str

    chore = Chore.CORRECTIONS
    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        notify(turn, news.FactSet(by=turn.actor.id, correction=facts.change(turn, self.subject, self.fact, self.to)))
        turn.events.insert(0, turn.events.pop())  # The cause comes before whatever it set off.


@dataclass(frozen=True)
class Assume(AtlantisCommand):
    text: str

    chore = Chore.ENGINE
    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        assumptions, text = turn.state.arc.assumptions, read_line(self.text, "An assumption", ASSUMPTION_LIMIT)
        if known(text, {name: name for name in facts.subjects(turn.state, turn.seats)}):
            raise Refusal("There is an assumption, or something else, by that name already. Reword it.")
        if len(assumptions) >= MOST_ASSUMPTIONS:
            raise Refusal(f"The paradigm has at most {MOST_ASSUMPTIONS} assumptions.")
        assumptions[text] = True
        notify(turn, news.Assumed(assumption=text))


@dataclass(frozen=True)
class Propose(AtlantisCommand):
    motion: Motion
    character: str | None = None

    def run(self, turn: AtlantisTurn) -> None:
        if self.motion is Motion.ANOTHER_CHARACTER:
            proposals.propose(turn, self.motion)
            return
        require_started(turn.state.year.phase)
        if self.motion is Motion.END:
            proposals.propose(turn, self.motion)
        elif self.motion is Motion.REDUCE and self.character:
            proposals.propose(turn, self.motion, named_character(turn.state, self.character))
        else:
            raise Refusal("Name the character who is to be a statist again.")


@dataclass(frozen=True)
class Answer(AtlantisCommand):
    """Answer a proposal. One objection ends it, and the GM can carry it for those who are silent."""

    proposal: int
    answer: Literal["agree", "object", "carry"]

    def run(self, turn: AtlantisTurn) -> None:
        proposal, actor = turn.state.proposals.get(self.proposal), turn.actor
        if proposal is None:
            raise Refusal("That proposal has been settled. /world propose makes a new one.")
        if self.answer == "carry":
            if not actor.stands_in:
                require_gm(actor, turn.seats)
            elif not proposals.may_carry(turn.state, turn.seats, proposal, actor.id):
                raise Refusal("A stand-in cannot carry that alone. More of the players must agree first.")
            notify(turn, news.ProposalCarried(by=actor.id))
            proposals.carry(turn, proposal)
            return
        if proposal.motion is Motion.PASS_PLAN and actor.id != proposal.by:
            require_gm(actor, turn.seats, Chore.RULINGS)
        if proposal.asked is not None and actor.id not in (proposal.asked, proposal.by):
            raise Refusal(f"That is for {turn.seats[proposal.asked].name} to answer.")
        if self.answer == "object" and actor.id == proposal.asked:
            withheld = news.HeirWithheld(by=actor.id, seat=proposal.by, who=proposal.names[0])
            notify(turn, withheld, calls=(proposal.by,))
        if self.answer == "agree" and actor.id not in proposal.agreed:
            proposal.agreed.append(actor.id)
        proposals.show(turn, proposal, "open" if self.answer == "agree" else "opposed")


@dataclass(frozen=True)
class TellEulogy(AtlantisCommand):
    text: str

    def run(self, turn: AtlantisTurn) -> None:
        year, seat = turn.state.year, turn.actor.id
        if year.phase is not Phase.ENDED:
            raise Refusal("The eulogies come when the game has ended. Ask the table with /world propose.")
        text = turn.sign(read_passage(self.text, "A eulogy"))
        if seat in turn.state.eulogies:
            turn.warn("That replaces the eulogy that you gave before.")
        else:
            turn.state.eulogies.append(seat)
        turn.tell(Narrated(topic=f"eulogy:{seat}", author=seat, part="eulogy", year=year.number, text=text))
