import unicodedata

import numpy as np
import pytest
from hypothesis import given, strategies as st

from phraselight.errors import InputError, UsageError
from phraselight.phrases.items import LONGEST_PHRASE, collect, normalise


def test_spacing_and_unicode_form_make_no_new_phrase():
    spellings = ["café bar", " café\u00a0 bar\t", "cafe\u0301\nbar", "\ufeffcafé\u200b bar"]
    assert collect(spellings).phrases == ["café bar"]


def test_a_phrase_is_shown_as_most_rows_write_it():
    items = collect(["10⁶  cells", "STRASSE", "Straße", "Straße", "ILIK", "ılık"], caseless=True)
    assert items.spellings == ["10⁶ cells", "ılık", "Straße"]
    assert items.rows.tolist() == [0, 2, 2, 2, 1, 1]
    assert items.find(" strasse") == [2]


@pytest.mark.parametrize(
    "pair", ["10⁶ cells|106 cells", "CO₂|CO2", "1½ in|11⁄2 in", "Acme™|AcmeTM", "①2|12", "5㎡|5m2"]
)
def test_raised_lowered_and_enclosed_signs_make_another_phrase(pair):
    assert set(collect(pair.split("|"), caseless=True).phrases) == set(pair.split("|"))


def test_width_and_ligatures_make_no_new_phrase_but_are_shown_as_typed():
    items = collect(["Ｗｉﬁ 10⁶", "Ｗｉﬁ 10⁶", "Wifi 10⁶"])
    assert (items.phrases, items.spellings) == (["Wifi 10⁶"], ["Ｗｉﬁ 10⁶"])


def test_case_and_joined_emoji_are_kept():
    assert collect(["US", "us", "👩\u200d🚀"]).phrases == ["US", "us", "👩\u200d🚀"]


@given(st.text(st.characters(exclude_categories=())))
def test_a_phrase_is_one_line_that_can_be_saved(text):
    phrase = normalise(text)
    assert "\n" not in phrase
    assert phrase.encode().decode() == phrase
    assert normalise(phrase) == phrase


@given(st.text(), st.sampled_from(["NFC", "NFD"]))
def test_equivalent_forms_are_one_phrase(text, form):
    assert normalise(unicodedata.normalize(form, text)) == normalise(text)


@given(st.lists(st.sampled_from(["b", "a", " a", "", " ", "c d"])))
def test_every_row_finds_its_phrase_again(rows):
    items = collect(rows)
    assert items.for_rows(items.phrases) == tuple(row.strip() or None for row in rows)
    assert items.totals().sum() == sum(bool(row.strip()) for row in rows)


def test_empty_cells_from_pandas_are_blank():
    assert collect(["a", None, np.nan]).for_rows(["x"]) == ("x", None, None)
    assert collect(["a"], pictures=[np.nan]).distinct[0].picture == ""


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"phrases": "apple"}, "a list of texts"),
        ({"phrases": ["a", 7]}, "row 2 is 7"),
        ({"phrases": ["a"], "contexts": []}, "1 phrases but 0 contexts"),
        ({"phrases": ["a"], "pictures": "a.png"}, "a list of paths"),
        ({"phrases": ["a"], "pictures": [7]}, "must be paths"),
    ],
)
def test_a_wrong_call_is_named(arguments, message):
    with pytest.raises(UsageError, match=message):
        collect(**arguments)


def test_a_whole_document_in_one_row_is_refused():
    with pytest.raises(InputError, match="row 2 has 10,001 characters"):
        collect(["a", "x" * (LONGEST_PHRASE + 1)])
