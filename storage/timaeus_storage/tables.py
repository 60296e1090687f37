"""The tables. JSON is stored as text, because a JSON column type may reorder keys."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import BigInteger, Index, TextClause, UniqueConstraint, text
from sqlmodel import Field

from timaeus_rules.core.events import Event, read_event
from timaeus_storage.columns import Whole
from timaeus_storage.rows import Row

OUTLIVES_ITS_CAMPAIGN = "outlives"
"""Marks a table whose rows are not purged with the campaign that they name."""

# A campaign can have a hundred times as many posts as anything else, so some indexes hold only the rest, or only them.
# A query can use such an index only if it has the same condition, with no parameter in it.
IS_COMMAND = text("(command != 'Post' OR reverse_patch != '[]')")
"""The condition that a journal entry is not merely a post that changed nothing."""
IS_POST = text("kind IN ('table.kept', 'table.reposted') AND words != ''")
"""The condition that a record is a kept post that has not been deleted."""
IS_OF_PLAY = text("kind NOT IN ('table.kept', 'table.reposted')")
"""The condition that a record is anything but a kept post."""
IS_SECRET = text("audience != 'table'")


def _partial(name: str, where: TextClause, *columns: str) -> Index:
    """Return an index of the rows that meet a condition, by their campaign and then by some columns."""
    return Index(name, "campaign_id", *columns, sqlite_where=where, postgresql_where=where)


class CampaignRow(Row, table=True):
    __tablename__ = "campaign"
    # Buttons carry the id, so it must never pass to another campaign.
    __table_args__ = {"sqlite_autoincrement": True}

    id: int = Field(default=None, primary_key=True, sa_type=Whole)
    guild_id: int = Field(sa_type=BigInteger, index=True)
    game: str
    version: int = Field(sa_type=Whole)
    """The version of the game's state within the document."""
    document: str
    last_number: int = Field(default=0, sa_type=Whole)
    last_id: int = Field(default=0, sa_type=Whole)
    created_at: datetime
    deleted_at: datetime | None = Field(default=None, index=True)
    """When its GM deleted the campaign. It is kept for a while, so that they can take that back."""
    left_at: datetime | None = Field(default=None, index=True)
    """When the bot was removed from the campaign's server."""
    application_id: int | None = Field(default=None, sa_type=BigInteger, index=True)
    """The Discord application whose bot was last seen in the campaign's server."""
    stranded_at: datetime | None = Field(default=None, index=True)
    """When a bot found itself outside the server. This becomes `left_at` only if the bot is `application_id`'s."""
    restored_at: datetime | None = None
    """When the campaign was last taken back to a backup."""
    restored_to: datetime | None = Field(default=None, index=True)
    """The moment that the backup shows, until the table has been told."""

    @property
    def lacks_server(self) -> bool:
        """Say whether the bot is out of the campaign's server, so that nothing is posted and no deadline passes."""
        return bool(self.left_at or self.stranded_at)


class BindingRow(Row, table=True):
    """A channel that belongs to a campaign. An archived campaign's are kept, but not live."""

    __tablename__ = "binding"
    __table_args__ = (
        Index("uq_binding_live", "channel_id", unique=True, sqlite_where=text("live"), postgresql_where=text("live")),
    )

    campaign_id: int = Field(foreign_key="campaign.id", primary_key=True, sa_type=Whole)
    channel_id: int = Field(sa_type=BigInteger, primary_key=True, index=True)
    venue: str
    live: bool = True


class HolderRow(Row, table=True):
    """Who holds a seat."""

    __tablename__ = "holder"
    __table_args__ = (UniqueConstraint("campaign_id", "user_id"),)

    campaign_id: int = Field(foreign_key="campaign.id", primary_key=True, sa_type=Whole)
    seat: int = Field(primary_key=True, sa_type=Whole)
    user_id: int = Field(sa_type=BigInteger, index=True)
    name: str


class JournalRow(Row, table=True):
    """One command, with the JSON Patch that would take the document back to before it."""

    __tablename__ = "journal"
    __table_args__ = (
        Index(None, "campaign_id", "seat", "id"),
        _partial("ix_journal_commands", IS_COMMAND, "id"),
        _partial("ix_journal_undos", text("undoes IS NOT NULL"), "id"),
    )

    id: int = Field(default=None, primary_key=True, sa_type=Whole)
    campaign_id: int = Field(foreign_key="campaign.id", sa_type=Whole)
    request_id: int | None = Field(sa_type=BigInteger, unique=True)
    seat: int | None = Field(sa_type=Whole)
    command: str
    at: datetime
    reverse_patch: str
    undoes: int | None = Field(default=None, sa_type=Whole)
    """For an undo, the first entry that it takes back."""


class ProseRow(Row, table=True):
    """A text that has been in a document, where patches know it only by its key."""

    __tablename__ = "prose"

    campaign_id: int = Field(foreign_key="campaign.id", primary_key=True, sa_type=Whole)
    key: str = Field(primary_key=True)
    text: str
    """The text as JSON, with its writers."""
    seat: int | None = Field(default=None, sa_type=Whole)
    """The seat that first wrote the text, in a campaign that is still at version 1."""


