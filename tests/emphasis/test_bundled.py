"""The quality and size of the models in the package. int8 differs a little between processors."""

from pathlib import Path

import pytest

from phraselight.emphasis.emphasizer import bundled, score_many
from phraselight.emphasis.scorer import BUNDLED, MULTILINGUAL
from phraselight.research.benchmarks.emphasis_lines import (
    figures,
    filler_auc,
    score_lines,
    score_marked,
)
from phraselight.research.datasets.authors import AUTHORS, TEST, TUNING, read_authors
from phraselight.training.reading import tables_in

LINES = Path(__file__).parents[2] / "data" / "emphasis"


def match(language):
    return figures(score_lines(bundled(), [LINES / "translated" / f"{language}.tsv"]))[2]


def test_talk_and_offers_on_new_topics_get_their_marked_words():
    lines = score_lines(bundled(), tables_in(LINES / "held-out"))
    _, best_is_marked, _, f1, _ = figures(lines)
    assert best_is_marked > 0.78
    assert f1 > 0.68
    assert filler_auc(lines) > 0.94


@pytest.mark.parametrize("language", ["de", "es", "fr", "ru", "zh", "ja"])
def test_another_language_needs_no_flag(language):
    # The English model stays below 0.6 on each.
    assert match(language) > 0.68


@pytest.mark.parametrize(
    ("filler", "statement"),
    [
        ("Yeah, so, I mean, that's the thing.", "Yeah, so, the rent doubled."),
        ("Na ja, also, keine Ahnung, so halt.", "Na ja, die Miete hat sich verdoppelt."),
        ("嗯，那个，就是这样吧。", "嗯，房租涨了一倍。"),
    ],
)
def test_the_best_score_tells_filler_from_a_statement(filler, statement):
    low, high = (max(w.score for w in bundled().emphasize(t).words) for t in (filler, statement))
    assert high > max(0.5, low + 0.4)
    assert not bundled().emphasize(filler, density=0.1).spans
    assert bundled().emphasize(statement, density=0.1).spans


@pytest.mark.parametrize(
    "marked",
    [
        "We use **machine learning** to sort the mail.",
        "Ask your bank about the **interest rate**.",
        "She studies **artificial intelligence** at night.",
        "The meeting was **put off** again.",
        "That is only my **point of view**.",
        "El informe trata del **cambio climático**.",
        "Она изучает **искусственный интеллект**.",
        "这门课讲的是**机器学习**。",
    ],
)
def test_the_best_word_brings_its_whole_term(marked):
    spans = bundled().emphasize(marked.replace("*", ""), top=1).spans
    assert [span.text for span in spans] == [marked.split("**")[1]]


def test_a_name_is_whole_where_capitals_do_not_show_it():
    (scored,) = score_many(bundled(), ["An Evening With Grace Okafor"])
    assert scored.bonds.unit(4) == {3, 4}


def test_authors_of_unseen_manuals_marked_the_best_word_and_the_whole_term(data):
    lines = read_authors(data / AUTHORS, TEST + TUNING)
    _, best_is_marked, _, _, whole = figures(score_marked(bundled(), [("", one) for one in lines]))
    assert best_is_marked > 0.53
    assert whole > 0.62


@pytest.mark.parametrize(("folder", "megabytes"), [(BUNDLED, 16), (MULTILINGUAL, 12)])
def test_a_graph_stays_within_its_part_of_the_wheel(folder, megabytes):
    assert (folder / "model.onnx").stat().st_size < megabytes * 2**20
