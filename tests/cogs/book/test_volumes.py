"""A book that is too big for one file."""

import io
import json
import re

import pytest

from tests.cogs.book.exports import item, speech, story
from timaeus_cogs.book import write_book
from timaeus_cogs.book.volumes import write_volumes
from timaeus_cogs.commands.story import book_writer
from timaeus_rules.core.seats import GM
from timaeus_rules.refusal import Refusal
from timaeus_service.chronicle.entries import EntryAmended
from timaeus_service.core.bulk.spools import temporary_file
from timaeus_service.core.state.scenes import SceneOpened

LIMIT = 45_000


def long_story(lengths, filling="x"):
    """From year 5 on, each year has this many speeches of 1,000 characters. Each says its year and its number."""
    export = story()
    for year, length in enumerate(lengths, 5):
        said = (speech(f"Said{year}n{n}. {filling * 1000}", key=f"speech:{year}-{n}") for n in range(length))
        export["history"] += [item(each, year) for each in said]
    export["history"] = [{"voided": False} | each for each in export["history"]]
    return export


def volumes_of(export, form="html", limit=LIMIT):
    return list(map(book_writer.Volume._make, write_volumes(io.BytesIO(json.dumps(export).encode()), form, limit)))


def said_in(volume):
    return [(int(year), int(n)) for year, n in re.findall(rb"Said(\d+)n(\d+)", volume.content)]


@pytest.mark.parametrize("form", ["html", "markdown"])
def test_a_book_that_fits_is_the_one_that_the_host_would_make(form):
    export = long_story([3])
    assert volumes_of(export, form, 2**20) == [(0, "", True, write_book(export, form))]


@pytest.mark.parametrize(("form", "filling"), [("html", "x"), ("markdown", "x"), ("html", "&")])
def test_volumes_have_whole_chapters_and_everything_once(form, filling):
    volumes = volumes_of(long_story([4] * 14, filling), form)
    assert [each for volume in volumes for each in said_in(volume)] == [(y, n) for y in range(5, 19) for n in range(4)]
    assert all(len(said_in(each)) % 4 == 0 and len(each.content) <= LIMIT for each in volumes)
    assert [(each.number, each.is_last) for each in volumes] == [
        (number, number == len(volumes)) for number in range(1, len(volumes) + 1)
    ]
    for words in (b"The harbour freezes", b"The tides keep time", b"It was warm once"):
        assert sum(words in each.content for each in volumes) == 1
    assert b"The tides keep time" in volumes[-1].content


def test_each_volume_stands_by_itself():
    for volume in volumes_of(long_story([4] * 14)):
        page = volume.content.decode()
        assert f"<title>Poseidonis, volume {volume.number}</title>" in page
        assert set(re.findall('href="#([^"]+)"', page)) <= set(re.findall(' id="([^"]+)"', page))


def test_a_chapter_is_cut_only_if_no_volume_could_hold_it():
    volumes = volumes_of(long_story([70, 10]))
    assert [each for volume in volumes for each in said_in(volume)] == [(5, n) for n in range(70)] + [
        (6, n) for n in range(10)
    ]
    assert all(len(each.content) <= LIMIT for each in volumes)
    assert sum(b"Said6" in each.content for each in volumes) == 1


def test_a_scene_stays_whole_in_the_volume_where_it_opened():
    export = long_story([20, 20, 20])
    opening = item(SceneOpened(title="The long night", cast=(), in_scene="a" * 12), 5, voided=False)
    export["history"] += [opening, item(speech("Dawn at last.", key="speech:a", in_scene="a" * 12), 7, voided=False)]
    (volume,) = (each for each in volumes_of(export) if b"Dawn at last." in each.content)
    assert (b"The long night" in volume.content, {year for year, _ in said_in(volume)}) == (True, {5})


def test_volumes_leave_out_what_is_secret_struck_or_undone():
    export = long_story([20, 20, 20])
    more = (
        item(EntryAmended(key="speech:5-0", struck=True), 7, voided=False),
        item(EntryAmended(key="speech:5-1", text="Mended."), 7, voided=False),
        item(speech("Whispered.", key="speech:a", audience=GM), 7, voided=False),
        item(speech("Unsaid.", key="speech:b"), 7, voided=True),
    )
    export["history"] += more
    book = b"".join(each.content for each in volumes_of(export))
    shown = [words for words in (b"Said5n0.", b"Said5n1.", b"Mended.", b"Whispered", b"Unsaid") if words in book]
    assert shown == [b"Mended."]


def test_a_book_that_no_volume_can_hold_is_refused():
    with pytest.raises(Refusal, match="timaeus book"):
        volumes_of(long_story([1]), limit=100)


async def test_a_long_book_is_written_by_another_process(monkeypatch):
    export = long_story([20, 20, 20])
    expected = volumes_of(export)
    monkeypatch.setattr(book_writer, "LONGEST_IN_A_THREAD", 0)
    monkeypatch.delattr(book_writer, "_written")
    with temporary_file() as file:
        file.write(json.dumps(export).encode())
        assert [each async for each in book_writer.BookWriter().volumes(file, "html", LIMIT)] == expected
