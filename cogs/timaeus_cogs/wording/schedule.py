"""The words for a campaign's planned length and its pace, and the post that announces them."""

from datetime import timedelta

from timaeus_cogs.ui.text.markup import bold, plain
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.wording.posts import LIMITS, OUR_WORLD, name, word
from timaeus_rules.core.schedule import MONTH, Posting
from timaeus_rules.parsing.text import counted
from timaeus_service.core.events import CampaignSetUp
from timaeus_service.posts.outbox import Dispatch
from timaeus_service.times.zones import write_zone

HOW_OFTEN = {
    Posting.TWICE_A_DAY: "twice a day or more",
    Posting.DAILY: "about once a day",
    Posting.TWICE_A_WEEK: "two or three times a week",
    Posting.WEEKLY: "about once a week",
}
INVITATION = "🌍 Some things about this world are for the table to decide. Anyone can answer one under **Our world**."

_UNITS = {"month": MONTH, "week": timedelta(weeks=1), "day": timedelta(days=1)}


def about(time: timedelta) -> str:
    """Write a time roughly, in the largest unit of which it has a few."""
    for unit, size in _UNITS.items():
        if time >= 3 * size:
            return f"about {counted(round(time / size), unit)}"
    if time >= timedelta(hours=30):
        return f"about {round(2 * time / _UNITS['day']) / 2:g} days"
    return "about a day" if time >= timedelta(hours=18) else "less than a day"


def plan(months: int | None, posting: Posting, timezone: str) -> str:
    lasts = f"is planned to last about **{counted(months, 'month')}**" if months else "has **no set length**"
    return (
        f"The campaign {lasts}, and people post **{HOW_OFTEN[posting]}**. "
        f"Times that you type are read in {bold(write_zone(timezone))}."
    )


def _changes(settings: tuple[tuple[str, str], ...]) -> str:
    return "-# " + " · ".join(f"{plain(setting)}: {plain(value)}" for setting, value in settings) if settings else ""


@word.register
def _set_up(event: CampaignSetUp, post: Dispatch) -> Card:
    body = paragraphs(
        lines(plan(event.months, event.posting, event.timezone), _changes(event.settings)),
        lines(INVITATION, f"🛡️ To keep a subject out of the story without being named, press **{LIMITS.label}**."),
    )
    title = f"{name(post, event.by)} sets up the campaign"
    return Card(body, title, Colour.GOLD, buttons=(OUR_WORLD(post.campaign_id), LIMITS(post.campaign_id)))
