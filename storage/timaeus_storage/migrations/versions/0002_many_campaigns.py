"""For many campaigns: indexes, and a note of the rescans that are still owed."""

import sqlalchemy as sa
from alembic import op
from sqlmodel.sql.sqltypes import UTCDateTime

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("pulse", sa.Column("unread_since", UTCDateTime(), nullable=True))
    for table, column in (
        ("campaign", "deleted_at"),
        ("campaign", "left_at"),
        ("holder", "user_id"),
        ("post", "record_id"),
    ):
        op.create_index(f"ix_{table}_{column}", table, [column])
