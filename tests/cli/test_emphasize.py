import io
import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from phraselight.documents.conversion import LARGEST_DOCUMENT
from tests.documents.samples import ass

EXAMPLES = Path(__file__).parents[2] / "examples"
TEXT = "Never stop learning."
STOP = ("--top", "0", "--always", "stop")


@pytest.fixture
def stdin(monkeypatch):
    def give(data):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))

    return give


def started(*arguments):
    command = [sys.executable, "-m", "phraselight", "emphasize", *map(str, arguments)]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)


def test_a_pipe_gets_markdown_with_a_line_for_each_text(cli):
    result = cli("emphasize", TEXT, "Don't stop", *STOP)
    assert (result.code, result.err) == (0, "")
    assert result.out == "Never **stop** learning.\nDon't **stop**\n"


@pytest.mark.parametrize(("no_color", "shown"), [("", "\x1b[1;35mstop\x1b[0m"), ("1", "**stop**")])
def test_a_terminal_gets_colour_unless_no_color_is_set(cli, monkeypatch, no_color, shown):
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert cli("emphasize", TEXT, *STOP).out == f"Never {shown} learning.\n"


@pytest.mark.parametrize("arguments", [(), ("-",), ("-i", "-", "-o", "-")])
def test_standard_input_gives_a_json_line_for_every_line(cli, stdin, arguments):
    stdin(b"One; two; three; four\r\n\r\nFive, six")
    result = cli("emphasize", *arguments, "--to", "json", "--share", "0.5", "--never", "five")
    records = [json.loads(line) for line in result.out.splitlines()]
    assert [record["text"] for record in records] == ["One; two; three; four", "", "Five, six"]
    assert sum(word["emphasized"] for word in records[0]["words"]) == 2
    assert [word["emphasized"] for word in records[2]["words"]] == [False, True]


def test_captions_can_come_through_a_pipe(cli, stdin):
    stdin((EXAMPLES / "talk.srt").read_bytes())
    result = cli(
        "emphasize", "--from", "srt", "--top", "0", "--always", "water", "--style", "italic"
    )
    assert "flour and <i>water</i>," in result.out


def test_a_table_goes_to_standard_output_with_its_new_column(cli, tmp_path):
    (posts := tmp_path / "posts.csv").write_text("day,text\nMonday,Warm buns from seven\n")
    result = cli("emphasize", "-i", posts, "--column", "text", "--always", "buns")
    assert result.out.startswith("day,text,emphasized\n")
    assert "buns**" in result.out or "**buns" in result.out


def test_the_output_name_chooses_the_format(cli, tmp_path):
    assert cli("emphasize", TEXT, "--heatmap", "-o", tmp_path / "page.html").out == ""
    assert (tmp_path / "page.html").read_text().count("background:rgba") == 3


def test_every_model_given_is_loaded(cli, tmp_path):
    twice = cli("emphasize", TEXT, "--to", "json", "--model", "bundled", "--model", "bundled")
    assert twice.out == cli("emphasize", TEXT, "--to", "json").out != ""
    result = cli("emphasize", TEXT, "--model", tmp_path / "absent", "--model", "bundled")
    assert (result.code, result.out) == (1, "")
    assert "absent" in result.err


def test_a_text_typed_under_an_ascii_locale_keeps_its_words_whole(cli):
    typed = "A café".encode().decode("ascii", "surrogateescape")
    assert cli("emphasize", typed, "--share", "1").out == "**A café**\n"


