"""Writing looks as it did when the bot posts it again, splits it or quotes a part of it."""

import random
import time

import pytest

from tests.cogs.book.exports import bare, both, speech
from tests.harness.effort import EFFORT
from tests.harness.simulator.permissions import grant_optional
from tests.harness.table import text_of
from timaeus_cogs.ui.text.markup import (
    as_typed,
    bold_phrase,
    clip,
    excerpt,
    length,
    phrase,
    prose,
    quoted,
    split_message,
)
from timaeus_rules.writing.markdown import read

WAVE, NOON = "<:big_wave:123456789012345678>", "<t:1800000000:f>"


@pytest.mark.parametrize(
    "typed",
    [
        '**Ione: **hello *"Run."*Then ***silence***',
        f"<@1> <@&2> <#3> </me:4> {WAVE} {NOON} :slight_smile:",
        "See https://a.test/Ione's_wall, or <https://a.test/b>.",
        "# a\n-# b\n> c\n> \n> d\n- e\n  1. f\n```py\n*g*\n```\n_h\n\ni_",
    ],
)
def test_sound_writing_is_posted_as_it_was_typed(typed):
    assert prose(typed) == typed


def test_writing_cannot_reach_into_the_bots_own_words():
    assert prose(">>> a\nb") == "> a\n> b"
    assert prose("**a ```b @everyone") == r"\*\*a \`\`\`b \@everyone"
    assert prose(r"¯\_(ツ)_/¯") == r"¯\\\_(ツ)\_/¯"
    assert quoted("a\n>>> b\n\nc") == "> a\n> b\n> \n> c"
    assert phrase("# a\n> *b*\n```\nc\nd\n``` https://a.test") == "a *b* `c d` <https://a.test>"
    assert bold_phrase("I **will** *not* go") == "**I will *not* go**"


def test_names_show_as_typed_and_labels_have_no_codes():
    assert as_typed(f"*Ione* waves {WAVE}") == rf"\*Ione\* waves {WAVE}"
    assert clip(f"Wave {WAVE} at <@1>", 100) == "Wave :big_wave: at @someone"


@pytest.mark.parametrize(
    ("typed", "limit", "cut"),
    [
        ("*The sea **rose over** the wall*", 16, "*The sea **rose**\u200b*…"),
        ("*The sea* rose", 12, "*The sea* rose"),
        ("> One line\n> and then another", 15, "> One line…"),
        ("It was ||Kleito all along|| and no other", 22, "It was (spoiler) and…"),
        (f"Hail {WAVE} and farewell", 16, f"Hail {WAVE}…"),
        (f"Hail{WAVE}", 8, "Hail…"),
        ("```\none\ntwo\nthree\n```", 9, "```\none\ntwo\n```…"),
        ("", 9, ""),
    ],
)
def test_an_excerpt_ends_at_a_word_with_its_marks_closed(typed, limit, cut):
    assert excerpt(typed, limit) == cut


def test_an_excerpt_can_start_near_a_word():
    assert phrase("*a b c d e f g h Ióne i j k l*", 20, "ione") == "… *c d e f g h Ióne i*…"


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("*one two three four five six*", ["*one two three four*", "*five six*"]),
        (">>> one two three four five six", ["> one two three four", "> five six"]),
        ("```py\none\n  two\n  three\n```", ["```py\none\n  two\n```", "```py\n  three\n```"]),
        (f"one two three {NOON}", ["one two three", NOON]),
        ("one two [a b](http://c.d)", ["one two", "[a b](http://c.d)"]),
    ],
)
def test_a_split_closes_and_reopens(text, pieces):
    assert split_message(text, 20) == pieces


def looks(nodes, styles=frozenset()):
    """Return each visible character, link and tag, with the styles that it is shown in."""
    shown = []
    for node in nodes:
        within = styles | {node.kind}
        parts = [node.text] if node.kind in ("link", "tag") else "".join(node.text.split()).replace("\u200b", "")
        shown += [(part, within) for part in parts] + looks(node.children, within)
    return shown


BITS = ["*", "**", "***", "_", "__", "~~", "||", "`", "```", "\\", "\n", "\n\n", "\n> ", "\n>>> ", "\n- ", "\n# "]
BITS += [*(["sea", " wall", " ", ". ", "😀"] * 4), "<@1>", NOON, " https://a.test/b", "[a](https://a.test)"]


def writings(count):
    dice = random.Random(7)
    return ((prose("".join(dice.choices(BITS, k=dice.randint(1, 70)))), dice.randint(60, 120)) for _ in range(count))


def test_the_pieces_of_any_writing_read_as_the_whole_did():
    for text, limit in writings(100 * EFFORT):
        pieces = split_message(text, limit)
        assert all(length(piece) <= limit for piece in pieces), text
        assert [each for piece in pieces for each in looks(read(piece))] == looks(read(text)), text


def test_no_writing_changes_how_the_next_is_read():
    after = "\n*a* **b** _c_ __d__ ~~e~~ ||f|| `g` ```h```"
    for text, limit in writings(100 * EFFORT):
        for shown in (text, quoted(text), excerpt(text, limit // 3), bold_phrase(text)):
            assert looks(read(shown + after)) == looks(read(shown)) + looks(read(after)), text


@pytest.mark.parametrize("unit", ["*", "*a ", "_*", "**a", "||```", "[a](http://", "<", " ", "\n- *a*", "*a*\n\n"])
def test_a_hostile_post_takes_no_long_time(unit):
    text, started = (unit * 4000)[:3999] + "a", time.process_time()
    assert all((split_message(prose(text), 2000), excerpt(text, 300), *both(bare(speech(text)))))
    assert time.process_time() - started < 2


async def test_say_shows_mentions_and_pings_nobody(playing):
    await grant_optional(playing)
    text = f"**Ione: **hello <@{playing.ben.id}>, meet me in <#{playing.channel.id}> at {NOON}"
    await playing.ana.does("say", text=f"{text} @everyone")
    post = playing.post("meet me")
    assert text_of(post).endswith(rf"{text} \@everyone")
    assert playing.pinged(post) == set()


async def test_a_long_italic_speech_is_italic_in_each_message(playing):
    await grant_optional(playing)
    await playing.ana.does("say", text=f"*{'The tide turns. ' * 200}Run.*")
    first, second = (post.content for post in playing.posts("The tide turns"))
    assert [node.kind for node in (*read(first), *read(second))] == ["italic", "italic"]


async def test_the_recap_and_the_chronicle_show_emphasis_emoji_and_times(playing):
    await playing.ana.does("say", text=f"*Come at {NOON} {WAVE} {'and hurry ' * 30}now*")
    for command in ("catchup", "chronicle year"):
        answer = await playing.ben.does(command)
        assert f"*Come at {NOON} {WAVE} and hurry" in text_of(*answer.messages)
        assert "*…" in text_of(*answer.messages)


async def test_a_deed_keeps_its_emphasis_on_its_card_and_in_the_recap(playing):
    await playing.ana.does("task", what=f"Hail the *Argo* {WAVE} twice", skill="none")
    assert f"**Hail the *Argo* {WAVE} twice**" in text_of(playing.post("Hail the"))
    assert f"“Hail the *Argo* {WAVE} twice”" in text_of(*(await playing.gm.does("catchup")).messages)


async def test_another_games_recap_shows_them_too(server):
    await server.gm.does("campaign create", name="Elsewhere", game="drives")
    await server.gm.does("drives toss", thing="coin", what=f"Does *she* come at {NOON}?")
    assert f"“Does *she* come at {NOON}?”" in text_of(*(await server.ana.does("catchup")).messages)
