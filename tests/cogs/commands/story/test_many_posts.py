"""A chronicle with more posts than a page, a stretch, a search or a file can hold."""

import re

import pytest

from tests.cogs.commands.story.test_chronicle import found, opened
from tests.harness.databases import both_databases
from tests.harness.table import controls
from timaeus_cogs.commands.story import chronicle
from timaeus_service.chronicle import reading
from timaeus_service.chronicle.entries import handle_of, post_key
from timaeus_service.core.caller import Caller, Person, Place
from timaeus_service.history import catch_up, undo


@pytest.fixture(autouse=True)
def _small_measures(monkeypatch):
    monkeypatch.setattr(chronicle, "PAGE", 3)
    monkeypatch.setattr(reading, "STRETCH", 5)
    monkeypatch.setattr(reading, "MOST_FOUND", 2)
    monkeypatch.setattr(reading, "_REACH_OF_DIGESTS", 7)


def gulls(*pages):
    return [int(number) for page in pages for number in re.findall(r"Gull (\d+)", page.text)]


@both_databases
async def test_every_entry_of_a_long_year_can_be_listed_read_and_withdrawn(writing):
    ana = writing.ana
    posts = [await ana.writes(f"Gull {number}.") for number in range(13)]
    await posts[6].delete()
    await writing.env.settle()
    pages = [await ana.does("chronicle year")]
    while "More" in pages[-1].labels:
        pages.append(await ana.presses(pages[-1], "More"))
    assert gulls(*pages) == [0, 1, 2, 3, 4, 5, 7, 8, 9, 10, 11, 12]
    assert gulls(await ana.presses(pages[0], "Skip ahead")) < gulls(pages[-1])
    last = controls(pages[-1].messages[-1])[0]["options"][-1]["value"]
    entry = await ana.chooses(pages[-1], "Read one in full…", last)
    assert gulls(entry) == [12]
    assert "withdrawn" in (await ana.presses(entry, "Take it out")).text
    assert (await found(writing.ben, "gull 12")).startswith("0 entries")


async def test_the_buttons_of_earlier_versions_still_work(writing):
    posts = [await writing.ana.writes(f"Gull {number}.") for number in range(6)]
    service = writing.env.bot.service.chronicle
    caller = Caller(1, Place(writing.guild.id, writing.channel.id), Person(writing.ana.id, "Ana"))
    whole = (await service.year(caller, 1, reading.Bookmark(), 20)).entries
    assert (await service.year(caller, 1, reading.Bookmark(6), 20)).entries == whole[6:] != []
    (entry,) = (await service.entry(caller, handle_of(post_key(posts[0].id)), 1)).entries
    assert entry.passage.text == "Gull 0."


@both_databases
async def test_a_search_reads_on_past_what_only_seems_to_match(writing):
    gm, ana = writing.gm, writing.ana
    for text in ("Eir has a gull.", "Eir has a tern.", *["Their gull."] * 3):
        await ana.writes(text)
    assert (await found(gm, character="Eir")).startswith("2 entries")
    entry = await opened(gm, await gm.does("chronicle search", words="tern"), "Ione")
    await gm.goes_ahead(await gm.submits(await gm.presses(entry, "Edit (GM)"), text="Eir has an auk."))
    assert [(await found(gm, words))[0] for words in ("tern", "ione auk", "theron auk")] == ["0", "1", "0"]


async def test_posts_do_not_push_a_command_out_of_an_undos_reach(writing, monkeypatch):
    monkeypatch.setattr(undo, "MOST_ENTRIES", 3)
    await writing.ana.does("vignette", text="Snow on the quays.")
    for number in range(4):
        await writing.ana.writes(f"Gull {number}.")
    await writing.gm.presses(await writing.gm.does("undo"), "Undo")
    assert [(await found(writing.ana, words))[0] for words in ("quays", "gull 3")] == ["0", "1"]


async def test_catching_up_stops_counting_posts(writing, monkeypatch):
    monkeypatch.setattr(catch_up, "MOST_POSTS", 2)
    await writing.wait(hours=7)
    posts = [await writing.ana.writes(f"Gull {number}.") for number in range(3)]
    recap = (await writing.ben.does("catchup")).text
    assert "Ana wrote at least 2 posts." in recap
    assert f"/{posts[0].id}>" in recap


async def test_the_book_comes_in_volumes(writing, monkeypatch):
    monkeypatch.setattr(chronicle, "UPLOAD_LIMIT", 3500)
    for number in range(2):
        await writing.ana.writes(f"Gull {number}. {'x' * 1900}")
        await writing.close_year()
    answer = await writing.ben.does("chronicle book", form="markdown")
    assert [each.attachments[0].filename for each in answer.messages] == ["poseidonis-1.md", "poseidonis-2.md"]
    assert "volume 1 of the book of Poseidonis, with year 1. Download it, and open it anywhere. Another" in answer.text
    assert answer.text.endswith("It is the last.")
