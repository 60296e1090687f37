"""Names that outlive the code: databases hold them, posted messages carry them, or people have learned to type them.

Each is pinned in a list beside this file, so that renaming a class or moving a module cannot change one unnoticed.
"""

import inspect
import pkgutil
import re
from importlib import import_module
from pathlib import Path
from typing import get_args

import discord
import pytest
from discord import app_commands

from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.forms import Form
from timaeus_rules.atlantis.world import news
from timaeus_rules.core.events import Event
from timaeus_rules.core.game import Command
from timaeus_service.core.table_command import TableCommand

PACKAGES = ("timaeus_rules", "timaeus_service", "timaeus_cogs")
GAMES = ("atlantis", "cities", "drives")


def modules():
    for package in map(import_module, PACKAGES):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            yield import_module(module.name)


def defined():
    """Return everything that a module has named, or has put in a dictionary that it has named."""
    named = [each for module in modules() for each in vars(module).values()]
    return named + [each for mapping in named if isinstance(mapping, dict) for each in mapping.values()]


def subclasses(*bases):
    classes = {each for each in defined() if inspect.isclass(each) and set(bases) & set(each.__mro__[1:])}
    return [each for each in classes if each.__module__.startswith(PACKAGES) and not inspect.isabstract(each)]


def journal():
    """A command whose class is renamed keeps its old name by setting `journal_name`.

    Two games may use one name, so each is listed under its game. The service also records some names outright.
    """
    for command in subclasses(Command, TableCommand):
        game = next((game for game in GAMES if game in command.__module__.split(".")), "table")
        yield f"{game}.{command.journal_name}"
    for module in modules():
        if module.__name__.startswith("timaeus_service"):
            source = Path(module.__file__).read_text("utf-8")
            names = re.findall(r'(?:\.record\(\w+,|^COMMAND =|^REACT =) "(\w+)"', source, re.MULTILINE)
            yield from (f"table.{name}" for name in names)


def events():
    return (event.kind for event in subclasses(Event) if "kind" in vars(event))


def news_types():
    return (get_args(item.model_fields["type"].annotation)[0] for item in subclasses(news.Item))


def buttons():
    return (each.action for each in defined() if isinstance(each, Button))


def forms():
    return (each.key for each in defined() if isinstance(each, Form))


def slash_commands(tree):
    """A line is a command, its options with `?` after those that may be left out, and the values of their choices."""
    for command in tree.walk_commands():
        if isinstance(command, app_commands.Command):
            words = [command.qualified_name.replace(" ", "/")]
            for option in command.parameters:
                words.append(f"{option.display_name}{'' if option.required else '?'}:{option.type.name}")
                words += [f"{option.display_name}={choice.value}".replace(" ", "_") for choice in option.choices]
            yield " ".join(words)
    for kind in (discord.AppCommandType.message, discord.AppCommandType.user):
        yield from (f"{kind.name}-menu/{menu.name.replace(' ', '_')}" for menu in tree.get_commands(type=kind))


def facts(lines):
    return {f"{name} {word}".strip() for name, *words in map(str.split, lines) for word in ("", *words)}


def check(pins, lines):
    file = Path(__file__).with_name(f"{pins}.txt")
    pinned, present = set(file.read_text("utf-8").splitlines()), set(lines)
    lost = sorted(facts(pinned) - facts(present))
    assert not lost, f"These names are stored or shown, so they cannot change. Give them back: {lost}"
    new = "\n".join(sorted(present - pinned))
    assert not new, f"Pin each new name by putting its one line in tests/names/{file.name}:\n{new}"


@pytest.mark.parametrize("names", [journal, events, news_types, buttons, forms])
def test_no_stored_name_has_moved(names):
    check(names.__name__, names())


async def test_no_slash_command_or_option_has_moved(server):
    check("slash_commands", slash_commands(server.env.bot.tree))