class WriterRow(Row, table=True):
    """Someone who may have words in a campaign without holding a seat there, such as a seat's former holder."""

    __tablename__ = "writer"

    campaign_id: int = Field(foreign_key="campaign.id", primary_key=True, sa_type=Whole)
    user_id: int = Field(sa_type=BigInteger, primary_key=True, index=True)


class RecordRow(Row, table=True):
    """One event."""

    __tablename__ = "record"
    __table_args__ = (
        Index(None, "campaign_id", "year", "id"),
        Index(None, "campaign_id", "kind"),
        Index(None, "campaign_id", "topic"),
        Index(None, "campaign_id", "entry"),
        _partial("ix_record_sieves", text("sieve IS NOT NULL"), "id", "sieve"),
        _partial("ix_record_posts", IS_POST, "journal_id", "id", "author", "audience"),
        _partial("ix_record_play", IS_OF_PLAY, "journal_id", "id"),
        _partial("ix_record_play_entries", text(f"{IS_OF_PLAY} AND entry IS NOT NULL"), "year", "entry"),
        _partial("ix_record_secrets", IS_SECRET, "audience"),
    )

    id: int = Field(default=None, primary_key=True, sa_type=Whole)
    campaign_id: int = Field(foreign_key="campaign.id", sa_type=Whole)
    journal_id: int = Field(foreign_key="journal.id", index=True, sa_type=Whole)
    year: int = Field(sa_type=Whole)
    kind: str
    audience: str
    author: int | None = Field(sa_type=Whole)
    topic: str | None = None
    body: str
    entry: str | None = None
    words: str | None = None
    """`entry` is the key of the record's chronicle entry, and `words` is its text as a search reads it."""
    voided: bool = False
    """Whether an undo has taken the event back. It stays on record."""
    sieve: bytes | None = None
    """What `sieve_of` makes of `words`. A search finds no record that lacks it."""

    def read_event(self) -> Event:
        return read_event(self.kind, self.body)


class PostRow(Row, table=True):
    """A post in the outbox: something to be shown in a venue, and whether its latest record has been shown."""

    __tablename__ = "post"
    __table_args__ = (UniqueConstraint("campaign_id", "contribution", "venue"), Index(None, "pending", "campaign_id"))

    id: int = Field(default=None, primary_key=True, sa_type=Whole)
    campaign_id: int = Field(foreign_key="campaign.id", sa_type=Whole)
    contribution: str
    venue: str
    seat: int | None = Field(sa_type=Whole)
    year: int = Field(sa_type=Whole)
    record_id: int = Field(foreign_key="record.id", index=True, sa_type=Whole)
    created_at: datetime
    channel_id: int | None = Field(default=None, sa_type=BigInteger)
    """The channel that the post goes to, if its venue does not decide that."""
    threaded: bool = False
    """Whether the post goes to its year's thread, while there is one."""
    revision: int = Field(default=0, sa_type=Whole)
    """A count of the post's changes, so that one made during a delivery is not taken as delivered."""
    pending: bool = True
    sending_since: datetime | None = None
    """When a send began. It is cleared afterwards, so if it is found set, the send may have happened."""
    sending_in: int | None = Field(default=None, sa_type=BigInteger)
    sending_by: int | None = Field(default=None, sa_type=BigInteger)
    sending_revision: int = Field(default=0, sa_type=Whole)
    """The channel of that send, its webhook if it had one, and the revision that it showed."""
    trouble: str | None = None

    def touch(self) -> None:
        """Mark the post as changed, so that it is delivered again."""
        self.revision, self.pending = self.revision + 1, True


class MessageRow(Row, table=True):
    """A Discord message that shows one part of a post."""

    __tablename__ = "message"

    id: int = Field(sa_type=BigInteger, primary_key=True, sa_column_kwargs={"autoincrement": False})
    post_id: int = Field(foreign_key="post.id", index=True, sa_type=Whole)
    channel_id: int = Field(sa_type=BigInteger)
    part: int | None = Field(sa_type=Whole)
    """Which part of the post the message shows, or None once another message has taken its place."""
    webhook_id: int | None = Field(default=None, sa_type=BigInteger)
    """The webhook that sent the message, and that alone can edit it."""
    revision: int = Field(default=0, sa_type=Whole)
    """The post's revision when the message was sent."""


class ThreadRow(Row, table=True):
    """The thread that the bot has opened for a year, for as long as it can be used."""

    __tablename__ = "thread"
    __table_args__ = (UniqueConstraint("campaign_id", "year", "parent_id"),)

    id: int = Field(sa_type=BigInteger, primary_key=True, sa_column_kwargs={"autoincrement": False})
    campaign_id: int = Field(foreign_key="campaign.id", sa_type=Whole)
    year: int = Field(sa_type=Whole)
    parent_id: int = Field(sa_type=BigInteger)


