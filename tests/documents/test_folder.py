import pytest

from phraselight import PhraselightError, PhraselightWarning, emphasize_file
from tests.documents.samples import srt, vtt


@pytest.fixture
def folder(tmp_path):
    files = {
        "a.srt": srt("We won"),
        "inner/b.VTT": vtt("We won"),
        "c.txt": "We won\n",
        "film.mp4": "",
        "._a.srt": "\0\0\0",
    }
    for name, content in files.items():
        path = tmp_path / "in" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(content)
    return tmp_path / "in"


def listed(folder):
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("[!.]*") if p.is_file())


def test_one_bad_file_does_not_stop_the_others(model, folder, tmp_path):
    (folder / "0.srt").write_text("1\n00:00:0")
    with pytest.raises(PhraselightError, match=r"(?s)1 of 4 files failed.*0\.srt, line 2"):
        emphasize_file(folder, tmp_path / "out", model=model)
    assert listed(tmp_path / "out") == ["a.srt", "c.md", "inner/b.VTT"]
    assert (tmp_path / "out/a.srt").read_text() == srt("We <b>won</b>")


def test_results_inside_the_folder_are_not_read_again(model, folder):
    for _ in range(2):
        emphasize_file(folder, folder / "out", model=model, to="ass")
    assert listed(folder / "out") == ["a.ass", "inner/b.ass"]


def test_a_result_never_replaces_another_file(model, folder):
    (folder / "c.md").write_text("My notes\n")
    with pytest.raises(PhraselightError, match=r"c\.txt: its result.*clashes with"):
        emphasize_file(folder, folder, model=model)
    assert (folder / "c.md").read_text() == "My notes\n"


def test_a_folder_with_nothing_to_mark_is_an_error(model, folder, tmp_path):
    with pytest.raises(PhraselightError, match="no files to mark"):
        emphasize_file(folder, tmp_path / "out", model=model, column="text")


def test_links_that_are_left_out_are_named(model, folder, tmp_path):
    (folder / "linked").symlink_to(folder / "inner")
    (folder / "gone.srt").symlink_to(folder / "nothing.srt")
    (folder / "same.srt").symlink_to(tmp_path / "kept.srt")
    (tmp_path / "kept.srt").write_text(srt("We won"))
    with pytest.warns(PhraselightWarning) as caught:
        emphasize_file(folder, tmp_path / "out", model=model)
    assert [str(warning.message).removeprefix(f"{folder}/")[:44] for warning in caught] == [
        "linked was left out: it is a link to a folde",
        "gone.srt was left out: it is a link that lea",
    ]
    assert "same.srt" in listed(tmp_path / "out")


def test_documents_of_one_name_each_get_their_own_script(model, folder, tmp_path):
    (folder / "c.md").write_text("My notes\n")
    emphasize_file(folder, tmp_path / "out", model=model, to="ssml")
    assert listed(tmp_path / "out") == ["a.ssml", "c.md.ssml", "c.ssml", "inner/b.ssml"]
