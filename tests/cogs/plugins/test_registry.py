"""Games as plug-ins: shared code knows none of them, they cannot clash, and the host chooses which to offer."""

import re
from dataclasses import replace
from importlib import import_module, metadata
from pathlib import Path
from types import ModuleType

import pytest
from discord import app_commands

from tests.harness.checkout import ROOT
from tests.harness.table import read
from timaeus_bot import SettingsError, create_bot, load_settings
from timaeus_cogs.commands.all_cogs import COGS
from timaeus_cogs.plugins import registry
from timaeus_cogs.plugins.routes import GameError, modules_in
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.forms import Form
from timaeus_rules.core.events import Event
from timaeus_rules.core.game import TableChanged
from timaeus_service.core.unit_of_work import NoListener
from timaeus_service.deadlines import waits
from timaeus_service.service import Service
from timaeus_storage.errors import StorageError

SOURCES = [path for layer in ("bot", "cogs", "service", "storage", "rules") for path in ROOT.glob(f"{layer}/**/*.py")]
NOT_OFFERED = "which this bot's host does not offer"


def test_shared_code_names_no_game():
    """The migrations and the restore of a backup from 0.1.0 deal with rows that are as that release wrote them."""
    own = {*registry.installed(), "demo", "migrations", "carry_over"}
    names = re.compile(r"atlantis|fallen.cities|drives.and.traits|([\"'.]|import .*)(cities|drives)\b", re.IGNORECASE)
    shared = [path for path in SOURCES if own.isdisjoint(path.relative_to(ROOT).with_suffix("").parts)]
    assert len(shared) > 100
    assert [path.name for path in shared if names.search(path.read_text("utf-8"))] == []


def test_every_module_with_a_handler_is_gathered():
    places = [
        *map(import_module, registry.SHARED_HANDLERS),
        *(place for each in registry.installed().values() for place in each.handlers),
    ]
    gathered = {Path(module.__file__) for module in modules_in(places)}
    marks = re.compile(r"\.(pressed|submitted)\b[\n(]|\b(word|brief|list_duty)\.register")
    assert {path for path in SOURCES if marks.search(path.read_text("utf-8"))} - gathered == set()


def with_handler(mark):
    """Return the three games, the last of which has gained a module with one more handler."""

    async def handler(ask): ...

    module = ModuleType(handler.__module__)
    module.handler = mark(handler)
    *others, last = registry.installed().values()
    return [*others, replace(last, handlers=[*last.handlers, module])]


@pytest.mark.parametrize(
    ("mark", "message"),
    [
        (Button("flee", "Run").pressed, 'Both atlantis .* and cities .* have the button "flee"'),
        (Button("join", "Come").pressed, 'Both Timaeus itself .* and cities .* have the button "join"'),
        (Form("drives-check", "Test", ()).submitted, 'Both drives .* and cities .* have the form "drives-check"'),
    ],
)
def test_a_clash_names_both_games_and_overwrites_nothing(mark, message):
    with pytest.raises(GameError, match=message):
        registry.routes_for(with_handler(mark))
    assert registry.routes_for(list(registry.installed().values())).buttons == registry.routes().buttons


def test_two_games_cannot_share_an_option_or_an_event_kind():
    atlantis, drives, _ = registry.installed().values()
    with pytest.raises(GameError, match='Both atlantis and drives have the option of /campaign create "ice"'):
        registry.routes_for([atlantis, replace(drives, creation=atlantis.creation)])
    with pytest.raises(
        TypeError, match=r'drives\.events\.ChapterBegun and .*Copy have the event kind "drives.chapter"'
    ):

        class Copy(Event):
            kind = "drives.chapter"


class SecondHelp(Cog):
    @app_commands.command()
    async def help(self, interaction): ...


@pytest.mark.parametrize(("cog", "name"), [(COGS[0], f'cog "{COGS[0].__name__}"'), (SecondHelp, 'command "/help"')])
async def test_two_games_cannot_share_a_cog_or_a_command(tmp_path, monkeypatch, cog, name):
    monkeypatch.setattr(registry, "offered", lambda keys: [replace(registry.installed()["drives"], cogs=[cog])])
    (tmp_path / "config.toml").write_text("")
    async with create_bot(load_settings(tmp_path / "config.toml")) as bot:
        with pytest.raises(GameError, match=f"Both Timaeus itself and drives have the {name}"):
            await bot.add_cogs()


@pytest.mark.parametrize(
    ("name", "value", "why"),
    [
        ("chess", "no_such_package:PLUGIN", "No module named"),
        ("chess", "timaeus_cogs.games.drives.guide:GUIDE", "it is not a Plugin"),
        ("chess", "timaeus_cogs.games.drives.plugin:PLUGIN", "its key must be its entry point's name"),
    ],
)
def test_a_broken_game_is_named(monkeypatch, name, value, why):
    monkeypatch.setattr(metadata, "entry_points", lambda group: [metadata.EntryPoint(name, value, group)])
    with pytest.raises(GameError, match=f"The game chess, from {value}, cannot be loaded: {why}"):
        registry.installed.__wrapped__()


