"""Atlantis as a plug-in."""

from typing import TYPE_CHECKING, Literal

from timaeus_cogs.games.atlantis import awards, briefing, characters, rulebook, tasks, wording, world
from timaeus_cogs.games.atlantis.awards.commands import RewardCog
from timaeus_cogs.games.atlantis.characters.motivations import MotivationCog
from timaeus_cogs.games.atlantis.characters.sheets import CharacterCog
from timaeus_cogs.games.atlantis.guide import GUIDE
from timaeus_cogs.games.atlantis.rulebook import RULEBOOK
from timaeus_cogs.games.atlantis.tasks.commands import TaskCog
from timaeus_cogs.games.atlantis.tasks.orders import OrderCog
from timaeus_cogs.games.atlantis.tasks.picker import PickerCog
from timaeus_cogs.games.atlantis.tasks.plans import PlanCog
from timaeus_cogs.games.atlantis.tasks.pyramids import PyramidCog
from timaeus_cogs.games.atlantis.world.commands import WorldCog
from timaeus_cogs.games.atlantis.world.engine import EngineCog
from timaeus_cogs.games.atlantis.world.gm import GmCog
from timaeus_cogs.games.atlantis.world.narration import NarrationCog
from timaeus_cogs.games.atlantis.world.phases import PhaseCog
from timaeus_cogs.games.atlantis.world.statists import StatistCog
from timaeus_cogs.plugins.plugin import Creation, Demo, Option, Plugin
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import State
from timaeus_rules.atlantis.validation.upgrade import upgrade_event, upgrade_state
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.game_interface import Upgrade
from timaeus_service.games.atlantis.awards.conditions import save_conditions
from timaeus_service.games.atlantis.awards.ledger import add_praise
from timaeus_service.games.atlantis.seals import unseal_at_the_end
from timaeus_service.games.atlantis.validation import CHECKS

if TYPE_CHECKING:
    from timaeus_cogs.book.edition import Edition
    from timaeus_cogs.book.record import Record


def _edition(record: "Record") -> "Edition":
    from timaeus_cogs.games.atlantis.book.editing import edition  # Imported late, so that the bot starts sooner.

    return edition(record)


async def _follow(campaign: LoadedCampaign[State]) -> None:
    await save_conditions(campaign)
    await unseal_at_the_end(campaign)


_OPTIONS = (
    Option("ice", int, "Atlantis: the starting Ice, from 0 for a long game to 50 for a frantic one"),
    Option("start", Literal["long", "frantic", "last-days"], "Atlantis: last-days gives the city ten years"),
)

PLUGIN = Plugin(
    game=ATLANTIS,
    guide=GUIDE,
    rulebook=RULEBOOK,
    handlers=(awards, briefing, characters, rulebook, tasks, wording, world),
    cogs=(
        CharacterCog,
        MotivationCog,
        RewardCog,
        PyramidCog,
        TaskCog,
        GmCog,
        NarrationCog,
        PhaseCog,
        EngineCog,
        PickerCog,
        OrderCog,
        PlanCog,
        StatistCog,
        WorldCog,
    ),
    creation=Creation(_OPTIONS, ATLANTIS.new),
    checks=CHECKS,
    upgrade=Upgrade(upgrade_event, upgrade_state),
    complete=add_praise,
    follow=_follow,
    edition=_edition,
    briefing=briefing.BRIEFING,
    demo=Demo(
        play="timaeus_bot.simulation.demo.poseidonis:play",
        sandbox="timaeus_bot.simulation.demo.poseidonis:open_first_year",
        saga="timaeus_bot.simulation.demo.dynasty:play",
    ),
    rank=1,
)
