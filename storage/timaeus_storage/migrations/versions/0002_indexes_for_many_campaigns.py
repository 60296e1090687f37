"""Indexes for many campaigns."""

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for table, column in (
        ("campaign", "deleted_at"),
        ("campaign", "left_at"),
        ("holder", "user_id"),
        ("post", "record_id"),
    ):
        op.create_index(f"ix_{table}_{column}", table, [column])
