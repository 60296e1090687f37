"""What the import makes of files that have been saved again, damaged, or built to do harm."""

import gzip
import io
import json
import os
import random
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fixtures.make import FOLDERS
from tests.harness.rules.atlantis import Game
from tests.harness.rules.chaos import random_command
from timaeus_cogs.plugins.registry import hosted
from timaeus_cogs.ui.widgets.cards import pages
from timaeus_cogs.wording import posts
from timaeus_cogs.wording.event_sentences import brief
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.validation import checks
from timaeus_rules.core.events import read_event
from timaeus_rules.core.validation import Counts, parts
from timaeus_rules.refusal import Refusal
from timaeus_service.posts.outbox import Dispatch
from timaeus_service.secrets.keys import Keys
from timaeus_service.transfer import checks as checking
from timaeus_service.transfer import json_reader, json_scanner
from timaeus_service.transfer.json_reader import ExportFile
from timaeus_service.transfer.unsealing import Unsealer
from timaeus_service.transfer.validated_export import validate

TEXT = (FOLDERS[-1] / "export.json").read_text("utf-8")
EXPORT = json.loads(TEXT)
LURE = "[free](https://example.com) @everyone"
GONE = object()
NO_KEYS = Unsealer(Keys(FOLDERS[-1] / "none.db"), afresh=False)
ROUNDS = int(os.environ.get("STATEFUL_ROUNDS", 1))
"""The random tests here grow with it, as the stateful one does."""


def checked(content):
    with ExitStack() as files:
        validated = validate(
            ExportFile(io.BytesIO(content)), {each.game.key: each.interface for each in hosted()}, NO_KEYS, files
        )
        return replace(validated, records=list(validated.records), awards=list(validated.awards))


def contents(content):
    validated = checked(content)
    return validated.document, validated.records, validated.awards, validated.deadline


def refusal(content):
    with pytest.raises(Refusal) as refused:
        checked(content.encode() if isinstance(content, str) else content)
    return str(refused.value)


def places(value, path=()):
    for step, each in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield (*path, step), each
        yield from places(each, (*path, step))


def changed(*changes):
    export = json.loads(TEXT)
    for path, value in changes:
        holder = export
        for step in path[:-1]:
            holder = holder[step]
        if value is GONE:
            del holder[path[-1]]
        else:
            holder[path[-1]] = value
    return json.dumps(export).encode()


PLACES = {path: value for path, value in places(EXPORT) if path[0] != "overview"}


def test_however_it_was_saved():
    windows = TEXT.replace("\n", "\r\n")
    encodings = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
    expected = contents(TEXT.encode())
    for content in (
        *map(windows.encode, encodings),
        f"\ufeff{windows}".encode("utf-16-be"),
        gzip.compress(TEXT.encode()),
    ):
        assert contents(content) == expected


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"last_id"', "“last_id”", "curly quote"),
        ('"last_id"', '// note\n"last_id"', "comment"),
        ('"last_id": ', '"last_id": 1, "last_id": ', "given twice"),
        ('"last_id": ', '"last_id": ' + "9" * 5000, "too large"),
        ('"seconds_left": null', '"seconds_left": NaN', "not a finite number"),
        ('"year_emoji": "🎲"', '"year_emoji": "@everyone"', "not one emoji"),
        ('"joining": true', '"joining": "true"', "valid boolean"),
        ('"timezone": "UTC"', '"timezone": "../etc"', "no time zone"),
        ('"text": "The outer', '"text": "\\ud800', "control character"),
    ],
    ids=lambda text: text[:20],
)
def test_the_cause_and_the_line_are_named(old, new, cause):
    line = TEXT[: TEXT.index(old)].count("\n") + 1
    said = refusal(TEXT.replace(old, new, 1).replace("\n", "\r\n").encode("utf-16"))
    assert cause in said
    assert f"line {line}" in said


def test_what_is_no_export():
    assert "cut short" in refusal(TEXT[:2000])
    assert "cut short" in refusal(gzip.compress(TEXT.encode())[:500])
    assert "line 2 has a byte" in refusal('{\n"name": "Zoë"}'.encode("cp1252"))
    assert "empty" in refusal(b"")
    assert "no format" in refusal("[1]")
    assert "version 3" in refusal(changed((("campaign", "version"), 3)))
    assert "last_id" in refusal(changed((("campaign", "last_id"), 4)))
    assert "last_number" in refusal(changed((("campaign", "last_number"), 4)))
    assert "repeats" in refusal(changed((("campaign", "awards"), EXPORT["campaign"]["awards"] * 2)))


