"""Drives headless Chromium in the DevTools protocol, over a pair of pipes."""

import json
import os
import subprocess

KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36,
             "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}


class Chromium:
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

    def evaluate(self, promise):
        answer = self.send("Runtime.evaluate", expression=promise, awaitPromise=True)
        assert "exceptionDetails" not in (answer or {}), answer
        return answer and answer["result"].get("value")

    def navigate(self, address):
        self.destination = address
        self.send("Page.navigate", url=address)

    def back(self):
        history = self.send("Page.getNavigationHistory")
        entry = history["entries"][history["currentIndex"] - 1]
        self.send("Page.navigateToHistoryEntry", entryId=entry["id"])

    def resize(self, width, height):
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)

    def theme(self, name):
        self.send("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": name}])

    def click(self, x, y):
        for kind in "mousePressed", "mouseReleased":
            self.send("Input.dispatchMouseEvent", type=kind, button="left",
                      clickCount=1, x=x, y=y)

    def press(self, key):
        text = "\r" if key == "Enter" else "" if key in KEY_CODES else key
        for kind in "keyDown", "keyUp":
            self.send("Input.dispatchKeyEvent", type=kind, key=key, text=text,
                      windowsVirtualKeyCode=KEY_CODES.get(key, 0))

    def screenshot(self):
        return self.send("Page.captureScreenshot")["data"]
