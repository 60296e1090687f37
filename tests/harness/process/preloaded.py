"""What the tests' bots would each import or find for themselves. The process that forks them does it once."""

import gc
from importlib import import_module

from sqlalchemy.orm import configure_mappers

from timaeus_cogs.plugins.registry import installed, routes

for name in ("alembic.command", "sqlalchemy.dialects.sqlite.aiosqlite", "timaeus_storage.backends.postgres"):
    import_module(name)
routes()
configure_mappers()
for game in installed().values():
    game.game.state_type.model_rebuild()
gc.freeze()  # Or each bot's first full collection would copy every page that it shares with this process.
