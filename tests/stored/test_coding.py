"""A saved coding and the app's coding work, as each release left them, open whole."""

import shutil
from pathlib import Path

from phraselight import Coding
from tests.app.conftest import app  # noqa: F401
from tests.stored.make_coding import TEXTS

STORED = Path(__file__).parent / "coding/format-1"


def test_it_keeps_its_rows_codes_and_sample():
    coding = Coding.load(STORED)
    assert (coding.texts, coding.segments) == (tuple(TEXTS), ("May", "June"))
    assert coding.codes == (("Meals",), ("Staff", "Parking"), (), (), ("Lifts",), ())
    assert coding.coded_by == ("model", "you", "model", "model", "you", "you")
    assert coding.sample == {1}
    assert coding.codebook[0] == ("Meals", "Meals and drinks", ())
    staff = coding.summary("June")[1]
    assert (staff.count, staff.share, staff.examples) == (2, 0.16, 2)


def test_it_goes_on_learning():
    found = Coding.load(STORED).learn().assign(["The lifts are out of order", "Tasty meals"])
    assert found.codes == (("Lifts",), ("Meals",))


def test_the_apps_work_keeps_its_codes_and_what_was_undone(app, tmp_path):  # noqa: F811
    shutil.copytree(
        STORED.parents[1] / "app/format-2-coding", tmp_path / "store", dirs_exist_ok=True
    )
    (work,) = (each["id"] for each in app.call("GET", "works"))
    assert app.act(work, "open")["state"]["sample"] == 1
    table = app.fetch(work, what="table", format="csv")
    assert b"No spaces,Access,you" in table
    assert b"squeaks,Access; Noise,you" in table
    codes = app.act(work, "redo")["state"]["codes"]
    assert [code["name"] for code in codes] == ["Food", "Staff", "Access"]
