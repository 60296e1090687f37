"""Every game's `/rules` has its world, its GM's craft and the table's own words, and each page fits a phone."""

import pytest

from timaeus_cogs.plugins.registry import installed
from timaeus_cogs.plugins.rulebook import find_pages
from timaeus_cogs.plugins.table_pages import TABLE_PAGES
from timaeus_cogs.ui.widgets.buttons import MOST_OPTIONS

EVERYWHERE = {
    "The world": "setting, the premis",
    "The GM's craft": "GM, gms, game master",
    "The briefing": "briefing, breifing, prompt",
    "The forecast": "forecasts",
    "Open threads": "open thread",
    "The spotlight": "spotlight",
    "Limits and pause": "unnamed pause, x card",
    "A silent GM": "silent GM, stand-in",
    "Set-up": "setup, set up, settings",
    "At the table": "ready, my turn, onlooker",
    "The chronicle": "aside, undo",
}
WORDS = {
    "atlantis": {
        "Legends": "Mu, who are the old gods?",
        "Standing orders": "standing order, stay healthy",
        "The ladder": "ladder, ruling",
        "Projects": "projects, great work",
        "Atlantis": "philosopher king, caste",
        "Signs of the times": "temple",
        "Running a year": "roll on offer, ledger",
        "Quiet years": "quiet year",
        "Pyramids": "blueprint",
        "Secrets": "sealed",
        "Aging": "forfeit, heir",
    },
    "cities": {"Loyalty": "envelopes, downtime", "Soldiers": "ammo, rank", "Profiling": "vouch, re-education"},
    "drives": {"Characters": "belief, class", "Checks": "critical", "The GM's craft": "hook"},
}


def pages_of(game):
    return [*installed()[game].rulebook.pages(None), *TABLE_PAGES]


@pytest.mark.parametrize("game", WORDS)
def test_a_word_finds_its_page(game):
    pages = pages_of(game)
    wanted = {word: title for title, words in (*EVERYWHERE.items(), *WORDS[game].items()) for word in words.split(", ")}
    assert {word: find_pages(word, pages)[0].title for word in wanted} == wanted


@pytest.mark.parametrize("game", WORDS)
def test_each_page_fits_a_phone_and_is_in_a_menu(game):
    pages = pages_of(game)
    assert [page.title for page in pages if len(page.body) >= 1100] == []
    main = [page.title for page in pages if page.listed and not page.under]
    assert len(main) <= MOST_OPTIONS
    assert {page.under for page in pages} <= {"", *main}
