"""The real command, in a process with little memory or disk: a clear line, and no output."""

import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from phraselight import Groups, PhraselightError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's resource limits")

EXAMPLES = Path(__file__).parents[2] / "examples"
_LIMITED = """
import resource, signal, sys
name, most = sys.argv.pop(1), int(sys.argv.pop(1))
resource.setrlimit(getattr(resource, name), (most, most))
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
from phraselight.cli.main import main
main()
"""


def refusal(limit, most, folder, *arguments):
    before = set(folder.iterdir())
    command = [sys.executable, "-B", "-c", _LIMITED, limit, str(most), *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 1, done.stderr
    assert "Traceback" not in done.stderr
    assert set(folder.iterdir()) == before
    return done.stderr.splitlines()[-1]


def sparse(path):
    with path.open("wb") as file:
        file.write(b"keyword\n" * 1000)
        file.truncate(3_000_000_000)


def packed(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        archive.writestr("xl/workbook.xml", b" " * 40_000_000)


_TOO_MUCH = {
    "line.txt": (lambda path: path.write_text("word " * 400_000), "1,000,000 characters"),
    "huge.srt": (sparse, "50 MB"),
    "huge.csv": (sparse, "500 MB"),
    "rows.csv": (lambda path: path.write_text("keyword\n" + "a\n" * 5_100_000), "5,000,000"),
    "deep.jsonl": (lambda path: path.write_text('{"a":' * 9999 + "1" + "}" * 9999), "nest"),
    "packed.xlsx": (packed, "unpack"),
    "packed.pptx": (packed, "unpack"),
    "wide.png": (lambda path: Image.new("1", (13_000, 13_000)).save(path), "pixels"),
}


@pytest.mark.parametrize("name", _TOO_MUCH)
def test_input_past_a_limit_is_refused_within_a_gigabyte(name, tmp_path):
    make, cause = _TOO_MUCH[name]
    make(path := tmp_path / name)
    if path.suffix == ".png":
        arguments = ("card", "**Hi** there", "--background", name, "-o", "out.png")
    elif path.suffix in (".csv", ".jsonl", ".xlsx"):
        arguments = ("group", name, "--by", "topic=./gone", "-o", "out.csv")
    else:
        arguments = ("emphasize", "-i", name, "-o", f"out{path.suffix}")
    assert cause in refusal("RLIMIT_DATA", 1_000_000_000, tmp_path, *arguments)


@pytest.mark.parametrize(
    "arguments",
    [
        ("emphasize", "-i", EXAMPLES / "talk.srt", "-o", "out.srt"),
        ("emphasize", "-i", EXAMPLES / "deck.pptx", "-o", "out.pptx"),
        ("emphasize", "-i", EXAMPLES / "posts.csv", "--column", "text", "-o", "out.xlsx"),
        ("card", "**Hi** there", "-o", "out.png"),
    ],
    ids=lambda arguments: arguments[-1],
)
def test_a_disk_that_fills_midway_leaves_no_part_of_a_file(arguments, tmp_path):
    assert f"cannot write {arguments[-1]}" in refusal("RLIMIT_FSIZE", 100, tmp_path, *arguments)


def test_a_disk_that_fills_midway_leaves_no_part_of_saved_groups(tmp_path):
    import resource

    groups = Groups.load(Path(__file__).parents[1] / "stored/groups/found")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(PhraselightError, match=r"cannot write .*kept"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
        try:
            groups.save(tmp_path / "kept")
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not list(tmp_path.iterdir())
