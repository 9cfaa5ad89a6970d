import random

import pytest
from hypothesis import given, strategies as st

from phraselight.emphasis.ranking import Ranking
from phraselight.emphasis.selection import Scored
from phraselight.text.words import find_words


def scored(text, calibrated=False, **scores):
    """Words score 0.3 unless they are named."""
    words = find_words(text)
    values = [scores.get(word.text, 0.3) for word in words]
    return Scored(text, words, values, calibrated=calibrated)


def cut(texts, density):
    nothing = [set()] * len(texts)
    chosen = Ranking(texts, nothing).cut(density, [(set(), set())] * len(texts))
    return [[t.words[i].text for i in sorted(own)] for t, own in zip(texts, chosen, strict=True)]


def talk(seed, sentences=200):
    rng = random.Random(seed)
    vocabulary = ["".join(rng.choices("bdfgklmpr", k=6)) for _ in range(800)]
    vocabulary += "the of a to and it not very five minutes um like".split() * 60
    lines = (" ".join(rng.choices(vocabulary, k=rng.randint(2, 16))) for _ in range(sentences))
    return [Scored(t, w := find_words(t), [rng.random() ** 3 for _ in w]) for t in lines]


@pytest.mark.parametrize("density", [0.02, 0.1, 0.3, 0.5])
def test_the_density_is_met(density):
    texts = talk(0)
    share = sum(map(len, cut(texts, density))) / sum(len(text.words) for text in texts)
    assert share == pytest.approx(density, rel=0.1)


@given(st.integers(0, 100), st.floats(0, 1), st.floats(0, 1))
def test_a_higher_density_only_adds_words(seed, one, other):
    texts, nothing = talk(seed, 8), [set()] * 8
    ranking = Ranking(texts, nothing)
    fewer, more = (
        ranking.cut(density, [(set(), set())] * len(texts)) for density in sorted([one, other])
    )
    assert all(a <= b for a, b in zip(fewer, more, strict=True))


def test_a_density_of_nothing_stresses_nothing():
    assert not any(cut(talk(0), 0))


def test_filler_gets_nothing_at_any_density_or_score():
    texts = [scored("Yeah, I mean, you know.", mean=1), scored("And so it is."), scored("Um, rain")]
    assert cut(texts, 1) == [[], [], ["rain"]]


def test_a_model_that_knows_filler_overrules_the_lists():
    dull, urgent = "Let me share my screen", "Order it now"
    scores = dict.fromkeys(dull.split(), 0.02) | {"now": 0.95, "Order": 0.01, "it": 0}
    for calibrated, expected in ((True, [[], ["now"]]), (False, [["share"], []])):
        assert cut([scored(t, calibrated, **scores) for t in (dull, urgent)], 0.1) == expected


def test_a_word_that_keeps_coming_back_fades():
    nouns = "anchor basket candle dragon engine falcon garden hammer island jacket".split()
    lines = [f"and so this podcast is all about the {noun} then" for noun in nouns]
    chosen = cut([scored(line, podcast=0.9, **dict.fromkeys(nouns, 0.6)) for line in lines], 0.1)
    assert "podcast" in chosen[0]
    assert sum("podcast" in words for words in chosen) == 1


def test_a_new_amount_does_not_fade_with_its_unit():
    lines = [f"and then we all had to pay the man another {n} pounds for it" for n in range(2, 8)]
    chosen = cut([scored(line, pounds=0.9, man=0.5) for line in lines], 0.14)
    assert chosen == [[str(n), "pounds"] for n in range(2, 8)]


def test_marks_do_not_crowd_into_one_passage():
    first = scored("red green blue and so on and on and on it is", red=0.9, green=0.8, blue=0.7)
    assert cut([first, scored("and then we saw all of it in purple", purple=0.7)], 0.1) == [
        ["red"],
        ["purple"],
    ]


def test_the_one_line_that_says_something_is_not_drowned_by_the_share_of_filler():
    texts = [scored("um yeah so you know")] * 30 + [scored("rent doubled within weeks", rent=0.9)]
    assert cut(texts, 0.1)[-1] == ["rent"]


def test_a_word_on_its_own_is_stressed_only_if_there_is_nothing_else():
    assert cut([scored("Bread", Bread=1), scored("the rent")], 0.1) == [[], ["rent"]]
    assert cut([scored("Bread", Bread=1), scored("Rent")], 0.1) == [["Bread"], []]