def test_keys_in_any_order_and_a_file_much_longer_than_the_window(monkeypatch):
    expected = contents(TEXT.encode())
    monkeypatch.setattr(json_scanner, "WINDOW", 600)
    monkeypatch.setattr(json_reader, "_CHUNK", 101)
    backwards = {**dict(reversed(EXPORT.items())), "campaign": dict(reversed(EXPORT["campaign"].items()))}
    assert contents(json.dumps(backwards).encode()) == expected
    assert contents(TEXT.replace("\n", "\r\n").encode("utf-16")) == expected
    assert ExportFile(io.BytesIO(TEXT.encode())).whole() == EXPORT
    last = TEXT.rindex('"voided": false')
    line = TEXT[:last].count("\n") + 1
    assert f"line {line}, history[" in refusal(TEXT[:last] + TEXT[last:].replace("false", "7", 1))
    assert f"line {line} has a single quote" in refusal(TEXT[:last] + TEXT[last:].replace('"', "'", 2))


_BOMBS = """
import asyncio, gzip, io, resource
from timaeus_rules.refusal import Refusal
from timaeus_service.transfer.imports import Imports
resource.setrlimit(resource.RLIMIT_DATA, (250 << 20, 250 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (15, 15))

def packed(start, middle=b"", times=0, end=b""):
    return gzip.compress(start) + gzip.compress(middle * 1000) * (times // 1000) + gzip.compress(end)

async def check(bomb):
    try:
        async with Imports(None, {}, None).checked(io.BytesIO(bomb), afresh=False, limited=True):
            pass
    except Refusal as refusal:
        print(refusal)

export, emoji = b'{"format": 1, "seats": [], "history": [], "campaign": ', "🎲".encode()
for bomb in (
    gzip.compress(bytes(1 << 20)) * 8000,
    packed(export, b"[", 1_000_000),
    packed(export + b"[" * 500 + b"]" * 500 + b"}"),
    packed(export + b"[", b"[],", 15_000_000, b"[]]}"),
    packed(b'{"format": 1, "history": [', b"{},", 15_000_000, b"{}]}"),
    packed(export, b"9", 20_000_000, b"}"),
    packed(export + b"1e999999999}"),
    packed(export + b'"', emoji, 16_000_000, b'"}'),
    packed(export + b"[", b'"' + emoji * 4000 + b'",', 4000, b'""]}'),
):
    asyncio.run(check(bomb))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
def test_bombs_are_refused_within_a_cap_on_memory_and_time():
    said = subprocess.run([sys.executable, "-c", _BOMBS], capture_output=True, text=True, check=True).stdout
    causes = ("256 MiB", "nested", "nested", "values", "values", "too large", "finite", "longer text", "characters")
    assert [cause for cause, line in zip(causes, said.splitlines(), strict=True) if cause not in line] == []


def check_harmless(content):
    """It is refused, or else all of it can be put into words, with nothing live in them."""
    try:
        validated = checked(content)
    except Refusal:
        return
    seats = validated.document.table.seats(validated.holders)
    history = [read_event(each["kind"], each["body"]) for each in validated.records]
    for event in (*history, ATLANTIS.board(validated.document.state, seats)):
        post = Dispatch(1, 1, 1, datetime.now(UTC), event, 1, False, {}, None, seats, {}, {}, tuple(history), "", None)
        brief(event, seats)
        if event.venues:
            card = posts.word(event, post)
            assert pages(card)
            assert "](https://example" not in (card.title + card.body).replace("\\]", "")


_ODD = [
    GONE,
    None,
    True,
    -1,
    0,
    1,
    2,
    5,
    999,
    10**7,
    10**18,
    0.5,
    "",
    " ",
    LURE,
    "x" * 5000,
    "999999999d10",
    [],
    [[]],
    {},
]


@st.composite
def mutations(draw):
    """An odd value, or one that is at home somewhere else in the file."""
    section = draw(st.sampled_from(["campaign", "campaign", "history", "seats"]))
    path = draw(st.sampled_from([path for path in PLACES if path[0] == section]))
    alike = [value for value in PLACES.values() if type(value) is type(PLACES[path])]
    return path, draw(st.sampled_from(_ODD) | st.sampled_from(alike))


@settings(max_examples=25 * ROUNDS)
@given(mutations())
def test_a_changed_export_is_refused_or_harmless(change):
    check_harmless(changed(change))


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_whatever_play_leads_to_is_sound(seed):
    game, chance = Game(seed=seed), random.Random(seed)
    for step in range(300):
        try:
            events = game.play(*random_command(game, chance))
        except Refusal:
            continue
        counts = Counts(game.last_number, game.last_id)
        for part in parts((game.state, *events) if step % 4 == 0 else tuple(events), ()):
            checking.check_part(part, game.seats)
            checks.check_part(part, counts)
        json_reader._Allowance().take([each.model_dump(mode="json") for each in events], ())
        checks.check_state(game.state, game.seats, counts, ())
