"""This game's answer to `/rules`."""

from timaeus_cogs.asks import Ask
from timaeus_cogs.cards import Card
from timaeus_cogs.drives import controls
from timaeus_cogs.drives.wording.rulebook import OTHER_NAMES, OVERVIEW, topics
from timaeus_rules.drives.game import DRIVES
from timaeus_rules.drives.views import View
from timaeus_rules.names import find, meant
from timaeus_rules.text import fold
from timaeus_service.sight import Sight

_ALSO = {name: title for title, names in OTHER_NAMES.items() for name in names}


def rules(sight: Sight[View], typed: str | None) -> Card:
    texts, wanted = topics(sight.view.settings), fold(typed or "") or OVERVIEW
    titles = {title: title for title in texts}
    title = meant(wanted, _ALSO) or find(wanted, titles, "The rules have no topic")
    menu = controls.READ_TOPIC.menu(sight.campaign_id, titles)
    return Card(texts[title], DRIVES.title if title == OVERVIEW else title, buttons=(menu,))


@controls.RULES.pressed
@controls.READ_TOPIC.pressed
async def _read(ask: Ask, topic: str | None = None) -> None:
    await ask.say(rules(await ask.look(DRIVES), topic))
