"""`/help about:` finds things by what people would call them, for this game and this seat."""

from pathlib import Path

from tests.cogs.commands.test_more import RUN, begin, view
from timaeus_cogs.commands.help import my_turn
from timaeus_cogs.commands.help_search import find
from timaeus_cogs.plugins.catalogue import catalogue
from timaeus_cogs.plugins.registry import installed, routes
from timaeus_cogs.wording.search_words import SEARCH_WORDS

LINES = Path(__file__).with_name("help_questions.txt").read_text("utf-8").splitlines()
QUESTIONS = [line.split(" | ") for line in LINES if not line.startswith("#")]


async def misses(table, questions):
    """Return the questions whose answer shows nothing that was wanted, each with what it does show."""
    views = {}
    for game in ("atlantis", "cities", "drives"):
        if game != "atlantis":
            table.channel = table.guild.create_text_channel(game)
            await begin(table, game)
        views |= {(game, "gm"): await view(table.gm), (game, "player"): await view(table.ana)}
    missed = {}
    for game, who, typed, wanted in questions:
        campaign = views[game, who]
        found = find(
            typed, table.env.bot, campaign, my_turn(campaign), installed()[game].rulebook.all_pages(campaign.view)
        )
        shown = [*(each.name for each in found.commands), *(each.title for each in found.pages)]
        if set(shown).isdisjoint(wanted.split(", ")):
            missed[typed] = shown
    return missed


async def test_peoples_own_words_find_what_they_want(playing):
    assert await misses(playing, QUESTIONS) == {}


async def test_the_answer_suits_the_seat_and_leads_on(playing):
    theirs, mine = [await each.does("help", about="I made a mistake") for each in (playing.gm, playing.ana)]
    assert ("/undo" in theirs.text, "/undo" in mine.text, "/cities" in mine.text) == (True, False, False)
    assert "that has not been rolled. (Not just now.)" in mine.text
    answer = await playing.ana.does("help", about="holliday")
    assert "You are away" in (await playing.ana.chooses(answer, RUN, "away")).text
    answer = await playing.ana.does("help", about="uncomfortable")
    assert (await playing.ana.presses(answer, "Limits and pause")).accepted()
    assert "I found nothing about “xyzzy”" in (await playing.ana.does("help", about="xyzzy")).text


async def test_a_command_comes_only_with_the_rules_that_the_question_names(playing):
    answers = {each: await playing.ana.does("help", about=each) for each in ("chances", "my stats", "lower the ice")}
    assert ("/odds" in answers["chances"].text, "The rules" in answers["chances"].text) == (True, False)
    assert "The rules" not in answers["my stats"].text
    assert "The rules speak of it under The Engine." in answers["lower the ice"].text


async def test_each_suggestion_opens_what_it_names(playing):
    command, *_, rule = await playing.ana.suggestions("help", "about", "pyramid")
    assert (await playing.ana.does("help", about=command)).text == f"- {command}"
    page = await playing.ana.does("help", about=rule)
    assert page.text == (await playing.ana.does("rules", topic=rule.removeprefix("Rules: "))).text
    assert not [each for each in await playing.ana.suggestions("help", "about", "difficulty") if "/gm" in each]
    elsewhere = playing.guild.create_text_channel("elsewhere")
    assert "/campaign create" in (await playing.cleo.does("help", about="new game", where=elsewhere)).text
    assert "/campaign join" in (await playing.cleo.does("help", about="sign up")).text


async def test_search_words_belong_to_commands_or_buttons_that_exist(server):
    keys = {*SEARCH_WORDS, *(key for plugin in installed().values() for key in plugin.guide.search_words)}
    assert keys - {each.name for each in catalogue(server.env.bot)} - set(routes().buttons) == set()
