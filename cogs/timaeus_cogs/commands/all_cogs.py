"""The cogs that every table has, whatever its game."""

from timaeus_cogs.commands.data.privacy import PrivacyCog
from timaeus_cogs.commands.data.retention import RetentionCog
from timaeus_cogs.commands.greeting import GreetingCog
from timaeus_cogs.commands.help import HelpCog
from timaeus_cogs.commands.history.log_and_undo import HistoryCog
from timaeus_cogs.commands.listeners.rescans import RescanCog
from timaeus_cogs.commands.listeners.typed_posts import TypedPostCog
from timaeus_cogs.commands.routing import RoutingCog
from timaeus_cogs.commands.story.chronicle import ChronicleCog
from timaeus_cogs.commands.story.notes import NoteCog
from timaeus_cogs.commands.story.rolls import RollCog
from timaeus_cogs.commands.story.scenes import SceneCog
from timaeus_cogs.commands.story.voices import VoiceCog
from timaeus_cogs.commands.table.attendance import AttendanceCog
from timaeus_cogs.commands.table.campaigns import CampaignCog
from timaeus_cogs.commands.table.deadlines import DeadlineCog
from timaeus_cogs.commands.table.departures import DepartureCog
from timaeus_cogs.commands.table.threads import ThreadCog
from timaeus_cogs.ui.host import Cog

COGS: tuple[type[Cog], ...] = (
    RoutingCog,
    RescanCog,
    CampaignCog,
    DeadlineCog,
    AttendanceCog,
    DepartureCog,
    HelpCog,
    HistoryCog,
    ChronicleCog,
    NoteCog,
    VoiceCog,
    ThreadCog,
    SceneCog,
    RollCog,
    TypedPostCog,
    PrivacyCog,
    RetentionCog,
    GreetingCog,
)
