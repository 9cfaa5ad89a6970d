import csv
import io
import json
import shutil
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from PIL import Image

import phraselight
from tests.files.table_forms import forms
from tests.phrases import lists

ROWS = [
    [f"{first} {second}", str(10 * size), first]
    for size, first in enumerate(["café", "garden", "007", "NA"], start=1)
    for second in ("sea", "lamps", "photo")
]


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "keywords.csv"
    with path.open("w", newline="", encoding="utf-8") as stream:
        rows = [*ROWS[:2], ["", "5", "none"], ["=sum(1)", "1", ""], *ROWS[2:]]
        csv.writer(stream).writerows([["Keyword", "Volume", "Label"], *rows])
    return path


def test_every_row_comes_back_in_order_with_its_group(cli, table):
    result = cli("group", table, "-k", 3, "--weight", "Volume")
    header, *rows = csv.reader(io.StringIO(result.out))
    assert header == ["Keyword", "Volume", "Label", "group", "group_name", "group_fit"]
    assert [row[:3] for row in rows[:2] + rows[4:]] == ROWS
    assert rows[2] == ["", "5", "none", "", "", ""]
    assert rows[3][0] == "'=sum(1)"
    assert {row[3] for row in rows} == {"", "0", "1", "2"}
    assert result.err.split()[:4] == ["group", "name", "size", "examples"]


def test_each_form_of_a_file_gives_the_clean_ones_groups(cli, tmp_path):
    found = {}
    for name, path in forms(tmp_path, ["Keyword", "Volume", "Label"], ROWS).items():
        result = cli("group", path, "-k", 3, "--to", "jsonl")
        assert result.code == 0, (name, result.err)
        rows = map(json.loads, result.out.splitlines())
        found[name] = [(r["group"], r["group_name"]) for r in rows if r["group"] is not None]
    assert len(found["clean"]) == len(ROWS)
    assert found == dict.fromkeys(found, found["clean"])


def test_one_call_writes_a_workbook_a_report_and_groups_for_assign(cli, table, tmp_path):
    out, page, saved = tmp_path / "out.xlsx", tmp_path / "map.html", tmp_path / "saved"
    result = cli("group", table, "-o", out, "--report", page, "--save", saved)
    assert (result.code, result.out) == (0, "")
    assert "Chose " in result.err
    book = openpyxl.load_workbook(out)
    assert sum(row[2] for row in list(book["Summary"].values)[1:]) == len(ROWS) + 1
    assert "garden lamps" in page.read_text(encoding="utf-8")
    assigned = map(json.loads, cli("assign", saved, table, "--to", "jsonl").out.splitlines())
    assert [row["group"] for row in assigned] == [row[3] for row in list(book["Rows"].values)[1:]]


def test_truth_scores_the_labelled_rows(cli, table):
    result = cli("group", table, "-k", 1, "--truth", "Label")
    assert "on 12 rows: ACC 0.250, NMI 0.000" in result.err


def test_a_context_is_read(cli, tiny_views, table):
    flags = ("group", table, "-k", 3, "--by", tiny_views)
    with_context, without = cli(*flags, "--context", "Label"), cli(*flags)
    assert with_context.code == without.code == 0
    assert with_context.out != without.out


def test_pictures_are_found_beside_the_table_and_reported_by_line(cli, tiny, tmp_path):
    (tmp_path / "shots").mkdir()
    for name, colour in {"a": "red", "b": "blue", "c": "#fe0000"}.items():
        Image.new("RGB", (16, 16), colour).save(tmp_path / "shots" / f"{name}.png")
    path = tmp_path / "shop.csv"
    path.write_text("name,photo\nx,shots/a.png\ny,shots\\b.png\nz,shots/c.png\n")
    flags = ("-k", 2, "--column", "name", "--pictures", "photo", "--by", f"picture={tiny('vit')}")
    rows = csv.DictReader(io.StringIO(cli("group", path, *flags).out))
    assert [row["group"] for row in rows] == ["0", "1", "0"]
    (tmp_path / "shots" / "c.png").unlink()
    result = cli("group", path, *flags)
    assert result.code == 1
    assert "shop.csv, line 4: there is no file" in result.err


