"""The news in plain words, for posts, the chronicle's search and the book alike."""

from functools import singledispatch

from timaeus_rules.atlantis.world import news
from timaeus_rules.atlantis.world.engine import Change
from timaeus_rules.core.seats import SeatId, Seats
from timaeus_rules.parsing.dice import write_dice
from timaeus_rules.parsing.text import counted, listing


@singledispatch
def headline(item: news.Item, seats: Seats) -> str:
    """Put a piece of news into words. If the seats are not known, pass none, and people go unnamed."""
    raise NotImplementedError(f"{type(item).__name__} has no headline")


def _name(seat: SeatId, seats: Seats) -> str:
    return seats[seat].name if seat in seats else "A player"


def _workings(value: news.Workings) -> str:
    causes = listing(value.inducers) or "nothing"
    dice = "" if value.dice is None else f" with {write_dice(value.dice)}"
    how = {
        Change.STEADY: "rises by 1 a year",
        Change.IMMANENT: f"is rolled each year{dice} and drawn toward {causes}",
        Change.CONDITIONAL: f"rises by 1 a year from {'each of ' * (len(value.inducers) > 1)}{causes} unless resisted",
        Change.RAISED: "is raised by actions" + (f" and hampered by {causes}" if value.inducers else ""),
    }
    return f"{value.name}, which {how[value.change]}"


def _correction(change: news.Correction) -> str:
    fact = "" if change.fact == "level" else f", {change.fact}"
    return f"{change.subject}{fact}: {change.before} → {change.after}"


@headline.register
def _moved(item: news.Moved, seats: Seats) -> str:
    return f"{item.who} leaves for the wide world." if item.place is None else f"{item.who} moves to {item.place}."


@headline.register
def _player_changed(item: news.PlayerChanged, seats: Seats) -> str:
    return f"{item.who} is now played by {'nobody' if item.seat is None else _name(item.seat, seats)}."


@headline.register
def _gone(item: news.Gone, seats: Seats) -> str:
    return f"{item.who} {item.fate}, aged {item.age}."


@headline.register
def _city_fell(item: news.CityFell, seats: Seats) -> str:
    return f"Atlantis has fallen: it {item.how.told}."


@headline.register
def _statist_added(item: news.StatistAdded, seats: Seats) -> str:
    described = f": {', '.join(item.descriptors)}" if item.descriptors else ""
    return f"{item.name} enters the story, at potency {item.potency}{described}."


@headline.register
def _assumed(item: news.Assumed, seats: Seats) -> str:
    return f"The paradigm gains an assumption: {item.assumption}"


@headline.register
def _value_added(item: news.ValueAdded, seats: Seats) -> str:
    return f"The Engine gains {_workings(item.value)}."


@headline.register
def _value_changed(item: news.ValueChanged, seats: Seats) -> str:
    return f"The Engine's step {item.step} is now {_workings(item.value)}."


@headline.register
def _value_retired(item: news.ValueRetired, seats: Seats) -> str:
    return f"{item.name} leaves the Engine, and its links with it."


@headline.register
def _dawn_begun(item: news.DawnBegun, seats: Seats) -> str:
    old = "" if item.keeps_old else " The old Engine is still."
    joining = f"{listing(item.values)} {'join' if len(item.values) > 1 else 'joins'} the Engine."
    return f"The Dawn of human history begins.{old} {joining if item.values else 'It has no Engine of its own.'}"


@headline.register
def _fact_set(item: news.FactSet, seats: Seats) -> str:
    return f"{_name(item.by, seats)} sets {_correction(item.correction)}."


@headline.register
def _stake_settled(item: news.StakeSettled, seats: Seats) -> str:
    return f"The stake is settled. {'; '.join(map(_correction, item.corrections))}."


@headline.register
def _subject_marked(item: news.SubjectMarked, seats: Seats) -> str:
    return f"{_name(item.by, seats)} rules that {item.subject} is {item.mark}."


@headline.register
def _heir_withheld(item: news.HeirWithheld, seats: Seats) -> str:
    return f"{_name(item.by, seats)} does not let {_name(item.seat, seats)} take up {item.who}."


@headline.register
def _proposal_carried(item: news.ProposalCarried, seats: Seats) -> str:
    return f"{_name(item.by, seats)} carries the proposal without waiting for the rest."


@headline.register
def _resistance_waived(item: news.ResistanceWaived, seats: Seats) -> str:
    return f"{_name(item.by, seats)} lets #{item.number} go ahead without its victim's roll."


@headline.register
def _plan_granted(item: news.PlanGranted, seats: Seats) -> str:
    use = " It joins their next roll." if item.plan.forced else ""
    return f"{item.who} has a plan worth {item.plan.value}: {item.plan.name}.{use}"


@headline.register
def _plan_dropped(item: news.PlanDropped, seats: Seats) -> str:
    return f"{item.who}'s plan is dropped: {item.plan.name}."


