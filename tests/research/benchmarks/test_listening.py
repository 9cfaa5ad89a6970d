from math import nan

import pytest

from phraselight.research.benchmarks.listening import start_errors, word_error_rate

TRUTH = [("I", 0.0), ("lost", 0.5), ("twenty", 1.0), ("old", nan), ("ferns.", 2.0)]


def test_only_words_that_are_spelt_right_and_have_a_reference_are_timed():
    found = [("um", 0.0), (" i", 0.2), ("lots", 0.5), ("20", 0.9), ("old", 1.5), ("Ferns", 2.0)]
    assert start_errors(TRUTH, found) == pytest.approx([0.2, 0.1, 0])
    assert word_error_rate(TRUTH, found) == pytest.approx(2 / 5)
