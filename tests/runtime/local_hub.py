"""A model hub on loopback, which serves folders as the real one's client expects."""

import hashlib
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import huggingface_hub
from huggingface_hub import constants, hf_api

NAME, COMMIT = "someone/model", "a" * 40


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path, hub = urlsplit(self.path).path, self.server
        hub.agents.append(self.headers["User-Agent"])
        files = {
            file.relative_to(hub.folder).as_posix(): file.read_bytes()
            for file in sorted(hub.folder.rglob("*"))
            if file.is_file()
        }
        if path.startswith(f"/api/models/{NAME}/tree/"):
            entries = [
                {"type": "file", "path": name, "size": len(data), "oid": digest(data)}
                for name, data in files.items()
            ]
            return self.answer(200, json.dumps(entries).encode())
        if path in (f"/api/models/{NAME}", f"/api/models/{NAME}/revision/main"):
            siblings = [{"rfilename": name} for name in files]
            about = {"id": NAME, "sha": COMMIT, "siblings": siblings}
            return self.answer(200, json.dumps(about).encode())
        if not path.startswith(f"/{NAME}/resolve/"):
            return self.answer(404, error="RepoNotFound")
        name = path.split("/", 5)[5]
        if name in hub.failing:
            return self.answer(403)
        if name not in files:
            return self.answer(404, error="EntryNotFound")
        if self.command == "GET":
            hub.sent.append(name)
        return self.answer(200, files[name])

    do_HEAD = do_GET

    def answer(self, status, body=b"", error=None):
        self.send_response(status)
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", f'"{digest(body)}"')
        self.send_header("Content-Length", str(len(body)))
        if error and self.server.explains:
            self.send_header("X-Error-Code", error)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, *_):
        pass


def digest(data):
    return hashlib.sha1(data).hexdigest()


@contextmanager
def serving(folder, cache, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as hub:
        hub.folder, hub.failing, hub.sent, hub.agents = folder, set(), [], []
        hub.explains = True
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{hub.server_port}"
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(cache))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(hf_api.api, "endpoint", address)
        monkeypatch.setenv("no_proxy", "*")
        huggingface_hub.close_session()
        yield hub
        hub.shutdown()
        huggingface_hub.close_session()
