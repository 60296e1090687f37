"""The real `timaeus sandbox`, in Chromium."""

import os
import subprocess
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from tests.harness.process.browser import PHONE, find_chromium, open_browser


@pytest.mark.skipif(
    not find_chromium() and not os.environ.get("CI"),
    reason="There is no Chromium on PATH. On Debian: sudo apt install chromium",
)
def test_it_is_played_on_a_phone_outlives_its_pipe_and_leaves_nothing_behind(tmp_path):
    env = {"TMPDIR": str(tmp_path), "TIMAEUS_DATABASE_URL": "real.db"}
    with open_browser(PHONE, env=env, cwd=tmp_path, stderr=subprocess.PIPE) as browser:
        expect(browser.page.get_by_text("You are Ana.").last).to_be_in_viewport()
        assert browser.page.locator(".channel-message .message-author").get_by_text("Melanthe").count()
        browser.tap("/me").page.locator(".command-chip").wait_for()
        expect(browser.send().page.get_by_role("button", name="Ready").last).to_be_in_viewport(ratio=1)

        browser.slash("task", what="Mend the aqueduct", skill="Engineering")
        browser.press("Choose dice", on="Mend the aqueduct").submit(dice="2d10", pools="Stop the ice")
        assert "Ana used /task" in browser.text()

        browser.be("Greta").slash("gm rule", task="1", difficulty=10)
        seen = browser.text()
        assert "Greta used /gm rule" in seen
        assert "2d10" in seen
        assert "Ana used /task" not in seen
        assert "Choose dice" not in browser.buttons(on="Mend the aqueduct")

        assert "in 2 days" in seen
        posts = browser.page.locator(".channel-message")
        newest = posts.last.get_attribute("data-message-id")
        browser.prompt("skip 2 days")
        assert posts.last.get_attribute("data-message-id") != newest
        assert browser.page.evaluate("simcordPreview.visibleMessageIds.at(-1) == simcordPreview.targetId")
        assert "in 2 days" not in browser.text()

        browser.be("Ana").say("Ione climbs down.").slash("scene open", title="The cistern")
        assert "<#" not in browser.text()
        browser.tap("#The cistern").page.get_by_role("button", name="Back to #play").wait_for()
        assert "Ione climbs down." not in browser.say("It is dark here.").text()
        assert "Ana: It is dark here." in browser.prompt("posts")
        browser.slash("say", text="Who is there?").prompt("menu edit")
        assert "Who goes there?" in browser.submit(text="Who goes there?").text()
        browser.prompt("go")
        assert "It is dark here." not in browser.text()
        assert "It is dark here." in browser.slash("chronicle search", words="dark").text(1)

        sandbox, process = browser.sandbox, browser.sandbox.process
        process.stdin.write("skip 1h")
        process.stdin.close()
        assert "Skipped" in sandbox.answer()
        browser.page.close()
        with build_opener(ProxyHandler({})).open(sandbox.url) as page:
            assert page.status == 200
        assert process.poll() is None
        process.terminate()
        assert (process.stderr.read(), process.wait()) == ("", 0)
    assert list(tmp_path.iterdir()) == []