@pytest.mark.parametrize("flag", ["-o", "--report", "--save", "--summary"])
def test_an_output_that_cannot_be_written_is_reported_before_the_work(cli, table, flag):
    result = cli("group", table, "--by", "topic=./gone", flag, table / "out.csv")
    assert result.code == 1
    assert "cannot write" in result.err


@pytest.mark.parametrize("flag", ["--report", "--summary"])
def test_a_report_or_summary_never_replaces_the_input(cli, table, flag):
    before = table.read_bytes()
    assert cli("group", table, flag, table).code == 1
    assert table.read_bytes() == before


def test_the_summary_has_shares_weights_and_parents(cli, table, tmp_path):
    flags = ("-k", 4, "--levels", 2, "--weight", "Volume", "--summary", tmp_path / "summary.csv")
    result = cli("group", table, *flags)
    assert result.out.splitlines()[0].endswith("group_fit,group_parent,group_parent_name")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "summary.csv").read_text("utf-8-sig"))))
    assert sum(int(row["weight"]) for row in rows) == 301
    assert sum(float(row["share"]) for row in rows) == pytest.approx(1, abs=0.001)
    assert all(row["examples"] and row["group_parent_name"] in result.err for row in rows)


def test_a_codebook_codes_this_month_and_the_next(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("codes.csv").write_text("name,examples\nCost,too dear;high rent\nTravel,late bus\n")
    Path("may.txt").write_text("rent is too high\nbuses are late\n")
    Path("june.csv").write_text("Answer,Count\nthe bus never came,4\nn/a,2\n")
    assert cli("group", "may.txt", "--into", "codes.csv", "-o", "codes.csv").code == 1
    assert cli("group", "may.txt", "--into", "codes.csv", "--save", "saved").code == 0
    flags = ("--other", "--weight", "Count", "--summary", "june.jsonl", "--report", "june.html")
    assert cli("assign", "saved", "june.csv", *flags).code == 0
    rows = map(json.loads, Path("june.jsonl").read_text().splitlines())
    weights = {row["group_name"]: row["weight"] for row in rows}
    assert weights == {"Cost": 0, "Travel": 4, "other": 2}
    assert "the bus never came" in Path("june.html").read_text("utf-8")


def test_a_codebooks_names_stay_as_typed(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.txt").write_text("Acme™ glue gun\n10⁶ cells per dish\n", "utf-8")
    result = cli("group", "in.txt", "--into", "Acme™,10⁶ ﬁlters", "--save", "saved")
    assert "Acme™ glue gun,0,Acme™," in result.out
    assert phraselight.Groups.load("saved").names == ("Acme™", "10⁶ ﬁlters")


@pytest.mark.parametrize("theirs", ["saved/groups.json", "page.html", "summary.csv", "copy.csv"])
def test_if_one_output_is_the_users_none_is_written(cli, table, monkeypatch, theirs):
    def contents():
        return {path: path.read_bytes() for path in Path().rglob("*.*")}

    monkeypatch.chdir(table.parent)
    flags = ("--save", "saved", "--report", "page.html", "--summary", "summary.csv", "-o")
    assert cli("group", table, "-k", 2, *flags, "out.csv").code == 0
    if theirs == "copy.csv":
        shutil.copy("out.csv", theirs)
    else:
        Path(theirs).write_bytes(Path(theirs).read_bytes().replace(b"name", b"name ", 1))
    before, result = contents(), cli("group", table, "-k", 3, *flags, "copy.csv")
    assert (result.code, contents()) == (1, before)
    assert "--force" in result.err


def test_nothing_hidden_reaches_a_name_a_report_or_saved_groups(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    book = openpyxl.Workbook()
    for row in [["Keyword", "Note"], *([row[0], "secret"] for row in ROWS), ["secret sea", ""]]:
        book.active.append(row)
    book.active.row_dimensions[len(ROWS) + 2].hidden = book.active.column_dimensions["B"].hidden = 1
    book.save("in.xlsx")
    flags = ("--save", "saved", "--report", "page.html", "--summary", "summary.csv")
    result = cli("group", "in.xlsx", *flags)
    files = ["page.html", "summary.csv", "saved/groups.json", "saved/groups.safetensors"]
    assert not [name for name in files if b"secret" in Path(name).read_bytes()]
    assert "secret" not in result.out + result.err


@pytest.mark.parametrize("command", [["group", "-k", 2], ["assign", "saved"]], ids=str)
def test_segments_are_counted_by_rows_and_by_weight(cli, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    rows = "rye bread,1,1\nrye bread,2,3\ndog lead,1,3\n,2,9\nsourdough bread,1,4\ndog lead,,5\n"
    Path("in.csv").write_text(f"Answer,Wave,Count\n{rows}")
    assert cli("group", "in.csv", "-k", 2, "--save", "saved").code == 0
    flags = ("--segment", "Wave", "--weight", "Count", "--summary", "out.csv")
    assert cli(*command, "in.csv", *flags).code == 0
    columns = ("segment", "group", "size", "share", "weight_share")
    rows = csv.DictReader(io.StringIO(Path("out.csv").read_text("utf-8-sig")))
    assert [" ".join(row[column] for column in columns) for row in rows] == [
        *("(all) 0 3 0.6 0.5", "(all) 1 2 0.4 0.5"),
        *("1 0 2 0.6667 0.625", "1 1 1 0.3333 0.375"),
        *("2 0 1 1.0 1.0", "2 1 0 0.0 0.0"),
        *("(blank) 0 0 0.0 0.0", "(blank) 1 1 1.0 1.0"),
    ]


def test_new_topics_are_named_in_the_summary(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("old.txt").write_text("\n".join(lists.rows(lists.KEYWORDS)[0]))
    solar = "solar panel grants\nsolar panel cleaning\nsolar panel installers\nhome solar panels\n"
    Path("new.txt").write_text(f"{solar}chess openings\nn/a\nquantum physics\ndog bed\n")
    assert cli("group", "old.txt", "-k", 6, "--save", "saved").code == 0
    result = cli("assign", "saved", "new.txt", "--other", "--summary", "out.jsonl")
    assert result.out.count(",6,other,") == 7
    assert "new: solar panel" in result.err
    *_, topic, rest = map(json.loads, Path("out.jsonl").read_text().splitlines())
    assert topic["group_name"].startswith("other: solar panel")
    assert [(row["group"], row["size"]) for row in (topic, rest)] == [(6, 4), (6, 3)]


def test_a_total_row_is_reported_and_never_grouped(cli, tmp_path):
    rows = "Search term,Event count\n,60,Grand total\nrye bread,30\nsourdough,20\n"
    (tmp_path / "in.csv").write_text(f"# Site search\n\n{rows}opening hours,7\nclosing time,3\n")
    result = cli("group", tmp_path / "in.csv", "-k", 2)
    labels = [row["group"] for row in csv.DictReader(io.StringIO(result.out))]
    assert labels in (["0", "0", "1", "1"], ["1", "1", "0", "0"])
    assert "total" in result.err


def test_embed_writes_a_row_for_each_row(cli, tiny_views, table, tmp_path):
    assert cli("embed", table, "--by", tiny_views, "-o", tmp_path / "v.npy").code == 0
    phrases = [row["Keyword"] for row in csv.DictReader(io.StringIO(table.read_text("utf-8")))]
    expected = phraselight.embed(phrases, by=tiny_views)
    np.testing.assert_array_equal(np.load(tmp_path / "v.npy"), expected)


@pytest.mark.parametrize("command", ["group", "embed", "imagine"])
def test_without_the_extra_the_error_gives_the_install_command(cli, table, monkeypatch, command):
    monkeypatch.setattr("phraselight.errors.find_spec", lambda name: None)
    output = table.with_name("out.csv" if command == "group" else "out.npy")
    result = cli(command, table, "-o", output, *["--by", "topic"] * (command != "imagine"))
    assert result.code == 1
    assert f'pip install ".[{"imagine" if command == "imagine" else "models"}]"' in result.err
