"""Uses pages as a person does, with a mouse and keys, in headless Chromium.

Runs the script on standard input. It talks to Chromium in the DevTools protocol,
over a pair of pipes. An error in a page's own scripts fails the test.
"""

import base64
import glob
import json
import os
import subprocess
import sys
import tempfile

KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36,
             "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}

HELPERS = """
const findAll = (selector) => [...document.querySelectorAll(selector)];
const find = (selector, text = '') =>
  findAll(selector).find((node) => node.textContent.startsWith(text));
const nextFrame = () => new Promise(requestAnimationFrame);
"""


class Browser:
    def __init__(self, folder):
        # Chromium reads commands from descriptor 3, and answers on 4.
        self.process = subprocess.Popen(
            ["bash", "-c", 'exec chromium "$@" 3<&0 4>&1 >&2 </dev/null', "-",
             "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
             "--disable-background-networking", "--disable-component-update",
             "--disable-sync", "--remote-debugging-pipe", f"--user-data-dir={folder}",
             # Chromium's own pages would take longer to load than ours.
             "--no-startup-window", "--disable-extensions",
             "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup",
             *(["--no-sandbox"] if os.geteuid() == 0 else [])],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.unread = b""
        self.session = {}
        self.destination = "about:blank"
        target = self.send("Target.createTarget", url=self.destination)
        self.session = self.send("Target.attachToTarget", flatten=True, **target)
        self.send("Page.enable")
        self.send("Runtime.enable")
        self.send("Emulation.setFocusEmulationEnabled", enabled=True)
        self.resize(1280)

    def close(self):
        self.process.stdin.close()
        self.process.wait()

    def receive(self):
        while b"\0" not in self.unread:
            more = self.process.stdout.read1()
            assert more, "Chromium has ended"
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def send(self, method, **params):
        """Returns None if the command was refused, as while a page is replaced."""
        command = {"id": 1, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(command).encode() + b"\0")
        self.process.stdin.flush()
        while "id" not in (message := self.receive()):
            assert message["method"] != "Runtime.exceptionThrown", message["params"]
            if message["method"] == "Page.frameRequestedNavigation":
                self.destination = message["params"]["url"]
        return message.get("result")

    def js(self, expression):
        call = f"(async () => {{ {HELPERS} return ({expression}); }})()"
        answer = self.send("Runtime.evaluate", expression=call,
                           awaitPromise=True, returnByValue=True)
        assert "exceptionDetails" not in (answer or {}), answer
        return answer and answer["result"].get("value")

    def settle(self):
        """Waits until the page is loaded and drawn, and has written its address."""
        while self.js("""await nextFrame(), await nextFrame(),
                document.readyState === 'complete' &&
                (typeof pendingWrite === 'undefined') && location.href.split('#')[0]
                """) != self.destination.split("#")[0]:
            pass

    def open(self, pattern, fragment=""):
        """Loads the one file that matches the pattern."""
        [path] = glob.glob(pattern)
        address = f"file://{os.path.abspath(path)}{fragment}"
        for self.destination in "about:blank", address:
            self.send("Page.navigate", url=self.destination)
            self.settle()

    def back(self):
        history = self.send("Page.getNavigationHistory")
        entry = history["entries"][history["currentIndex"] - 1]
        self.destination = entry["url"]
        self.send("Page.navigateToHistoryEntry", entryId=entry["id"])
        while self.js("location.href") != entry["url"]:
            pass
        self.settle()

    def resize(self, width, height=800):
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)
        self.settle()

    def theme(self, name):
        self.send("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": name}])

    def click(self, selector, text=""):
        """Clicks the first element that matches, and whose text starts so."""
        node = f"find({json.dumps(selector)}, {json.dumps(text)})"
        self.js(f"{node}.scrollIntoView({{block: 'nearest'}})")
        box = self.js(f"{node}.getClientRects()[0].toJSON()")
        x, y = box["x"] + min(box["width"] / 2, 8), box["y"] + box["height"] / 2
        for kind in "mousePressed", "mouseReleased":
            self.send("Input.dispatchMouseEvent", type=kind, button="left",
                      clickCount=1, x=x, y=y)
        self.settle()

    def press(self, *keys):
        for key in keys:
            text = "\r" if key == "Enter" else "" if key in KEY_CODES else key
            for kind in "keyDown", "keyUp":
                self.send("Input.dispatchKeyEvent", type=kind, key=key, text=text,
                          windowsVirtualKeyCode=KEY_CODES.get(key, 0))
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
            image.write(base64.b64decode(self.send("Page.captureScreenshot")["data"]))


def expect(actual, wanted):
    assert actual == wanted, f"got {actual!r}, wanted {wanted!r}"


with tempfile.TemporaryDirectory(dir=".", ignore_cleanup_errors=True) as user_data:
    page = Browser(user_data)
    try:
        names = {"page": page, "expect": expect, "arguments": sys.argv[1:]}
        exec(sys.stdin.read(), names)
    finally:
        page.close()
