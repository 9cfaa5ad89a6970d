import numpy as np
import pytest

from phraselight import Groups, group
from phraselight.errors import ModelError, OutputError
from phraselight.phrases.groups.model import GroupModel
from phraselight.phrases.views import embedding as describing
from tests.phrases.lists import KEYWORDS, edited, named, rows

PHRASES = [*rows(KEYWORDS)[0], "", "n/a"]
NEW = ["dog bed", "flight to oslo", "rye flour", "used laptops", "yoga matt", "chess openings"]


@pytest.fixture(scope="module")
def groups():
    return group(PHRASES, k=6)


@pytest.mark.parametrize(
    "options",
    [
        {
            "levels": 2,
            "other": True,
            "ignore": "best",
            "weights": range(50),
            "segment": [1, 2] * 25,
        },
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
    monkeypatch.setattr(GroupModel, "embeddings", None)
    assert Groups.load(tmp_path).assign(NEW) == groups.assign(NEW)


@pytest.mark.filterwarnings("error")
def test_a_later_bundled_encoder_rebuilds_the_centres(groups, tmp_path, monkeypatch):
    groups.save(tmp_path)
    before, describe = groups.assign(NEW[:4]).labels, GroupModel.embed

    def by_another_encoder(*arguments):
        found = describe(*arguments)
        found.vectors = [np.ascontiguousarray(vectors[:, :0:-1]) for vectors in found.vectors]
        return found

    monkeypatch.setattr(GroupModel, "embed", by_another_encoder)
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
        (lambda saved: saved.update(format=4), "newer"),
        (lambda saved: saved.update(checksum=1), "from another grouping"),
        (lambda saved: saved.pop("made_by"), "damaged"),
        (lambda saved: saved["groups"].pop(), "groups 0 to 5"),
        (lambda saved: saved["groups"][2].update(name=" "), "group 2 needs a name"),
        (lambda saved: saved["groups"][0].update(parent="x"), "group 1 needs a parent"),
    ],
)
def test_a_damaged_or_newer_folder_is_named_as_such(groups, tmp_path, change, message):
    groups.save(tmp_path)
    edited(tmp_path, change)
    with pytest.raises(ModelError, match=message):
        Groups.load(tmp_path)


def test_one_name_for_two_groups_is_a_merge_that_lasts(groups, tmp_path):
    groups.save(tmp_path)
    edited(tmp_path, lambda saved: saved["groups"][1].update(name="Site"))
    edited(tmp_path, lambda saved: saved["groups"][4].update(name="site "))
    loaded = Groups.load(tmp_path)
    assert loaded == groups.merge(1, 4, name="Site")
    assert [row.size for row in loaded.assign(PHRASES).summary()].count(
        sum(groups.sizes[1:5:3])
    ) == 1
    pairs = zip(groups.labels, named(loaded.regroup(detail="fine")), strict=True)
    assert {name for label, name in pairs if label in (1, 4)} == {"Site"}


@pytest.mark.parametrize("correct", [lambda g: g.rename(0, "Mine"), lambda g: g.keep("yoga mat")])
def test_a_draft_does_not_replace_corrections_but_what_was_loaded_does(groups, tmp_path, correct):
    groups.save(tmp_path)
    correct(groups).save(tmp_path)
    with pytest.raises(OutputError, match="holds corrections"):
        groups.save(tmp_path)
    Groups.load(tmp_path).merge(1, 2).regroup().save(tmp_path)
    assert len(Groups.load(tmp_path).names) == 5
    groups.save(tmp_path, force=True)
    assert Groups.load(tmp_path) == groups


def test_names_typed_into_the_file_after_it_was_loaded_are_not_replaced(groups, tmp_path):
    groups.save(tmp_path)
    loaded = Groups.load(tmp_path)
    edited(tmp_path, lambda saved: saved["groups"][0].update(name="Mine"))
    with pytest.raises(OutputError, match="not replaced"):
        loaded.rename(1, "Later").save(tmp_path)
