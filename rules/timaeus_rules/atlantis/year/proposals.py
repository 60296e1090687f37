"""Matters of consent: who must agree, and what follows when they have."""

from timaeus_rules.atlantis.actions.aids import add_plan
from timaeus_rules.atlantis.characters import heirs
from timaeus_rules.atlantis.events import AllRevealed, GameEnded, ProposalShown, Standing
from timaeus_rules.atlantis.state import AtlantisTurn, Chore, Motion, Phase, Proposal
from timaeus_rules.atlantis.tasks import rolling
from timaeus_rules.atlantis.tasks.task import Ending, Result
from timaeus_rules.core.seats import SeatId, Seats, gms, present, responsible, stand_ins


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
        gone = any(each is not None and each not in turn.state.characters for each in (proposal.character, proposal.to))
        gone = gone or bool(
            proposal.plan
            and proposal.character
            and proposal.plan not in turn.state.characters[proposal.character].plans
        )
        if (
            gone
            or _is_overtaken(turn, proposal)
            or not turn.seats[proposal.by].present
            or turn.state.year.phase is Phase.ENDED
        ):
            show(turn, proposal, "dropped")
        elif not awaited(turn.seats, proposal):
            carry(turn, proposal)


def _is_overtaken(turn: AtlantisTurn, proposal: Proposal) -> bool:
    """Say whether an heir who was asked for has found a player, or their asker can no longer take them up."""
    if proposal.motion is not Motion.TAKE_UP or proposal.character is None:
        return False
    heir = turn.state.characters[proposal.character]
    return heir.seat is not None or bool(heirs.why_not_take_up(turn.state, turn.seats, proposal.by, heir))


def carry(turn: AtlantisTurn, proposal: Proposal) -> None:
    state = turn.state
    show(turn, proposal, "carried")
    if proposal.motion is Motion.ANOTHER_CHARACTER:
        state.players[proposal.by].most_characters += 1
    elif proposal.motion is Motion.END:
        turn.warn("That ends the story for the whole table, and withdraws any task that is still open.")
        for task in list(state.tasks.values()):
            rolling.end(turn, task, Result(ending=Ending.WITHDRAWN))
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
    elif proposal.character is not None and proposal.to is not None:
        giver = state.characters[proposal.character]
        if plan := proposal.plan:
            giver.plans.remove(plan)
            add_plan(state.characters[proposal.to], plan.but(forced=plan.value < 0))
