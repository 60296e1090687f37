"""Takes the manual's screenshots in the sandbox, at a phone's width. `scripts/manual pictures` runs this."""

from io import BytesIO

from PIL import Image

from tests.harness.checkout import ROOT
from tests.harness.process.browser import PHONE, open_browser

_TALL = (PHONE[0], 1600)
"""Tall enough for any one message to be on the screen whole."""


def _message(browser, words):
    browser.page.mouse.move(0, 0)
    return Image.open(BytesIO(browser.page.locator(".channel-message").filter(has_text=words).last.screenshot()))


def _save(name, picture):
    small = picture.convert("RGB").quantize(128, Image.Quantize.FASTOCTREE)
    small.save(ROOT / f"docs/pictures/{name}.png", optimize=True)


def _arranged(*columns):
    """Put each column's pictures one under another, and the columns side by side."""
    width, margin = columns[0][0].width, 24
    height = max(sum(each.height for each in column) for column in columns)
    whole = Image.new("RGB", (width * len(columns), height + 2 * margin), columns[0][0].getpixel((0, 0)))
    for number, column in enumerate(columns):
        top = margin
        for picture in column:
            whole.paste(picture, (number * width, top))
            top += picture.height
    return whole


def _press(browser, beginning):
    browser.press([each for each in browser.buttons() if each.startswith(beginning)][-1])


def main():
    with open_browser(_TALL, scale=2) as browser:
        browser.prompt("react Ana 🎲 3️⃣ Ben")
        browser.prompt("react Cleo 🛡️ Ben")
        browser.prompt("react Greta 🎲 Examination")
        story = [_message(browser, each) for each in ("The events of year 1", "Theron wades", "The Examination is")]
        _save("my-turn", _message(browser.slash("me"), "My turn"))
        _press(browser, "Roll for me")
        _save("roll", roll := _message(browser, "Ione · task #1"))
        _save("play", _arranged(story, [roll]))

        browser.choose("Anything you like")
        browser.submit(story="Shore up the aqueduct. Ione works through the night.", skill="Engineering 24")
        _save("dice", _message(browser, "Suggested dice"))
        browser.press(browser.buttons("Suggested dice")[0], on="Suggested dice")

        _press(browser.be("Greta").slash("gm queue"), "Rule")
        _save("ladder", _message(browser, "Only you can see this"))
        _press(browser, "10")
        browser.slash("year advance").press("Close the year")
        _save("briefing", _message(browser.slash("gm briefing"), "Briefing for year 2"))


if __name__ == "__main__":
    main()
