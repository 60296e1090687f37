"""A person at the real `timaeus sandbox`: Chromium on its page, and a pipe to its prompt.

with open_browser(PHONE) as browser:
    browser.be("Ana").slash("task", what="Mend the aqueduct", skill="Engineering")
    browser.press("Choose dice").submit(dice="2d10", pools="Stop the ice")
    browser.screenshot("dice.png")
"""

import os
import queue
import re
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

PHONE = (390, 844)
DESKTOP = (1280, 900)

_PATIENCE_SECONDS = 60
NO_NETWORK = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]
"""Where there is none, Chromium would imitate one, at great cost."""
_AT_REST = """() => {
    const page = window.simcordPreview;
    return page?.ready && page.authorized && !page.pendingQuery && !(page.awaitingRevision > page.publishedRevision);
}"""


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


class Sandbox:
    """The process. Each answer at its prompt ends with an empty line."""

    def __init__(self, process):
        self.process = process
        self._lines = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()
        self.url = re.search(r"http://\S+", self.answer())[0]

    def _listen(self):
        for line in self.process.stdout:
            self._lines.put(line)
        self._lines.put(None)

    def answer(self):
        text = ""
        while (line := self._lines.get(timeout=_PATIENCE_SECONDS)) != "\n":
            assert line is not None, f"The sandbox stopped after saying: {text}"
            text += line
        return text.rstrip()

    def prompt(self, line):
        print(line, file=self.process.stdin, flush=True)
        return self.answer()


@contextmanager
def run_sandbox(game="atlantis", env=(), **options):
    """`env` is added to the environment, and other options go to Popen."""
    with subprocess.Popen(
        [sys.executable, "-m", "timaeus_bot", "sandbox", "--no-browser", "--game", game],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        env={**os.environ, "PYTHONUTF8": "1", **dict(env)},
        **options,
    ) as process:
        try:
            yield Sandbox(process)
        finally:
            process.terminate()
            try:
                process.wait(_PATIENCE_SECONDS)
            finally:
                process.kill()


