"""Drafts a migration from the difference between the tables and the migrations so far."""

import sys

from alembic import command
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine

from timaeus_storage.migrations import configuration, upgrade

with create_engine("sqlite://").begin() as connection:
    upgrade(connection)
    config = configuration(connection)
    number = int(ScriptDirectory.from_config(config).get_current_head() or 0) + 1
    command.revision(config, " ".join(sys.argv[1:]), autogenerate=True, rev_id=f"{number:04}")
