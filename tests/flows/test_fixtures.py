"""Every database and export that an earlier version wrote still opens, and can be played on."""

import json
import shutil
import sqlite3
from contextlib import closing
from itertools import count
from unittest import mock

import pytest

from tests.fixtures.make import FOLDERS
from timaeus_cogs import wording
from timaeus_cogs.cards import pages
from timaeus_rules.atlantis.commands.year import CloseYear
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_service.calls import Call, Person, Place
from timaeus_service.imports.layout import FORMAT
from timaeus_service.service import Service

every_format = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def holds(new, old):
    """A later version may add keys, but not change or drop any."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], each) for key, each in old.items())
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


def test_each_format_has_fixtures():
    assert {folder.name for folder in FOLDERS} >= {f"format-{each}" for each in range(1, FORMAT + 1)}


@every_format
async def test_an_old_database(folder, tmp_path):
    old = json.loads((folder / "export.json").read_bytes())["overview"]
    database = shutil.copy(folder / "database.sqlite", tmp_path)
    with closing(sqlite3.connect(database)) as connection:
        query = "select id, guild_id, channel_id from campaign join binding on id = campaign_id"
        campaign_id, *place = connection.execute(query).fetchone()
    gm = next(Person(int(each["id"]), each["name"]) for each in old["players"] if each["gm"])
    calls = (Call(number, Place(*place), gm) for number in count(1))
    service = Service(f"sqlite:///{database}", mock.Mock())
    try:
        await service.open()
        assert holds(json.loads((await service.exports.export(next(calls))).content)["overview"], old)
        sight = await service.campaigns.play(next(calls), ATLANTIS, CloseYear(old["year"]))
        assert sight.view.year == old["year"] + 1
        while post := await service.outbox.next(campaign_id, ()):
            assert pages(wording.word(post.event, post))
            await service.outbox.delivered(post)
        assert await service.privacy.erase(int(old["characters"][0]["player"])) == 1
    finally:
        await service.close()


@every_format
async def test_an_old_export(folder, server):
    content = (folder / "export.json").read_bytes()
    old, host = json.loads(content)["overview"], server.person("Hosea", organiser=True)
    (await host.imports(content)).accepted()
    new = (await host.export())["overview"]
    assert holds(new | {"players": new["players"][:-1]}, {key: each for key, each in old.items() if key != "deadline"})
    await host.does("catchup")
    (await host.presses(await host.does("year advance"), "Close the year")).accepted()
    assert server.posts(f"Year {old['year']} in summary")
