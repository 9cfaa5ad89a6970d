import numpy as np
import pytest
from hypothesis import given, strategies as st

from phraselight.speech.ctc import align

LETTERS = ".|abcdefgh"


def first_frames(heard, text):
    """`heard` has a character for each frame: a letter, "|" between words, or "." for blank."""
    log_probs = np.full((len(heard), len(LETTERS)), -14, np.float32)
    log_probs[np.arange(len(heard)), [LETTERS.index(c) for c in heard]] = 0
    words = [[LETTERS.index(c) for c in word if c in LETTERS] for word in text.split()]
    return [word and word.first for word in align(log_probs, words, 0, 1)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("abc def aab", [2, 9, 44]),
        ("abc hhgh ghg def aab", [2, None, None, 9, 44]),
        ("ggg abc def hg aab hhh", [None, 2, 9, None, 44, None]),
        ("abc aab", [2, 44]),
        ("abc dgf aab", [2, 9, 44]),
        ("abc ??? def aab", [2, None, 9, 44]),
    ],
    ids=["exact", "never said", "at the ends", "not written", "misspelt", "no letters"],
)
def test_a_word_that_is_wrong_moves_no_other(text, expected):
    assert first_frames("..a.bc|..de.f|" + 30 * "." + "a.ab..", text) == expected


def test_a_word_does_not_take_its_first_letter_from_before_a_pause():
    assert first_frames("a|" + 100 * "." + "hbcd.", "abcd") == [102]


@given(st.lists(st.tuples(st.text("abcdefgh", min_size=1, max_size=5), st.integers(0, 9))))
def test_clear_speech_is_timed_exactly(words):
    heard, starts = ".", []
    for word, pause in words:
        starts.append(len(heard) + pause)
        heard += "." * pause + ".".join(word) + "|"
    assert first_frames(heard, " ".join(word for word, _ in words)) == starts


@given(st.text(LETTERS, min_size=1, max_size=30), st.text("abc ", max_size=40))
def test_any_text_on_any_sound_comes_in_order(heard, text):
    found = [frame for frame in first_frames(heard, text) if frame is not None]
    assert found == sorted(set(found))
