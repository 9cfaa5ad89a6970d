import numpy as np
from hypothesis import given, strategies as st

from phraselight import embed
from phraselight.phrases.views.encoders.spelling import spelling_vectors


def test_a_typo_is_nearer_than_a_synonym():
    word, typo, synonym = embed(["refrigerator", "refridgerator", "cooler"], by="spelling")
    assert word @ typo > 0.7
    assert word @ synonym < 0.2


def test_case_order_and_a_part_numbers_punctuation_do_not_count():
    first, second = spelling_vectors(["Phone KX-TG60, black", "black kxtg60 phone"])
    np.testing.assert_array_equal(first, second)


@given(st.lists(st.text(max_size=12), min_size=1, max_size=5))
def test_a_vector_does_not_depend_on_its_neighbours(phrases):
    alone = np.vstack([spelling_vectors([phrase]) for phrase in phrases])
    np.testing.assert_array_equal(spelling_vectors(phrases), alone)


def test_a_phrase_of_signs_alone_has_a_vector():
    assert embed(["?", "...", "👍", "海"], by="spelling").any(1).all()
