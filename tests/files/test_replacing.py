import tempfile
from pathlib import Path

import pytest
from hypothesis import given, strategies as st

from phraselight.errors import OutputError, UsageError
from phraselight.files import ledger, replacing
from phraselight.files.replacing import Kind

CONTENTS = st.sampled_from([b"", b"a", b"b", b"c"])


@given(st.lists(st.tuples(st.sampled_from([None, *Kind]), CONTENTS), max_size=8))
def test_whoever_writes_in_whatever_order_nothing_of_more_worth_is_lost(steps):
    """A step with no kind is the user's."""
    with tempfile.TemporaryDirectory() as folder:
        path, held, ours = Path(folder, "out"), b"", {}
        for kind, content in steps:
            if kind is None:
                path.write_bytes(held := content)
            elif not held or held == content or ours.get(held, 9) <= kind:
                is_new = not path.exists() or held != content
                replacing.write_bytes(path, content, kind=kind)
                if is_new or content in ours:
                    ours[content] = max(kind, ours.get(content, kind))
                held = content
            else:
                with pytest.raises(OutputError, match="was not replaced"):
                    replacing.write_bytes(path, content, kind=kind)
            assert [file.read_bytes() for file in Path(folder).iterdir()] == [held]


def test_a_file_that_the_user_changes_during_the_work_is_kept(tmp_path):
    replacing.write_bytes(path := tmp_path / "out", b"first")
    replacing.check_writable(path)
    with pytest.raises(OutputError), replacing.writing(path) as draft:
        draft.write_text("second")
        path.write_text("mine")
    assert path.read_text() == "mine"


def test_leave_to_replace_a_file_does_not_cover_later_changes(tmp_path):
    (path := tmp_path / "out").write_text("mine")
    answers = [False, True]
    with replacing.asking(lambda _: answers.pop()):
        replacing.check_writable(path)
        path.write_text("mine, and more")
        with pytest.raises(OutputError):
            replacing.write_bytes(path, b"result")


def test_what_was_opened_to_make_a_result_may_be_replaced_by_it(tmp_path):
    (path := tmp_path / "out").write_text("mine")
    replacing.write_bytes(path, b"mine, edited", loaded=[ledger.digest(path)])
    assert path.read_text() == "mine, edited"


def test_clearing_the_cache_forgets_no_result(tmp_path, monkeypatch):
    replacing.write_bytes(tmp_path / "out", b"first")
    monkeypatch.setenv("PHRASELIGHT_CACHE", str(tmp_path / "new"))
    replacing.write_bytes(tmp_path / "out", b"second")
    assert (tmp_path / "out").read_text() == "second"


@pytest.mark.parametrize("in_the_way", ["state", "state/written-1.sqlite"])
def test_a_ledger_that_cannot_be_read_vouches_for_nothing_and_stops_nothing(
    in_the_way, tmp_path, monkeypatch
):
    replacing.write_bytes(tmp_path / "old", b"first")
    monkeypatch.setenv("PHRASELIGHT_STATE", str(tmp_path / "state"))
    (tmp_path / in_the_way).parent.mkdir(exist_ok=True)
    (tmp_path / in_the_way).write_text("not a database " * 99)
    replacing.write_bytes(tmp_path / "new", b"first")
    with pytest.raises(OutputError, match="not an untouched result"):
        replacing.write_bytes(tmp_path / "old", b"second")


def test_a_folder_of_other_files_is_saved_into_only_by_force(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(OutputError, match="already holds other files"):
        replacing.check_folder(tmp_path, "marker")
    with replacing.forced(), replacing.writing_folder(tmp_path, "marker") as draft:
        (draft / "marker").write_text("ours")
    assert sorted(path.read_text() for path in tmp_path.iterdir()) == ["mine", "ours"]


@pytest.mark.parametrize(
    ("name", "check", "message"),
    [
        (".", replacing.check_writable, "is a folder"),
        ("file", replacing.check_folder, "is a file"),
        ("file/a/b", replacing.check_writable, "cannot write"),
    ],
)
def test_a_place_that_cannot_be_written_is_known_beforehand(name, check, message, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(OutputError, match=message):
        check(tmp_path / name)
    check(tmp_path / "not" / "yet" / "made")
    assert list(tmp_path.iterdir()) == [tmp_path / "file"]


def test_a_file_is_known_under_another_spelling_of_its_name(tmp_path):
    replacing.check_distinct(tmp_path / "a", None, tmp_path / "b")
    with pytest.raises(UsageError, match="named twice"):
        replacing.check_distinct(tmp_path / "a", None, tmp_path / "b" / ".." / "a")
