"""Recordings and transcripts that release 0.1.0 stored open as it showed them, step by step."""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.app.captions import cues_of, stressed
from tests.app.conftest import app  # noqa: F401

STORED = Path(__file__).parent / "app/format-1-captions"
ANSWERS = json.loads((STORED / "answers.json").read_bytes())


@pytest.fixture
def works(app, tmp_path):  # noqa: F811
    shutil.copytree(STORED, tmp_path / "store", dirs_exist_ok=True)
    return app, {work["name"]: work["id"] for work in app.call("GET", "works")}


def assert_shows(view, answer):
    words = [word for cue in cues_of(view) for word in cue.words if word.mark != "x"]
    assert "".join(word.text for word in words) == re.sub(r"\s", "", answer["text"])
    if answer["stressed"] is not None:
        assert [text.strip(".,?") for text in stressed(view)] == answer["stressed"]


@pytest.mark.parametrize("name", ANSWERS)
def test_every_retyped_line_and_stress_is_kept_with_its_history(works, name):
    client, ids = works
    view = client.act(ids[name], "open")
    for answer in reversed(ANSWERS[name]):
        assert_shows(view, answer)
        view = client.act(ids[name], "undo")
    assert not view["canUndo"]


def test_the_look_the_names_and_the_users_own_cues_are_kept(works):
    client, ids = works
    view = client.act(ids["heard.webm"], "open")
    assert view["state"]["look"] == {"preset": "boxed", "position": "top"}
    assert view["setup"] == {"hint": ["ferry", "deck"]}
    cues = cues_of(client.act(ids["subtitled.webm"], "open"))
    assert [(cue.start, cue.end) for cue in cues] == [(0.5, 2), (2, 5), (5.5, 8)]
    assert cues[2].text == "- Is the sale big?\n- [laughs] It is very, very large."


def test_the_same_recording_opens_its_earlier_work(works):
    client, ids = works
    (source,) = (STORED / "works" / ids["heard.webm"]).glob("*.webm")
    assert client.add("heard.webm", source.read_bytes(), "captions") == ids["heard.webm"]


def test_after_listening_again_the_stresses_stay_and_the_old_retyping_is_in_the_history(
    works, tmp_path
):
    client, ids = works
    folder = tmp_path / "store/works" / ids["heard.webm"]
    record = json.loads((folder / "work.json").read_bytes())
    first = (folder / record["steps"][0]["transcript"]).read_text()
    (folder / "0123456789ab.json").write_text(first.replace("mech", "deck"))
    record["steps"].append({"type": "read", "setup": {}, "transcript": "0123456789ab.json"})
    (folder / "work.json").write_text(json.dumps(record | {"position": len(record["steps"])}))
    view = client.act(ids["heard.webm"], "open")
    text = "for ferry leave afternoon to may. Bring a coat. It gets cold on deck."
    assert_shows(view, {"text": text, "stressed": ["ferry"]})
    assert view["state"]["look"]["preset"] == "boxed"
    assert_shows(client.act(ids["heard.webm"], "undo"), ANSWERS["heard.webm"][-1])
