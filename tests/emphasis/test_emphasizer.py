import itertools
import pickle
import random
import subprocess
import sys
import warnings
from pathlib import Path
from statistics import fmean
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, strategies as st

import phraselight
from phraselight import Emphasizer, PhraselightWarning
from phraselight.emphasis.emphasizer import LONGEST_TEXT, bundled
from phraselight.emphasis.scorer import MULTILINGUAL
from phraselight.errors import InputError, UsageError
from phraselight.runtime import threads
from phraselight.training.labelled import read_labelled, split_fold
from phraselight.training.metrics import SLIDE_MS, match_m

TINY = Path(__file__).parents[1] / "stored" / "emphasis" / "transformer"


@pytest.fixture(scope="module")
def tiny():
    """It has learnt to stress numbers."""
    return Emphasizer(TINY)


def test_the_bundled_model_stresses_content_words():
    result = phraselight.emphasize("The secret of a good life is kindness.")
    stressed = {word.text for word in result.words if word.emphasized}
    assert "kindness" in stressed
    assert stressed.isdisjoint({"The", "of", "a", "is"})


def test_the_bundled_model_keeps_its_published_score(data):
    dev = read_labelled(data / "semeval2020/dev.txt")
    scores = [bundled().score_tokens(text.tokens) for text in dev]
    # int8 arithmetic differs a little from one processor to another.
    assert fmean(match_m([text.shares for text in dev], scores)) == pytest.approx(0.792, abs=0.01)


def test_the_bundled_model_keeps_its_published_score_on_slides(data):
    parts = [read_labelled(data / f"cad21/train-p{part}.txt") for part in (1, 2)]
    _, slides = split_fold(parts[0] + parts[1])
    scores = [bundled().score_tokens(slide.tokens) for slide in slides]
    found = fmean(match_m([slide.shares for slide in slides], scores, SLIDE_MS))
    assert found == pytest.approx(0.482, abs=0.012)


def test_emphasis_imports_no_training_library():
    code = "import phraselight, sys; phraselight.emphasize('Go on'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "onnxruntime" in loaded
    assert {"torch", "transformers", "sklearn", "huggingface_hub"}.isdisjoint(loaded)


def test_a_texts_scores_do_not_depend_on_the_other_texts():
    # Texts of one length share a batch, so these come in many lengths, several of each.
    words = "Fresh bread , baked every morning for only $4.99 at OUR quiet little shop !".split()
    draw = random.Random(0)
    texts = [" ".join(draw.choices(words, k=draw.randrange(12))) for _ in range(120)]
    texts += ["SALE " * 300, "sale " * 300]
    alone = [phraselight.emphasize(text) for text in texts]
    assert list(bundled().emphasize_many(texts)) == alone
    assert list(bundled().emphasize_many(reversed(texts))) == alone[::-1]


@pytest.mark.parametrize(
    ("typed", "plain"),
    [("“Don’t wait” at the cafe\u0301", '"Don\'t wait" at the café'), ("Go\r\n  far", "Go far")],
)
def test_the_way_a_text_was_typed_does_not_change_its_scores(typed, plain):
    first, second = ([w.score for w in phraselight.emphasize(t).words] for t in (typed, plain))
    assert first == second


def test_a_pickled_model_gives_the_same_scores_from_any_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(TINY.parent)
    model = Emphasizer([TINY.name, "bundled"])
    pickled = pickle.dumps(model)
    monkeypatch.chdir(tmp_path)
    assert pickle.loads(pickled).emphasize("Only 12 left") == model.emphasize("Only 12 left")


def test_a_word_scores_as_its_best_token(tiny):
    scores = tiny.score_tokens(["Do", "n't", "pay", "$", "12", "."])
    expected = [max(scores[:2]), scores[2], max(scores[3:5])]
    assert [word.score for word in tiny.emphasize("Don't pay $12.").words] == expected


def test_neighbours_join_into_a_span_but_not_across_lines_or_punctuation(tiny):
    spans = tiny.emphasize("one two, three\nfour", share=1).spans
    assert [span.text for span in spans] == ["one two", "three", "four"]


@pytest.mark.filterwarnings("ignore:the model knows English")
@given(st.text(st.characters() | st.sampled_from("ab1 .'$\n\u0301\ud800👍")))
def test_any_text_comes_back_intact_with_a_word_stressed(tiny, text):
    result = tiny.emphasize(text)
    assert result.text == text
    assert all(text[w.start : w.end] == w.text and 0 <= w.score <= 1 for w in result.words)
    assert bool(result.spans) == bool(result.words)


