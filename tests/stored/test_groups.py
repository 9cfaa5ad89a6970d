import json
import shutil
from pathlib import Path

import pytest

from phraselight import Groups
from phraselight.errors import UsageError
from tests.phrases.lists import edited
from tests.stored import make_groups

FOLDER = Path(__file__).parent / "groups"
ANSWERS = json.loads((FOLDER / "answers.json").read_text())
PHRASES = ["sea", "the sea", "", "bright lamps", "lamps", "quiet garden", "your garden", "sea"]
NEW = ["a quiet sea", "12 lamps", "garden"]


@pytest.mark.filterwarnings("error::phraselight.PhraselightWarning")
@pytest.mark.parametrize("name", ANSWERS)
def test_groups_saved_by_the_first_release_give_the_same_answers(name, monkeypatch):
    monkeypatch.chdir(FOLDER)
    groups, answer = Groups.load(name), ANSWERS[name]
    assert list(groups.names) == answer["names"]
    assert list(groups.labels) == list(groups.assign(PHRASES).labels) == answer["labels"]
    new = groups.assign(NEW)
    assert list(new.labels) == answer["new"]
    # That release compared a codebook's names with vectors whose length was not 1.
    scale = 1 if name == "found" else answer["new_fits"][0] / new.fits[0]
    assert [fit * scale for fit in new.fits] == pytest.approx(answer["new_fits"], abs=0.01)


def test_groups_of_the_first_release_are_saved_again_whole_and_edited_with_their_list(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(FOLDER)
    groups = Groups.load("found").rename(0, "first")
    groups.save(tmp_path)
    assert Groups.load(tmp_path) == groups
    assert list(Groups.load(tmp_path).assign(NEW).labels) == ANSWERS["found"]["new"]
    with pytest.raises(UsageError, match="with assign"):
        groups.move("sea", 1)
    assert groups.assign(PHRASES).move("sea", "alone").sizes[-1] == 2


@pytest.mark.filterwarnings("error::phraselight.PhraselightWarning")
@pytest.mark.parametrize(
    "folder", sorted(FOLDER.parent.glob("groups[0-9]/*/")), ids=lambda path: path.name
)
def test_groups_saved_in_later_formats_give_the_same_answers(folder):
    answer = json.loads(folder.with_name("answers.json").read_text())[folder.name]
    groups = Groups.load(folder)
    assert list(groups.labels) == answer["labels"]
    assert list(groups.assign(make_groups.PHRASES).labels) == answer["labels"]
    assert json.loads(json.dumps(groups.summary())) == answer["summary"]
    assert list(groups.assign(make_groups.NEW, other=True).labels) == answer["new"]


@pytest.mark.filterwarnings("ignore:made")
@pytest.mark.parametrize("stored", ["groups2/edited", "groups2/merged", "groups3/corrected"])
def test_stored_corrections_outlive_saving_in_place_and_regrouping(stored, tmp_path):
    folder = shutil.copytree(FOLDER.parent / stored, tmp_path / "saved")
    edited(folder, lambda saved: saved["groups"][1].update(name="Typed in"))
    before = Groups.load(folder)
    before.rename(0, "First").save(folder)
    after = Groups.load(folder).regroup(k=1)
    assert {"First", "Typed in"} <= set(after.names)
    for member in before.members():
        if member.moved or (stored.endswith("merged") and member.group == 0):
            row = make_groups.PHRASES.index(member.phrase)
            assert after.names[after.labels[row]] == ("First", *before.names[1:])[member.group]
