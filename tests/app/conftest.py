import json
from contextlib import ExitStack
from http.client import HTTPConnection
from urllib.parse import quote, urlsplit

import pytest

from phraselight.app.server import serving


class App:
    """The app in this process, and the calls that its page makes."""

    def __init__(self):
        self._stack = ExitStack()
        self.start()

    def start(self, file=None):
        self.stop()
        self.address = self._stack.enter_context(serving(file)).address
        self.place = urlsplit(self.address)

    def stop(self):
        self._stack.close()

    def request(self, method, path, body=None, headers=()):
        """A path that starts with "/" goes as it is, without the token."""
        connection = HTTPConnection(self.place.netloc, timeout=60)
        path = path if path.startswith("/") else self.place.path + path
        connection.request(method, path, body, dict(headers))
        response = connection.getresponse()
        response.content = response.read()
        connection.close()
        return response

    def call(self, method, path, body=None):
        return json.loads(self.request(method, f"api/{path}", body).content)

    def act(self, work, type, revision=None, **fields):
        """The result, or else the reply that says what went wrong."""
        body = json.dumps({"action": {"type": type, **fields}, "revision": revision})
        reply = self.call("POST", f"works/{work}", body)
        while "job" in reply:
            reply = self.call("GET", f"jobs/{reply['job']}")
        return reply.get("result", reply)

    def add(self, name, content, kind="words"):
        content = content.encode() if isinstance(content, str) else content
        return self.call("POST", f"works?name={quote(name, safe='')}&kind={kind}", content)["id"]

    def attach(self, work, name, content):
        return self.call("POST", f"works/{work}/files?name={quote(name)}", content)["file"]

    def fetch(self, work, type="export", **fields):
        made = self.act(work, type, **fields)
        assert "url" in made, made
        return self.request("GET", made["url"]).content


@pytest.fixture
def app(tmp_path, monkeypatch):
    monkeypatch.setenv("PHRASELIGHT_WORK", str(tmp_path / "store"))
    running = App()
    yield running
    running.stop()
