import pytest
from hypothesis import given, strategies as st

from phraselight.phrases.clustering.agreement import agreement


def test_acc_pairs_each_group_with_one_label():
    # A majority vote in each group would give 5 of 7, and pairing the largest cell first 3.
    result = agreement("aaabbaa", [0, 0, 0, 0, 0, 1, 1])
    assert result.acc == pytest.approx(4 / 7)
    assert result.nmi == pytest.approx(0.1965, abs=1e-3)


@given(st.lists(st.integers(0, 4), min_size=1), st.permutations("vwxyz"))
def test_the_names_of_groups_do_not_matter(labels, names):
    result = agreement(labels, [names[label] for label in labels])
    assert (result.acc, result.nmi) == pytest.approx((1, 1))
