"""Every database and export that an earlier version wrote still opens, and can be played on."""

import json
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from itertools import count
from unittest import mock

import pytest

from tests.fixtures.make import FOLDERS
from tests.harness.erasing import erase
from timaeus_cogs.plugins.registry import hosted, installed
from timaeus_cogs.ui.widgets.cards import pages
from timaeus_cogs.wording import posts
from timaeus_rules.atlantis.commands.year.phases import CloseYear
from timaeus_rules.cities.commands.missions import EndWait
from timaeus_rules.drives.commands.table import BeginChapter
from timaeus_service.core.bulk.export_format import FORMAT
from timaeus_service.core.caller import Caller, Person, Place
from timaeus_service.service import Service

CAMPAIGNS = [each.parent for folder in FOLDERS for each in sorted(folder.rglob("export.json"))]
every_campaign = pytest.mark.parametrize("folder", CAMPAIGNS, ids=lambda each: "/".join(each.parts[-2:]))


def holds(new, old):
    """A later version may add keys, but not change or drop any."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], each) for key, each in old.items())
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


def test_each_format_has_fixtures():
    assert {folder.name for folder in FOLDERS} >= {f"format-{each}" for each in range(1, FORMAT + 1)}


def moving_on(overview):
    """A GM's command that takes the campaign to its next year, chapter or phase."""
    return {"atlantis": CloseYear(overview["year"]), "drives": BeginChapter(), "cities": EndWait()}[overview["game"]]


@asynccontextmanager
async def serving(folder, tmp_path):
    """A service on a copy of the database, and a function that makes someone's call in one of its campaigns."""
    database = shutil.copy(folder / "database.sqlite", tmp_path)
    with closing(sqlite3.connect(database)) as connection:
        query = "select id, guild_id, channel_id from campaign join binding on id = campaign_id"
        places = {campaign_id: Place(*place) for campaign_id, *place in connection.execute(query)}
    numbers, key = count(1), folder / "key.txt"

    def call(player, campaign_id=1):
        return Caller(next(numbers), places[campaign_id], Person(int(player["id"]), player["name"]))

    service = Service(f"sqlite:///{database}", mock.Mock(), key.read_text() if key.exists() else "", games=hosted())
    try:
        await service.open()
        yield service, call
    finally:
        await service.close()


async def overview_for(service, call):
    async with service.exports.for_caller(call) as export:
        return json.load(export.file)["overview"]


@every_campaign
async def test_an_old_database(folder, tmp_path):
    old = json.loads((folder / "export.json").read_bytes())["overview"]
    gm = next(each for each in old["players"] if each["gm"])
    async with serving(folder, tmp_path) as (service, call):
        assert holds(await overview_for(service, call(gm)), old)
        await service.campaigns.play(call(gm), installed()[old["game"]].game, moving_on(old))
        new = await overview_for(service, call(gm))
        assert (new["year"], new["phase"]) != (old["year"], old["phase"])
        while post := await service.outbox.next(1, ()):
            assert pages(posts.word(post.event, post))
            await service.outbox.delivered(post)
        assert await erase(service, int(old["characters"][0]["player"]))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
async def test_secrets_that_an_old_import_left_sealed_open_for_their_player(folder, tmp_path):
    ana = json.loads((folder / "cities/export.json").read_bytes())["seats"][1]
    async with serving(folder / "cities", tmp_path) as (service, call):
        odile = (await overview_for(service, call(ana, 2)))["characters"][0]
    assert (odile["loyalty"], odile["wish"]) == (8, "revolution")


def stranger_to(export, server):
    """The simulator counts its ids, so a new member can have the id of someone in a fixture."""
    members = (server.person("Hosea", organiser=True) for _ in range(50))
    return next(each for each in members if str(each.id).encode() not in export)


async def check_that_first_holders_are_said_to_be_unknown(gm, anyone):
    """A released export does not say who held a seat first, so their words stay, and whoever erases is told."""
    assert "speech by-dion" in (await gm.does("chronicle search", words="speech")).text
    assert "cannot tell whether any are yours" in (await anyone.does("privacy erase")).text


@every_campaign
async def test_an_old_export(folder, server):
    content = (folder / "export.json").read_bytes()
    if (folder / "key.txt").exists():
        shutil.copy(folder / "key.txt", server.database.with_suffix(".key"))
    old, host = json.loads(content)["overview"], stranger_to(content, server)
    assert "cannot tell" not in (await server.cleo.does("privacy show")).text
    (await host.imports(content)).accepted()
    if folder.parent == FOLDERS[0]:
        await check_that_first_holders_are_said_to_be_unknown(host, server.cleo)
    new = (await host.export())["overview"]
    assert holds(new | {"players": new["players"][:-1]}, {key: each for key, each in old.items() if key != "deadline"})
    await host.does("catchup")
    if old["game"] == "atlantis":
        (await host.presses(await host.does("year advance"), "Close the year")).accepted()
    elif old["game"] == "drives":
        await host.does("drives chapter", title="Onward")
    else:
        await host.confirms("commander next")
    new = (await host.export())["overview"]
    assert (new["year"], new["phase"]) != (old["year"], old["phase"])
