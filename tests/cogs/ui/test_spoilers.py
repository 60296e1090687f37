"""A spoiler stays hidden wherever its text is quoted or cut short."""

import re

import pytest

from tests.cogs.book.exports import bare, both, speech
from tests.harness.table import controls, text_of
from timaeus_cogs.games.atlantis.tasks.hand_ins import read_story
from timaeus_cogs.ui.text.markup import as_typed, clip, phrase, prose, split_message
from timaeus_rules.writing.spoilers import veil


def in_the_clear(*messages):
    """What Discord shows without a tap, the labels of buttons and menus included."""
    shown = re.sub(r"\\.|\|\|.+?\|\|", "", text_of(*messages), flags=re.DOTALL)
    return shown + str([controls(message) for message in messages])


async def test_what_is_said_stays_hidden_in_the_recap_and_the_chronicle(playing):
    await playing.ana.does("say", text="The traitor is ||Kleito||")
    await playing.ana.does("say", text="Then ||Kleito " + "and her friends " * 20 + "|| fled.")
    for command, options in (("catchup", {}), ("chronicle year", {}), ("chronicle search", {"words": "traitor"})):
        answer = await playing.ben.does(command, **options)
        assert "The traitor is (spoiler)" in answer.text
        assert "Kleito" not in in_the_clear(*answer.messages)
    menu = controls(answer.messages[-1])[0]
    in_full = await playing.ben.chooses(answer, menu["placeholder"], menu["options"][0]["value"])
    assert "||Kleito||" in in_full.text


@pytest.mark.parametrize(
    ("text", "veiled"),
    [
        ("a ||b|| c ||d\n\ne||", "a (spoiler) c (spoiler)"),
        ("`a || b` ||c||", "`a || b` (spoiler)"),
        ("||```a || b```|| c", "(spoiler) c"),
        (r"\||a ||b||", r"\||a (spoiler)"),
        ("a || b", "a || b"),
    ],
)
def test_spoilers_are_found_as_discord_finds_them(text, veiled):
    assert veil(text) == veiled


def test_labels_phrases_and_deeds():
    assert clip("Poison ||Kleito|| tonight", 20) == "Poison (spoiler)…"
    assert phrase("*Poison* ||@Kleito||") == r"*Poison* ||\@Kleito||"
    assert as_typed("*Poison* ||@Kleito||") == r"\*Poison\* ||\@Kleito||"
    assert read_story("I ask ||Kleito. She lies.|| Then I go.")[0] == "I ask (spoiler) Then I go."
    assert read_story("I wait. ||Kleito comes.||") == ("I wait.", "||Kleito comes.||")


def test_stray_bars_cannot_turn_the_next_spoiler_inside_out():
    assert "Kleito" not in veil(prose("either || or") + "\n" + prose("||Kleito||"))


def test_a_spoiler_is_hidden_on_both_sides_of_any_cut():
    text = "`a || b` and some words ||Kleito Kleito Kleito || more words, then ||Kleito|| at last"
    for limit in range(20, len(text)):
        pieces = split_message(text, limit)
        assert all(len(piece) <= limit and "Kleito" not in veil(piece) for piece in pieces), pieces
        assert re.sub("[ |`]", "", "".join(pieces)) == re.sub("[ |`]", "", text)


@pytest.mark.parametrize(
    "text",
    [
        "||```\nKleito\n```||",
        "||```a || Kleito```||",
        "||one\n- Kleito\n- two||",
        "||one\n> Kleito\n# Kleito\n||",
        "- a ||b\nKleito||",
        "> a ||b\nKleito||",
        "# a ||b\nKleito||",
    ],
)
def test_the_book_hides_a_spoiler_whatever_it_holds(text):
    html, markdown = both(bare(speech(text)))
    assert "Kleito" in html
    assert "Kleito" not in re.sub(r'<span class="spoiler".*?</span></span>', "", html, flags=re.DOTALL)
    story, _, appendix = markdown.partition("## Spoilers")
    assert "Kleito" not in story
    assert "Kleito" in appendix


async def test_a_spoiler_in_a_task_is_hidden_on_its_card_and_in_every_list(playing):
    await playing.ana.does("task", what="Poison ||Kleito " + "slowly " * 30 + "|| tonight", skill="none")
    answers = [await playing.ana.does(each) for each in ("me", "log", "campaign status")]
    answers += [await playing.gm.does(each) for each in ("me", "catchup", "gm queue")]
    assert playing.post("Kleito")
    for message in (*playing.messages(), *(message for answer in answers for message in answer.messages)):
        assert "Kleito" not in in_the_clear(message)
    assert "Kleito" not in str(await playing.ana.suggestions("withdraw", "task"))


async def test_a_spoiler_in_another_games_recap_is_hidden(server):
    await server.gm.does("campaign create", name="Elsewhere", game="drives")
    await server.gm.does("drives toss", thing="coin", what="Does ||Kleito " + "really " * 20 + "|| lie?")
    recap = await server.ana.does("catchup")
    assert "Does (spoiler) lie?" in recap.text
    assert "Kleito" not in in_the_clear(server.post("Kleito"), *recap.messages)


async def test_a_search_does_not_look_inside_spoilers(playing):
    await playing.ana.does("say", text="The traitor is ||Theron||")
    for options in ({"words": "traitor theron"}, {"character": "Theron"}):
        assert "traitor" not in (await playing.ben.does("chronicle search", **options)).text
    assert "The traitor is" in (await playing.ben.does("chronicle search", words="traitor")).text
