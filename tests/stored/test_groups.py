import json
from pathlib import Path

import pytest

from phraselight import Groups
from phraselight.errors import UsageError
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
    assert new.fits == pytest.approx(answer["new_fits"], abs=0.01)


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
@pytest.mark.parametrize("name", ["found", "edited", "coded", "duplicates"])
def test_groups_saved_in_format_2_give_the_same_answers(name):
    folder = FOLDER.with_name("groups2")
    groups, answer = (
        Groups.load(folder / name),
        json.loads((folder / "answers.json").read_text())[name],
    )
    assert (
        list(groups.labels) == list(groups.assign(make_groups.PHRASES).labels) == answer["labels"]
    )
    assert json.loads(json.dumps(groups.summary())) == answer["summary"]
    assert list(groups.assign(make_groups.NEW, other=True).labels) == answer["new"]
