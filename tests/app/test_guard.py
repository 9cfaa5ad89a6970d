"""Who may speak to the app, and what it may be made to read."""

import socket
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from phraselight.app import store

PATHS = ["", "main.js", "shared/dom.js", "fonts/inter", "api/works"]


def test_the_command_prints_its_address_and_stops_on_a_signal(tmp_path, monkeypatch):
    monkeypatch.setenv("PHRASELIGHT_WORK", str(tmp_path / "store"))
    command = [sys.executable, "-m", "phraselight", "app", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            address = process.stdout.readline().decode().strip()
            assert address.startswith("http://127.0.0.1:")
            assert b"<title>Phraselight" in build_opener(ProxyHandler({})).open(address).read()
        finally:
            process.terminate()
        assert b"Traceback" not in process.stderr.read()


def test_a_port_in_use_and_a_missing_file_get_their_cure(app, cli):
    taken = cli("app", "--port", app.place.port, "--no-browser")
    assert (taken.code, "--port" in taken.err) == (1, True)
    missing = cli("app", "nothing.srt", "--no-browser")
    assert (missing.code, "nothing.srt is not a file" in missing.err) == (1, True)


def test_it_listens_on_loopback_alone(app, monkeypatch):
    made, create = [], socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda at: made.append(create(at)) or made[0])
    app.start()
    assert made[0].getsockname() == ("127.0.0.1", app.place.port)


def test_nothing_is_served_without_the_token_of_this_run(app):
    old = app.place.path
    app.start()
    assert len(app.place.path) > 30
    for path in PATHS:
        assert app.request("GET", path).status == 200
        for start in ("/", old, f"{app.place.path[:-2]}/", "/%C3%A9/"):
            assert app.request("GET", start + path).status == 403


def test_a_foreign_host_or_origin_is_refused_even_with_the_token(app):
    port = app.place.port
    foreign = [
        {"Host": f"site.example:{port}"},
        {"Host": f"localhost.site.example:{port}"},
        {"Host": "127.0.0.1"},
        {"Origin": "http://site.example"},
        {"Origin": f"http://127.0.0.1:{port + 1}"},
        {"Origin": "null"},
    ]
    for headers in foreign:
        assert app.request("POST", "api/works?name=a.txt", b"Hello", headers).status == 403
        assert app.request("GET", "api/works", None, headers).status == 403
    assert app.call("GET", "works") == []
    own = {"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}
    assert app.request("POST", "api/works?name=a.txt", b"Hello", own).status == 200


def test_the_page_may_load_only_from_the_app_and_may_not_be_framed(app):
    policy = app.request("GET", "").getheader("Content-Security-Policy")
    assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


def test_no_request_can_name_a_file_outside_the_store(app, tmp_path):
    (theme := tmp_path / "secret.toml").write_text('base = "poster"')
    work = app.add("../../../escaped.txt", "Small steps cross the mountain")
    app.act(work, "open")
    card = {"words": [0, 4], "theme": "poster", "size": "square"}
    assert "url" in app.act(work, "card", **card)
    replies = [
        app.act(work, "card", **card | {"theme": str(theme)}),
        app.act(work, "card", **card | {"photo": "../../../secret.toml"}),
        app.act(work, "model", style=str(tmp_path)),
        app.act(work, "configure", setup={"model": str(theme), "encoding": [1]}),
        app.act(work, "export", what="file", format="/../../../../escaped.txt"),
        app.call("DELETE", "works/.."),
    ]
    assert [list(reply) for reply in replies] == [["error"]] * len(replies)
    for path in ("../routes.py", "%2e%2e/routes.py", "shared/../page.py", "fonts/os"):
        assert app.request("GET", path).status == 404
    assert app.request("GET", f"api/works/{work}/files/work.json").status == 404
    captions = app.add("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nHello\n", "captions")
    app.act(captions, "open")
    for look in ({"font": str(tmp_path / "secret.ttf")}, {"theme": str(theme)}):
        assert "Reload the page" in app.act(captions, "restyle", look=look)["error"]
    for setup in ({"transcript": str(theme)}, {"speech_model": str(tmp_path)}):
        assert list(app.act(captions, "configure", setup=setup)) == ["error"]
    assert not list(tmp_path.rglob("escaped*"))


@pytest.mark.parametrize("body", [b"x" * 101, iter([b"x" * 60] * 2)], ids=["announced", "chunked"])
def test_a_file_over_the_limit_is_refused_and_not_kept(app, body, monkeypatch, tmp_path):
    monkeypatch.setattr(store, "LARGEST_FILE", 100)
    assert "over the app's limit" in app.call("POST", "works?name=big.txt", body)["error"]
    assert list((tmp_path / "store/works").iterdir()) == []


def test_a_malformed_action_changes_nothing(app):
    work = app.add("a.txt", "Small steps cross the mountain")
    before = app.act(work, "open")
    for type, fields in [
        ("stress", {"words": [99], "stressed": True}),
        ("stress", {"words": [-1], "stressed": True}),
        ("density", {"value": 7}),
        ("rule", {"word": "…", "rule": "always"}),
        ("restyle", {"look": {"color": "no colour"}}),
        ("retype", {"passage": 0, "text": "Other"}),
        ("move", {"phrases": [0], "to": "x"}),
        ("nothing", {}),
    ]:
        assert "fault of its own" not in app.act(work, type, **fields)["error"]
    assert app.act(work, "open") == before
