import json
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import torch
from threadpoolctl import threadpool_limits

from phraselight import Groups, PhraselightWarning, group
from phraselight.errors import InputError, ModelError, UsageError

WORDS = "never stop learning example photo sea keep bright lamps quiet garden".split()
PHRASES = [f"{first} {second}" for first in WORDS for second in WORDS[:7]]
THINGS = (Path(__file__).parents[2] / "examples" / "things.txt").read_text().split()


@pytest.fixture
def groups(tiny_views):
    return group([*PHRASES, "", " sea  stop"], k=5, by=tiny_views)


def test_equal_phrases_share_a_group_and_a_blank_has_none(groups):
    assert groups.labels[-1] == groups.labels[PHRASES.index("sea stop")]
    assert (groups.labels[-2], groups.fits[-2]) == (None, None)
    assert all(0 <= fit <= 1 for fit in groups.fits[:-2])


def test_groups_come_largest_first_with_their_own_examples(groups):
    assert len(groups.names) == 5
    assert list(groups.sizes) == sorted(groups.sizes, reverse=True)
    for label, examples in enumerate(groups.examples):
        assert {groups.labels[PHRASES.index(phrase)] for phrase in examples} == {label}


def test_row_order_and_thread_count_change_nothing(tiny_views, monkeypatch, tmp_path):
    rows = PHRASES + PHRASES[:30]
    results, before = [], torch.get_num_threads()
    for threads in (1, 4):
        monkeypatch.setenv("PHRASELIGHT_CACHE", str(tmp_path / str(threads)))
        random.Random(threads).shuffle(rows)
        torch.set_num_threads(threads)
        with threadpool_limits(threads):
            found = group(rows, by=tiny_views)
        results.append((dict(zip(rows, found.labels, strict=True)), found.names))
    torch.set_num_threads(before)
    assert results[0] == results[1]


def test_weights_count_as_repeats_do(tiny_views):
    counts = [1 + (index % 5 == 0) for index in range(len(PHRASES))]
    weighted = group(PHRASES, k=4, by=tiny_views, weights=counts)
    repeated = group(PHRASES + PHRASES[::5], k=4, by=tiny_views)
    assert weighted.fits == repeated.fits[: len(PHRASES)]
    assert weighted.fits != group(PHRASES, k=4, by=tiny_views).fits


@pytest.mark.parametrize("phrases", [["sea"], ["sea"] * 50, ["sea", "lamps"]])
def test_the_shortest_lists_get_one_group(tiny_views, phrases):
    found = group(phrases, by=tiny_views)
    assert set(found.labels) == {0}
    assert found.names[0] in phrases


def test_phrases_that_the_models_cannot_tell_apart_stay_together(tiny_views):
    with pytest.warns(PhraselightWarning, match="made 2 groups, not 3"):
        found = group(["sea", "SEA", "lamps"], k=3, by=tiny_views)
    assert found.labels == (0, 0, 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 3}, "cannot make 3 groups of 2 different phrases"),
        ({"k": 0}, "of 1 or more"),
        ({"k": 1.5}, "whole number"),
        ({"k": 2, "detail": "fine"}, "do not go together"),
        ({"detail": "finer"}, "coarse"),
        ({"into": "people"}, "two or more"),
        ({"into": "a,A"}, "different names"),
        ({"weights": [1, -1, 1]}, "row 2 has -1"),
        ({"weights": [1, 1, float("nan")]}, "row 3"),
        ({"weights": [1]}, "3 phrases but 1 weights"),
    ],
)
def test_a_wrong_call_is_refused_before_any_model_loads(options, message):
    with pytest.raises(UsageError, match=message):
        group(["a", "b", "a"], by="topic=./gone", **options)


def test_a_list_of_blanks_is_refused():
    with pytest.raises(InputError, match="blank"):
        group(["", " "])


@pytest.mark.parametrize("aim", [{"k": 5}, {"into": "sea,lamps,garden"}])
def test_saved_groups_open_whole_and_place_phrases_alike_in_any_batch(tiny_views, tmp_path, aim):
    made = group([*PHRASES, ""], by=tiny_views, **aim)
    made.save(tmp_path / "saved")
    loaded = Groups.load(tmp_path / "saved")
    assert loaded == made
    assert loaded.assign([*PHRASES, ""]) == made
    # The models ignore case, so these are new phrases with the old ones' vectors.
    shouted = [phrase.upper() for phrase in PHRASES]
    assert loaded.assign(shouted).labels == made.labels[:-1]
    assert [loaded.assign([phrase]).labels[0] for phrase in shouted[:5]] == list(made.labels[:5])


def test_a_new_process_assigns_the_original_rows_to_their_groups(groups, tmp_path):
    groups.save(tmp_path)
    command = [sys.executable, "-m", "phraselight", "assign", tmp_path, "-", "--to", "jsonl"]
    done = subprocess.run(command, input="\n".join(PHRASES[::-1]), capture_output=True, text=True)
    labels = [json.loads(line)["group"] for line in done.stdout.splitlines()]
    assert labels[::-1] == list(groups.labels[: len(PHRASES)])


def edited(folder, change, encoding="utf-8"):
    manifest = json.loads((folder / "groups.json").read_bytes())
    change(manifest)
    (folder / "groups.json").write_text(json.dumps(manifest, ensure_ascii=False), encoding)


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
        (lambda saved: saved.update(format=2), "newer"),
        (lambda saved: saved.update(checksum=1), "from another grouping"),
        (lambda saved: saved.pop("made_by"), "damaged"),
        (lambda saved: saved["groups"].pop(), "groups 0 to 4"),
        (lambda saved: saved["groups"][2].update(name=" "), "group 2 needs a name"),
    ],
)
def test_a_damaged_or_newer_folder_is_named_as_such(groups, tmp_path, change, message):
    groups.save(tmp_path)
    edited(tmp_path, change)
    with pytest.raises(ModelError, match=message):
        Groups.load(tmp_path)


def test_a_changed_model_is_not_used_in_silence(groups, tmp_path):
    groups.save(tmp_path)
    edited(tmp_path, lambda saved: saved["made_by"].update(revisions={}))
    with pytest.warns(PhraselightWarning, match="has changed"):
        Groups.load(tmp_path).assign(["new"])


def test_a_notebook_shows_names_as_text(groups):
    page = replace(groups, names=("<img src=x>", *groups.names[1:]))._repr_html_()
    assert "&lt;img src=x&gt;" in page
    assert "<img" not in page


def test_fruits_cities_and_tools_are_found_and_named_even_under_a_filler(real_views):
    found = group(THINGS)
    assert [found.names[label] for label in found.labels] == ["fruits", "cities", "tools"] * 10
    flooded = group(THINGS + ["n/a"] * 1000, k=3)
    assert flooded.labels[:30] == flooded.labels[:3] * 10
    assert len(set(flooded.labels)) == 3
    later = found.assign(["Oslo", "raspberry", "aspirin"])
    assert [later.names[label] for label in later.labels[:2]] == ["cities", "fruits"]
    assert later.fits[2] < min(later.fits[:2]) / 2


def test_into_sorts_by_the_users_own_categories(real_views):
    phrases = ["Marie Curie", "Lisbon", "Toyota", "Nelson Mandela", "Kenya", "Microsoft"]
    found = group(phrases, into="people, places, companies")
    assert found.names == ("people", "places", "companies")
    assert found.labels == (0, 1, 2) * 2
