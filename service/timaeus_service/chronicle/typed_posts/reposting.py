"""Deciding which typed posts are posted again under a character's name, for the people who have asked for that."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from timaeus_rules.core.events import Event
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.speakers import read_tag, speaker
from timaeus_rules.parsing.text import tidy
from timaeus_rules.refusal import Refusal
from timaeus_rules.writing.asides import without_asides
from timaeus_rules.writing.signed import signed, signed_name
from timaeus_service.chronicle import deletion
from timaeus_service.chronicle.entries import PortraitSet, Reposted, post_key, read_story
from timaeus_service.chronicle.voices import portrait_of
from timaeus_service.core.caller import Caller, Place
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.table_command import TableCommand
from timaeus_service.core.view import CampaignView, view_of


class CannotRepost(Event):
    kind = "table.cannot-repost"
    seat: SeatId
    lacking: str


@dataclass(frozen=True)
class Copyable:
    """What must be known of a post that has just been made, and that has nothing which a copy would lose."""

    cast: Callable[[CampaignView[Any]], Mapping[str, SeatId | None]]
    """Returns the seat of each character in the campaign, by name."""
    lacking: str
    """The permissions that the bot would need to replace the post, and does not have."""
    has_files: bool
    reply_to_id: int | None


@dataclass(frozen=True)
class SetReposting(TableCommand):
    on: bool

    gm_only = False
    even_sealed = True

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        seat = campaign.actor.id
        if self.on and not campaign.can_read_posts:
            raise Refusal(
                "I cannot read what people type, because my host has not turned on the Message Content intent. "
                "Until they do, use /say with its text option."
            )
        if self.on and seat in campaign.table.left_out:
            campaign.warnings.append(
                "You have left your posts out of the chronicle. Those that I post again as a character would be kept "
                "in the chronicle and the book all the same, as /say is. Your other posts would stay out."
            )
        chair = campaign.table.chairs[seat]
        chair.reposts, chair.told_of_lack = self.on, False


async def take(campaign: LoadedCampaign[Any], place: Place, message_id: int, text: str, post: Copyable) -> bool:
    """Tell the event by which a post is kept and posted again, and say whether it is such a post.

    If only a permission is lacking, its writer is told so once.
    """
    seat = campaign.actor
    chair = campaign.table.chairs[seat.id]
    if not (chair.reposts and (tagged := read_tag(text))):
        return False
    story = read_story(without_asides(tagged.words))
    if not (story or post.has_files) or (name := await _only_speaker(campaign, text, post)) is None:
        return False
    if not campaign.room.is_secret:  # The chair is no secret, and so must show nothing of a private scene.
        if post.lacking and not chair.told_of_lack:
            campaign.tell(CannotRepost(seat=seat.id, lacking=post.lacking, calls=(seat.id,)).within(campaign.room))
        chair.told_of_lack = bool(post.lacking)
    if post.lacking:
        return False
    reposted = Reposted(
        author=seat.id,
        topic=post_key(message_id),
        message_id=message_id,
        channel_id=place.channel_id,
        guild_id=place.guild_id,
        writer=signed_name(name, seat.writer),
        text=signed(story, seat.writer, str(message_id)),
        has_files=post.has_files,
        reply_to_id=post.reply_to_id,
    )
    campaign.tell(reposted.within(campaign.room))
    campaign.has_posted = True
    return True


async def _only_speaker(campaign: LoadedCampaign[Any], text: str, post: Copyable) -> str | None:
    """Return the character as whom all of a post is written. A dialogue between several has none."""
    seat, cast = campaign.actor, post.cast(await view_of(campaign))
    own = [name for name in cast if seat.gm or cast[name] == seat.id]

    async def speaker_of(line: str) -> str | None:
        if (tagged := read_tag(line)) is None:
            return None
        if (name := speaker(tagged.name, own, cast)) or not seat.gm:
            return name
        portrait = await portrait_of(campaign.store, campaign.row.id, tidy(tagged.name))
        return PortraitSet.model_validate_json(portrait.body).character if portrait else None

    first, *others = text.strip().splitlines()
    if (name := await speaker_of(first)) is None:
        return None
    return None if {await speaker_of(line) for line in others} - {None, name} else name


async def note_rival(campaign: LoadedCampaign[Any], original_id: int, rival_id: int) -> bool:
    """Note a proxy bot's copy of a post that the bot is replacing too, and say whether it is such a post.

    The bot's own copy is not taken down for it, since PluralKit deletes its copy if it finds the original gone.
    """
    for record in await campaign.store.chronicle.of_kind([campaign.row.id], Reposted.kind, [post_key(original_id)]):
        if not (event := Reposted.model_validate_json(record.body)).deleted:
            deletion.store_event(record, event.but(rival_id=rival_id))
            return True
    return False
