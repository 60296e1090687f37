"""What Atlantis tells the commands that are common to all games."""

from timaeus_cogs.games.atlantis.lookups import active_sheet, pools_of
from timaeus_cogs.games.atlantis.my_turn import my_turn
from timaeus_cogs.games.atlantis.tasks.roll_history import faces_of, record_of
from timaeus_cogs.games.atlantis.wording.history.event_sentences import moment, played_by
from timaeus_cogs.games.atlantis.wording.history.log_lines import DEEDS
from timaeus_cogs.games.atlantis.wording.history.story_so_far import STORY
from timaeus_cogs.games.atlantis.wording.reference.search_words import SEARCH_WORDS
from timaeus_cogs.games.atlantis.wording.reference.setting import PREMISE
from timaeus_cogs.games.atlantis.wording.tasks.cards import open_task
from timaeus_cogs.games.atlantis.wording.tasks.dice import pool_summary
from timaeus_cogs.games.atlantis.world.pace import SETUP
from timaeus_cogs.plugins.guide import Guide
from timaeus_cogs.ui.text.markup import bold, plain, quoted
from timaeus_cogs.ui.widgets.cards import lines, paragraphs
from timaeus_rules.atlantis.views import View
from timaeus_rules.core.seats import Seat, SeatId
from timaeus_rules.parsing.text import counted, listing
from timaeus_service.core.view import CampaignView


def _welcome(campaign: CampaignView[View]) -> str:
    part = (
        "The city has fallen, and you are among those who are left. **What mark will you leave?**"
        if campaign.view.arc.fall
        else "You are one of those kings, and sure that you can mend it. When the city falls, **what will you save?**"
    )
    return paragraphs(
        PREMISE,
        part,
        "Each game year you take one great action, and roll for it with dice that the others have given you. React "
        f"with {campaign.view.settings.year_emoji} to writing that you enjoy, and its author gets a die for the year.",
        "Look in when you are pinged, and press **My turn**. `/rules` has the world, and any word that puzzles you.",
    )


def _cast(campaign: CampaignView[View]) -> dict[str, SeatId | None]:
    active = active_sheet(campaign)
    sheets = sorted(campaign.view.sheets, key=lambda sheet: sheet is not active)
    return {each.name: each.seat for each in sheets} | dict.fromkeys(each.name for each in campaign.view.statists)


def _basics(campaign: CampaignView[View]) -> str:
    year, two, three = campaign.view.settings.award_emojis
    return paragraphs(
        f"**Dice come from the others.** React to a post with {year} to give its author a year die, which serves any "
        "roll until the year ends. React with the emoji of one of their motivations to give a die that keeps, for "
        f"rolls that serve that motivation. Add {two} or {three} for more.",
        "**A roll succeeds** when its total reaches the GM's secret difficulty without passing your effective "
        "skill, which is your skill with its bonuses and penalties. Dice that are rolled are gone. Counters are "
        "loose d10s, and stacking them in a pyramid gives you smaller dice that are easier to aim.",
    )


def _player(campaign: CampaignView[View], seat: Seat) -> str:
    view, chips = campaign.view, campaign.view.players[seat.id].chips
    facts = [
        bold(seat.name) + (" (GM)" if seat.gm else " (away)" if seat.away else ""),
        *(f"{plain(sheet.name)}, {sheet.age}" for sheet in view.sheets if sheet.seat == seat.id),
        f"chores: {listing(seat.chores)}" if seat.chores else "",
        counted(chips, "chip") if chips is not None else "",
    ]
    return lines(" · ".join(filter(None, facts)), *map(pool_summary, pools_of(view, seat.id)))


def _status(campaign: CampaignView[View]) -> str:
    view = campaign.view
    return paragraphs(
        " · ".join(f"{plain(each.name)} {each.level}" for each in view.readings if each.gauge.holder is None),
        view.stake and lines("**At stake**", quoted(view.stake)),
        *(_player(campaign, campaign.seats[seat]) for seat in view.players),
        lines("**Open tasks**", *map(open_task, view.tasks)) if view.tasks else "",
    )


GUIDE = Guide(
    status=_status,
    next_steps=my_turn,
    set_up=SETUP,
    welcome=_welcome,
    chapter="year",
    cast=_cast,
    played_by=played_by,
    moment=moment,
    story=STORY,
    record_of=record_of,
    faces_of=faces_of,
    basics=_basics,
    search_words=SEARCH_WORDS,
    deeds=DEEDS,
)
