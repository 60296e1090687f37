"""Erasing each person from campaigns that hold every kind of text, as each format stored them."""

import json
import re
from functools import lru_cache

import pytest

from tests.fixtures.make import FOLDERS
from tests.fixtures.stories import SAME_WORDS, STORIES
from tests.harness import erasing
from tests.harness.command_line import timaeus
from tests.harness.databases import contents, on_postgres, query
from tests.service.privacy.test_privacy import erase
from tests.service.upkeep.test_upgrades import holds, moving_on, overview_for, serving, stranger_to
from timaeus_cogs.plugins.registry import installed

every_story = pytest.mark.parametrize(
    "folder", [each / game for each in FOLDERS for game in STORIES], ids=lambda each: "/".join(each.parts[-2:])
)
PIECES = re.compile(r"(diary|scrap|the well|the traitor|motivation|class|boats|fleet|assumption|honour) by-\w+", re.I)
"""The names of the game's pieces, which stay."""
PEOPLE = ("dion", "cleo", "ana", "fay", "greta")
"""Ben is never erased, so that the campaign is not purged."""


@lru_cache(2)
def signed_texts(stored):
    """A signed text has no quotation mark in it, so only the stretches with a signature are searched."""
    signed = '"'.join(each for each in stored.split('"') if "by-" in each)
    return set(re.findall(r"\b\w++ \w++ by-\w+", PIECES.sub("", signed)))


def texts_by(name, stored):
    return {each for each in signed_texts(stored) if f"by-{name}" in each}


def first_campaign(url):
    tables = (f"{name} where campaign_id = 1" for name in ("record", "prose", "journal", "holder", "writer"))
    return str([query(url, f"select * from {each}") for each in ("campaign where id = 1", *tables)])


@every_story
async def test_each_erasure_takes_all_of_one_persons_words_and_none_of_anothers(folder, tmp_path):
    people, old = (json.loads((folder / name).read_bytes()) for name in ("people.json", "export.json"))
    url, gm = f"sqlite:///{tmp_path}/database.sqlite", old["seats"][0]
    async with serving(folder, tmp_path) as (service, call):
        assert "deleted speech" not in str(contents(url))
        for name in PEOPLE:
            if name == "greta":
                await service.campaigns.play(call(gm), installed()[folder.name].game, moving_on(old["overview"]))
                assert await overview_for(service, call(gm))
            before = first_campaign(url)
            assert texts_by(name, before)
            await erasing.erase(service, people[name])
            after = first_campaign(url)
            assert texts_by(name, after) == set()
            assert [each for each in (name.title(), str(people[name])) if each in after] == []
            # The GM's edit of Ben's speech goes with her, and it quotes him.
            lost = {
                each for other in people.keys() - {name} for each in texts_by(other, before) - texts_by(other, after)
            }
            assert lost <= ({"mended speech by-ben"} if name == "greta" else set())
            assert SAME_WORDS in after


@on_postgres
async def test_a_campaign_is_imported_whole_into_postgres_and_one_person_is_erased_from_it(server):
    folder, service = FOLDERS[-1] / "atlantis", server.env.bot.service
    ana, content = json.loads((folder / "people.json").read_bytes())["ana"], (folder / "export.json").read_bytes()
    host = stranger_to(content, server)
    server.channel = server.guild.create_text_channel("anew")  # The first channel's id may be the same as Ana's.
    (await host.imports(content)).accepted()
    old, new = json.loads(content), await host.export()
    assert holds(new["history"][: len(old["history"])], old["history"])
    assert holds(new["campaign"]["awards"], old["campaign"]["awards"])
    before, theirs = server.on_disk().decode(), (await service.privacy.export(ana)).decode()
    assert texts_by("ana", before)
    assert texts_by("ana", theirs)
    await erasing.erase(service, ana)
    after = server.on_disk().decode()
    assert signed_texts(after) == signed_texts(before) - texts_by("ana", before)
    assert str(ana) not in after


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
async def test_a_former_holders_secrets_stay_theirs_until_they_are_erased(folder, tmp_path):
    people = json.loads((folder / "cities/people.json").read_bytes())
    theirs = f"select id from record where campaign_id = 1 and audience = 'person:{people['dion']}'"
    url = f"sqlite:///{tmp_path}/database.sqlite"
    async with serving(folder / "cities", tmp_path) as (service, _):
        await erasing.erase(service, people["greta"])
        assert len(ids := query(url, theirs)) == 3
        await erasing.erase(service, people["dion"])
    assert set(ids).isdisjoint(query(url, "select id from record where kind like 'cities.%'"))


async def test_words_in_a_seat_that_was_handed_over_are_erased_from_an_imported_copy(playing):
    await playing.ana.does("say", text="Frost on the oleanders.")
    await playing.ana.confirms("campaign handover", to=playing.cleo)
    (await playing.gm.imports(await playing.gm.export(), playing.guild.create_text_channel("copy"))).accepted()
    assert "erased from 2 campaigns" in (await erase(playing.ana)).text
    assert b"leanders" not in playing.on_disk()


@every_story
async def test_the_book_of_an_export_has_nothing_that_was_deleted_or_withdrawn(folder, tmp_path):
    result = await timaeus("book", folder / "export.json", "-o", tmp_path / "book.html")
    assert result.exit_code == 0, result.output
    book = (tmp_path / "book.html").read_text("utf-8")
    assert [each in book for each in ("An edited speech", "A deleted speech", "A withdrawn")] == [True, False, False]
