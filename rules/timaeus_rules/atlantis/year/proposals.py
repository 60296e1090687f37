"""Matters of consent: who must agree, and what follows when they have."""

from timaeus_rules.atlantis.actions.aids import add_plan
from timaeus_rules.atlantis.characters import heirs
from timaeus_rules.atlantis.characters.people import Character, Plan
from timaeus_rules.atlantis.events import AllRevealed, GameEnded, ProposalShown, Standing
from timaeus_rules.atlantis.state import AtlantisTurn, Chore, Motion, Phase, Proposal, State, players_here
from timaeus_rules.atlantis.tasks import rolling
from timaeus_rules.core.seats import SeatId, Seats, gms, present, responsible, stand_ins
from timaeus_rules.refusal import Refusal

MOST_PROPOSALS = 10


def propose(
    turn: AtlantisTurn,
    motion: Motion,
    character: Character | None = None,
    plan: Plan | None = None,
    to: Character | None = None,
) -> None:
    """Put a new proposal of the actor's to those who must agree."""
    state = turn.state
    proposal = Proposal(
        id=turn.context.next_id(),
        motion=motion,
        by=turn.actor.id,
        character=character.id if character else None,
        to=to.id if to else None,
        names=(character.name if character else "", to.name if to else ""),
        plan=plan,
        asked=character.keeper if character and motion is Motion.TAKE_UP else None,
        agreed=[turn.actor.id],
    )
    if len(state.proposals) >= MOST_PROPOSALS or _question(proposal) in map(_question, state.proposals.values()):
        raise Refusal(f"That is proposed already, or {MOST_PROPOSALS} other things are. Settle those first.")
    state.proposals[proposal.id] = proposal
    show(turn, proposal, new=True)


def _question(proposal: Proposal) -> tuple[object, ...]:
    """Return a key for what a proposal asks. It includes the asker only if they ask for a character to play."""
    asker = proposal.by if proposal.motion in (Motion.ANOTHER_CHARACTER, Motion.TAKE_UP) else None
    return proposal.motion, asker, proposal.character, proposal.plan, proposal.to


def awaited(seats: Seats, proposal: Proposal) -> tuple[SeatId, ...]:
    """Return who must still agree: a judge to pass a plan, the guardian to take up an heir, and otherwise everyone."""
    if proposal.asked is not None:
        return () if proposal.asked in proposal.agreed or not seats[proposal.asked].present else (proposal.asked,)
    if proposal.motion is Motion.PASS_PLAN:
        judges = responsible(seats, Chore.RULINGS)
        agreed = (seat for seat in proposal.agreed if seat != proposal.by or seats[seat].gm)
        return () if set(judges) & set(agreed) else judges
    silent = gms(seats) if stand_ins(seats) else ()
    return tuple(seat for seat in present(seats) if seat not in (*proposal.agreed, *silent))


def may_carry(state: State, seats: Seats, proposal: Proposal, seat: SeatId) -> bool:
    """Say whether a seat may carry a proposal for those who are silent.

    A stand-in may once most of the active players agree, or if it is someone else's request of one person.
    """
    if not seats[seat].stands_in:
        return seats[seat].gm
    if proposal.asked is not None or proposal.motion is Motion.PASS_PLAN:
        return seat != proposal.by
    here = players_here(seats)
    counted = (each for each in here if each in proposal.agreed or not state.players[each].has_drifted_off)
    agreed = [each in proposal.agreed for each in counted]
    return 2 * sum(agreed) > len(agreed)


def shown(proposal: Proposal, standing: Standing = "open", waiting: tuple[SeatId, ...] = ()) -> ProposalShown:
    return ProposalShown(
        topic=f"proposal:{proposal.id}",
        id=proposal.id,
        by=proposal.by,
        motion=proposal.motion,
        who=proposal.names[0],
        plan=proposal.plan,
        to=proposal.names[1],
        standing=standing,
        awaited=waiting,
    )


def show(turn: AtlantisTurn, proposal: Proposal, standing: Standing = "open", *, new: bool = False) -> None:
    waiting = awaited(turn.seats, proposal) if standing == "open" else ()
    turn.tell(shown(proposal, standing, waiting).but(calls=waiting if new else ()))
    if standing != "open":
        del turn.state.proposals[proposal.id]


def settle_all(turn: AtlantisTurn) -> None:
    """Carry what nobody is still awaited for, and drop what concerns someone who has gone."""
    for proposal in list(turn.state.proposals.values()):
        if _is_overtaken(turn, proposal):
            show(turn, proposal, "dropped")
        elif not awaited(turn.seats, proposal):
            carry(turn, proposal)


def _is_overtaken(turn: AtlantisTurn, proposal: Proposal) -> bool:
    """Say whether a proposal can no longer be carried out, as when someone or something that it concerns has gone."""
    state = turn.state
    if state.year.phase is Phase.ENDED or not turn.seats[proposal.by].present:
        return True
    if not {proposal.character, proposal.to} <= {None, *state.characters}:
        return True
    if proposal.character is None:
        return False
    who = state.characters[proposal.character]
    if proposal.motion is Motion.TAKE_UP:
        return who.seat is not None or bool(heirs.why_not_take_up(state, turn.seats, proposal.by, who))
    return proposal.plan is not None and proposal.plan not in who.plans


def carry(turn: AtlantisTurn, proposal: Proposal) -> None:
    state = turn.state
    show(turn, proposal, "carried")
    if proposal.motion is Motion.ANOTHER_CHARACTER:
        state.players[proposal.by].most_characters += 1
    elif proposal.motion is Motion.END:
        turn.warn("That ends the story for the whole table, and withdraws any task that is still open.")
        for task in list(state.tasks.values()):
            rolling.withdraw(turn, task)
        state.year.phase = Phase.ENDED
        survivors = tuple(each.name for each in state.characters.values())
        turn.tell(
            GameEnded(year=state.year.number, fall=state.arc.fall, fell_in=state.arc.fell_in, survivors=survivors)
        )
        turn.tell(AllRevealed())
    elif proposal.motion is Motion.TAKE_UP and proposal.character is not None:
        heirs.hand_over(turn, state.characters[proposal.character], proposal.by)
    elif proposal.character is not None and proposal.to is None:
        state.year.reduced.append(proposal.character)
    elif proposal.character is not None and proposal.to is not None and (plan := proposal.plan):
        state.characters[proposal.character].plans.remove(plan)
        add_plan(state.characters[proposal.to], plan.but(forced=plan.value < 0))
