import numpy as np
import pytest
from hypothesis import given, strategies as st

from phraselight.emphasis.selection import Scored, Selection
from phraselight.errors import UsageError
from phraselight.text.words import find_units

TEXT = "Don’t miss New York or new toys"
SCORES = [0.1, 0.3, 0.8, 0.9, 0.0, 0.2, 0.7]
ANY_SCORES = st.lists(st.floats(0, 1), min_size=1, max_size=40)


def scored(text, scores):
    return Scored(text, list(find_units(text)), scores)


def chosen(text, scores, locked=frozenset(), **options):
    one = scored(text, scores)
    return " ".join(one.words[i].text for i in sorted(Selection.of(**options).choose(one, locked)))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "New York"),
        ({"top": 0}, ""),
        ({"top": 3}, "New York toys"),
        ({"top": np.int64(3)}, "New York toys"),
        ({"top": 99}, TEXT),
        ({"share": 0}, ""),
        ({"share": 0.01}, "York"),
        ({"share": 0.5}, "miss New York toys"),
        ({"always": "DON'T"}, "Don’t York"),
        ({"always": ["new toys"], "top": 1}, "new toys"),
        ({"never": ["new york"]}, "toys"),
        ({"always": ["new"], "never": ["New York"], "top": 0}, "new"),
        ({"never": TEXT.split()}, ""),
    ],
)
def test_options_override_the_default(options, expected):
    assert chosen(TEXT, SCORES, **options) == expected


def test_a_locked_word_is_neither_chosen_nor_counted_but_parts_a_phrase():
    assert chosen("a b c d", [0.1, 0.9, 0.5, 0.7], {0, 1}, share=0.5) == "d"
    assert chosen("a b c", [0.1, 0.9, 0.5], {1}, always=["a c", "b"], top=0) == ""


def test_a_word_far_ahead_stands_alone():
    assert chosen("a b c d e f", [0.9, 0.3, 0.2, 0, 0, 0]) == "a"


def test_an_emoji_is_stressed_only_when_there_is_no_word():
    assert chosen("🎉 party", [0.9, 0.1]) == "party"
    assert chosen("🎉 🎈", [0.1, 0.9]) == "🎈"


@given(ANY_SCORES)
def test_the_default_is_the_best_few(scores):
    picked = Selection().choose(scored("a " * len(scores), scores))
    assert 1 <= len(picked) <= max(1, (len(scores) + 1) / 3)
    assert min(scores[i] for i in picked) >= max(scores) / 2
    assert sorted(scores[i] for i in picked) == sorted(scores)[-len(picked) :]


@given(ANY_SCORES, st.integers(0, 40))
def test_asking_for_one_more_word_only_adds(scores, top):
    one = scored("a " * len(scores), scores)
    fewer, more = (Selection.of(top=count).choose(one) for count in (top, top + 1))
    assert fewer <= more
    assert len(fewer) == min(top, len(scores))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"top": 1, "share": 0.5}, "do not go together"),
        ({"top": -1}, "not -1"),
        ({"top": 1.5}, "whole number"),
        ({"share": 25}, "from 0 to 1, not 25"),
        ({"share": float("nan")}, "from 0 to 1"),
        ({"always": ["Sale"], "never": ["sale!"]}, "in both"),
        ({"never": ["!!"]}, "has none"),
    ],
)
def test_options_that_make_no_sense_are_refused(options, message):
    with pytest.raises(UsageError, match=message):
        Selection.of(**options)
