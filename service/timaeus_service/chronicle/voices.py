"""Speaking as a character, and setting portraits. Each game checks beforehand who may speak as whom."""

from base64 import b64encode
from dataclasses import dataclass
from typing import Any, NamedTuple

from timaeus_rules.core.events import Event, Venue
from timaeus_rules.core.seats import SeatId, audiences
from timaeus_rules.parsing.text import read_line, read_passage
from timaeus_rules.refusal import Refusal
from timaeus_rules.writing.asides import without_asides
from timaeus_rules.writing.signed import signed, writers_of
from timaeus_service.chronicle import deletion
from timaeus_service.chronicle.entries import PortraitSet, Reposted, Spoke, portrait_topic
from timaeus_service.chronicle.records import record_behind
from timaeus_service.core.caller import Caller
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.table_command import TableCommand
from timaeus_storage.store import Store
from timaeus_storage.tables import RecordRow

VOICE_LIMIT = 80
_NOT_SPEECH = (
    "I have no record of that as a character's post, or as a task's scene, in this campaign. "
    "If it is yours from before an import or a restore, a moderator can delete it."
)


class LeftStanding(Event):
    kind = "table.left-standing"
    venues = (Venue.GM,)
    link: str


class Speech(NamedTuple):
    """The record of something said as a character, or of a task's scene."""

    record: RecordRow
    event: Event
    text: str


async def speech_behind(campaign: LoadedCampaign[Any], message_id: int) -> Speech:
    """Return the speech that a message shows. Refuse anyone but its writer."""
    record = await record_behind(campaign, message_id)
    if record is None or record.campaign_id != campaign.row.id:
        raise Refusal(_NOT_SPEECH)
    event = record.read_event()
    if event.passage is None or event.own_text is None:
        raise Refusal(_NOT_SPEECH)
    if (isinstance(event, Spoke) and not event.text) or (isinstance(event, Reposted) and event.deleted):
        raise Refusal("That has been deleted already.")
    if isinstance(event, Reposted) and event.is_due:
        raise Refusal("I am still putting that up. Try again in a moment.")
    if campaign.writer not in (writers_of(event.own_text) or writers_of(event.passage.heading)):
        raise Refusal("Only whoever wrote that can change it.")
    return Speech(record, event, event.own_text)


@dataclass(frozen=True)
class Speak(TableCommand):
    character: str
    text: str
    calls: tuple[SeatId, ...] = ()
    to_the_table: bool = False
    """Whether it is posted in the play channel wherever it was typed, unless that was in a scene."""
    gm_only = False

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        room = campaign.room
        spoke = Spoke(
            author=campaign.actor.id,
            topic=f"speech:{caller.id if room.is_secret else campaign.next_id()}",
            character=read_line(self.character, "A character's name", VOICE_LIMIT),
            text=campaign.sign(read_passage(self.text, "What is said")),
            calls=self.calls,
            channel_id=None if self.to_the_table and not room.scene else caller.place.channel_id,
        )
        campaign.tell(spoke.within(room))
        campaign.has_posted = True


@dataclass(frozen=True)
class TellWhatHappened(TableCommand):
    """Tell what came of the roll that a message shows. It is a speech, which follows that roll in the chronicle."""

    message_id: int
    text: str
    voices: tuple[str, ...]
    """The caller's characters, with the active one first. A player speaks as the one who rolled, if that is theirs."""
    gm_only = False

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        actor, record = campaign.actor, await record_behind(campaign, self.message_id)
        if (
            not record
            or record.campaign_id != campaign.row.id
            or record.voided
            or record.audience not in audiences(actor)
        ):
            raise Refusal("That roll is no longer part of the story. You can still tell something with /say.")
        roll = record.read_event()
        room = roll.room
        if campaign.room != room and (room.is_secret or campaign.room.is_secret):
            raise Refusal("That roll's private scene is over, and nothing more is kept in it.")
        rollers = roll.passage.characters if roll.passage else ()
        voice = min(self.voices, key=lambda name: name not in rollers, default="A player")
        spoke = Spoke(
            author=actor.id,
            topic=f"speech:{caller.id}",
            character="The GM" if actor.gm else voice,
            text=campaign.sign(read_passage(self.text, "What happened")),
            channel_id=caller.place.channel_id,
            follows=record.entry or record.topic or "",
        )
        campaign.events.append((record.year, spoke.within(room)))
        campaign.has_posted = True


@dataclass(frozen=True)
class Reword(TableCommand):
    """Change the caller's speech or scene, or delete it if the text is empty, even in an archived campaign."""

    message_id: int
    text: str
    gm_only = False
    even_archived = True
    even_sealed = True

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        record, event, old = await speech_behind(campaign, self.message_id)
        if not self.text.strip():
            campaign.warnings.append("Your words would be deleted from the post and from the chronicle, for good.")
            await deletion.change_for_good(campaign, record.entry or "", user_id=campaign.user_id)
            if isinstance(event, Reposted) and not old:
                await deletion.reword_record(campaign, record, "")
            return
        typed = without_asides(self.text) if isinstance(event, Reposted) else self.text
        if typed != self.text.strip() and isinstance(event, Reposted):
            campaign.warnings.append("I keep no asides, so the post would be shown without yours.")
        text = campaign.sign(read_passage(typed, "What is said"), old)
        if campaign.viewer is None or campaign.viewer.id != event.author:
            raise Refusal("You no longer have the seat that said this, so you can only delete it. Empty it to do so.")
        if old:
            await deletion.change_for_good(campaign, record.entry or "", text, campaign.user_id)
        elif isinstance(event, Reposted) or (event.passage and event.passage.outcome):
            await deletion.reword_record(campaign, record, text)
        else:
            raise Refusal("While a task is open, it is given a scene with the Scene button on its card.")


@dataclass(frozen=True)
class SetPortrait(TableCommand):
    """Set a character's portrait, or take it down if `jpeg` is empty."""

    character: str
    jpeg: bytes
    gm_only = False

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        actor, name = campaign.actor, read_line(self.character, "A character's name", VOICE_LIMIT)
        topic, old = portrait_topic(name), await portrait_of(campaign.store, campaign.row.id, name)
        if not self.jpeg and old is None:
            raise Refusal(f"{name} has no portrait. Attach an image to give them one.")
        if not self.jpeg:
            campaign.warnings.append(f"{name}'s portrait would be deleted for good, with any earlier ones.")
            await deletion.change_for_good(campaign, topic)
        elif old and old.author != actor.id:
            campaign.warnings.append(f"This would replace the portrait that someone else gave {name}.")
        image = signed(b64encode(self.jpeg).decode(), campaign.writer, campaign.occasion, instead="")
        campaign.tell(PortraitSet(author=actor.id, topic=topic, character=name, image=image))


async def portrait_of(store: Store, campaign_id: int, character: str) -> RecordRow | None:
    """Return the record of a character's portrait, or None if they have none now."""
    records = await store.history.on_topic(campaign_id, portrait_topic(character))
    latest = records[-1].read_event() if records else None
    return records[-1] if isinstance(latest, PortraitSet) and latest.image else None
