"""`/undo` and `/log`."""

from timaeus_cogs.host import Cog


class HistoryCog(Cog):
    pass
