import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from phraselight.errors import InputError, PhraselightWarning, UsageError
from phraselight.research.datasets import downloads
from phraselight.research.datasets.downloads import data_file, find_data_file
from phraselight.research.datasets.sources import FILES, REPOSITORIES

NAME = "bc5cdr/dev.json"
CONTENT = b'{"invented": true}\n'


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as local:
        local.asked, local.status, local.body = [], 200, CONTENT
        threading.Thread(target=local.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(downloads, "HOST", f"http://127.0.0.1:{local.server_port}")
        monkeypatch.setitem(FILES, NAME, (hashlib.sha256(CONTENT).hexdigest(), FILES[NAME][1]))
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.delenv("PHRASELIGHT_DATA", raising=False)
        yield local
        local.shutdown()


def put(folder, content=CONTENT):
    (folder / NAME).parent.mkdir(parents=True)
    (folder / NAME).write_bytes(content)
    return folder / NAME


def test_a_file_is_downloaded_once_from_its_pinned_commit(server, own_cache):
    assert find_data_file(NAME) is None
    assert data_file(NAME) == data_file(NAME) == own_cache / "data" / NAME
    assert data_file(NAME).read_bytes() == CONTENT
    assert server.asked == ["/{}/{}/data/bc5cdr/dev.json".format(*REPOSITORIES["bc5cdr"])]


def test_the_named_folder_comes_before_the_variable_and_the_cache(server, tmp_path, monkeypatch):
    named, usual = put(tmp_path / "named"), put(tmp_path / "usual")
    monkeypatch.setenv("PHRASELIGHT_DATA", str(tmp_path / "usual"))
    assert data_file(NAME, tmp_path / "named") == named
    assert data_file(NAME, tmp_path) == data_file(NAME) == usual
    assert not server.asked


def test_a_users_own_version_is_used_with_a_warning(server, tmp_path):
    own = put(tmp_path, b"edited")
    with pytest.warns(PhraselightWarning, match="differs from the published file"):
        assert data_file(NAME, tmp_path) == own


def test_a_damaged_download_is_fetched_again(server, own_cache):
    put(own_cache / "data", CONTENT[:5])
    assert data_file(NAME).read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("status", "body", "message"),
    [(404, CONTENT, "Not Found"), (200, CONTENT.upper(), "digest"), (200, b"{", "cut short")],
)
def test_a_failed_download_leaves_nothing(server, own_cache, status, body, message):
    server.status, server.body = status, body
    with pytest.raises(InputError, match=f"{message}.*`data`"):
        data_file(NAME)
    assert not [path for path in own_cache.rglob("*") if path.is_file()]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("conll2003/eng.train", "use agreement.*as conll2003/eng.train in a folder"),
        ("semeval2020/dev-scores-iitk.txt", "derived"),
        ("tuning/science.csv", "derived"),
    ],
)
def test_files_that_are_not_ours_to_fetch_say_where_to_put_a_copy(server, name, message):
    with pytest.raises(InputError, match=message):
        data_file(name)
    assert not server.asked


def test_a_mistyped_name_or_folder_starts_no_download(server, tmp_path):
    with pytest.raises(InputError, match=r"no folder .*`data`"):
        data_file(NAME, tmp_path / "mistyped")
    with pytest.raises(UsageError, match="not a benchmark file"):
        data_file("../elsewhere")
    assert not server.asked


@pytest.mark.filterwarnings("error")
def test_the_digests_are_those_of_the_real_files(data):
    found = [find_data_file(name, data) for name in FILES]
    assert any(found)
