import itertools

from hypothesis import given, strategies as st

from phraselight.runtime.batching import of_one_length


@given(st.lists(st.text("ab", max_size=6)), st.integers(0, 20))
def test_batches_hold_each_item_once_and_stop_at_the_budget(texts, budget):
    batches = list(of_one_length(texts, len, budget))
    assert sorted(text for batch in batches for text in batch) == sorted(texts)
    for batch in batches:
        (size,) = set(map(len, batch))
        assert len(batch) == 1 or (len(batch) - 1) * size < budget


def test_a_full_batch_does_not_wait_for_the_rest():
    assert next(of_one_length(itertools.cycle(["a", "bb"]), len, 6)) == ["bb"] * 3