def test_a_file_name_given_as_a_text_gets_a_hint(cli):
    assert "give -i" in cli("emphasize", EXAMPLES / "talk.srt").err


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ([TEXT, "-i", "a.txt"], 2, "do not go together"),
        ([TEXT, "--top", "1", "--share", "0.5"], 2, "do not go together"),
        ([TEXT, "--to", "srt"], 2, "Choose one of: markdown"),
        ([TEXT, "--from", "srt"], 2, "are for files"),
        (["-i", "a.srt", "-o", "a.docx"], 2, "Choose one of: srt, "),
        (["-i", "a.srt", "-o", "b.srt", "--preset", "pop"], 2, "would hold ass"),
        (["-i", "a.srt", "--preset", "loud"], 2, "Choose one of: pop"),
        (["-i", "a.srt", "--heatmap"], 2, "is for text and tables"),
        (["-i", "a.md", "--to", "html"], 2, "--from text"),
        (["-i", "a.pptx"], 2, "Name a file with -o"),
        (["-i", "."], 2, "Name a folder"),
        (["-i", "a.ppt"], 1, "Save it as .pptx"),
        (["-i", "a.srt"], 1, "there is no file a.srt"),
    ],
)
def test_a_mistake_gets_one_line_with_its_cure(
    cli, tmp_path, monkeypatch, arguments, code, message
):
    monkeypatch.chdir(tmp_path)
    result = cli("emphasize", *arguments)
    assert (result.code, result.out, result.err.count("\n")) == (code, "", 1)
    assert message in result.err


@pytest.mark.parametrize("source", ["quotes.txt", "talk.srt", "posts.csv", "", None])
def test_an_unwritable_output_is_reported_before_the_model_is_loaded(cli, tmp_path, source):
    (tmp_path / "file").touch()
    given = [TEXT] if source is None else ["-i", EXAMPLES / source]
    result = cli("emphasize", *given, "-o", tmp_path / "file/out", "--model", tmp_path / "absent")
    assert result.code == 1
    assert "cannot write" in result.err


@pytest.mark.parametrize(
    ("name", "content", "flags"),
    [
        ("a.txt", TEXT, ["--to", "json"]),
        ("a.txt", TEXT, ["--heatmap"]),
        ("a.ass", ass(TEXT), ["--preset", "pop"]),
    ],
)
def test_a_file_is_not_replaced_by_another_form_of_itself(cli, tmp_path, name, content, flags):
    (file := tmp_path / name).write_text(content)
    result = cli("emphasize", "-i", file, "-o", file, *flags)
    assert (result.code, file.read_text()) == (1, content)
    assert "--force" in result.err


def test_a_huge_document_is_refused_unread(cli, tmp_path):
    with (tmp_path / "huge.srt").open("wb") as file:
        file.truncate(LARGEST_DOCUMENT + 1)
    assert "over the limit of 50 MB" in cli("emphasize", "-i", tmp_path / "huge.srt").err


def test_each_line_is_answered_at_once_and_a_closed_pipe_ends_the_run_quietly():
    with started(*STOP) as process:
        process.stdin.write(b"Never stop\n")
        process.stdin.flush()
        assert process.stdout.readline() == b"Never **stop**\n"
        process.stdout.close()
        process.stdin.write(b"Never stop\n")
        process.stdin.flush()
        assert process.stderr.read() == b""
        assert process.wait() != 0


def test_a_kill_leaves_the_old_output_and_no_traceback(tmp_path):
    output = tmp_path / "out.md"
    output.write_text("old")
    with started("-o", output, "--force") as process:
        # More than a pipe holds, so the work has begun by the time this returns.
        process.stdin.write(b"Never stop learning.\n" * 4000)
        process.stdin.flush()
        process.send_signal(signal.SIGTERM)
        assert process.stderr.read() == b""
    assert list(tmp_path.iterdir()) == [output]
    assert output.read_text() == "old"


def test_help_loads_no_model_library_and_a_text_no_file_reader():
    script = (
        "import sys; from phraselight.cli.main import run\n"
        "for arguments in ['--help'], ['Go on']:\n"
        "    run(['emphasize', *arguments]); print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    for_help, for_text = (set(line.split()) for line in done.stderr.splitlines())
    assert not for_help & {"numpy", "onnxruntime", "tokenizers"}
    assert "onnxruntime" in for_text
    assert not for_text & {"torch", "pptx", "markdown_it", "openpyxl", "PIL", "rich"}
