"""The pages of the manual that are written from the code. `scripts/manual` runs this to save them."""

import asyncio
import re
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from discord import app_commands

from tests.harness.checkout import ROOT
from tests.harness.table import open_table
from timaeus_bot.cli import app
from timaeus_bot.settings import KEYS
from timaeus_cogs.plugins.catalogue import catalogue
from timaeus_cogs.plugins.registry import installed
from timaeus_cogs.plugins.rulebook import find_pages
from timaeus_service.core.state.table import TableSettings

_NOTICE = "<!-- scripts/manual writes this page from the code. Do not edit it by hand. -->"
_MORE_TERMS = (
    "**An affinity** is an inborn talent, which is rolled like a skill.",
    "**A chore** is a part of the GM's work that a player can be given.",
    "**Decline** is the lasting penalty that age puts on physical or mental skills.",
    "**The difficulty** is the least that a roll's total must reach.",
    "**The nod** is the GM's leave to use a modifier.",
    "**A plan** is a total that is rolled now and added to a later roll.",
    "**A pool** is one store of a player's dice: the year's, or a motivation's.",
    "**A routine** is a minor action whose total is kept, and serves in later years.",
    "**A task** is anything that is rolled for.",
)
"""Words that `/rules` explains in other topics, since its Glossary must fit on a phone's screen."""


def _page(title, *blocks):
    return "\n\n".join((_NOTICE, f"# {title}", *blocks)) + "\n"


def _table(headings, rows):
    lines = [f"| {' | '.join(row)} |" for row in (headings, *rows)]
    return "\n".join((lines[0], "|---" * len(headings) + "|", *lines[1:]))


def _usage(entry, commands):
    if entry.on_message:
        return f"**Apps > {entry.name}**"
    options = (
        each.display_name if each.required else f"[{each.display_name}]" for each in commands[entry.name].parameters
    )
    return f"`{' '.join((f'/{entry.name}', *options))}`"


def commands(bot):
    slash = {each.qualified_name: each for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command)}
    blocks = []
    for key, title in {None: "Every game", **{key: each.game.title for key, each in installed().items()}}.items():
        subjects = defaultdict(list)
        for entry in catalogue(bot):
            if entry.game == key:
                subjects[entry.subject].append(f"- {_usage(entry, slash)}: {entry.about}")
        blocks.append(f"## {title}")
        for subject, lines in subjects.items():
            blocks += [f"### {subject}"] * (len(subjects) > 1) + ["\n".join(lines)]
    hosts = sorted(typer.main.get_command(app).commands.items())
    return _page(
        "Commands",
        "You do not need this list to play, since **More** on **My turn** shows all that you can do now. Options in "
        "brackets can be left out, and Discord explains each option as you type. **Apps** is in the menu that opens "
        "when you hold or right-click a post.",
        *blocks,
        "## The host's commands",
        "Add `--help` to any of these for its options.",
        "\n".join(f"- `timaeus {name}`: {command.help}" for name, command in hosts),
    )


def _campaign_settings(settings):
    rows = [(f"`{each.name}`", each.value, each.about) for each in settings.listed()]
    return _table(("Setting", "Default", "Meaning"), rows)


def _host_settings():
    """Each key that the code reads, with the first sentence that the example file has about it."""
    paragraphs = (ROOT / "config.example.toml").read_text("utf-8").split("\n\n")[1:]
    for key, variable in KEYS.items():
        (paragraph,) = (each for each in paragraphs if re.search(rf"^# {variable}\b", each, re.MULTILINE))
        yield f"`{key}`", f"`{variable}`", re.search(r"# (.+?[.?])(?:\s|$)", paragraph)[1]


def settings():
    games = (each.game for each in installed().values())
    return _page(
        "Settings",
        "`/campaign settings` shows a campaign's settings, and its GM changes one with `/campaign set`. A length can "
        "be `off`, and a new length applies from the next such wait.",
        "## Every game",
        _campaign_settings(TableSettings()),
        "A new campaign has `story` set to `posts` if [the bot can read them](story.md#just-write).",
        *(block for game in games for block in (f"## {game.title}", _campaign_settings(game.settings(game.new())))),
        "## The host's settings",
        "[`config.example.toml`](../config.example.toml) gives the defaults and says more about each key.",
        _table(("Key", "Environment variable", "Meaning"), _host_settings()),
    )


def glossary():
    pages = installed()["atlantis"].rulebook.all_pages(None)
    terms, table = (find_pages(title, pages)[0].body for title in ("Glossary", "At the table"))
    entries = [line for line in (*terms.splitlines(), *_MORE_TERMS) if line.startswith("**")]
    entries.sort(key=lambda line: re.sub(r"^\*\*(An? |The )?", "", line).lower())
    return _page(
        "Glossary",
        "These words come from `/rules`, which explains any other word that puzzles you, in any of the games.",
        "## At any table",
        table,
        "## In Atlantis",
        "\n".join(f"- {line}" for line in entries),
    )


def pages(bot):
    """The text of each generated page, by its path."""
    texts = {"commands": commands(bot), "settings": settings(), "glossary": glossary()}
    return {ROOT / f"docs/{name}.md": text for name, text in texts.items()}


async def _save():
    with TemporaryDirectory() as folder:
        async with open_table(Path(folder)) as table:
            return pages(table.env.bot)


if __name__ == "__main__":
    for path, text in asyncio.run(_save()).items():
        path.write_text(text, "utf-8")
