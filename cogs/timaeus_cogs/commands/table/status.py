"""The private views of a campaign as a whole: where it stands, and how it is set up."""

from timaeus_cogs.plugins.registry import guide_to
from timaeus_cogs.ui.text.markup import advice, bold, plain, when
from timaeus_cogs.ui.widgets.cards import Card, lines, paragraphs
from timaeus_cogs.wording.posts import VENUES, seat_names, setting_value
from timaeus_rules.core.events import WindowOpened
from timaeus_rules.parsing.durations import write_duration
from timaeus_service.core.view import CampaignView


def status(campaign: CampaignView[object]) -> Card:
    return Card(paragraphs(_clock(campaign), guide_to(campaign.game).status(campaign)), title=plain(campaign.name))


def moved_on(campaign: CampaignView[object]) -> str:
    """Return a sentence for the answer to a command that has also ended a wait, and otherwise nothing."""
    if not (campaign.told(WindowOpened) and campaign.window):
        return ""
    return f"That moved play on, and it is now {bold(campaign.window.title)}."


def _clock(campaign: CampaignView[object]) -> str:
    window = campaign.window
    title = bold(window.title if window else "No phase is running")
    if campaign.paused:
        left = f", with {write_duration(campaign.time_left)} left" if campaign.time_left else ""
        return lines(title, "📦 Archived." if campaign.archived else f"⏸️ Paused{left}.")
    if window is None:
        return title
    if campaign.overdue:
        deadline = f"⏰ Time is up. {advice(window.hold or '')}"
    else:
        deadline = f"⏳ Ends {when(campaign.due_at)}." if campaign.due_at else "No deadline."
    awaited, not_ready = seat_names(campaign.seats, campaign.awaited), seat_names(campaign.seats, campaign.not_ready)
    return lines(title, deadline, awaited and f"Waiting for {awaited}.", not_ready and f"Not Ready: {not_ready}.")


def settings(campaign: CampaignView[object]) -> Card:
    channels = (f"<#{channel_id}>: {VENUES[venue]}" for channel_id, venue in campaign.channels.items())
    values = (f"`{each.name}` {setting_value(each.name, each.value)}\n{each.about}" for each in campaign.settings)
    body = paragraphs(lines(*channels), *values, "The GM changes these with `/campaign set` and `/campaign bind`.")
    return Card(body, title=f"{plain(campaign.name)}: settings")