@headline.register
def _project_changed(item: news.ProjectChanged, seats: Seats) -> str:
    work = f"{counted(item.years, 'year')} of work"
    if item.change == "begun":
        return f"{item.who} begins a project: {item.name.rstrip('.')}."
    if item.change == "ended":
        return f"The project {item.name} ends" + f", after {work}" * bool(item.years) + "."
    fate = f"passes to {item.who}" if item.who else "is left for anyone to take up"
    return f"The project {item.name}" + f", with its {work}," * bool(item.years) + f" {fate}."


@headline.register
def _gm_die_removed(item: news.GmDieRemoved, seats: Seats) -> str:
    die = "loose die" if item.sides is None else f"d{item.sides}"
    return f"{_name(item.by, seats)} removes a {die} from the GM's {item.pool}."


@headline.register
def _resisted(item: news.Resisted, seats: Seats) -> str:
    return f"{item.who} resists {item.whom}'s action #{item.number}."


@headline.register
def _action_changed(item: news.ActionChanged, seats: Seats) -> str:
    return f"{item.who} has changed action #{item.number}."


@headline.register
def _skill_lowered(item: news.SkillLowered, seats: Seats) -> str:
    return f"{item.who}'s action #{item.number} falls to skill {item.skill}. Do its dice still fit?"


@headline.register
def _life_at_stake(item: news.LifeAtStake, seats: Seats) -> str:
    saved = f"Their saved defence is #{item.defence}."
    advice = "Resist it from My turn." if item.defence is None else saved
    threat = f"Someone unseen strikes at {item.who}, whose" if item.unseen else f"{item.who}'s"
    return f"{threat} life is at stake in #{item.number}. {advice}"


@headline.register
def _sealed_handed_in(item: news.SealedHandedIn, seats: Seats) -> str:
    return "Someone has handed in something sealed. Only they and the GM know what it is."


@headline.register
def _sealed_refused(item: news.SealedRefused, seats: Seats) -> str:
    return "The GM has refused a sealed action, whose player can declare another. All are called, to hide who it is."


@headline.register
def _done_unseen(item: news.DoneUnseen, seats: Seats) -> str:
    return f"{item.effect} Nobody sees whose doing that is."


@headline.register
def _defence_lacks_dice(item: news.DefenceLacksDice, seats: Seats) -> str:
    return f"#{item.number} has no dice left to resist with."


@headline.register
def _growing_old(item: news.GrowingOld, seats: Seats) -> str:
    warnings = []
    if failing := item.failing:
        when = {0: "this year", 1: "next year"}.get(failing.in_years, f"in {failing.in_years} years")
        warnings.append(
            f"{item.who}'s kept aging total of {failing.total} is set to fail {when}, "
            f"at the cost of {listing(failing.costs)}. /character aging rolls anew."
        )
    if item.lacks_heir:
        warnings.append(f"{item.who} is growing old, and has no heir. The action introduce brings one in.")
    return " ".join(warnings)


@headline.register
def _life_forfeit(item: news.LifeForfeit, seats: Seats) -> str:
    return f"{item.who}'s life is forfeit. They play on until the GM chooses the moment of their death."


@headline.register
def _fell_silent(item: news.FellSilent, seats: Seats) -> str:
    has, are = ("have", "are") if len(item.seats) > 1 else ("has", "is")
    return (
        f"{listing(_name(seat, seats) for seat in item.seats)} {has} handed nothing in for two years, and so {are} no "
        "longer waited for or pinged, unless a life is at stake. Count me in, or any hand-in, changes that."
    )


@headline.register
def _aging_total_lost(item: news.AgingTotalLost, seats: Seats) -> str:
    return f"{item.who}'s kept aging total is lost, with those whose medicine it was."


@headline.register
def _routine_served(item: news.RoutineServed, seats: Seats) -> str:
    return f"{item.who}'s routine, {item.what.rstrip('.')}: {item.effect or 'It no longer succeeds, and ends.'}"


def _want_of_dice(item: news.OrderStopped) -> str:
    if item.held is None:
        return "it finds no dice that could succeed."
    if not item.held:
        return "the pools that it draws on are empty. Year dice do not outlast their year, but a motivation's do."
    dice = counted(min(item.held, item.cap), "die", "dice")
    limit = f"it may spend only {dice}" if item.cap < item.held else f"its pools hold only {dice}"
    return f"{limit}, which cannot give the total of {item.aim} that it aims at."


@headline.register
def _order_stopped(item: news.OrderStopped, seats: Seats) -> str:
    endings = {
        "overtaken": f"cannot be carried out, and ends. {item.obstacle}",
        "no-dice": f"cannot run: {_want_of_dice(item)}",
        "run-out": "has run out. /orders action leaves another.",
        "set-aside": "is set aside by the GM. /orders action leaves another.",
    }
    return f"{item.who}'s standing order {endings[item.why]}"


@headline.register
def _sentence(item: news.Sentence, seats: Seats) -> str:
    return item.text
