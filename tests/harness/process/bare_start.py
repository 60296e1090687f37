"""What a start imports. The process that forks the tests' bots is a new interpreter, and begins with this."""

import sys
from importlib import import_module

import_module("timaeus_bot.cli")
import_module("timaeus_cogs.plugins.registry").routes()
for name in ("engine", "pyramids", "roll"):
    import_module(f"timaeus_cogs.games.atlantis.pictures.{name}")
_IMPORTED = frozenset(sys.modules)


def report(pipe):
    pipe.send(_IMPORTED)
