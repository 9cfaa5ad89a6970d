import numpy as np
import pytest
from hypothesis import given, strategies as st

from phraselight.emphasis.selection import Scored, Selection
from phraselight.errors import UsageError
from phraselight.text.words import find_words

TEXT = "We’ll miss New York or new toys"
SCORES = [0.1, 0.3, 0.8, 0.9, 0.0, 0.2, 0.7]
ANY_SCORES = st.lists(st.floats(0, 1), min_size=1, max_size=40)


def scored(text, scores, language="en"):
    return Scored(text, find_words(text), scores, language)


def chosen(text, scores, locked=frozenset(), **options):
    one = scored(text, scores)
    return " ".join(one.words[i].text for i in sorted(Selection.of(**options).choose(one, locked)))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "New York"),
        ({"top": 0}, ""),
        ({"top": 1}, "New York"),
        ({"top": 2}, "New York toys"),
        ({"top": np.int64(2)}, "New York toys"),
        ({"top": 99}, TEXT),
        ({"share": 0}, ""),
        ({"share": 0.01}, "New York"),
        ({"share": 0.4}, "New York toys"),
        ({"always": "WE'LL"}, "We’ll New York"),
        ({"always": ["new toys"], "top": 1}, "new toys"),
        ({"always": ["york"], "top": 1}, "New York"),
        ({"always": ["york"], "top": 0}, "York"),
        ({"never": ["new york"]}, "toys"),
        ({"never": ["york"]}, "toys"),
        ({"always": ["new"], "never": ["New York"], "top": 0}, "new"),
        ({"never": TEXT.split()}, ""),
    ],
)
def test_options_override_the_default(options, expected):
    assert chosen(TEXT, SCORES, **options) == expected


def test_a_locked_word_is_neither_chosen_nor_counted_but_parts_a_phrase():
    assert chosen("a b c d", [0.1, 0.9, 0.5, 0.7], {0, 1}, share=0.5) == "d"
    assert chosen("a b c", [0.1, 0.9, 0.5], {1}, always=["a c", "b"], top=0) == ""


def test_a_word_whose_negation_cannot_be_marked_is_passed_over():
    assert chosen("Tickets are not refundable", [0.5, 0, 0, 0.9], {2}) == "Tickets"
    assert chosen("Tickets are not refundable", [0.5, 0, 0, 0.9], never="not") == "Tickets"


@pytest.mark.parametrize(
    ("options", "locked", "expected"),
    [
        ({"top": 1}, (), "credit card"),
        ({"top": 2}, (), "credit card today"),
        ({"top": 1, "never": "credit"}, (), "today"),
        ({"top": 1}, (2,), "today"),
        ({"top": 1, "always": "card"}, (), "card"),
    ],
)
def test_a_term_is_chosen_whole_or_not_at_all_unless_the_user_names_a_word(
    options, locked, expected
):
    text = "Pay by credit card today"
    one = Scored(text, find_words(text), [0.1, 0, 0.2, 0.9, 0.5], links=[0, 0, 0, 0.9, 0])
    picked = Selection.of(**options).choose(one, set(locked))
    assert " ".join(one.words[index].text for index in sorted(picked)) == expected


def test_a_list_matches_a_number_without_its_loose_signs():
    assert chosen("Now -30 % here", [0.9, 0.1, 0.5], always="30", top=0) == "-30 %"


def test_a_list_matches_chinese_however_it_is_cut():
    one = scored("我们的巧克力蛋糕很好吃", [0.5] * 20, "zh")
    picked = Selection.of(always="巧克", top=0).choose(one)
    assert [one.words[index].text[:3] for index in picked] == ["巧克力"]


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
        ({"top": 1, "density": 0.5}, "`top` and `density` do not go together"),
        ({"density": 10}, "`density` must be a number from 0 to 1"),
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
