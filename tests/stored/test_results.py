"""Folders of results inside their input, as each release left them, can be run over again.

`results/unrecorded` is from the first release, which kept no record. `results/format-1` has one.
"""

import shutil
from pathlib import Path

import pytest

from phraselight import PhraselightError, emphasize_file

STORED = Path(__file__).parent / "results"


@pytest.mark.parametrize("to", [None, "ass"])
def test_results_with_no_record_are_known_though_other_words_are_chosen_now(to, tmp_path):
    folder = shutil.copytree(STORED / "unrecorded", tmp_path / "in")
    name = "out/talk.ass" if to else "out/talk.srt"
    emphasize_file(folder, folder / "out", to=to, top=1, always="the")
    assert (folder / name).read_bytes() != (STORED / "unrecorded" / name).read_bytes()


def test_recorded_results_are_known_though_their_source_has_changed(tmp_path):
    folder = shutil.copytree(STORED / "format-1", tmp_path / "in")
    (folder / "notes.txt").write_text("Other words\n")
    emphasize_file(folder, folder / "out")
    assert "words" in (folder / "out/notes.md").read_text()


def test_a_record_from_a_newer_release_is_refused(tmp_path):
    folder = shutil.copytree(STORED / "format-1", tmp_path / "in")
    (folder / "out/.phraselight-results.jsonl").write_text('{"format": 99}\n')
    with pytest.raises(PhraselightError, match="Upgrade"):
        emphasize_file(folder, folder / "out")
