"""The commands that the bot names exist, and are sent as mentions. What people have typed is not."""

import ast
import re
from importlib import import_module
from pathlib import Path

import pytest

from timaeus_cogs.ui.text.command_mentions import tappable
from timaeus_cogs.ui.text.markup import advice, as_typed, bold, code_block, length, phrase, plain, prose, quoted
from timaeus_cogs.ui.widgets.cards import CONTENT_LIMIT, Card, pages
from timaeus_rules.writing.markdown import read
from timaeus_rules.writing.nodes import outline

IDS = {"me": 11, "say": 12, "rules": 13, "campaign join": 14}


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("Use `/me`, or /campaign join.", "Use </me:11>, or </campaign join:14>."),
        ("/say is kept (/me too)", "</say:12> is kept (</me:11> too)"),
        ("`/rules topic:The Fall`", "</rules:13> `topic:The Fall`"),
        (advice("There is no “/me” here. See /me."), r"There is no “\/me” here. See </me:11>."),
        *(
            (each, each)
            for each in ("`/campaign`", "/mend", "you/me", "/me/you", "https://example.org/(/me", "`a /me`")
        ),
    ],
)
def test_a_command_becomes_a_mention_once(written, sent):
    assert (tappable(written, IDS), tappable(sent, IDS)) == (sent, sent)


@pytest.mark.parametrize(
    "typed", ["/me waves", "I said `/me` and /campaign join", "*/me*", "||/say||", "> /me", "\\/me"]
)
def test_what_someone_typed_is_left_alone(typed):
    for show in (plain, bold, as_typed, prose, quoted, phrase, code_block):
        assert tappable(show(typed), IDS) == show(typed)
    assert (outline(read(plain(typed))), outline(read(prose(typed)))) == (typed, outline(read(typed)))


def test_a_card_that_mentions_make_too_long_is_split_between_them():
    card = Card("Use `/me` now. " * 130 + prose("`/me` and /me"))
    texts = [page["content"] for page in pages(card.with_mentions({"me": 10**18}))]
    assert (len(pages(card)), len(texts), max(map(length, texts)) <= CONTENT_LIMIT) == (1, 3, True)
    assert sum(tappable(each, IDS).count("</me:") for each in texts) == 130


def mention(table, name):
    return f"</{name}:{table.env.backend.commands[None][name.split()[0], 1]['id']}>"


async def test_answers_and_refusals_have_mentions_after_a_start_without_a_sync(playing):
    answer = await playing.gm.does("campaign pause")
    assert mention(playing, "campaign resume") in answer.messages[0].content
    refusal = await playing.ana.tries("task", what="Say /me", skill="Music")
    assert mention(playing, "campaign resume") in refusal.messages[0].content
    assert "/task what:Say /me skill:Music" in refusal.messages[0].content
    assert not [each for each in playing.env.backend.http_requests if each.method == "PUT" and "commands" in each.path]
    await playing.gm.does("campaign resume")
    await playing.ana.does("say", text="/me bows, and types `/help`.")
    said = playing.post("bows")
    assert "</" not in said.content + "".join(each.description for each in said.embeds)


async def test_a_post_has_mentions(playing):
    await playing.cleo.does("campaign join")
    for player in (playing.ben, playing.cleo):
        await player.does("away")
    await playing.ana.is_ready()
    assert mention(playing, "campaign pause") in playing.post("most of the table is away").content


async def test_a_process_that_does_not_sync_learns_the_ids_once_they_exist(server, monkeypatch):
    kept = server.env.backend.commands.pop(None)
    monkeypatch.setattr("timaeus_storage.shards.Share.is_first", False)
    await server.restart()
    assert server.env.bot.command_ids == {}
    server.env.backend.commands[None] = kept
    await server.wait(minutes=2)
    assert mention(server, "campaign create") in (await server.ana.does("help")).messages[0].content


def strings_in(package):
    for file in Path(import_module(package).__file__).parent.rglob("*.py"):
        if "/" in (source := file.read_text("utf-8")) and re.search(r"[\s(`\"]/[a-z]", source):
            nodes = ast.walk(ast.parse(source))
            yield from (each.value for each in nodes if isinstance(each, ast.Constant) and isinstance(each.value, str))


def unknown_commands(text, options):
    """Yield each command in a text that does not exist, or that is given with an option which it lacks."""
    for name, rest in re.findall(r"(?<![^\s(`*])/([a-z][a-z-]*)(?![\w/.-]*[\w/])((?: [a-z][\w-]*:?)*)", text):
        word, *_ = rest.split() or [""]
        whole = f"{name} {word}" if f"{name} {word}" in options else name
        is_group = any(each.startswith(f"{name} ") for each in options)
        after = f"{name}{rest}".removeprefix(whole).split()[:1]
        if whole in options:
            yield from (f"/{whole} {each}" for each in after if each.endswith(":") and each[:-1] not in options[whole])
        elif word or not is_group:
            yield f"/{name} {word}".strip()


async def test_every_command_that_the_source_names_exists(server):
    commands = (each for each in server.env.bot.tree.walk_commands() if hasattr(each, "parameters"))
    options = {each.qualified_name: [option.display_name for option in each.parameters] for each in commands}
    planted = "See /mee, `/campaign jion`, `/rules page:1` or /campaign join."
    assert list(unknown_commands(planted, options)) == ["/mee", "/campaign jion", "/rules page:"]
    texts = (text for package in ("rules", "service", "cogs") for text in strings_in(f"timaeus_{package}"))
    assert {each for text in texts for each in unknown_commands(text, options)} == set()
