import numpy as np
import pytest
from hypothesis import given, strategies as st
from scipy.cluster.hierarchy import complete, fcluster
from scipy.spatial.distance import pdist

from phraselight import group
from phraselight.errors import UsageError
from phraselight.phrases.clustering import duplicates, similar
from phraselight.phrases.views.embedding import normalised
from phraselight.phrases.views.encoders.spelling import spelling_vectors
from tests.phrases.lists import named, parts

SAME = [
    ["Panasonic KX-TG6700 phone", "panasonic phone KXTG6700"],
    ["Panasonic KX-TS3282 phone"],
    ["wireless keyboard", "wirless keybord", "Keyboard, wireless"],
    ["AB-1234", "ab 1234"],
    ["AB-4321"],
    ["?"],
]
PHRASES = [phrase for same in SAME for phrase in same]


def test_typos_and_part_numbers_find_their_twins_and_no_more():
    found = group(PHRASES, by="spelling", threshold=0.6)
    assert parts(found, PHRASES) == set(map(frozenset, SAME))
    assert set(found.names) <= set(PHRASES)
    later = found.assign(["wireless keybaord", "garden hose"], other=True)
    assert named(later) == [found.names[0], "other"]


def test_at_a_threshold_of_one_different_numbers_stay_apart():
    phrases = ["10⁶ cells", "106 cells", "1.06 cells", "10/6 cells", "C#", "C", "10⁶ Cells."]
    labels = group(phrases, by="spelling", threshold=1).labels
    assert (len(set(labels)), labels[0]) == (6, labels[-1])


def test_with_other_only_duplicates_have_groups():
    found = group(PHRASES, by="spelling", threshold=0.6, other=True)
    assert found.sizes == (3, 2, 2, 3)


def test_the_default_views_find_paraphrases():
    phrases = ["it costs too much", "it is too expensive", "the parcel was late"]
    assert group(phrases, threshold=0.6).labels == (0, 0, 1)


@given(st.integers(0, 1000), st.floats(0.2, 0.95))
def test_groups_are_those_of_complete_linkage(seed, threshold):
    points = normalised(np.random.default_rng(seed).normal(size=(30, 3))).astype(np.float32)
    wanted = fcluster(complete(pdist(points, "cosine")), 1 - threshold, "distance")
    found = duplicates.link(points, threshold)
    assert (
        len(set(zip(wanted, found.labels, strict=True)))
        == len(set(wanted))
        == len(set(found.labels))
    )
    assert found.margins.min() >= threshold - 1e-4


@pytest.mark.parametrize("kind", ["dense", "sparse"])
def test_the_index_of_a_long_list_finds_what_comparing_every_pair_does(kind, monkeypatch):
    rng = np.random.default_rng(0)
    names = ["".join(word) for word in rng.choice(list("abcdefghijklmnop"), (150, 14))]
    phrases = [name + end for name in names for end in ("", "s")]
    # One group has more members than a first search gives neighbours.
    phrases += [f"{names[0]} {number}" for number in range(70)]
    rows = duplicates.spelling_rows(phrases)
    rows = rows if kind == "sparse" else normalised(spelling_vectors(phrases))
    exact = duplicates.link(rows, 0.3).labels, similar.most_alike(rows[1:258], rows[:300:2])
    monkeypatch.setitem(similar._MOST_EXACT, kind, 10)
    np.testing.assert_array_equal(duplicates.link(rows, 0.3).labels, exact[0])
    np.testing.assert_allclose(similar.most_alike(rows[1:258], rows[:300:2]), exact[1], atol=1e-6)
    assert np.bincount(exact[0]).max() > 2 * similar._NEIGHBOURS


def test_too_many_pairs_are_refused(monkeypatch):
    monkeypatch.setattr(duplicates, "_MOST_PAIRS", 2)
    with pytest.raises(UsageError, match="Raise `threshold`"):
        group(PHRASES, by="spelling", threshold=0.1)
