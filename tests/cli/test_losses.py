"""Slips that would destroy a file. Each is refused with a cure, and the file stays as it was."""

import gzip
import io
import json
import shutil
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill
from PIL import Image

from tests.files.table_forms import save_xlsx

EXAMPLES = Path(__file__).parents[2] / "examples"
ROWS = [["text", "count"], ["Never stop learning", 1], ["Fresh bread every day", 2]]
CSV = "text,count\nNever stop learning,1\nFresh bread every day,2\n"
SRT = "1\n00:00:00,000 --> 00:00:02,000\n{}\n"


@pytest.fixture(autouse=True)
def in_a_folder_with_a_table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_text(CSV)


@pytest.fixture
def refused(cli):
    def call(kept, *arguments):
        before = Path(kept).read_bytes()
        result = cli(*arguments)
        assert Path(kept).read_bytes() == before
        assert result.code == 1 and Path(kept).name in result.err
        assert not list(Path().rglob(".draft*"))
        return result.err

    return call


def picture(format):
    Image.new("RGB", (8, 8)).save(saved := io.BytesIO(), format)
    return saved.getvalue()


def archive(*parts):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as packed:
        for part in parts:
            packed.writestr(part, "<a/>")
    return saved.getvalue()


OTHERS = {
    "clip.mp4": b"\0\0\0\x18ftypmp42\0\0\0\0mp42isom" + bytes(range(256)),
    "paper.pdf": b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n",
    "letter.dotx": archive("[Content_Types].xml", "word/document.xml"),
    "letter.doc": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500),
    "letter.rtf": rb"{\rtf1\ansi Dear reader}",
    "photo.jpg": picture("JPEG"),
    "photo.png": picture("PNG"),
    "logo.svg": b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>',
    "backup.zip": archive("notes.txt"),
    "backup.gz": gzip.compress(b"notes"),
    "deck.bak": (EXAMPLES / "deck.pptx").read_bytes(),
    "photo.txt": picture("JPEG"),
    "no-ending": bytes(range(256)),
}


@pytest.mark.parametrize("name", OTHERS)
def test_text_never_replaces_another_kind_of_file(name, refused):
    Path(name).write_bytes(OTHERS[name])
    assert "Name another file" in refused(name, "emphasize", "Keep going", "-o", name)


def test_text_is_never_saved_as_a_word_file(cli):
    Path("letter.docx").write_bytes(OTHERS["letter.dotx"])
    result = cli("emphasize", "Keep going", "-o", "letter.docx")
    assert result.code == 2 and "letter.docx: text input cannot be written" in result.err
    assert Path("letter.docx").read_bytes() == OTHERS["letter.dotx"]


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("clip.mp4", ("group", "in.csv", "--by", "topic=./gone", "--to", "csv", "-o")),
        ("clip.mp4", ("group", "in.csv", "--by", "topic=./gone", "--report")),
        ("clip.mp4", ("bench", "emphasis", "--model", "./gone", "-o")),
        ("clip.npy", ("embed", "in.csv", "--by", "topic=./gone", "-o")),
        ("clip.png", ("card", "**Hi** there", "-o")),
        ("clip", ("card", "**Hi** there", "--to", "svg", "-o")),
        ("clip.pptx", ("emphasize", "-i", EXAMPLES / "deck.pptx", "-o")),
        ("clip.xlsx", ("emphasize", "-i", "in.csv", "-o")),
    ],
)
def test_no_command_replaces_a_video_and_each_says_so_before_loading_a_model(
    name, arguments, refused
):
    Path(name).write_bytes(OTHERS["clip.mp4"])
    assert " a video" in refused(name, *arguments, name)


def test_a_card_replaces_a_card_but_no_other_pdf(cli, refused):
    Path("paper.pdf").write_bytes(OTHERS["paper.pdf"])
    assert "another program" in refused("paper.pdf", "card", "**Hi** there", "-o", "paper.pdf")
    for name in ("card.pdf", "card.png", "card.svg"):
        assert [cli("card", text, "-o", name).code for text in ("**A** b", "**C** d")] == [0, 0]


def add_chart(sheet):
    (chart := BarChart()).add_data(Reference(sheet, 2, 1, 2, 3))
    sheet.add_chart(chart, "E1")


EXTRAS = {
    "Budget": lambda sheet: sheet.parent.create_sheet("Budget").append([5]),
    "formulas": lambda sheet: sheet.cell(3, 2, "=B2+1"),
    "charts": add_chart,
    "comments": lambda sheet: setattr(sheet["A2"], "comment", Comment("Check", "Me")),
    "links": lambda sheet: setattr(sheet["A2"], "hyperlink", "https://example.com"),
    "colors": lambda sheet: setattr(sheet["A2"], "fill", PatternFill("solid", "FFFF00")),
}


@pytest.mark.parametrize("source", ["book.xlsx", "in.csv"])
@pytest.mark.parametrize("extra", EXTRAS)
def test_a_workbook_that_holds_more_than_a_table_is_not_replaced(extra, source, refused):
    book = openpyxl.load_workbook(save_xlsx(Path("book.xlsx"), Data=ROWS))
    EXTRAS[extra](book.active)
    book.save("book.xlsx")
    assert extra in refused("book.xlsx", "emphasize", "-i", source, "-o", "book.xlsx")


