"""Drives headless Firefox in the WebDriver BiDi protocol, on a loopback port."""

import json
import os
import subprocess
import time
from pathlib import Path

import websocket

KEY_CODES = {"Tab": "\ue004", "Enter": "\ue006", "Escape": "\ue00c", "End": "\ue010",
             "Home": "\ue011", "ArrowLeft": "\ue012", "ArrowUp": "\ue013",
             "ArrowRight": "\ue014", "ArrowDown": "\ue015"}

PREFERENCES = {
    # No traffic of Firefox's own: it cannot even look up a host.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "toolkit.telemetry.unified": False,
    # Its own pages and spare processes would take longer to start than ours.
    "browser.newtabpage.enabled": False,
    "browser.startup.page": 0,
    "dom.ipc.processPrelaunch.enabled": False,
}


class Firefox:
    def __init__(self, folder, theme="light"):
        self.folder = Path(folder).resolve()
        preferences = {**PREFERENCES, "ui.systemUsesDarkTheme": int(theme == "dark")}
        (self.folder / "user.js").write_text("".join(
            f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
            for name, value in preferences.items()))
        self.process = subprocess.Popen(
            ["firefox-esr", "--headless", "--no-remote", "--profile", self.folder,
             "--remote-debugging-port=0", "about:blank"],
            env={**os.environ, "HOME": self.folder, "MOZ_CRASHREPORTER_DISABLE": "1"},
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.socket = websocket.create_connection(
            f"ws://127.0.0.1:{self.await_port()}/session", suppress_origin=True,
            http_no_proxy=["127.0.0.1"])
        self.destination = "about:blank"
        self.send("session.new", capabilities={})
        self.send("session.subscribe",
                  events=["log.entryAdded", "browsingContext.navigationStarted"])
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def await_port(self):
        notice = self.folder / "WebDriverBiDiServer.json"
        while not notice.exists() or not notice.stat().st_size:
            assert self.process.poll() is None, "Firefox has ended"
            time.sleep(0.05)
        port = json.loads(notice.read_text())["ws_port"]
        notice.unlink()
        return port

    def close(self):
        self.process.terminate()
        self.process.wait()

    def send(self, method, may_fail=False, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv()))["type"] == "event":
            event = message["params"]
            assert event.get("type") != "javascript", event
            if message["method"] == "browsingContext.navigationStarted":
                self.destination = event["url"]
        assert may_fail or message["type"] == "success", message
        return message.get("result")

    def send_to_tab(self, method, **params):
        return self.send(method, context=self.context, **params)

    def evaluate(self, promise):
        answer = self.send("script.evaluate", may_fail=True, expression=promise,
                           target={"context": self.context}, awaitPromise=True)
        assert "exceptionDetails" not in (answer or {}), answer
        return answer and answer["result"].get("value")

    def navigate(self, address):
        self.send_to_tab("browsingContext.navigate", url=address, wait="complete")
        self.destination = address

    def back(self):
        self.send_to_tab("browsingContext.traverseHistory", delta=-1)

    def resize(self, width, height):
        self.size = width, height
        self.send_to_tab("browsingContext.setViewport",
                         viewport={"width": width, "height": height})

    def theme(self, name):
        """The protocol has no command for it, so this starts Firefox anew."""
        address = self.destination
        self.close()
        self.__init__(self.folder, name)
        self.resize(*self.size)
        self.navigate(address)

    def act(self, device, *actions):
        self.send_to_tab("input.performActions",
                         actions=[{"type": device, "id": device, "actions": actions}])

    def click(self, x, y):
        self.act("pointer", {"type": "pointerMove", "x": x, "y": y},
                 {"type": "pointerDown", "button": 0},
                 {"type": "pointerUp", "button": 0})

    def press(self, key):
        value = KEY_CODES.get(key, key)
        self.act("key", {"type": "keyDown", "value": value},
                 {"type": "keyUp", "value": value})

    def screenshot(self):
        return self.send_to_tab("browsingContext.captureScreenshot")["data"]
