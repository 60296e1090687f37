"""Atlantis's pages of `/rules`, which are also those shown where there is no campaign."""

from timaeus_cogs.asks import Ask
from timaeus_cogs.atlantis.wording.rulebook import ACTIONS, KIND_TOPICS, OVERVIEW, TOPICS, Topic
from timaeus_cogs.buttons import Button
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.settings import AtlantisSettings
from timaeus_rules.names import containing, meant, nearest
from timaeus_rules.refusal import Refusal
from timaeus_rules.text import fold, listing, quote

READ_TOPIC = Button("rules", "Read about…")
READ_KIND = Button("rules-kind", "A kind of action…")
_WHEREVER_PRESSED = 0

_EVERY_TOPIC = (*TOPICS, *KIND_TOPICS)
_BY_NAME = {name: topic for topic in _EVERY_TOPIC for name in topic.names}


def _topic(typed: str) -> Topic:
    name = fold(typed).removeprefix("the ")
    if topic := meant(name, _BY_NAME) or meant(f"{name}s", _BY_NAME) or meant(name.removesuffix("s"), _BY_NAME):
        return topic
    if near := dict.fromkeys(_BY_NAME[each].title for each in nearest(name, _BY_NAME)):
        raise Refusal(f"The rules have no topic called {quote(typed)}. Did you mean {listing(near, 'or')}?")
    titles = listing((*(topic.title for topic in TOPICS), "a kind of action"), "or")
    raise Refusal(f"The rules have no topic called {quote(typed)}. Choose {titles}.")


async def _settings(ask: Ask) -> AtlantisSettings:
    """The rules can be read where there is no campaign."""
    try:
        return (await ask.look(ATLANTIS)).view.settings
    except Refusal:
        return AtlantisSettings()


@READ_TOPIC.pressed
@READ_KIND.pressed
async def show(ask: Ask, typed: str) -> None:
    topic = _topic(typed) if fold(typed) else OVERVIEW
    menus = {READ_TOPIC: TOPICS} | ({READ_KIND: KIND_TOPICS} if topic in (ACTIONS, *KIND_TOPICS) else {})
    buttons = (
        menu.menu(_WHEREVER_PRESSED, {each.title: each.title for each in under}) for menu, under in menus.items()
    )
    await ask.say(topic.card(await _settings(ask)), *buttons)


def topics(typed: str) -> list[str]:
    titles = containing(typed, (topic.title for topic in _EVERY_TOPIC))
    others = containing(typed, _BY_NAME) or nearest(typed, _BY_NAME)
    return [*titles, *(_BY_NAME[name].title for name in others)]
