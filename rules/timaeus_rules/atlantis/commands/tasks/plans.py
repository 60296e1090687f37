"""Making, using, passing and forcing plans."""

from dataclasses import dataclass, replace

from timaeus_rules.atlantis.actions import PREPARE
from timaeus_rules.atlantis.actions.aids import DESTRUCTIVE, add_plan, check_room_for_plan
from timaeus_rules.atlantis.characters.people import Character, Plan
from timaeus_rules.atlantis.commands.tasks.requests import Attempt, open_task, played_character, request, use_plans
from timaeus_rules.atlantis.events import SecretPlanSet
from timaeus_rules.atlantis.lookup import named_character, named_skill, own_character
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn, Chore, Motion, Phase
from timaeus_rules.atlantis.tasks.secrecy import for_gms, named_task
from timaeus_rules.atlantis.tasks.task import Action, Task
from timaeus_rules.atlantis.world import news
from timaeus_rules.atlantis.world.notices import notify
from timaeus_rules.atlantis.year.proposals import propose
from timaeus_rules.core.rooms import OPEN
from timaeus_rules.parsing.names import find, known
from timaeus_rules.parsing.text import check_range, fold, listing, quote, read_line
from timaeus_rules.refusal import Refusal
from timaeus_rules.writing.signed import as_label

HIGHEST_PLAN = 999


@dataclass(frozen=True)
class MakePlan(AtlantisCommand):
    """Ask for a planning roll, in the reflexive phase or a turning point."""

    attempt: Attempt
    skill: str
    destructive: bool = False

    def run(self, turn: AtlantisTurn) -> None:
        if turn.state.year.phase not in (Phase.REFLEXIVE, Phase.TURNING_POINT):
            raise Refusal(
                "A planning roll is for the reflexive phase or a turning point. Otherwise declare preparations."
            )
        character = played_character(turn, None)
        task = Task(number=0, seat=turn.actor.id, doer=character.id, what="", skill=named_skill(character, self.skill))
        task.purpose = PREPARE.declare(turn.state, task, DESTRUCTIVE if self.destructive else "")
        task.purpose = task.purpose.but(aim=f"{task.purpose.aim}, at difficulty 0 if the GM allows the time")
        task.overruled = True
        request(turn, task, self.attempt)


def _own_task(turn: AtlantisTurn, typed: str) -> tuple[Task, Character]:
    task = named_task(turn, typed)
    doer = turn.state.doer(task)
    if task.seat != turn.actor.id or not isinstance(doer, Character):
        raise Refusal(f"#{task.number} is not a task of one of your characters, and only those have plans.")
    return task, doer


@dataclass(frozen=True)
class UsePlans(AtlantisCommand):
    task: str
    plans: str

    def run(self, turn: AtlantisTurn) -> None:
        use_plans(turn.state, _own_task(turn, self.task)[0], self.plans)


@dataclass(frozen=True)
class RollInstinct(AtlantisCommand):
    """Roll instinct for a task, once: a planning roll with one of the two supports of the task's skill."""

    task: str
    skill: str
    attempt: Attempt

    def run(self, turn: AtlantisTurn) -> None:
        served, character = _own_task(turn, self.task)
        ability, skill = known(served.skill, character.abilities), named_skill(character, self.skill)
        if served.had_instinct or served.kind == PREPARE.key:
            raise Refusal(f"#{served.number} has had its one roll of instinct, or is itself a planning roll.")
        if not ability or fold(skill) not in map(fold, ability.supports):
            supports = listing(ability.supports, "or") if ability and ability.supports else "and this one has none"
            raise Refusal(f"Instinct is rolled with one of the task skill's supports, {supports}.")
        served.had_instinct = True
        purpose = Action(kind=PREPARE.key, aim=f"instinct for #{served.number}", amount=1, tasks=(served.number,))
        task = Task(number=0, seat=served.seat, doer=character.id, what="Instinct", skill=skill, purpose=purpose)
        task.room, task.sealed = served.room, served.sealed
        open_task(turn, task, replace(self.attempt, dice=self.attempt.dice or "none"))


