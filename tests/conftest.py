"""pytest's options. The fixtures are in `tests/harness/fixtures.py`."""

import os

import pytest


def pytest_addoption(parser):
    parser.addoption("--engine", choices=["sqlite", "postgres"], default="sqlite", help="for tests that choose none")


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session):
    """The process that only hands out the tests does without the bot, or every worker would wait for it to load."""
    plugins = session.config.pluginmanager
    if not plugins.has_plugin("dsession"):
        plugins.import_plugin("tests.harness.fixtures")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait for another process."""
    return os.cpu_count() + 1
