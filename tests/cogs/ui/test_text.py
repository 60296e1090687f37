"""What people type stays text, and long things stay whole."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.harness.table import read, text_of
from timaeus_cogs.ui.text.markup import length, link, plain, prose, split


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("**a** _b_ ||c||", r"\*\*a\*\* \_b\_ \|\|c\|\|"),
        ("<@1> @everyone <t:1>", r"\<\@1> \@everyone \<t:1>"),
        ("[a](https://b.c)", r"\[a\](https\://b.c)"),
        ("# a\n> b\n- c\n1. d", "\\# a\n\\> b\n\\- c\n1\\. d"),
        ("#7 is 3-4: fine", "#7 is 3-4: fine"),
    ],
)
def test_plain_text(typed, sent):
    assert plain(typed) == sent


def test_prose_keeps_its_emphasis_but_hides_no_link():
    assert prose(r"*So* [a](https://b.c) \<@1> <@1>") == r"*So* a (https://b.c) \<\@1> <@1>"


@given(st.text("ab \n\\*😀", max_size=300), st.integers(4, 60))
def test_splitting_loses_nothing_and_breaks_no_escape(text, limit):
    pieces = split(plain(text), limit)
    assert all(0 < length(piece) <= limit for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(plain(text).split())
    assert all((len(piece) - len(piece.rstrip("\\"))) % 2 == 0 for piece in pieces)


async def test_hostile_text_is_shown_as_typed_and_pings_nobody(table):
    name = f"@everyone **<@{table.gm.id}>_'; --"
    mallory = table.person("||@here||")
    await mallory.does("campaign join")
    await mallory.does("character create", name=name, age=30, affinities="_a_ 9, `b 9, Ἰώ 9", skills="שפה 5")
    await mallory.does("motivation add", name=name, emoji="🔥", dice=5)
    await table.gm.does("campaign start")
    await table.gm.does("report", text=name)
    await mallory.does("task", what=name, skill="_A_", dice="1d10", pools=name, modifiers=f"minor edge: {name[:11]}")
    await table.gm.does("gm rule", task="1", difficulty=3)
    await table.wait(days=4)
    await table.close_year()
    assert f"{name}, now 31" in (await table.gm.presses(table.post("Year 1 in summary"), "The ledger")).text
    assert name not in text_of(*table.posts())
    assert table.pinged(table.posts("— ")[1]) == set()
    assert (await table.overview())["characters"][-1]["name"] == name


async def test_a_full_table_is_shown_whole_in_pages(table):
    names = [f"{'_*' * 25} {letter}" for letter in "abcdefghijkl"]
    await table.gm.does("campaign start")
    for number, name in enumerate(names, 1):
        player = table.person(name[-32:])
        await player.does("campaign join")
        await player.does("character create", name=name, age=30, affinities="A 9, B 9, C 9", skills="none")
        scene = {"scene": "<@" * 2000} if number == 1 else {}
        await player.does("action declare", kind="other", what="[" * 1000, skill="A", **scene)
    assert (await table.gm.does("gm queue")).text.count("[" * 1000) == len(names)
    for number in range(1, len(names) + 1):
        await table.gm.does("gm rule", task=str(number), difficulty=5)
    status = await table.gm.does("campaign status")
    await table.close_year()
    summary = table.post("Year 1 in summary")
    ledger = (await table.gm.presses(summary, "The ledger")).text
    assert len(read(summary)) < 1800
    assert len(status.messages) > 1
    assert all(name in status.text and name in read(summary) and f"{name}, now 31" in ledger for name in names)


async def test_over_long_prose_is_refused_and_handed_back_as_a_file(playing):
    answer = await playing.ana.tries("vignette", text="Snow. " * 900)
    assert "at most 4000" in answer.text
    assert ("Snow. " * 900).strip().encode() in await answer.messages[0].attachments[0].read()


def test_only_simple_text_goes_inside_a_link():
    assert link("Year 3's report", "https://x") == "[Year 3's report](<https://x>)"
    assert link("dark_lord 🌊", "https://x") == "dark\\_lord 🌊 ([open](<https://x>))"