class DeadlineRow(Row, table=True):
    __tablename__ = "deadline"

    campaign_id: int = Field(foreign_key="campaign.id", primary_key=True, sa_type=Whole)
    window: str = Field(primary_key=True)
    due_at: datetime | None = None
    set_at: datetime | None = None
    remind_at: datetime | None = None
    """When the reminder is due, before anyone's quiet hours are allowed for."""
    wake_at: datetime | None = Field(default=None, index=True)
    """The earliest of the deadline, the reminders and the pings that have been put off."""
    seconds_left: float | None = None
    """The time left, which is kept in place of `due_at` while the campaign is paused."""
    overdue: bool = False


class PulseRow(Row, table=True):
    """The last sign of life from the shard with this id, from which the bot can tell how long it was away."""

    __tablename__ = "pulse"

    id: int = Field(default=0, primary_key=True, sa_column_kwargs={"autoincrement": False}, sa_type=Whole)
    at: datetime
    next_by: datetime
    """When the next sign of life is due. A silence that ends by then was no absence."""
    unread_since: datetime | None = None
    """When an absence began whose reactions have not all been looked for yet."""


class AwardRow(Row, table=True):
    """The award that one giver has on one contribution."""

    __tablename__ = "award"
    __table_args__ = (Index(None, "campaign_id", "year"),)

    campaign_id: int = Field(foreign_key="campaign.id", primary_key=True, sa_type=Whole)
    contribution: str = Field(primary_key=True)
    giver: int = Field(primary_key=True, sa_type=Whole)
    receiver: int = Field(sa_type=Whole)
    year: int = Field(sa_type=Whole)
    dice: int = Field(sa_type=Whole)
    link: str | None
    detail: str
    given_at: datetime


class ProxyRow(Row, table=True):
    """A post that a webhook made for someone, and the reactions on it, which are held until its author is known."""

    __tablename__ = "proxy"
    __table_args__ = (Index(None, "campaign_id", "key"),)

    campaign_id: int = Field(foreign_key="campaign.id", primary_key=True, sa_type=Whole)
    message_id: int = Field(sa_type=BigInteger, primary_key=True)
    channel_id: int = Field(sa_type=BigInteger)
    name: str
    pluralkit: bool
    key: str | None = None
    """The name in the form in which it is compared, if the post's author is found by name."""
    seat: int | None = Field(default=None, sa_type=Whole)
    signs: str = "[]"
    seen_at: datetime
    retry_at: datetime | None = Field(default=None, index=True)
    """When PluralKit is next to be asked."""


class AliasRow(Row, table=True):
    """A webhook's name that has been put to the GM."""

    __tablename__ = "alias"

    campaign_id: int = Field(foreign_key="campaign.id", primary_key=True, sa_type=Whole)
    key: str = Field(primary_key=True)
    message_id: int = Field(sa_type=BigInteger)
    """The post that raised the question."""
    answered: bool = False
    seat: int | None = Field(default=None, sa_type=Whole)


class ErasureRow(Row, table=True):
    """Someone's latest wish to be erased. It is kept so that a restore can erase them again."""

    __tablename__ = "erasure"

    digest: str = Field(primary_key=True)
    """The digest of the person's Discord id."""
    token: str
    """A random value that is new with each wish, so that a backup shows whether it was made before this one."""
    done: bool = False


class Deleted(StrEnum):
    TEXT = "text"
    """A text that has been deleted, or replaced by its writer."""
    NOTE = "note"
    OPEN_NOTE = "open note"
    """An open note that has been made secret."""
    WITHDRAWN = "withdrawn"
    LEFT_OUT = "left out"
    """Someone's wish that their posts are not kept."""
    CONSENT = "consent"
    """Someone's agreement to a private scene's being shown, which they have taken back."""
    CAMPAIGN = "campaign"


class DeletionRow(Row, table=True):
    """Something that has been deleted. It lets a restore delete it again, and holds none of the deleted words."""

    __tablename__ = "deletion"
    __table_args__ = (Index(None, "campaign_id", "key"), {"info": {OUTLIVES_ITS_CAMPAIGN: True}})

    token: str = Field(primary_key=True)
    campaign_id: int = Field(sa_type=Whole)
    created_at: datetime
    """When the campaign was created, since a database that starts afresh gives the same ids out again."""
    at: datetime
    what: str
    key: str
    person: str | None = None
    """The digest of the person's id, where only one person's words were deleted."""
    text: str | None = None
    """Between a restore and the next start, the JSON of what had taken the deleted text's place."""
    done: bool = True


class PurgedRow(Row, table=True):
    """A campaign that has been purged on purpose, and so need not be kept in any backup."""

    __tablename__ = "purged"
    __table_args__ = {"info": {OUTLIVES_ITS_CAMPAIGN: True}}

    campaign_id: int = Field(primary_key=True, sa_type=Whole)
    created_at: datetime = Field(primary_key=True)


TABLES = Row.metadata
