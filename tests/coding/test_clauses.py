import pytest
from hypothesis import given, strategies as st

from phraselight.coding.clauses import split_clauses


@pytest.mark.parametrize(
    ("language", "clauses"),
    [
        ("en", ["Lovely nurses,", "but I waited four hours", "and parking was awful"]),
        ("en", ["Overall, very good"]),
        ("en", ["It cost 1,200.50 pounds"]),
        ("en", ["price,", "quality", "and service"]),
        ("en", ["Breakfast was cold and overpriced"]),
        ("de", ["Das Essen war kalt", "und das Personal unfreundlich."]),
        ("ja", ["料理は冷たかった。", "駐車場が狭いです。"]),
    ],
)
def test_an_answer_is_cut_where_its_point_changes(language, clauses):
    assert split_clauses(("" if language == "ja" else " ").join(clauses), language) == clauses


@given(st.lists(st.sampled_from(["tea", "and", "but", ",", ".", " ", "料理", "。"]), min_size=1))
def test_no_word_is_lost(parts):
    text = "".join(parts)
    assert "".join("".join(split_clauses(text, "en")).split()) == "".join(text.split())
