import numpy as np
import pytest

from phraselight import Groups, group
from phraselight.errors import ModelError
from phraselight.phrases.groups.model import Model
from phraselight.phrases.views import embedding as describing
from tests.phrases.lists import KEYWORDS, edited, rows

PHRASES = [*rows(KEYWORDS)[0], "", "n/a"]
NEW = ["dog bed", "flight to oslo", "rye flour", "used laptops", "yoga matt", "chess openings"]


@pytest.fixture(scope="module")
def groups():
    return group(PHRASES, k=6)


@pytest.mark.parametrize(
    "options",
    [
        {"levels": 2, "other": True, "ignore": "best", "weights": range(50)},
        {"into": {"pets": ["dog food"], "travel": "flights and trains"}, "other": True},
        {"by": "spelling", "threshold": 0.3},
        {"by": "spelling", "k": 4},
        {"threshold": 0.5, "other": True},
        {"language": "de", "k": 3},
    ],
    ids=lambda options: "+".join(options),
)
def test_saved_groups_open_whole_and_answer_alike(tmp_path, options):
    made = group(PHRASES, **options)
    made.save(tmp_path)
    loaded = Groups.load(tmp_path)
    assert (loaded, loaded.members(), loaded.summary()) == (made, made.members(), made.summary())
    assert loaded.assign(PHRASES) == made
    assert loaded.assign(NEW) == made.assign(NEW)


def test_groups_of_the_users_vectors_can_be_edited_after_saving(tmp_path):
    group(list("abcdef"), vectors=np.eye(3).repeat(2, 0), k=1).save(tmp_path)
    later = Groups.load(tmp_path).split(0, 3).assign(["f", "z"], vectors=[[0, 0, 1]] * 2)
    assert later.labels == (2, 2)


def test_assigning_reads_only_the_new_phrases(groups, tmp_path, monkeypatch):
    groups.save(tmp_path)
    monkeypatch.setattr(Model, "described", None)
    assert Groups.load(tmp_path).assign(NEW) == groups.assign(NEW)


@pytest.mark.filterwarnings("error")
def test_a_later_bundled_encoder_rebuilds_the_centres(groups, tmp_path, monkeypatch):
    groups.save(tmp_path)
    before, describe = groups.assign(NEW[:4]).labels, Model.describe

    def by_another_encoder(*arguments):
        found = describe(*arguments)
        found.vectors = [np.ascontiguousarray(vectors[:, :0:-1]) for vectors in found.vectors]
        return found

    monkeypatch.setattr(Model, "describe", by_another_encoder)
    with pytest.raises(ModelError, match="other models"):
        Groups.load(tmp_path).assign(NEW)
    monkeypatch.setattr(describing, "bundled_digest", lambda name: "later")
    later = Groups.load(tmp_path).assign(PHRASES + NEW[:4])
    assert later.labels == groups.labels + before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_renamed_groups_keep_their_names_through_another_save(groups, tmp_path, encoding):
    def rename(manifest):
        manifest["groups"][1]["name"] = "Cafés"
        manifest["groups"].reverse()

    groups.save(tmp_path)
    edited(tmp_path, rename, encoding)
    Groups.load(tmp_path).assign(["new"]).save(tmp_path)
    assert Groups.load(tmp_path).names == (groups.names[0], "Cafés", *groups.names[2:])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda saved: saved.update(format=3), "newer"),
        (lambda saved: saved.update(checksum=1), "from another grouping"),
        (lambda saved: saved.pop("made_by"), "damaged"),
        (lambda saved: saved["groups"].pop(), "groups 0 to 5"),
        (lambda saved: saved["groups"][2].update(name=" "), "group 2 needs a name"),
        (lambda saved: saved["groups"][0].update(parent="x"), "group 1 needs a parent"),
        (lambda saved: saved["groups"][0].update(origin="other"), "wrong origin"),
    ],
)
def test_a_damaged_or_newer_folder_is_named_as_such(groups, tmp_path, change, message):
    groups.save(tmp_path)
    edited(tmp_path, change)
    with pytest.raises(ModelError, match=message):
        Groups.load(tmp_path)
