import math

import numpy as np
import pytest
from hypothesis import given, strategies as st

from phraselight.training.labelled import read_labelled, read_submission
from phraselight.training.metrics import (
    bootstrap_interval,
    match_m,
    match_table,
    mean_match,
)


def test_match_m_agrees_with_the_organisers_scorer(data):
    gold = [text.shares for text in read_labelled(data / "semeval2020/dev.txt")]
    scores = read_submission(data / "semeval2020/dev-scores-iitk.txt")
    assert match_m(gold, scores) == pytest.approx([0.6964, 0.8090, 0.8494, 0.8712], abs=5e-5)


def test_gold_tokens_tied_with_the_mth_count_as_top():
    assert match_m([[0.9, 0.5, 0.5, 0.1]], [[0.8, 0.1, 0.9, 0.2]], [1, 2, 3]) == [0, 1, 2 / 3]


def test_texts_of_m_tokens_or_fewer_are_skipped():
    gold, scores = [[1, 0], [1, 0.5, 0]], [[1, 0], [0, 0.5, 1]]
    first, second, third = match_m(gold, scores, [1, 2, 3])
    assert (first, second, math.isnan(third)) == (0.5, 0.5, True)
    assert mean_match(match_table(gold, scores, [1, 2, 3])) == 0.5


@given(st.lists(st.integers(0, 9), min_size=5, max_size=20))
def test_any_scores_in_the_gold_order_are_perfect(votes):
    assert match_m([votes], [np.exp(votes) - 5]) == [1, 1, 1, 1]


def test_scores_for_other_tokens_are_refused():
    with pytest.raises(ValueError, match="3 tokens but 2 scores"):
        match_m([[1, 0, 0]], [[1, 0]])


def test_the_interval_is_two_standard_errors_each_way():
    coins = np.array([[0.0], [1.0]] * 200)
    assert bootstrap_interval(coins) == pytest.approx((0.451, 0.549), abs=0.006)
    assert bootstrap_interval(coins) == bootstrap_interval(coins)


def test_the_interval_leaves_out_texts_that_are_too_short():
    table = np.array([[1, 0.5, np.nan], [1, np.nan, np.nan]] * 20)
    assert bootstrap_interval(table) == (0.75, 0.75)