class Browser:
    """Each action returns when the page shows its result, and gives the browser back, so that they chain."""

    def __init__(self, sandbox, page):
        self.sandbox = sandbox
        self.page = page
        """Playwright's, for anything else."""
        self._form = page.locator(".modal-dialog")
        self._messages = page.locator(".channel-message")
        page.goto(sandbox.url)
        self._rest()

    def be(self, name):
        self.page.locator("#viewer-picker").select_option(label=name)
        return self._done()

    def say(self, text):
        self._composer().fill(text)
        return self.send()

    def slash(self, command, /, **options):
        """A choice is given by its value or its label, and a person by name."""
        page = self.page
        self._composer().fill(f"/{command}")
        page.locator(".command-entry").filter(has=page.get_by_text(f"/{command}", exact=True)).click()
        draft = page.evaluate("simcordPreview.commandPicker.draft")
        kinds = {option["name"]: option["type"] for option in draft["options"]}
        for keyword, value in options.items():
            name = keyword if keyword in kinds else keyword.replace("_", "-")
            assert name in kinds, f"/{command} has no option {name}, only {', '.join(kinds)}"
            self._give_option(name, kinds[name], str(value))
        self._rest()
        draft = page.evaluate("simcordPreview.commandPicker.draft")
        assert draft["submittable"], f"The page will not send /{command}: {draft['options']}"
        return self.send()

    def send(self):
        """Whatever is in the message box, by the button, which must be on the screen."""
        # The page drops a command that is sent while it is asking for suggestions, 250 ms after the last key.
        if self.page.evaluate("simcordPreview.commandPicker.autocomplete?.state") == "loading":
            self.page.evaluate("() => new Promise((resume) => setTimeout(resume, 260))")
        button = self._rest().page.locator("#send-message")
        expect(button).to_be_in_viewport(ratio=1)
        button.click()
        return self._done()

    def tap(self, text):
        """The newest mention of a command or a thread. It returns at once, so wait for what should follow."""
        self._messages.locator(".command-mention, .mention").get_by_text(text, exact=True).last.click()
        return self

    def _give_option(self, name, kind, value):
        page = self.page
        box = page.locator(f".command-option-input[data-option='{name}']")
        offered = page.locator(".command-suggestion")
        named = offered.filter(has=page.get_by_text(value, exact=True))
        if not box.count():
            page.locator(".command-ghost").dispatch_event("click")  # Suggestions may be covering it.
            offered.and_(page.locator(f"[data-value='{name}']")).click()
        box.fill(value)
        if kind in ("user", "channel", "role", "mentionable") or named.count():
            named.first.dispatch_event("click")

    def press(self, label, on=""):
        """The newest button with this label, on a message that has the words `on`."""
        buttons = self._messages.filter(has_text=on).get_by_role("button", name=label, exact=True)
        assert buttons.count(), f"There is no button {label!r} among {self.buttons(on)}"
        buttons.last.click()
        return self._done()

    def choose(self, option, on=""):
        """From the newest menu on a message that offers it. Part of its label will do."""
        offer = self.page.locator("[role=option]").filter(has_text=option)
        menu = self._messages.filter(has_text=on).locator(".preview-select").filter(has=offer).last
        assert menu.count(), f"No menu offers {option!r}"
        chosen = menu.locator(offer).first.get_attribute("aria-selected") == "true"
        assert not chosen, f"{option!r} is already chosen, so the page would send nothing. `be` resets the menus."
        menu.get_by_role("combobox").click()
        menu.locator(offer).first.click()
        return self._done()

    def fill(self, **fields):
        """The open form's fields, by their names in the code. A menu takes a label, or a list of them."""
        names = self._form.locator(".modal-field").evaluate_all("fields => fields.map(each => each.dataset.customId)")
        for name, value in fields.items():
            assert name in names, f"No field {name} is among {names}. The last message is: {self.text(1)}"
            field = self._form.locator(f".modal-field[data-custom-id='{name}']")
            if field.locator(".modal-input").count():
                field.locator(".modal-input").fill(str(value))
            else:
                self._pick(field, [value] if isinstance(value, str) else list(value))
        return self._rest()

    def _pick(self, field, labels):
        if field.locator("input[type=radio], input[type=checkbox]").count():
            while (ticked := field.locator("input[type=checkbox]:checked")).count():
                ticked.first.click()
            for label in labels:
                field.get_by_label(label, exact=True).check()
            return
        field.get_by_role("combobox").click()
        several = field.locator(".select-apply").count()
        for label in field.locator(".is-selected .option-label").all_text_contents() if several else ():
            field.get_by_role("option", name=label, exact=True).click()
        for label in labels:
            field.get_by_role("option", name=label, exact=True).click()
        if several:
            field.locator(".select-apply").click()

    def submit(self, **fields):
        self.fill(**fields)
        self._form.get_by_role("button", name="Submit", exact=True).click()
        self._done()
        errors = self._form.locator(".field-error").all_inner_texts()
        assert not errors, f"The page will not send the form: {errors}"
        return self

    def cancel(self):
        self._form.locator(".modal-actions").get_by_role("button", name="Cancel").click()
        return self._rest()

    def prompt(self, line):
        """Type at the terminal, and give its answer once the page has caught up by itself."""
        answer = self.sandbox.prompt(line)
        with self.page.expect_request("**/api/state") as poll:
            pass
        revision = poll.value.response().json()["publishedRevision"]
        self.page.wait_for_function("revision => simcordPreview.publishedRevision >= revision", arg=revision)
        self._rest()
        return answer

    def text(self, last=0):
        """The open form. Or else the latest 50 messages that this person sees, or the `last` few."""
        if self._form.count():
            return self._form.inner_text()
        return "\n\n".join(self._messages.all_inner_texts()[-last:])

    def buttons(self, on=""):
        return self._messages.filter(has_text=on).locator(".button-label").all_inner_texts()

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.wait_for_timeout(300)  # The page waits for resizing to end before it tells the server.
        return self._rest()

    def screenshot(self, path, of=None, *, toolbar=False):
        """The channel as it stands, or the newest message with the words `of`. `toolbar` adds simcord's frame."""
        self.page.mouse.move(0, 0)
        subject = self._messages.filter(has_text=of).last if of else self.page.locator("#preview-app")
        (self.page if toolbar else subject).screenshot(path=path)
        return self

    def _composer(self):
        """Ready for typing, even after a command that the page would not send."""
        if (leave := self.page.get_by_label("Exit command mode")).count():
            leave.dispatch_event("click")
        return self.page.locator("#channel-composer-input")

    def _rest(self):
        self.page.wait_for_function(_AT_REST)
        return self

    def _done(self):
        receipt = self._rest().page.evaluate("simcordPreview.lastAction")
        assert not receipt or receipt["settlement"] == "settled", f"The page's action failed: {receipt}"
        return self


@contextmanager
def open_browser(size=DESKTOP, *, scale=1, **options):
    """A fresh sandbox, as Ana. `scale=2` makes sharper screenshots. Options go to `run_sandbox`."""
    chromium = find_chromium()
    assert chromium, "There is no Chromium on PATH."
    with run_sandbox(**options) as sandbox, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=[*NO_NETWORK, *_NO_GPU])
        page = browser.new_page(viewport={"width": size[0], "height": size[1]}, device_scale_factor=scale)
        yield Browser(sandbox, page)