@pytest.mark.parametrize("text", ["", " \n", "?! ... --"])
def test_bare_punctuation_is_never_stressed(tiny, text):
    assert tiny.emphasize(text, top=3).words == ()


def test_a_long_text_is_scored_to_its_end(tiny):
    result = tiny.emphasize("We keep 12 bright lamps in the garden. " * 1000, top=1000)
    assert len(result.words) == 8000
    for words in (result.words[:800], result.words[-800:]):
        assert sum(word.emphasized for word in words if word.text == "12") > 80


@pytest.mark.parametrize(
    "piece", ["a", "\u0301\u0316", "a.", "1,", "www.", "http://!", "🇯", "👨\u200d", " ", "-", "#"]
)
def test_a_long_run_of_one_thing_is_read_to_its_end(tiny, piece):
    # At this length, a pattern that backtracks would not finish.
    result = tiny.emphasize("a" + piece * 60_000 + " end", always="end", top=0)
    assert [span.text for span in result.spans] == ["end"]


def test_a_text_over_the_limit_is_refused(tiny):
    assert len(tiny.emphasize("a" * LONGEST_TEXT).words) == 1
    with pytest.raises(InputError, match="1,000,001 characters is over the limit of 1,000,000"):
        tiny.emphasize("a" * (LONGEST_TEXT + 1))
    with pytest.raises(InputError, match="over the limit"):
        tiny.score_tokens(["a"] * (LONGEST_TEXT + 1))


def test_other_scripts_get_one_warning():
    model = Emphasizer(TINY)
    with warnings.catch_warnings(record=True, action="always") as caught:
        model.emphasize("Crème brûlée 🎉")
        assert not caught
        results = list(model.emphasize_many(["Привет, мир", "你好 world"]))
    assert [warning.category for warning in caught] == [PhraselightWarning]
    assert [word.text for word in results[0].words] == ["Привет", "мир"]


def test_each_text_goes_to_the_bundled_model_of_its_language(monkeypatch):
    def load(folder):
        value = 0.25 if folder == MULTILINGUAL else 0.75
        loaded.append(folder)
        return SimpleNamespace(score=lambda texts: [np.full(len(one), value) for one in texts])

    loaded = []
    monkeypatch.setattr("phraselight.emphasis.emphasizer.load_scorer", load)
    model = Emphasizer()
    assert model.emphasize("Taco Tuesday").language == "en"
    assert MULTILINGUAL not in loaded
    results = model.emphasize_many(["Alles muss raus", "", "Bring a friend", "全场五折"])
    found = [(result.language, result.words[0].score) for result in results if result.words]
    assert found == [("de", 0.25), ("en", 0.75), ("zh", 0.25)]
    assert model.emphasize("Bring a friend", language="fr").words[0].score == 0.25
    assert model.score_tokens(["Alles", "muss", "raus"], language="en-GB") == [0.75] * 3
    assert loaded.count(MULTILINGUAL) == 1


def test_an_unknown_language_is_refused_before_any_text_is_read(tiny):
    with pytest.raises(UsageError, match='no language "German"'):
        tiny.emphasize_many(iter([]), language="German")


def test_a_density_takes_a_text_for_a_document(tiny):
    assert not tiny.emphasize("Um, so, like, yeah.", density=0.1).spans
    result = tiny.emphasize("We keep 12 bright lamps in the garden. " * 50, density=0.1)
    assert sum(word.emphasized for word in result.words) == 40


def test_many_texts_are_read_lazily_and_in_order(tiny, monkeypatch):
    monkeypatch.setattr(threads, "_workers", lambda: 2)
    numbers = itertools.count()
    results = tiny.emphasize_many(f"line {number}" for number in numbers)
    assert [r.text for r in itertools.islice(results, 200)] == [f"line {n}" for n in range(200)]
    assert next(numbers) < 8000


@pytest.mark.parametrize(
    ("method", "argument"),
    [
        ("emphasize", None),
        ("emphasize", b"bytes"),
        ("emphasize_many", "one text"),
        ("score_tokens", "one text"),
        ("score_tokens", [["a", "text"]]),
    ],
)
def test_the_wrong_kind_of_argument_is_a_usage_error(tiny, method, argument):
    with pytest.raises(UsageError):
        getattr(tiny, method)(argument)
