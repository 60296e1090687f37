"""Its cogs."""

from timaeus_cogs.guides import Guide
from timaeus_cogs.host import Cog

GUIDES: tuple[Guide, ...] = ()
COGS: tuple[type[Cog], ...] = ()
