"""A book with hostile text in every field, in Chromium."""

import os

import pytest
from playwright.sync_api import sync_playwright

from tests.cogs.book.exports import HOSTILE, LINK, hostile_story, story
from tests.harness.process.browser import DESKTOP, NO_NETWORK, PHONE, find_chromium
from timaeus_cogs.book import write_book

pytestmark = pytest.mark.skipif(
    not find_chromium() and not os.environ.get("CI"),
    reason="There is no Chromium on PATH. On Debian: sudo apt install chromium",
)

_OUTLINE = "[...document.querySelectorAll('h1, h2, h3, h4, h5, h6')].map(each => each.tagName)"
_OVERFLOWING = """[...document.querySelectorAll('html, h1, h3, p, pre, li, dd, figure, .prose')]
    .filter(each => each.scrollWidth > each.clientWidth + 2).map(each => each.outerHTML.slice(0, 60))"""


def test_hostile_text_runs_nothing_fetches_nothing_and_breaks_nothing(tmp_path):
    plain, hostile = tmp_path / "plain.html", tmp_path / "hostile.html"
    plain.write_bytes(write_book(story(), "html"))
    hostile.write_bytes(write_book(hostile_story(), "html"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=NO_NETWORK)
        page, requests, complaints = browser.new_page(offline=True), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(plain.as_uri())
        outline = page.evaluate(_OUTLINE)
        page.goto(hostile.as_uri())

        assert page.evaluate(_OUTLINE) == outline
        assert page.title() == HOSTILE.replace("\u202e", "") + "Poseidonis"
        assert not page.locator("script, img, [onerror], [style]").count()
        assert set(page.locator("a:not([href^='#'])").evaluate_all("all => all.map(each => each.href)")) == {LINK}
        assert "data:image/jpeg" in page.locator(".speech .face").evaluate("it => getComputedStyle(it).backgroundImage")
        for width, height in (DESKTOP, PHONE, (320, 568)):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(_OVERFLOWING) == []

        def style(selector, name):
            return page.locator(selector).evaluate("(it, name) => getComputedStyle(it)[name]", name)

        assert style(".spoiler > span", "opacity") == "0"
        page.locator(".spoiler").click()
        assert style(".spoiler > span", "opacity") == "1"

        paper = style("body", "backgroundColor")
        page.emulate_media(color_scheme="dark")
        assert style("body", "backgroundColor") != paper
        page.emulate_media(media="print")
        assert style("body", "backgroundColor") == "rgb(255, 255, 255)"
        assert page.pdf().startswith(b"%PDF")

        assert [url for url in requests if not url.startswith("data:")] == [plain.as_uri(), hostile.as_uri()]
        assert not complaints

        # Even a script that got in would not run.
        hostile.write_bytes(hostile.read_bytes().replace(b"<main>", b"<main><script>window.ran = 1</script>"))
        page.reload()
        assert page.evaluate("window.ran") is None
