"""The log, and what is kept out of it."""

import json
import logging
import re
from datetime import UTC, datetime

HIDDEN = "[hidden]"
_IN_URLS = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+|(://)[^/\s@]+(?=@)")
"""The secrets in URLs: an interaction's token, with which anyone can post as the bot, and a password."""


def redact(text: str, token: str | None) -> str:
    return _IN_URLS.sub(rf"\1\2{HIDDEN}", text.replace(token, HIDDEN) if token else text)


class _TextFormatter(logging.Formatter):
    """A formatter that redacts the finished text, since a library's exception may quote a request."""

    def __init__(self, token: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record), self._token)


class _JsonFormatter(logging.Formatter):
    def __init__(self, token: str | None) -> None:
        super().__init__()
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        if record.exc_info:
            fields["traceback"] = self.formatException(record.exc_info)
        return json.dumps({name: redact(text, self._token) for name, text in fields.items()})


def start_logging(level: str, token: str | None = None, *, structured: bool = False) -> None:
    """Start the log. Only our own loggers go below warnings, since the libraries' would print tokens and secrets."""
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonFormatter(token) if structured else _TextFormatter(token))
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    for package in ("timaeus_bot", "timaeus_cogs", "timaeus_service"):
        logging.getLogger(package).setLevel(level.upper())
    # discord.py warns of voice libraries and an intent that we leave out on purpose.
    for logger in ("discord.client", "discord.ext.commands.bot"):
        logging.getLogger(logger).setLevel(logging.ERROR)
