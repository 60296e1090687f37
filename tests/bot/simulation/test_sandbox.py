"""How `timaeus sandbox` refuses to start."""

import socket
from importlib import util

from typer.testing import CliRunner

from timaeus_bot.cli import app


def test_a_taken_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(app, ["sandbox", "--no-browser", "--port", str(port)])
    assert result.exit_code == 1
    assert f"Port {port} cannot be used" in result.stderr


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setattr(util, "find_spec", lambda name: name != "linkify_it")
    result = CliRunner().invoke(app, ["sandbox", "--no-browser"])
    assert result.exit_code == 1
    assert ".[sandbox]" in result.stderr
