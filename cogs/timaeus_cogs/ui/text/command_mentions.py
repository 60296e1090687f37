"""Turning the commands that the bot names into mentions, which fill the command in when they are tapped.

People's own text is left alone, since `discord_markdown` escapes its slashes and doubles the marks around its code.
"""

import re
from collections.abc import Mapping

CommandIds = Mapping[str, int]
"""The id under which Discord knows each slash command, by its whole name. Subcommands have their group's id."""

_NAME = r"[a-z][a-z0-9_-]*"
_PIECE = re.compile(
    r"\\.|```.*?```|``.+?``|https?://\S+"
    r"|`/(?P<code>[^`]+)`|`[^`]+`"
    rf"|(?<![^\s(*])/(?P<bare>{_NAME}(?: {_NAME}){{0,2}})(?![\w/-])",
    re.DOTALL,
)
_MOST_WORDS = 3


def tappable(markdown: str, ids: CommandIds) -> str:
    """Return the markdown with a mention for each command. Any options that were in code with it stay in code."""

    def mention(found: re.Match[str]) -> str:
        words = (found["code"] or found["bare"] or "").split(" ")
        for count in range(_MOST_WORDS, 0, -1):
            if (name := " ".join(words[:count])) in ids:
                rest, mark = " ".join(words[count:]), "`" if found["code"] else ""
                return f"</{name}:{ids[name]}>" + (rest and f" {mark}{rest}{mark}")
        return found[0]

    return _PIECE.sub(mention, markdown) if ids and "/" in markdown else markdown
