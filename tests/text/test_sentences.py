import pytest
from hypothesis import given, strategies as st

from phraselight.text.sentences import ends_sentence, sentence_spans


@pytest.mark.parametrize(
    "text",
    [
        "Go.",
        "Go?! ",
        "“Go.”",
        "(Go.)",
        "**Go.**",
        "so...",
        "So do I.",
        "In 5 ms.",
        "« Va. »",
        "好。」",
    ],
)
def test_a_sentence_ends_at_its_stop_and_closing_quotes(text):
    assert ends_sentence(text)


@pytest.mark.parametrize(
    "text",
    ["", "Go", "Go,", "Go. On", "ask Dr.", "ASK DR.", "call dr.", "Rev.", "J.", "e.g.", "U.S."],
)
def test_titles_initials_and_abbreviations_end_none(text):
    assert not ends_sentence(text)


def test_prose_is_cut_into_sentences():
    text = "Ask Dr. Alder. “Why?” she said, at 3.50 p.m. today. 好。再见！ "
    assert [text[low:high].strip() for low, high in sentence_spans(text)] == [
        "Ask Dr. Alder.",
        "“Why?” she said, at 3.50 p.m. today.",
        "好。",
        "再见！",
    ]


@given(st.text('aA .!"。\n'))
def test_the_sentences_cover_the_text_and_each_but_the_last_has_an_end(text):
    sentences = [text[low:high] for low, high in sentence_spans(text)]
    assert "".join(sentences) == text
    assert all(map(ends_sentence, sentences[:-1]))