def test_a_game_words_only_its_own_events(monkeypatch):
    atlantis, drives, _ = registry.installed().values()
    monkeypatch.setattr("timaeus_cogs.games.drives.plugin.PLUGIN", replace(drives, handlers=atlantis.handlers))
    with pytest.raises(GameError, match=r'The game drives, .* words the event kind "atlantis\.'):
        registry.installed.__wrapped__()


async def test_a_deadline_that_ends_no_wait_is_an_error_and_not_a_loop(playing, monkeypatch):
    monkeypatch.setattr(registry.installed()["atlantis"].game, "on_deadline", TableChanged())
    async with playing.env.bot.service.extension(lambda books: books).reading() as visit:
        campaign = await visit.load(1)
        campaign.deadline.overdue = True
        with pytest.raises(RuntimeError, match="did not end its wait"):
            waits.end_finished_waits(campaign)


def test_the_setting(tmp_path, monkeypatch):
    def offered(text):
        (config := tmp_path / "config.toml").write_text(text)
        return [each.key for each in registry.offered(load_settings(config).games)]

    assert offered("") == ["atlantis", "drives", "cities"]
    assert (
        offered('games = ["Cities", "drives", "cities"]') == offered('games = "cities drives"') == ["cities", "drives"]
    )
    with pytest.raises(
        SettingsError, match=r'line 1: games cannot be used.* "drivs" installed. Did you mean drives\?$'
    ):
        offered('games = ["drivs"]')
    for nothing in ("games = []", "games = 3", "games = [3]"):
        with pytest.raises(SettingsError, match="List one or more games"):
            offered(nothing)
    with pytest.raises(SettingsError, match=r"there is no key monitor\.games"):
        offered('[monitor]\ngames = ["drives"]')
    monkeypatch.setenv("TIMAEUS_GAMES", "drives, atlantis")
    assert offered('games = ["cities"]') == ["drives", "atlantis"]


async def offer(table, *keys, **downtime):
    table.simulation.settings = table.simulation.settings.model_copy(update={"games": keys or None})
    await table.restart(**downtime)


def deadline(table):
    return table.rows("select due_at, seconds_left from deadline")[0]


async def test_a_game_that_is_not_offered_waits_whole_until_it_is_again(playing):
    gm, ana, lounge = playing.gm, playing.ana, playing.guild.create_text_channel("lounge")
    await gm.does("deadline set", when="30 hours")
    before = await gm.export()
    await offer(playing, "drives", days=3)
    assert "no longer offers this game" in read(playing.posts()[-1])

    tree = playing.env.bot.tree
    assert {"drives", "campaign", "rules"} <= (names := {each.name for each in tree.get_commands()})
    assert names.isdisjoint({"character", "gm", "cities", "commander"})
    _, game = tree.get_command("campaign").get_command("create").parameters
    assert [each.value for each in game.choices] == ["drives"]
    assert "three drives" in (await ana.does("rules", where=lounge)).text

    for person, command in ((ana, "me"), (ana, "rules"), (gm, "campaign resume"), (gm, "undo")):
        assert NOT_OFFERED in await person.is_refused(command)
    assert NOT_OFFERED in (await ana.presses(playing.board(), "My turn")).text
    assert NOT_OFFERED in (await gm.imports(before, where=lounge)).text
    await playing.wait(days=5)
    assert (await gm.export())["campaign"]["state"] == before["campaign"]["state"]
    assert b"The harbour freezes" in await ana.downloads("chronicle book")

    await offer(playing)
    assert deadline(playing)[1] == pytest.approx(30 * 3600, abs=60)
    await gm.does("campaign resume")
    assert await playing.phase() == (1, "reflexive")
    await ana.does("character sheet")


async def delete(gm):
    answer = await gm.does("campaign delete")
    for _ in range(2):
        answer = (await gm.presses(answer, answer.labels[0])).accepted()


async def test_it_can_still_be_erased_from_deleted_and_purged(playing):
    gm, ana = playing.gm, playing.ana
    await ana.does("say", text="The canals remember.")
    await delete(gm)
    await offer(playing, "cities")
    await gm.does("campaign undelete")
    assert deadline(playing)[0] is None

    assert b"canals remember" in playing.on_disk()
    assert "erased from 1 campaign" in (await ana.presses(await ana.does("privacy erase"), "Erase my data")).text
    assert b"canals remember" not in playing.on_disk()

    await delete(gm)
    await playing.wait(days=31)
    assert playing.rows("select id from campaign") == []


async def test_a_database_with_a_game_that_is_not_installed_is_left_alone(table):
    await table.simulation.stop()
    before = table.snapshot()
    service = Service(table.simulation.settings.database.url, NoListener(), games=registry.hosted()[1:])
    with pytest.raises(StorageError, match="1 campaign of a game that is not installed: atlantis"):
        await service.open()
    await service.close()
    assert table.snapshot() == before
    await table.simulation.start()