@dataclass(frozen=True)
class PassPlan(AtlantisCommand):
    """Propose to pass a plan, which happens once the GM allows it. A destructive one is forced on its receiver."""

    plan: str
    to: str

    def run(self, turn: AtlantisTurn) -> None:
        giver, receiver = played_character(turn, None), named_character(turn.state, self.to)
        plan = find(
            self.plan, {each.name: each for each in giver.plans if not each.forced}, f"{giver.name} has no plan"
        )
        if receiver is giver:
            raise Refusal("Name another character to pass the plan to.")
        check_room_for_plan(receiver)
        if plan.room.is_secret:
            turn.warn(f"The plan {quote(plan.name)} is a secret, and the whole table would see it.")
            at, plan = giver.plans.index(plan), plan.but(room=OPEN)
            giver.plans[at] = plan
        propose(turn, Motion.PASS_PLAN, giver, plan, receiver)


@dataclass(frozen=True)
class GrantPlan(AtlantisCommand):
    """Give a character a plan, worth a given value or the total of one of this year's rolls."""

    character: str
    name: str
    value: int | None = None
    rolled_over: str | None = None
    forced: bool = True
    secret: bool = False
    task: str | None = None

    chore = Chore.RULINGS

    def run(self, turn: AtlantisTurn) -> None:
        state, holder = turn.state, named_character(turn.state, self.character)
        if (self.value is None) == (self.rolled_over is None):
            raise Refusal("Give either a value, negative if destructive, or the number of the roll to carry over.")
        deeds = state.known_by(turn.actor).year.deeds
        totals = {str(deed.number): deed.result.total for deed in deeds if deed.result.total is not None}
        value = (
            find(self.rolled_over.strip("# "), totals, "This year has had no roll") if self.rolled_over else self.value
        )
        task = named_task(turn, self.task) if self.task else None
        if task and task.doer != holder.id:
            raise Refusal(f"#{task.number} is not {holder.name}'s task. Name one that is, or none.")
        if not turn.actor.gm and (self.secret or holder.keeper == turn.actor.id):
            raise Refusal("Only the GM can hold a plan in secret, or give one to your own character.")
        check_room_for_plan(holder)
        plan = Plan(
            name=as_label(turn.sign(read_line(self.name.replace(",", "").replace(";", ""), "A plan's name"))),
            value=check_range(value or 0, "A plan's value", -HIGHEST_PLAN, HIGHEST_PLAN),
            forced=self.forced or self.secret or task is not None,
            secret=self.secret,
            task=task.number if task else None,
            room=task.room if task and task.room.is_secret else OPEN,
        )
        plan = add_plan(holder, plan)
        if plan.secret:
            turn.tell(SecretPlanSet(holder=holder.name, plan=plan).but(audience=for_gms(turn, plan.room)))
        else:
            notify(turn, news.PlanGranted(who=holder.name, plan=plan), room=plan.room)


@dataclass(frozen=True)
class DropPlan(AtlantisCommand):
    """Drop one's own plan, unless it was forced. The GM can drop any."""

    plan: str
    character: str | None = None

    def run(self, turn: AtlantisTurn) -> None:
        state, gm = turn.state, turn.actor.gm
        holder = (
            named_character(state, self.character)
            if gm and self.character
            else own_character(state, turn.actor.id, self.character)
        )
        plan = find(
            self.plan,
            {each.name: each for each in holder.plans if gm or not each.forced},
            f"{holder.name} can drop no plan",
        )
        turn.warn(f"{holder.name} would lose the plan {quote(plan.name)}, worth {plan.value}, for good.")
        holder.plans.remove(plan)
        if plan.secret:
            turn.tell(SecretPlanSet(holder=holder.name, plan=plan, dropped=True).but(audience=for_gms(turn, plan.room)))
        else:
            notify(turn, news.PlanDropped(who=holder.name, plan=plan), room=plan.room)
