"""Debian's Firefox, driven through WebDriver BiDi. Playwright needs a build of its own."""

import json
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

_KEYS = {"Tab": 4, "Enter": 6, "Control": 9, "Escape": 12, "End": 16, "Left": 18, "Right": 20}
_PATIENCE = 60


@contextmanager
def firefox(folder):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "these tests need Firefox on PATH"
    (profile := folder / "profile").mkdir()
    (downloads := folder / "downloads").mkdir()
    preferences = {
        "browser.download.dir": str(downloads),
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": False,
        "media.volume_scale": "0",
    }
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port=0"]
    log = folder / "firefox.log"
    with (
        log.open("w") as stream,
        subprocess.Popen(command, stdout=stream, stderr=stream) as process,
    ):
        try:
            address = _until(lambda: re.search(r"ws://127\.0\.0\.1:\d+", log.read_text()))[0]
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield Tab(socket, downloads)
        finally:
            process.terminate()


class Tab:
    def __init__(self, socket, downloads):
        self._socket, self._downloads, self._ids = socket, downloads, count()
        self.errors = []
        """Those that the page's scripts have thrown."""
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._send("browsingContext.getTree")["contexts"][0]["context"]
        self.send("browsingContext.setViewport", viewport={"width": 1280, "height": 800})

    def send(self, method, **params):
        return self._send(method, context=self._context, **params)

    def goto(self, address):
        self.send("browsingContext.navigate", url=address, wait="complete")

    def evaluate(self, function, *arguments):
        call = f"JSON.stringify(({function})(...{json.dumps(arguments)}) ?? null)"
        target = {"context": self._context}
        reply = self._send("script.evaluate", expression=call, target=target, awaitPromise=False)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def texts(self, selector):
        texts = "(selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent)"
        return self.evaluate(texts, selector)

    def wait_for(self, selector, text=""):
        _until(lambda: any(text in found for found in self.texts(selector)), (selector, text))

    def press(self, *keys):
        """Each of `keys`, such as "e" or "Control+z", waits until the server has answered."""
        for key in keys:
            values = [
                chr(0xE000 + _KEYS[part]) if part in _KEYS else part for part in key.split("+")
            ]
            down = [{"type": "keyDown", "value": value} for value in values]
            self._perform("key", down + [each | {"type": "keyUp"} for each in reversed(down)])
            self.wait_for("body:not([data-saving])")

    def click(self, selector, text="", drag=0):
        """`drag` is how many pixels the pointer moves to the right while it is down."""
        self.wait_for(selector, text)
        middle = """(selector, text) => {
          const found = [...document.querySelectorAll(selector)].find((e) => e.textContent.includes(text));
          found.scrollIntoView({ block: "nearest" });
          const { x, y, width, height } = found.getBoundingClientRect();
          return [x + width / 2, y + height / 2].map(Math.round);
        }"""  # noqa: E501
        x, y = self.evaluate(middle, selector, text)
        moves = [{"type": "pointerMove", "x": x + by, "y": y} for by in (0, drag)]
        down, up = ({"type": type, "button": 0} for type in ("pointerDown", "pointerUp"))
        self._perform("pointer", [moves[0], down, moves[1], up])
        self.wait_for("body:not([data-saving])")

    def download(self, label):
        before = set(self._downloads.iterdir())
        self.click(".top .primary")
        self.click("dialog .option b", label)

        def finished():
            new = [*set(self._downloads.iterdir()) - before]
            return len(new) == 1 and new[0].suffix != ".part" and new[0].read_text("utf-8-sig")

        return _until(finished, label)

    def _perform(self, type, actions):
        self.send("input.performActions", actions=[{"type": type, "id": type, "actions": actions}])

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(_PATIENCE)))["type"] == "event":
            if reply["params"]["type"] == "javascript":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]


def _until(find, what=None):
    for _ in range(20 * _PATIENCE):
        if found := find():
            return found
        time.sleep(0.05)
    raise TimeoutError(what)
