"""Fallen Cities as a plug-in."""

from timaeus_cogs.games import cities
from timaeus_cogs.games.cities import controls
from timaeus_cogs.games.cities.briefing import BRIEFING
from timaeus_cogs.games.cities.commands.commander import CommanderCog
from timaeus_cogs.games.cities.commands.players import CitiesCog
from timaeus_cogs.games.cities.guide import GUIDE
from timaeus_cogs.games.cities.wording.rulebook import OTHER_NAMES, TOPICS
from timaeus_cogs.plugins.plugin import Demo, Plugin
from timaeus_cogs.plugins.rulebook import Page, Rulebook
from timaeus_rules.cities.game import CITIES
from timaeus_rules.cities.validation import imports, upgrade
from timaeus_service.core.game_interface import Checks, Upgrade

_PAGES = [Page(title, body, OTHER_NAMES.get(title, ()), f"Fallen Cities: {title}") for title, body in TOPICS.items()]

PLUGIN = Plugin(
    game=CITIES,
    guide=GUIDE,
    rulebook=Rulebook(CITIES, lambda _: _PAGES, controls.READ_TOPIC),
    handlers=(cities,),
    cogs=(CitiesCog, CommanderCog),
    checks=Checks(imports.check_state, imports.check_part, imports.rehearse),
    upgrade=Upgrade(upgrade.upgrade_event, upgrade.upgrade_state),
    briefing=BRIEFING,
    demo=Demo(play="timaeus_bot.simulation.demo.cities:play", sandbox="timaeus_bot.simulation.demo.cities:set_up"),
    rank=3,
)
