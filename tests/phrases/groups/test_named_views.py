"""Grouping by views that are named one by one, which run on torch."""

import random
from pathlib import Path

import pytest
import torch
from threadpoolctl import threadpool_limits

from phraselight import Groups, PhraselightWarning, group
from tests.phrases.lists import edited

WORDS = "never stop learning example photo sea keep bright lamps quiet garden".split()
PHRASES = [f"{first} {second}" for first in WORDS for second in WORDS[:7]]
THINGS = (Path(__file__).parents[3] / "examples" / "things.txt").read_text().split()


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
    counts = [1 + 9 * (index < 25) for index in range(len(PHRASES))]
    weighted = group(PHRASES, k=9, by=tiny_views, weights=counts)
    repeated = group(PHRASES + PHRASES[:25] * 9, k=9, by=tiny_views)
    assert weighted.fits == repeated.fits[: len(PHRASES)]
    assert weighted.fits != group(PHRASES, k=9, by=tiny_views).fits


def test_phrases_that_the_models_cannot_tell_apart_stay_together(tiny_views):
    with pytest.warns(PhraselightWarning, match="made 2 groups, not 3"):
        found = group(["sea", "SEA", "lamps"], k=3, by=tiny_views)
    assert found.labels == (0, 0, 1)


@pytest.mark.parametrize("aim", [{"k": 5}, {"into": "sea,lamps,garden"}])
def test_saved_groups_open_whole_and_place_phrases_alike_in_any_batch(tiny_views, tmp_path, aim):
    made = group([*PHRASES, ""], by=tiny_views, **aim)
    made.save(tmp_path / "saved")
    loaded = Groups.load(tmp_path / "saved")
    assert loaded == made
    assert loaded.assign([*PHRASES, ""]) == made
    # The models ignore case, so these are new phrases with the old ones' vectors.
    shouted = [phrase.upper() for phrase in PHRASES]
    together = loaded.assign(shouted).labels
    # A fit of 0 says that another group's centre is nearer.
    assert all(a == b for a, b, fit in zip(together, made.labels, made.fits, strict=False) if fit)
    assert [loaded.assign([phrase]).labels[0] for phrase in shouted[:5]] == list(together[:5])


def test_group_and_regroup_cluster_alike(groups, tiny_views):
    assert groups.regroup(k=8) == group([*PHRASES, "", " sea  stop"], k=8, by=tiny_views)


def test_a_changed_model_is_not_used_in_silence(groups, tmp_path):
    groups.save(tmp_path)
    edited(tmp_path, lambda saved: saved["made_by"].update(revisions={}))
    with pytest.warns(PhraselightWarning, match="has changed"):
        Groups.load(tmp_path).assign(["new"])


def test_every_newer_option_works_on_named_views(tiny_views, tmp_path):
    found = group([*PHRASES, "n/a"], k=6, by=tiny_views, other=True, levels=2)
    assert found.labels[-1] == found.other == 6
    found.merge(0, 1).split(1).move("sea stop", "mine").save(tmp_path)
    later = Groups.load(tmp_path).assign(["SEA STOP", "-"])
    assert [later.names[label] for label in later.labels] == ["mine", "other"]


def test_fruits_cities_and_tools_are_found_and_named_even_under_a_filler(real_views):
    found = group(THINGS, by=real_views)
    assert [found.names[label] for label in found.labels] == ["fruits", "cities", "tools"] * 10
    flooded = group(THINGS + ["n/a"] * 1000, k=3, by=real_views)
    assert flooded.labels[:30] == flooded.labels[:3] * 10
    assert len(set(flooded.labels)) == 3
    later = found.assign(["Oslo", "raspberry", "aspirin"])
    assert [later.names[label] for label in later.labels[:2]] == ["cities", "fruits"]
    assert later.fits[2] < min(later.fits[:2]) / 2


def test_into_sorts_by_the_users_own_categories(real_views):
    phrases = ["Marie Curie", "Lisbon", "Toyota", "Nelson Mandela", "Kenya", "Microsoft"]
    found = group(phrases, into="people, places, companies", by=real_views)
    assert found.names == ("people", "places", "companies")
    assert found.labels == (0, 1, 2) * 2
