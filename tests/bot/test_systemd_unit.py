"""The systemd unit lets the bot write wherever the manual tells a host to keep its data."""

import re
from configparser import ConfigParser

from tests.harness.checkout import ROOT


def test_the_manuals_volume_and_backup_folder_are_writable_and_waited_for():
    unit = ConfigParser()
    unit.read(ROOT / "deploy/timaeus.service", "utf-8")
    (volume,) = re.findall(r"FOLDER=(\S+)", (ROOT / "docs/privacy.md").read_text("utf-8"))
    (backups,) = re.findall(r'folder = "(/.+)"', (ROOT / "config.example.toml").read_text("utf-8"))
    assert unit["Service"]["ReadWritePaths"].split() == [f"-{volume}", f"-{backups}"]
    assert unit["Unit"]["RequiresMountsFor"].split() == [volume, backups]