def test_text_never_replaces_a_plain_workbook(refused):
    save_xlsx(Path("book.bak"), Data=ROWS)
    assert "holds a workbook" in refused("book.bak", "emphasize", "Keep going", "-o", "book.bak")


@pytest.mark.parametrize(
    ("content", "lost"),
    [
        (f"Report for March\n\n{CSV}", "rows above the header"),
        (f"sep=,\n{CSV}", "sep="),
        (CSV.replace(",1\n", ",1\n\n"), "empty rows"),
    ],
)
def test_a_table_does_not_replace_itself_if_reading_left_something_out(content, lost, refused, cli):
    Path("in.csv").write_text(content)
    Path("link.csv").symlink_to("in.csv")
    assert lost in refused("link.csv", "emphasize", "-i", "in.csv", "-o", "link.csv")
    assert [cli("emphasize", "-i", "in.csv", "-o", "out.csv").code for _ in "12"] == [0, 0]


def test_a_sheet_with_title_rows_does_not_replace_itself(refused):
    save_xlsx(Path("book.xlsx"), Data=[["Report for March"], [], *ROWS])
    assert "above" in refused("book.xlsx", "emphasize", "-i", "book.xlsx", "-o", "book.xlsx")


def test_our_own_summary_sheet_is_replaced_only_by_another(cli, refused, tiny_views):
    for source in ("in.csv", "in.csv", "out.xlsx"):
        assert cli("group", source, "-k", 2, "--by", tiny_views, "-o", "out.xlsx").code == 0
    assert "Summary" in refused("out.xlsx", "emphasize", "-i", "out.xlsx", "-o", "out.xlsx")


@pytest.mark.parametrize("name", ["in.csv", "book.xlsx", "talk.srt", "deck.pptx", "wide.txt"])
def test_a_file_that_is_kept_whole_may_replace_itself(name, cli):
    save_xlsx(Path("book.xlsx"), Data=ROWS)
    Path("talk.srt").write_text(SRT.format("Never stop learning"))
    Path("wide.txt").write_text("Never stop learning\n", "utf-16")
    shutil.copyfile(EXAMPLES / "deck.pptx", "deck.pptx")
    before = Path(name).read_bytes()
    assert [cli("emphasize", "-i", name, "-o", name).code for _ in "12"] == [0, 0]
    assert Path(name).read_bytes() != before


def test_colored_text_replaces_colored_text(cli):
    assert [cli("emphasize", "Go on", "--to", "ansi", "-o", "a.ans").code for _ in "12"] == [0, 0]


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("out.md", ("emphasize", "Keep going")),
        ("out.csv", ("emphasize", "-i", "in.csv")),
        ("out.png", ("card", "**Hi** there")),
    ],
)
def test_a_read_only_file_is_not_replaced(name, arguments, refused):
    Path(name).write_text("mine")
    Path(name).chmod(0o444)
    assert "read-only" in refused(name, *arguments, "-o", name)


@pytest.mark.parametrize("theirs", [["admins"], {"format": 1, "groups": ["admins"]}])
def test_another_programs_groups_are_not_replaced(theirs, refused, tiny_views):
    Path("kept").mkdir()
    Path("kept/groups.json").write_text(json.dumps(theirs))
    arguments = ("group", "in.csv", "-k", 2, "--by", tiny_views, "--save", "kept")
    assert "new or empty folder" in refused("kept/groups.json", *arguments)


def test_another_programs_model_is_not_replaced(refused):
    Path("kept").mkdir()
    Path("kept/model.json").write_text('{"format": "layers-model", "modelTopology": {}}')
    Path("marked.txt").write_text("".join(f"Never **stop** at {n}\n" for n in range(40)))
    arguments = ("train", "marked.txt", "--recipe", "crf", "-o", "kept")
    assert "new or empty folder" in refused("kept/model.json", *arguments)


def test_saved_groups_are_replaced_unless_a_file_of_theirs_is_read_only(cli, refused, tiny_views):
    arguments = ("group", "in.csv", "--by", tiny_views, "--save", "kept", "-k")
    assert [cli(*arguments, 2).code for _ in "12"] == [0, 0]
    Path("kept/groups.safetensors").chmod(0o444)
    assert "read-only" in refused("kept/groups.safetensors", *arguments, 1)


AGAIN = ("emphasize", "-i", "in", "-o", "in/out")


@pytest.fixture
def folder():
    Path("in/out").mkdir(parents=True)
    Path("in/a.srt").write_text(SRT.format("Never stop learning"))
    Path("in/b.srt").write_text(SRT.format("Fresh bread every day"))


@pytest.mark.parametrize("text", ["Another film's words", "Never stop learning"])
def test_a_folders_output_inside_its_input_keeps_the_originals_there(text, folder, refused):
    Path("in/out/a.srt").write_text(SRT.format(text))
    assert "not one of our results" in refused("in/out/a.srt", *AGAIN)
    assert "<b>" in Path("in/out/b.srt").read_text()


def test_our_own_results_are_replaced_until_someone_changes_them(folder, cli, refused):
    assert cli(*AGAIN).code == 0
    Path("in/a.srt").write_text(SRT.format("Quite different words"))
    assert cli(*AGAIN).code == 0
    assert "different" in Path("in/out/a.srt").read_text()
    Path("in/out/a.srt").write_text(SRT.format("<i>Quite</i> different words"))
    assert "has been changed" in refused("in/out/a.srt", *AGAIN)
