"""Work on sheets of which release 0.1.0 read more rows than are read now."""

import csv
import io
import shutil
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest

from tests.app.conftest import app  # noqa: F401
from tests.stored.make_app_sheets import ANSWERS

STORED = Path(__file__).parent / "app/format-1-sheets"


@pytest.fixture
def works(app, tmp_path):  # noqa: F811
    shutil.copytree(STORED, tmp_path / "store", dirs_exist_ok=True)
    return app, {work["name"]: work["id"] for work in app.call("GET", "works")}


def column(content, format, name):
    """The cells of the column `name`, by their answers."""
    if format == "xlsx":
        header, *rows = openpyxl.load_workbook(io.BytesIO(content)).active.values
    else:
        header, *rows = csv.reader(content.decode("utf-8-sig").splitlines())
    return {row[header.index("Q1")]: cell for row in rows if (cell := row[header.index(name)])}


@pytest.mark.parametrize("name", ["export.csv", "hidden.xlsx"])
def test_groups_keep_their_corrections(works, name):
    client, ids = works
    work = ids[f"groups-{name}"]
    assert sorted(client.act(work, "open")["content"]["phrases"]) == sorted(ANSWERS)
    for format in ("csv", "xlsx"):
        groups = column(client.fetch(work, what="table", format=format), format, "group_name")
        assert list(groups) == ANSWERS
        assert (groups["Dry rolls"], groups[ANSWERS[0]]) == ("Odd", "Mine")
    assert b"private remark" not in client.fetch(work, what="report", format="html")
    with ZipFile(io.BytesIO(client.fetch(work, what="saved", format="zip"))) as saved:
        assert not [name for name in saved.namelist() if b"private" in saved.read(name)]


@pytest.mark.parametrize("name", ["export.csv", "hidden.xlsx"])
def test_words_keep_their_stress(works, name):
    client, ids = works
    work, format = ids[f"words-{name}"], name.partition(".")[2]
    client.act(work, "open")
    marked = column(client.fetch(work, what="file", format=format), format, "emphasized")
    assert marked == {
        answer: answer.replace("Stale bread", "Stale **bread**") for answer in ANSWERS
    }
