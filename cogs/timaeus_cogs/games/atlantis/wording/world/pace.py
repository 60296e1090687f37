"""The forecast of the Fall in words, and the advice that follows from it."""

from timaeus_cogs.ui.text.markup import day_in
from timaeus_cogs.ui.widgets.cards import lines
from timaeus_cogs.wording.schedule import about
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.atlantis.views import View
from timaeus_rules.atlantis.world.arc import Law
from timaeus_rules.atlantis.world.fall_forecast import HORIZON, Distance
from timaeus_rules.atlantis.year.pacing import TO_THE_DAWN, TO_THE_FALL, Course, Outlook
from timaeus_rules.core.schedule import Schedule
from timaeus_rules.parsing.text import counted
from timaeus_service.games.atlantis.forecasts import Fit

SLOW_RULE = "The city decays at half the usual speed, by the setting `single-rise`."

_FEWEST_YEARS = 8
_STARTS = {
    "long": "You start in the golden age, with the city whole and the Ice only a rumour.",
    "frantic": "You start with the city whole, but with the Ice already far advanced.",
    "last-days": "You start in the last days, with the Ice at the shore, the tribes in arms and the city crumbling.",
}


def forecast(view: View, outlook: Outlook) -> str:
    """Say when the Fall will come, or why it will not. After the Fall there is nothing to say."""
    if (fall := outlook.forecast) is None:
        return ""
    if fall.unresisted is None:
        why = "As the Engine now stands," if view.arc.holds(Law.FALL) else "The Ice is stilled, and"
        return f"🔮 {why} Atlantis does not fall within {HORIZON} years, even if nobody resists."
    if fall.earliest is None or fall.likeliest is None:
        stop = f"If they stop, it falls in year {view.year + fall.unresisted - 1}."
        return f"🔮 The kings resist so well that Atlantis will probably stand for {HORIZON} years more. {stop}"
    return f"🔮 At this rate Atlantis falls {_range(view.year, fall.earliest, fall.latest)}."


def _range(year: int, earliest: Distance, latest: Distance | None) -> str:
    first, soonest = year + earliest.years - 1, day_in(earliest.time)
    if latest is None:
        return f"in **year {first} or later**, and so not before {soonest}"
    if latest.years == 1:
        return "**when this year closes**"
    last = year + latest.years - 1
    years = f"in **year {first}**" if first == last else f"between **years {first} and {last}**"
    if (latest.time - earliest.time).days < 2:
        return f"{years}, around {soonest}"
    return f"{years}, some time from {soonest} to {day_in(latest.time)}"


def advice(schedule: Schedule, outlook: Outlook) -> str:
    """Compare the campaign's course with its planned length, if it has one."""
    if schedule.months is None:
        return ""
    fall, dawn, end = (day_in(schedule.until(share)) for share in (TO_THE_FALL, TO_THE_DAWN, 1))
    plan = f"Your plan of {counted(schedule.months, 'month')}"

    def years_to(share: float) -> str:
        return counted(max(round(schedule.until(share) / outlook.pace), 1), "more year")

    by_then = f"{plan} has the Fall around {fall}"
    said = {
        Course.HOLDING_OUT: f"{by_then}. A stake can bring it, or you can let the kings have their victory.",
        Course.BEHIND: f"{by_then}. {_hurry(outlook)}",
        Course.ON_TIME: f"{by_then}, and no year need be skipped.",
        Course.AHEAD: f"{by_then}, so you are ahead. {_linger(outlook)}",
        Course.COLONIES: f"{plan} leaves the colonies about {years_to(TO_THE_DAWN)}, with the Dawn around {dawn}.",
        Course.DAWN_IS_DUE: f"**It is time for the Dawn.** {plan} has the ending around {end}.",
        Course.DAWN: f"{plan} leaves the Dawn about {years_to(1)}, with the ending around {end}.",
        Course.END_IS_DUE: f"{plan} is played out. **Propose the ending** once everyone's hopes are met or dashed.",
    }
    return f"📅 {said[outlook.course]}"


def _hurry(outlook: Outlook) -> str:
    needs = f"To get there you need about {counted(outlook.quiet_in_all, 'quiet year')}"
    if outlook.quiet_now:
        return f"{needs}, and **now is the time for {outlook.quiet_now}**."
    return f"{needs}, which I will offer a few at a time. Play this one."


def _linger(outlook: Outlook) -> str:
    if outlook.should_slow:
        return "**Now is the time to slow the Engine**, so that the city decays at half the speed."
    later = " I will say when to slow the Engine, which halves the city's decay." * outlook.may_slow
    return f"More turning points would lengthen the years, and any time that is over goes to the colonies.{later}"


def proposal(view: View, wish: Schedule, fit: Fit) -> str:
    """Tell the GM how the campaign would start and go on, with the dates of the Fall and the Dawn."""
    outlook = fit.outlook
    start = _STARTS.get(fit.start or "", "You start with the Engine as you have set it.")
    opening = start if view.phase is Phase.SETUP else "Play goes on from where it stands."
    rule = SLOW_RULE if fit.single_rise else "The city decays at its usual speed again." * view.settings.single_rise
    pace = f"🏛️ {opening} {rule}".strip() + f" A game year takes {about(outlook.pace)}."
    fall = outlook.forecast
    if wish.months is None or fall is None or fall.likeliest is None:
        return lines(pace, forecast(view, outlook), advice(wish, outlook))
    years, time = fall.likeliest
    quiet = "No year need be skipped."
    if outlook.quiet_in_all:
        time = max(wish.until(TO_THE_FALL), outlook.pace)
        years = outlook.quiet_in_all + round(time / outlook.pace)
        quiet = (
            f"About {counted(outlook.quiet_in_all, 'year')} will be quiet ones, which pass in a moment with one "
            "summary. Your briefing offers them when they are due."
        )
    dawn = max(wish.until(TO_THE_DAWN), time + outlook.pace)
    return lines(
        pace,
        f"🌊 **The Fall** comes around {day_in(time)}, in about year {view.year + years - 1}. {quiet}",
        f"🌅 The colonies follow, and then **the Dawn** around {day_in(dawn)}. "
        f"The story ends around {day_in(max(wish.until(), dawn + outlook.pace))}.",
        "⚠️ That leaves very few years to play. A longer campaign would suit this pace better."
        * (wish.until() < _FEWEST_YEARS * outlook.pace),
    )
