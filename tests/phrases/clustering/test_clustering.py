import numpy as np
import pytest
from hypothesis import given, strategies as st
from scipy.cluster.hierarchy import fcluster, ward

from phraselight.phrases.clustering import clusterer as clustering, neighbours
from phraselight.phrases.clustering.clusterer import damped, find_groups
from phraselight.phrases.clustering.tree import Tree
from phraselight.phrases.views.embedding import normalised


@given(st.lists(st.integers(0, 10**7), min_size=1, max_size=300))
def test_no_phrase_outvotes_the_list_and_order_is_kept(counts):
    votes = damped(np.array(counts, float))
    assert votes.min() > 0
    assert votes.max() / votes.sum() <= max(0.02, 2 / len(votes)) + 1e-9
    assert (np.diff(votes[np.argsort(counts)]) >= 0).all()


def test_usual_counts_are_left_alone():
    counts = np.array([1.0] * 500 + [5, 9])
    np.testing.assert_array_equal(damped(counts), counts)


def test_a_weight_still_tells_in_a_short_list():
    assert damped(np.array([1e6] + [1.0] * 9)) == pytest.approx([2.25] + [1] * 9)


def blobs(groups, each, noise=0.08):
    random = np.random.default_rng(0)
    centres = normalised(random.normal(size=(groups, 64))).repeat(each, axis=0)
    return normalised(centres + noise * random.normal(size=centres.shape)).astype(np.float32)


def found(points, **options):
    return find_groups([points], [1], np.ones(len(points)), **options)


@pytest.mark.parametrize(("groups", "each"), [(2, 3), (2, 300), (3, 10), (12, 40), (200, 8)])
def test_the_number_of_groups_follows_the_list(groups, each):
    assert found(blobs(groups, each)).max() + 1 == pytest.approx(groups, rel=0.1)


def test_a_list_may_have_over_500_groups():
    assert 500 < found(blobs(650, 5)).max() < 700


def test_the_clumps_that_smoothing_makes_are_not_taken_for_groups():
    assert found(blobs(4, 500, noise=0.3)).max() < 100


def test_detail_moves_k():
    points = blobs(60, 6, noise=0.12)
    coarse, normal, fine = (found(points, detail=d).max() for d in ("coarse", "normal", "fine"))
    assert coarse < normal < fine


@pytest.mark.parametrize("k", [2, 7, 39, 40])
def test_as_many_groups_are_made_as_are_asked_for(k):
    assert len(set(found(blobs(4, 10), k=k))) == k


@pytest.mark.parametrize("k", [10, 80])
def test_points_outside_the_samples_join_their_own_kind(monkeypatch, k):
    monkeypatch.setattr(clustering, "_SAMPLE", 150)
    monkeypatch.setattr(neighbours, "_ANCHORS", 300)
    labels = found(blobs(10, 60), k=k)
    assert len(set(labels)) == len(set(zip(labels, np.arange(600) // 60, strict=True))) == k


def test_smoothing_draws_a_group_together():
    points = blobs(5, 40, noise=0.15)
    before, after = (some[:40] @ some[:40].T for some in (points, neighbours.smoothed(points)))
    assert after.mean() > before.mean() + 0.3


@given(st.integers(0, 1000), st.integers(1, 30))
def test_the_tree_is_wards_with_a_weight_as_so_many_repeats(seed, k):
    random = np.random.default_rng(seed)
    points, repeats = random.normal(size=(30, 4)).astype(np.float32), random.integers(1, 4, 30)
    wanted = fcluster(ward(points.repeat(repeats, 0)), k, "maxclust")
    labels = Tree.over(points, repeats).cut(k).repeat(repeats)
    assert len(set(labels)) == len(set(zip(labels, wanted, strict=True))) == k


def test_equal_points_are_never_parted():
    assert list(Tree.over(blobs(2, 1).repeat(500, 0)).cut(5)) == [0] * 500 + [1] * 500


@pytest.mark.parametrize(("finest", "chosen"), [(0.30, range(6, 10)), (0.40, range(60, 81))])
def test_many_more_groups_must_be_clearly_better(monkeypatch, finest, chosen):
    def silhouette(_, labels):
        return np.interp(labels.max() + 1, [2, 7, 20, 70, 90], [0.19, 0.28, 0.26, finest, 0.2])

    monkeypatch.setattr(Tree, "_silhouette", silhouette)
    assert Tree.over(blobs(1, 300)).best_cut(2, 100) in chosen
