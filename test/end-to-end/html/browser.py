"""Uses pages as a person does, with a mouse and keys, in a headless browser.

Runs the script on standard input, in Chromium or, with TEST_BROWSER=firefox, in
Firefox. An error in a page's own scripts fails the test.
"""

import base64
import glob
import json
import os
import sys
import tempfile

from chromium import Chromium
from firefox import Firefox

BROWSERS = {"chromium": Chromium, "firefox": Firefox}

HELPERS = """
const findAll = (selector) => [...document.querySelectorAll(selector)];
const find = (selector, text = '') =>
  findAll(selector).find((node) => node.textContent.startsWith(text));
const nextFrame = () => new Promise(requestAnimationFrame);
"""


class Page:
    """A browser's `destination` is the address that it was last sent to."""

    def __init__(self, browser):
        self.browser = browser
        self.resize(1280)

    def js(self, expression):
        """Gives None while one page is being replaced by another."""
        answer = self.browser.evaluate(
            f"(async () => {{ {HELPERS} return JSON.stringify(({expression})); }})()")
        return answer and json.loads(answer)

    def settle(self):
        """Waits until the page is loaded and drawn, and has written its address."""
        while self.js("""await nextFrame(), await nextFrame(),
                document.readyState === 'complete' && !find('[aria-busy=true]') &&
                (typeof pendingWrite === 'undefined') && location.href.split('#')[0]
                """) != self.browser.destination.split("#")[0]:
            pass

    def open(self, pattern, fragment=""):
        """Loads the one file that matches the pattern."""
        [path] = glob.glob(pattern)
        for address in "about:blank", f"file://{os.path.abspath(path)}{fragment}":
            self.browser.navigate(address)
            self.settle()

    def back(self):
        left = self.js("location.href")
        self.browser.back()
        while (address := self.js("location.href")) in (left, None):
            pass
        self.browser.destination = address
        self.settle()

    def resize(self, width, height=800):
        self.browser.resize(width, height)
        self.settle()

    def theme(self, name):
        self.browser.theme(name)
        self.settle()

    def click(self, selector, text=""):
        """Clicks the first element that matches, and whose text starts so."""
        node = f"find({json.dumps(selector)}, {json.dumps(text)})"
        self.js(f"{node}.scrollIntoView({{block: 'nearest'}})")
        box = self.js(f"{node}.getClientRects()[0]")
        x, y = box["x"] + min(box["width"] / 2, 8), box["y"] + box["height"] / 2
        self.browser.click(x, y)
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.browser.press(key)
        self.settle()

    def texts(self, selector):
        """Of all the elements that match, with a "|" between them."""
        nodes = f"findAll({json.dumps(selector)})"
        return self.js(f"{nodes}.map((node) => node.textContent).join('|')")

    def count(self, selector):
        return self.js(f"findAll({json.dumps(selector)}).length")

    def focused(self):
        return self.js(
            "document.activeElement.id || document.activeElement.textContent")

    def screenshot(self, path):
        with open(path, "wb") as image:
            image.write(base64.b64decode(self.browser.screenshot()))


def expect(actual, wanted):
    assert actual == wanted, f"got {actual!r}, wanted {wanted!r}"


with tempfile.TemporaryDirectory(dir=".", ignore_cleanup_errors=True) as user_data:
    started = BROWSERS[os.environ.get("TEST_BROWSER", "chromium")](user_data)
    try:
        names = {"page": Page(started), "expect": expect, "arguments": sys.argv[1:]}
        exec(sys.stdin.read(), names)
    finally:
        started.close()
