import itertools

from hypothesis import given, strategies as st

from phraselight.runtime import threads
from phraselight.runtime.threads import in_chunks


@given(st.lists(st.text(max_size=30), max_size=60), st.integers(1, 200), st.booleans())
def test_every_text_is_worked_on_once_and_in_order(texts, length, streamed):
    results = in_chunks(lambda chunk: chunk, iter(texts) if streamed else texts, length)
    assert list(results) == texts


def test_a_stream_starts_with_one_text_and_is_read_only_a_little_ahead(monkeypatch):
    monkeypatch.setattr(threads, "_workers", lambda: 2)
    numbers = itertools.count()
    sizes = in_chunks(lambda chunk: [len(chunk)], ("" for _ in numbers), 10)
    assert list(itertools.islice(sizes, 6)) == [1, 2, 4, 8, 10, 10]
    assert next(numbers) < 100


def test_a_list_ends_in_small_chunks_so_that_the_cores_finish_together(monkeypatch):
    monkeypatch.setattr(threads, "_workers", lambda: 2)
    sizes = in_chunks(lambda chunk: [len(chunk)], ["text"] * 100, 200)
    assert list(sizes) == [40, 30, 15, 8, 5, 2]
