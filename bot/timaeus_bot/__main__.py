"""`python -m timaeus_bot` is `timaeus`."""

from timaeus_bot.cli import app

app(prog_name="timaeus")
