"""Speaking as a character."""

from timaeus_cogs.host import Cog


class VoiceCog(Cog):
    pass
