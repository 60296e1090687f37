"""The first tables."""

import sqlalchemy as sa
import sqlmodel.sql.sqltypes
from alembic import op

from timaeus_storage.columns import Whole

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "campaign",
        sa.Column("id", Whole(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("game", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("version", Whole(), nullable=False),
        sa.Column("document", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("last_number", Whole(), nullable=False),
        sa.Column("last_id", Whole(), nullable=False),
        sa.Column("created_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=False),
        sa.Column("deleted_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=True),
        sa.Column("left_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_campaign")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("campaign", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_campaign_guild_id"), ["guild_id"], unique=False)

    op.create_table(
        "pulse",
        sa.Column("id", Whole(), autoincrement=False, nullable=False),
        sa.Column("at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=False),
        sa.Column("next_by", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_pulse")),
    )
    op.create_table(
        "alias",
        sa.Column("campaign_id", Whole(), nullable=False),
        sa.Column("key", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=False),
        sa.Column("answered", sa.Boolean(), nullable=False),
        sa.Column("seat", Whole(), nullable=True),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_alias_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "key", name=op.f("pk_alias")),
    )
    op.create_table(
        "award",
        sa.Column("campaign_id", Whole(), nullable=False),
        sa.Column("contribution", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("giver", Whole(), nullable=False),
        sa.Column("receiver", Whole(), nullable=False),
        sa.Column("year", Whole(), nullable=False),
        sa.Column("dice", Whole(), nullable=False),
        sa.Column("link", sqlmodel.sql.sqltypes.AutoString(), nullable=True),
        sa.Column("detail", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("given_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_award_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "contribution", "giver", name=op.f("pk_award")),
    )
    with op.batch_alter_table("award", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_award_campaign_id_year"), ["campaign_id", "year"], unique=False)

    op.create_table(
        "binding",
        sa.Column("campaign_id", Whole(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("venue", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("live", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_binding_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "channel_id", name=op.f("pk_binding")),
    )
    with op.batch_alter_table("binding", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_binding_channel_id"), ["channel_id"], unique=False)
        batch_op.create_index(
            "uq_binding_live",
            ["channel_id"],
            unique=True,
            sqlite_where=sa.text("live"),
            postgresql_where=sa.text("live"),
        )

    op.create_table(
        "deadline",
        sa.Column("campaign_id", Whole(), nullable=False),
        sa.Column("window", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("due_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=True),
        sa.Column("set_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=True),
        sa.Column("remind_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=True),
        sa.Column("wake_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=True),
        sa.Column("seconds_left", sa.Float(), nullable=True),
        sa.Column("overdue", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_deadline_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "window", name=op.f("pk_deadline")),
    )
    with op.batch_alter_table("deadline", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_deadline_wake_at"), ["wake_at"], unique=False)

    op.create_table(
        "holder",
        sa.Column("campaign_id", Whole(), nullable=False),
        sa.Column("seat", Whole(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_holder_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "seat", name=op.f("pk_holder")),
        sa.UniqueConstraint("campaign_id", "user_id", name=op.f("uq_holder_campaign_id_user_id")),
    )
    op.create_table(
        "journal",
        sa.Column("id", Whole(), nullable=False),
        sa.Column("campaign_id", Whole(), nullable=False),
        sa.Column("request_id", sa.BigInteger(), nullable=True),
        sa.Column("seat", Whole(), nullable=True),
        sa.Column("command", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=False),
        sa.Column("reverse_patch", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("undoes", Whole(), nullable=True),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_journal_campaign_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_journal")),
        sa.UniqueConstraint("request_id", name=op.f("uq_journal_request_id")),
    )
    with op.batch_alter_table("journal", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_journal_campaign_id"), ["campaign_id"], unique=False)

    op.create_table(
        "prose",
        sa.Column("campaign_id", Whole(), nullable=False),
        sa.Column("key", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("seat", Whole(), nullable=True),
        sa.Column("text", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_prose_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "key", name=op.f("pk_prose")),
    )
    op.create_table(
        "proxy",
        sa.Column("campaign_id", Whole(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("pluralkit", sa.Boolean(), nullable=False),
        sa.Column("key", sqlmodel.sql.sqltypes.AutoString(), nullable=True),
        sa.Column("seat", Whole(), nullable=True),
        sa.Column("signs", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("seen_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=False),
        sa.Column("retry_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=True),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_proxy_campaign_id")),
        sa.PrimaryKeyConstraint("campaign_id", "message_id", name=op.f("pk_proxy")),
    )
    with op.batch_alter_table("proxy", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_proxy_campaign_id_key"), ["campaign_id", "key"], unique=False)
        batch_op.create_index(batch_op.f("ix_proxy_retry_at"), ["retry_at"], unique=False)

    op.create_table(
        "thread",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("campaign_id", Whole(), nullable=False),
        sa.Column("year", Whole(), nullable=False),
        sa.Column("parent_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_thread_campaign_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_thread")),
        sa.UniqueConstraint("campaign_id", "year", "parent_id", name=op.f("uq_thread_campaign_id_year_parent_id")),
    )
    op.create_table(
        "record",
        sa.Column("id", Whole(), nullable=False),
        sa.Column("campaign_id", Whole(), nullable=False),
        sa.Column("journal_id", Whole(), nullable=False),
        sa.Column("year", Whole(), nullable=False),
        sa.Column("kind", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("audience", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("author", Whole(), nullable=True),
        sa.Column("topic", sqlmodel.sql.sqltypes.AutoString(), nullable=True),
        sa.Column("body", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("entry", sqlmodel.sql.sqltypes.AutoString(), nullable=True),
        sa.Column("words", sqlmodel.sql.sqltypes.AutoString(), nullable=True),
        sa.Column("voided", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_record_campaign_id")),
        sa.ForeignKeyConstraint(["journal_id"], ["journal.id"], name=op.f("fk_record_journal_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_record")),
    )
    with op.batch_alter_table("record", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_record_campaign_id_entry"), ["campaign_id", "entry"], unique=False)
        batch_op.create_index(batch_op.f("ix_record_campaign_id_kind"), ["campaign_id", "kind"], unique=False)
        batch_op.create_index(batch_op.f("ix_record_campaign_id_topic"), ["campaign_id", "topic"], unique=False)
        batch_op.create_index(batch_op.f("ix_record_campaign_id_year"), ["campaign_id", "year"], unique=False)
        batch_op.create_index(batch_op.f("ix_record_journal_id"), ["journal_id"], unique=False)

    op.create_table(
        "post",
        sa.Column("id", Whole(), nullable=False),
        sa.Column("campaign_id", Whole(), nullable=False),
        sa.Column("contribution", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("venue", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("seat", Whole(), nullable=True),
        sa.Column("year", Whole(), nullable=False),
        sa.Column("record_id", Whole(), nullable=False),
        sa.Column("created_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=True),
        sa.Column("threaded", sa.Boolean(), nullable=False),
        sa.Column("revision", Whole(), nullable=False),
        sa.Column("pending", sa.Boolean(), nullable=False),
        sa.Column("sending_since", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=True),
        sa.Column("sending_in", sa.BigInteger(), nullable=True),
        sa.Column("sending_by", sa.BigInteger(), nullable=True),
        sa.Column("sending_revision", Whole(), nullable=False),
        sa.Column("trouble", sqlmodel.sql.sqltypes.AutoString(), nullable=True),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name=op.f("fk_post_campaign_id")),
        sa.ForeignKeyConstraint(["record_id"], ["record.id"], name=op.f("fk_post_record_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_post")),
        sa.UniqueConstraint(
            "campaign_id", "contribution", "venue", name=op.f("uq_post_campaign_id_contribution_venue")
        ),
    )
    with op.batch_alter_table("post", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_post_pending_campaign_id"), ["pending", "campaign_id"], unique=False)

    op.create_table(
        "message",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("post_id", Whole(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("part", Whole(), nullable=True),
        sa.Column("webhook_id", sa.BigInteger(), nullable=True),
        sa.Column("revision", Whole(), nullable=False),
        sa.ForeignKeyConstraint(["post_id"], ["post.id"], name=op.f("fk_message_post_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_message")),
    )
    with op.batch_alter_table("message", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_message_post_id"), ["post_id"], unique=False)
