"""`assign` with saved work in a zip file, as the app downloads it or a file manager packs it."""

import shutil

import pytest

import phraselight

PHRASES = ["apple", "Paris", "mango", "Tokyo", "cherry", "Lisbon"]


def zipped(folder):
    return shutil.make_archive(folder, "zip", folder)


@pytest.fixture
def listed(tmp_path):
    (path := tmp_path / "new.txt").write_text("banana\nOslo\n")
    return path


@pytest.mark.filterwarnings("ignore:no row is coded")
@pytest.mark.parametrize(
    ("inside", "make"),
    [
        (".", lambda: phraselight.group(PHRASES, k=2)),
        ("May/groups", lambda: phraselight.group(PHRASES, k=2)),
        (".", lambda: phraselight.code(PHRASES, codebook=["fruit", "city"])),
    ],
)
def test_a_zip_file_assigns_as_its_folder_does(cli, tmp_path, listed, inside, make):
    (folder := tmp_path / "saved" / inside).mkdir(parents=True)
    (made := make()).save(folder)
    archive = zipped(tmp_path / "saved")
    result = cli("assign", archive, listed, "--to", "csv")
    assert result.code == 0
    assert result == cli("assign", folder, listed, "--to", "csv")
    assert type(made).load(archive).summary() == type(made).load(folder).summary()


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (["notes.txt"], "saved.zip is not a saved grouping"),
        (["a/groups.json", "b/groups.json"], "saved.zip holds more than one groups.json"),
    ],
)
def test_a_zip_file_of_something_else_is_refused_by_name(cli, tmp_path, listed, files, message):
    for name in files:
        (path := tmp_path / "saved" / name).parent.mkdir(parents=True)
        path.write_text("{}")
    result = cli("assign", zipped(tmp_path / "saved"), listed)
    assert result.code == 1
    assert message in result.err
