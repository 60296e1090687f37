"""Speaking as a character, and their portraits. Who may be spoken as is each game's to say, before these are run."""

from base64 import b64encode
from dataclasses import dataclass
from typing import Any, NamedTuple

from timaeus_rules.events import Event, Venue, read_event
from timaeus_rules.refusal import Refusal
from timaeus_rules.text import read_line, read_passage
from timaeus_service.calls import Call
from timaeus_service.chronicle.entries import PortraitSet, Spoke, indexed, portrait_topic
from timaeus_service.chronicle.reading import look_up
from timaeus_service.orders import Order
from timaeus_service.sitting import Sitting
from timaeus_storage.store import Store
from timaeus_storage.tables import PostRow, RecordRow

VOICE_LIMIT = 80
_NOT_SPEECH = (
    "That was not posted with /say. While a task is open, its scene is changed with the Scene button on its card."
)


class LeftStanding(Event):
    kind = "table.left-standing"
    venues = (Venue.GM,)
    link: str


class Speech(NamedTuple):
    """Something said, or the scene of a finished task."""

    post: PostRow
    record: RecordRow
    event: Event
    text: str


async def speech_behind(sitting: Sitting[Any], message_id: int) -> Speech:
    """Refuses all but its writer."""
    post = await sitting.store.posts.behind(message_id)
    if post is None or post.campaign_id != sitting.row.id:
        raise Refusal(_NOT_SPEECH)
    record = await sitting.store.history.record(post.record_id)
    event = read_event(record.kind, record.body)
    if record.voided or event.passage is None or not (isinstance(event, Spoke) or event.reworded("")):
        raise Refusal(_NOT_SPEECH)
    ((entry,), _) = await look_up(sitting, [event.passage.key])
    if not entry.is_by(sitting.user_id):
        raise Refusal("Only whoever wrote that can change it.")
    if isinstance(event, Spoke) and not event.text:
        raise Refusal("That has been deleted already.")
    return Speech(post, record, event, event.passage.text)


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
        post, record, event, _ = await speech_behind(sitting, self.message_id)
        text = read_passage(self.text, "What is said") if self.text.strip() else ""
        if text and (sitting.viewer is None or sitting.viewer.id != event.author):
            raise Refusal("You no longer have the seat that said this, so you can only delete it. Empty it to do so.")
        if scene := event.reworded(text):
            # In its own record, since a second record would be a second roll.
            record.body, (record.entry, record.words) = scene.model_dump_json(), indexed(scene)
            for each in await sitting.store.posts.showing(sitting.row.id, post.contribution):
                each.touch()
            sitting.posts_wait = True
        else:
            sitting.tell(event.but(text=text))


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
