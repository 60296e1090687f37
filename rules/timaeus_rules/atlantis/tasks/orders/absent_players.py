"""What happens for a player who says nothing: their standing order, their saved defence, their late dice.

Every choice here rests on the player's own guess or a public difficulty, and never on a secret one.
"""

from fractions import Fraction

from timaeus_rules.atlantis.actions import kind_of
from timaeus_rules.atlantis.characters.people import Character
from timaeus_rules.atlantis.dice.funds import own_pools_for, pay_for
from timaeus_rules.atlantis.dice.pyramids import D10
from timaeus_rules.atlantis.state import AtlantisTurn, State
from timaeus_rules.atlantis.tasks import rolling
from timaeus_rules.atlantis.tasks.difficulty.rulings import defences
from timaeus_rules.atlantis.tasks.orders.allowances import aim, hindrance, offer_of, order_task, pick, want_of_dice
from timaeus_rules.atlantis.tasks.orders.instructions import Allowance, Order
from timaeus_rules.atlantis.tasks.task import Offer, Task
from timaeus_rules.atlantis.tasks.verdicts import MODERATE
from timaeus_rules.atlantis.world import news
from timaeus_rules.atlantis.world.notices import notify
from timaeus_rules.core.odds import chance
from timaeus_rules.core.seats import SeatId, Seats
from timaeus_rules.parsing.dice import MOST_DICE, Die


def _hand_in(turn: AtlantisTurn, task: Task, allowance: Allowance) -> bool:
    """Open a task with the best dice that the allowance gives, unless none could succeed. Return whether it opened."""
    if picked := pick(turn.state, turn.seats, task, offer_of(task, allowance)):
        task.put_in(picked)
        rolling.add(turn, task)
    return picked is not None


def _chance(dice: tuple[Die, ...], difficulty: int, skill: int, plans: int) -> Fraction:
    return chance(dice, difficulty - plans, max(difficulty, skill) - plans)


def out_of_reach(state: State, task: Task) -> int | None:
    """Return the difficulty, as its player knows or guesses it, if their chosen dice cannot meet it and others might.

    Without a guess, it is taken to be moderate.
    """
    offer, dice = task.own_offer, task.dice
    if offer is None or offer.cap or offer.more:
        return None
    difficulty, skill, plans = aim(state, task, offer.but(guess=offer.guess or MODERATE))
    if not difficulty or _chance(dice, difficulty, skill, plans):
        return None
    in_hand = sum(state.pools[pool].size for pool in own_pools_for(state, task).values())
    return difficulty if in_hand > len(offer.dice) or sum(die.sides for die in dice) + plans > skill else None


def due_order(state: State, seats: Seats, character: Character) -> Order | None:
    """Return the standing order that would serve if the character's player said no more this year."""
    idle = not state.actions_of(character.id) and not state.year.has_acted(character.id)
    return character.order if seats[character.keeper].present and idle else None


def will_run(state: State, seats: Seats, character: Character) -> Order | None:
    """Return the order that is due, but only if nothing now stands in its way."""
    order = due_order(state, seats, character)
    return None if order is None or hindrance(state, seats, character, order) else order


def tell_stopped(turn: AtlantisTurn, seat: SeatId, stopped: news.OrderStopped) -> None:
    notify(turn, stopped, historic=True, calls=(seat,) if turn.seats[seat].present else ())


def follow_order(turn: AtlantisTurn, character: Character) -> None:
    """Declare a character's standing order. This runs as hand-ins close, so that the GM can rule and others answer."""
    state, order = turn.state, due_order(turn.state, turn.seats, character)
    if order is None:
        return
    if stopped := hindrance(state, turn.seats, character, order):
        character.order = None if stopped.why == "overtaken" else order
        tell_stopped(turn, character.keeper, stopped)
        return
    task = order_task(character, order)
    task.overruled = (character.id, order.action.kind) in state.year.reviewed
    if not _hand_in(turn, task, order.allowance):
        tell_stopped(turn, task.seat, want_of_dice(state, turn.seats, task, offer_of(task, order.allowance)))


def recall(turn: AtlantisTurn, character: Character, *, defence: bool) -> bool:
    """Withdraw the action or defence that the bot has handed in for a character. Return whether there was any."""
    own = (task for task in turn.state.tasks.values() if task.doer == character.id and bool(task.resists) == defence)
    picked = [task for task in own if task.is_picked]
    for task in picked:
        rolling.withdraw(turn, task)
    return bool(picked)


def remember_ruling(state: State, task: Task) -> None:
    """Keep the GM's ruling on a standing order for later years, except drama and a number that the rules give."""
    doer = state.doer(task)
    if not (task.by_order and isinstance(doer, Character) and (order := doer.order)):
        return
    if (order.action, order.what) == (task.action, task.what):
        own = kind_of(order.action).difficulty(state, task, order.action) is None
        claims = tuple(claim for claim in task.claims if claim.lasts)
        doer.order = order.but(skill=task.skill, claims=claims, ruling=task.ruling if own else None, nodded=True)


def expire_orders(turn: AtlantisTurn) -> None:
    for character in turn.state.characters.values():
        if character.order and character.order.until <= turn.state.year.number:
            character.order = None
            tell_stopped(turn, character.keeper, news.OrderStopped(who=character.name, why="run-out"))


def defend(turn: AtlantisTurn, attempt: Task) -> Task | None:
    """Resist an assassination by the victim's saved defence. With no dice for that, the attempt goes on waiting."""
    state = turn.state
    victim = state.characters.get(attempt.victim) if attempt.victim else None
    if not (victim and victim.defence and victim.seat and turn.seats[victim.seat].present) or defences(state, attempt):
        return None
    task = Task(
        number=0,
        seat=victim.seat,
        doer=victim.id,
        what="Stay alive",
        skill=victim.defence.skill,
        resists=attempt.number,
    )
    return task if _hand_in(turn, task, victim.defence.allowance) else None


def settle_dice(turn: AtlantisTurn) -> None:
    """Make the choices of dice that were left to the bot. This runs just before the actions are rolled."""
    state = turn.state
    for task in list(state.tasks.values()):
        offer = task.own_offer
        if offer and offer.more:
            _top_up(turn, task, offer)
        elif offer and offer.cap:
            if picked := pick(state, turn.seats, task, offer):
                task.put_in(picked)
            elif task.by_order:
                tell_stopped(turn, task.seat, want_of_dice(state, turn.seats, task, offer))
                rolling.lapse(turn, task, "No dice that its order allows could succeed.")
            else:
                task.take_out(task.seat)
                notify(turn, news.DefenceLacksDice(number=task.number), calls=(task.seat,), room=task.room)


def _top_up(turn: AtlantisTurn, task: Task, offer: Offer) -> None:
    """Add to an offer as many of the dice that arrived later as give it the best chance."""
    state = turn.state
    wanted = aim(state, task, offer)
    still_there = (
        pool
        for pool in offer.pools
        if pool in state.pools
        for _ in range(min(offer.arrived.count(pool), state.pools[pool].counters))
    )
    spare = tuple(still_there)[: min(offer.more, MOST_DICE - len(task.dice))]
    options = [
        offer.but(dice=(Die(D10),) * number + offer.dice, added=spare[:number], more=0, arrived=())
        for number in range(len(spare) + 1)
    ]
    for option in sorted(options, key=lambda each: -_chance(each.dice, *wanted)):
        task.put_in(option)
        if not option.added or not pay_for(state, turn.seats, task, dict(state.pools)):
            return
