"""Slips that would destroy a file. Each is refused with a cure, and the file stays as it was."""

import io
import json
import shutil
from pathlib import Path

import openpyxl
import pytest
from PIL import Image

from phraselight import PhraselightError, card, emphasize_file

EXAMPLES = Path(__file__).parents[2] / "examples"
CSV = "text,count\nNever stop learning,1\nFresh bread every day,2\n"
SRT = "1\n00:00:00,000 --> 00:00:02,000\n{}\n"
GROUP = ("group", "in.csv", "-k", 2)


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


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("out.md", ("emphasize", "Keep going", "-o")),
        ("out.docx", ("emphasize", "-i", EXAMPLES / "letter.docx", "-o")),
        ("out.xlsx", ("emphasize", "-i", "in.csv", "-o")),
        ("out.png", ("card", "**Hi** there", "-o")),
        ("out.csv", (*GROUP, "-o")),
        ("out.csv", (*GROUP, "--summary")),
        ("out.html", (*GROUP, "--report")),
        ("out.npy", ("embed", "in.csv", "-o")),
    ],
)
def test_only_force_replaces_a_file_of_the_users_or_a_result_that_they_changed(
    name, arguments, cli, refused
):
    Path(name).write_text("mine")
    assert "--force" in refused(name, *arguments, name)
    assert [cli(*arguments, name, *force).code for force in (["--force"], [])] == [0, 0]
    with Path(name).open("a") as result:
        result.write("my fix")
    assert "--force" in refused(name, *arguments, name)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("clip.mp4", ("group", "in.csv", "--by", "topic=./gone", "--to", "csv", "-o")),
        ("clip.mp4", ("group", "in.csv", "--by", "topic=./gone", "--report")),
        ("clip.mp4", ("bench", "emphasis", "--model", "./gone", "-o")),
        ("clip.npy", ("embed", "in.csv", "--by", "topic=./gone", "-o")),
    ],
)
def test_a_long_job_is_refused_before_it_loads_a_model(name, arguments, refused):
    Path(name).write_text("mine")
    assert "--force" in refused(name, *arguments, name)


def test_a_reviewers_column_is_kept_and_no_other_result_is_written(cli, refused):
    assert cli(*GROUP, "-o", "g.xlsx").code == 0
    book = openpyxl.load_workbook("g.xlsx")
    book.active["H1"] = "Checked"
    book.save("g.xlsx")
    refused("g.xlsx", *GROUP, "-o", "g.xlsx", "--save", "g", "--report", "g.html")
    assert sorted(path.name for path in Path().iterdir()) == ["g.xlsx", "in.csv"]


@pytest.mark.parametrize("arguments", [GROUP, ("emphasize", "-i", "in.csv")])
def test_a_commands_own_input_needs_force_and_is_then_kept_from_other_drafts(
    arguments, cli, refused
):
    Path("link.csv").symlink_to("in.csv")
    refused("link.csv", *arguments, "-o", "link.csv")
    assert cli(*arguments, "-o", "in.csv", "--force").code == 0
    assert "corrections" in refused("in.csv", "group", EXAMPLES / "things.txt", "-o", "in.csv")


def test_a_copy_that_equals_the_result_is_no_obstacle(cli):
    assert cli(*GROUP, "-o", "a.csv").code == 0
    shutil.copy("a.csv", "b.csv")
    assert cli(*GROUP, "-o", "b.csv").code == 0


def test_a_sheet_of_cards_does_not_draw_over_a_picture_that_it_names(refused):
    Path("cards").mkdir()
    Image.new("RGB", (8, 8)).save("cards/beach.png")
    Path("posts.csv").write_text("text,file name\nSee you **there**,beach.png\n")
    refused("cards/beach.png", "card", "-i", "posts.csv", "-o", "cards")


@pytest.mark.parametrize("output", ["de", "en/out"])
def test_a_folder_keeps_the_users_files_and_writes_the_rest(output, cli, refused):
    for name, text in {"en/a": "Never stop", "en/b": "Fresh bread", f"{output}/a": "Nie"}.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(f"{name}.srt").write_text(SRT.format(text))
    assert "--force" in refused(f"{output}/a.srt", "emphasize", "-i", "en", "-o", output)
    assert "bread" in Path(output, "b.srt").read_text()
    assert cli("emphasize", "-i", "en", "-o", output, "--force").code == 0


def test_saved_groups_are_replaced_only_by_groups_and_only_while_untouched(cli, refused):
    assert [cli("group", "in.csv", "-k", k, "--save", "g").code for k in (1, 2)] == [0, 0]
    refused("g/groups.json", "assign", "g", "in.csv", "--report", "g/groups.json")
    saved = json.loads(Path("g/groups.json").read_text())
    saved["groups"][0]["name"] = "Mine"
    Path("g/groups.json").write_text(json.dumps(saved))
    assert "--force" in refused("g/groups.json", *GROUP, "--save", "g")


def test_another_programs_model_is_not_replaced(refused):
    Path("kept").mkdir()
    Path("kept/model.json").write_text('{"format": "layers-model", "modelTopology": {}}')
    Path("marked.txt").write_text("".join(f"Never **stop** at {n}\n" for n in range(40)))
    refused("kept/model.json", "train", "marked.txt", "--recipe", "crf", "-o", "kept")


def test_not_even_force_replaces_a_read_only_file(refused):
    Path("out.md").write_text("mine")
    Path("out.md").chmod(0o444)
    assert "read-only" in refused("out.md", "emphasize", "Keep going", "-o", "out.md", "--force")


@pytest.mark.parametrize(("answer", "code"), [("y\n", 0), ("\n", 1), ("", 1)])
def test_a_terminal_is_asked_once(answer, code, cli, monkeypatch):
    Path("out.csv").write_text("mine")
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    monkeypatch.setattr("phraselight.cli.terminal._is_attended", lambda: True)
    result = cli(*GROUP, "-o", "out.csv")
    assert (result.code, result.err.count("[y/N]")) == (code, 1)
    assert (Path("out.csv").read_text() == "mine") == bool(code)


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("out.csv", lambda **force: emphasize_file("in.csv", "out.csv", **force)),
        ("out.svg", lambda **force: card("**Hi** there").save("out.svg", **force)),
    ],
)
def test_python_has_the_same_rule_in_its_own_words(name, write):
    Path(name).write_text("mine")
    with pytest.raises(PhraselightError, match="force=True") as caught:
        write()
    assert (caught.value.option, Path(name).read_text()) == ("force", "mine")
    write(force=True)
    assert Path(name).read_text() != "mine"
