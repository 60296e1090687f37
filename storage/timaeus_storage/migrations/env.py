"""What Alembic runs, on the connection that it is handed."""

from alembic import context

from timaeus_storage.tables import TABLES

context.configure(connection=context.config.attributes["connection"], target_metadata=TABLES, render_as_batch=True)
with context.begin_transaction():
    context.run_migrations()
