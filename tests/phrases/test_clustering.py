import numpy as np
import pytest
from hypothesis import given, strategies as st

from phraselight.phrases.clustering import choose_k, damped
from phraselight.phrases.describing import normalised
from phraselight.phrases.encoders.encoder import FILLS, WORD, Fills
from phraselight.phrases.naming import Sample, name_groups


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
    return normalised(centres + noise * random.normal(size=centres.shape))


@pytest.mark.parametrize(("groups", "each"), [(2, 8), (3, 10), (12, 40), (40, 30)])
def test_clear_groups_are_counted(groups, each):
    assert choose_k(blobs(groups, each), "normal") == groups


def test_detail_moves_k():
    points = blobs(60, 6, noise=0.12)
    assert choose_k(points, "coarse") < choose_k(points, "normal") < choose_k(points, "fine")


def members(phrases, *words):
    row = [*words, *[""] * (FILLS - len(words))]
    chances = np.tile(0.5 ** np.arange(1, FILLS + 1, dtype=np.float32), (len(phrases), 1))
    return Sample(phrases, Fills(np.array([row] * len(phrases), WORD), chances))


def test_a_name_is_a_kind_then_shared_words_then_the_most_typical_phrase():
    groups = [
        members(["Peru", "Chad"], "things", "##s", "countries"),
        members(["Fiji", "Laos"], "countries"),
        members([f"{make} Washing Machine 8kg" for make in "abcd"], "products"),
        members(["Green Party", "Labour Party", "Tea Party"], "parties"),
        Sample(["hello there", "other"], None),
    ]
    expected = ["countries", "countries like Fiji", "Washing Machine", "parties", "hello there"]
    assert name_groups(groups) == expected


def test_groups_of_long_titles_are_told_apart_by_more_words():
    titles = [f"{n}00000000 {n}000000000 fridge freezer {n}0cm" for n in range(9)]
    frost_free = [f"{title} frost free" for title in titles[:3]] + titles[3:]
    groups = [Sample(phrases, None) for phrases in (titles, frost_free, ["kettle"], ["hob"])]
    assert name_groups(groups)[:2] == ["fridge freezer", "fridge freezer, frost free"]


@given(st.lists(st.lists(st.sampled_from(["a", "A", "a 2", "!", "long " * 20]), min_size=1)))
def test_names_are_short_distinct_and_never_blank(groups):
    names = name_groups([Sample(phrases, None) for phrases in groups])
    assert len({name.casefold() for name in names}) == len(groups)
    assert all(name.strip() and len(name) <= 44 for name in names)
