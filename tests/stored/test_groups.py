import json
import shutil
from pathlib import Path

import pytest

from phraselight import Groups
from phraselight.runtime.workers import Workers
from tests.stored.make_groups import NEW, PHRASES

FOLDER = Path(__file__).parent / "groups"
ANSWERS = json.loads((FOLDER / "answers.json").read_text())


@pytest.mark.filterwarnings("error::phraselight.PhraselightWarning")
@pytest.mark.parametrize("name", ANSWERS)
@pytest.mark.parametrize("cached", [False, True])
def test_groups_and_a_cache_saved_by_the_first_release_give_the_same_answers(
    name, cached, own_cache, monkeypatch
):
    monkeypatch.chdir(FOLDER)
    if cached:
        shutil.copytree("cache", own_cache, dirs_exist_ok=True)
        monkeypatch.setattr(Workers, "run", None)
    groups, answer = Groups.load(name), ANSWERS[name]
    assert list(groups.names) == answer["names"]
    assert list(groups.labels) == list(groups.assign(PHRASES).labels) == answer["labels"]
    new = groups.assign(NEW)
    assert list(new.labels) == answer["new"]
    assert new.fits == pytest.approx(answer["new_fits"], abs=0.01)
