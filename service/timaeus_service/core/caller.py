"""Who is asking, and from where."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol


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


class Visibility(Enum):
    """Whether someone can view a channel."""

    VISIBLE = auto()
    HIDDEN = auto()
    DELETED = auto()
    UNKNOWN = auto()
    """The bot cannot view the channel itself, and so cannot tell."""


class Access(Protocol):
    """Who can view the server's channels. It is asked inside transactions, so it must never wait for the network."""

    def visibility(self, channel_id: int, user_id: int) -> Visibility: ...

    def is_narrower(self, channel_id: int, other_id: int) -> bool:
        """Say whether there could be someone who can view the other channel and not the first."""


@dataclass(frozen=True)
class Caller:
    id: int
    """The request's id. A request that is repeated under the same id does nothing."""
    place: Place
    person: Person
    manages_server: bool = False
    campaign_id: int | None = None
    """The campaign that a button or form was made for, which may since have left the channel."""
    campaign_name: str | None = None
    """A campaign's name, by which its GM can reach it from outside its channels, as when those are deleted."""
    access: Access | None = None
    """Who can view each channel. It is None outside Discord, as on the host's command line, where none is hidden."""
    has_writing: bool = False
    """Whether the request holds words or a picture of the caller's own."""
    may_widen: bool = False
    """Whether the caller has agreed to show something to more people than can read it now."""
    accepted: tuple[str, ...] = ()
    """The warnings that the caller has read and accepted."""
    application_id: int | None = None
    """The Discord application through which the request came."""
    takes_post: int | None = None
    """The id of the caller's kept post whose words the request holds, if they chose one in a form."""
    uses_prompt: str = ""
    """The id of the briefing's prompt from which the request's form was filled in, if it was."""


def channel_link(guild_id: int, channel_id: int) -> str:
    return f"https://discord.com/channels/{guild_id}/{channel_id}"


def message_link(guild_id: int, channel_id: int, message_id: int) -> str:
    return f"{channel_link(guild_id, channel_id)}/{message_id}"
