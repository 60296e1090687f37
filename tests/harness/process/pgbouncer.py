"""A real PgBouncer in front of the tests' PostgreSQL."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import parse_qsl, urlsplit

import pytest

_CONFIG = """
[databases]
* = host={host} port={port} user={user} {password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {listen}
unix_socket_dir =
auth_type = any
log_connections = 0
log_disconnections = 0
"""


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def pgbouncer(url, files=None, **settings):
    """Yield the URL of the same database through the pooler. `files` are written to the folder in which it runs."""
    if not (program := shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PgBouncer is not installed")
    parts, listen = urlsplit(url), _free_port()
    config = _CONFIG.format(
        host=parts.hostname or dict(parse_qsl(parts.query))["host"],
        port=parts.port or 5432,
        user=parts.username,
        password=f"password={parts.password}" if parts.password else "",
        listen=listen,
    ) + "".join(f"{name} = {value}\n" for name, value in settings.items())
    user = "nobody" if os.getuid() == 0 else None  # It will not run as root.
    with TemporaryDirectory() as folder:
        for name, content in {"pgbouncer.ini": config.encode(), **(files or {})}.items():
            Path(folder, name).write_bytes(content)
        if user:
            shutil.chown(folder, user)
        with subprocess.Popen(
            [program, "pgbouncer.ini"], cwd=folder, user=user, stderr=subprocess.PIPE, text=True
        ) as process:
            try:
                assert any("process up" in line for line in process.stderr), "PgBouncer did not start"
                yield f"postgresql://{parts.username}@127.0.0.1:{listen}{parts.path}"
            finally:
                process.kill()
