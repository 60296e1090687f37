"""The rules in brief."""

import pytest

from tests.harness.table import Answer
from timaeus_cogs.games.atlantis.rulebook import RULEBOOK
from timaeus_cogs.games.atlantis.wording.reference.rulebook import KIND_TOPICS, OVERVIEW, TOPICS
from timaeus_cogs.plugins.table_pages import TABLE_PAGES
from timaeus_rules.atlantis.actions import KINDS
from timaeus_rules.atlantis.settings import AtlantisSettings

EVERY_TOPIC = (OVERVIEW, *TOPICS, *KIND_TOPICS)


async def chooses(person, answer, value, menu=""):
    custom_id = f"press:rules:0:{menu}"
    return Answer(await person.member.select(answer.messages[-1], [value], custom_id=custom_id)).accepted()


@pytest.mark.parametrize("settings", [AtlantisSettings(), AtlantisSettings(chips=True, carry_late_dice=True)])
def test_each_topic_fits_a_phone_and_ends_with_commands(settings):
    for topic in EVERY_TOPIC:
        card = topic.page(settings)
        assert len(card.body) < 1100, topic.title
        assert card.body.splitlines()[-1].startswith("`/")


def test_no_name_means_two_topics():
    pages = [*RULEBOOK.pages(None), *TABLE_PAGES]
    each_ones = ((page.title, page.title.removeprefix("The "), *page.other_names) for page in pages)
    names = [name for own in each_ones for name in set(map(str.lower, own))]
    assert len(names) == len(set(names))


async def test_the_menus_lead_to_every_topic_with_no_campaign(server):
    answer = await server.cleo.does("rules")
    assert "philosopher kings" in answer.text
    for topic in TOPICS:
        answer = await chooses(server.cleo, answer, topic.title)
        assert answer.text.startswith(topic.title)
    answer = await chooses(server.cleo, answer, "Actions")
    for key in KINDS:
        answer = await chooses(server.cleo, answer, key, "under")
        assert KINDS[key].about in answer.text


async def test_a_topic_is_found_as_people_name_it(server):
    for typed, title in {
        " PYRAMID.": "Pyramids",
        "engine": "The Engine",
        "the dawn": "The Fall",
        "ageing": "Aging",
        "npc": "Statists",
        "Found colony": "found-colony",
        "preparation": "Modifiers",
        "preparations": "preparations",
        "pyrimids": "Pyramids",
        "assasinate": "assassinate",
    }.items():
        assert (await server.cleo.does("rules", topic=typed)).text.splitlines()[0] == title
    assert "Choose The world, The GM's craft, Glossary" in await server.cleo.is_refused("rules", topic="zzz")


async def test_joining_gives_the_premise_on_one_screen(table):
    (welcome,) = (await table.cleo.does("campaign join")).messages
    assert "They caused the ice" in welcome.content
    assert len(welcome.content) < 1000


async def test_suggestions(server):
    assert (await server.cleo.suggestions("rules", "topic"))[0] == "The world"
    assert {"found-colony", "Statists"} < {*await server.cleo.suggestions("rules", "topic", "colon")}
    assert (await server.cleo.suggestions("rules", "topic", "pyrimids"))[0] == "Pyramids"


async def test_a_campaign_has_its_own_settings_even_for_an_onlooker(table):
    for setting, value in {"year-emoji": "🌊", "ladder": "d10 d6 d2", "chips": "on"}.items():
        await table.gm.does("campaign set", setting=setting, value=value)
    awards = await table.cleo.does("rules", topic="awards")
    assert "🌊" in awards.text
    assert "10 chips" in awards.text
    assert "4d10 3d10 2d6 1d2" in (await chooses(table.cleo, awards, "Pyramids")).text
    elsewhere = table.guild.create_text_channel("lounge")
    assert "🎲" in (await table.cleo.does("rules", topic="awards", where=elsewhere)).text
