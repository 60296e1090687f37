"""Drives and Traits as a plug-in."""

from timaeus_cogs.games import drives
from timaeus_cogs.games.drives.briefing import BRIEFING
from timaeus_cogs.games.drives.commands.cog import DrivesCog
from timaeus_cogs.games.drives.guide import GUIDE
from timaeus_cogs.games.drives.rulebook import RULEBOOK
from timaeus_cogs.plugins.plugin import Demo, Plugin
from timaeus_rules.drives.game import DRIVES
from timaeus_rules.drives.validation import imports, upgrade
from timaeus_service.core.game_interface import Checks, Upgrade
from timaeus_service.games.drives import add_deadline

PLUGIN = Plugin(
    game=DRIVES,
    guide=GUIDE,
    rulebook=RULEBOOK,
    handlers=(drives,),
    cogs=(DrivesCog,),
    checks=Checks(imports.check_state, imports.check_part, imports.rehearse),
    upgrade=Upgrade(upgrade.upgrade_event, upgrade.upgrade_state),
    complete=add_deadline,
    briefing=BRIEFING,
    demo=Demo(play="timaeus_bot.simulation.demo.drives:play", sandbox="timaeus_bot.simulation.demo.drives:set_up"),
    rank=2,
)
