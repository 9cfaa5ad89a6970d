"""The app's store, as each release left it, opens with every correction and its history.

`app/format-1` has a piece of work of each kind, and between them every kind of step.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.app.conftest import app  # noqa: F401

STORED = Path(__file__).parent / "app/format-1"


@pytest.fixture
def works(app, tmp_path):  # noqa: F811
    shutil.copytree(STORED, tmp_path / "store", dirs_exist_ok=True)
    return app, {work["name"]: work["id"] for work in app.call("GET", "works")}


def test_a_file_keeps_its_marks_its_look_and_what_was_undone(works):
    client, ids = works
    assert client.act(ids["offer.srt"], "open")["state"]["never"] == ["ends"]
    client.act(ids["offer.srt"], "redo")
    marked = client.fetch(ids["offer.srt"], what="file", format="srt").decode()
    assert "Our <i>spring</i> sale ends on <i>Friday</i>, and the sale is <i>online</i>." in marked


def test_a_transcript_keeps_what_was_retyped(works):
    client, ids = works
    assert client.act(ids["talk.json"], "open")["state"]["look"] == {"preset": "boxed"}
    transcript = json.loads(client.fetch(ids["talk.json"], what="captions", format="json"))
    first = transcript["segments"][0]
    assert first["text"] == "We bake rye bread daily."
    assert [word["word"] for word in first["words"] if word["emphasized"]] == [" rye"]


def test_groups_keep_their_moves_and_names(works):
    client, ids = works

    def groups(view):
        state = view["state"]
        return {p: state["names"][n] for p, n in zip(phrases, state["labels"], strict=True)}

    view = client.act(ids["things.txt"], "open")
    phrases = view["content"]["phrases"]
    assert groups(view) == dict.fromkeys(("apple", "pear", "Oslo", "Rome"), "Mine") | {
        "hammer": "Odd",
        "saw": "tools",
    }
    assert groups(client.act(ids["things.txt"], "undo"))["Oslo"] == "cities"


def test_work_from_a_later_release_is_refused_and_left_alone(works, tmp_path):
    client, ids = works
    path = tmp_path / "store/works" / ids["offer.srt"] / "work.json"
    path.write_text(later := path.read_text().replace('"format":1', '"format":3'))
    assert "Upgrade Phraselight" in client.act(ids["offer.srt"], "open")["error"]
    assert path.read_text() == later
