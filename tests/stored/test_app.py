"""The app's store, as each release left it, opens with every correction and its history.

Each format's folders have a piece of work of each kind, and between them every kind of step.
"""

import json
import shutil
from pathlib import Path
from typing import get_args

import pytest

from phraselight.app.kinds import EDITORS
from phraselight.app.record import FORMAT
from tests.app.captions import cues_of, stressed
from tests.app.conftest import app  # noqa: F401

STORED = Path(__file__).parent / "app"


@pytest.fixture
def works(app, tmp_path, request):  # noqa: F811
    shutil.copytree(
        STORED / getattr(request, "param", "format-1"), tmp_path / "store", dirs_exist_ok=True
    )
    return app, {work["name"]: work["id"] for work in app.call("GET", "works")}


@pytest.mark.parametrize("kind", EDITORS)
def test_the_newest_format_has_every_kind_of_step_stored(kind):
    records = [
        json.loads(path.read_bytes()) for path in STORED.glob(f"format-{FORMAT}*/*/*/work.json")
    ]
    stored = {
        step["type"] for record in records if record["kind"] == kind for step in record["steps"]
    }
    assert stored == {step.__struct_config__.tag for step in get_args(EDITORS[kind].STEP)}


@pytest.mark.parametrize("works", ["format-2"], indirect=True)
def test_words_and_captions_keep_every_edit(works):
    client, ids = works
    marked = client.fetch(ids["offer.txt"], what="file", format="txt").decode()
    assert marked == "Our *spring* sale ends on Friday, and the sale is *online*.\n"
    view = client.act(ids["talk.srt"], "open")
    assert [cue.shape for cue in cues_of(view)] == [
        (2, 5.9, "We bake dark rye bread every day."),
        (7.5, 8.5, "Come in"),
        (pytest.approx(8.9, abs=0.1), 9.9, "and see."),
    ]
    assert stressed(view) == ["rye", "see."]
    assert view["state"]["look"] == {"preset": "boxed", "words": 2}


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


@pytest.mark.parametrize("works", ["format-1", "format-2"], indirect=True)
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
