import pytest
from hypothesis import given, strategies as st

from phraselight.text.bonds import Bonds
from phraselight.text.words import find_words


def units(text, links):
    """The distinct units of a text, in order. `links` has a digit for each word, in tenths."""
    words = find_words(text)
    bonds = Bonds(text, words, "en", links=[int(digit) / 10 for digit in links])
    found = (" ".join(words[i].text for i in sorted(bonds.unit(at))) for at in range(len(words)))
    return list(dict.fromkeys(found))


@pytest.mark.parametrize(
    ("text", "links", "expected"),
    [
        ("use a credit card", "0019", ["use", "a", "credit card"]),
        ("credit, card", "99", ["credit", "card"]),
        ("credit\ncard", "09", ["credit card"]),
        ("credit\nCard", "09", ["credit", "Card"]),
        ("party 🎉 time", "099", ["party", "🎉", "time"]),
        ("car park ticket machine repair", "09789", ["car park", "ticket machine repair"]),
        ("the Bank of England base rate", "000089", ["the", "Bank of England", "base rate"]),
        ("a New York taxi", "0009", ["a", "New York taxi"]),
        ("no credit card", "009", ["no", "no credit card"]),
    ],
)
def test_linked_words_are_one_unit(text, links, expected):
    assert units(text, links) == expected


@given(st.text("0123456789", min_size=1, max_size=30))
def test_terms_share_no_word_and_stay_short(links):
    text = " ".join("w" + "x" * index for index in range(len(links)))
    found = units(text, links)
    assert " ".join(found) == text
    assert max(len(unit.split()) for unit in found) <= 4
