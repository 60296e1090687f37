"""Timaeus, the process: its command line, settings, client, scheduler and post delivery."""

from timaeus_bot.client import create_bot
from timaeus_bot.settings import Settings, load_settings
from timaeus_bot.settings_file import SettingsError

__all__ = ["Settings", "SettingsError", "create_bot", "load_settings"]
