"""Speaking as a character, and their portraits. Who may be spoken as is each game's to say, before these are run."""

from base64 import b64encode
from dataclasses import dataclass
from typing import Any

from timaeus_rules.events import Event, Venue, read_event
from timaeus_rules.refusal import Refusal
from timaeus_rules.text import read_line, read_passage
from timaeus_service.calls import Call
from timaeus_service.chronicle.entries import PortraitSet, Spoke, portrait_topic
from timaeus_service.orders import Order
from timaeus_service.sitting import Sitting
from timaeus_storage.store import Store
from timaeus_storage.tables import RecordRow

VOICE_LIMIT = 80


class LeftStanding(Event):
    kind = "table.left-standing"
    venues = (Venue.GM,)
    link: str


async def speech_behind(sitting: Sitting[Any], message_id: int) -> Spoke:
    """Refuses all but its author."""
    actor, post = sitting.actor, await sitting.store.posts.behind(message_id)
    record = await sitting.store.history.record(post.record_id) if post else None
    event = read_event(record.kind, record.body) if record and record.campaign_id == sitting.row.id else None
    if not isinstance(event, Spoke):
        raise Refusal("That was not posted with /say. An action's scene is changed with the Scene button on its card.")
    if event.author != actor.id:
        raise Refusal("Only whoever wrote that can change it.")
    if not event.text:
        raise Refusal("That has been deleted already.")
    return event


@dataclass(frozen=True)
class Speak(Order):
    character: str
    text: str
    gm_only = False

    async def run(self, sitting: Sitting[Any], call: Call) -> None:
        spoke = Spoke(
            author=sitting.actor.id,
            topic=f"speech:{sitting.next_id()}",
            character=read_line(self.character, "A character's name", VOICE_LIMIT),
            text=read_passage(self.text, "What is said"),
            channel_id=call.place.channel_id,
        )
        sitting.tell(spoke)


@dataclass(frozen=True)
class Reword(Order):
    """With no text, it is deleted. One can take back one's words even from an archived campaign."""

    message_id: int
    text: str
    gm_only = False
    even_archived = True

    async def run(self, sitting: Sitting[Any], call: Call) -> None:
        spoke = await speech_behind(sitting, self.message_id)
        sitting.tell(spoke.but(text=read_passage(self.text, "What is said") if self.text.strip() else ""))


@dataclass(frozen=True)
class SetPortrait(Order):
    """With no image, it is taken down."""

    character: str
    jpeg: bytes
    gm_only = False

    async def run(self, sitting: Sitting[Any], call: Call) -> None:
        actor, name = sitting.actor, read_line(self.character, "A character's name", VOICE_LIMIT)
        topic = portrait_topic(name)
        if not self.jpeg and await portrait_of(sitting.store, sitting.row.id, name) is None:
            raise Refusal(f"{name} has no portrait. Attach an image to give them one.")
        sitting.tell(PortraitSet(author=actor.id, topic=topic, character=name, image=b64encode(self.jpeg).decode()))


async def portrait_of(store: Store, campaign_id: int, character: str) -> RecordRow | None:
    for record in (await store.history.on_topic(campaign_id, portrait_topic(character)))[-1:]:
        if isinstance(event := read_event(record.kind, record.body), PortraitSet) and event.image:
            return record
    return None
