"""What Atlantis tells the commands that are common to all games."""

from timaeus_cogs.games.atlantis.my_turn import my_turn
from timaeus_cogs.games.atlantis.tasks.records import faces_of, record_of
from timaeus_cogs.games.atlantis.wording.dice import pool_summary
from timaeus_cogs.games.atlantis.wording.event_sentences import moment, played_by
from timaeus_cogs.games.atlantis.wording.log_lines import DEEDS
from timaeus_cogs.games.atlantis.wording.story import STORY
from timaeus_cogs.games.atlantis.wording.tasks import open_task
from timaeus_cogs.games.atlantis.world.pace import SETUP
from timaeus_cogs.plugins.guide import Guide
from timaeus_cogs.ui.cards import lines, paragraphs
from timaeus_cogs.ui.markup import bold, plain, quoted
from timaeus_rules.atlantis.views import View
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.text import counted, listing
from timaeus_service.core.view import CampaignView


def _welcome(campaign: CampaignView[View]) -> str:
    return (
        "You play a philosopher king, one of the rulers of Atlantis, while the Ice and the Assault of the human tribes "
        "bring it down. Each game year you take one big action, and spend dice to roll for it.\n\n"
        f"Dice are **awards** from the others. When someone reacts to your post with "
        f"{campaign.view.settings.year_emoji}, "
        "you get a **year die**, which serves any roll until that year ends. Do the same for writing that you enjoy. "
        "Look in when you are pinged, and press **My turn**. `/rules topic:Glossary` explains the game's words."
    )


def _cast(campaign: CampaignView[View]) -> dict[str, SeatId | None]:
    active = campaign.view.sheet_of(campaign.viewer.id) if campaign.viewer else None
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


def _player(campaign: CampaignView[View], seat: SeatId) -> str:
    player, sheets = campaign.view.players[seat], [each for each in campaign.view.sheets if each.seat == seat]
    facts = [
        bold(campaign.seats[seat].name)
        + (" (GM)" if campaign.seats[seat].gm else " (away)" if campaign.seats[seat].away else ""),
        *(f"{plain(sheet.name)}, {sheet.age}" for sheet in sheets),
        f"chores: {listing(campaign.seats[seat].chores)}" if campaign.seats[seat].chores else "",
        counted(player.chips, "chip") if player.chips is not None else "",
    ]
    return lines(" · ".join(filter(None, facts)), *map(pool_summary, (player.year, *player.motivations)))


def _status(campaign: CampaignView[View]) -> str:
    view = campaign.view
    return paragraphs(
        " · ".join(f"{plain(each.name)} {each.level}" for each in view.readings if each.gauge.holder is None),
        view.stake and lines("**At stake**", quoted(view.stake)),
        *(_player(campaign, seat) for seat in view.players),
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
    deeds=DEEDS,
)
