"""Who is asking, and from where."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Person:
    user_id: int
    name: str


@dataclass(frozen=True)
class Place:
    guild_id: int
    channel_id: int
    parent_id: int | None = None
    """The channel that a thread or forum post lies under."""


@dataclass(frozen=True)
class Call:
    id: int
    """A call that is repeated under the same id does nothing."""
    place: Place
    person: Person
    manages_server: bool = False
    campaign_id: int | None = None
    """The campaign that a button or form was made for, which may since have left the channel."""
    campaign_name: str | None = None
    """Lets a GM reach their campaign from outside its channels, as when those have been deleted."""


def channel_link(guild_id: int, channel_id: int) -> str:
    return f"https://discord.com/channels/{guild_id}/{channel_id}"


def message_link(guild_id: int, channel_id: int, message_id: int) -> str:
    return f"{channel_link(guild_id, channel_id)}/{message_id}"
