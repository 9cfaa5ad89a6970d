from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, strategies as st
from tokenizers import Tokenizer, models

from phraselight.emphasis.pieces import PieceEncoder, by_length
from phraselight.emphasis.transformer import load_pieces
from phraselight.errors import ModelError

MODEL = Path(__file__).parents[1] / "stored" / "emphasis" / "transformer"
TOKENS = st.sampled_from(["lamps", "zq", "x" * 300, "", "\u200b", "\ud800", ".", "🎉"])


def only_window(tokens):
    (window,) = load_pieces(MODEL, {"window": 64}).windows(tokens)
    return window


@given(st.lists(TOKENS, max_size=80), st.integers(3, 64))
def test_windows_fit_and_score_each_token_once(tokens, size):
    scored = []
    for window in load_pieces(MODEL, {"window": size}).windows(tokens):
        assert len(window.ids) == len(window.cases) == sum(window.sizes) + 2 <= size
        assert len(window.lengths) == len(window.ids)
        assert min(window.sizes) >= 1
        scored += range(window.first, window.first + len(window.sizes))[window.kept]
    assert scored == list(range(len(tokens)))


def test_a_token_near_a_cut_has_context_on_both_sides():
    windows = list(load_pieces(MODEL, {"window": 62}).windows(["lamps"] * 300))
    assert all(window.kept.start == 10 for window in windows[1:])
    assert all(len(window.sizes) - window.kept.stop == 10 for window in windows[:-1])


def test_a_token_takes_the_mean_of_its_pieces():
    window = only_window(["lamps", "zq"])
    assert window.token_means(np.array([9, 1, 2, 4, 9], np.float32)).tolist() == [1, 3]


def test_capitals_single_out_a_word_only_if_the_rest_is_not_in_them():
    assert only_window(["We", "KEEP", "lamps", "3"]).cases[1:-1] == [2, 3, 1, 0]
    assert only_window(["WE", "KEEP", "LAMPS", "3"]).cases[1:-1] == [4, 4, 4, 0]


def test_each_piece_has_the_length_of_its_token_as_typed():
    assert only_window(["lamps", "zq"]).lengths == [0, 5, 2, 2, 0]
    assert set(only_window(["-LRB-", "x" * 300]).lengths) == {0, 1, 16}


def test_a_typed_end_mark_is_ordinary_text():
    ids = only_window(["[SEP]"]).ids
    assert ids.count(ids[-1]) == 1


def test_a_tokenizer_without_start_and_end_marks_is_refused():
    with pytest.raises(ModelError, match="Choose an encoder"):
        PieceEncoder(Tokenizer(models.BPE()), 64)


@given(st.lists(st.integers(1, 60)))
def test_batches_hold_each_item_once_within_the_budget(lengths):
    batches = by_length(lengths, 50)
    assert sorted(index for batch in batches for index in batch) == list(range(len(lengths)))
    assert all(len(b) == 1 or len(b) * max(lengths[i] for i in b) <= 50 for b in batches)
